"""From a question that shows a fault to a simpler one that still does."""

from collections.abc import Callable, Iterator
from random import Random

from ...notation.points import ZERO, Pair
from ...rules.cards import FIRST_DEALER
from ...rules.options import Options
from .arranging import dealt_around, played_out, reaching
from .cases import size_of
from .drawing import varied
from .kinds import Bonuses, Calls, Cards, Question, Score, TrickWinner
from .positions import Position, codes_in, open_calls


def shrunk(question: Question, options: Options, shows: Callable[[Question], bool]) -> Question:
    rng = Random(0)
    while True:
        size = size_of(question)
        smaller = (each for each in _simpler(rng, question, options) if size_of(each) < size)
        if (found := next(filter(shows, smaller), None)) is None:
            return question
        question = found


def _simpler(rng: Random, question: Question, options: Options) -> Iterator[Question]:
    at = question.position
    if isinstance(question, Calls):
        return map(Calls, _fewer_calls(at, options))
    if isinstance(question, TrickWinner):
        return map(TrickWinner, filter(None, _lower_cards(rng, at)))
    if isinstance(question, Cards):
        return map(Cards, filter(None, _fewer_cards(rng, at)))
    if isinstance(question, Score):
        return _barer_sheets(question)
    return map(Bonuses, _fewer_bonuses(rng, at))


def _fewer_calls(at: Position, options: Options) -> Iterator[Position]:
    for length in (4, 2, 1):
        for start in range(len(at.calls) - length + 1):
            calls = at.calls[:start] + at.calls[start + length :]
            for dealer in (FIRST_DEALER, (at.dealer + length) % 4, at.dealer):
                if all(
                    open_calls(dealer, calls[:n], options) >> c & 1 for n, c in enumerate(calls)
                ):
                    yield at._replace(dealer=dealer, calls=calls)


def _lower_cards(rng: Random, at: Position) -> Iterator[Position | None]:
    contract, cards = at.bid.contract, at.cards[-4:]
    yield reaching(rng, contract, at.holder(cards[0]), cards)
    for card in cards:
        for lower in range(card // 8 * 8, card):
            if lower not in cards:
                changed = [lower if each == card else each for each in cards]
                yield reaching(rng, contract, at.holder(cards[0]), changed)


def _fewer_cards(rng: Random, at: Position) -> Iterator[Position | None]:
    contract, table, hand = at.bid.contract, at.table, at.hand
    for place in range(len(table)):
        shorter = table[:place] + table[place + 1 :]
        yield reaching(rng, contract, (at.turn - len(shorter)) % 4, shorter, hand)
    for card in codes_in(hand) * 2 * (hand.bit_count() > 1):
        yield reaching(rng, contract, (at.turn - len(table)) % 4, table, hand ^ 1 << card)


def _fewer_bonuses(rng: Random, at: Position) -> Iterator[Position]:
    """A belot depends on the play, so each smaller set of cards gets several."""
    held = at.bonus_cards()
    for dropped in [*filter(None, held), *(1 << card for card in codes_in(sum(held)))] * 4:
        hands = dealt_around(rng, [cards & ~dropped for cards in held])
        yield played_out(rng, at._replace(hands=tuple(hands), cards=()))


def _barer_sheets(question: Score) -> Iterator[Question]:
    at = question.position
    for score in (ZERO, Pair(at.score.NS, 0), Pair(0, at.score.EW)):
        yield Score(at._replace(score=score), question.takings)
    yield Score(at._replace(hanging=0), question.takings)
    for multiplier in (1, 2):
        yield varied(question, at.bid.declarer, multiplier, at.hanging, at.score)
