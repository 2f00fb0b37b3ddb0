"""Plays the batches of a match or a simulation on a Dask cluster, for `--scheduler`."""

import concurrent.futures
import contextlib
import copy
import platform
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from ..bots.base import BotError
from ..support.errors import BelotError, printable, quoted
from . import batches
from .batches import Outcome, Work
from .fingerprints import Digests
from .pool import Pool

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 30


class ClusterError(BelotError):
    """A ClusterError says why a scheduler or a worker can't take part in the match."""


@contextlib.contextmanager
def cluster(work: Work[Outcome], address: str, digests: Digests) -> Iterator[Pool[Outcome]]:
    """Connect to the scheduler at `address`, check its workers, and give a Pool that uses them."""
    files = work.settings.file_digests()
    required = batches.Requirements(batches.release(), files, copy.deepcopy(digests))
    with _connect(address) as client:
        scheduler = _Scheduler(client, address, work, required)
        scheduler.check_workers()
        # Outside bots start anew for each batch here, so batches are longer.
        yield Pool(scheduler.submit, lambda: 2 * scheduler.threads, work.largest_batch, 1.0)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise ClusterError("a cluster needs Dask; install belot-table's `cluster` extra") from None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of other packages' versions; ours is checked below
            return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ClusterError(
            f"can't reach a scheduler at {quoted(address)} ({printable(str(error))}); start one "
            "with `dask scheduler`, and give the address that it prints"
        ) from None


class _Scheduler:
    """A _Scheduler sends the batches of some work to Dask, and turns Dask's failures into
    messages."""

    def __init__(
        self, client: Any, address: str, work: Work[Any], required: batches.Requirements
    ) -> None:
        self._required = required
        self._client = client
        self._address = address
        self._work = work
        self._executor = client.get_executor(pure=False)
        self._counted_at = 0.0
        self.threads = 0

    def check_workers(self) -> None:
        """Refuse the cluster unless every worker has our Python and release, and starts the
        bots."""

        def release_there() -> str:
            # Nested, so that it is sent by value and runs where the package is missing.
            try:
                return str(__import__("importlib").import_module(module).release())
            except Exception as error:
                return f"no usable version ({error})"

        module = batches.__name__
        self._count_threads()
        self._check_pythons()
        for worker, release in self._client.run(release_there, on_error="ignore").items():
            if release != batches.release():
                raise ClusterError(
                    f"worker {printable(worker)} has belot-table {printable(release)}, and this is "
                    f"version {batches.release()}; install the same version on every worker"
                )
        # Every worker tries the bots, since one that lacks them might get no batch for a while.
        trials = [
            self._client.get_executor(
                pure=False, workers=[worker], allow_other_workers=True
            ).submit(batches.play_remotely, self._required, self._work, 0, 0)
            for worker in self._client.nthreads()
        ]
        for trial in trials:
            self._wait(trial)

    def _check_pythons(self) -> None:
        """Check this before sending a function by value, which crashes another Python version."""
        ours = platform.python_version()
        for worker, theirs in self._client.run(platform.python_version, on_error="ignore").items():
            if theirs.split(".")[:2] != ours.split(".")[:2]:
                raise ClusterError(
                    f"worker {printable(worker)} has Python {printable(theirs)}, and this is "
                    f"Python {ours}; use the same version on every worker"
                )

    def submit(self, first: int, size: int) -> Callable[[], Any]:
        """Send a batch off, and return a function that waits for it."""
        try:
            task = (batches.play_remotely, self._required, self._work, first, size)
            future = self._executor.submit(*task)
        except Exception as error:
            raise self._failure(error) from None
        return lambda: self._wait(future)

    def _wait(self, future: "concurrent.futures.Future[Any]") -> Any:
        while True:
            if time.monotonic() - self._counted_at > 2:
                self._count_threads()
            if concurrent.futures.wait([future], timeout=1).done:
                break
        try:
            return future.result()
        except BotError as error:
            raise ClusterError(
                f"on a worker, {error}; every worker needs the same files of the bots"
            ) from None
        except BelotError:
            raise
        except Exception as error:
            raise self._failure(error) from None

    def _count_threads(self) -> None:
        """Count the workers' threads anew. If there are none, wait a while for a worker to join."""
        deadline = time.monotonic() + _WORKER_SECONDS
        while True:
            try:
                self.threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise self._failure(error) from None
            self._counted_at = time.monotonic()
            if self.threads:
                return
            if self._counted_at > deadline:
                raise ClusterError(
                    f"the scheduler at {quoted(self._address)} has had no worker for "
                    f"{_WORKER_SECONDS} s; start one with `dask worker ADDRESS`"
                )
            time.sleep(0.2)

    def _failure(self, error: Exception) -> ClusterError:
        return ClusterError(
            f"the cluster at {quoted(self._address)} failed "
            f"({type(error).__name__}: {printable(str(error))[:300]}); check its logs"
        )
