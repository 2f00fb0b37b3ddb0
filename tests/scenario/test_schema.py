from pathlib import Path

import pytest
import yaml
from helpers import EXAMPLES, RUFF, SCENARIOS, random_deal, rule_mixes, seeds
from hypothesis import given, settings
from jsonschema import Draft7Validator

from belot_table import Bid, Claim, ScenarioError, Seat, dumps, json_schema, load, loads, replay
from belot_table.scenario.files import scenario_files
from belot_table.table.notation.cards import _BY_FORM

VALIDATOR = Draft7Validator(json_schema())


def complaints(text):
    documents = yaml.load_all(text, yaml.CSafeLoader)
    return [error.message for each in documents for error in VALIDATOR.iter_errors(each)]


@pytest.mark.slow
def test_the_schema_is_one():
    Draft7Validator.check_schema(json_schema())


@pytest.mark.slow
def test_the_rulebook_and_the_example_fit_it():
    for file in [*scenario_files(SCENARIOS), EXAMPLES / "deal.yaml"]:
        assert complaints(file.read_bytes()) == [], file


@pytest.mark.slow
@settings(max_examples=30)
@given(seeds, rule_mixes)
def test_what_is_written_fits_it(seed, rules):
    assert complaints(dumps(random_deal(seed, rules))) == []


@pytest.mark.slow
def test_every_typed_form_fits_it():
    lines = [
        *(f"hands: {{S: {card}}}" for card in _BY_FORM),
        *(f"bids: {form.upper()}" for bid in Bid for form in bid._forms),
        *(f"DEALER: {form.lower()}" for seat in Seat for form in seat._forms),
        *(
            f"contract: NT by S\ntricks:\n- S:10♥️ ({form})"
            for claim in Claim
            for form in claim._forms
        ),
        "expect: {Never: [{Event: belot-lost}, {seat: Юг, claim: 50}, belot_lost seat=E]}",
        "rules: classic,target=101\nscore: {N-S: '10'}\nexpect: {winner: none, events: }",
    ]
    for line in lines:
        assert loads(f"sketch: true\n{line}" if "bids" not in line else RUFF)
        assert complaints(line) == [], line


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("dealer", "deeler"),
        ("dealer: S", "dealer: X"),
        ("KS QS", "KS 1S"),
        ("spades", "spaids"),
        ("(belot)", "(bellot)"),
        ("bids:", "rules: clasic\nbids:"),
        ("bids:", "rules: {belot_on_ruff: stays}\nbids:"),
        ("bids:", "format: 2\nbids:"),
        ("bids:", "expect: {outcom: made}\nbids:"),
        ("bids:", "expect: {never: [{event: belot_anounced}]}\nbids:"),
        ("bids:", "expect: {never: [{event: belot_lost, card: KS}]}\nbids:"),
        ("bids:", "expect: {never: [{event: belot_lost, reason: too_late}]}\nbids:"),
        ("bids:", "expect: {counts: [{event: belot_lost}]}\nbids:"),
        ("bids:", "expect: {counts: [{event: belot_lots, times: 0}]}\nbids:"),
        ("bids:", "finish: novise\nbids:"),
        ("bids:", "expect: {illegal: {reason: must_ruff}}\nbids:"),
    ],
)
def test_a_slip_that_the_reader_refuses_is_marked_too(right, wrong):
    with pytest.raises(ScenarioError):
        loads(RUFF.replace(right, wrong))
    assert complaints(RUFF.replace(right, wrong))


@pytest.mark.parametrize(
    "text",
    [
        "expect: {counts: [{event: belot_lost, seat: S, пъти: 0}, trick_won times=2]}",
        "{house_rules: [Mine], expect: {never: [{event: my_event, streak: 3}]}}",
        "deals: [{dealer: N, доиграва: club, tricks: ['S:(tierce) AD N: (four, belot)']}]",
    ],
)
def test_the_keys_for_timing_rules_fit_it(text):
    assert complaints(text) == []


def test_init_gives_files_that_work_and_keeps_an_edited_one(belot):
    assert belot("init", "start").exit_code == 0
    assert [replay(scenario).ok for scenario in load("start")] == [True]
    assert belot("check-bot", "start/my_bot.py:MyBot").exit_code == 0
    assert Path("start/.belot-schema.json").read_text() == belot("schema").stdout.strip()
    Path("start/my_bot.py").write_text("mine")
    assert "Kept" in belot("init", "start").stderr
    assert Path("start/my_bot.py").read_text() == "mine"
