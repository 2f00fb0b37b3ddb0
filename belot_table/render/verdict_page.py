"""A verdict as one HTML page."""

from collections.abc import Sequence

from attrs import evolve

from ..browser.templating import render
from ..errors import printable
from ..scenario.runner import replay
from ..verdicts.verdict import Verdict
from . import verdicts
from .viewer import notebook_html

_MOST_VIEWERS = 20


def page(verdict: Verdict | None, errors: Sequence[str]) -> str:
    """`errors` kept the check from running whole, or from coming to a verdict at all."""
    viewers = [
        notebook_html(replay(evolve(each.example.scenario(), title=verdicts.title(each))))
        for each in (verdict.findings[:_MOST_VIEWERS] if verdict else ())
    ]
    return render(
        "verdict.html",
        verdict=verdict,
        errors=errors,
        viewers=viewers,
        words=verdicts,
        printable=printable,
    )
