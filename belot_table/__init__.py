"""Belot Table: a referee for Bulgarian Belot.

The public API is what this module, `arena`, `bots`, `debug`, `kernel`, `render` and `rl` list in
`__all__`. Every other module is private.
"""

import importlib
from typing import TYPE_CHECKING

from .version import __version__ as __version__

if TYPE_CHECKING:
    from .errors import BelotError, NotationError
    from .notation.cards import Card
    from .notation.moves import IllegalMove, Move
    from .notation.points import Pair
    from .notation.words import Bid, Claim, Outcome, Seat, Suit, Team
    from .rules.options import Rules
    from .scenario.expectations import Failure
    from .scenario.files import load, loads, save
    from .scenario.model import Scenario
    from .scenario.places import ScenarioError
    from .scenario.runner import Replay, replay
    from .scenario.schema import json_schema
    from .scenario.writer import dumps, record
    from .table.deal import Deal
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
        MoveAllowed,
        TrickWon,
        event_records,
    )
    from .table.listeners.base import Listener
    from .table.listeners.house import HouseRule
    from .table.machine import Phase
    from .table.match import Match
    from .table.records import Declaration
    from .table.sheet import Sheet
    from .table.view import View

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
    "HouseRule",
    "IllegalMove",
    "Listener",
    "Match",
    "MatchWon",
    "Move",
    "MoveAllowed",
    "NotationError",
    "Outcome",
    "Pair",
    "Phase",
    "Replay",
    "Rules",
    "Scenario",
    "ScenarioError",
    "Seat",
    "Sheet",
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

_HOMES = (
    "errors",
    "rules.options",
    "scenario.expectations",
    "scenario.files",
    "scenario.model",
    "scenario.places",
    "scenario.runner",
    "scenario.schema",
    "scenario.writer",
    "notation.cards",
    "table.deal",
    "table.events",
    "table.listeners.base",
    "table.listeners.house",
    "table.machine",
    "table.match",
    "notation.moves",
    "notation.points",
    "table.records",
    "table.sheet",
    "table.view",
    "notation.words",
)

if not TYPE_CHECKING:
    # The names load at their first use, so that `belot` provides for Ctrl-C before a slow import.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        importlib.import_module(".notebook", __name__).install()
        for home in _HOMES:
            found = vars(importlib.import_module(f".{home}", __name__))
            globals().update({each: found[each] for each in __all__ if each in found})
        return globals()[name]

    def __dir__() -> list[str]:
        return [*{*globals(), *__all__}]
