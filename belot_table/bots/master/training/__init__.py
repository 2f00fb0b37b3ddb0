"""Trains `master`: `python -m belot_table.bots.master.training`. Not public API."""
