"""Explain, step through, compare and search for deals."""

from .comparing import Difference, diff
from .explaining import Explanation, explain
from .finding import find
from .fitting import Fit, fit_rules, fixes
from .stepping import Debugger

__all__ = [
    "Debugger",
    "Difference",
    "Explanation",
    "Fit",
    "diff",
    "explain",
    "find",
    "fit_rules",
    "fixes",
]
