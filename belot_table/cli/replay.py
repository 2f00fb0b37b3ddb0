"""`belot replay` plays scenarios through, and checks the results that they expect."""

import itertools
from collections.abc import Iterable
from pathlib import Path

import click
from rich.text import Text

from ..render.terminal import replays
from ..scenario import runner
from ..scenario.model import Scenario
from ..scenario.sketches import filled_in
from ..table.events import event_records
from ..table.notation.names import naming
from ..table.notation.players import read_seat
from ..table.notation.words import Seat
from .inputs import each_scenario
from .options import Override, json_option, pass_output, paths_argument, rule_options
from .output import Output
from .scenario_records import capot_doubts, replay_record


@click.command()
@paths_argument
@click.option("--seat", metavar="S", help="Show only what this seat sees.")
@rule_options
@json_option
@pass_output
def replay(output: Output, override: Override, paths: list[Path], seat: str | None) -> None:
    """Replay scenarios and check what they expect.

    One scenario is told in full; several are listed as tests. An evening from the Sheet lists
    each match's score.
    """

    def checked(scenario: Scenario) -> runner.Replay:
        result = runner.replay(scenario)
        if not result.ok:
            output.fail()
        return result

    results = each_scenario(paths, override, checked, output)
    if output.as_json:
        for result in results:
            events = list(event_records(result.seen_by(seat)))
            output.json(replay_record(result) | {"events": events})
        return
    first_two = list(itertools.islice(results, 2))
    if len(first_two) == 1 and not output.errors:
        with naming(first_two[0].scenario.players):
            output.show(replays.story(first_two[0], _viewer(first_two[0], seat)))
    elif first_two:
        is_one_file = len(paths) == 1 and not paths[0].is_dir()
        _list_as_tests(itertools.chain(first_two, results), seat, output, with_scores=is_one_file)


def _viewer(result: runner.Replay, seat: str | None) -> Seat | None:
    """Read `--seat`, which may be the name of one of this scenario's players."""
    return None if seat is None else read_seat(seat, result.scenario.players)


def _list_as_tests(
    results: Iterable[runner.Replay], seat: str | None, output: Output, *, with_scores: bool
) -> None:
    """Print each failure in full, a line for each file with passes, and the totals.

    `with_scores` adds a line for each match that is kept as on a score sheet.
    """
    all_passes = all_failures = 0
    for file, file_results in itertools.groupby(results, lambda result: result.scenario.place.file):
        passes = failures = sketches = 0
        scores: list[Text] = []
        notes: dict[str, None] = {}  # a set that keeps its order
        for result in file_results:
            viewer = _viewer(result, seat)
            passes += result.ok
            sketches += bool(filled_in(result.scenario.deals))
            if result.ok:
                notes |= dict.fromkeys(
                    [*runner.replay_warnings(result.scenario), *capot_doubts(result)]
                )
                scores += replays.sheet_score(result) if with_scores else ()
            else:
                failures += 1
                with naming(result.scenario.players):
                    output.show(replays.failed(result, viewer))
        if passes:
            scenarios = passes + failures + output.unreadable[file]
            output.show([replays.file_line(file, passes, scenarios, sketches)])
            output.show(scores)
            output.show(Text(f"      {line}", "yellow") for line in notes)
        all_passes, all_failures = all_passes + passes, all_failures + failures
    output.show([replays.summary(all_passes, all_failures, output.errors)])
