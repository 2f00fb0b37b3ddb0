"""Starts the pool in which some work is played: this process, several local ones or a cluster."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Barrier
from os import _exit  # `os._exit` is replaced while a Python bot runs
from typing import Any

from ..bots.outside import process
from ..support.errors import BelotError
from . import arguments
from .batches import Outcome, Work
from .fingerprints import Digests
from .lineup import Lineup
from .pool import Pool

_MOST_JOBS = 256
_MOST_ON_WINDOWS = 61
"""On Windows, `ProcessPoolExecutor` can't wait for more processes than this."""


def pool_for(
    work: Work[Outcome], jobs: int, scheduler: str | None, digests: Digests
) -> contextlib.AbstractContextManager[Pool[Outcome]]:
    """Return the pool that `jobs` or a `scheduler` asks for. `digests` are those of users' code."""
    jobs = checked_jobs(jobs, scheduler)
    if scheduler is not None:
        from .cluster import cluster

        return cluster(work, arguments.text(scheduler, "the scheduler's address"), digests)
    return own_process(work) if jobs == 1 else local_processes(work, jobs)


def checked_jobs(jobs: int, scheduler: str | None) -> int:
    jobs = arguments.count(jobs, "jobs", _MOST_JOBS)
    if scheduler is not None and jobs > 1:
        raise BelotError("a scheduler's workers take the place of jobs; give only one of the two")
    return jobs


@contextlib.contextmanager
def own_process(work: Work[Outcome]) -> Iterator[Pool[Outcome]]:
    """Give a Pool that plays each batch in this process, when the batch is waited for."""
    with Lineup(work.settings) as lineup:
        work.prepare(lineup)

        def submit(first: int, size: int) -> Callable[[], Outcome]:
            return lambda: work.play(first, size, lineup)

        yield Pool(submit, lambda: 1, work.largest_batch)


@contextlib.contextmanager
def local_processes(work: Work[Outcome], workers: int) -> Iterator[Pool[Outcome]]:
    """Give a Pool of worker processes, each of which has started its bots."""
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    if work.compiles:
        with Lineup(work.settings) as lineup:
            work.prepare(lineup)  # compiles once, for all of them to load
    context = multiprocessing.get_context("spawn")
    listening, lifeline = context.Pipe(duplex=False)
    start = work, listening, context.Barrier(workers)
    executor = ProcessPoolExecutor(workers, context, _start_worker, start)

    def on_every_worker(step: Callable[[], None]) -> None:
        futures: list[Future[None]] = [executor.submit(_together, step) for _ in range(workers)]
        for future in futures:
            future.result()

    def submit(first: int, size: int) -> Callable[[], Outcome]:
        return executor.submit(_play, first, size).result

    try:
        on_every_worker(_prepare)
        yield Pool(submit, lambda: 2 * workers, work.largest_batch)
        on_every_worker(_dismiss)
        executor.shutdown()
    except BrokenProcessPool:
        raise BelotError(
            "a worker process died. A Python bot may have crashed it, or a script may lack "
            '`if __name__ == "__main__":` round its call'
        ) from None
    finally:
        lifeline.close()
        executor.shutdown(cancel_futures=True)


_worker: tuple[Work[Any], Lineup, Barrier]
"""Each worker process keeps its work, its bots and the workers' common barrier here."""


def _start_worker(work: Work[Any], lifeline: Connection, barrier: Barrier) -> None:
    global _worker
    _worker = work, Lineup(work.settings), barrier
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # a bot's prints must stay out of the results
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with, args=(lifeline,), daemon=True).start()


def _exit_with(lifeline: Connection) -> None:
    """End this worker and its bots when the pipe closes, as it does however the work ends."""
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    process.kill_all()
    _exit(0)


def _together(step: Callable[[], None]) -> None:
    _worker[2].wait()  # so that each worker takes exactly one of these tasks
    step()


def _prepare() -> None:
    _worker[0].prepare(_worker[1])


def _dismiss() -> None:
    _worker[1].close()


def _play(first: int, size: int) -> Any:
    return _worker[0].play(first, size, _worker[1])
