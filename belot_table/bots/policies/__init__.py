"""The built-in bots' decisions, on integers and in the subset of Python that Numba compiles."""
