"""This module sets up the one Jinja environment, for the viewer, the reports and the server.

Every template may use the filters and globals that are listed here.
"""

import functools
import re
from collections.abc import Callable, Iterable
from importlib import resources
from pathlib import Path
from typing import TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ...rules.options import OPTIONS
from ...scenario.explanations.arithmetic import hanging_lines
from ...scenario.explanations.narration import profile_name, rules_text
from ...support.errors import printable
from ...support.language import _, ngettext, pgettext, spoken
from ...table.machine import Phase, arrows
from ...table.notation import names, words
from ...table.notation.cards import CARDS
from ...table.notation.citations import plain
from .faces import (
    DOUBLING_SIGNS,
    FACES,
    fanned,
    house_rules_text,
    move_face,
    rules_in_full,
    table_words,
)
from .frame import ALL_HANDS, for_script

STATIC = Path(__file__).with_name("static")
_T = TypeVar("_T")
_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)
_PAIR = re.compile(r"[^\s(]+ -?\d+ : \S+ -?\d+")
_RED = re.compile(r"(?:10|[7-9JQKA])?[♥♦]")


@functools.cache
def inlined(*files: str) -> str:
    """Return the text of styles or scripts from static/, for a page that must be one file.

    The scripts then form one module, so their imports of each other are left out.
    """
    # STATIC would not do, since in the static site the folder lies in a zip archive.
    static = resources.files(__package__) / "static"
    return _IMPORT.sub("", "".join((static / name).read_text(encoding="utf-8") for name in files))


def _labelled(values: Iterable[_T], label: Callable[[_T], str] = str) -> list[tuple[_T, str]]:
    """Pair each value with its label, as the choices of a form's field."""
    return [(value, label(value)) for value in values]


def _worded(text: str) -> Markup:
    """Escape a sentence for players, drop its citations of rules, and colour its red cards.

    A figure for each team, as in "NS 20 : EW 0", is kept on one line.
    """
    html = _PAIR.sub(r'<span class="score">\g<0></span>', str(escape(printable(plain(text)))))
    return Markup(_RED.sub(r'<span class="red">\g<0></span>', html))


ENVIRONMENT = Environment(
    loader=FileSystemLoader(STATIC.with_name("templates")),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.i18n"],
    # Control characters in plain strings are made printable. Markup is left alone: a macro's output
    # has been through here already, and `| e` is how a template keeps a text's line breaks.
    finalize=lambda value: printable(value) if type(value) is str else value,
)
# The extension adds this method. In its new style, the values put into a text are escaped.
ENVIRONMENT.install_gettext_callables(_, ngettext, newstyle=True, pgettext=pgettext)  # type: ignore[attr-defined]
ENVIRONMENT.policies["ext.i18n.trimmed"] = True
ENVIRONMENT.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
ENVIRONMENT.filters.update(worded=_worded, for_script=for_script, labelled=_labelled)
ENVIRONMENT.globals.update(
    ALL_HANDS=ALL_HANDS,
    DECK=fanned(CARDS),
    DOUBLING_SIGNS=DOUBLING_SIGNS,
    FACES=FACES,
    OPTIONS=OPTIONS,
    SEATS=words.SEATS,
    STYLES=("colours", "table", "serve", "sheet", "ask", "game", "timeline"),
    TEAMS=words.TEAMS,
    BIDS=words.BIDS,
    CONTRACTS=words.CONTRACTS,
    phases=list(Phase),
    arrows=arrows(),
    names=names,
    spoken=spoken,
    hanging_lines=hanging_lines,
    house_rules_text=house_rules_text,
    inlined=inlined,
    move_face=move_face,
    profile_name=profile_name,
    rules_in_full=rules_in_full,
    rules_text=rules_text,
    table_words=table_words,
)


def render(name: str, /, **values: object) -> str:
    return ENVIRONMENT.get_template(name).render(values)
