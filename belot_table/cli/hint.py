"""`belot hint` advises on the next call or card of a scenario."""

import atexit
import gc
from pathlib import Path

import click
from attrs import asdict

from .. import debug
from ..render.terminal import analyses
from ..render.terminal.replays import scenario_heading
from ..scenario.reader import OpenCards
from ..scenario.runner import Replay
from ..support.language import N_
from .adviser import adviser_option, checked_adviser
from .options import (
    Override,
    json_option,
    pass_output,
    paths_argument,
    rules_option,
    seed_option,
    set_option,
)
from .output import Output
from .solver_answers import Answer, answer_each

_STOPPED_EARLY = N_("{place}: advised up to here. {refusal}")


@click.command()
@paths_argument
@seed_option
@rules_option
@set_option
@json_option
@adviser_option
@pass_output
def hint(output: Output, override: Override, paths: list[Path], seed: int, bot: str | None) -> None:
    """Value each legal call or card where a script stops, from what the seat in turn knows.

    For a call, that seat's five cards are enough.
    """
    # Without this, a fifth of the command's time goes to freeing Numba's objects at exit.
    atexit.register(gc.freeze)
    adviser = checked_adviser(bot)

    def advise(result: Replay) -> Answer:
        advice = debug.hint(result, seed=seed, bot=adviser)
        record = asdict(
            advice, filter=lambda field, value: field.name != "leads" and value is not None
        )
        return record, [*scenario_heading(result.scenario), *analyses.hint_lines(advice)]

    override.open_cards = OpenCards.BEFORE_PLAY
    answer_each(paths, override, advise, _STOPPED_EARLY, output)
