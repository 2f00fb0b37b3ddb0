"""A match of many games between two bots."""

import time
from collections.abc import Callable
from pathlib import Path

from ..scenario.files import AnyPath, save
from ..scenario.writer import record as scenario_of
from ..table.options import Rules, as_rules
from ..table.words import TEAMS
from .results import Results
from .statistics import Pairs
from .table_games import play_game


def play_match(
    a: str,
    b: str,
    *,
    games: int = 1000,
    seed: int = 0,
    rules: Rules | str = "arena",
    record: AnyPath | None = None,
    progress: Callable[[int], object] | None = None,
) -> Results:
    """Play games in pairs, on the same cards with the teams swapped."""
    if record is not None:
        Path(record).mkdir(parents=True, exist_ok=True)
    pairs, deals, played, start = [0, 0, 0], 0, 0, time.perf_counter()
    for pair in range((games + 1) // 2):
        won = 0
        for game in (2 * pair, 2 * pair + 1):
            match = play_game((a, b), as_rules(rules), seed, game)
            won += match.winner is TEAMS[game & 1]
            deals += len(match.deals)
            played += sum(deal.contract is not None for deal in match.deals)
            if record is not None:
                title = f"Game {game + 1} of seed {seed}: {a} ({TEAMS[game & 1]}) against {b}"
                save(Path(record, f"game-{game + 1:06}.yaml"), scenario_of(match, title=title))
        pairs[won] += 1
        if progress:
            progress(2 * pair + 2)
    return Results((a, b), Pairs(*pairs), deals, played, time.perf_counter() - start)
