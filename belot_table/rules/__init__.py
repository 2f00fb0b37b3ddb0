"""What is legal, who wins and what it scores: pure functions on integers.

Everything here stays inside the subset of Python that Numba compiles, and imports no Numba. The
table calls these functions as they are, and the kernel compiles the same ones. Not public API.
"""
