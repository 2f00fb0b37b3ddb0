"""Read the small values of a scenario: lines of cards or bids, and figures for the two teams."""

import bisect
import contextlib
import itertools
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from ..support.errors import NotationError
from ..support.language import _
from ..support.typed_text import whole_number
from ..table.notation.cards import Card
from ..table.notation.moves import read_token, tokens
from ..table.notation.players import (
    NO_PLAYERS,
    Players,
    read_team,
)
from ..table.notation.points import checked_points
from ..table.notation.words import Bid, Team
from .nodes import Entries, Node, Text, entries_of, is_absent, is_empty, is_null, items_of, text_of
from .places import Place, ScenarioError

_LONGEST_LINE, _MOST_TERMS = 100, 40
_T = TypeVar("_T")


def read_line(
    node: Node, read: Callable[[re.Match[str]], _T], players: Players = NO_PLAYERS
) -> list[tuple[_T, Place]]:
    """Read each move of a line with `read`, and return it with its place.

    The line is a text with spaces or commas between its moves, or a list of moves.
    """
    if is_null(node):
        return []
    pieces = [_as_text(item) for item in _pieces_of(node)]
    # A flow list splits `7S(tierce, four)` at its comma, so the items are read as one line.
    line = ",".join(piece.value for piece in pieces)
    starts = [0, *itertools.accumulate(len(piece.value) + 1 for piece in pieces)]
    moves: list[tuple[_T, Place]] = []
    for token in tokens(line, players):
        start = token.start()
        index = bisect.bisect(starts, start) - 1
        place = pieces[index].place_at(start - starts[index])
        if len(moves) == _LONGEST_LINE:
            raise ScenarioError(
                place,
                _("over {most} moves in a row; no deal has so many").format(most=_LONGEST_LINE),
            )
        try:
            moves.append((read(token), place))
        except NotationError as error:
            raise ScenarioError(place, str(error)) from None
    return moves


def lone_text(node: Node) -> str:
    """Return the text of a line that is one piece, or "" if it is null or has several."""
    pieces = [] if is_null(node) else _pieces_of(node)
    return _as_text(pieces[0]).value if len(pieces) == 1 else ""


def _pieces_of(node: Node) -> list[Node]:
    """Return the pieces of a line: a list's items, or a mapping's pairs as one mapping each."""
    if isinstance(node, Entries):
        pairs = zip(node.items[::2], node.items[1::2], strict=True)
        return [
            Entries(key.file, key.line, key.column, [key, value])
            for key, value in pairs
            if not is_absent(value)
        ]
    return items_of(node)


def _as_text(node: Node) -> Text:
    """Return one piece of a line as text."""
    if isinstance(node, Text):
        return node
    if isinstance(node, Entries) and len(node.items) == 2:
        # With a space after its colon, `E: KH` is a mapping to YAML.
        seat, move = (text_of(item, str) for item in node.items)
        return Text(node.file, node.line, node.column, f"{seat}:{move}", "", False)
    raise node.error(_("found a nested list or mapping; write the cards or bids in one flat line"))


def read_points(text: str) -> int:
    """Read a figure, or a sum such as `50+20`."""
    terms = text.strip().removeprefix("+").split("+", _MOST_TERMS)
    if not all(term.strip().isdecimal() for term in terms):
        terms = [text]
    return checked_points(sum(map(whole_number, terms)))


def read_signed_points(text: str) -> int:
    """Read a figure that may be below zero, as a penalty is and as a score may be after one."""
    negative = re.fullmatch(r"\s*[-−–]\s*([0-9]+)\s*", text)
    return -read_points(negative[1]) if negative else read_points(text)


def read_figures(
    node: Node, players: Players, read: Callable[[str], int] = read_points
) -> dict[Team, int]:
    """Read a figure for one team or for both. A team whose figure is null is left out."""
    example = "{NS: 20, EW: 0}"
    entries = entries_of(node, partial(read_team, players=players), example)
    if is_empty(node):
        raise node.error(_("no team is named; write it as {example}").format(example=example))
    return {team: text_of(value, read) for team, value in entries.items()}


def read_moves(node: Node, players: Players) -> tuple[Bid | Card, ...]:
    """Read a line of calls or cards.

    An export has many such lines, so they are cached, and places are worked out only for a bad one.
    """
    items = items_of(node)
    texts = [item.value for item in items if isinstance(item, Text)]
    if len(texts) == len(items) and sum(map(len, texts)) < _LONGEST_LINE:
        with contextlib.suppress(NotationError):
            return _moves_in(",".join(texts))
    moves = read_line(node, partial(read_token, kind=None, players=players), players)
    return tuple(move.action for move, _place in moves)


@lru_cache(maxsize=4096)
def _moves_in(line: str) -> tuple[Bid | Card, ...]:
    return tuple(read_token(token, None).action for token in tokens(line))


def lines_of(node: Node) -> list[Node]:
    """Return a list's items, or the rows of a YAML `|` block."""
    if isinstance(node, Text) and node.style == "|":
        rows = enumerate(node.value.splitlines(), node.line + 1)
        return [Text(node.file, number, 1, row, "", False) for number, row in rows if row.strip()]
    return items_of(node)
