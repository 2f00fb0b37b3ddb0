"""What the pages share: the words that templates may use, and some kinds of answer."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote, urlencode

from attrs import evolve
from flask import Response, request
from markupsafe import Markup, escape

from ..browser.faces import card_faces, fanned
from ..browser.templating import ENVIRONMENT
from ..errors import printable
from ..explanations.rulings import Explanation
from ..language import _
from ..notation.cards import CARDS
from ..render.frames import call_text, hanging_lines
from ..render.page import html_page
from ..render.viewer import FOR_PROGRAMMERS, rules_text
from ..rules.options import OPTIONS
from ..scenario.model import Scenario
from ..scenario.writer import dumps
from . import rule_form

MOST_BYTES = 2**20
_YEAR = 365 * 24 * 3600
_RED = re.compile(r"(?:10|[7-9JQKA])?[♥♦]")
_TONES = {
    **dict.fromkeys(("declaration", "declarations", "comparison"), "declaration"),
    **dict.fromkeys(("belot", "belots"), "belot"),
    **dict.fromkeys(("swing", "claim", "profile"), "lost"),
    **dict.fromkeys(("mistake", "unlucky"), "mistake"),
    "illegal": "illegal",
}
ENVIRONMENT.globals.update(
    MOST_BYTES=MOST_BYTES,
    DECK=fanned(CARDS),
    FACES=card_faces(),
    OPTIONS=OPTIONS,
    call_text=call_text,
    hanging_lines=hanging_lines,
    rule_form=rule_form,
    rules_text=rules_text,
)


class Note(NamedTuple):
    tone: str
    ruling: str
    causes: tuple[str, ...] = ()


def notes_of(explanations: Iterable[Explanation]) -> list[Note]:
    return [
        Note(_TONES.get(each.topic, "plain"), each.ruling, each.causes) for each in explanations
    ]


def worded(text: object) -> Markup:
    """For a player: red cards in red, and no names of options or reasons."""
    plain = FOR_PROGRAMMERS.sub("", printable(str(text)))
    return Markup(_RED.sub(r'<span class="red">\g<0></span>', str(escape(plain))))


ENVIRONMENT.filters["worded"] = worded


def remember(name: str, value: str) -> Response:
    """Moves a part of the address into a cookie, and loads the page without it."""
    rest = {key: each for key, each in request.args.items() if key != name}
    address = quote(request.path) + (f"?{urlencode(rest)}" if rest else "")
    response = Response(status=303, headers={"Location": address})
    response.set_cookie(f"belot_{name}", value, _YEAR, httponly=True, samesite="Lax")
    return response


def as_file(scenario: Scenario, kind: str) -> Response:
    """A scenario or its page to download, or with the kind `view` that page to look at."""
    if kind == "yaml":
        response = Response(dumps(scenario), content_type="application/yaml; charset=utf-8")
    else:
        # The page has a policy of its own, which lets only its own script and style run.
        policy = {"Content-Security-Policy": "frame-ancestors 'none'"}
        title = scenario.title or (_("A match") if scenario.deals[1:] else _("A deal"))
        response = Response(html_page(evolve(scenario, title=title)), headers=policy)
    if kind != "view":
        response.headers["Content-Disposition"] = f"attachment; filename=deal.{kind}"
    return response
