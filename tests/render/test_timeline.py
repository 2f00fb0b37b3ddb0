"""The data of the listeners' timeline, and the labels that follow a house rule's events."""

from late_deal import HANDS, late_deal

from belot_table import BelotAnnounced, BelotTracker, BonusAwarded, Deal, Listener
from belot_table.render.html.frames import frames_of
from belot_table.render.html.timeline import timeline_of
from belot_table.render.html.viewer import html_page


def played(moves, hands=HANDS, **keywords):
    deal = Deal(hands, **keywords)
    for move in f"hearts pass pass pass {moves}".split():
        deal.push(move)
    return deal


def bars(deal):
    """Each bar's label, with the name of the event that ends it."""
    return {
        bar["label"]: bar["end"] and deal.events[bar["end"]].event
        for bar in timeline_of(deal)["bars"]
    }


def tags(deal):
    return [(tag.label, tag.card or tag.seat) for f in frames_of([deal]) for tag in f.tags]


def test_a_bar_runs_from_the_deal_of_its_cards_to_its_ruling():
    deal = late_deal()
    assert bars(deal) == {
        "South: tierce": "declaration_announced",
        "South: belot ♥": "belot_announced",
        "West: tierce": "declaration_withheld",
    }
    belot = timeline_of(deal)["bars"][1]
    assert deal.events[belot["start"]].cards == ("AD", "7S", "AS")
    assert deal.events[belot["end"] - 1].card == "QH"
    assert bars(played("AD"))["South: belot ♥"] is None


def test_a_run_that_is_named_in_place_of_a_four_settles_the_rest_of_it():
    hands = {
        "S": "JC JD JH JS 8C 9C TC 7H",
        "E": "7C QC AC 7D 9D QD 8H 7S",
        "N": "KC 8D TD KD 9H QH 8S TS",
        "W": "AD TH KH AH 9S QS KS AS",
    }
    found = bars(played("7H(quarte)", hands, rules="classic"))
    assert found["South: quarte"] == "declaration_announced"
    assert "South: tierce" not in found


def test_each_answer_leads_back_to_its_cause():
    deal = late_deal()
    timeline = timeline_of(deal)

    def name(point):
        return point.get("text") or point.get("state") or deal.events[point["at"]].event

    points = timeline["points"]
    assert [
        (name(points[point["cause"]]), timeline["lanes"][point["by"] - 1], name(point))
        for point in points
        if "by" in point
    ] == [
        ("South says (tierce) with no card", "LateDeclarations", "declaration_announced"),
        ("card_played", "LateDeclarations", "declaration_withheld"),
        ("card_played", "JackBonus", "jack_shown"),
        ("jack_shown", "JackBonus", "bonus_awarded"),
        ("comparison", "LateDeclarations", "declarations_compared"),
        ("card_played", "BelotWithSecondCard", "belot_announced"),
    ]


def test_a_label_is_pinned_only_on_the_card_that_its_seat_has_just_played():
    assert tags(late_deal()) == [
        ("tierce", "S"),
        ("tierce withheld", "JH"),
        ("jack shown", "JH"),
        ("+5", "JH"),
        ("belot", "QH"),
    ]

    class AtEastsCard(BelotTracker):
        def on_card_played(self, event):
            if event.seat == "E":
                yield BelotAnnounced(event.trick, "S", "hearts")

    assert tags(played("KH 7H", house_rules=[AtEastsCard]))[-1] == ("belot", "S")


def test_a_rule_that_cannot_be_traced_leaves_the_page_and_says_why():
    class Fickle(Listener):
        deals = 0

        def on_deal_started(self, event):
            Fickle.deals += 1
            yield BonusAwarded("S", Fickle.deals, "luck")

    assert "gives other events" in html_page(played("", house_rules=[Fickle]))
