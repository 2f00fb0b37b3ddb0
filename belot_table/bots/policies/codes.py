"""A built-in bot as one integer."""

KINDS = ("random", "novice")
RANDOM, NOVICE = range(len(KINDS))
