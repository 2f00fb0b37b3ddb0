"""Ranks each player's mistakes by their cost, and links a mistake to its place in the viewer.

A mark's `seq` is the number of its move's first event in the game.
"""

from collections.abc import Iterable
from urllib.parse import urlencode

from ..table.notation.words import Seat
from .marks import Mark


def dearest_first(marks: Iterable[Mark]) -> dict[Seat, list[Mark]]:
    """Return each player's mistakes, the dearest first. A card that was only unlucky is left
    out."""
    ranked: dict[Seat, list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: (-mark.known_cost, mark.seq)):
        if mark.is_mistake:
            ranked.setdefault(mark.seat, []).append(mark)
    return ranked


def fragment(mark: Mark, game: int = 1) -> str:
    """Return the URL fragment that opens the viewer at the move. A page's games count from 1."""
    return "#" + urlencode(({"game": game} if game > 1 else {}) | {"event": mark.seq})
