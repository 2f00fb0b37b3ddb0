import json
from pathlib import Path

import pytest
from helpers import RUFF, spades_by_south

from belot_table import BelotError, Listener, event_records, loads, replay
from belot_table.debug import Debugger, trace
from belot_table.examples.house_rules import BelotWithSecondCard, BoastingAnnuls


class Counter(Listener):
    aces = 0

    def __init__(self, rules):
        super().__init__(rules)
        self.cards = {"S": set()}

    def on_card_played(self, event):
        if event.card.rank == "A":
            self.aces += 1
        if event.seat == "S":
            self.cards["S"].add(event.card)


def ruff(*house_rules):
    return loads(RUFF)[0].with_house_rules(*house_rules)


def events_in(records):
    return [record for record in records if "event" in record]


def test_a_trace_has_every_event_and_the_transitions_between_them():
    result = replay(ruff())
    records = trace(result)
    for traced, record in zip(events_in(records), event_records(result.events), strict=True):
        assert record.items() <= traced.items()
    names = [record.get("trigger") or record["event"] for record in records]
    start = names.index("trick_won")
    assert names[start : start + 5] == [
        *("trick_won", "close_first_trick", "declarations_compared", "compared", "card")
    ]
    closing = records[start + 1]
    assert (closing["source"], closing["dest"]) == ("first_trick", "comparison")
    assert closing["conditions"] == {"comparison_due": True}
    assert records[start + 2]["state"] == "comparison"


def test_an_answer_names_its_listener_and_the_event_that_it_answers():
    events = events_in(trace(replay(ruff())))
    [king] = [event for event in events if event.get("card") == "KS"]
    answers = [(event["event"], event["by"]) for event in events if event["answers"] == king["seq"]]
    assert king["by"] == "table" and answers == [
        ("declaration_announced", "DeclarationTracker"),
        ("claim_refused", "BelotTracker"),
        ("belot_lost", "BelotTracker"),
    ]


def test_a_change_is_seen_in_place_and_in_a_default_of_the_class():
    heard = [event["heard"] for event in trace(replay(ruff(Counter)), listener="counter", trick=2)]
    assert heard[0] == [
        {
            "listener": "Counter",
            "changed": {"aces": [1, 2], "cards": [{"S": ["KS"]}, {"S": ["AC", "KS"]}]},
        }
    ]
    assert [hearing["changed"] for [hearing] in heard[1:]] == [{}, {}, {}]


def test_words_and_their_answers_are_traced():
    deal = spades_by_south(house_rules=[BoastingAnnuls])
    deal.say("S", "tierce to K")
    words, annulled = trace(deal, pattern="claim_refused")
    assert (words["trigger"], words["move"]) == ("say", "S:(tierce to K)")
    assert words["heard"][0]["changed"] == {"annulled": [[], ["S tierce JS QS KS"]]}
    assert (annulled["by"], annulled["answers"]) == ("BoastingAnnuls", None)


def test_a_seats_trace_tells_nothing_that_the_seat_has_not_seen():
    result = replay(ruff(Counter))
    result.deal.say("S", "four")
    records = trace(result, seat="E")
    seen = list(event_records(result.seen_by("E")))
    assert [event["seq"] for event in events_in(records)] == [event["seq"] for event in seen]
    for secret in ("belot", "four", "QS", "say"):
        assert secret not in json.dumps([r for r in records if "declarations" not in r])


def test_a_rule_whose_state_outlives_its_deal_is_not_traced_wrongly():
    class Once(BelotWithSecondCard):
        done = []  # noqa: RUF012

        def settles(self, plays):
            self.done.append(plays)
            return len(self.done) == 1

    with pytest.raises(BelotError, match="Once gives other events"):
        trace(replay(ruff(Once)))


def test_the_command_prints_the_same_records_and_names_a_wrong_listener(belot):
    Path("ruff.yaml").write_text(RUFF)
    assert belot("trace", "ruff.yaml", "--json").lines == trace(replay(ruff()))
    text = belot("trace", "ruff.yaml", "--pattern", "belot_lost").stdout
    assert "BelotTracker.on_card_played → claim_refused, belot_lost" in text
    assert "open_belots[spades] is removed" in text and "card=AD" not in text
    wrong = belot("trace", "ruff.yaml", "--listener", "Belot")
    assert wrong.exit_code == 2 and "BelotTracker" in wrong.stderr


def test_the_debugger_breaks_on_a_change_of_an_attribute_both_ways():
    debugger = Debugger(ruff(Counter))
    point = debugger.break_on("Counter.aces")
    stops = []
    while debugger.run() is point:
        stops.append((debugger.call.event.card, debugger.attributes["Counter"]["aces"]))
    assert stops == [("AD", 1), ("AC", 2)] and debugger.call is None
    assert debugger.run(backwards=True) is point and debugger.call.event.card == "AC"


def test_the_debugger_steps_from_call_to_call():
    debugger = Debugger(ruff(Counter))
    debugger.break_on("card_played card=AD")
    debugger.run()
    debugger.step_to_call()
    assert debugger.call.listener == "DeclarationTracker"
    assert debugger.attributes["Counter"]["aces"] == 0  # it has yet to hear the card
    debugger.step_to_call(2, "Counter")
    assert debugger.call.event.card == "7D"


def test_the_prompt_shows_a_house_rules_state(belot):
    Path("ruff.yaml").write_text(RUFF)
    rule = "belot_table.examples.house_rules:BelotWithSecondCard"
    commands = "break BelotWithSecondCard.belot_plays\ncontinue\nlisteners\n"
    text = belot("debug", "ruff.yaml", "--house-rule", rule, input=commands).stdout
    assert "open_belots = {spades: S}" in text and "S:KS(belot) ruffed in trick 1" in text


def test_a_trace_tells_each_decision_and_its_answer():
    records = trace(replay(ruff(BelotWithSecondCard)), trick=1)
    asked = [(d["method"], d["arguments"], d["answer"]) for r in records for d in r["decisions"]]
    assert ("settles", [["S:KS(belot) ruffed in trick 1"]], False) in asked
    assert asked[-1] == (
        "stronger",
        ["W tierce 8H 9H TH", "S tierce JS QS KS"],
        "S tierce JS QS KS",
    )


FAULTY = """
from belot_table import Listener

class Faulty(Listener):
    seen = []

    def on_card_played(self, event):
        self.seen.append(event.card)
        assert event.card != "KS"
"""


def test_the_tools_go_as_far_as_an_error_and_warn_of_state_in_the_class(belot):
    Path("ruff.yaml").write_text(RUFF)
    Path("rule.py").write_text(FAULTY)
    traced = belot("trace", "ruff.yaml", "--house-rule", "rule.py:Faulty")
    assert "card=JD" in traced.stdout and "card=KS" not in traced.stdout and traced.exit_code == 2
    assert "Faulty.seen is kept in the class" in traced.stderr and "rule.py:9" in traced.stderr
    stopped = belot("debug", "ruff.yaml", "--house-rule", "rule.py:Faulty", input="legal")
    assert "South may choose" in stopped.stdout and "rule.py:9" in stopped.stderr


def test_a_narrowed_trace_keeps_the_decisions_of_a_comparison():
    closing, compared = trace(replay(ruff()), pattern="declarations_compared")
    assert closing["decisions"][-1]["method"] == "stronger" and compared["points"]["NS"] == 20
