"""Terminal text and HTML, from events and results alone."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .page import html_page

__all__ = ["html_page"]


def __getattr__(name: str) -> Any:
    # Jinja2 is slow to import, and most commands draw no page.
    if name == "html_page":
        from .page import html_page

        return html_page
    raise AttributeError(name)
