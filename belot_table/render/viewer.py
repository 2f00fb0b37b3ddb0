"""The games of a viewer's page, as data for its script."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..browser.faces import card_faces
from ..errors import printable
from ..explanations.caveats import caveat
from ..explanations.rulings import Explanation, deals_of
from ..language import _
from ..notation.names import naming, seat_name, team_name
from ..notation.words import PLAYERS, SEATS, TEAMS, IllegalReason
from ..rules.options import OPTIONS, Rules, nearest_profile
from ..scenario.model import Scenario
from ..scenario.runner import Replay
from ..table.deal import Deal
from ..table.match import Match
from .failures import attach_failures
from .frames import ALL_HANDS, Data, frames_of, summary
from .links import card_forms, seat_forms

if TYPE_CHECKING:
    from ..memory.possible import Possible

Game = Replay | Match | Deal
Notes = Callable[[Game], Iterable[Explanation]]

FOR_PROGRAMMERS = re.compile(
    rf" \((?:(?:{'|'.join(OPTIONS)}): [^()]*|{'|'.join(IllegalReason)}|[a-z, ]*top_card[a-z_, ]*)\)"
)
"""What a sentence has in brackets for programmers."""
_OPENINGS = ("illegal failure", "illegal", "lost", "declaration", "belot", "plain")
"""The tones of a deal's heads, from the one that is likeliest to be the dispute."""


class Remembered(NamedTuple):
    """A `partial` scenario, with its rulings."""

    scenario: Scenario
    found: "Possible"


def page_data(games: Iterable[Game | Remembered], notes: Notes, *, at_the_end: bool) -> Data:
    return {
        "faces": card_faces(),
        "forms": card_forms(),
        "code": FOR_PROGRAMMERS.pattern,
        "words": {
            "dealer": [_("D"), _("Dealer")],
            "bidding": _("bidding"),
            "inPlay": _("in play"),
            "led": _("led"),
            "won": _("won"),
            "game": _("Game {number}"),
            "unread": _("This link can't be read: {part}"),
            "absent": _("This page has nothing at {part}"),
        },
        "games": [_game(game, notes, at_the_end) for game in games],
    }


def _game(game: Game | Remembered, notes: Notes, at_the_end: bool) -> Data:
    scenario = game.scenario if isinstance(game, Replay | Remembered) else None
    with naming(scenario.players if scenario else PLAYERS.get()):
        data = _remembered(game) if isinstance(game, Remembered) else _played(game, notes)
        kind = _("A match") if isinstance(game, Match) or data["deals"][1:] else _("A deal")
        title = ((scenario.title or "").strip() or str(scenario.place)) if scenario else kind
        named = [[seat_name(s) for s in SEATS if s.team is t and s in PLAYERS.get()] for t in TEAMS]
        return data | {
            "title": printable(title),
            "kind": kind,
            "names": {seat: seat_name(seat) for seat in SEATS},
            "teams": [(team_name(team), ", ".join(named[team.code])) for team in TEAMS],
            "seatForms": seat_forms(),
            "opening": _opening(data["frames"], at_the_end),
        }


def _played(game: Game, notes: Notes) -> Data:
    deals, replay = deals_of(game), game if isinstance(game, Replay) else None
    if not deals:
        raise ValueError("the match has no deal to show yet; start one with next_deal()")
    frames = frames_of(deals, replay.illegal if replay else None, notes(game))
    if replay:
        attach_failures(replay, frames)
    return {
        **_rules(deals[0].rules),
        "deals": [summary(deal, number) for number, deal in enumerate(deals, 1)],
        "remark": caveat(replay.scenario) if replay else None,
        "frames": frames,
    }


def _remembered(game: Remembered) -> Data:
    # The search behind a deal from memory is slow to import.
    from .remembered import remembered_frames

    return {
        **_rules(game.scenario.rules),
        "deals": [{}],
        "remark": _("This deal is from memory. Cards that are not known lie face down."),
        "frames": remembered_frames(*game),
    }


def _rules(rules: Rules) -> Data:
    return {"rules": rules_text(rules), "setting": str(rules)}


def rules_text(rules: Rules) -> str:
    profile, changes = nearest_profile(rules)
    sentences = [OPTIONS[name].sentence(value) for name, value in changes.items()]
    return ". ".join([_("Rules: {rules}").format(rules=profile), *sentences])


def _opening(frames: Sequence[Data], at_the_end: bool) -> int:
    """Where a page opens: at a failure, or else at the first deal's most telling ruling."""
    heads = [
        (_OPENINGS.index(head["tone"]), place)
        for place, frame in enumerate(frames)
        for head in frame.get("heads", ())
        if ALL_HANDS in head["seen"]
        if "illegal" in head["tone"] or not (at_the_end or frame["deal"] or head.get("minor"))
    ]
    return min(heads)[1] if heads else len(frames) - 1
