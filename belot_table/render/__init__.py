"""Terminal text and HTML, from events and results alone."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .page import html_page
    from .report import html_report

__all__ = ["html_page", "html_report"]
__getattr__ = lazy_names(__name__, {"html_page": "page", "html_report": "report"})
