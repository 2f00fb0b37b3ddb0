"""Rulings on a deal that is only partly remembered: all that holds in every deal that fits."""
