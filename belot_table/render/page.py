"""Games as one HTML page that needs no network."""

import base64
import hashlib
import html
from collections.abc import Iterable

from .. import debug
from ..browser.templating import inlined, render
from ..explanations.rulings import Explanation, explain
from ..notation.names import naming
from ..scenario.model import Scenario
from ..scenario.runner import Replay, replay
from .frames import ALL_HANDS
from .viewer import Game, Notes, Remembered, page_data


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
    style, script = inlined("table.css", "viewer.css"), inlined("table.js", "viewer.js")
    return render(
        "viewer.html",
        data={**data, "inNotebook": in_notebook},
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        all_hands=ALL_HANDS,
    )


def _hash(source: str) -> str:
    """How a Content-Security-Policy names the one style or script that may run."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
