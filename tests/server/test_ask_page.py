"""Ask: taps, totals and scenarios."""

import helpers
import pytest
from helpers import ROOT, SCENARIOS
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import client_of, fields_in, filled_by, table_of, text_of

from belot_table import dumps, load, loads, replay
from belot_table.rules.options import PROFILES
from belot_table.table.notation.cards import CARDS
from belot_table.web.server.rule_form import fields_of

RUFF = SCENARIOS / "belot" / "a-ruff-loses-the-belot.yaml"
CLASSIC = fields_of(PROFILES["classic"])


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return client_of(tmp_path_factory.mktemp("games"))


class Asker:
    def __init__(self, client, **fixed):
        self.client, self.fixed, self.page = client, fixed, ""

    def post(self, address, **more):
        fields = fields_in(self.page)
        for name, value in (self.fixed | more).items():
            fields.setlist(name, value if isinstance(value, list) else [value])
        return self.client.post(f"/ask/{address}", data=fields)

    def press(self, **button):
        self.page = self.post("edit", **button).text

    def tap(self, target, cards):
        self.press(aim=target)
        for card in cards.split():
            self.press(tap=card)

    def ruling(self, part="ruling", **more):
        return text_of(self.post("ruling", **more).text, part)


@pytest.mark.slow
def test_a_tapped_ruff_loses_the_belot_and_classic_rules_keep_it(client):
    asker = Asker(client, contract="spades", declarer="S", dealer="S")
    asker.tap("S", "KS QS")
    asker.tap("tricks", "AD 7D JD KS")
    assert "South's belot in spades is lost." in asker.ruling()
    assert 'class="note lost"><strong>Belots score' in asker.post("ruling").text
    assert "The classic rules rule otherwise." in asker.ruling()
    assert "South's belot in spades scores." in asker.ruling(**CLASSIC)
    played = dict(table_of(asker.page)["tricks"]["1"]["cards"])
    assert played == {"E": "AD", "N": "7D", "W": "JD", "S": "KS"}


@pytest.mark.slow
def test_a_deal_tapped_by_its_tricks_alone_is_the_same_deal(client):
    deal = replay(load(ROOT / "belot_table" / "examples" / "deal.yaml")[0]).deal
    asker = Asker(client, contract="spades", declarer="S", dealer="S")
    asker.tap("tricks", " ".join(move.action for move in deal.moves[-32:]))
    again = replay(loads(asker.post("deal.yaml").text)[0]).deal
    assert again.result == deal.result
    assert {s: set(h) for s, h in again.dealt.items()} == {s: set(h) for s, h in deal.dealt.items()}
    assert "NS 0 : EW 16 is written." in asker.ruling("verdict")


@pytest.mark.slow
def test_three_hands_give_the_fourth_and_a_revoke_is_named(client):
    asker = Asker(client, contract="hearts", declarer="S", dealer="W")
    asker.tap("S", "7C 8C 9C TC 7D 8D 9D TD  JC QC KC AC JD QD KD AD  7H 8H 9H TH JH QH KH AH")
    assert sorted(fields_in(asker.page)["hand_W"].split()) == sorted(r + "S" for r in "789TJQKA")
    asker.tap("tricks", "7C JD")
    assert "clubs were led, and must be followed" in asker.ruling("verdict")
    asker.press(back="card")
    assert "must be followed" not in asker.ruling()


@pytest.mark.slow
def test_what_is_not_remembered_is_not_made_up(client):
    asker = Asker(client, contract="hearts", declarer="S")
    asker.tap("S", "JH QH KH AS TS 7D 8C 7C")
    asker.press(declare="tierce")
    asker.press(declare="tierce")
    asker.press(declared_seat=["S", "E"])
    assert "Was East's tierce to the ace?" in asker.ruling()
    assert "Up to which card was East's tierce? A K Q J 10 9" in asker.ruling("verdict")
    assert "Declarations score NS 0 : EW 20." in asker.ruling(declared_rank=["", "A"])
    assert [table_of(asker.page)["hands"][seat] for seat in "ENW"] == [[None] * 8] * 3
    assert "partial: true" in asker.post("deal.yaml").text
    assert "to the ace?" in asker.post("deal.html").text


@pytest.mark.slow
def test_a_silent_king_loses_the_belot(client):
    asker = Asker(client, contract="spades", declarer="S", dealer="W")
    asker.tap("S", "KS QS")
    asker.tap("tricks", "KS")
    assert "South's belot in spades scores." in asker.ruling()
    asker.press(choose="0")
    asker.press(silent="card")
    assert "South's belot in spades is lost." in asker.ruling()


def test_a_refused_tap_says_why_and_loses_nothing(client):
    asker = Asker(client)
    asker.tap("S", "7C 8C 9C TC JC QC KC AC")
    asker.tap("S", "7D")
    assert "South has eight cards." in text_of(asker.page)
    asker.tap("tricks", "7C 7C")
    assert "7♣ has been played already." in text_of(asker.page)
    assert len(fields_in(asker.page)["hand_S"].split()) == 8


def test_totals_are_scored(client):
    asker = Asker(client, mode="totals", contract="all-trumps", declarer="S", doubling="contra")
    figures = {"cards_NS": " 134", "declarations_NS": "50", "belots_EW": "20"}
    # The pot is 258 + 50 + 20 = 328, written as 33 and doubled.
    assert "NS 66 : EW 0 is written." in asker.ruling("verdict", **figures)
    assert "How many points did one team take" in asker.ruling("verdict")


@pytest.mark.parametrize(
    ("slot", "fields"),
    [
        ("totals", {"cards_NS": "163"}),
        ("totals", {"cards_NS": 'сто"\n'}),
        ("score", {"score_EW": "-x"}),
        ("score", {"hanging": "<b>"}),
        ("rules", {"target": "0"}),
        ("contract", {"contract": "", "doubling": "contra", "mode": "cards"}),
        ("text", {"mode": "text", "text": "hands: {S: KX}"}),
        ("text", {"mode": "text", "text": "#" * 100_001}),
        ("text", {"mode": "text", "text": "sketch: true\ndeals:\n" + "- {}\n" * 101}),
    ],
)
def test_bad_input_gets_its_message_beside_its_cause(client, slot, fields):
    asker = Asker(client, mode="totals", contract="hearts", declarer="S", cards_NS="100")
    page = asker.post("ruling", **fields).text
    assert text_of(page, f"error-{slot}") + " Show where ›" == text_of(page, "verdict")
    assert "<b>" not in page


def test_a_scenario_brings_its_rules_which_may_then_be_switched(client):
    asker = Asker(client, mode="text", text=dumps(*load(RUFF)))
    first = asker.post("ruling", **CLASSIC).text
    assert "is lost" in text_of(first, "ruling")
    assert filled_by(first)["belot_on_ruff"] == "lost"
    assert "The scenario names its own rules" in text_of(first, "own-rules")
    switched = asker.ruling(**filled_by(first) | {"belot_on_ruff": "counts"})
    assert "A ruff keeps the belot" in switched
    assert "The scenario's own rules rule otherwise." in switched


@pytest.mark.parametrize(
    "later",
    [
        {"text": "bids: pass pass pass pass"},
        {"mode": "totals", "contract": "hearts", "declarer": "S", "cards_NS": "100"},
    ],
)
def test_after_a_scenario_the_page_goes_back_to_the_players_rules(client, later):
    asker = Asker(client, mode="text", text="rules: classic\n" + helpers.RUFF, target="201")
    pasted = filled_by(asker.post("ruling").text)
    assert pasted["target"] == "151"
    page = asker.post("ruling", **pasted | later).text
    assert "Rules: arena. The match goes to a team that leads with 201" in text_of(page, "verdict")
    assert filled_by(page).items() >= fields_of(PROFILES["arena"].replace(target=201)).items()


def test_a_card_that_was_played_later_changes_places_with_the_corrected_one(client):
    asker = Asker(client)
    asker.tap("tricks", "7C 8C 9C TC 7D 8D")
    asker.press(choose="1")
    asker.press(tap="8D")
    assert [each.split() for each in fields_in(asker.page).getlist("trick")] == [
        ["7C", "8D", "9C", "TC"],
        ["7D", "8C"],
    ]
    asker.press(choose="2")
    asker.press(remove="trick")
    assert [each.split() for each in fields_in(asker.page).getlist("trick")] == [["7D", "8C"]]


@pytest.mark.slow
def test_a_whole_deal_takes_a_fact_that_is_true_or_tells_of_silence_and_refuses_a_false_one(client):
    deal = replay(loads(helpers.RUFF)[0]).deal
    while deal.turn:
        deal.push(deal.legal_moves[0])
    asker = Asker(client, contract="spades", declarer="S", dealer="S")
    asker.tap("tricks", " ".join(move.action for move in deal.moves[-32:]))
    whole = asker.ruling()
    assert asker.ruling(no_belot="on") == whole == asker.ruling(belots_NS="0")
    silent = asker.ruling(undeclared="on")
    assert "does not score" in silent and "Raw total" in silent
    assert "from memory" not in silent
    assert asker.ruling("error-cards", belots_EW="20") + asker.ruling(
        "error-totals", belots_EW="20"
    )


def test_a_sheet_has_a_row_for_the_points_that_hang(client):
    asker = Asker(client, mode="totals", contract="hearts", declarer="NS", cards_NS="81")
    assert "Score 0 8 Hanging 8" in asker.ruling()


@pytest.mark.slow
@pytest.mark.parametrize(
    "hands", ["", "7C 8C 9C TC 7D 8D 9D TD JC QC KC AC JD QD KD AD 7H 8H 9H TH JH QH KH AH"]
)
@pytest.mark.parametrize("language", ["en", "bg"])
def test_a_revoke_is_told_without_a_name_from_the_code(tmp_path, hands, language):
    asker = Asker(client_of(tmp_path), contract="hearts", declarer="S", dealer="W")
    asker.client.set_cookie("belot_lang", language)
    asker.tap("S", hands)
    asker.tap("tricks", "7C JD" if hands else "AC 7D 8C 9C TC JC")
    assert asker.ruling("verdict")
    assert "_" not in text_of(asker.post("ruling").text)


def test_one_of_several_scenarios_is_chosen_and_its_title_stays_text(client):
    text = dumps(*load(RUFF)) + "---\ntitle: <i>Втора</i>\nbids: pass pass pass pass"
    page = Asker(client, mode="text", text=text).post("ruling", number="2").text
    assert "&lt;i&gt;Втора" in page
    assert "All four pass" in text_of(page, "verdict")


def test_a_scenario_that_names_house_rules_is_refused(client):
    asker = Asker(client, mode="text", text="house_rules: [Mine]\nbids: pass pass pass pass")
    assert "--house-rule FILE.py:Mine" in asker.ruling("error-text")
    assert asker.post("deal.html").status_code == 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_however_it_was_saved(client, encoding):
    page = client.post("/ask/open", data="title: Белот\n".encode(encoding)).text
    assert filled_by(page)["text"] == "title: Белот\n"


def test_a_file_that_is_not_text_leaves_the_old_text(client):
    page = client.post("/ask/open", data="title: Белот\n".encode("cp1251")).text
    assert "save the file as UTF-8" in text_of(page, "error-text")
    assert filled_by(page) == {}


BUTTONS = [
    *({"tap": card} for card in (*CARDS, "?")),
    *({"aim": target} for target in ("S", "E", "tricks", "tricks")),
    *({"declare": kind} for kind in ("tierce", "four", "belot")),
    *({"back": "card"}, {"silent": "card"}, {"undeclare": "0"}, {"gap": "0"}, {"leader": "N"}),
    *({"choose": "0"}, {"choose": "1"}, {"choose": "4"}, {"remove": "trick"}, {"no_belot": "on"}),
]


@pytest.mark.slow
@settings(max_examples=12)
@given(
    st.sampled_from(["", "hearts", "all-trumps"]),
    st.sampled_from(["", "W"]),
    st.lists(st.sampled_from(BUTTONS), min_size=6, max_size=14),
)
def test_any_taps_give_a_ruling_or_a_cause(client, contract, dealer, buttons):
    asker = Asker(client, contract=contract, dealer=dealer, declarer="S")
    for button in buttons:
        asker.press(**button)
        assert len(table_of(asker.page)["hands"]) == 4
    assert asker.ruling("verdict")


def test_a_lost_belot_has_the_colour_of_a_loss_and_names_no_option(client):
    deal = (ROOT / "belot_table" / "examples" / "deal.yaml").read_text(encoding="utf-8")
    asker = Asker(client, mode="text", text=deal)
    page = asker.post("ruling").text
    assert 'class="note lost"><strong>South&#39;s belot in spades is lost.' in page
    assert "A ruff loses the belot. " in text_of(page, "ruling")
    page = asker.post("ruling", **filled_by(page) | CLASSIC).text
    assert 'class="note belot"><strong>South&#39;s belot in spades scores' in page


@pytest.mark.slow
def test_memories_in_conflict_are_named_without_lines_of_a_file(client):
    asker = Asker(client, contract="no-trumps")
    asker.press(declare="four")
    assert "the contract is no trumps and South's four;" in asker.ruling("verdict")
