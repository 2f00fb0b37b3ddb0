"""Look for whole deals that fit a memory, by playing card after card and dealing as it goes."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...kernel.inference import ruled_out
from ...kernel.position import Position, advance, opening
from ...kernel.state import keeps_belot
from ...rules.belot import belot_cards
from ...rules.bits import count
from ...rules.cards import suit_cards, suit_of
from ...rules.options import Options
from ...scenario.memory import Memory, Trick
from ...table.cards import cards_of, mask_of
from ...table.moves import Move
from .hands import Holdings
from .tricks import cards_shown, keeps_quiet, pair_of

_UNKNOWN = Trick()


class OutOfSteps(Exception):
    pass


class Goal(NamedTuple):
    belots: Sequence[int | None] | None = None
    """For each suit, the team that must score its belot, or None for neither."""
    cards: int | None = None
    """NS's card points."""
    capot: int | None = None
    """With `cards`: the team that must take every trick, or None for neither."""


class Play(NamedTuple):
    holdings: Holdings
    moves: tuple[Move, ...] = ()
    cards: int = 0
    tricks: int = 0
    """NS's, as are the `cards`."""
    belots: tuple[int | None, ...] = (None,) * 4
    leader: int = 0


class Search:
    def __init__(self, memory: Memory, contract: int, options: Options, goal: Goal) -> None:
        self._memory, self._contract, self._options, self._goal = memory, contract, options, goal
        self._kept = mask_of(m.action for trick in memory.tricks for m in trick.moves if m)
        self._pairs = [pair_of(contract, suit) for suit in range(4)]
        self._chance = random.Random(0)
        self.steps = 0
        self._lacks = list(map(self._seen_to_lack, memory.tricks))

    def _seen_to_lack(self, trick: Trick) -> list[int]:
        """By seat: the cards that it can't have held when it played to this trick."""
        lacks = [0, 0, 0, 0]
        if trick.leader and (lead := trick.moves[0]):
            at, led = opening(self._contract, trick.leader.code, self._options), lead.action.code
            for place, move in enumerate(trick.moves):
                if move and at.place == place:
                    lacks[at.seat] = ruled_out(at, move.action.code) if place else 0
                    at = advance(at, move.action.code)
                elif move and suit_of(move.action.code) != suit_of(led):
                    lacks[(trick.leader.code + place) % 4] = suit_cards(suit_of(led))
        return lacks

    def plays(self, known: Holdings, steps: int) -> Iterator[Play]:
        """Every one, in a new order each time. Raises `OutOfSteps` after so many cards."""
        self.steps, dealer = steps, self._memory.dealer
        played = sum(move is not None for trick in self._memory.tricks for move in trick.moves)
        if played > count(self._kept):  # some card is played twice
            return
        for leader in [dealer.next.code] if dealer else self._chance.sample(range(4), 4):
            at = opening(self._contract, leader, self._options)
            yield from self._from_lead(at, Play(known, leader=leader), 0)

    def _from_lead(self, at: Position, play: Play, number: int) -> Iterator[Play]:
        """`number` of the remembered tricks have been played."""
        goal, tricks = self._goal, self._memory.tricks[number:]
        if goal.cards is not None and not play.cards <= goal.cards <= play.cards + at.stake:
            return
        taken = 8 - count(at.left) // 4
        if goal.capot is not None and play.tricks != (0 if goal.capot else taken):
            return
        if not at.left:
            if goal.cards is None or goal.capot is not None or play.tricks % 8:
                yield play
            return
        if not self._can_be_rid(at, play, number, 8 - taken - len(tricks)):
            return
        ways = []
        if tricks and (tricks[0].leader is None or tricks[0].leader.code == at.seat):
            ways.append((tricks[0], number + 1))
        if taken + len(tricks) < 8 and (not tricks or tricks[0].after_gap):
            ways.append((_UNKNOWN, number))
        for trick, after in self._chance.sample(ways, len(ways)):
            yield from self._from_card(at, play, trick, after)

    def _can_be_rid(self, at: Position, play: Play, number: int, spare: int) -> bool:
        """Whether each seat has forgotten turns enough to play what it must be without."""
        turns = [0, 0, 0, 0]
        for later, trick in enumerate(self._memory.tricks[number:], number):
            for seat in range(4):
                turns[seat] += spare if trick.after_gap else 0
                held = play.holdings.held[seat] & at.left & ~self._kept
                if count(held & self._lacks[later][seat]) > turns[seat]:
                    return False
                place = (seat - trick.leader.code) % 4 if trick.leader else None
                turns[seat] += not all(trick.moves) if place is None else not trick.moves[place]
        return True

    def _from_card(self, at: Position, play: Play, trick: Trick, number: int) -> Iterator[Play]:
        known = trick.moves[at.place]
        free = cards_of(at.left & ~self._kept & ~play.holdings.barred[at.seat])
        cards = [] if known else self._chance.sample(free, len(free))
        # First what can't wait: a belot that is left to the end has few ways to be played as the
        # goal wants, and a seat must be rid of what it is later seen to lack.
        held = play.holdings.held[at.seat]
        urgent = belot_cards(at.contract, at.left)
        for lacks in self._lacks[number:]:
            urgent |= held & lacks[at.seat]
        cards.sort(key=lambda card: not urgent >> card.code & 1)
        for move in [known] if known else map(Move, cards):
            for after in self._after(at, play, move):
                then = advance(at, move.action.code)
                if then.place:
                    yield from self._from_card(then, after, trick, number)
                    continue
                if not then.seat & 1:
                    points = after.cards + at.stake - then.stake
                    after = after._replace(cards=points, tricks=after.tricks + 1)
                yield from self._from_lead(then, after, number)

    def _after(self, at: Position, play: Play, move: Move) -> Iterator[Play]:
        """The card is played, with the other of its pair in the same hand or not."""
        self.steps -= 1
        if self.steps < 0:
            raise OutOfSteps
        card, seat = move.action.code, at.seat
        suit, lacks = suit_of(card), ruled_out(at, card) if at.place else 0
        shown, pair = cards_shown(move, at.contract), self._pairs[suit]
        ways = [(shown, lacks, play.belots)]
        if pair >> card & 1 and pair & at.left == pair:
            team = seat & 1 if keeps_belot(at, card) and not keeps_quiet(move) else None
            belots = (*play.belots[:suit], team, *play.belots[suit + 1 :])
            ways = [(pair, lacks, belots), (shown, lacks | pair ^ 1 << card, play.belots)]
            wanted = self._goal.belots
            ways = [way for way in ways if wanted is None or way[2][suit] == wanted[suit]]
        for holds, lacks, belots in ways:
            if not lacks & (holds | play.holdings.held[seat]):
                holdings = play.holdings.told(seat, holds, lacks)
                if holdings.can_be_dealt():
                    yield Play(holdings, (*play.moves, move), *play[2:4], belots, play.leader)
