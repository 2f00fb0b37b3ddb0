"""Choose the one question whose answer would do most to settle a figure of a deal from memory.

For declarations, the ways in which they may have been are listed or sampled, and the question that
leaves the least entropy in the result is asked. For a belot, the question follows from what is
still unknown of its king and queen.

A "figure" is the declarations, the belots or the points. A `Reading` is one way to take what is
remembered, with the announcements that each seat may still have made. Sets of cards are bit masks,
and `card & 7` is a rank, from 0 for the seven to 7 for the ace.
"""

import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from ...rules import declarations as rule
from ...rules.bits import highest
from ...rules.cards import suit_of
from ...rules.options import Options
from ...support.language import _
from ...table.notation.cards import CARDS, Card, cards_of
from ...table.notation.moves import Move
from ...table.notation.names import say
from ...table.notation.phrases import kinds_meant
from ...table.notation.words import KINDS, SEATS, SUITS, Bid, Claim
from ..partial_model import Declared, DeclaredTotal, Memory
from .belots import APART, FIRST_CARDS, HELD_BY
from .descriptions import declared_text, rank_text, total_text
from .grid import members
from .known_tricks import pair_of
from .readings import Reading, announcements_in

_MOST_CASES = 1200


class Question(str):
    """A Question is its text as a string, which also says which fact would answer it."""

    fact: str
    """This is "contract", "dealer", "declarer", "capot", "card_points", "declared", "belots" or
    "cards". For one declaration it is "rank" or "suit"."""
    declared: Declared | None
    """The question is about this declaration, if it is about one."""

    def __new__(cls, text: str, fact: str = "", declared: Declared | None = None) -> Self:
        self = super().__new__(cls, text)
        self.fact, self.declared = fact, declared
        return self


def contract_question() -> Question:
    return Question(_("What was the contract?"), "contract")


def declarer_question() -> Question:
    return Question(_("Who bid the contract?"), "declarer")


def dealer_question() -> Question:
    return Question(_("Who dealt?"), "dealer")


def card_points_question() -> Question:
    text = _("How many points did one team take in cards, with the last ten?")
    return Question(text, "card_points")


def capot_question() -> Question:
    return Question(_("Did one team take every trick?"), "capot")


def declared_question() -> Question:
    return Question(_("What did each player declare?"), "declared")


class _Case(NamedTuple):
    """A _Case is one way in which the declarations may have been."""

    contract: Bid
    cards: Mapping[Declared, int]
    """The cards of each remembered declaration. Of two that were named alike, it has the higher."""
    result: tuple[int, int]


_Question = tuple[str, Callable[[_Case], Hashable]]
"""A _Question is its text, and a function that gives its answer in a case."""


def declarations_in(memory: Memory) -> list[Declared]:
    """Return the remembered sequences and fours, without repeats."""
    return [*dict.fromkeys(d for d in memory.declared or () if d.claim in KINDS)]


def on_declarations(readings: Sequence[Reading], options: Options) -> str:
    """Return the question that best tells the possible results of the comparison apart."""
    named, totals = declarations_in(readings[0].memory), readings[0].memory.declared_totals
    if not (named or totals):
        return declared_question()
    cases = [case for reading in readings for case in _cases(reading, options, len(readings))]

    def doubt_left(question: _Question) -> float:
        """Return the entropy of the result once the answer is known, summed over the cases."""
        results = defaultdict[Hashable, Counter[object]](Counter)
        for case in cases:
            results[question[1](case)][case.result] += 1
        bits = (n * math.log(c.total() / n) for c in results.values() for n in c.values())
        return round(sum(bits), 6)

    best = min((*_questions(named), *map(_which_declarations, totals)), key=doubt_left)
    if doubt_left(best) < doubt_left(("", lambda _case: None)):
        return best[0]
    return Question(_("To which card, and in which suit, was each declaration?"), "declared")


def on_lateness(readings: Sequence[Reading], move: Move) -> str | None:
    """Return a question if a declaration that was named with this card may have come too late."""
    if any(
        announcement.holds >> move.action.code & 1 and announcement.is_late
        for announcement in announcements_in(readings)
    ):
        template = _("Was what is said with {card} announced in the first trick?")
        return Question(say(template, card=move.action), "cards")
    return None


def _cases(reading: Reading, options: Options, shares: int) -> Iterator[_Case]:
    """Yield all the reading's cases, or a sample. It gets one of `shares` parts of the limit."""
    by_seat, most = reading.announcements(), _MOST_CASES // shares + 1
    chance = random.Random(0)
    sample = (tuple(map(chance.choice, by_seat)) for _draw in range(most))
    every = itertools.product(*by_seat) if math.prod(map(len, by_seat)) <= most else sample
    for seats in every:
        if not any(a.holds & b.holds for a, b in itertools.combinations(seats, 2)):
            named = sorted(
                (pair for announcement in seats for pair in announcement.named),
                key=lambda p: highest(p[1]) & 7,
            )
            south, east, north, west = (announcement.held for announcement in seats)
            result = rule.declared_points(
                reading.contract.code, (south, east, north, west), options
            )
            yield _Case(reading.contract, dict(named), result)


def _questions(named: Sequence[Declared]) -> Iterator[_Question]:
    """Yield the questions that could be asked, the simplest first."""
    yield from (_which_cards(declared) for declared in named if declared.claim is Claim.FOUR)
    for declared in named:
        yield from _yes_or_no(declared)
    yield contract_question(), lambda case: case.contract
    yield from map(_which_cards, named)


def _which_cards(declared: Declared) -> _Question:
    if not declared.detail.rank and Claim.FOUR not in kinds_meant(declared.claim, declared.detail):
        text = say(_("Up to which card was {declaration}?"), declaration=declared_text(declared))
        return Question(text, "rank", declared), lambda case: highest(case.cards[declared]) & 7
    text = say(_("Which cards made {declaration}?"), declaration=declared_text(declared))
    fact = "suit" if declared.detail.rank else "rank"
    return Question(text, fact, declared), lambda case: (case.cards[declared], case.contract)


def _which_declarations(total: DeclaredTotal) -> _Question:
    text = _("Which declarations made {total}?").format(total=total_text(total))
    return text, lambda case: frozenset(
        cards for declared, cards in case.cards.items() if declared.by is total.by
    )


def _yes_or_no(declared: Declared) -> Iterator[_Question]:
    """Yield the questions about one declaration that can be answered with yes or no."""

    def top(case: _Case) -> int:
        return highest(case.cards[declared])

    def reaching(rank: int) -> Callable[[_Case], bool]:
        return lambda case: top(case) & 7 >= rank

    seat, kind = declared.by, declared.claim
    # "A hundred" may mean a quinte or a four.
    if kinds_meant(kind, declared.detail)[1:]:
        yield (
            say(_("Was {seat}'s hundred a four?"), seat=seat),
            lambda case: rule.kind_of(case.cards[declared]) == rule.FOUR,
        )
    elif kind is not Claim.FOUR:
        text = say(_("Was {seat}'s {kind} to the ace?"), seat=seat, kind=kind)
        yield Question(text, "rank", declared), reaching(7)
        for rank in range(6, 2, -1):
            template = _("Was {seat}'s {kind} to the {rank} or higher?")
            text = say(template, seat=seat, kind=kind, rank=rank_text(rank))
            yield Question(text, "rank", declared), reaching(rank)
        yield (
            Question(
                say(_("Was {seat}'s {kind} in trumps?"), seat=seat, kind=kind), "suit", declared
            ),
            lambda case: suit_of(top(case)) == case.contract.code,
        )


def on_belot(suit: int, contract: Bid, values: int, memory: Memory) -> str:
    """Return the question on one suit's belot. `values` is the domain of the suit's variable.

    It is a bit mask of what may have become of the king and queen. `APART` means that no hand held
    both, and each other bit is one of `FIRST_CARDS`, which says who played which of them first.
    `HELD_BY[seat]` is the bits in which that seat held both. `memory` is as it was written, with
    only the gaps that it gives itself.
    """
    queen, king = cards_of(pair_of(contract.code, suit))
    if _dealer_would_place((queen, king), memory):
        return dealer_question()
    holders = [seat for seat in SEATS if values & HELD_BY[seat.code]]
    if holders[1:]:
        text = say(_("Did anyone announce a belot in {suit}?"), suit=SUITS[suit])
        return Question(text, "belots")
    named = {"seat": holders[0], "king": king, "queen": queen}
    if values & APART:
        return Question(say(_("Did {seat} hold both {king} and {queen}?"), **named), "cards")
    first = {CARDS[8 * suit + FIRST_CARDS[value].rank] for value in members(values)}
    played = [move.action for move in memory.moves if move.action in first]
    if len(played) == 1 and len(first) == 2:
        other = king if played[0] is queen else queen
        template = _("Had {seat} played {other} before {card}?")
        return Question(say(template, other=other, card=played[0], **named), "cards")
    template = _("Was the first of {king} and {queen} led, or played to its own suit?")
    return Question(say(template, **named), "cards")


def _dealer_would_place(cards: Sequence[Card], memory: Memory) -> bool:
    """Tell whether one of the cards is in the tricks that are listed as the deal's first, while
    no dealer is given. The dealer shows whether those really were the first, and who led them."""
    first_tricks = itertools.takewhile(lambda trick: not trick.after_gap, memory.tricks)
    played = {move.action for trick in first_tricks for move in trick.moves if move}
    return not memory.dealer and not played.isdisjoint(cards)
