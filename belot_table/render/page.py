"""Games as one HTML page that needs no network."""

import base64
import functools
import hashlib
import html
from collections.abc import Iterable
from importlib import resources

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template

from .. import debug
from ..explanations.rulings import Explanation, explain
from ..language import _, ngettext, pgettext, spoken
from ..notation.names import naming
from ..notation.words import SEATS
from ..scenario.model import Scenario
from ..scenario.runner import Replay, replay
from ..table.machine import Phase, arrows
from .frames import ALL_HANDS
from .games import Game, Notes, Remembered, page_data


def html_page(*games: Game | Scenario | Remembered, analyze: bool = False) -> str:
    """A page that steps through the games. With `analyze` it marks the cards that cost points.

    The file holds every hand: a seat's view hides cards from the eye, not from the page's source.
    """
    if not games:
        raise TypeError("give html_page at least one scenario, replay, match or deal")
    shown = [ruled(game, analyze) if isinstance(game, Scenario) else game for game in games]
    return _page(shown, _with_mistakes if analyze else explain, in_notebook=False)


def ruled(scenario: Scenario, analyze: bool = False) -> Replay | Remembered:
    """An analysis needs whole hands, as the replay of a deal from memory will say."""
    if scenario.deals[0].memory is None or analyze:
        return replay(scenario)
    with naming(scenario.players):
        return Remembered(scenario, debug.possible(scenario))


def _with_mistakes(game: Game) -> list[Explanation]:
    cards = [each.explanation for each in debug.analyze(game)]
    return [*explain(game), *(each.explanation for each in debug.analyze_calls(game)), *cards]


def notebook_html(game: Game) -> str:
    """The page in a frame of its own, open at its first failure or where the game stands now."""
    page = html.escape(_page([game], explain, in_notebook=True))
    return (
        f'<iframe srcdoc="{page}" title="Belot Table" sandbox="allow-scripts" '
        'style="width: 100%; height: 820px; border: 0; border-radius: 12px"></iframe>'
    )


def _page(games: Iterable[Game | Remembered], notes: Notes, *, in_notebook: bool) -> str:
    data = page_data(games, notes, at_the_end=in_notebook)
    style = _source("table.css") + _source("viewer.css")
    script = _source("table.js") + _source("viewer.js")
    return template("viewer.html").render(
        data={**data, "inNotebook": in_notebook},
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        seats=SEATS,
        all_hands=ALL_HANDS,
        phases=list(Phase),
        arrows=arrows(),
    )


@functools.cache
def _source(name: str) -> str:
    return (resources.files(__package__) / "templates" / name).read_text(encoding="utf-8")


@functools.cache
def template(name: str) -> Template:
    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    # The extension adds this method. In its new style, the values put into a text are escaped.
    environment.install_gettext_callables(_, ngettext, newstyle=True, pgettext=pgettext)  # type: ignore[attr-defined]
    environment.globals["spoken"] = spoken
    environment.policies["ext.i18n.trimmed"] = True
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template(name)


def _hash(source: str) -> str:
    """How a Content-Security-Policy names the one style or script that may run."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
