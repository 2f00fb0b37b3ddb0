"""Belot Table is a referee for Bulgarian Belot.

The public API is what this module, `arena`, `bots`, `debug`, `kernel`, `render`, `rl` and `testing`
list in `__all__`. Every other module is private.

>>> from belot_table import Deal
>>> deal = Deal(seed=7, dealer="W")
>>> for call in ("hearts", "pass", "pass", "pass"):
...     events = deal.bid(call)
>>> deal
<Deal: first_trick, hearts by S, S to move>

The core is in `rules`, which has the rules as pure functions, and in `table`, which has the state
machine that runs a deal. docs/architecture.md describes the other packages.

The names below are imported from public.py at their first use. So `import belot_table` costs almost
nothing, and the `belot` command can provide for Ctrl-C before any slow import.
"""

# Ruff does not follow the star import that gives the names to type checkers.
# ruff: noqa: F403, F405

from typing import TYPE_CHECKING

from .support.lazy_imports import lazy_names
from .support.version import __version__ as __version__

__all__ = [
    "BelotAnnounced",
    "BelotError",
    "BelotLost",
    "BelotPlay",
    "BelotTracker",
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
    "DeclarationTracker",
    "DeclarationWithheld",
    "DeclarationsCompared",
    "Event",
    "Failure",
    "HandLaidDown",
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
    "Spoken",
    "Suit",
    "Team",
    "TrickWon",
    "View",
    "Words",
    "dumps",
    "event_records",
    "json_schema",
    "load",
    "loads",
    "record",
    "replay",
    "save",
]

if TYPE_CHECKING:
    from .public import *
else:  # A type checker that saw `__getattr__` would accept any misspelt name.
    __getattr__ = lazy_names(__name__, dict.fromkeys(__all__, "public"))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
