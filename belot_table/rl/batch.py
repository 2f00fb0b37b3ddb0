"""A batch is an environment of up to a million tables, which all take a step in one call.

This module checks the arguments and holds the arrays. The step itself is the compiled code of
`batch_loop`.

The "learner" is the caller, who moves for each seat that has no bot. An episode is one deal or one
match. At its end a seat's reward is its team's written points less the opponents' for a deal, or 1
or -1 for a match, and the table starts its next episode at once.

The tables are one NumPy array of `Table` records. In place of an action, `WAIT` leaves a table as
it is, and `RESTART` starts its next episode.
"""

import functools
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arena import arguments
from ..bots.codes import CLUB, NAMES, kind_of
from ..bots.dispatch import chooser, new_workspaces
from ..bots.names import built_in_code, read_player
from ..kernel.compiler.jit import Compiled
from ..kernel.compiler.records import as_plain, from_plain, record, records
from ..rules.options import Rules, as_rules, options_of
from ..support.errors import BelotError, listed, quoted, unknown
from ..support.typed_text import integer
from ..table.hands import stream_key
from ..table.listeners.loader import HouseRules
from ..table.match import Match
from ..table.notation.moves import IllegalMove
from ..table.notation.points import as_pair, checked_points
from ..table.notation.words import SEATS, Seat
from .batch_loop import (
    LEARNER,
    RESTART,
    ROOM_FOR_A_STEP,
    WAIT,
    BatchPlan,
    StepArrays,
    Table,
    first_dealer,
    game_of,
    make_step,
)
from .bit_rows import Row
from .observation import ACTIONS, width

MOST_TABLES = 2**20
_EPISODES = ("deal", "match")
Seeds = int | Sequence[int | None] | None


class Step(NamedTuple):
    """A Step holds arrays with a row for each table. They are new, and yours to keep or change."""

    observation: Row
    action_mask: Row
    seat: Row
    """This is who moves next, and has this observation: 0 to 3 for South, East, North and West."""
    reward: Row
    """This has each seat's reward for the episode that has just ended."""
    done: Row
    """This says whether an episode has just ended. The table has then started its next."""


@functools.cache
def _compiled_step(last: int) -> Any:
    """Return the compiled step for batches whose strongest kind of bot is `last`."""
    name = "the batch" if last == CLUB else f"the batch for {NAMES[last]}"
    return Compiled(make_step(chooser(last)), name)


class BatchEnv:
    """A BatchEnv is a batch of tables that step together. Make one with `batch_env`."""

    def __init__(
        self, tables: Any, rules: Sequence[Rules], plan: BatchPlan, seed: int, with_score: bool
    ) -> None:
        # `_fresh` keeps the tables as they were before any deal, to restart them from.
        self._fresh, self._tables = tables, tables.copy()
        self._rules, self._plan, self._width = rules, plan, width(with_score)
        # Kinds of bot are numbered by strength, and the step is compiled for all up to the last.
        self._last = max([CLUB, *(kind_of(bot) for bot in plan.bots if bot != LEARNER)])
        self._packed_plan, self._workspaces = record(plan), new_workspaces(self._last)
        # Each table logs the actions of two episodes, an even and an odd one, for `episode` to
        # replay.
        self._logs = np.zeros((len(tables), 2, 2 * ROOM_FOR_A_STEP), np.uint8)
        # These are the places at which each table's row starts in the flattened masks.
        self._rows = np.arange(len(tables)) * len(ACTIONS)
        self._masks: Row | None = None
        self._seeds = np.empty(len(tables), object)
        self._reseed(slice(None), integer(seed, "the seed"))

    def __len__(self) -> int:
        return len(self._tables)

    def __getstate__(self) -> dict[str, Any]:
        tables = {name: as_plain(vars(self)[name]) for name in ("_fresh", "_tables")}
        return vars(self) | tables | {"_packed_plan": None, "_workspaces": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        tables = {name: from_plain(Table, state[name]) for name in ("_fresh", "_tables")}
        vars(self).update(state | tables)
        self._packed_plan, self._workspaces = record(self._plan), new_workspaces(self._last)

    def _reseed(self, which: slice, seed: int) -> None:
        """Make these tables play as a batch of their own would, from before the first episode of
        this seed."""
        tables = self._tables[which]
        for purpose in ("cards", "bots", "dealers"):
            tables["source"][f"{purpose}_key"] = stream_key(seed, purpose)
        tables["source"]["number"] = np.arange(len(tables))
        tables["episode"] = -1
        self._seeds[which] = seed

    def reset(self, seed: Seeds = None) -> Step:
        """Start a new episode at every table. With a seed, it is the first of that seed.

        A list has a seed, or None, for each table, which then plays as a batch of one would.
        """
        return self._reset(seed, unseen=np.zeros(len(self), bool))

    def _reset(self, seed: Any, unseen: Row) -> Step:
        """Reset the tables. One whose episode the learner has not seen yet keeps it, unless it is
        given a seed."""
        if _is_list(seed):
            if len(seed) != len(self):
                raise BelotError(
                    f"{len(seed)} seeds for {len(self)} tables; give one, or one for each"
                )
            seeds = {
                table: integer(given, "a seed")
                for table, given in enumerate(seed)
                if given is not None
            }
            for table, table_seed in seeds.items():
                self._reseed(slice(table, table + 1), table_seed)
        elif seed is not None:
            self._reseed(slice(None), integer(seed, "the seed"))
        # A table that has just been given a seed is at episode -1, and so has none to keep.
        kept = unseen & (self._tables.view(np.ndarray)["episode"] >= 0)
        out = self._advance(np.where(kept, WAIT, RESTART).astype(np.int64))
        self._first_episodes = self._tables.view(np.ndarray)["episode"].copy()
        # A Step has all of the arrays but the last, `final`.
        return Step(*out[:-1])

    def step(self, actions: Any) -> Step:
        """Make one move at each table, and let the bots answer."""
        chosen = self._read(actions)
        refused = self._illegal(chosen)
        if refused.any():
            table = int(refused.argmax())
            why = self.episode(table).deals[-1].why_illegal(ACTIONS[chosen[table]])
            assert why
            raise IllegalMove(f"table {table}: {why}", why.seat, why.move, why.reason, why.legal)
        return Step(*self._advance(chosen)[:-1])

    def episode(self, table: int, *, finished: bool = False) -> Match:
        """Return a table's episode so far, or the last that it `finished`, with all hands and
        events."""
        self._require_reset()
        if not 0 <= integer(table, "the table") < len(self):
            raise BelotError(f"there is no table {table}; give 0 to {len(self) - 1}")
        row = self._tables.view(np.ndarray)[table]
        episode = int(row["episode"]) - bool(finished)
        if episode < self._first_episodes[table]:
            raise BelotError(f"table {table} has finished no episode since the reset")
        game = game_of(int(row["source"]["number"]), episode)
        match = Match(
            seed=self._seeds[table],
            game=game,
            dealer=SEATS[first_dealer(int(row["source"]["dealers_key"]), game)],
            rules=self._rules[table],
            score=row["score"].tolist(),
            hanging=int(row["hanging"]),
        )
        deal = match.next_deal()
        for action in self._logs[table, episode & 1, : row["moves"][episode & 1]].tolist():
            deal.push(ACTIONS[action])
            if self._plan.whole_match and not (deal.turn or match.winner):
                deal = match.next_deal()
        return match

    def _require_reset(self) -> Row:
        """Return the current action masks, which exist only after a reset."""
        if self._masks is None:
            raise BelotError("no episode has started; call reset() first")
        return self._masks

    def _read(self, actions: Any) -> Row:
        """Return the actions as a new array of integers. Each must be an action, but need not be
        legal."""
        wanted = f"give a whole number from 0 to {len(ACTIONS) - 1}"
        try:
            given = np.asarray(actions)
        except ValueError:  # rows of different lengths
            given = np.fromiter(actions, object)
        if given.shape != (len(self),):
            short = given.ndim == 1 and len(given) < len(self)
            lack = f", so table {len(given)} has none" if short else ""
            raise BelotError(
                f"the actions have the shape {given.shape}{lack}; "
                f"give one for each table, in the shape ({len(self)},)"
            )
        if given.dtype.kind in "iu":
            wrong = (given < 0) | (given >= len(ACTIONS))
        else:
            given = np.fromiter(actions if isinstance(actions, Sequence) else given, object)
            wrong = np.array([not _is_action(action) for action in given])
        if wrong.any():
            table = int(wrong.argmax())
            raise BelotError(f"table {table}: {quoted(given[table])} is no action; {wanted}")
        return given.astype(np.int64)

    def _illegal(self, actions: Row) -> Row:
        """Return for each table whether its action is illegal."""
        refused: Row = self._require_reset().take(self._rows + actions) == 0
        return refused

    def _advance(self, actions: Row, finals: bool = False) -> StepArrays:
        """Run the compiled step. With `finals`, it also gives the last observation of each episode
        that ends."""
        size, restarts = len(self), actions == RESTART
        if restarts.any():  # the kernel clears away only a deal that was played to its end
            self._tables["state"][restarts] = self._fresh["state"][restarts]
        out = StepArrays(
            np.empty((size, self._width), np.float32),
            np.empty((size, len(ACTIONS)), np.int8),
            np.empty(size, np.int64),
            np.zeros((size, 4), np.float32),
            np.zeros(size, bool),
            np.empty((size * finals, self._width), np.float32),
        )
        step = _compiled_step(self._last)
        longest = step(self._tables, self._packed_plan, self._workspaces, self._logs, actions, out)
        self._masks = out.action_mask.copy()
        if longest + ROOM_FOR_A_STEP > self._logs.shape[2]:
            self._logs = np.concatenate([self._logs, self._logs], axis=2)
        return out


def _is_action(value: object) -> bool:
    whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    return whole and value in range(len(ACTIONS))


def _bot_codes(opponents: Mapping[str, str]) -> list[int]:
    """Return eight codes: for each seat, the bot that bids and the bot that plays, or `LEARNER`."""
    if not isinstance(opponents, Mapping):
        raise BelotError(f"opponents are {quoted(opponents)}; give them by seat: {{'E': 'club'}}")
    bots = [LEARNER] * 8
    for seat, name in opponents.items():
        player, place = read_player(arguments.bot_name(name)), 2 * Seat(seat).code
        bidder, card_player = built_in_code(player.bidder), built_in_code(player.card_player)
        if bidder is None or card_player is None:
            raise BelotError(
                f"{quoted(name)} can't play in an environment; use a built-in bot: {listed(NAMES)}"
            )
        if bots[place] != LEARNER:
            raise BelotError(f"{Seat(seat).full_name} is given two bots; give it one")
        bots[place : place + 2] = bidder, card_player
    if LEARNER not in bots:
        raise BelotError("bots have all four seats; leave one to the learner")
    return bots


def _per_table(given: Any, is_one: bool, read: Any, tables: int, what: str) -> list[Any]:
    """Read an argument that is one value for all tables, or a list with one for each. Return a
    value for each table."""
    if is_one:
        return [read(given)] * tables
    if len(given) != tables:
        raise BelotError(f"{len(given)} {what} for {tables} tables; give one, or one for each")
    return [read(value) for value in given]


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | range) or np.ndim(value) > 0  # type: ignore[arg-type]


def batch_env(
    tables: int,
    *,
    rules: Rules | str | Sequence[Rules | str] = "arena",
    seed: int | None = None,
    opponents: Mapping[str, str] | None = None,
    episode: str = "deal",
    score: Any = None,
    hanging: Any = None,
    house_rules: HouseRules = (),
) -> BatchEnv:
    """Return a batch of so many tables. The learner moves for every seat that `opponents` gives no
    bot.

    `rules`, `score` and `hanging` are each one value for all tables, or a list with one for each.
    Observations have the block `score` in a match, and whenever `score` or `hanging` is given.
    `house_rules` are refused, since a batch runs in compiled code.

    >>> tables = batch_env(2, seed=1)
    >>> tables.reset().observation.shape
    (2, 478)
    >>> for _ in range(4):
    ...     step = tables.step([ACTIONS.index("pass")] * 2)
    >>> step.done.tolist()
    [True, True]
    """
    if house_rules:
        raise BelotError(
            "a batch or a Gymnasium environment can't play under house rules; "
            "belot_table.rl.env(house_rules=...) takes them"
        )
    tables = arguments.count(tables, "the number of tables", MOST_TABLES)
    if episode not in _EPISODES:
        raise unknown("episode", episode, _EPISODES)
    bots = _bot_codes({} if opponents is None else opponents)
    rule_sets = _per_table(rules, not _is_list(rules), as_rules, tables, "rule sets")
    start = records(Table(), tables)
    options = {rule_set: options_of(rule_set) for rule_set in set(rule_sets)}
    start["state"]["public"]["options"] = [tuple(options[rule_set]) for rule_set in rule_sets]
    if score is not None:
        is_one = not (_is_list(score) and any(_is_list(s) or isinstance(s, Mapping) for s in score))
        start["score"] = _per_table(score, is_one, as_pair, tables, "scores")
    if hanging is not None:
        start["hanging"] = _per_table(
            hanging, not _is_list(hanging), checked_points, tables, "figures"
        )
    plan = BatchPlan(whole_match=int(episode == "match"), bots=bots)
    with_score = episode == "match" or score is not None or hanging is not None
    seed = secrets.randbits(64) if seed is None else seed
    return BatchEnv(start, rule_sets, plan, seed, with_score)
