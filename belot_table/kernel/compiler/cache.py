"""The cache of compiled code on disk has a file for each function, named after all that went into
it.

A file is written whole, read whole and never changed. So any processes, installs and versions may
share a folder, and a file that is damaged or removed is only a cache miss. Numba's own cache
is not used, since it misses edits in other files, runs damaged code and never shrinks.
"""

import contextlib
import hashlib
import os
import secrets
import time
import zlib
from pathlib import Path

import numba
from platformdirs import user_cache_path

ADVICE = "To keep the result, set NUMBA_CACHE_DIR to a folder that can be written."
DAYS_KEPT = 30
_PACKAGE = Path(__file__).absolute().parents[2]
_SUFFIX = ".compiled"


class Cache:
    """A Cache reads and writes the machine code of one function.

    The file is named by `name` and a hash of `key`, which holds whatever else the code depends on.
    """

    def __init__(self, name: str, key: str) -> None:
        self._file = f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}{_SUFFIX}"
        self._folders = [_PACKAGE / "__pycache__", user_cache_path(_PACKAGE.name, appauthor=False)]
        if numba.config.CACHE_DIR:
            self._folders.insert(0, Path(numba.config.CACHE_DIR, _PACKAGE.name))
        self.folder = next(filter(_can_be_written, self._folders), None)
        """The folder that new code goes to, or None if no folder can be written."""

    def read(self) -> bytes | None:
        """Return the cached code, or None if there is no sound copy.

        It is looked for in the folder that new code goes to, and in those that are read-only.
        """
        for folder in self._folders:
            path = folder / self._file
            # Numba would run damaged machine code. zlib's checksum refuses it.
            with contextlib.suppress(OSError, zlib.error):
                if path.exists() and (folder == self.folder or not _can_be_written(folder)):
                    code = zlib.decompress(path.read_bytes())
                    with contextlib.suppress(OSError):
                        os.utime(path)
                    return code
        return None

    def write(self, code: bytes) -> None:
        """Store the code atomically, and then remove files that have long gone unused."""
        assert self.folder
        # The code is written under a temporary name, so that no reader sees half a file.
        draft = self.folder / f"draft-{secrets.token_hex(8)}{_SUFFIX}"
        try:
            draft.write_bytes(zlib.compress(code, level=0))
            draft.replace(self.folder / self._file)
        finally:
            draft.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            _remove_unused(self.folder)


def _can_be_written(folder: Path) -> bool:
    """Test a folder by making one file in it.

    `tempfile` won't do, since it would retry for ever on Windows (CPython issue 66305).
    """
    probe = folder / f"probe-{secrets.token_hex(8)}{_SUFFIX}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError:
        return False
    return True


def _remove_unused(folder: Path) -> None:
    """Remove the folder's compiled files that nobody has used for `DAYS_KEPT` days.

    The time of access counts too, since a reader who may not write can't update the other one.
    """
    for file in folder.glob(f"*{_SUFFIX}"):
        with contextlib.suppress(OSError):  # another process was first, or the file is not ours
            times = file.stat()
            if time.time() - max(times.st_atime, times.st_mtime) >= DAYS_KEPT * 86_400:
                file.unlink()
