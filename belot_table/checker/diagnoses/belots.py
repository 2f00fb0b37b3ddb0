"""Suggest which bug makes a program score belots wrongly.

A wrong rule, such as counting a king and queen of a plain suit, is suggested if it gives the
program's points for the deal. Such a suspected bug is called a deed.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...rules import belot
from ...rules.cards import NO_TRUMPS, TRUMPS, suit_of
from ...rules.options import Rules, options_of
from ...rules.scoring import BELOT_POINTS
from ...table import events as ev
from ...table.notation.cards import cards_of
from ...table.notation.points import Pair
from ...table.notation.words import TEAMS, Manner, Seat
from .base import (
    Diagnosis,
    Guess,
    borne_out,
    fact,
    gap,
    gaps_text,
    option_rule,
    vague,
)
from .deals import cards_played, contract_of, dealt_hands

_WORTH = f"The king and queen of a trump suit in one hand are worth {BELOT_POINTS} to its team."
_STANDS = (
    "A belot counts, in any trick and whoever wins the comparison, if the first of its two cards "
    "is led or follows suit."
)
_EACH = "In all trumps, each suit can give a belot."
_FIRST = "The first of a belot's two cards settles it."
_DISCARD = "In all trumps, a belot is lost if its first card is thrown on another suit."
_Points = tuple[int, ...]


def _points(seats: Iterable[Seat]) -> _Points:
    teams = Counter(seat.team for seat in seats)
    return tuple(BELOT_POINTS * teams[team] for team in TEAMS)


def of_belots(
    events: Sequence[ev.Event], rules: Rules, right: Pair, given: Pair
) -> Iterator[Diagnosis]:
    yield from borne_out(_guesses(events, rules), tuple(given))
    if all(given) == all(right) and any(given) and given.NS * right.EW == given.EW * right.NS:
        worth = BELOT_POINTS * sum(given) / (sum(right) or sum(given))
        if worth != BELOT_POINTS:
            yield Diagnosis(_WORTH, f"counts a belot as {worth:g}")
    gaps = [ours - theirs for ours, theirs in zip(given, right, strict=True)]
    if max(gaps) <= 0 and not any(off % BELOT_POINTS for off in gaps):
        yield fact(_STANDS, "leaves out a belot that counts")
    told = gaps_text(("for a team", off) for off in sorted(gaps))
    yield gap(_WORTH, f"counts {told}")
    yield vague(_WORTH, "scores belots otherwise")


def _guesses(events: Sequence[ev.Event], rules: Rules) -> Iterator[Guess[_Points]]:
    contract, hands = contract_of(events).contract.code, dealt_hands(events)
    scored = [event.seat for event in events if isinstance(event, ev.BelotAnnounced)]
    lost = [event for event in events if isinstance(event, ev.BelotLost)]
    ruff = option_rule("belot_on_ruff", rules)
    for rule, manner in ((_DISCARD, Manner.DISCARDED), (ruff, Manner.RUFFED)):
        kept = (each.seat for each in lost if each.cause and each.cause.manner is manner)
        yield rule, f"counts a belot that is {manner}", _points([*scored, *kept])
    yield (
        _FIRST,
        "counts every belot, however it is played",
        _points([*scored, *(e.seat for e in lost)]),
    )
    pairs = [
        (seat, card.code) for seat in hands for card in cards_of(belot.marriages(hands[seat]))[::2]
    ]
    stands = _standing(events, contract, rules)
    trumps = [(seat, queen) for seat, queen in pairs if TRUMPS[contract] >> queen & 1]
    second = (seat for seat, queen in trumps if stands(queen)[-1:] == [True])
    yield _FIRST, "goes by the second card", _points(second)
    for deed, test in (("lets either card save it", any), ("wants both to follow suit", all)):
        yield _FIRST, deed, _points(seat for seat, queen in trumps if test(stands(queen)))
    rule = "No trumps has no belots." if contract == NO_TRUMPS else "A belot must be in trumps."
    plain = [pair for pair in pairs if pair not in trumps]
    followed = [pair for pair in plain if stands(pair[1])[:1] == [True]]
    for extra in (plain, followed):
        seats = [*scored, *(seat for seat, _ in extra)]
        yield rule, "counts a king and queen of a plain suit", _points(seats)
    shared = [
        seat
        for seat in (Seat.S, Seat.E)
        for _ in cards_of(
            belot.belot_cards(contract, hands[seat] | hands[seat.partner])
            & ~belot.marriages(hands[seat])
            & ~belot.marriages(hands[seat.partner])
        )[::2]
    ]
    yield _WORTH, "counts a king and queen that partners share", _points([*scored, *shared])
    yield _WORTH, "gives a belot to the other team", _points(seat.next for seat in scored)
    yield _EACH, "counts one belot for a player", _points(set(scored))
    yield _EACH, "counts one belot for a team", _points({s.team: s for s in scored}.values())
    yield _EACH, "counts one belot in a deal", _points(scored[:1])


def _standing(
    events: Sequence[ev.Event], contract: int, rules: Rules
) -> Callable[[int], list[bool]]:
    """For a queen and her king, in the order of play: whether that card would announce a belot."""
    played, options = [each.card.code for each in cards_played(events)], options_of(rules)

    def stands(queen: int) -> list[bool]:
        manners = (
            belot.manner_of(contract, card, not place % 4, suit_of(played[place // 4 * 4]))
            for place, card in enumerate(played)
            if card in (queen, queen + 1)
        )
        return [belot.belot_stands(manner, options) for manner in manners]

    return stands
