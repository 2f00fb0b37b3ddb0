"""Terminal text and HTML, from events and results alone."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .report import html_report
    from .viewer import html_page

__all__ = ["html_page", "html_report"]
__getattr__ = lazy_names(__name__, {"html_page": "viewer", "html_report": "report"})
