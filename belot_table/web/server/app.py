"""This module builds the Flask application from the routes of each page.

It also sets what all requests share: the language, the guard's check, the security headers and the
error pages.

The guard refuses requests that come from another site or lack the server's token. The store keeps
the games that are played with bots.
"""

import contextlib
import mimetypes
from collections.abc import Iterable

from flask import Flask, Response, g, render_template, request
from werkzeug.exceptions import HTTPException

from ...render.html.environment import ENVIRONMENT, STATIC
from ...render.html.viewer import viewer_hashes
from ...rules.options import ARENA
from ...scenario.places import ScenarioError
from ...support.errors import BelotError, HouseRuleError
from ...support.language import LANGUAGES, _, speaking
from . import ask, lobby, pages, play, rule_form, sheet, watch
from .background import Background
from .form_scenarios import in_form
from .game_records import SetAside
from .guard import Guard
from .house_rules import load
from .pages import MOST_BYTES
from .rule_errors import reported
from .saved_game import bot_name
from .store import Store, StoreError

_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app(
    store: Store,
    guard: Guard,
    language: str,
    *,
    house_rules: Iterable[str] = (),
    on_site: bool = False,
) -> Flask:
    """Build the application, and load its house rules, which are named as `FILE.py:Class`.

    The static site runs it too, with `on_site`, which leaves out whatever needs the compiler.
    """
    # Windows' registry may call a script plain text, which a browser would then not run.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_folder=STATIC)
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_BYTES, ON_SITE=on_site
    )
    loaded_rules = load(house_rules)
    app.extensions.update(store=store, background=Background(), house_rules=loaded_rules)
    ENVIRONMENT.globals.update(
        MOST_BYTES=MOST_BYTES,
        profiles=rule_form.profiles,
        usual_rules=rule_form.fields_of(ARENA),
        bot_name=bot_name,
    )
    app.jinja_env = ENVIRONMENT  # type: ignore[assignment]
    app.context_processor(lambda: {"on_site": on_site, "loaded_rules": list(loaded_rules)})

    @app.before_request
    def enter() -> Response | None:
        # `speaking` sets the language of all messages, until the request's teardown closes the
        # scope.
        g.scope = contextlib.ExitStack()
        g.scope.enter_context(speaking(_language(language)))
        if redirected := guard.check():
            return redirected
        asked = request.args.get("lang", "").lower()
        return pages.move_to_cookie("lang", asked) if asked in LANGUAGES else None

    # The viewer opens in a frame, which is held to the page's policy as well as to its own.
    policy = (
        "default-src 'self'; script-src 'self' '{script}'; style-src 'self' '{style}'; "
        "base-uri 'none'; frame-ancestors 'none'"
    )
    headers = _HEADERS | {"Content-Security-Policy": policy.format(**viewer_hashes())}

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in headers.items():
            response.headers.setdefault(name, value)
        return response

    app.teardown_request(lambda _error: g.pop("scope", contextlib.ExitStack()).close())
    app.register_error_handler(HTTPException, _http_error_page)
    app.register_error_handler(BelotError, lambda error: _error_page(str(error), 400))
    app.register_error_handler(HouseRuleError, lambda error: _error_page(reported(error), 400))
    app.register_error_handler(ScenarioError, lambda error: _error_page(str(in_form(error)), 400))
    app.register_error_handler(SetAside, lambda error: _error_page(str(error), 409))
    app.register_error_handler(StoreError, lambda error: _error_page(str(error), 503))
    app.add_url_rule("/", "home", lambda: render_template("home.html"))
    for module in (ask, sheet, lobby, play, watch):
        app.register_blueprint(module.routes)
    return app


def _language(server_language: str) -> str:
    """Choose the language of a request.

    The reader's own choice comes first, then the server's language if it is not the default, and
    then the browser's languages.
    """
    wishes = [
        request.cookies.get("belot_lang"),
        server_language if server_language != LANGUAGES[0] else None,
    ]
    # Werkzeug's best match would put a later `en` before `bg-BG`.
    wishes += [tag.lower().partition("-")[0] for tag, wanted in request.accept_languages if wanted]
    return next((wish for wish in wishes if wish and wish in LANGUAGES), server_language)


def _http_error_page(error: HTTPException) -> tuple[str, int]:
    messages = {
        403: error.description,
        404: _("There is nothing at this address. If it was a game, it has been removed."),
        413: _("That is too much to send to the table."),
        500: _("Something went wrong in the server. Its terminal says what."),
    }
    status = error.code or 500
    return _error_page(messages.get(status) or _("The server can't read this request."), status)


def _error_page(message: str, status: int) -> tuple[str, int]:
    return render_template("error.html", message=message), status
