"""This module makes the viewer: one HTML file that steps through games and needs no network.

The games go into the page as frames (see `frame.py`), and static/viewer.js draws them. Each deal
also has the timeline of its trace (see `timeline.py`).
"""

import base64
import hashlib
import html
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ... import debug
from ...scenario.explanations.caveats import caveat
from ...scenario.explanations.rulings import Explanation, deals_of, explain
from ...scenario.model import (
    PartialScript,
    Scenario,
)
from ...scenario.runner import Replay, replay
from ...support.errors import printable
from ...support.language import LANGUAGES, _, spoken
from ...table.deal import Deal
from ...table.match import Match
from ...table.notation.citations import plain
from ...table.notation.names import named_players, naming, seat_name, team_name
from ...table.notation.words import SEATS, TEAMS
from .environment import inlined, render
from .faces import rules_in_full, table_words
from .failures import Difference, attach_failures, pin_difference
from .frame import ALL_HANDS, Frame, for_script
from .frames import frames_of, summary
from .links import card_forms, seat_forms
from .partial_frames import remembered_frames
from .timeline import timeline_of, timeline_words

if TYPE_CHECKING:
    from ...advice.marks import Mark
    from ...scenario.partial.possible import Possible

Game = Replay | Match | Deal
Notes = Callable[[Game], Iterable[Explanation]]
_STYLES = ("colours.css", "table.css", "timeline.css", "viewer.css")
_SCRIPTS = ("cards.js", "table.js", "timeline.js", "viewer.js")
_OPENINGS = ("illegal", "lost", "declaration", "belot", "plain")
"""These are the tones of a deal's headlines. The likeliest to be the dispute comes first."""


class Remembered(NamedTuple):
    """A Remembered is a deal from memory (a `partial` scenario) with its rulings."""

    scenario: Scenario
    found: "Possible"


def html_page(*games: Game | Scenario | Remembered, analyze: bool = False) -> str:
    """Return a page that steps through the games, which are scenarios, replays, matches or deals.

    With `analyze` it marks the calls and cards that cost points. The file holds every hand: a
    seat's view hides cards from the eye, not from the page's source.

    >>> from pathlib import Path
    >>> from belot_table import Deal, loads
    >>> page = html_page(Deal(seed=1))
    >>> page.startswith("<!doctype html>")
    True
    >>> _size = Path("deal.html").write_text(page, encoding="utf-8")

    The page gives the rulings and the score. Here the bidders take 100 of the 162 points:

    >>> (scenario,) = loads("{contract: hearts by S, totals: {cards: {NS: 100}}}")
    >>> "NS 10 : EW 6 is written." in html_page(scenario)
    True
    """
    if not games:
        raise TypeError("give html_page at least one scenario, replay, match or deal")
    shown = [ruled(game, analyze) if isinstance(game, Scenario) else game for game in games]
    return _page(shown, _with_mistakes if analyze else explain, in_notebook=False)


def ruled(scenario: Scenario, analyze: bool = False) -> Replay | Remembered:
    """Replay a scenario or, if it is from memory, work out what follows from it.

    An analysis needs whole hands. So with `analyze` a deal from memory is replayed too, and the
    replay refuses it with that reason.
    """
    if not isinstance(scenario.deals[0], PartialScript) or analyze:
        return replay(scenario)
    with naming(scenario.players):
        return Remembered(scenario, debug.possible(scenario))


def _with_mistakes(game: Game) -> list[Explanation]:
    from ...advice.analysis import all_marks  # only an analysis needs the compiler

    return _with_marks(game, all_marks(game))


def _with_marks(game: Game, marks: Iterable["Mark"]) -> list[Explanation]:
    return [*explain(game), *(mark.explanation for mark in marks)]


def marked_page(games: Sequence[tuple[Game, Sequence["Mark"]]], titles: Sequence[str] = ()) -> str:
    """Return the page of games that have been analysed already, each with its marked moves.

    `titles` take the place of the games' own.
    """
    marks = {id(game): game_marks for game, game_marks in games}
    played = [game for game, _marks in games]
    return _page(
        played, lambda game: _with_marks(game, marks[id(game)]), in_notebook=False, titles=titles
    )


def notebook_html(game: Game, difference: Difference | None = None) -> str:
    """Return the viewer in an iframe, open at its first failure or where the game stands now."""
    page = html.escape(_page([game], explain, in_notebook=True, difference=difference))
    return (
        f'<iframe srcdoc="{page}" title="Belot Table" sandbox="allow-scripts" '
        'style="width: 100%; height: 820px; border: 0; border-radius: 12px"></iframe>'
    )


def _page(
    games: Iterable[Game | Remembered],
    notes: Notes,
    *,
    in_notebook: bool,
    difference: Difference | None = None,
    titles: Sequence[str] = (),
) -> str:
    data = [_game_data(game, notes, in_notebook, difference) for game in games]
    for game_data, title in zip(data, titles, strict=False):
        game_data["title"] = printable(title)
    return render(
        "viewer.html",
        games=data,
        forms=card_forms(),
        timeline_words=timeline_words(),
        in_notebook=in_notebook,
        shows_code=spoken() == LANGUAGES[0],
        style=inlined(*_STYLES),
        script=inlined(*_SCRIPTS),
        hashes=viewer_hashes(),
    )


def viewer_hashes() -> dict[str, str]:
    """Return the hashes by which a Content-Security-Policy allows the viewer's style and script."""
    return {"style": _hashed(inlined(*_STYLES)), "script": _hashed(inlined(*_SCRIPTS))}


def _hashed(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"


def _game_data(
    game: Game | Remembered, notes: Notes, at_the_end: bool, difference: Difference | None
) -> dict[str, object]:
    """Return all that viewer.html and static/viewer.js need of one game."""
    scenario = game.scenario if isinstance(game, Replay | Remembered) else None
    deals = () if isinstance(game, Remembered) else deals_of(game)
    house_rules = deals[0].house_rules if deals else ()
    with naming(scenario.players if scenario else named_players()):
        if isinstance(game, Remembered):
            frames, rules = remembered_frames(*game), game.scenario.rules
            remark = _("This deal is from memory. Cards that are not known lie face down.")
        else:
            if not deals:
                raise ValueError("the match has no deal to show yet; start one with next_deal()")
            frames, rules = (
                frames_of(deals, getattr(game, "illegal", None), notes(game)),
                deals[0].rules,
            )
            if isinstance(game, Replay):
                attach_failures(game, frames)
                if difference:
                    pin_difference(difference, game, frames)
            remark = (scenario and caveat(scenario)) or ""
        kind = _("A match") if isinstance(game, Match) or deals[1:] else _("A deal")
        title = ((scenario.title or "").strip() or str(scenario.place)) if scenario else kind
        team_players = [
            [seat_name(seat) for seat in SEATS if seat.team is team and seat in named_players()]
            for team in TEAMS
        ]
        headlines = [
            headline
            for frame in frames
            for headline in frame.headlines
            if ALL_HANDS in headline.seen
        ]
        return {
            "fails": any(headline.kind == "failure" for headline in headlines),
            "gist": [
                (headline.tone, plain(headline.text), plain(headline.more))
                for headline in headlines
            ],
            "title": printable(title),
            "kind": kind,
            "rules": rules_in_full(rules, house_rules),
            "hasHouseRules": bool(house_rules),
            "setting": str(rules),
            "remark": remark,
            "words": table_words(),
            "teams": [(team_name(team), ", ".join(team_players[team.code])) for team in TEAMS],
            "seatForms": seat_forms(named_players()),
            "deals": [summary(deal, number) for number, deal in enumerate(deals, 1)] or [{}],
            "frames": list(for_script(frames)),
            "timelines": list(map(timeline_of, deals)),
            "opening": _opening(frames, at_the_end),
        }


def _opening(frames: Sequence[Frame], at_the_end: bool) -> int:
    """Return the index of the frame at which the page opens.

    That is a failure, or else the first deal's most telling ruling, or else the last frame.
    """
    ranked = [
        (headline.kind != "failure", _OPENINGS.index(headline.tone), place)
        for place, frame in enumerate(frames)
        for headline in frame.headlines
        if ALL_HANDS in headline.seen
        if headline.tone == "illegal" or not (at_the_end or frame.deal or headline.kind == "minor")
    ]
    return min(ranked)[-1] if ranked else len(frames) - 1
