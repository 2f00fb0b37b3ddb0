"""Played deals a second at the event table, with random bots and all events on."""

from measuring import report

from belot_table.arena import play_match

runs = [play_match("random", "random", games=200, seed=seed, engine="table") for seed in range(7)]
report("played deals a second", [run.played_deals / run.seconds for run in runs], 0)
