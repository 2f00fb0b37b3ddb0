"""These are the routes of the Play page, where a player sits at one seat with three bots.

No response holds a card that the player's seat may not know. Bots move one at a time, each when the
page asks for it after a pause.

A "tap" is one press of a button. It posts a `move`, or one of these actions in the field `do`:

- `lay_down` claims the remaining tricks, `undo` takes the player's last move back, and `next` deals
  again.
- `speak` says the text in the field `words` with no card. A button may post such words as `speak`.
- `bot` lets the bot in turn move.
- `hint` asks for advice on this turn.
- `look` only asks whether the page is out of date.

The field `review` asks what cost points in the finished deal with that number, and `again` asks
once more if that was not ready. The field `say` lists the announcements that are ticked. `version`
is the number of changes to the game that the page has seen, and `mark` tells the game from a
removed one that had its address.
"""

from typing import Any, NamedTuple

from attrs import evolve
from flask import Blueprint, Response, abort, render_template, request

from ... import debug
from ...render.html.frame import Note
from ...render.html.frames import standing_text, summary
from ...scenario.explanations.arithmetic import result_line
from ...scenario.explanations.narration import narrate, refusal_text, verdict_on
from ...scenario.explanations.rulings import Explanation
from ...scenario.writer import record
from ...support.errors import BelotError, HouseRuleError
from ...support.language import _, spoken
from ...table.deal import Deal
from ...table.events import (
    BelotAnnounced,
    BidMade,
    CardPlayed,
    DeclarationAnnounced,
    DeclarationsCompared,
    TrickWon,
)
from ...table.match import Match
from ...table.notation.cards import Card
from ...table.notation.moves import LAY_DOWN, Move, Words, bid_or_card, read_words
from ...table.notation.words import Seat
from .announcements import offers, offers_without_card, spoken_move, withholds_belot
from .background import when_done
from .pages import as_file, frame_for
from .reviews import finished_deal, marked_viewer, review
from .rule_errors import reported
from .saved_game import SavedGame
from .store import store, stored_game

routes = Blueprint("play", __name__, url_prefix="/play/<name>")
_PAUSE, _PAUSE_AFTER_TRICK = 650, 1400
"""The page waits so many milliseconds before a bot moves, so that the player can follow."""
_PAUSE_BEFORE_SWEEP, _PAUSE_AFTER_PASSES = 1000, 1800


class _Timer(NamedTuple):
    """A _Timer is a button that the page presses by itself, after a pause in milliseconds."""

    name: str
    value: str
    pause: int


@routes.get("")
def page(name: str) -> str:
    game = stored_game(name, "play")
    return render_template(
        "play.html", **_context(game, game.match()), compiling=False, clears_review=True
    )


@routes.post("")
def act(name: str) -> str:
    """Carry out one press of a button, and return the parts of the page that change.

    A tap from a page that shows an older version of the game only redraws that page.
    """
    game, form = stored_game(name, "play"), request.form
    action = next((name for name in ("move", "speak") if name in form), form.get("do"))
    reviewed = form.get("review", type=int) or form.get("again", type=int)
    if (reviewed or action == "hint") and game.house_rules:
        return render_template("answer.html", notes=[Note("plain", _no_advice())])
    if reviewed:  # A finished deal is the same whatever version the page shows.
        return review(game, game.match(), reviewed)
    seen_version = form.get("version", -1, int) if form.get("mark", game.mark) == game.mark else -1
    # A take-back or words mean the same if only bots have moved since, so they need no current
    # version. `game.acted` is the version that the player's own last action made.
    only_bots_moved = action in ("undo", "speak") and game.acted <= seen_version
    if seen_version != game.version and not only_bots_moved:
        return _redraw(game, game.match())
    match = game.match()
    deal, seat = match.deals[-1], game.seat
    if action == "hint":
        return _hint(game, deal)
    if action == "bot":
        if deal.turn in (seat, None):
            abort(400)
        if not game.bots_are_ready():
            return _redraw(game, match, compiling=True)
        try:
            game.let_a_bot_move(match)
        except HouseRuleError as error:
            return _rule_failed(error, deal, seat)
        return _save_and_redraw(game, match)
    if action == "look":
        return ""
    try:
        _apply_action(action, match, seat)
    except HouseRuleError as error:
        # An error of the next deal names cards of that deal, of which the player knows none.
        return _rule_failed(error, None if action == "next" else deal, seat)
    except BelotError as error:
        return render_template("answer.html", notes=[Note("illegal", str(error))])
    parts = _save_and_redraw(
        evolve(game, acted=game.version + 1), match, action in ("undo", "next")
    )
    return parts + (render_template("fill.html", fill={"words": ""}) if action == "speak" else "")


def _rule_failed(error: HouseRuleError, deal: Deal | None, seat: Seat | None) -> str:
    """Show a house rule's error, with only the cards that the seat holds or has seen played."""
    known: list[Card] = []
    if deal and seat:
        known += deal.hands[seat]
        known += (event.card for event in deal.events if isinstance(event, CardPlayed))
    note = Note("illegal", _("A house rule failed, so no move was made."), [reported(error, known)])
    return render_template("answer.html", notes=[note])


def _no_advice() -> str:
    return _("Hints and reviews can't follow a house rule, so this game has none.")


def _save_and_redraw(game: SavedGame, match: Match, clears_review: bool = False) -> str:
    moved = game.with_moves_of(match)
    stored = store().change(moved)
    match = match if stored.moves == moved.moves else stored.match()
    return _redraw(stored, match, clears_review=clears_review)


def _played_deal(game: SavedGame, number: int) -> Deal:
    """Return a deal to show in full, which is allowed only once all its cards have been played."""
    deal = finished_deal(game.match(), number)
    return deal if deal.contract else abort(404)


@routes.route("/deal-<int:number>.<any(yaml, html, view):kind>", methods=("GET", "POST"))
def deal_file(name: str, number: int, kind: str) -> Response:
    return as_file(record(_played_deal(stored_game(name, "play"), number)), kind)


@routes.post("/marked-<int:number>.view")
def marked_deal(name: str, number: int) -> str:
    game = stored_game(name, "play")
    if game.house_rules:
        raise BelotError(_no_advice())
    return marked_viewer(game, _played_deal(game, number), number)


def _apply_action(action: str | None, match: Match, seat: Seat | None) -> None:
    deal = match.deals[-1]
    if action == "move":
        deal.push(_tapped_move(deal, seat))
    elif action == "lay_down":
        _require_legal(deal, seat, LAY_DOWN)
        deal.lay_down(silent=withholds_belot(deal, request.form.getlist("say")))
    elif action == "speak" and seat and deal.house_rules:
        words = read_words(request.form.get("speak") or request.form.get("words", ""), seat)
        if refused := deal.why_illegal(words):
            raise BelotError(refusal_text(refused, refused.cause).plain)
        deal.push(words)
    elif action == "undo":
        if not _has_moved(deal, seat):
            raise BelotError(_("You have made no move in this deal yet."))
        # Only the player speaks with no card. A forced card would be played again at once.
        while not (isinstance(deal.undo(), Words) or (deal.turn is seat and not _is_forced(deal))):
            continue
    elif action == "next" and deal.result and not match.winner:
        match.next_deal()
    else:
        abort(400)


def _has_moved(deal: Deal, seat: Seat | None) -> bool:
    return any(
        isinstance(event, BidMade | CardPlayed) and event.seat is seat for event in deal.events
    )


def _require_legal(deal: Deal, seat: Seat | None, move: str | Move) -> None:
    # Why a move is illegal depends on the hand in turn, which must be the player's own.
    if deal.turn is not seat:
        raise BelotError(_status(deal, seat))
    if refused := deal.why_illegal(move):
        raise BelotError(refusal_text(refused, refused.cause).plain)


def _tapped_move(deal: Deal, seat: Seat | None) -> Move:
    move = Move(bid_or_card(request.form["move"]))
    _require_legal(deal, seat, move)
    if not isinstance(move.action, Card):
        return move
    return spoken_move(deal, move.action, request.form.getlist("say"))


def _status(deal: Deal, seat: Seat | None) -> str:
    if deal.turn is seat:
        return _("Play a card") if deal.contract else _("Your call")
    return standing_text(deal)


def _redraw(
    game: SavedGame, match: Match, *, compiling: bool = False, clears_review: bool = False
) -> str:
    return render_template(
        "play_parts.html", **_context(game, match), compiling=compiling, clears_review=clears_review
    )


def _is_forced(deal: Deal) -> bool:
    """Tell whether the seat in turn has only its last card to play, and nothing to say with it."""
    return bool(deal.turn and len(deal.hands[deal.turn]) == 1 and not offers(deal))


def _timer(deal: Deal, seat: Seat, *, trick_won: bool) -> _Timer | None:
    """Return what happens next without a tap: a bot's move, the player's forced last card, or the
    deal after a passed one."""
    pause = _PAUSE_AFTER_TRICK if trick_won else _PAUSE
    if deal.result:
        return None if deal.contract else _Timer("do", "next", _PAUSE_AFTER_PASSES)
    # All wait for a player who could still announce something, or the moment would pass.
    if offers_without_card(deal, seat):
        return None
    if deal.turn is not seat:
        return _Timer("do", "bot", pause)
    return _Timer("move", deal.legal_moves[0], pause) if _is_forced(deal) else None


def _announced(deal: Deal) -> list[str]:
    """Return what has been announced, with the declarations' cards once they have been shown."""
    compared = [event for event in deal.events if isinstance(event, DeclarationsCompared)]
    kinds = (BelotAnnounced,) if compared else (BelotAnnounced, DeclarationAnnounced)
    shown = [verdict_on(declaration) for event in compared for declaration in event.declarations]
    return [*shown, *(narrate(event) for event in deal.events if isinstance(event, kinds))]


def _context(game: SavedGame, match: Match) -> dict[str, Any]:
    """Return the values that the page's templates draw, as far as the player may see them."""
    deal, seat = match.deals[-1], game.seat
    assert seat
    is_players_turn = deal.turn is seat
    legal = deal.legal_moves if is_players_turn else ()
    trick_won = not deal.trick and any(isinstance(event, TrickWon) for event in deal.events)
    rulings = [ruling for ruling in debug.explain(deal) if seat in ruling.seen_by]
    cardless_offers = offers_without_card(deal, seat)
    return {
        "game": game,
        "match": match,
        "deal": deal,
        "frame": frame_for(seat, deal),
        "dimmed": [card for card in deal.hands[seat] if is_players_turn and card not in legal],
        "status": _status(deal, seat),
        "outcome": deal.result and result_line(deal.result),
        "mine": is_players_turn,
        "legal": legal,
        "offers": offers(deal) if is_players_turn else [],
        "cardless_offers": cardless_offers,
        "bots_wait": bool(deal.turn and not is_players_turn and cardless_offers),
        "no_advice": _no_advice(),
        "can_lay_down": deal.view(seat).can_lay_down,
        "can_undo": _has_moved(deal, seat),
        "timer": _timer(deal, seat, trick_won=trick_won),
        "sweep_after": _PAUSE_BEFORE_SWEEP if trick_won and deal.turn else None,
        "announced": _announced(deal),
        "news": [line for ruling in rulings for line in _key_lines(ruling, deal)],
        "rulings": rulings,
        "history": [summary(played, number) for number, played in enumerate(match.deals, 1)],
    }


def _key_lines(explanation: Explanation, deal: Deal) -> tuple[str, ...]:
    """Return the lines of a ruling that a player must not have to scroll for.

    They say whose declarations count, why the player's words were refused, and why a match that
    has reached its target goes on.
    """
    if explanation.topic == "match" and not deal.winner:
        return explanation.ruling, *explanation.causes
    event = deal.events[explanation.seq]
    if explanation.topic == "claim" and not any(
        isinstance(later, CardPlayed) and later.seat is explanation.seen_by[0]
        for later in deal.events[explanation.seq :]
    ):
        return (explanation.ruling,)
    return (
        (explanation.ruling,)
        if isinstance(event, DeclarationsCompared) and event.declarations
        else ()
    )


def _hint(game: SavedGame, deal: Deal) -> str:
    if deal.turn is not game.seat:
        return render_template("answer.html", notes=[Note("plain", _status(deal, game.seat))])
    # `when_done` works in the background, and returns None until it has the result. `spoken()` is
    # the reader's language.
    hint = when_done(("hint", game.position(), spoken()), lambda: debug.hint(deal))
    if hint is None:
        return render_template("answer.html", waiting=True)
    return render_template("answer.html", hint=hint)
