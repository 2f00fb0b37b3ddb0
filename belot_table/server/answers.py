"""The ruling on a scenario, and what other rules would change."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..browser.frame import Note
from ..explanations.arithmetic import result_line, sheet_rows
from ..explanations.caveats import caveat
from ..explanations.narration import refusal_text
from ..explanations.rulings import Explanation, explain
from ..language import _
from ..memory.possible import possible
from ..notation.names import naming, say
from ..rules.options import PROFILES, Rules
from ..scenario.model import Scenario
from ..scenario.places import ScenarioError
from ..scenario.runner import Replay, replay


class Ruling(NamedTuple):
    headline: list[str]
    notes: Sequence[Note | Explanation]
    sheet: list[tuple[str, int, int]]


def rule_on(scenario: Scenario, own: Rules | None) -> Ruling:
    """`own` are the rules that its file names."""
    with naming(scenario.players):
        return _remembered(scenario) if scenario.deals[0].memory else _replayed(scenario, own)


def _remembered(scenario: Scenario) -> Ruling:
    found = possible(scenario)
    told = {each.topic: each.headline for each in found.explanations}
    settled = [figure for figure in ("points", "declarations", "belots") if getattr(found, figure)]
    headline = [told[figure] for figure in settled[:2]] or [told["points"]]
    # The rulings come before the remarks on how the memories were read.
    notes = sorted(found.explanations, key=lambda each: each.topic == "memory")
    return Ruling(headline, [*(Note("illegal", str(f)) for f in found.failures), *notes], [])


def _replayed(scenario: Scenario, own: Rules | None) -> Ruling:
    result = replay(scenario)
    scored, told = result.deal.result, explain(result)
    notes: list[Note | Explanation] = [Note("lost", remark)] if (remark := caveat(scenario)) else []
    notes += [Note("illegal", str(each)) for each in result.failures if each.key != "move"]
    for number in range(1, len(result.match.deals) + 1):
        if scenario.deals[1:]:
            notes.append(Note("heading", _("Deal {number}").format(number=number)))
        notes += [each for each in told if each.deal == number]
    notes += _under_other_rules(result, told, own)
    sheet = [(label, *pair) for _key, label, pair in sheet_rows(scored)] if scored else []
    return Ruling(_headline(result), notes, sheet)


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
    result: Replay, told: list[Explanation], own: Rules | None
) -> Iterator[Note]:
    rules = result.match.rules
    others = {
        each.replace(target=rules.target): _("The {profile} rules rule otherwise.").format(
            profile=name
        )
        for name, each in PROFILES.items()
    }
    if own:
        others[own] = _("The scenario's own rules rule otherwise.")
    ours = {(each.deal, each.ruling) for each in told}
    for other, ruling in others.items():
        try:
            theirs = explain(replay(result.scenario, rules=other)) if other != rules else []
        except ScenarioError as error:
            yield Note("lost", ruling, (error.message,))
            continue
        if changed := [each for each in theirs if (each.deal, each.ruling) not in ours]:
            first = changed[0].deal
            heading = [_("Deal {number}").format(number=first)] if result.match.deals[1:] else []
            yield Note(
                "lost", ruling, (*heading, *(e.headline for e in changed if e.deal == first))
            )
