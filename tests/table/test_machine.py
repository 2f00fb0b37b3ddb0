"""The machine really runs the deal: whatever is hung on a transition takes effect."""

import re

import pytest
from helpers import ROOT, named, random_deal, spades_by_south

from belot_table import BelotError, loads, replay
from belot_table.table.machine import MACHINE

TRANSITIONS = MACHINE.get_transitions()


def test_every_call_and_card_is_a_transition(monkeypatch):
    taken = []
    for transition in MACHINE.get_transitions("bid") + MACHINE.get_transitions("card"):
        monkeypatch.setattr(transition, "before", [taken.append])
    deal = random_deal(3)
    assert len(named(deal.events, "card_played")) == 32
    assert tuple(taken) == deal.moves


def test_a_false_condition_stops_a_card_and_leaves_the_deal_as_it_was(monkeypatch):
    (transition,) = MACHINE.get_transitions("card", "FIRST_TRICK")
    condition = transition.condition_cls(lambda move: move.action != "AD")
    monkeypatch.setattr(transition, "conditions", [condition])
    deal = spades_by_south()
    before = deal.events
    with pytest.raises(BelotError, match="refuses `card`"):
        deal.play("AD")
    assert deal.events == before
    assert deal.play("TD")[0].card == "TD"


@pytest.mark.parametrize("hook", ["prepare", "before", "after"])
def test_a_callback_on_any_transition_is_called(monkeypatch, hook):
    called = set()
    for number, transition in enumerate(TRANSITIONS):
        noting = [*getattr(transition, hook), lambda *_, number=number: called.add(number)]
        monkeypatch.setattr(transition, hook, noting)
    for seed in range(30):
        random_deal(seed, ("arena", "classic")[seed % 2])
    replay(loads("contract: hearts by S\ntotals: {capot: NS}")[0])
    assert called == set(range(len(TRANSITIONS)))


def test_only_the_table_sees_a_deals_flow():
    outside = [path for path in (ROOT / "belot_table").rglob("*.py") if path.parent.name != "table"]
    assert [path for path in outside if re.search(r"\._flow\b", path.read_text("utf-8"))] == []
