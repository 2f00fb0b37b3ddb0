"""Opens the SQLite file of a stored run safely, and turns SQLite's errors into messages.

A user may name any file by mistake. A file that is not a run is refused, and is left as it was.
"""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from ..support.errors import BelotError, printable
from .run_format import APPLICATION_ID, FORMAT

PATIENCE = 30.0
"""The seconds to wait for another program's lock, when the work can't be put off."""


class RunError(BelotError):
    """A RunError says why a stored run can't be read, or can't be written by this match."""


def connect(path: Path, patience: float, *, create: bool = False) -> sqlite3.Connection:
    """Open a run's file, and refuse one that is no run, is of a later format or is cut short.

    With `create`, the file may also be missing or empty. A match that is killed as it begins
    leaves an empty file.
    """
    with reporting_errors(path):
        is_new = create and (not path.exists() or (path.is_file() and not path.stat().st_size))
        if not is_new and _application_id(path) != APPLICATION_ID:
            raise RunError(f"{printable(str(path))} is not a run database; name another file")
        db = sqlite3.connect(path.absolute(), timeout=patience, isolation_level=None)
        with closing_on_error(db):
            _check_format(db, path)
    return db


@contextlib.contextmanager
def only_writer(path: Path) -> Iterator[None]:
    """Keep other matches from writing to a run, by a lock on an empty database beside it.

    The run's own write lock can't do that, since it is free for a moment at each commit. The system
    lifts the lock if the process is killed, so a lock file that is left behind does no harm.
    """
    lock_file = Path(f"{path.resolve()}-lock")
    with reporting_errors(path):
        lock = sqlite3.connect(lock_file, timeout=0, isolation_level=None)
        with closing_on_error(lock):
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
    try:
        yield
    finally:
        lock.close()
        with contextlib.suppress(OSError):
            if not lock_file.stat().st_size:
                lock_file.unlink()


def is_database(path: Path) -> bool:
    """Return whether the path names an SQLite database that can be read, be it a run or not."""
    try:
        return _application_id(path) is not None
    except (OSError, sqlite3.Error):
        return False


def _application_id(path: Path) -> int | None:
    """Return a database's `application_id`, or None if the file is no database.

    SQLite may change a database that it merely opens: it rolls back a journal, or merges a
    write-ahead log. `immutable` makes it read the file alone, as it lies.
    """
    # SQLite takes a file of up to one byte for a new database. A pipe could not be read again.
    if path.stat().st_size <= 1 or not path.is_file():
        return None
    address = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=ro&immutable=1"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as db:
        try:
            # In the middle of a save, or after a kill there, the header may count pages that are
            # not written yet. With this flag SQLite reads it anyway, and it still can't write.
            db.execute("PRAGMA writable_schema = ON")
            return int(db.execute("PRAGMA application_id").fetchone()[0])
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname == "SQLITE_NOTADB":
                return None
            raise


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    name = printable(str(path))
    if (version := format_of(db)) > FORMAT:
        raise RunError(f"{name} has format {version}, not {FORMAT}; upgrade belot-table")
    # SQLite notices a missing page, but fills a part of one with zeros.
    (page_size,) = db.execute("PRAGMA page_size").fetchone()
    if path.stat().st_size % page_size:
        raise RunError(f"{name} is damaged (its end is cut off)")


@contextlib.contextmanager
def closing_on_error(db: sqlite3.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        db.close()
        raise


@contextlib.contextmanager
def reporting_errors(path: Path) -> Iterator[None]:
    """Turn the errors of SQLite, and those that damaged data causes, into a RunError."""
    try:
        yield
    except (sqlite3.Error, LookupError, TypeError, ValueError) as error:
        name = printable(str(path))
        if is_busy(error):
            raise RunError(f"{name} is in use by another run or program; wait for it") from None
        if isinstance(error, sqlite3.OperationalError):
            advice = "check the path and the free space, and run the same command again"
            raise RunError(f"can't use {name}: {error}; {advice}") from None
        raise RunError(f"{name} is damaged ({printable(str(error))})") from None


def is_busy(error: BaseException) -> bool:
    """Return whether the error means that another connection holds a lock on the file."""
    return getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
