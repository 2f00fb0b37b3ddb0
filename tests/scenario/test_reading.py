import json
import re

import pytest
import yaml
from helpers import RUFF

from belot_table import Bid, Card, Claim, ScenarioError, Seat, Team, dumps, load, loads, replay

FORMS = {
    Card: {
        "TH": ["10H", "10h", "th", "10♥", "♥10", "10♡", "10♥️", "♥️10", "Т♥"],
        "KH": ["К♥", "к♥", "П♥", "КН"],
        "AS": ["А♠", "♠A"],
        "JH": ["В♥"],
        "QH": ["Д♥"],
    },
    Seat: {"S": ["s", "south", "Юг"], "E": ["Изток"], "N": ["СЕВЕР"], "W": ["запад"]},
    Team: {"NS": ["SN", "N-S", "ns"], "EW": ["WE", "e-w"]},
    Bid: {
        "pass": ["пас", "PASS"],
        "clubs": ["♣", "спатия", "♣️"],
        "diamonds": ["каро"],
        "hearts": ["купа"],
        "spades": ["пика"],
        "no-trumps": ["no trumps", "NT", "без коз", "БК"],
        "all-trumps": ["AT", "всичко коз", "ВК"],
        "contra": ["double", "X", "контра"],
        "recontra": ["redouble", "XX", "реконтра"],
    },
    Claim: {
        "tierce": ["терца"],
        "quarte": ["кварта", "50"],
        "quinte": ["квинта", "100"],
        "four": ["каре"],
        "belot": ["belote", "белот"],
    },
}


@pytest.mark.parametrize(
    ("kind", "name", "form"),
    [(kind, name, form) for kind in FORMS for name in FORMS[kind] for form in FORMS[kind][name]],
)
def test_a_typed_form_reads_as_its_name(kind, name, form):
    assert kind(form) == name


VARIANTS = {
    "crlf": RUFF.replace("\n", "\r\n"),
    "bom": "\ufeff" + RUFF,
    "upper": RUFF.upper(),
    "lower": RUFF.lower(),
    "json": json.dumps(yaml.safe_load(RUFF), indent="\t"),
    "last document empty": f"---\n{RUFF}---\n# nothing more\n",
    "commas": RUFF.replace("AD 7D JD", "AD, 7D,JD,"),
    "flow list": RUFF.replace("AD 7D JD KS(belot)", "[AD, 7D, JD, KS (belot)]"),
    "no-break spaces": RUFF.replace("AD 7D JD", "AD\u00a07D\u00a0JD"),
    "split claims": RUFF.replace("AD 7D JD KS(belot)", "[AD, 7D, JD, KS(белот, терца)]"),
    "seats": RUFF.replace("AD 7D JD", "E:AD north:7D Запад:JD"),
    "seats with spaces": RUFF.replace("AC 8C KC QC", "[S: AC, E: 8C, N: KC, W: QC]"),
    "block of tricks": RUFF.replace("tricks:", "tricks: |").replace("  - ", "  "),
    "contract": re.sub("bids:.*", "contract: ♠ by south", RUFF),
    "alias": RUFF.replace("dealer: S", "dealer: &me S").replace("  S: KS", "  *me : KS"),
    "merge": RUFF + "rules: {<<: {profile: classic, shared_cards: no}, profile: arena}\n",
    "empty keys": RUFF + "expect:\nscore:\n",
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_type_it_gives_the_same_events(variant):
    (scenario,) = loads(VARIANTS[variant])
    clean = loads(RUFF + ("rules: {shared_cards: false}" if variant == "merge" else ""))[0]
    assert replay(scenario).events == replay(clean).events


def test_utf_16_with_a_byte_order_mark_is_read(tmp_path):
    (tmp_path / "deal.yaml").write_text(RUFF, encoding="utf-16")
    assert load(tmp_path) == loads(RUFF)


@pytest.mark.parametrize(
    ("line", "calls"),
    [
        ("bids: no trumps, X XX всичко коз", "no-trumps contra recontra all-trumps"),
        ("bids: [без коз, all trumps]", "no-trumps all-trumps"),
        ("contract: no trumps by N contra", "pass no-trumps contra pass pass pass"),
        ("contract: hearts by E, recontra", "hearts contra recontra pass pass pass"),
    ],
)
def test_auctions(line, calls):
    (scenario,) = loads(RUFF.partition("bids:")[0] + line)
    assert [str(step.move) for step in scenario.deals[0].steps] == calls.split()


@pytest.mark.parametrize(
    "title", ["no", "16:10", "null", "a: #b", "Белот\n\x1b[2J", " x ", "\u2028"]
)
def test_a_title_stays_text(title):
    (scenario,) = loads(RUFF.replace("South ruffs with the king", json.dumps(title)))
    assert scenario.title == loads(dumps(scenario))[0].title == title


BOMB = (
    "a0: &a0 ["
    + "x," * 50
    + "]\n"
    + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 10}]\n" for n in range(1, 12))
)
ERRORS = [
    (RUFF.replace("E: AD", "E: KS"), "5:6", "KS is dealt twice.*South's.*nobody holds AD"),
    (RUFF.replace(" 9C AH", " 9C"), "4:6", "South has 7 cards.*eight"),
    (re.sub("  W:.*\n", "", RUFF), "4:3", "West has 0 cards"),
    (RUFF.replace("dealer", "deeler"), "2:1", "unknown key 'deeler'; did you mean dealer"),
    (RUFF.replace("spades", "spdes"), "8:22", "did you mean spades"),
    (RUFF.replace("spades", "пиак"), "8:22", "did you mean пика"),
    (RUFF.replace("AD 7D JD", "AD 1D JD"), "10:8", "'1D' is not a card"),
    (RUFF.replace("(belot)", "(belto)"), "10:14", "did you mean belot"),
    (RUFF.replace("(belot)", "(belot"), "10:16", r"stray '\('"),
    (RUFF.replace("AD 7D JD", "AD 7D"), "10:5", "trick 1 has 3 cards"),
    (RUFF + "Dealer: N", "12:1", "duplicate key 'dealer', first given on line 2"),
    (RUFF + "contract: hearts by E", "12:11", "keep one"),
    (RUFF + "format: 2\nnovelty: 1", "12:9", "upgrade"),
    (RUFF + "score: 16:10", "12:8", "NS: 20"),
    (RUFF + "hanging: -3", "12:10", "whole number"),
    (RUFF + "rules: {belot_on_ruff: count}", "12:24", "did you mean counts"),
    (RUFF + "expect: {never: [{event: belot_anounced}]}", "12:26", "did you mean belot_announced"),
    (RUFF + "expect: {never: [{event: belot_lost, reason: rufed}]}", "12:46", "mean ruffed"),
    (RUFF + "expect: {never: [{event: belot_lost, kind: four}]}", "12:38", "field of belot_lost"),
    (RUFF + "expect: {never: [{event: trick_won, trick: 9}]}", "12:44", "unknown trick"),
    (RUFF + "expect: {never: [{}]}", "12:18", "empty pattern"),
    (RUFF + "expect: {illegal: {reason: must_ruff}}", "12:28", "must_trump"),
    (RUFF + "deals: [{}]", "4:3", "beside `deals`"),
    (RUFF + "hanging: !!python/object/apply:os.getpid []", "12:10", "tag"),
    (RUFF + "hanging: *nothing", "12:10", "no anchor"),
    (RUFF + "\tscore: 1", "12:1", "broken YAML.*tabs"),
    (RUFF + "  -7S 8S\n# the end\n", "12:3", "space after each -"),
    (RUFF.replace("dealer: ", "dealer:\u00a0"), "2:", "no-break space"),
    ("# only a comment\n", "1:1", "empty"),
    ("- 1\n", "1:1", "mapping"),
    ("[" * 33 + "]" * 33, "1:33", "32 levels"),
    ("[" * 200_000, "1:", "32 levels"),
    ("a: &a " + "[" * 20 + "]" * 20 + "\nb: " + "[" * 20 + "*a" + "]" * 20, "2:24", "32 levels"),
    (BOMB, "7:", "64 MB"),
]


@pytest.mark.parametrize(("text", "place", "message"), ERRORS, ids=[row[2] for row in ERRORS])
def test_an_error_names_its_place_its_cause_and_the_fix(text, place, message):
    with pytest.raises(ScenarioError, match=f"^<text>:{place}.*{message}"):
        loads(text)


def test_a_file_in_a_legacy_encoding_is_refused_at_its_line(tmp_path):
    (tmp_path / "deal.yaml").write_bytes(RUFF.replace("spades", "пика").encode("cp1251"))
    with pytest.raises(ScenarioError, match=r":8:.*UTF-8"):
        load(tmp_path)


def test_the_limit_on_values_is_for_each_scenario(monkeypatch):
    monkeypatch.setattr("belot_table.scenario.nodes.MOST_VALUES", 30)
    assert len(loads(f"{RUFF}---\n{RUFF}")) == 2
    with pytest.raises(ScenarioError, match="over 30 values"):
        loads(RUFF + "  - x\n" * 30)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(ScenarioError, match="64 MB"):
        load(tmp_path)
