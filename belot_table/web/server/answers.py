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
from ...scenario.explanations.arithmetic import result_line, shown_rows
from ...scenario.explanations.caveats import capot_note, caveat
from ...scenario.explanations.narration import otherwise_line, refusal_text
from ...scenario.explanations.rulings import Explanation, explain
from ...scenario.model import (
    PartialScript,
    Scenario,
)
from ...scenario.partial.possible import Possible, possible
from ...scenario.partial_model import Memory
from ...scenario.places import ScenarioError
from ...scenario.runner import Replay, replay, replay_warnings
from ...support.language import _
from ...table.notation.citations import plain
from ...table.notation.names import naming, say
from ...table.notation.words import Claim


class Ruling(NamedTuple):
    """A Ruling is Ask's answer: a few headline sentences, the full notes and the score sheet."""

    headline: list[str]
    notes: Sequence[Note | Explanation]
    sheet: Sequence[tuple[str, int, int]] = ()
    """Each row of the sheet is a label, and the figures of NS and EW."""
    hanging: int = 0


def rule_on(scenario: Scenario, scenario_rules: Rules | None, topic: str) -> Ruling:
    """Return the ruling on a scenario.

    `scenario_rules` are the rules that its file names, if it names any. `topic` is the figure that
    the player asks about: "points", "declarations" or "belots".
    """
    with naming(scenario.players):
        if isinstance(script := scenario.deals[0], PartialScript):
            return _ruling_from_memory(scenario, script.memory, topic)
        return _ruling_from_replay(scenario, scenario_rules, topic)


def _ruling_from_memory(scenario: Scenario, memory: Memory, topic: str) -> Ruling:
    possibilities = possible(scenario)
    by_topic = {note.topic: note for note in possibilities.explanations}
    if topic == "points" and not possibilities.points:
        topic = _likeliest_topic(possibilities, by_topic["belots"], memory)
    answer = by_topic[topic]
    # If a question would settle the matter, the last cause asks it, and it gets a line of its own.
    reasons = answer.causes[:-1] if answer.question else answer.causes
    headline = [answer.ruling, " ".join(map(plain, reasons)), *answer.causes[len(reasons) :]]
    # What was asked comes first, and the remarks on how the memories were read come last.
    notes = sorted(
        possibilities.explanations, key=lambda note: (note is not answer, note.topic == "memory")
    )
    return Ruling([*filter(None, headline)], [*map(_failure_note, possibilities.failures), *notes])


def _likeliest_topic(possibilities: Possible, belots: Explanation, memory: Memory) -> str:
    """Choose the topic to answer when no figure was asked about and the points are not known."""
    if memory.declared_totals and belots.tone != "lost":
        return "declarations"
    if memory.declared and belots.tone != "lost":
        kinds = {declared.claim for declared in memory.declared}
        return "belots" if kinds == {Claim.BELOT} else "declarations"
    if possibilities.belots and memory.moves:
        return "belots"
    return "declarations" if possibilities.declarations else "points"


def _failure_note(failure: Failure) -> Note:
    return Note("illegal", *failure_lines(failure))


def _ruling_from_replay(scenario: Scenario, scenario_rules: Rules | None, topic: str) -> Ruling:
    """Replay the scenario, and return its rulings with those on the `topic` in the headline."""
    result = replay(scenario)
    scored, rulings = result.deal.result, explain(result)
    notes: list[Note | Explanation] = [Note("lost", remark)] if (remark := caveat(scenario)) else []
    notes += [_failure_note(failure) for failure in result.failures if failure.key != "move"]
    for number in range(1, len(result.match.deals) + 1):
        if scenario.deals[1:]:
            notes.append(Note("heading", _("Deal {number}").format(number=number)))
        notes += [ruling for ruling in rulings if ruling.deal == number]
    notes += _under_other_rules(result, rulings, scenario_rules)
    sheet = shown_rows(scored) if scored else []
    asked = {"declarations": "comparison", "belots": "belot"}.get(topic)
    # With no points to tell and nothing asked, what was lost is the likely dispute.
    losses_answer = not (asked or scored)
    chosen = [
        ruling
        for ruling in rulings
        if ruling.topic == asked or (losses_answer and ruling.tone == "lost")
    ]
    answer = " ".join(ruling.headline for ruling in chosen if ruling.topic != "claim")
    headline = [*_headline(result), *filter(None, [answer, capot_note(result.deal)])]
    headline += replay_warnings(scenario)
    return Ruling(headline, notes, sheet, scored.hanging if scored else 0)


def _headline(result: Replay) -> list[str]:
    scored = result.deal.result
    if result.illegal:
        return [refusal_text(result.illegal, result.illegal.cause)]
    if result.match.deals[1:]:
        return [say(_("The score is {score}."), score=result.match.score)]
    if scored is None:
        return [_("The deal is not over.")]
    return [say(_("{points} is written."), scored), result_line(scored)]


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
