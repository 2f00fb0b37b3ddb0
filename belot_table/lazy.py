"""Public names whose module is slow to import, and is not needed by every user of its package."""

import importlib
from collections.abc import Callable, Collection
from typing import Any


def lazy_names(module: str, names: Collection[str]) -> Callable[[str], Any]:
    """A `__getattr__` for a package, which imports the module when a name is asked for."""

    def find(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {module.rpartition('.')[0]!r} has no attribute {name!r}")
        return getattr(importlib.import_module(module), name)

    return find
