"""Passes three times in four, else makes any legal call. Plays any legal card."""

from ..codes import Kind

KIND = Kind(infers=False)
