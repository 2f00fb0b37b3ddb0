"""The household's games, in one SQLite file."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from attrs import asdict, evolve
from flask import abort, current_app

from ..errors import BelotError, printable
from ..language import _
from .games import Game

MOST_GAMES = 50


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        self._file = folder / "games.db"
        with self._transaction() as db:
            db.execute("CREATE TABLE IF NOT EXISTS games (id PRIMARY KEY, version, changed, game)")

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with contextlib.closing(sqlite3.connect(self._file)) as db, db:
                yield db
        except sqlite3.Error as error:
            template = _("games can't be kept in {file}: {cause}; try another --folder")
            raise BelotError(printable(template.format(file=self._file, cause=error))) from None

    def games(self) -> list[Game]:
        """The one that was changed last comes first."""
        with self._transaction() as db:
            rows = db.execute("SELECT game FROM games ORDER BY changed DESC").fetchall()
        return [Game(**json.loads(text)) for (text,) in rows]

    def game(self, name: str) -> Game | None:
        with self._transaction() as db:
            row = db.execute("SELECT game FROM games WHERE id = ?", [name]).fetchone()
        return Game(**json.loads(row[0])) if row else None

    def add(self, game: Game) -> None:
        """One that is there already stays as it is."""
        with self._transaction() as db:
            row = game.id, game.version, time.time(), json.dumps(asdict(game))
            db.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)", row)
            if db.execute("SELECT count(*) FROM games").fetchone()[0] > MOST_GAMES:
                template = _("The table keeps {most} games at most. Remove one to start another.")
                raise BelotError(template.format(most=MOST_GAMES))

    def change(self, game: Game) -> Game:
        """Keeps it as the next version, unless another tab was first. Returns what is kept."""
        changed = evolve(game, version=game.version + 1)
        with self._transaction() as db:
            db.execute(
                "UPDATE games SET version = ?, changed = ?, game = ? WHERE id = ? AND version = ?",
                (changed.version, time.time(), json.dumps(asdict(changed)), game.id, game.version),
            )
        return self.game(game.id) or abort(404)

    def remove(self, name: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", [name])


def store() -> Store:
    kept: Store = current_app.extensions["store"]
    return kept


def stored_game(name: str, kind: str) -> Game:
    game = store().game(name)
    return game if game and game.kind == kind else abort(404)
