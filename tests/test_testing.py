import importlib
import sys

import pytest
from hypothesis import Phase, given, settings

from belot_table import dumps, loads, replay
from belot_table.examples.house_rules import Rebelot
from belot_table.testing import deals


def test_the_deals_are_played_out_with_bonuses_and_talk_and_can_be_saved():
    seen = set()

    @settings(max_examples=30)
    @given(deals("classic"))
    def look_at(deal):
        assert deal.result.outcome != "passed" and str(deal.rules) == "classic"
        assert replay(*loads(dumps(deal))).events == deal.events
        seen.update(event.event for event in deal.events)

    look_at()
    assert seen >= {"belot_announced", "declaration_announced", "declaration_withheld"}
    assert "claim_refused" in seen


@pytest.mark.slow
def test_a_failing_deal_shrinks_and_prints_as_a_scenario():
    def is_silent(deal):
        return any(event.event == "belot_lost" for event in deal.events)

    @settings(phases=[Phase.generate, Phase.shrink])
    @given(deals(house_rules=[Rebelot]))
    def no_belot_is_lost(deal):
        assert not is_silent(deal)

    with pytest.raises(AssertionError) as failure:
        no_belot_is_lost()
    (text,) = [note for note in failure.value.__notes__ if note.startswith("format:")]
    deal = replay(*loads(text), house_rules=[Rebelot]).deal
    assert is_silent(deal)
    assert [move.claims for move in deal.moves if move.claims] == [("silent",)]


def test_the_import_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    monkeypatch.delitem(sys.modules, "belot_table.testing")
    with pytest.raises(ImportError, match="`testing` extra"):
        importlib.import_module("belot_table.testing")
