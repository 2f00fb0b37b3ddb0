import dataclasses
from pathlib import Path
from typing import Any, Literal

import pytest
from attrs import evolve, frozen
from helpers import RUFF, named

from belot_table import (
    BonusAwarded,
    Card,
    Event,
    Listener,
    NotationError,
    Pair,
    ScenarioError,
    Seat,
    Suit,
    dumps,
    load,
    loads,
    replay,
)
from belot_table.debug import fixes
from belot_table.scenario.model import Expectation
from belot_table.scenario.patterns import parse_pattern, pattern_of


@frozen
class RuffNoted(Event):
    seat: Seat
    card: Card
    suit: Suit
    worth: int
    first: bool
    how: Literal["high", "low"]
    cards: tuple[Card, ...]
    points: Pair
    over: Card | None
    note: str


@dataclasses.dataclass(frozen=True)
class LooselyNoted(Event):
    seat: Any
    card: Any
    suit: Any
    worth: Any
    first: Any
    how: Any
    cards: Any
    points: Any
    over: Any
    note: Any


class Noting(Listener):
    def on_card_played(self, event):
        if event.card == "KS":
            cards = [Card("KS"), Card("QS")]
            start = event.seat, event.card, event.card.suit, -4, True, "high"
            yield RuffNoted(*start, tuple(cards), Pair(20, 0), None, "a bold ruff")
            yield LooselyNoted(*start, cards, Pair(20, 0), None, "a bold ruff")


both = pytest.mark.parametrize("event", ["ruff_noted", "loosely_noted"])


def failures(expect):
    (scenario,) = loads(f"{RUFF}players: {{S: Ivo}}\nexpect: {expect}")
    assert loads(dumps(scenario)) == [scenario]
    return replay(scenario, house_rules=[Noting]).failures


@both
def test_each_value_is_read_by_its_fields_type(event):
    fitting = [
        f"{{event: {event}, играч: Ivo, card: K♠, suit: пика, worth: -4, first: yes, how: high}}",
        f"{{event: {event}, cards: Q♠ K♠, points: {{ние: 20}}, over: none, note: a bold ruff}}",
        f"{{event: {event.upper()}, cards: [QS, KS]}}",
        f"'{event} seat=E|south worth<0 cards=qs points.NS>=20 over!=KH seq>3'",
    ]
    assert not failures(f"{{counts: [{event} times=1], events: [belot_lost, {event}]}}")
    assert not any(failures(f"{{events: [{pattern}]}}") for pattern in fitting)
    assert len(failures(f"{{never: [{', '.join(fitting)}]}}")) == len(fitting)
    others = "seat=E card=QS worth>0 first=no cards=KS,JS points.EW=20 over=KS note=x"
    assert not failures(f"{{never: {[f'{event} {other}' for other in others.split()]}}}")


@both
@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("saet=S", "did you mean seat"),
        ("seat=Q", "unknown seat"),
        ("seat=E card=1S", "not a card"),
        ("worth=many", "not a number"),
        ("first=maybe", "unknown value"),
        ("cards=KS,1S", "not a card"),
        ("points=20", "figure for each team"),
        ("worth.NS=20", "no figure for each team"),
        ("seat>2", "not a number"),
    ],
)
def test_a_mistake_never_lets_a_never_pass(event, test, message):
    with pytest.raises(ScenarioError, match=f"^<text>:13:.*{message}"):
        failures(f"{{never: ['{event} {test}']}}")


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("ruff_notted", "did you mean ruff_noted"), ("ruff_noted how=hihg", "did you mean high")],
)
def test_a_mistake_is_found_even_if_the_event_never_comes(pattern, message):
    (scenario,) = loads(f"bids: pass pass pass pass\nexpect: {{never: [{pattern}]}}")
    with pytest.raises(ScenarioError, match=message):
        replay(scenario, house_rules=[Noting])
    with pytest.raises(NotationError, match=message):
        parse_pattern(pattern)


def test_a_replay_with_no_house_rule_refuses_the_name():
    with pytest.raises(ScenarioError, match="give that rule as --house-rule"):
        replay(*loads(RUFF + "expect: {never: [ruff_noted]}"))


@both
def test_the_pattern_of_an_own_event_is_saved_and_fits_it(event):
    (scenario,) = loads(RUFF)
    (noted,) = named(replay(scenario, house_rules=[Noting]).events, event)
    saved = dumps(evolve(scenario, expect=(Expectation("events", pattern_of(noted)),)))
    assert replay(*loads(saved), house_rules=[Noting]).ok


RULE = """\
from attrs import frozen
from belot_table import Event, Listener

@frozen
class {event}(Event):
    trick: int

class Echo(Listener):
    def on_belot_lost(self, event):
        yield {event}(event.trick)
"""


@pytest.mark.parametrize(
    ("event", "listed"), [("LossEchoed", ""), ("BelotLost2", "house_rules: [Echo]\n")]
)
def test_a_file_may_be_read_before_its_rule_is_loaded(belot, event, listed):
    Path("echo.py").write_text(RULE.format(event=event))
    Path("a.yaml").write_text(f"{RUFF}{listed}expect: {{counts: [{event} trick=1 times=1]}}")
    (scenario,) = load("a.yaml")
    assert replay(scenario, house_rules=["echo.py:Echo"]).ok
    assert belot("why", "a.yaml", "--house-rule", "echo.py:Echo").exit_code == 0
    assert belot("why", "a.yaml").exit_code == 2


def test_a_trial_option_reaches_a_rule_that_reads_the_options():
    class Fussy(Listener):
        def on_trick_won(self, event):
            if self.rules.must_undertrump and self.rules.belot_on_ruff == "counts":
                yield BonusAwarded(event.seat, 10, "both")

    (scenario,) = loads(RUFF + "expect: {events: [bonus_awarded]}")
    found = fixes(scenario.with_house_rules(Fussy))
    assert found == [{"belot_on_ruff": "counts", "must_undertrump": True}]
