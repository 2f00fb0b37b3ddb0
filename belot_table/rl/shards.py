"""A folder of `.npz` files, filled through one buffer."""

from pathlib import Path

import numpy as np

from ..errors import BelotError, printable
from .decisions import new_rows

ROWS = 2**16


class Shards:
    """A game is never split between two. `rows` has `used` rows that wait to be written."""

    def __init__(self, folder: Path, width: int, compress: bool) -> None:
        if folder.exists() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise BelotError(printable(f"{folder} is not empty; name a new folder"))
        self._folder, self._width = folder, width
        self._save = np.savez_compressed if compress else np.savez
        self.rows, self.used = new_rows(ROWS, width), 0
        self.files: list[Path] = []
        self.written = 0

    def make_room(self, rows: int) -> None:
        if self.used + rows > len(self.rows.seat):
            self.flush()
        if rows > len(self.rows.seat):
            self.rows = new_rows(rows, self._width)

    def flush(self) -> None:
        if not self.used:
            return
        arrays = {name: column[: self.used] for name, column in self.rows._asdict().items()}
        arrays["return"] = arrays.pop("lead")
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / f"shard-{len(self.files):06}.npz"
        draft = path.with_name(f".{path.name}.tmp")
        try:
            with draft.open("wb") as file:
                self._save(file, **arrays)
            draft.replace(path)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        finally:
            draft.unlink(missing_ok=True)
        self.files.append(path)
        self.written, self.used = self.written + self.used, 0
