"""Loads a match's bots and house rules in one process, and seats the bots for each game."""

import functools
import time
from collections.abc import Sequence

from ..bots.base import NO_SCOPE, Bot, Scope
from ..bots.loader import Maker, bot_maker
from ..bots.names import COMMAND, is_command, python_source
from ..bots.outside.bot import OutsideBot
from ..bots.rng import seat_seed
from ..support.usercode import Code
from ..table.hands import stream_key
from ..table.listeners.base import Listener
from ..table.listeners.loader import load_house_rule
from . import tally
from .fingerprints import Digests
from .jobs import Settings

_TIME_TO_QUIT = 1.0
Seated = tuple[Bot, Scope]
"""A seated bot comes with the scope that its code must run in."""


class Lineup:
    """A Lineup seats the bots so that none can carry the cards of a pair's first game into its
    second.

    A Python bot is a new instance in each game. An outside bot (`cmd:`) keeps its process, but each
    side has its own process for each seat. A side changes seats within a pair, so no process sees
    both games of one.

    Unless `shared`, the user's Python files are imported anew for this lineup.
    """

    def __init__(self, settings: Settings, *, shared: bool = True) -> None:
        self._shared = shared
        self._makers: dict[str, Maker] = {}
        self._settings = settings
        self._outside: dict[tuple[int, int, str], OutsideBot] = {}

    @functools.cached_property
    def _loaded_rules(self) -> dict[str, tuple[type[Listener], Code]]:
        names = self._settings.house_rules
        return {name: load_house_rule(name, shared=self._shared) for name in names}

    def house_rules(self, names: Sequence[str] | None = None) -> list[type[Listener]]:
        """Return the classes of the settings' house rules, or of those among them with these
        names."""
        names = self._settings.house_rules if names is None else names
        return [self._loaded_rules[name][0] for name in names]

    def seated(self, game: int) -> list[tuple[Seated, Seated]]:
        """Return, for each seat, the bot that bids and the bot that plays, ready to move."""
        key, seats = stream_key(self._settings.seed, "bots"), []
        for seat in range(4):
            side, seed = tally.side_of(seat, game), seat_seed(key, game, seat)
            player = self._settings.players[2 * side + seat // 2]
            bidder = self._bot(player.bidder, side, seat, seed)
            same_bot = player.card_player == player.bidder
            seats.append(
                (bidder, bidder if same_bot else self._bot(player.card_player, side, seat, seed))
            )
        for bot in self._outside.values():
            bot.start()
        return seats

    def digests(self) -> Digests:
        """Return the digests of the source of the Python bots and house rules loaded so far."""
        loaded = {name: maker.code for name, maker in self._makers.items()}
        loaded |= {name: code for name, (_, code) in self._loaded_rules.items()}
        return {
            source: code.sources.digests()
            for name, code in loaded.items()
            if code and (source := python_source(name))
        }

    def _bot(self, name: str, side: int, seat: int, seed: int) -> Seated:
        if not is_command(name):
            if name not in self._makers:
                self._makers[name] = bot_maker(name, shared=self._shared)
            return self._makers[name].new(seed), self._makers[name].scope
        if (side, seat, name) not in self._outside:
            command = name.removeprefix(COMMAND)
            self._outside[side, seat, name] = OutsideBot(command, self._settings.move_time)
        bot = self._outside[side, seat, name]
        bot.seed = seed
        bot.launch()
        return bot, NO_SCOPE

    def close(self, *, politely: bool = True) -> None:
        """End the outside bots. `politely` gives them a moment to quit by themselves first."""
        deadline = time.monotonic() + (_TIME_TO_QUIT if politely else 0)
        try:
            for bot in self._outside.values():
                bot.end_input()
            for bot in self._outside.values():
                bot.close(max(0, deadline - time.monotonic()))
        finally:
            for bot in self._outside.values():
                bot.close()

    def __enter__(self) -> "Lineup":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self.close(politely=failure is None)
