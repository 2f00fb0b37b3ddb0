"""Explain, step through, compare and search for deals."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
from .deal_search import find
from .debugger import Debugger
from .differences import Difference, diff
from .explanations import Explanation, explain
from .rule_fit import Fit, Suspect, fit_rules, fixes

if TYPE_CHECKING:
    from .analysis import Hint, Mistake, analyze, hint

__getattr__ = lazy_names(
    __name__, dict.fromkeys(("Hint", "Mistake", "analyze", "hint"), "analysis")
)
__all__ = [
    "Debugger",
    "Difference",
    "Explanation",
    "Fit",
    "Hint",
    "Mistake",
    "Suspect",
    "analyze",
    "diff",
    "explain",
    "find",
    "fit_rules",
    "fixes",
    "hint",
]
