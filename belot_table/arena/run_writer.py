"""Saves a match to a run's file as it is played, or goes on with the run that the file holds."""

import json
import sqlite3
import time
from contextlib import ExitStack
from pathlib import Path

from ..support.errors import printable
from ..support.output_files import AnyPath
from ..support.version import __version__
from . import tally, transcripts
from .fingerprints import Digests, Fingerprint
from .jobs import Batch, Settings
from .results import Results
from .run_file import (
    PATIENCE,
    RunError,
    closing_on_error,
    format_of,
    is_busy,
    only_writer,
    reporting_errors,
)
from .run_format import FORMAT, SCHEMA, Record, read_records, settings_record
from .store import Run

_SAVE_SECONDS = 0.75
_BRIEF_PATIENCE = 0.2
"""The seconds to wait for another program's lock, when a later save can try again."""
_SETTING_NAMES = {
    "move_time": "move time",
    "house_rules": "house rules",
    "files": "contents of the bots' files",
    "revision": "revision of the built-in bots",
}


class RunWriter(Run):
    """A RunWriter adds batches of games to a run. Each save is one transaction.

    It keeps other writers out, but not readers. A reader holds up a commit. The match then goes on,
    and its next save commits both.

    A run of an earlier format is upgraded by the save that first adds games to it.
    """

    def __init__(self, path: AnyPath, settings: Settings, fingerprint: Fingerprint) -> None:
        self._fingerprint = fingerprint
        self._house_rules = settings.house_rules
        self._held_up = False
        self._pending: list[tuple[Batch, Results]] = []
        self._saved_at = time.monotonic()
        self.earlier: Results | None = None
        """The results that the file held when it was opened."""
        self._open(Path(path), _BRIEF_PATIENCE, create=True)
        with reporting_errors(self._file), closing_on_error(self._db), ExitStack() as stack:
            stack.enter_context(only_writer(self._file))
            self._db.execute("BEGIN IMMEDIATE")
            self._is_new = not self._db.execute("SELECT 1 FROM sqlite_master").fetchone()
            self._settings_record = settings_record(settings)
            if not self._is_new:
                records = read_records(self._db)
                self._check_settings(records["settings"])
                self._check_sources(records["sources"])
                self.earlier = self._saved_results()
            self._opening_data_version = self._data_version()
            self._lock = stack.pop_all()

    def begin(self) -> None:
        """Set up a new file. Call it once the bots are known to start."""
        if self._is_new:
            with reporting_errors(self._file):
                for statement in SCHEMA:
                    self._db.execute(statement)
                self._put_settings()
                self._put("release", __version__)
                self._commit()

    def add(self, batch: Batch, results: Results) -> None:
        """Take a batch, with the results up to its end, and save if it is time to."""
        self._pending.append((batch, results))
        if time.monotonic() - self._saved_at >= _SAVE_SECONDS:
            self._save()

    def close(self) -> None:
        """Save what is left, this time waiting for any reader, and close the file."""
        try:
            self._db.execute(f"PRAGMA busy_timeout = {1000 * PATIENCE:.0f}")
            if self._pending:
                self._save()
            elif self._held_up:
                with reporting_errors(self._file):
                    self._commit()
            if self._held_up:
                raise RunError(
                    f"another program is reading {self._name}, so the last games can't be saved; "
                    "close it, and run the same command again"
                )
        finally:
            self._db.close()
            self._lock.close()

    @property
    def _or_house_rules(self) -> str:
        return " or the house rules'" if self._house_rules else ""

    def _check_settings(self, stored: Record) -> None:
        for key, wanted in self._settings_record.items():
            if stored[key] == wanted:
                continue
            difference = _SETTING_NAMES.get(key, key)
            if key == "files":
                difference += self._or_house_rules
            elif key != "rules":
                difference += f" ({stored[key]}, not {wanted})"
            raise RunError(
                printable(
                    f"{self._name} holds a run with other settings: {difference}; "
                    "repeat that run's command, or name another file"
                )
            )

    def _check_sources(self, stored: Digests) -> None:
        """Refuse to go on if a source file of the bots or house rules has changed, or is new."""
        added = (
            printable(f"{file} of {source}")
            for source, files in stored.items()
            for file in self._fingerprint.named.get(source, set()) - files.keys()
        )
        if file := self._fingerprint.merge(stored) or next(added, None):
            raise RunError(
                f"{self._name} holds a run with other contents of the bots' files"
                f"{self._or_house_rules} ({file}); undo the change, or name another file"
            )

    def _save(self) -> None:
        # If this fails the batches are dropped, and the file still holds the last whole save.
        pending, self._pending = self._pending, []
        self._held_up = False
        with reporting_errors(self._file):
            if format_of(self._db) < FORMAT:
                self._put_settings()  # the other records are written anew by every save
            for batch, results in pending:
                self._insert(batch, results)
            self._put("sources", self._fingerprint.digests)
            self._put_progress(results)
            self._commit()
        self._saved_at = time.monotonic()

    def _insert(self, batch: Batch, results: Results) -> None:
        moves = b"" if results._settings.follows_from_seed else batch.transcript
        row = (batch.first, batch.pairs, *results.pairs, transcripts.pack(moves))
        self._db.execute("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?)", row)
        rows = [
            (forfeit.game, str(forfeit.seat), forfeit.reason, forfeit.detail, forfeit.error_tail)
            for forfeit in batch.forfeits
        ]
        self._db.executemany("INSERT INTO forfeits VALUES (?, ?, ?, ?, ?)", rows)

    def _put_settings(self) -> None:
        """Write the settings, and mark the file as being of the current format."""
        self._put("settings", self._settings_record)
        self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _put_progress(self, results: Results) -> None:
        progress = {
            "counters": dict(zip(tally.NAMES, results._total, strict=True)),
            "engine": results.engine,
            "seconds": results.seconds + (self.earlier.seconds if self.earlier else 0),
            "planned_games": results.planned_games,
        }
        self._put("progress", progress)

    def _put(self, key: str, value: object) -> None:
        self._db.execute("INSERT OR REPLACE INTO run VALUES (?, ?)", (key, json.dumps(value)))

    def _commit(self) -> None:
        """Commit and take the write lock again. If a reader is in the way, set `_held_up`."""
        try:
            self._db.execute("COMMIT")
        except sqlite3.OperationalError as error:
            self._held_up = is_busy(error)
            if self._held_up:
                return
            raise
        self._held_up = False
        self._db.execute("BEGIN IMMEDIATE")
        if self._data_version() != self._opening_data_version:
            raise RunError(f"another run has written to {self._name}; run one at a time")

    def _data_version(self) -> int:
        """Return a number that changes whenever another connection commits to the file."""
        return int(self._db.execute("PRAGMA data_version").fetchone()[0])
