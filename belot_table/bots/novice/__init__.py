"""Bids only the obvious, and plays its weakest card. Other engines have it, so it never changes."""

from ..codes import Kind

KIND = Kind(infers=False)
