"""Hints, and the calls and cards that cost points."""
