"""docs/reference/events.md lists all that a program may meet in a log or a refusal."""

import re

import pytest
from helpers import ROOT

from belot_table.table.events import EVENT_TYPES, field_names
from belot_table.table.notation import words

LINES = (ROOT / "docs" / "reference" / "events.md").read_text(encoding="utf-8").splitlines()


def listed(heading):
    (row,) = (line for line in LINES if line.startswith(f"| {heading} |"))
    return set(re.findall(r"`(\w+)`", row.split("|")[2]))


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("`reason` of an illegal move", words.IllegalReason),
        ("`reason` of `belot_lost`", words.LossReason),
        ("`reason` of `claim_refused`", words.RefusalReason),
        ("`decided_by`", words.Decider),
        ("`outcome`", words.Outcome),
    ],
)
def test_every_value_is_listed_and_no_other(heading, values):
    assert listed(heading) == set(values)


def test_every_event_is_listed_with_its_fields():
    for name, kind in EVENT_TYPES.items():
        assert listed(f"`{name}`") >= set(field_names(kind))
