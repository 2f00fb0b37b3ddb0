"""`belot find` searches random deals for events or differences, and writes them as scenarios."""

import itertools
from pathlib import Path

import click

from .. import debug as api
from ..debug.differences import compare, names_of, sides_of
from ..render.terminal.differences import difference_summary
from ..rules.options import ARENA
from ..support.errors import BelotError, listed
from ..support.language import N_, _, ngettext
from ..support.output_files import FileKind
from .destinations import check_destination
from .diff import side_options
from .inputs import first_scenario
from .options import (
    PATH,
    Override,
    output_option,
    pass_output,
    rule_options,
    seed_option,
)
from .output import Output


@click.command()
@click.argument("patterns", metavar="[PATTERN]...", nargs=-1)
@click.option(
    "--diff",
    "rule_sets",
    nargs=2,
    metavar="A B",
    help="Find deals on which these two rule sets rule differently.",
)
@side_options
@click.option(
    "--count", default=1, type=click.IntRange(1, 10**6), metavar="N", help="Deals to find."
)
@click.option("--budget", default=20_000, type=click.IntRange(1), metavar="N", help="Deals to try.")
@click.option(
    "--from", "start", type=PATH, metavar="FILE", help="Start each deal from this sketch."
)
@seed_option
@output_option
@rule_options
@pass_output
def find(
    output: Output,
    override: Override,
    patterns: list[str],
    rule_sets: tuple[str, str] | None,
    left_with: tuple[str, ...],
    right_with: tuple[str, ...],
    count: int,
    budget: int,
    start: Path | None,
    seed: int,
    destination: Path,
) -> None:
    """Find deals in which every PATTERN happens, and write the shortest scripts that show them.

    A pattern is an event with conditions, such as "belot_lost reason=ruffed". With --diff, the
    patterns are optional, and narrow the search.
    """
    if rule_sets and override.changes_rules:
        raise BelotError(_("--diff names the rules of both sides; leave out --rules and --set"))
    if not rule_sets and (left_with or right_with):
        raise BelotError(
            _("--with and --against need two sides; add --diff arena arena, or use --house-rule")
        )
    if not (rule_sets or patterns):
        raise BelotError(_("give a PATTERN such as belot_lost, or --diff A B"))
    check_destination(destination, FileKind.SCENARIOS, [start] if start else [])
    sketch = first_scenario(start, override, output) if start else None
    rules = sketch.rules if sketch else override.of(ARENA)
    sides = rule_sets and sides_of(*rule_sets, override.house_rules, left_with, right_with)
    with output.progress(_("deals"), budget) as progress:
        search = api.find(
            *patterns,
            seed=seed,
            budget=budget,
            rules=None if rule_sets else rules,
            house_rules=override.house_rules,
            diff=rule_sets,
            left_with=left_with,
            right_with=right_with,
            start=sketch,
            progress=progress,
        )
        scenarios = list(itertools.islice(search, count))
    if scenarios:
        output.write_scenarios(destination, *scenarios)
        if sides:
            for scenario in scenarios:
                output.notice(difference_summary(compare(scenario, sides)))
        wrote = ngettext(
            "Wrote {n:,} scenario to {file}.", "Wrote {n:,} scenarios to {file}.", len(scenarios)
        )
        output.notice(wrote.format(n=len(scenarios), file=destination))
    if len(scenarios) < count:
        output.fail()
        searched = listed(names_of(sides), N_("and")) if sides else rules
        shortfall = ngettext(
            "Found {found} in {n:,} deal under {rules}.",
            "Found {found} in {n:,} deals under {rules}.",
            budget,
        ).format(found=len(scenarios) or _("nothing"), n=budget, rules=searched)
        advice = _("Check that the rules allow it, raise --budget, or start --from a sketch.")
        if sides:
            advice = _(
                "They may differ under other options, such as classic. If they differ only rarely, "
                "raise --budget, or start --from a sketch."
            )
        output.notice(f"{shortfall} {advice}")
