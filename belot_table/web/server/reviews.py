"""This module reviews a finished deal of the Play page: what cost the player points, and where.

A mark is a call, a card or a silence that cost points. The analysis runs in the background, so a
page may have to ask for it again.
"""

from flask import abort, render_template

from ...advice.marks import Mark
from ...advice.mistake_order import fragment
from ...render.html.viewer import marked_page
from ...support.language import _, spoken
from ...table.deal import Deal
from ...table.match import Match
from .background import when_done
from .saved_game import SavedGame


def finished_deal(match: Match, number: int) -> Deal:
    """Return the match's deal with this number, from 1, or end the request if it is not over."""
    deal = dict(enumerate(match.deals, 1)).get(number)
    return deal if deal and deal.result else abort(404)


def _players_marks(game: SavedGame, deal: Deal, number: int) -> list[Mark] | None:
    """Return the player's marks with the dearest first, or None until they are worked out."""

    def analysed() -> list[Mark]:
        from ...advice.analysis import all_marks  # it needs the compiler

        marks = (mark for mark in all_marks(deal) if mark.seat is game.seat)
        return sorted(marks, key=lambda mark: (-mark.known_cost, mark.seq))

    # `spoken()` is the reader's language, in which the lessons are written.
    return when_done(("review", game.position(number), spoken()), analysed)


def review(game: SavedGame, match: Match, number: int) -> str:
    """Return the part of the page that lists a deal's marks."""
    deal = finished_deal(match, number)
    return render_template(
        "review.html",
        number=number,
        marks=_players_marks(game, deal, number),
        # A passed deal has no page, since its cards were never shown.
        page=deal.contract and f"/play/{game.id}/marked-{number}.view",
        fragment=fragment,
    )


def marked_viewer(game: SavedGame, deal: Deal, number: int) -> str:
    """Return the viewer of a deal, with each mark on its card. This waits for the analysis."""
    while (marks := _players_marks(game, deal, number)) is None:
        continue
    return marked_page([(deal, marks)], [_("Deal {number}").format(number=number)])
