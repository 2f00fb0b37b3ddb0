"""This module holds a game of Play or Watch as it is stored: a seed, the bots and the moves.

Everything else is replayed from them at the table.

Play and Watch are two pages of the web table, and a "tap" is one press of a button on them.
"""

import hashlib
from collections.abc import Hashable
from typing import NamedTuple

from attrs import Factory, evolve, frozen

from ...bots.base import choose
from ...bots.loader import load_bot
from ...rules.options import Rules
from ...support.language import _, pgettext
from ...table.events import DealScored, DealStarted, MatchWon
from ...table.hands import stream_key
from ...table.listeners.base import Listener
from ...table.match import Match
from ...table.notation.names import seat_name
from ...table.notation.points import ZERO, Pair
from ...table.notation.words import SEATS, Seat
from ...table.stored_moves import push_stored_moves, stored_moves
from .background import when_done
from .house_rules import Origin, classes_of, loaded


def bot_name(name: str) -> str:
    """Return a built-in bot's name in the reader's language."""
    return {
        "random": pgettext("a bot", "random"),
        "novice": pgettext("a bot", "novice"),
        "club": pgettext("a bot", "club"),
        "expert": pgettext("a bot", "expert"),
        "master": pgettext("a bot", "master"),
    }.get(name, name)


class Standing(NamedTuple):
    """A Standing is a game's score and the number of its deal, as the person last saw them."""

    score: Pair
    deal: int
    is_over: bool


@frozen(kw_only=True)
class SavedGame:
    """A SavedGame is one match: a player with three bots, or four bots that someone watches."""

    id: str
    seed: int
    rules: str
    bots: list[str | None]
    """The bots are listed by seat, with None at the player's seat."""
    moves: list[list[str]]
    """Each deal has its own list of moves."""
    version: int = 0
    """The version counts changes. A tap names the version that it saw, so a repeat does nothing."""
    acted: int = 0
    """This is the value that `version` took at the player's last tap. Only bots have moved since,
    so a take-back from a page of this version or a later one still means the same move, and is
    allowed.
    """
    seq: int = 0
    """This is the index of the event that a watcher has come to."""
    breakpoints: list[str]
    house_rules: dict[str, Origin] = Factory(dict)
    """This maps the name of each house rule, in their order, to its origin when the game began."""

    @property
    def seat(self) -> Seat | None:
        """Return the player's seat, or None in a game that is only watched."""
        return SEATS[self.bots.index(None)] if None in self.bots else None

    @property
    def kind(self) -> str:
        return "play" if self.seat else "watch"

    @property
    def mark(self) -> str:
        """Return a fingerprint that tells this game from a removed one that had its address.

        It is a hash, so it does not give the seed away.
        """
        return hashlib.sha256(str(self.seed).encode()).hexdigest()[:8]

    def position(self, deals: int | None = None) -> Hashable:
        """Return a key for the game's first so many deals, or for all, under which hints and
        reviews are cached."""
        return self.seed, self.rules, tuple(map(tuple, self.moves[:deals]))

    def lineup(self) -> str:
        """Say who sits in each seat."""
        names = (bot_name(bot) if bot else _("you") for bot in self.bots)
        return ", ".join(
            f"{seat_name(seat)}: {name}" for seat, name in zip(SEATS, names, strict=True)
        )

    def edited_rules(self) -> list[str]:
        """Return the names of the house rules whose code has changed since the game began."""
        origins = self.house_rules.items()
        return [name for name, old in origins if loaded()[name].origin.digest != old.digest]

    def rule_classes(self) -> list[type[Listener]]:
        """Return the game's house rules, or raise BelotError if the server has not loaded one."""
        return classes_of({name: origin.source for name, origin in self.house_rules.items()})

    def match(self) -> Match:
        """Replay the stored moves, and return the match as it stands."""
        rules, house_rules = Rules.parse(self.rules), self.rule_classes()
        match = Match(seed=self.seed, rules=rules, house_rules=house_rules)
        for moves in self.moves:
            push_stored_moves(match.next_deal(), moves)
        return match

    def standing(self, match: Match) -> Standing:
        """Return how far the game's match has come. A watcher may not have seen all of it yet."""
        seen = match.events if self.seat else match.events[: self.seq + 1]
        scores = [event.score for event in seen if isinstance(event, DealScored)]
        deals = sum(isinstance(event, DealStarted) for event in seen)
        return Standing(scores[-1] if scores else ZERO, deals, isinstance(seen[-1], MatchWon))

    def with_moves_of(self, match: Match) -> "SavedGame":
        return evolve(self, moves=[stored_moves(deal) for deal in match.deals])

    def bots_are_ready(self) -> bool:
        """Tell whether the bots can move yet. The first call starts to load or compile them."""
        names = frozenset(filter(None, self.bots))
        return when_done(names, lambda: list(map(load_bot, names))) is not None

    def let_a_bot_move(self, match: Match) -> None:
        """Make the move of the bot in turn. Its seed depends only on the game and on how far it has
        come."""
        deal = match.deals[-1]
        name = deal.turn and self.bots[deal.turn.code]
        assert name
        seed = stream_key(self.seed, f"bot {len(match.deals)} {len(deal.moves)}")
        deal.push(choose(load_bot(name, seed=seed), deal))
