"""The one Jinja environment: that of the viewer, the reports and the server's pages."""

import functools
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..errors import printable
from ..language import _, ngettext, pgettext, spoken
from ..notation import names, words
from ..table.machine import Phase, arrows

STATIC = Path(__file__).with_name("static")

ENVIRONMENT = Environment(
    loader=FileSystemLoader(STATIC.with_name("templates")),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.i18n"],
    # Markup is left alone: a macro's has been through here, and `| e` keeps a text's own lines.
    finalize=lambda value: printable(value) if type(value) is str else value,
)
# The extension adds this method. In its new style, the values put into a text are escaped.
ENVIRONMENT.install_gettext_callables(_, ngettext, newstyle=True, pgettext=pgettext)  # type: ignore[attr-defined]
ENVIRONMENT.policies["ext.i18n.trimmed"] = True
ENVIRONMENT.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
ENVIRONMENT.globals.update(
    SEATS=words.SEATS,
    TEAMS=words.TEAMS,
    BIDS=words.BIDS,
    CONTRACTS=words.CONTRACTS,
    phases=list(Phase),
    arrows=arrows(),
    names=names,
    spoken=spoken,
)


def render(name: str, /, **values: object) -> str:
    return ENVIRONMENT.get_template(name).render(values)


@functools.cache
def inlined(*files: str) -> str:
    """Styles or scripts, for a page that is one file."""
    return "".join((STATIC / name).read_text(encoding="utf-8") for name in files)
