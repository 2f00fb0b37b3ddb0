"""This module has the errors that users are meant to catch, and helpers for wording messages."""

import contextlib
import difflib
import traceback
from collections.abc import Iterable, Iterator

from .language import N_, _

_QUOTED_LENGTH = 60
_ESCAPES = {
    code: repr(chr(code))[1:-1]
    for code in (*range(32), *range(127, 160), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
} | dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
"""Control characters, line separators and marks of text direction become escapes such as `\\n`.
A lone surrogate, which can't be encoded, becomes the replacement character."""


class BelotError(Exception):
    """BelotError is the base of this package's errors. Its text gives the cause and the fix.

    >>> from belot_table import BelotError, Deal
    >>> try:
    ...     Deal(seed=1).bid("contra")  # nobody has bid yet
    ... except BelotError as error:
    ...     print(type(error).__name__)
    IllegalMove
    """


class NotationError(BelotError, ValueError):
    """A NotationError says that a card, bid, seat, hand, option or pattern can't be read.

    >>> from belot_table import Card, NotationError
    >>> try:
    ...     Card("6S")  # the lowest rank in Belot is the seven
    ... except NotationError as error:
    ...     print(error)
    '6S' is not a card...
    """


class HouseRuleError(BelotError):
    """A HouseRuleError says that a house rule raised an error, or answered what it may not."""


def printable(text: str) -> str:
    """Return the text with control characters spelt out, so that a terminal can't obey them."""
    return text.translate(_ESCAPES)


def quoted(value: object) -> str:
    """Return a user's value for a message: in quotes, printable, and cut short if it is long."""
    text = str(value)
    return f"'{printable(text[:_QUOTED_LENGTH])}{'...' if len(text) > _QUOTED_LENGTH else ''}'"


def listed(words: Iterable[object], conjunction: str = N_("or")) -> str:
    """Join one or more words as in `a, b or c`. The conjunction is translated here."""
    *others, last = map(str, words)
    return f"{', '.join(others)} {_(conjunction)} {last}" if others else last


def unknown(what: str, word: object, known: Iterable[str], **values: object) -> NotationError:
    """Return the error for a word that is not among the known ones, suggesting the nearest.

    `what` names the kind of word, such as "command". It is translated here, and its placeholders
    are then filled from `values`.
    """
    choices = {name.casefold(): name for name in known}
    nearest = difflib.get_close_matches(str(word)[:_QUOTED_LENGTH].casefold(), choices, n=1)
    template = _("unknown {what} {word}; use {choices}")
    if nearest:
        template = _("unknown {what} {word}; did you mean {nearest}? Use {choices}")
    return NotationError(
        template.format(
            what=_(what).format(**values) if values else _(what),
            word=quoted(word),
            nearest=nearest and choices[nearest[0]],
            choices=listed(choices.values()),
        )
    )


def ambiguous(word: object, readings: Iterable[object]) -> NotationError:
    """Return the error for a word that could mean any of these readings."""
    template = _("{word} may be {readings}; write the one that you mean")
    return NotationError(template.format(word=quoted(word), readings=listed(readings)))


def describe(error: BaseException) -> str:
    """Return an error's type and text as one printable line of at most 500 characters."""
    # Unlike str, this survives an error whose own __str__ raises.
    text = str(traceback.TracebackException(type(error), error, None, lookup_lines=False))
    return printable(f"{type(error).__name__}: {text}")[:500]


@contextlib.contextmanager
def blaming(what: str, kind: type[BelotError] = BelotError) -> Iterator[None]:
    """Turn whatever a user's code raises in the block, except Ctrl-C, into an error of `kind`.

    The message starts with `what`, and goes on with the original error.
    """
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise kind(f"{what} {describe(error)}") from error


def counted(number: int, noun: str) -> str:
    """Return `1 game` or `2 games`, for the reports that are in English only."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
