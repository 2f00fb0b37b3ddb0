"""Read the line `lay down` of `tricks`, with which a player claims the remaining tricks."""

import re

from ..support.errors import NotationError
from ..support.language import _
from ..table.notation.moves import Move, Words, is_lay_down, lays_down_silently, read_play_token
from ..table.notation.players import (
    Players,
    read_seat,
)
from .lines import lone_text
from .model import LayingDown
from .nodes import Node

_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")


def read_laying_down(line: Node, players: Players) -> LayingDown | None:
    """Return the claim if the line is just `lay down`, with or without a seat, or else None."""
    seat, _colon, words = lone_text(line).rpartition(":")
    if not is_lay_down(words) or ":" in seat:
        return None
    try:
        return LayingDown(
            read_seat(seat.strip(), players) if seat else None,
            line.place,
            lays_down_silently(words),
        )
    except NotationError as error:
        raise line.error(str(error)) from None


def read_played(token: re.Match[str], players: Players) -> Move | Words:
    """Read a trick's card, or words with no card. `lay down` there gets a message of its own."""
    try:
        return read_play_token(token, players)
    except NotationError:
        if _BRACKETS.match(token.string, token.start()):
            message = _("words with no card need their seat, as in S:(tierce)")
            raise NotationError(message) from None
        words = token.string[max(token.start("name"), 0) :].replace(",", " ").split(maxsplit=2)
        if is_lay_down(token["name"] or "") or is_lay_down(" ".join(words[:2])):
            raise NotationError(_("write `lay down` on a line of its own")) from None
        raise
