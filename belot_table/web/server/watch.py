"""These are the routes of the Watch page, where bots play each other and the watcher follows.

The bots play a whole deal at a time. The watcher then moves a cursor, which is a `Debugger`,
through the events: by steps, at a steady pace (`go`), or straight to a breakpoint (`run`).

A button posts its action in the field `do`. A step is named by its unit and direction, such as
`trick+1` or `card-1`. `start` goes back to the first event, `break` adds a breakpoint, and `pause`
and `look` only redraw. The field `stop_at` names a common breakpoint to add, and `unbreak` one to
remove. The game's `seq` is the index of the event that the cursor is at, and `goto` gives an
earlier one. `traced` says which timeline the page has, so that it is sent only once.
"""

from typing import Any

from attrs import evolve
from flask import Blueprint, abort, render_template, request

from ...debug.debugger import STOPS, Debugger, Unit
from ...render.html.frames import frames_of
from ...render.html.timeline import timeline_of, timeline_words
from ...render.terminal.positions import listener_sections
from ...render.terminal.traces import value_text
from ...scenario.explanations.narration import narrate
from ...scenario.patterns import pattern_of
from ...scenario.writer import record
from ...support.errors import BelotError, HouseRuleError
from ...support.language import _
from ...table.deal import Deal
from ...table.events import EVENT_TYPES, CardsDealt, TrickWon
from ...table.match import Match
from ...table.notation.cards import CARDS
from ...table.notation.citations import plain
from .pages import frame_for
from .rule_errors import reported
from .saved_game import SavedGame
from .store import store, stored_game

routes = Blueprint("watch", __name__, url_prefix="/watch/<name>")
_UNITS: tuple[Unit, ...] = ("event", "card", "trick", "deal")
_STEPS = {f"{unit}{count:+}": (count, unit) for unit in _UNITS for count in (-1, 1)}
_PAUSE, _PAUSES = 650, {CardsDealt: 150, TrickWon: 1200}
"""With `go`, the page shows an event for so many milliseconds. Two kinds have their own time."""
_MOST_BREAKPOINTS, _LONGEST_BREAKPOINT = 20, 200


@routes.get("")
def page(name: str) -> str:
    game = stored_game(name, "watch")
    return render_template("watch.html", **_context(game))


@routes.post("")
def act(name: str) -> str:
    """Carry out one press of a button, and return the parts of the page that change.

    `again` names an action that the page is to send once more by itself, and `hit` is the
    breakpoint at which the cursor stopped. `missed` says that the match ended first.
    """
    game, form = stored_game(name, "watch"), request.form
    action = form.get("do", "")
    if action == "break" or "stop_at" in form or "unbreak" in form:
        return _edit_breakpoints(game)
    if action in ("pause", "look"):
        return _redraw(game)
    if action == "start" or "goto" in form:
        seq = max(0, min(form.get("goto", 0, int), game.seq))
        return _redraw(store().change(evolve(game, seq=seq)))
    if action not in (*_STEPS, "go", "run"):
        abort(400)
    match, failure = game.match(), None
    while not failure and not action.endswith("-1") and _needs_a_deal(game, match, action):
        if not game.bots_are_ready():
            return _redraw(game, again=action, compiling=True)
        failure = _play_a_deal(game, match)
        game = game.with_moves_of(match)
    if failure and game.seq >= len(match.events) - 1:
        # The watcher has seen every event that leads up to the error.
        return _redraw(store().change(game), failure=reported(failure, CARDS))
    cursor = _cursor(game, match)
    if action in _STEPS:
        cursor.step(*_STEPS[action])
        return _redraw(store().change(evolve(game, seq=cursor.seq)))
    # A watcher stands after all the listeners' calls for an event, so those are no stop again.
    while (hit := cursor.run()) and cursor.seq == game.seq:
        continue
    # `go` shows one event at a time, so it has hit a breakpoint only if that is the very next
    # event.
    if action == "go" and cursor.seq > game.seq + 1:
        hit = None
        cursor.goto(game.seq + 1)
    game = store().change(evolve(game, seq=cursor.seq))
    is_over = _is_over(match, cursor)
    return _redraw(
        game,
        again=None if hit or is_over else action,
        missed=is_over and not hit and bool(game.breakpoints),
        hit=hit and _breakpoint_name(str(hit), cursor),
    )


def _common_breakpoints(cursor: Debugger) -> dict[str, str]:
    """Return the patterns that a tap sets, with their labels. A user's own events are among
    them."""
    own = (name for name in cursor.event_names if name not in EVENT_TYPES)
    return {
        "belot_lost": _("A belot is lost"),
        "declarations_compared": _("The comparison"),
        "claim_refused": _("A claim is refused"),
        "bid_made bid=contra": _("A contra"),
        **{name: name.replace("_", " ") for name in own},
    }


def _breakpoint_name(pattern: str, cursor: Debugger) -> str:
    return _common_breakpoints(cursor).get(pattern, pattern)


def _play_a_deal(game: SavedGame, match: Match) -> HouseRuleError | None:
    """Let the bots play a deal out. If a house rule fails, stop there and return its error."""
    try:
        deal = match.deals[-1] if match.deals[-1].turn else match.next_deal()
        while deal.turn:
            game.let_a_bot_move(match)
    except HouseRuleError as error:
        return error
    return None


def _is_over(match: Match, cursor: Debugger) -> bool:
    return match.winner is not None and cursor.seq == len(cursor.events) - 1


def _needs_a_deal(game: SavedGame, match: Match, action: str) -> bool:
    """Tell whether the bots must play on. They play a deal only when the cursor is to enter it."""
    stops = STOPS[_STEPS[action][1] if action in _STEPS else "event"]
    ahead = any(isinstance(event, stops) for event in match.events[game.seq + 1 :])
    return not match.winner and (match.deals[-1].turn is not None or not ahead)


def _cursor(game: SavedGame, match: Match) -> Debugger:
    """Return a debugger of the match, at the watcher's event and with the watcher's breakpoints."""
    cursor = Debugger(record(match))
    cursor.goto(game.seq)
    for text in game.breakpoints:
        cursor.break_on(text)
    return cursor


def _edit_breakpoints(game: SavedGame) -> str:
    breakpoints = [point for point in game.breakpoints if point != request.form.get("unbreak")]
    cursor = _cursor(game, game.match())
    common = _common_breakpoints(cursor)
    if "unbreak" not in request.form:
        text = request.form.get("stop_at") or request.form.get("breakpoint", "").strip()
        try:
            if len(breakpoints) >= _MOST_BREAKPOINTS or len(text) > _LONGEST_BREAKPOINT:
                template = _("A game takes {most} breakpoints, of {length} characters each.")
                raise BelotError(
                    template.format(most=_MOST_BREAKPOINTS, length=_LONGEST_BREAKPOINT)
                )
            cursor.break_on(text)
        except BelotError as error:
            return render_template("breakpoints.html", game=game, common=common, error=str(error))
        breakpoints = list(dict.fromkeys([*breakpoints, text]))
    game = store().change(evolve(game, breakpoints=breakpoints))
    return render_template(
        "breakpoints.html", game=game, common=common, added=request.form.get("do") == "break"
    )


def _redraw(game: SavedGame, **news: Any) -> str:
    return render_template("watch_parts.html", **_context(game) | news)


def _house_rule_sections(game: SavedGame, cursor: Debugger) -> dict[str, dict[str, list[str]]]:
    """Return each house rule's attributes, in the form of `listener_sections`."""
    try:
        listeners = cursor.attributes if game.house_rules else {}
    except BelotError as untraceable:
        return {_("House rules"): {"": [str(untraceable)]}}
    return {
        rule: {name: [value_text(value)] for name, value in attributes.items()}
        for rule, attributes in listeners.items()
        if rule in game.house_rules
    }


def _trace(deal: Deal, first: int) -> dict[str, Any]:
    """Return what static/watch.js needs to draw a deal's timeline. `first` is the `seq` of its
    first event."""
    frames = [
        {"text": plain(frame.text), "event": frame.event, "tone": frame.tone, "seen": frame.seen}
        for frame in frames_of([deal])
    ]
    timeline = timeline_of(deal)
    return {"timeline": timeline, "frames": frames, "words": timeline_words(), "first": first}


def _context(game: SavedGame) -> dict[str, Any]:
    match = game.match()
    cursor = _cursor(game, match)
    event, deal = cursor.past[-1], match.deals[cursor.deal_number - 1]
    traced, first = f"{cursor.deal_number}-{len(deal.events)}", cursor.seq + 1 - len(cursor.past)
    return {
        "game": game,
        "match": match,
        "standing": game.standing(match),
        "contract": deal.contract if deal.contract in cursor.past else None,
        "moment": len(cursor.past) - 1,
        "traced": traced,
        "trace": None if request.form.get("traced") == traced else _trace(deal, first),
        "common": _common_breakpoints(cursor),
        "frame": evolve(frame_for(None, deal, len(cursor.past)), phase=cursor.phase),
        "status": narrate(event),
        "pattern": pattern_of(event),
        "rulings": [ruling for ruling in cursor.explanations() if ruling.seq == cursor.seq],
        "listeners": listener_sections(cursor),
        "house_listeners": _house_rule_sections(game, cursor),
        "events": [*cursor.event_names, *cursor.listener_names],
        "pause": next(
            (pause for kind, pause in _PAUSES.items() if isinstance(event, kind)), _PAUSE
        ),
        "over": _is_over(match, cursor),
        "again": None,
        "hit": None,
        "missed": False,
        "failure": None,
        "compiling": False,
    }
