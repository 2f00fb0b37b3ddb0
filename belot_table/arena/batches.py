"""`Work` is something that is played in batches, such as a match's games or a simulation's deals.

A cluster's worker first checks that it has the same code as the machine that started the work.
"""

import functools
import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from attrs import frozen

from ..bots.base import BotError
from ..support import usercode
from ..support.errors import BelotError, printable
from ..support.version import __version__
from . import table_games
from .fingerprints import Digests
from .jobs import Batch, Job, Settings
from .lineup import Lineup

_MOST_PAIRS = {"table": 500, "kernel": 10_000}


class Timed(Protocol):
    @property
    def seconds(self) -> float: ...


Outcome = TypeVar("Outcome", bound=Timed)


@frozen
class Work(Generic[Outcome]):
    """Work says how to play a batch. It is sent to other processes, so it must pickle."""

    settings: Settings
    """These name the bots and the house rules that a `Lineup` must load."""
    prepare: Callable[[Lineup], object]
    """This loads all that is needed, so that failures come at once and timings are clean."""
    play: Callable[[int, int, Lineup], Outcome]
    """This takes the number of the batch's first item, from 0, and the number of its items."""
    compiles: bool
    largest_batch: int


def match_work(job: Job) -> Work[Batch]:
    """Return the work of a match, whose items are pairs of games."""
    steps = functools.partial(_prepare, job), functools.partial(_play, job)
    return Work(job.settings, *steps, job.engine == "kernel", _MOST_PAIRS[job.engine])


def _prepare(job: Job, lineup: Lineup) -> None:
    if job.engine == "kernel":
        _play(job, 0, 0, lineup)
    else:
        lineup.house_rules()
        lineup.seated(0)
        lineup.seated(1)


def _play(job: Job, first: int, pairs: int, lineup: Lineup) -> Batch:
    if job.engine == "table":
        return table_games.play_batch(job, first, pairs, lineup)
    from . import kernel_games

    return kernel_games.play_batch(job, first, pairs)


@functools.cache
def release(package: Path = Path(__file__).parent.parent) -> str:
    """Return the version, with a digest of the source and of the bots' weights.

    Two checkouts can share a version number.
    """
    digest = hashlib.sha256()
    for file in sorted(package.rglob("*.py")):
        digest.update(file.read_text(encoding="utf-8").encode())
    for file in sorted(package.rglob("*.npz")):
        digest.update(file.read_bytes())
    return f"{__version__} (source {digest.hexdigest()[:8]})"


@frozen
class Requirements:
    """Requirements are the code that a worker must have, to play the games as they would go
    here."""

    release: str
    files: dict[str, str]
    """The digests of the files that the bots' and house rules' names mention."""
    digests: Digests
    """The digests of the Python source, with the files that it imports."""


def play_remotely(required: Requirements, work: Work[Outcome], first: int, size: int) -> Outcome:
    """Play a batch on a cluster's worker.

    The worker outlives the work, so the bots are started for this batch and end with it.
    """
    if release() != required.release:
        raise BelotError(
            f"a worker has belot-table version {release()}, and this is {required.release}; "
            "install the same version on every worker"
        )
    # What the worker has imported for earlier tasks may be stale, so none of it is shared.
    with Lineup(work.settings, shared=False) as lineup:
        work.prepare(lineup)
        for file in _differing_files(required, work.settings):
            raise BotError(f"{printable(file)} is not the file that the run began with")
        return work.play(first, size, lineup)


def _differing_files(required: Requirements, settings: Settings) -> Iterator[str]:
    """Yield the files that are not the same on this worker as where the work was started."""
    for source, digests in required.digests.items():
        here = usercode.find(source, shared=False).sources
        for file, digest in digests.items():
            if here.digest(file) != digest:
                yield f"{file} of {source}"
    with usercode.outside():  # a bot in another thread may have changed the working folder
        files = settings.file_digests()
    scripts = required.files.keys() - required.digests.keys()
    yield from (file for file in scripts if files.get(file) != required.files[file])
