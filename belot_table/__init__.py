"""Belot Table: a referee for Bulgarian Belot.

The public API is what this module, `arena`, `bots`, `debug`, `kernel`, `render` and `rl` list in
`__all__`. Every other module is private.
"""

from . import notebook as _notebook
from .scenario.expectations import Failure
from .scenario.files import load, loads, save
from .scenario.model import Scenario
from .scenario.places import ScenarioError
from .scenario.runner import Replay, replay
from .scenario.schema import json_schema
from .scenario.writer import dumps, record
from .table.cards import Card
from .table.deal import Deal
from .table.errors import BelotError, NotationError
from .table.events import (
    BelotAnnounced,
    BelotLost,
    BidMade,
    BonusAwarded,
    CardPlayed,
    CardsDealt,
    ClaimRefused,
    ContractSet,
    DealScored,
    DealStarted,
    DeclarationAnnounced,
    DeclarationsCompared,
    DeclarationWithheld,
    Event,
    MatchWon,
    TrickWon,
    event_records,
)
from .table.listeners.base import Listener
from .table.machine import Phase
from .table.match import Match
from .table.moves import IllegalMove, Move
from .table.options import Rules
from .table.records import Declaration, Pair
from .table.view import View
from .table.words import Bid, Claim, Outcome, Seat, Suit, Team
from .version import __version__ as __version__

__all__ = [
    "BelotAnnounced",
    "BelotError",
    "BelotLost",
    "Bid",
    "BidMade",
    "BonusAwarded",
    "Card",
    "CardPlayed",
    "CardsDealt",
    "Claim",
    "ClaimRefused",
    "ContractSet",
    "Deal",
    "DealScored",
    "DealStarted",
    "Declaration",
    "DeclarationAnnounced",
    "DeclarationWithheld",
    "DeclarationsCompared",
    "Event",
    "Failure",
    "IllegalMove",
    "Listener",
    "Match",
    "MatchWon",
    "Move",
    "NotationError",
    "Outcome",
    "Pair",
    "Phase",
    "Replay",
    "Rules",
    "Scenario",
    "ScenarioError",
    "Seat",
    "Suit",
    "Team",
    "TrickWon",
    "View",
    "dumps",
    "event_records",
    "json_schema",
    "load",
    "loads",
    "record",
    "replay",
    "save",
]

_notebook.install()
