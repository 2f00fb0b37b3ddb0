"""What a match between two bots came to."""

from typing import Any

from attrs import frozen

from . import statistics


@frozen
class Results:
    """Pairs of figures are A's, then B's. Rates are A's."""

    bots: tuple[str, str]
    pairs: statistics.Pairs
    deals: int
    played_deals: int
    seconds: float
    engine: str

    @property
    def games(self) -> int:
        return 2 * sum(self.pairs)

    @property
    def wins(self) -> tuple[int, int]:
        return 2 * self.pairs.won + self.pairs.split, 2 * self.pairs.lost + self.pairs.split

    @property
    def win_rate(self) -> float:
        return statistics.win_rate(self.pairs)

    @property
    def interval(self) -> tuple[float, float]:
        return statistics.rate_interval(self.pairs)

    def as_json(self) -> dict[str, Any]:
        names = (
            "games",
            "wins",
            "deals",
            "played_deals",
            "win_rate",
            "interval",
            "seconds",
            "engine",
        )
        return {name: getattr(self, name) for name in names}
