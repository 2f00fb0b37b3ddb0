"""These functions read words, numbers and truth values as people type or programs pass them."""

import operator
import re
import unicodedata
from typing import Any

from .errors import NotationError, quoted, unknown
from .language import N_, _

TRUE, FALSE = ("true", "yes", "on", "да"), ("false", "no", "off", "не")
CURLY_QUOTES = "“”„‟‘’‚«»"
IGNORED = re.compile(f"[\\s_\\-\u2010-\u2015\u200b\ufe0e\ufe0f\ufeff{CURLY_QUOTES}]")
"""This finds the characters that `folded` removes."""
CYRILLIC = re.compile("[а-я]", re.IGNORECASE)
_EXACT_IN_A_FLOAT = 2**53
_LOOK_ALIKES = str.maketrans("авекмнорстух", "abekmhopctyx")


def folded(text: str) -> str:
    """Return a word without what people vary in typing it, so that its spellings compare equal.

    Case and Unicode's compatibility forms are folded. Spaces, underscores, dashes, curly quotes,
    zero-width spaces and the marks of emoji style are removed.

    >>> folded("No Trumps") == folded("no-trumps") == "notrumps"
    True
    """
    return IGNORED.sub("", unicodedata.normalize("NFKC", text).casefold())


def outline(word: str) -> str:
    """Return a folded word with each Cyrillic letter that looks Latin replaced by the Latin one.

    Two words that look the same then compare equal, whichever keyboard each letter was typed on.
    """
    return word.translate(_LOOK_ALIKES)


def whole_number(text: str) -> int:
    if not re.fullmatch(r"\+?[0-9]{1,20}", text.strip()):
        raise NotationError(
            _("{text} is not a whole number of 0 or more; write digits only, as in 16").format(
                text=quoted(text)
            )
        )
    return int(text)


def integer(value: Any, what: str) -> int:
    """Return a plain `int` for any kind of integer, such as NumPy's. An error calls it `what`."""
    try:
        return operator.index(value)
    except TypeError:
        raise NotationError(f"{what} is {quoted(repr(value))}; give a whole number") from None


def json_number(text: str) -> int | float:
    """Read a JSON number that has a point or an exponent, and give an `int` if it is whole.

    Some libraries, such as Gson, write 1 as `1.0`.
    """
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= _EXACT_IN_A_FLOAT else number


def truth(text: str) -> bool:
    """Read a word for true or false, in English or Bulgarian."""
    word = folded(text)
    if word in TRUE:
        return True
    if word in FALSE:
        return False
    raise unknown(N_("value"), text, ("true", "false"))
