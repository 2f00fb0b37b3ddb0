"""Trains the network: `python -m belot_table.bots.expert.training`. Not public API."""
