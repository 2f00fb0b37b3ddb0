"""This module words the error of a house rule for a page that must keep the hands secret."""

import logging
import re
from collections.abc import Container

from ...support.errors import HouseRuleError
from ...support.language import _

_CARD = re.compile(r"(?<![^\W_])(?:(?:10|[7-9TJQKA])[CDHS](?![^\W_])|[^\W_]{1,2}[♣♦♥♠])")


def without_cards(error: HouseRuleError, known_cards: Container[str] = ()) -> str:
    """Return the error's message with `??` in place of each card that the reader does not know.

    The message names the card that a bot was about to play, and a rule's own text may name any.
    """
    return _CARD.sub(lambda card: card[0] if card[0] in known_cards else "??", str(error))


def reported(error: HouseRuleError, known_cards: Container[str] = ()) -> str:
    """Return the error's text for a page, and print all of it in the server's terminal.

    Only the terminal gets the error's notes, in which a scenario has all four hands.
    """
    logging.getLogger(__name__).error("\n".join([str(error), *getattr(error, "__notes__", ())]))
    terminal = _("The server's terminal has the whole error, and a scenario that repeats it.")
    return f"{without_cards(error, known_cards).removesuffix('.')}. {terminal}"
