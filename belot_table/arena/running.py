"""A match of many games between two bots."""

import time
from collections.abc import Callable
from pathlib import Path

from ..scenario.files import AnyPath, save
from ..scenario.writer import record as scenario_of
from ..table.options import Rules, as_rules
from . import table_games, tally, transcripts
from .jobs import Batch, Engine, Job, Settings, pick_engine
from .results import Results
from .statistics import Pairs


def _play(job: Job, first: int, pairs: int) -> Batch:
    if job.engine == "table":
        return table_games.play_batch(job, first, pairs)
    from . import kernel_games

    return kernel_games.play_batch(job, first, pairs)


def play_match(
    a: str,
    b: str,
    *,
    games: int = 1000,
    seed: int = 0,
    rules: Rules | str = "arena",
    engine: Engine | None = None,
    record: AnyPath | None = None,
    progress: Callable[[int], object] | None = None,
) -> Results:
    """Play games in pairs, on the same cards with the teams swapped."""
    settings = Settings((a, b), seed, as_rules(rules))
    job = Job(settings, pick_engine(settings, engine, record is not None), record is not None)
    if record is not None:
        Path(record).mkdir(parents=True, exist_ok=True)
    _play(job, 0, 0)
    total, done, start = [0] * tally.WIDTH, 0, time.perf_counter()
    while left := (games + 1) // 2 - done:
        batch = _play(job, done, min(left, 5 if job.transcribe or job.engine == "table" else 5000))
        for game, moves in enumerate(transcripts.split_games(batch.transcript), 2 * done):
            match = transcripts.decode(moves, seed, game, settings.rules)
            save(Path(record or "", f"game-{game + 1:06}.yaml"), scenario_of(match))
        total, done = [*map(sum, zip(total, batch.total, strict=True))], done + batch.pairs
        if progress:
            progress(2 * done)
    pairs = Pairs(*total[tally.PAIRS_LOST : tally.PAIRS_LOST + 3])
    seconds = time.perf_counter() - start
    return Results((a, b), pairs, total[tally.DEALS], total[tally.PLAYED], seconds, job.engine)
