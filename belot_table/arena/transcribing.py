"""The games of a match as transcripts, one after another, in flat memory."""

from collections.abc import Iterator

from . import pools, transcripts
from .jobs import Job, Settings, pick_engine

_MOST_PAIRS = 256


def transcribed(settings: Settings, games: int) -> Iterator[bytes]:
    job = Job(settings, pick_engine(settings, None, needs_events=False), transcribe=True)
    first, pairs, end = 0, 1, (games + 1) // 2
    with pools.own_process(job) as pool:
        while first < end:
            batch = pool.submit(first, min(pairs, end - first))()
            yield from transcripts.split_games(batch.transcript)[: games - 2 * first]
            first += batch.pairs
            if batch.seconds < pool.batch_seconds / 2:
                pairs = min(2 * pairs, _MOST_PAIRS)
