from visiting import server, visit

__all__ = ["server", "visit"]
