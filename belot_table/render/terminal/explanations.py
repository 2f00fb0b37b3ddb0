"""The lines that `belot why` and `belot rules` print."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from ...checker.fitting.fixes import tries_every_rule_set
from ...rules.option_fields import Stage
from ...rules.options import OPTIONS, Rules, nearest_profile, setting_text
from ...scenario.explanations.rulings import Explanation, explain, failing_deal
from ...scenario.lead import Lead, lead_from_memory, lead_of_replay
from ...scenario.model import PartialScript, Scenario
from ...scenario.runner import Replay
from ...support.language import _
from .replays import failure_lines, heading, scenario_heading
from .tables import aligned, left

if TYPE_CHECKING:
    from ...scenario.partial.possible import Possible

_SETTING_WIDTH = 36
"""Every setting fits in this width, so the tables of all the stages line up."""


def explanation_lines(explanations: Iterable[Explanation], *, by_deal: bool) -> Iterator[Text]:
    """Yield each ruling with its causes. With `by_deal`, each deal gets a heading."""
    deal = 0
    for explanation in explanations:
        if by_deal and explanation.deal != deal:
            deal = explanation.deal
            yield Text(_("Deal {number}").format(number=deal), "bold underline")
        yield Text(
            explanation.ruling,
            "bold yellow" if explanation.topic in ("swing", "illegal", "warning") else "bold",
        )
        yield from (Text(f"    {cause}") for cause in explanation.causes)


def _lead_lines(lead: Lead) -> Iterator[Text]:
    """Yield the ruling that an answer starts with, between two empty lines."""
    yield Text()
    yield from [Text(lead.ruling, "bold cyan")] if lead.ruling else ()
    question = lead.question and _("To settle it: {question}").format(question=lead.question)
    yield from (Text(line, "cyan") for line in (lead.reason, question, lead.remark) if line)
    yield Text()


def fix_line(scenario: Scenario, fixes: Sequence[Mapping[str, object]]) -> Text:
    """Return a line with the changes of options, any one of which makes a scenario pass."""
    if not fixes and not tries_every_rule_set(scenario):
        return Text(_("No single option makes it pass. Not every mix of them was tried."), "yellow")
    if not fixes:
        return Text(_("No mix of the options that tables play makes it pass."), "yellow")
    ways = [" ".join(f"--set {setting_text(change)}" for change in fix.items()) for fix in fixes]
    return Text(_("It passes with {ways}").format(ways=_(", or with ").join(ways)), "green")


def why_lines(replay: Replay, fixes: Sequence[Mapping[str, object]]) -> Iterator[Text]:
    """Yield a replay's rulings and failures, and the options that would make it pass.

    A failing match is explained only in its first failing deal, since the rest follows from it.
    """
    explanations = explain(replay)
    lead = lead_of_replay(replay, explanations)
    scripts = replay.scenario.deals
    if deal := failing_deal(replay):
        explanations = [ruling for ruling in explanations if ruling.deal == deal] or explanations
    yield from heading(replay)
    yield from _lead_lines(lead)
    yield from explanation_lines(explanations, by_deal=len(scripts) > 1)
    if not explanations:
        yield Text(_("The script stops before any ruling."))
    if replay.failures:
        yield Text()
        for failure in replay.failures:
            yield from failure_lines(failure)
        yield fix_line(replay.scenario, fixes)


def memory_lines(scenario: Scenario, found: "Possible") -> Iterator[Text]:
    """Yield the rulings and failures of a deal that is only partly remembered."""
    script = scenario.deals[0]
    assert isinstance(script, PartialScript)
    yield from scenario_heading(scenario)
    yield from _lead_lines(lead_from_memory(found, script.memory))
    yield from explanation_lines(found.explanations, by_deal=False)
    for failure in found.failures:
        yield from failure_lines(failure)


def rules_lines(rules: Rules) -> Iterator[Text]:
    """Yield each option's setting and meaning. Those that differ from the nearest profile stand
    out."""
    changed = nearest_profile(rules)[1]
    yield Text(str(rules), "bold")
    for stage in Stage:
        yield Text()
        rows = []
        for option in OPTIONS.values():
            if option.stage is stage:
                value = getattr(rules, option.name)
                style = "bold yellow" if option.name in changed else "cyan"
                setting = Text(setting_text((option.name, value)), style)
                rows.append((setting, f"{option.sentence(value)}."))
        yield from aligned([left(_SETTING_WIDTH), left()], rows, gap=1)
