"""The one question whose answer would do most to settle a figure."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from ...language import _
from ...rules import declarations as rule
from ...rules.bits import highest
from ...rules.cards import suit_of
from ...scenario.memory import Memory, Spoken
from ...table.cards import CARDS, cards_of
from ...table.names import say
from ...table.words import SEATS, SUITS, Claim, Seat
from .tricks import Fate, pair_of
from .weighing import Case
from .wording import rank_text, spoken_text

_Question = tuple[str, Callable[[Case], Hashable]]


def slots(memory: Memory) -> list[tuple[Seat, Spoken]]:
    """In the order of `World.spoken`."""
    return [(seat, each) for seat in SEATS for each in memory.declared.get(seat, ())]


def on_declarations(memory: Memory, cases: Sequence[Case]) -> str:
    if any(case.declarations is None for case in cases) or not slots(memory):
        exact = _("To which card, and in which suit, was each declaration?")
        return exact if slots(memory) else _("What did each player declare?")

    def doubt_left(question: _Question) -> float:
        """The entropy of the result, once the answer is known."""
        results = defaultdict[Hashable, Counter[object]](Counter)
        for case in cases:
            results[question[1](case)][case.declarations] += 1
        bits = (n * math.log(c.total() / n) for c in results.values() for n in c.values())
        return round(sum(bits), 6)

    return min(_questions(memory), key=doubt_left)[0]


def _questions(memory: Memory) -> Iterator[_Question]:
    """The simplest first."""
    for number, (seat, spoken) in enumerate(slots(memory)):
        yield from _of_declaration(number, seat, spoken, openly=False)
    yield _("What was the contract?"), lambda case: case.contract
    for number, (seat, spoken) in enumerate(slots(memory)):
        yield from _of_declaration(number, seat, spoken, openly=True)


def _of_declaration(
    number: int, seat: Seat, spoken: Spoken, *, openly: bool
) -> Iterator[_Question]:
    def top(case: Case) -> int:
        return highest(case.world.spoken[number])

    def reaching(rank: int) -> Callable[[Case], bool]:
        return lambda case: top(case) & 7 >= rank

    name, kind = spoken_text(seat, spoken), spoken.kinds[0]
    if kind is Claim.BELOT:
        return
    if openly:
        yield (
            say(_("Which cards made {declaration}?"), declaration=name),
            lambda case: (case.world.spoken[number], case.contract),
        )
    elif spoken.kinds[1:]:
        yield (
            say(_("Was {seat}'s hundred a four?"), seat=seat),
            lambda case: rule.kind_of(case.world.spoken[number]) == rule.FOUR,
        )
    elif kind is not Claim.FOUR:
        yield say(_("Was {seat}'s {kind} to the ace?"), seat=seat, kind=kind), reaching(7)
        for rank in range(6, 2, -1):
            template = _("Was {seat}'s {kind} to the {rank} or higher?")
            yield say(template, seat=seat, kind=kind, rank=rank_text(rank)), reaching(rank)
        yield (
            say(_("Was {seat}'s {kind} in trumps?"), seat=seat, kind=kind),
            lambda case: suit_of(top(case)) == case.contract.code,
        )


def on_belot(suit: int, contract: int, fates: Sequence[Fate | None]) -> str:
    queen, king = cards_of(pair_of(contract, suit))
    holders = {fate.seat for fate in fates if fate}
    values = {"seat": SEATS[min(holders)], "king": king, "queen": queen}
    if len(holders) > 1:
        return say(_("Did anyone announce a belot in {suit}?"), suit=SUITS[suit])
    if None in fates:
        return say(_("Did {seat} hold both {king} and {queen}?"), **values)
    known = [fate.move for fate in fates if fate and fate.move]
    if known and len(known) < len(fates):
        card = CARDS[known[0].action.code]
        other = king if card is queen else queen
        return say(_("Had {seat} played {other} before {card}?"), other=other, card=card, **values)
    return say(_("Was the first of {king} and {queen} led, or played to its own suit?"), **values)
