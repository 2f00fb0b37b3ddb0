"""The machine really runs the deal: whatever is hung on a transition takes effect."""

import re

import pytest
from helpers import ROOT, named, random_deal, spades_by_south
from transitions import Event, Machine, State, Transition

from belot_table import BelotError, Deal, DeclarationTracker, Phase, loads, replay
from belot_table.table.machine import MACHINE
from belot_table.table.notation.moves import read_move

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

    class ComparedAfterTwoTricks(DeclarationTracker):
        def compares_after(self, trick):
            return trick == 2

    deal = Deal(seed=1, house_rules=[ComparedAfterTwoTricks])
    for call in ("hearts", "pass", "pass", "pass"):
        deal.bid(call)
    for _trick in range(2):
        deal.say("N", "belot")
        for _card in range(4):
            deal.play(deal.legal_moves[0])
    assert called == set(range(len(TRANSITIONS)))


def test_only_the_table_sees_a_deals_flow():
    outside = [path for path in (ROOT / "belot_table").rglob("*.py") if path.parent.name != "table"]
    assert [path for path in outside if re.search(r"\._flow\b", path.read_text("utf-8"))] == []


def test_the_machine_is_made_of_the_librarys_own_classes():
    parts = [MACHINE, *MACHINE.states.values(), *MACHINE.events.values(), *TRANSITIONS]
    assert set(map(type, parts)) == {Machine, State, Event, Transition}


@pytest.mark.parametrize(
    "hook", ["prepare_event", "before_state_change", "after_state_change", "finalize_event"]
)
def test_a_hook_of_the_machine_hears_every_move(monkeypatch, hook):
    heard = []
    monkeypatch.setattr(MACHINE, hook, lambda *moves: heard.extend(moves))
    deal = random_deal(3)
    assert tuple(heard) == deal.moves


def test_a_states_hooks_hear_it_entered_and_left(monkeypatch):
    heard, state = [], MACHINE.get_state(Phase.FIRST_TRICK)
    monkeypatch.setattr(state, "on_enter", [lambda: heard.append("enter")])
    monkeypatch.setattr(state, "on_exit", [lambda: heard.append("exit")])
    random_deal(3)
    assert heard == ["enter", "exit"]


def test_keyword_arguments_reach_the_callbacks(monkeypatch):
    heard, flow = [], spades_by_south()._flow
    monkeypatch.setattr(MACHINE, "prepare_event", lambda move: heard.append(move))
    assert MACHINE.events["card"].trigger(flow, move=read_move("AD"))
    assert [move.action for move in heard] == [played.card for played in flow.table] == ["AD"]
