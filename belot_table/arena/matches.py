"""Plays a match of many games between two bots, and stores or resumes it if asked to."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from ..bots.outside.bot import MOVE_TIME
from ..rules.options import Rules
from ..support.errors import BelotError
from ..support.output_files import AnyPath, FileKind, write_output
from ..table.listeners.loader import HouseRules
from . import arguments, pools, tally
from .batches import match_work
from .fingerprints import Fingerprint
from .jobs import MOST_GAMES, Batch, Engine, Job, Settings, pick_engine
from .played_games import games_in
from .results import MOST_FORFEITS_KEPT, Results
from .run_file import RunError
from .run_writer import RunWriter
from .statistics import Pairs, SequentialTest


def play_match(
    a: str,
    b: str,
    *,
    games: int = 1000,
    seed: int = 0,
    rules: Rules | str = "arena",
    house_rules: HouseRules = (),
    sprt: tuple[float, float] | None = None,
    move_time: float = MOVE_TIME,
    engine: Engine | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: AnyPath | None = None,
    record: AnyPath | None = None,
    forfeits: AnyPath | None = None,
    progress: Callable[[int], object] | None = None,
) -> Results:
    """Play games between bots `a` and `b` in pairs, on the same cards with the teams swapped.

    The keywords are the flags of `belot match`. `progress` is called with the number of games done
    so far. An odd number of games is rounded up, to make whole pairs.

    >>> results = play_match("novice", "random", games=3, engine="table")
    >>> results.games, sum(results.wins), sum(results.pairs)
    (4, 4, 2)
    """
    games = arguments.count(games, "games", MOST_GAMES)
    jobs = pools.checked_jobs(jobs, scheduler)
    arguments.check_optional_paths(out=out, record=record, forfeits=forfeits)
    arguments.check_progress(progress)
    test = _sequential_test(sprt)
    settings = Settings((a, b), seed, rules, move_time, test, house_rules)
    chosen_engine = pick_engine(settings, engine, prefer_table=record is not None)
    keeps_moves = record is not None or (out is not None and not settings.follows_from_seed)
    job = Job(
        settings, chosen_engine, keeps_moves or not settings.built_in, keep_rows=test is not None
    )
    wanted_pairs = (games + 1) // 2
    fingerprint = Fingerprint(settings.code_names)

    with contextlib.ExitStack() as stack:
        store = None if out is None else stack.enter_context(RunWriter(out, settings, fingerprint))
        results = evolve(
            _starting_point(job, store, wanted_pairs),
            planned_games=2 * wanted_pairs,
            file=None if out is None else Path(out),
            forfeit_folder=None if forfeits is None else Path(forfeits),
        )
        if record is not None:
            _record_stored_games(store, results.games, record)
        if sum(results.pairs) == wanted_pairs or (test and test.verdict(results.pairs)):
            return results
        pool = stack.enter_context(
            pools.pool_for(match_work(job), jobs, scheduler, fingerprint.digests)
        )
        if store:
            store.begin()
        start = time.perf_counter()
        for batch in pool.in_order(sum(results.pairs), wanted_pairs):
            fingerprint.check(batch.digests)
            if test:
                batch = _up_to_the_verdict(test, results.pairs, batch)
            results = _with_batch(results, job, batch, time.perf_counter() - start)
            _write_scenarios(batch, results, record)
            if store:
                store.add(batch, results)
            if progress:
                progress(results.games)
            if test and test.verdict(results.pairs):
                break
    return results


def _sequential_test(sprt: tuple[float, float] | None) -> SequentialTest | None:
    elos = () if sprt is None else arguments.several(sprt, "sprt")
    if len(elos) not in (0, 2):
        raise BelotError("sprt must be two Elo differences, such as (0, 10)")
    return SequentialTest(*(arguments.number(elo, "an Elo") for elo in elos)) if elos else None


def _starting_point(job: Job, store: RunWriter | None, wanted_pairs: int) -> Results:
    """Return the results to go on from: those of the stored run, or else empty ones."""
    earlier = store.earlier if store else None
    if earlier is None:
        return Results(job.settings, (0,) * tally.WIDTH, job.engine, 0.0)
    if earlier.games > 2 * wanted_pairs:
        raise RunError(
            f"the stored run already has {earlier.games} games; ask for that many or more, "
            "or read it with `belot report`"
        )
    return Results(
        job.settings, earlier._total, earlier.engine, 0.0, earlier.forfeits, earlier.games
    )


def _up_to_the_verdict(test: SequentialTest, before: Pairs, batch: Batch) -> Batch:
    """Cut the batch after the pair that decides the test, so that its size changes no result."""
    counts = list(before)
    for done, row in enumerate(batch.rows, 1):
        counts[row[tally.column(tally.WINS, 0)]] += 1
        if test.verdict(Pairs(*counts)):
            return batch.head(done)
    return batch


def _with_batch(results: Results, job: Job, batch: Batch, seconds: float) -> Results:
    total = tuple(tally.total([results._total, batch.total]))
    forfeits = (*results.forfeits, *batch.forfeits)[:MOST_FORFEITS_KEPT]
    return evolve(results, total=total, engine=job.engine, seconds=seconds, forfeits=forfeits)


def _game_file(folder: AnyPath, game: int) -> Path:
    return Path(folder, f"game-{game:06}.yaml")


def _record_stored_games(store: RunWriter | None, games: int, record: AnyPath) -> None:
    """Make the folder of scenarios, and write the games that were played before resuming."""
    Path(record).mkdir(parents=True, exist_ok=True)
    if store:
        for game in range(1, games + 1):
            write_output(_game_file(record, game), store.export(game), FileKind.SCENARIOS)


def _write_scenarios(batch: Batch, results: Results, record: AnyPath | None) -> None:
    """Write the batch's games to `record`, and the positions of the forfeits that are kept."""
    folder = results.forfeit_folder
    if record is None and not (folder and set(batch.forfeits) & set(results.forfeits)):
        return
    for game in games_in(results._settings, batch.first, batch.transcript, batch.forfeits):
        if record is not None:
            write_output(_game_file(record, game.number), game.text(), FileKind.SCENARIOS)
        if folder and game.forfeit and game.forfeit in results.forfeits:
            folder.mkdir(parents=True, exist_ok=True)
            write_output(folder / game.forfeit.file_name, game.last_deal_text(), FileKind.SCENARIOS)
