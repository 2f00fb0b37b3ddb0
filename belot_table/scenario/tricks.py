"""Read the key `tricks`: the cards, any words with no card, and the `lay down` that may end it."""

from functools import partial

from ..support.language import _, ngettext
from ..table.notation.moves import Words
from ..table.notation.players import Players
from .lay_down_line import read_laying_down, read_played
from .lines import lines_of, read_line
from .model import LayingDown, ScriptedMove, ScriptedWords
from .nodes import Node, is_null

_MOST_TRICKS = 16
_MOST_LINES = 200
"""Words may stand on lines of their own, so there may be many more lines than tricks."""


def read_tricks(
    node: Node | None, players: Players
) -> tuple[list[ScriptedMove], list[ScriptedWords], LayingDown | None]:
    """Return the cards in order, the words with no card, and the `lay down`, if there is one."""
    if node is None:
        return [], [], None
    lines = lines_of(node)
    too_many = _("{n} tricks are listed; write one line for each of the eight")
    if len(lines) > _MOST_LINES:
        raise node.error(too_many.format(n=len(lines)))
    lines, laying_down = _without_laying_down(lines, players)
    cards: list[ScriptedMove] = []
    words: list[ScriptedWords] = []
    tricks: list[tuple[Node, int]] = []  # each trick's line, with its number of cards
    for line in lines:
        start = len(cards)
        moves = read_line(line, partial(read_played, players=players), players)
        for move, place in moves:
            if isinstance(move, Words):
                words.append(ScriptedWords(move, len(cards), place))
            else:
                cards.append(ScriptedMove(move, place))
        if len(cards) > start or not moves:
            tricks.append((line, len(cards) - start))
    if len(tricks) > _MOST_TRICKS:
        raise node.error(too_many.format(n=len(tricks)))
    _check_sizes(tricks)
    return cards, words, laying_down


def _without_laying_down(
    lines: list[Node], players: Players
) -> tuple[list[Node], LayingDown | None]:
    """Return the lines before any `lay down`, and that claim."""
    for number, line in enumerate(lines):
        if laying_down := read_laying_down(line, players):
            for later in lines[number + 1 :]:
                if not is_null(later):
                    message = _("the table plays the rest after `lay down`; remove what follows")
                    raise later.error(message)
            return lines[:number], laying_down
    return lines, None


def _check_sizes(tricks: list[tuple[Node, int]]) -> None:
    for number, (line, size) in enumerate(tricks, 1):
        if size > 4 or (size < 4 and any(later for _line, later in tricks[number:])):
            template = ngettext(
                "trick {trick} has {n} card; write four cards a line, and fewer only in the last",
                "trick {trick} has {n} cards; write four cards a line, and fewer only in the last",
                size,
            )
            raise line.error(template.format(trick=number, n=size))
