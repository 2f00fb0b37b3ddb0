"""`belot compile` fills the cache of compiled code, so that no later command waits for Numba.

Each job here is a tiny real use of a bot, the solver or an environment. That compiles the code with
the very types that later commands will pass to it.
"""

import contextlib
import importlib.util
import os
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import click

from ..kernel.compiler import notices
from ..support.errors import BelotError
from ..table.deal import Deal
from .output import command_output

_Job = Callable[[], object]


def _load_at_the_table(bot: str) -> None:
    from ..bots import load_bot

    load_bot(bot)


def _use_solver() -> None:
    from ..bots.precompile import warm_up_solver

    warm_up_solver()


def _play_in_kernel(bot: str) -> None:
    from ..arena import play_match

    play_match(bot, bot, games=2, engine="kernel")


def _simulate(bot: str) -> None:
    from ..arena import simulate

    simulate(deals=1, bot=bot, engine="kernel")


def _play_in_batch_env(bot: str) -> None:
    from ..rl import batch_env

    batch_env(1, opponents={"E": bot}).reset()


def _sample_hands() -> None:
    from ..bots import sample_hands

    sample_hands(Deal(seed=0).view("S"), 1)


def _write_dataset() -> None:
    from ..rl import write_dataset

    with tempfile.TemporaryDirectory() as folder:
        write_dataset(folder, match=("novice", "novice"), games=2)


def _use_training() -> None:
    if importlib.util.find_spec("torch"):
        from ..bots.master.training.deals import warm_up

        warm_up()


def _uses_of(bot: str) -> list[_Job]:
    uses = _load_at_the_table, _play_in_kernel, _simulate, _play_in_batch_env
    return [partial(use, bot) for use in uses]


# The halves are about equal work, for two processes. Jobs in the same process compile the functions
# that they have in common only once.
_FIRST_HALF: tuple[_Job, ...] = (*_uses_of("master:effort=0"), _use_training)
_SECOND_HALF: tuple[_Job, ...] = (
    *_uses_of("expert:effort=0"),
    *_uses_of("club"),
    partial(_play_in_kernel, "novice"),
    _use_solver,
    _sample_hands,
    _write_dataset,
)


def _run(job: _Job) -> None:
    """Run a job without notices, and fail if the code that it compiled could not be saved."""
    with notices.at_most(0):
        job()
    if notices.not_kept:
        raise BelotError(notices.not_kept.pop())


@contextlib.contextmanager
def _in_another_process(jobs: Sequence[_Job]) -> Iterator[list[Any]]:
    """Start the jobs in a second process, yield their futures, and end that process on leaving."""
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        try:
            yield [pool.submit(_run, job) for job in jobs]
        except BrokenProcessPool:
            raise BelotError("a compiling process died, perhaps for lack of memory") from None
        finally:
            for child in multiprocessing.active_children():
                child.terminate()


@click.command("compile")
def compile_ahead() -> None:
    """Compile the bots, the solver and the environments now, so that no later command waits.

    It is for a Dockerfile or CI, and fails if the result can't be kept.
    """
    with command_output() as output:
        from ..kernel.compiler import cache

        folder = cache.Cache("", "").folder
        if folder is None:
            raise BelotError(cache.ADVICE)
        output.notice(f"Compiling whatever is not yet in {folder}.")
        if (os.cpu_count() or 1) > 1:
            jobs_here, jobs_elsewhere = _FIRST_HALF, _SECOND_HALF
        else:
            jobs_here, jobs_elsewhere = _FIRST_HALF + _SECOND_HALF, ()
        with (
            _in_another_process(jobs_elsewhere) as futures,
            output.progress("entries", len(jobs_here) + len(jobs_elsewhere)) as progress,
        ):
            for done, job in enumerate(jobs_here, 1):
                _run(job)
                progress(done + sum(future.done() for future in futures))
            for awaited in futures:
                awaited.result()
                progress(len(jobs_here) + sum(future.done() for future in futures))
        output.notice("Everything is compiled.")
