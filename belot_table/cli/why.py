"""`belot why`."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click
from attrs import asdict, evolve

from ..debug import explain
from ..debug.rule_fit import Fit, Passing, best_fit, passing
from ..language import speaking
from ..render import rulings, verdicts
from ..scenario.model import Scenario
from ..scenario.runner import Replay, replay, require_playable
from ..table.names import naming
from ..verdicts.findings import Verdict
from ..verdicts.slips import slips_in
from .options import (
    Override,
    each_scenario,
    house_rule_option,
    json_option,
    paths_argument,
    rules_option,
    set_option,
)
from .output import Output, command_output
from .replaying import replay_record
from .verdicts import Delivery, verdict_options, verdict_record

_MOST_TOLD_IN_FULL = 10


@click.command()
@paths_argument
@click.option("--all", "in_full", is_flag=True, help="Explain every scenario, however many.")
@click.option("--fit", "fit_only", is_flag=True, help="Only give the verdict on the scenarios.")
@rules_option
@set_option
@house_rule_option
@json_option
@verdict_options
def why(
    paths: list[Path],
    in_full: bool,
    fit_only: bool,
    rules: str | None,
    settings: list[str],
    house_rules: list[str],
    as_json: bool,
    **wishes: Any,
) -> None:
    """Explain each ruling, and find the options that make a failing scenario pass.

    For many scenarios, give a verdict: which rules they are played by, and where they differ.
    """
    with command_output(as_json) as output:
        delivery = Delivery(paths, **wishes)
        fit_only |= delivery.is_asked_for
        override = Override(rules, settings, house_rules)

        def whole(scenario: Scenario) -> Scenario | None:
            if scenario.deals[0].memory and not fit_only:
                _tell_from_memory(scenario, output)
                return None
            return _checked(scenario)

        found = filter(None, each_scenario(paths, override, whole, output))
        scenarios = list(itertools.islice(found, _MOST_TOLD_IN_FULL + 1))
        everything: Iterable[Scenario] = itertools.chain(scenarios, found)
        if not fit_only and (in_full or as_json or len(scenarios) <= _MOST_TOLD_IN_FULL):
            everything = _told(everything, output)
        # JSON has a line for each scenario or one for the verdict, so then none need be kept.
        examined = [passing(each) for each in everything if fit_only or not as_json]
        if len(examined) > (0 if fit_only else 1):
            with speaking("en"):  # a verdict is for programmers, and is compared with stored ones
                _tell_verdict(examined, fit_only, delivery, output)


def _checked(scenario: Scenario) -> Scenario:
    """Raises what a replay would. A single deal of cards needs none for that."""
    require_playable(scenario)
    if scenario.deals[1:] or scenario.deals[0].totals:
        replay(scenario)
    return scenario


def _told(scenarios: Iterable[Scenario], output: Output) -> Iterator[Scenario]:
    for scenario in scenarios:
        result = replay(scenario)
        if not result.ok:
            output.fail()
        with naming(scenario.players):
            _tell_why(result, [] if result.ok else passing(scenario).fixes, output)
        yield scenario


def _tell_from_memory(scenario: Scenario, output: Output) -> None:
    from ..debug.partial.rulings import possible
    from ..debug.partial.weighing import FIGURES

    found = possible(scenario)
    if found.failures:
        output.fail()
    if not output.as_json:
        output.paragraph(rulings.memory_lines(scenario, found.explanations, found.failures))
        return
    lists = {figure: getattr(found, figure) for figure in FIGURES}
    output.json(
        {
            "file": scenario.place.file,
            "title": scenario.title,
            "ok": not found.failures,
            "failures": list(map(str, found.failures)),
            "illegal": None,
            "explanations": list(map(str, found.explanations)),
            "fixes": [],
            "possible": {k: pairs and [p._asdict() for p in pairs] for k, pairs in lists.items()},
            "unconfirmed": {
                key: [pair._asdict() for pair in pairs or () if not found.example(key, pair)]
                for key, pairs in lists.items()
            },
            "questions": found.questions,
        }
    )


def _tell_why(result: Replay, fixes: list[dict[str, object]], output: Output) -> None:
    if output.as_json:
        explanations = [str(each) for each in explain(result)]
        output.json(replay_record(result) | {"explanations": explanations, "fixes": fixes})
    else:
        output.paragraph(rulings.why_lines(result, fixes))


def _tell_verdict(
    examined: list[Passing], fit_only: bool, delivery: Delivery, output: Output
) -> None:
    fit, verdict = best_fit(examined, delivery.accepted)
    if verdict.findings:
        scenarios = [evolve(each.scenario, rules=fit.rules) for each in examined]
        verdict = evolve(verdict, slips=tuple(slips_in(scenarios)))
    if output.as_json:
        output.json(_fit_record(fit, verdict))
    # Scenarios that each pass under rules of their own are no failure, whatever fits them all.
    failing = any(not replay(each.scenario).ok for each in examined if _may_fail(each, fit))
    delivery.deliver(verdict, output, can_fail=bool(failing or delivery.accepted))
    if failing and not fit_only:
        output.fail()
        if not verdict.findings:
            output.show([verdicts.own_rules_line(verdict)])


def _may_fail(result: Passing, fit: Fit) -> bool:
    return result.scenario.rules != fit.rules or fit.fitting < fit.scenarios


def _fit_record(fit: Fit, verdict: Verdict) -> dict[str, object]:
    return verdict_record(verdict) | {
        "scenarios": fit.scenarios,
        "fitting": fit.fitting,
        "fit_other_rules": list(map(str, fit.fit_other_rules)),
        "fit_no_rules": list(map(str, fit.fit_no_rules)),
        "suspects": list(map(asdict, fit.suspects)),
    }
