"""Explain, step through, compare and search for deals."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
from .comparing import Difference, diff
from .explaining import Explanation, explain
from .finding import find
from .fitting import Fit, fit_rules, fixes
from .stepping import Debugger
from .suspects import Suspect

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
