"""These helpers serve several pages: a seat's view of the table, cookies and downloads.

A `Frame` is the table as it is drawn after one event. Its `tags` are labels pinned on cards, and
each says who may see it.
"""

from urllib.parse import quote, urlencode

from attrs import evolve
from flask import Response, request

from ...render.html.frame import ALL_HANDS, Frame
from ...render.html.frames import frames_of
from ...render.html.viewer import html_page
from ...scenario.model import Scenario
from ...scenario.writer import dumps
from ...support.language import _
from ...table.deal import Deal
from ...table.notation.words import Seat

MOST_BYTES = 2**20
_YEAR = 365 * 24 * 3600


def frame_for(viewer: Seat | None, deal: Deal, events: int | None = None) -> Frame:
    """Return the table as `viewer` sees it after so many events, or after all of them.

    Whatever the viewer may not see is left out here, so it never reaches the browser. A viewer of
    None sees all hands.
    """
    frames = frames_of([deal])[:events]
    last = frames[-1]
    hands = {
        seat: hand if viewer in (None, seat) else [None] * len(hand)
        for seat, hand in last.picture.hands.items()
    }
    tags = [tag for frame in frames for tag in frame.tags if (viewer or ALL_HANDS) in tag.seen]
    return Frame(picture=evolve(last.picture, hands=hands), seat=last.seat, tags=tags)


def move_to_cookie(name: str, value: str) -> Response:
    """Return a redirect that moves a query parameter of the address into a cookie."""
    rest = {key: given for key, given in request.args.items() if key != name}
    address = quote(request.path) + (f"?{urlencode(rest)}" if rest else "")
    response = Response(status=303, headers={"Location": address})
    response.set_cookie(f"belot_{name}", value, _YEAR, httponly=True, samesite="Lax")
    return response


def as_file(scenario: Scenario, kind: str) -> Response:
    """Send a scenario to the browser.

    The kind `yaml` downloads the scenario. `html` downloads a page that steps through it, and
    `view` sends that page for static/viewer_dialog.js to show.
    """
    if kind == "yaml":
        return yaml_file(dumps(scenario), "deal.yaml")
    title = scenario.title or (_("A match") if scenario.deals[1:] else _("A deal"))
    headers = {} if kind == "view" else {"Content-Disposition": "attachment; filename=deal.html"}
    return Response(html_page(evolve(scenario, title=title)), headers=headers)


def yaml_file(text: str, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(text, headers=headers, content_type="application/yaml; charset=utf-8")
