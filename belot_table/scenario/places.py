"""Places in files, and the error that names one."""

from typing import NamedTuple

from ..errors import BelotError, printable


class Place(NamedTuple):
    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{printable(self.file)}:{self.line}:{self.column}"


NOWHERE = Place("<scenario>")


class ScenarioError(BelotError, ValueError):
    """A scenario that can't be read. Its text is `file:line:column: cause; fix`."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(place, message)
        self.place = place
        self.message = message
        self.start = place
        """Where the scenario that has the fault starts, as far as that is known."""

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"
