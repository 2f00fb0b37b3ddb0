"""A run that is shared between rule sets gives what a run of their own would."""

from helpers import random_deal, rule_mixes, seeds
from hypothesis import given, settings
from hypothesis import strategies as st

from belot_table.checker.fitting.replayer import Replayer
from belot_table.rules.options import options_of
from belot_table.table.inspection import setup_of
from belot_table.table.lenient_replay import follow


@settings(max_examples=15)
@given(seeds, rule_mixes, st.lists(rule_mixes, min_size=4, max_size=4), st.integers(0, 3))
def test_a_shared_run_has_each_rule_sets_totals_legal_moves_and_refusals(seed, played, mixes, cut):
    deal = random_deal(seed, played)
    setup, moves = setup_of(deal), deal.moves[: None if cut else -3]
    replayer = Replayer(setup, moves, totals_only=True)
    for options in map(options_of, mixes):
        own = follow(setup, moves, options)
        assert replayer.run(options).takings == own.takings
        assert replayer.legal(options) == (own.legal, set(own.refusals))
