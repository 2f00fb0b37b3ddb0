"""Trains the network of `expert`: `python -m belot_table.bots.training`. Not public API."""
