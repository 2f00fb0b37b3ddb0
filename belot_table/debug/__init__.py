"""Explain, step through, compare and search for deals."""
