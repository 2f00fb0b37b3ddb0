"""`belot dataset` writes the decisions of games as NumPy arrays, for training an agent."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ..rules.options import ARENA
from ..scenario.runner import replay
from ..support.errors import BelotError, quoted
from .inputs import each_scenario
from .options import PATH, Override, json_option, pass_output, rule_options, seed_option
from .output import Output


@click.command()
@click.argument("paths", metavar="[RUN.db | SCENARIOS]...", nargs=-1, type=PATH)
@click.option("--match", type=(str, str), metavar="A B", help="Play these bots, as `match` does.")
@click.option("--games", default=1000, type=click.IntRange(1), metavar="N", help="Of that match.")
@seed_option
@click.option(
    "-o", "--output", "folder", required=True, type=PATH, metavar="DIR", help="A new folder."
)
@click.option("--with-score", is_flag=True, help="Add the block `score` to each observation.")
@click.option("--compress", is_flag=True, help="Write far smaller shards, more slowly.")
@rule_options
@json_option
@pass_output
def dataset(
    output: Output,
    override: Override,
    paths: list[Path],
    match: tuple[str, str] | None,
    folder: Path,
    **options: Any,
) -> None:
    """Write every decision of a match, of stored runs or of scenarios as NumPy arrays."""
    from ..arena.run_file import is_database
    from ..arena.store import Run
    from ..rl.datasets import Source, describe_left_out, write_dataset

    output.reserve_stdout()
    if match and match[1].startswith("-"):
        raise BelotError(f"--match needs two bots, but {quoted(match[1])} is a flag")
    if bool(paths) == bool(match):
        raise BelotError("give stored runs or scenarios, or else --match A B")
    context = click.get_current_context()
    house_rules = override.house_rule_names
    for name in ("games", "seed") if paths else ():
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise BelotError(f"--{name} needs --match A B; add that, or leave --{name} out")
    runs = {
        path: context.with_resource(Run(path, house_rules=house_rules))
        for path in filter(is_database, paths)
    }
    if runs and override.changes_rules:
        raise BelotError("a stored run has its own rules; leave out --rules and --set")

    def sources() -> Iterator[Source]:
        for path in paths:
            if path in runs:
                yield runs[path]
            else:
                yield from each_scenario([path], override, replay, output)

    total: int | None = options["games"]
    if match:
        options |= {"match": match, "rules": override.of(ARENA), "house_rules": house_rules}
    else:
        options["sources"] = sources()
        only_runs = len(runs) == len(paths)
        total = sum(run.results.games for run in runs.values()) if only_runs else None
    with output.progress("games", total) as progress:
        written = write_dataset(folder, progress=progress, **options)
    if output.as_json:
        figures = {name: getattr(written, name) for name in ("decisions", "games", "left_out")}
        output.json({"shards": list(map(str, written.shards)), **figures})
    else:
        output.notice(f"Wrote {written.decisions:,} decisions to {folder}.")
    if written.left_out:
        output.notice(describe_left_out(written.left_out))
