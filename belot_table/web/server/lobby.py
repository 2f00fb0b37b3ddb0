"""These are the routes of the lobby, where a game with bots is started, resumed or removed.

The lobby is at /play and at /watch. `kind` says which of the two was asked for.

In the form, `ours` names the bot for the team of the chosen `seat`, and `theirs` the bot for the
other team. A game that is "set aside" is stored but can't be opened.
"""

import re
import secrets
from collections.abc import Mapping
from datetime import datetime

from flask import Blueprint, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ...bots.codes import NAMES, declaration
from ...rules.options import ARENA
from ...support.errors import BelotError, HouseRuleError, unknown
from ...support.language import N_
from ...table.notation.words import SEATS, Seat
from .house_rules import chosen_in, loaded
from .rule_errors import reported
from .rule_form import fields_of, read_rules
from .saved_game import SavedGame
from .store import store

routes = Blueprint("lobby", __name__)
_ROUTE = "/<any(play, watch):kind>"
_DEFAULTS = {"seat": "S", "ours": "club", "theirs": "club", **fields_of(ARENA)}


@routes.get(_ROUTE)
def lobby(kind: str) -> str:
    return _page(kind, {})


@routes.post(_ROUTE)
def start(kind: str) -> ResponseReturnValue:
    """Start a game. The form brings the game's id, so that a double tap starts only one."""
    # `error_slot` is the part of the form beside which an error is shown.
    form, error_slot = _DEFAULTS | request.form.to_dict(), "rules"
    if not re.fullmatch("[0-9a-f]{12}", form.get("id", "")):
        abort(400)
    try:
        rules, error_slot = read_rules(form), "start"
        bots, seed = _bots_by_seat(kind, form), secrets.randbits(64)
        game = SavedGame(
            id=form["id"],
            seed=seed,
            rules=str(rules),
            bots=bots,
            moves=[[]],
            breakpoints=[],
            house_rules={name: loaded()[name].origin for name in chosen_in(form)},
        )
        game.match()  # A house rule that fails as the cards are dealt starts no game.
        store().add(game)
    except HouseRuleError as error:
        return _page(kind, {error_slot: reported(error)}), 400
    except BelotError as error:
        return _page(kind, {error_slot: str(error)}), 400
    return redirect(f"/{kind}/{game.id}", 303)


@routes.post(f"{_ROUTE}/<name>/remove")
def remove(kind: str, name: str) -> ResponseReturnValue:
    store().remove(name)
    return redirect(f"/{kind}", 303)


def _offered_bots() -> list[str]:
    """Return the bots' names. The static site runs in a browser, and leaves out those that
    compile."""
    on_site = current_app.config["ON_SITE"]
    return [name for code, name in enumerate(NAMES) if not (on_site and declaration(code).compiles)]


def _bots_by_seat(kind: str, form: Mapping[str, str]) -> list[str | None]:
    for name in (form["ours"], form["theirs"]):
        if name not in _offered_bots():
            raise unknown(N_("bot"), name, _offered_bots())
    seat = Seat(form["seat"])
    bots: list[str | None] = [
        form["ours" if other.team is seat.team else "theirs"] for other in SEATS
    ]
    if kind == "play":
        bots[seat.code] = None
    return bots


def _page(kind: str, errors: Mapping[str, str]) -> str:
    (games, aside), times = store().contents(), store().times().items()
    return render_template(
        "lobby.html",
        kind=kind,
        form=_DEFAULTS | request.form.to_dict() | {"id": secrets.token_hex(6)},
        errors=errors,
        bots=_offered_bots(),
        games=games,
        times={name: f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}" for name, at in times},
        aside=aside,
    )
