"""Explain, step through, compare and search for deals."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
from .deal_search import find
from .debugger import Debugger
from .differences import Difference, diff
from .explanations import Explanation, explain
from .rule_fit import Fit, Suspect, fit_rules, fixes

if TYPE_CHECKING:
    from .analysis import Mistake, analyze
    from .call_analysis import CallMistake, analyze_calls
    from .hints import Hint, hint
    from .partial.rulings import Possible, possible

__getattr__ = lazy_names(
    __name__,
    dict.fromkeys(("Mistake", "analyze"), "analysis")
    | dict.fromkeys(("CallMistake", "analyze_calls"), "call_analysis")
    | dict.fromkeys(("Hint", "hint"), "hints")
    | dict.fromkeys(("Possible", "possible"), "partial.rulings"),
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
]
