"""This module gathers the names in `belot_table.__all__`, and is imported when one is first used.

A new public name goes here, into that list, and into docs/reference/api.md.
"""

import importlib

from .rules.options import Rules as Rules
from .scenario.expectations import Failure as Failure
from .scenario.files import load as load
from .scenario.files import loads as loads
from .scenario.files import save as save
from .scenario.model import Scenario as Scenario
from .scenario.places import ScenarioError as ScenarioError
from .scenario.runner import Replay as Replay
from .scenario.runner import replay as replay
from .scenario.schema import json_schema as json_schema
from .scenario.writer import dumps as dumps
from .scenario.writer import record as record
from .support.errors import BelotError as BelotError
from .support.errors import NotationError as NotationError
from .table.deal import Deal as Deal
from .table.events import BelotAnnounced as BelotAnnounced
from .table.events import BelotLost as BelotLost
from .table.events import BidMade as BidMade
from .table.events import BonusAwarded as BonusAwarded
from .table.events import CardPlayed as CardPlayed
from .table.events import CardsDealt as CardsDealt
from .table.events import ClaimRefused as ClaimRefused
from .table.events import ContractSet as ContractSet
from .table.events import DealScored as DealScored
from .table.events import DealStarted as DealStarted
from .table.events import DeclarationAnnounced as DeclarationAnnounced
from .table.events import DeclarationsCompared as DeclarationsCompared
from .table.events import DeclarationWithheld as DeclarationWithheld
from .table.events import Event as Event
from .table.events import HandLaidDown as HandLaidDown
from .table.events import MatchWon as MatchWon
from .table.events import MoveAllowed as MoveAllowed
from .table.events import TrickWon as TrickWon
from .table.events import event_records as event_records
from .table.listeners.base import Listener as Listener
from .table.listeners.base import Spoken as Spoken
from .table.listeners.belots import BelotTracker as BelotTracker
from .table.listeners.declarations import DeclarationTracker as DeclarationTracker
from .table.listeners.house_rules import HouseRule as HouseRule
from .table.machine import Phase as Phase
from .table.match import Match as Match
from .table.notation.cards import Card as Card
from .table.notation.moves import IllegalMove as IllegalMove
from .table.notation.moves import Move as Move
from .table.notation.moves import Words as Words
from .table.notation.points import Pair as Pair
from .table.notation.words import Bid as Bid
from .table.notation.words import Claim as Claim
from .table.notation.words import Outcome as Outcome
from .table.notation.words import Seat as Seat
from .table.notation.words import Suit as Suit
from .table.notation.words import Team as Team
from .table.records import BelotPlay as BelotPlay
from .table.records import Declaration as Declaration
from .table.sheet import Sheet as Sheet
from .table.view import View as View

# Importing `notebook` lets games draw themselves. It is named in a string because it lies above
# this module in the import layers: it uses `render`, though only when a game is drawn.
importlib.import_module(".notebook", __package__)
