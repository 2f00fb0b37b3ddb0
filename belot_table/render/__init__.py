"""Terminal text and HTML, from events and results alone."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .page import html_page

__all__ = ["html_page"]
__getattr__ = lazy_names(f"{__name__}.page", __all__)
