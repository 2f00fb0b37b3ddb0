"""The public tools for finding out why a deal went as it did.

`tracing` tells what the machine and each listener did. `debugger` steps through a game's events,
and through its `listener_calls`.

`differences` replays a game on two sides, and `disagreements` pairs their rulings. `deal_search`
finds deals in which given events happen, and `difference_search` those on which two sides differ.
Both take deals from `searched_deals`, whose players talk as `random_play` has them, and cut their
finds down with `short_scripts`.

This package also exports the explanations, the advice,
deals from memory and the fitting of rules, which live in other packages.
"""

from typing import TYPE_CHECKING

from ..checker.exports.fit import Fit, Suspect, fit_rules
from ..checker.fitting.fixes import fixes
from ..scenario.explanations.rulings import Explanation, explain
from ..support.lazy_imports import lazy_names
from .deal_search import find
from .debugger import Debugger
from .differences import Difference, diff
from .tracing import trace

if TYPE_CHECKING:
    from ..advice.analysis import analyze, analyze_calls
    from ..advice.hints import Hint, hint
    from ..advice.lost_bonuses import analyze_bonuses
    from ..advice.marks import CallMistake, LostBonus, Mistake
    from ..scenario.partial.possible import Possible, possible

__getattr__ = lazy_names(
    __name__,
    dict.fromkeys(("analyze", "analyze_calls"), ".advice.analysis")
    | {"analyze_bonuses": ".advice.lost_bonuses"}
    | dict.fromkeys(("Mistake", "CallMistake", "LostBonus"), ".advice.marks")
    | dict.fromkeys(("Hint", "hint"), ".advice.hints")
    | dict.fromkeys(("Possible", "possible"), ".scenario.partial.possible"),
)
__all__ = [
    "CallMistake",
    "Debugger",
    "Difference",
    "Explanation",
    "Fit",
    "Hint",
    "LostBonus",
    "Mistake",
    "Possible",
    "Suspect",
    "analyze",
    "analyze_bonuses",
    "analyze_calls",
    "diff",
    "explain",
    "find",
    "fit_rules",
    "fixes",
    "hint",
    "possible",
    "trace",
]
