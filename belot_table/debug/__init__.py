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
    from ..advice.analysis import CallMistake, Mistake, analyze, analyze_calls
    from ..advice.hints import Hint, hint
    from ..scenario.partial.possible import Possible, possible

__getattr__ = lazy_names(
    __name__,
    dict.fromkeys(("Mistake", "analyze", "CallMistake", "analyze_calls"), ".advice.analysis")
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
    "Mistake",
    "Possible",
    "Suspect",
    "analyze",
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
