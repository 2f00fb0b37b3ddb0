"""This module words the Ask page's answer: the ruling on a scenario, and what other rules change.

A scenario with whole hands or totals is replayed at the table. For a deal from memory, the answer
says what follows from the facts that the players remember.

An `Explanation` is one ruling: its sentence (`ruling`), its reasons (`causes`) and its `topic`. A
note's tone, such as "lost" or "illegal", sets how the page shows it. A "figure" is the points, the
declarations or the belots, and a profile is a named set of rules.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...render.html.failures import failure_lines
from ...render.html.frame import Note
from ...rules.options import PROFILES, Rules
from ...scenario.expectations import Failure
from ...scenario.explanations.arithmetic import shown_rows
from ...scenario.explanations.caveats import capot_note, caveat, open_capot
from ...scenario.explanations.narration import otherwise_line
from ...scenario.explanations.rulings import Explanation, explain, failing_deal
from ...scenario.lead import Lead, lead_from_memory, lead_of_replay, likeliest_topic
from ...scenario.model import (
    PartialScript,
    Scenario,
)
from ...scenario.partial.possible import Possible, possible
from ...scenario.partial.questions import capot_question
from ...scenario.partial.results import FIGURES
from ...scenario.partial_model import Memory
from ...scenario.places import ScenarioError
from ...scenario.runner import Replay, replay, replay_warnings
from ...support.language import _
from ...table.notation.citations import plain
from ...table.notation.names import naming


class Ruling(NamedTuple):
    """A Ruling is Ask's answer: the lines that it leads with, the full notes and the score
    sheet."""

    lead: Lead
    notes: Sequence[Note | Explanation] = ()
    sheet: Sequence[tuple[str, int, int]] = ()
    """Each row of the sheet is a label, and the figures of NS and EW."""
    hanging: int = 0


def rule_on(
    scenario: Scenario, scenario_rules: Rules | None, topic: str | None, *, alone: bool = False
) -> Ruling:
    """Return the ruling on a scenario.

    `scenario_rules` are the rules that its file names, if it names any. `topic` is the figure that
    the player asks about: "points", "declarations" or "belots". Without it, the likeliest is taken.
    With `alone`, a deal from memory gets no ruling on the other figures.
    """
    with naming(scenario.players):
        if isinstance(script := scenario.deals[0], PartialScript):
            found = possible(scenario, figures=[topic] if topic and alone else FIGURES)
            return _ruling_from_memory(found, script.memory, topic)
        return _ruling_from_replay(scenario, scenario_rules, topic)


def _ruling_from_memory(found: Possible, memory: Memory, topic: str | None) -> Ruling:
    topic = topic or likeliest_topic(found, memory)
    # What was asked comes first, and the remarks on how the memories were read come last.
    notes = sorted(found.explanations, key=lambda n: (n.topic != topic, n.topic == "memory"))
    return Ruling(
        lead_from_memory(found, memory, topic), [*map(_failure_note, found.failures), *notes]
    )


def _failure_note(failure: Failure) -> Note:
    return Note("illegal", *failure_lines(failure))


def _ruling_from_replay(
    scenario: Scenario, scenario_rules: Rules | None, topic: str | None
) -> Ruling:
    """Replay the scenario, and return its rulings with the one on the `topic` as the lead."""
    result = replay(scenario)
    scored, rulings = result.deal.result, explain(result)
    notes: list[Note | Explanation] = [Note("lost", remark)] if (remark := caveat(scenario)) else []
    failures = [_failure_note(failure) for failure in result.failures if failure.key != "move"]
    if failures and scenario.deals[1:] and (failing := failing_deal(result)):
        notes.append(Note("heading", _("Deal {number}").format(number=failing)))
    notes += failures
    for number in range(1, len(result.match.deals) + 1):
        if scenario.deals[1:]:
            notes.append(Note("heading", _("Deal {number}").format(number=number)))
        notes += [ruling for ruling in rulings if ruling.deal == number]
    notes += _under_other_rules(result, rulings, scenario_rules)
    sheet = shown_rows(scored) if scored else []
    lead = lead_of_replay(result, rulings, topic)
    if result.failures and not (result.illegal or lead.reason):
        lead = lead._replace(reason=" · ".join(failure_lines(result.failures[0])[1]))
    remarks = [lead.remark, capot_note(result.deal), *replay_warnings(scenario)]
    if scenario.place.key is not None and open_capot(result.deal):
        # The scenario was made of the form's fields, so there is no file to add a key to.
        lead, remarks = Lead(lead.ruling, question=capot_question()), []
        notes = [note for note in notes if getattr(note, "topic", "") != "warning"]
    lead = lead._replace(remark=" ".join(plain(remark) for remark in remarks if remark))
    return Ruling(lead, notes, sheet, scored.hanging if scored else 0)


def _under_other_rules(
    result: Replay, rulings: list[Explanation], scenario_rules: Rules | None
) -> Iterator[Note]:
    """Yield a note for each set of rules, named or the scenario's own, that rules otherwise."""
    rules = result.match.rules
    sentences: dict[Rules, str] = {
        profile.replace(target=rules.target): otherwise_line(name)
        for name, profile in PROFILES.items()
    }
    if scenario_rules:
        sentences[scenario_rules] = _("The scenario's own rules rule otherwise.")
    ours = {(ruling.deal, ruling.ruling) for ruling in rulings}
    for other_rules, sentence in sentences.items():
        try:
            theirs = (
                explain(replay(result.scenario, rules=other_rules)) if other_rules != rules else []
            )
        except ScenarioError as error:
            yield Note("lost", sentence, (error.message,))
            continue
        if changed := [ruling for ruling in theirs if (ruling.deal, ruling.ruling) not in ours]:
            first_deal = changed[0].deal
            heading = (
                [_("Deal {number}").format(number=first_deal)] if result.match.deals[1:] else []
            )
            changes = [ruling.headline for ruling in changed if ruling.deal == first_deal]
            yield Note("lost", sentence, (*heading, *changes))
