"""Check the decisions that a house rule overrides in a tracker: their names, and their answers.

A decision is a small method such as `why_lost`. A slip in one would otherwise be ignored in
silence, or fail later in the tracker's own code.
"""

import difflib
import functools
import inspect
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from ...support.errors import BelotError, HouseRuleError, listed, printable, quoted
from ..notation.words import LossReason, RefusalReason

_Check = Callable[[Any, tuple[Any, ...]], str | None]
"""A _Check gets a decision's answer and arguments. It returns what is wanted, if that is wrong."""


def _truth(answer: object, _arguments: tuple[Any, ...]) -> str | None:
    return "True or False" if answer is None or isinstance(answer, str | Iterator) else None


def _reason(reasons: type[LossReason] | type[RefusalReason]) -> _Check:
    def check(answer: object, _arguments: tuple[Any, ...]) -> str | None:
        return None if not answer or answer in tuple(reasons) else f"None, {listed(reasons)}"

    return check


def _one_of_them(answer: object, arguments: tuple[Any, ...]) -> str | None:
    is_right = answer is None or answer in arguments
    return None if is_right else "one of the two declarations, or None for a tie"


DECISIONS: dict[str, _Check] = {
    "settles": _truth,
    "why_lost": _reason(LossReason),
    "announces_unasked": _truth,
    "why_refused": _reason(RefusalReason),
    "is_too_late": _truth,
    "compares_after": _truth,
    "is_in_comparison": _truth,
    "stronger": _one_of_them,
}


def checking_its_answer(name: str, decision: Callable[..., Any]) -> Callable[..., Any]:
    """Return the decision, wrapped so that a wrong answer raises an error that names it."""
    check = DECISIONS[name]

    @functools.wraps(decision)
    def checked(tracker: object, *arguments: Any, **keywords: Any) -> Any:
        answer = decision(tracker, *arguments, **keywords)
        if wanted := check(answer, (*arguments, *keywords.values())):
            given = "used yield" if inspect.isgenerator(answer) else f"returned {quoted(answer)}"
            place = f"{decision.__code__.co_filename}:{decision.__code__.co_firstlineno}"
            message = f"{decision.__qualname__} {given}, at {place}; return {wanted}"
            raise HouseRuleError(printable(message))
        return answer

    return checked


def refuse_misspelt_decisions(rule: type, tracker: type) -> None:
    """Refuse a method that is named nearly as a decision is, and that the rule never calls."""
    methods = {
        name: inspect.unwrap(method)
        for name, method in inspect.getmembers(rule, inspect.isfunction)
    }
    mentioned = {name for method in methods.values() for name in _names_in(method.__code__)}
    for name in methods.keys() - mentioned - set(dir(tracker)):
        is_near = difflib.get_close_matches(name, DECISIONS, n=1, cutoff=0.7)
        if is_near and not name.startswith(("_", "on_")):
            known = listed(decision for decision in DECISIONS if hasattr(tracker, decision))
            raise BelotError(
                f"{rule.__name__}.{name} would never be called; a {tracker.__name__} is asked "
                f"{known}. If it is a helper method, rename it, for instance to _{name}"
            )


def _names_in(code: CodeType) -> Iterator[str]:
    """Yield the attributes and globals that a function names, also within its comprehensions."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
