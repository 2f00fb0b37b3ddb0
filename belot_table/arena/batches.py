"""The work that a process is given, whichever engine it takes and wherever the process runs."""

import functools
import hashlib
from pathlib import Path

from ..table.errors import BelotError
from ..version import __version__
from . import table_games
from .crew import Crew
from .jobs import Batch, Job


def prepare(job: Job, crew: Crew) -> None:
    """Load the kernel or start the bots, so that failures come at once and timings are clean."""
    if job.engine == "kernel":
        play(job, 0, 0, crew)
    else:
        crew.seated(0)
        crew.seated(1)


def play(job: Job, first: int, pairs: int, crew: Crew) -> Batch:
    if job.engine == "table":
        return table_games.play_batch(job, first, pairs, crew)
    from . import kernel_games

    return kernel_games.play_batch(job, first, pairs)


@functools.cache
def release() -> str:
    """The version, with a digest of the source: two checkouts can share a version number."""
    digest = hashlib.sha256()
    package = Path(__file__).parent.parent
    for file in sorted(package.rglob("*.py")):
        digest.update(file.read_text(encoding="utf-8").encode())
    for file in sorted(package.rglob("*.npy")):
        digest.update(file.read_bytes())
    return f"{__version__} (source {digest.hexdigest()[:8]})"


def play_remotely(expected_release: str, job: Job, first: int, pairs: int) -> Batch:
    """On a worker that outlives the run, so that the bots must end with the batch."""
    if release() != expected_release:
        raise BelotError(
            f"a worker has belot-table version {release()}, and this is {expected_release}; "
            "install the same version on every worker"
        )
    with Crew(job.settings) as crew:
        prepare(job, crew)
        return play(job, first, pairs, crew)
