"""`belot replay`."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from ..render import replays
from ..scenario import runner
from ..table.events import event_records
from ..table.words import Seat
from .options import Override, each_scenario, json_option, paths_argument, rules_option, set_option
from .output import Output, command_output


@click.command()
@paths_argument
@click.option("--seat", metavar="S", help="Show only what this seat sees.")
@rules_option
@set_option
@json_option
def replay(
    paths: list[Path], seat: str | None, rules: str | None, settings: list[str], as_json: bool
) -> None:
    """Replay scenarios and check what they expect.

    One scenario is told in full; several are listed as tests.
    """
    with command_output(as_json) as output:
        viewer = None if seat is None else Seat(seat)
        results = each_scenario(paths, Override(rules, settings), runner.replay, output)
        if as_json:
            for result in results:
                events = list(event_records(result.seen_by(viewer)))
                output.json(replay_record(result) | {"events": events})
                if not result.ok:
                    output.fail()
            return
        first = list(itertools.islice(results, 2))
        if len(first) == 1 and not output.errors:
            output.show(replays.story(first[0], viewer))
            if not first[0].ok:
                output.fail()
        elif first:
            _list_as_tests(itertools.chain(first, results), viewer, output)


def replay_record(result: runner.Replay) -> dict[str, Any]:
    illegal = result.illegal
    return {
        "file": result.scenario.place.file,
        "title": result.scenario.title,
        "ok": result.ok,
        "failures": list(map(str, result.failures)),
        "illegal": illegal
        and {"seat": illegal.seat, "move": illegal.move, "reason": illegal.reason},
    }


def _list_as_tests(results: Iterable[runner.Replay], seat: Seat | None, output: Output) -> None:
    passes = failures = 0
    for file, of_file in itertools.groupby(results, lambda result: result.scenario.place.file):
        before = passes
        for result in of_file:
            if result.ok:
                passes += 1
            else:
                failures += 1
                output.fail()
                output.show(replays.failed(result, seat))
        if passes > before:
            output.show([replays.passed(file, passes - before)])
    output.show([replays.summary(passes, failures, output.errors)])
