"""`simulate` answers a question by playing deals. `Simulation` does its work, batch by batch."""

import contextlib
import functools
import io
import time
from collections.abc import Callable, Iterable, Iterator

from ...bots.outside.bot import MOVE_TIME
from ...rules.options import Rules, as_rules
from ...scenario.files import scan, scan_pipe
from ...scenario.model import Scenario, SketchScript, code_of
from ...scenario.places import ScenarioError
from ...scenario.reader import OpenCards
from ...support.errors import BelotError, listed
from ...support.output_files import AnyPath
from ...table.deal import Deal
from ...table.listeners.loader import HouseRules
from .. import arguments, pools
from ..batches import Work
from ..fingerprints import Fingerprint
from ..jobs import Engine, Settings
from ..lineup import Lineup
from . import samples
from .figures import Arm, arms_of
from .question import Question, new_question
from .samples import Sums
from .table_play import play_deal

MOST_DEALS = 10**12
_LARGEST_BATCH = {"table": 500, "kernel": 4000}
Texts = str | Iterable[str]


def simulate(
    scenario: Scenario | AnyPath | None = None,
    *,
    deals: int = 10_000,
    bot: str = "club",
    opponent: str | None = None,
    count: Texts = (),
    given: Texts = (),
    unless: Texts = (),
    try_: Texts = (),
    versus: Rules | str | None = None,
    with_: HouseRules = (),
    withhold: str | None = None,
    natural_calls: bool = False,
    by: Texts = (),
    mean: Texts = (),
    whole_match: bool = False,
    seed: int = 0,
    rules: Rules | str | None = None,
    house_rules: HouseRules = (),
    move_time: float = MOVE_TIME,
    engine: Engine | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    tables: AnyPath | None = None,
    progress: Callable[[int], object] | None = None,
) -> list[Arm]:
    """Play deals, and return the figures of each arm. The keywords are the flags of `belot
    simulate`.

    `--try` and `--with` are `try_` and `with_`. `progress` is called with the deals played so far.

    Some seat holds the king and queen of hearts in 7 deals of 31:

    >>> from belot_table import loads
    >>> [hearts] = loads("{sketch: true, contract: hearts by S}")
    >>> both = ["belot_announced", "belot_lost"]
    >>> [arm] = simulate(hearts, deals=300, bot="random", count=both, engine="table")
    >>> round(sum(count.share.mean for count in arm.counts.values()), 1)
    0.2
    """
    question = question_of(
        scenario,
        bot=bot,
        opponent=opponent,
        count=count,
        given=given,
        unless=unless,
        try_=try_,
        versus=versus,
        with_=with_,
        withhold=withhold,
        natural_calls=natural_calls,
        by=by,
        mean=mean,
        whole_match=whole_match,
        seed=seed,
        rules=rules,
        house_rules=house_rules,
        move_time=move_time,
        engine=engine,
    )
    simulation = Simulation(question)
    simulation.run(deals, jobs=jobs, scheduler=scheduler, tables=tables, progress=progress)
    return simulation.arms()


def question_of(
    scenario: Scenario | AnyPath | None,
    *,
    bot: str = "club",
    opponent: str | None = None,
    count: Texts = (),
    given: Texts = (),
    unless: Texts = (),
    try_: Texts = (),
    versus: Rules | str | None = None,
    with_: HouseRules = (),
    withhold: str | None = None,
    natural_calls: bool = False,
    by: Texts = (),
    mean: Texts = (),
    whole_match: bool = False,
    seed: int = 0,
    rules: Rules | str | None = None,
    house_rules: HouseRules = (),
    move_time: float = MOVE_TIME,
    engine: Engine | None = None,
) -> Question:
    """Return the question that the keywords of `simulate` ask."""
    start = _scenario(scenario, None if rules is None else as_rules(rules))
    house_rules = arguments.several(house_rules, "house_rules") or code_of(start)
    bots = bot, bot if opponent is None else opponent
    return new_question(
        start,
        Settings(bots, seed, start.rules if rules is None else rules, move_time, None, house_rules),
        count=_texts(count, "count"),
        given=_texts(given, "given"),
        unless=_texts(unless, "unless"),
        tries=_texts(try_, "try_"),
        versus=None if versus is None else as_rules(versus),
        with_rules=arguments.house_rule_names([with_] if isinstance(with_, str) else with_),
        withhold=withhold,
        natural_calls=natural_calls,
        by=_texts(by, "by"),
        mean=_texts(mean, "mean"),
        whole_match=whole_match,
        engine=engine,
    )


def _texts(given: Texts, what: str) -> list[str]:
    values = [given] if isinstance(given, str) else arguments.several(given, what)
    return [arguments.text(value, what) for value in values]


def is_inline(source: str) -> bool:
    """Tell whether this is a scenario's own text, in braces, and not the name of a file."""
    return source.lstrip().startswith("{") and source.rstrip().endswith("}")


def _scenario(given: Scenario | AnyPath | None, rules: Rules | None) -> Scenario:
    if given is None:
        return Scenario(deals=(SketchScript(hands={}, listed={}),), names_dealer=False)
    if isinstance(given, Scenario):
        return given
    if isinstance(given, str) and is_inline(given):
        text = io.BytesIO(given.encode(errors="replace"))
        first, *others = scan_pipe(text, "<scenario>", lambda own: rules or own, OpenCards.ANY)
    else:
        arguments.check_path(given, "a scenario that is no Scenario")
        first, *others = scan([given], lambda own: rules or own, OpenCards.ANY)
    if isinstance(first, ScenarioError):
        raise first
    if others:
        raise ScenarioError(first.place, "more scenarios follow; give one, as `load` returns them")
    return first


class Simulation:
    """A Simulation plays the deals of a question. Its figures can be had whenever it has
    stopped."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.sums = Sums()
        self._seconds = 0.0

    def run(
        self,
        deals: int,
        *,
        jobs: int = 1,
        scheduler: str | None = None,
        tables: AnyPath | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        """Play so many deals. The tables get their names only if all of them are played."""
        deals = arguments.count(deals, "deals", MOST_DEALS)
        arguments.check_optional_paths(tables=tables)
        arguments.check_progress(progress)
        work = self._work(with_tables=tables is not None)
        fingerprint = Fingerprint(work.settings.code_names)
        with contextlib.ExitStack() as stack:
            if tables is not None:
                from ..tables import writing_tables

                write = stack.enter_context(writing_tables(tables))
            pool = stack.enter_context(pools.pool_for(work, jobs, scheduler, fingerprint.digests))
            start = time.perf_counter()
            for sample in pool.in_order(0, deals):
                fingerprint.check(sample.digests)
                if tables is not None:
                    write(sample.tables)
                self.sums, self._seconds = self.sums + sample.sums, time.perf_counter() - start
                if progress:
                    progress(self.sums.played)
            self._require_deals()

    def arms(self) -> list[Arm]:
        self._require_deals()
        return arms_of(self.question, self.sums, self._seconds)

    def examples(self) -> Iterator[tuple[str, list[tuple[str, Deal]]]]:
        """Yield each pattern that is counted or given, with a title and the deal for its examples.

        They are from the first arm in which the pattern fits, and are played again at the table.
        """
        question = self.question
        with Lineup(question.settings) as lineup:
            for row, text in enumerate([*question.counted, *question.given]):
                arms = enumerate(question.arms)
                fitting = ((arm, self.sums.examples[place, row]) for place, arm in arms)
                arm, numbers = next((pair for pair in fitting if pair[1]), (question.arms[0], []))
                titles = [f"Deal {number + 1:,}, {arm.name}" for number in numbers]
                deals = [play_deal(question, arm, number, lineup) for number in numbers]
                yield text, list(zip(titles, deals, strict=True))

    def _work(self, *, with_tables: bool) -> Work[samples.Sample]:
        engines = [arm.engine for arm in self.question.arms]
        return Work(
            self.question.settings,
            prepare=functools.partial(samples.prepare, self.question),
            play=functools.partial(samples.play_sample, self.question, with_tables),
            compiles="kernel" in engines,
            largest_batch=_LARGEST_BATCH[engines[0]],
        )

    def _require_deals(self) -> None:
        if not self.sums.kept:
            conditions = samples.conditions_of(self.question)
            alone = (f"{self.sums.met[text]:,} meet {text}" for text in conditions)
            each = f" (by itself, {listed(alone, 'and')})" if conditions[1:] else ""
            deals = "matches' first deals" if self.question.whole_match else "deals"
            raise BelotError(
                f"none of the {self.sums.played:,} {deals} meets "
                f"{listed(conditions, 'and')}{each}, so there is no figure; play more deals, or "
                "see whether the scenario and the rules allow it"
            )
