"""`belot why` explains the rulings in scenarios, and finds the rules under which they pass.

A few scenarios are each explained in full. Several scenarios, such as a program's exported games,
also get one verdict: the rule set that fits them best, and the ways in which they still differ from
it. A deal from memory (`partial: true`) is explained by the results that remain possible.
"""

import gc
import itertools
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from attrs import asdict, evolve
from rich.text import Text

from ..checker.exports.fit import Fit, best_fit
from ..checker.exports.slips import slips_in
from ..checker.fitting.fixes import Passing, fixes, passing, require_fitting
from ..checker.fitting.limits import beyond_fitting
from ..checker.verdict import Verdict
from ..debug import explain
from ..render.junit import scenario_test
from ..render.terminal.explanations import memory_lines, why_lines
from ..scenario.model import (
    PartialScript,
    Scenario,
    figures_of,
)
from ..scenario.runner import Replay, replay, require_playable
from ..support.errors import BelotError, counted
from ..support.language import speaking
from ..table.notation.names import naming
from .check_reports import ReportingCommand
from .inputs import each_scenario
from .options import (
    Override,
    house_rule_option,
    json_option,
    paths_argument,
    rules_option,
    set_option,
)
from .output import Output, command_output
from .scenario_records import replay_record
from .verdicts import Delivery, verdict_options, verdict_record

_MOST_EXPLAINED_IN_FULL = 10
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_EACH_PASSES = "No failure, since each scenario passes under its own rules."


@click.command(cls=ReportingCommand)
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
    **verdict_flags: Any,
) -> None:
    """Explain each ruling, and find the options that make a failing scenario pass.

    For many scenarios, give a verdict: which rules they are played by, and where they differ.
    """
    # Every scenario is kept for the verdict, so frequent garbage collection would only cost time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with command_output(as_json) as output:
        delivery = Delivery(paths, output, **verdict_flags)
        fit_only |= delivery.judges_by_fit
        override = Override(rules, settings, house_rules)

        def whole_scenario(scenario: Scenario) -> Scenario | None:
            """Return a scenario that can be replayed. A deal from memory is explained at once."""
            if isinstance(scenario.deals[0], PartialScript) and not fit_only:
                failures = _explain_from_memory(scenario, output)
                delivery.reports.add([scenario_test(scenario, failures)])
                return None
            if fit_only:
                require_fitting(scenario)
            return _checked(scenario)

        scenarios = filter(None, each_scenario(paths, override, whole_scenario, output))
        first = list(itertools.islice(scenarios, _MOST_EXPLAINED_IN_FULL + 1))
        # JSON has a line for each scenario, or else one for the verdict.
        if as_json:
            gives_verdict = fit_only or delivery.is_asked_for
            explains_each = not gives_verdict
        else:
            gives_verdict = fit_only or delivery.shows_verdict or len(first) > 1
            explains_each = not fit_only and (in_full or len(first) <= _MOST_EXPLAINED_IN_FULL)
        examined: list[Passing] = []  # the rules under which each scenario passes
        failed: list[str] = []  # the places of those that fail under their own rules
        left_out = Counter[str]()  # how many scenarios the verdict can't cover, by the cause
        for scenario in itertools.chain(first, scenarios):
            judged = None
            if gives_verdict and (cause := beyond_fitting(scenario)):
                left_out[cause] += 1
            elif gives_verdict:
                examined.append(judged := passing(scenario))
            if not fit_only:
                result = replay(scenario)
                delivery.reports.add([scenario_test(scenario, result.failures)])
                if gives_verdict and not result.ok:
                    failed.append(str(scenario.place))
                if explains_each:
                    with naming(scenario.players):
                        _explain_replay(result, judged, output)
        notes = [
            f"Left out of the verdict: {counted(n, 'scenario')} in which {c}."
            for c, n in left_out.items()
        ]
        if notes and not examined and delivery.shows_verdict:
            raise BelotError(f"no scenario can have a verdict. {' '.join(notes)}")
        if not examined and explains_each:
            output.show(Text(note, "dim") for note in notes)
        elif examined or notes:
            with speaking("en"):  # a verdict is for programmers, and is compared with stored ones
                _give_verdict(examined, notes, failed, fit_only, delivery, output)


def _checked(scenario: Scenario) -> Scenario:
    """Return the scenario, or raise the error that replaying it would raise.

    A single deal of cards is checked without a replay, which saves time on large exports.
    """
    require_playable(scenario)
    if scenario.deals[1:] or figures_of(scenario.deals[0]) or beyond_fitting(scenario):
        replay(scenario)
    return scenario


def _explain_from_memory(scenario: Scenario, output: Output) -> Sequence[object]:
    """Print the results that are possible for a deal from memory, and return its failures."""
    from ..scenario.partial.possible import possible
    from ..scenario.partial.results import FIGURES

    outcomes = possible(scenario)
    if not output.as_json:
        output.paragraph(memory_lines(scenario, outcomes))
        return outcomes.failures
    pairs_by_figure = {figure: getattr(outcomes, figure) for figure in FIGURES}
    output.json(
        {
            "file": scenario.place.file,
            "title": scenario.title,
            "ok": not outcomes.failures,
            "failures": list(map(str, outcomes.failures)),
            "illegal": None,
            "explanations": list(map(str, outcomes.explanations)),
            "fixes": [],
            "possible": {
                figure: pairs and [pair._asdict() for pair in pairs]
                for figure, pairs in pairs_by_figure.items()
            },
            "unconfirmed": {
                figure: [
                    pair._asdict() for pair in pairs or () if not outcomes.example(figure, pair)
                ]
                for figure, pairs in pairs_by_figure.items()
            },
            "questions": outcomes.questions,
        }
    )
    return outcomes.failures


def _explain_replay(result: Replay, examined: Passing | None, output: Output) -> None:
    """Print the rulings of one scenario and, if it fails, the options that would make it pass."""
    found = [] if result.ok else examined.fixes if examined else fixes(result.scenario)
    if output.as_json:
        explanations = [str(explanation) for explanation in explain(result)]
        record = replay_record(result)
        output.json(record | {"explanations": explanations, "fixes": found})
    else:
        output.paragraph(why_lines(result, found))


def _give_verdict(
    examined: list[Passing],
    notes: list[str],
    failed: list[str],
    fit_only: bool,
    delivery: Delivery,
    output: Output,
) -> None:
    """Find the rule set that fits the scenarios best, and show and save the verdict on them."""
    fit, verdict = best_fit(examined, delivery.accepted)
    unread = f"{counted(output.errors, 'input')} could not be read." if output.errors else ""
    verdict = evolve(verdict, failed=tuple(failed), stopped=unread, notes=(*notes, *verdict.notes))
    if verdict.findings:
        scenarios = [evolve(result.scenario, rules=fit.rules) for result in examined]
        verdict = evolve(verdict, slips=tuple(slips_in(scenarios)))
    if fit_only:
        fails = delivery.accepted or any(
            not replay(result.scenario).ok for result in examined if _may_fail(result, fit)
        )
        delivery.fail_on_differences(verdict, None if fails else _EACH_PASSES)
    if output.as_json:
        output.json(_fit_record(fit, verdict) | ({} if fit_only else {"failed": failed}))
    delivery.deliver(verdict)


def _may_fail(result: Passing, fit: Fit) -> bool:
    """Tell whether a scenario may fail under its own rules, or the fit shows that it passes."""
    return result.scenario.rules != fit.rules or fit.fitting < fit.scenarios


def _fit_record(fit: Fit, verdict: Verdict) -> dict[str, object]:
    return verdict_record(verdict) | {
        "scenarios": fit.scenarios,
        "fitting": fit.fitting,
        "fit_other_rules": list(map(str, fit.fit_other_rules)),
        "fit_no_rules": list(map(str, fit.fit_no_rules)),
        "suspects": list(map(asdict, fit.suspects)),
    }
