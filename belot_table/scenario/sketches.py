"""Fill in a sketch, which is a deal that lists only the cards that matter.

This module works out what the script demands of the hands: each card that a seat plays is in its
hand, and the seat holds no card that would make that move illegal. `sketch_filler` then finds such
hands. If there are none, the error names the lines that conflict.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from ..rules import tricks
from ..rules.bits import count
from ..rules.cards import ALL_TRUMPS, DECK, NO_TRUMPS, NOBODY
from ..rules.options import Rules, options_of
from ..rules.random_numbers import branch
from ..support.errors import listed
from ..support.language import N_, _, ngettext
from ..table.deal import Deal
from ..table.hands import stream_key
from ..table.inspection import auction_of
from ..table.notation.cards import CARDS, Card, cards_of, mask_of
from ..table.notation.names import say, seat_name
from ..table.notation.words import DUTIES, SEATS, SUITS, IllegalReason, Seat
from .model import (
    Script,
    ScriptedMove,
    SketchScript,
    in_order,
)
from .places import Place, ScenarioError
from .sketch_filler import fill

_NOT_HELD = N_("on line {line} {seat} does not hold {card}")
_NO_HIGHER = N_("on line {line} {seat} plays {card}, so has no card that beats {best} ({duty})")
_LACKS = {
    IllegalReason.MUST_FOLLOW: N_(
        "on line {line} {seat} plays {card}, so has no {suit} left ({duty})"
    ),
    IllegalReason.MUST_UNDERTRUMP: N_(
        "on line {line} {seat} plays {card}, so has no trump left ({duty})"
    ),
}


class _Exclusion(NamedTuple):
    """An _Exclusion is a mask of cards that one of a seat's moves shows it was not dealt."""

    seat: Seat
    cards: int
    step: ScriptedMove
    finding: str
    """The template of the reason. It is filled with `values`, the move's line and the seat."""
    values: Mapping[str, object]


def complete(
    script: SketchScript,
    dealer: Seat,
    rules: Sequence[Rules],
    seed: int,
    number: int = 0,
    *,
    freely: bool = False,
) -> SketchScript:
    """Return the script with whole hands, which follow from it, the seed and the deal's number.

    Its cards are legal under each of the `rules`, and its calls under the first. The cards that are
    filled in may make a declaration or a belot only if they are dealt `freely`.
    """
    sketch = _Sketch(script, dealer, rules)
    stream = branch(stream_key(seed, "sketch"), number)
    masks = sketch.solve(stream, freely)
    hands = {}
    for seat in SEATS:
        written = tuple(card for card, _place in script.listed.get(seat, ()))
        rest = cards_of(masks[seat.code] & ~mask_of(written))
        hands[seat] = (*written, *sorted(rest, key=lambda card: branch(~stream & DECK, card.code)))
    return evolve(script, hands=hands)


def held_and_barred(
    script: SketchScript, dealer: Seat, rules: Sequence[Rules]
) -> tuple[list[int], list[int]]:
    """Return the cards that each seat must hold, and those that it can't, for `complete`'s terms.

    Raise a `ScenarioError` if no deal fits them.
    """
    sketch = _Sketch(script, dealer, rules)
    sketch.solve(0, freely=True)
    return sketch.held, sketch.barred(sketch.exclusions)


def filled_in(scripts: Iterable[Script]) -> dict[Seat, int]:
    """Count each seat's cards that no line names. A seat with none is left out."""
    counts = Counter[Seat]()
    for script in scripts:
        if isinstance(script, SketchScript):
            written = {card for line in script.listed.values() for card, _place in line}
            named = written.union(step.move.action for step in script.steps)
            counts.update(
                seat for seat in SEATS for card in script.hands[seat] if card not in named
            )
    return dict(counts)


class _Sketch:
    """A _Sketch collects the cards that each seat must and must not hold, and finds such hands."""

    def __init__(self, script: SketchScript, dealer: Seat, rules: Sequence[Rules]) -> None:
        self._rules = rules
        self._place = script.place
        self.held = [0, 0, 0, 0]
        self._origins: dict[Card, tuple[Seat, Place]] = {}
        self.exclusions: list[_Exclusion] = []
        self._must_be_illegal: tuple[Seat, int, ScriptedMove] | None = None
        """The seat and the move that must be refused, with the cards of which it needs one."""
        illegal = next((wanted.value for wanted in script.expect if wanted.key == "illegal"), None)
        last = None if script.laying_down else next(reversed(in_order(script)), None)
        self._refused = None if illegal is None else last
        self._reason = illegal.get("reason") if illegal else None
        for seat, cards in script.listed.items():
            for card, place in cards:
                self._give(seat, card, place)
        self._contract = self._follow_auction(script, dealer)
        self._follow_tricks(script, dealer.next)

    def _follow_auction(self, script: SketchScript, dealer: Seat) -> int:
        """Check the calls, and return the contract in which filled-in cards must make no bonus.

        A call is legal or not whatever the hands are, so any deal will do for the check.
        """
        deal = Deal(seed=0, dealer=dealer, rules=self._rules[0])
        for step in script.steps:
            if deal.contract and isinstance(step.move.action, Card):
                break
            refused = deal.why_illegal(step.move)
            if refused and step is not self._refused:
                raise ScenarioError(
                    step.place,
                    _("no hands make this move legal. {refusal}").format(refusal=refused),
                )
            if not refused:
                deal.push(step.move)
        self._playing = deal.contract is not None
        standing = auction_of(deal)
        if standing.contract == NOBODY:
            return NO_TRUMPS if deal.result else ALL_TRUMPS
        return standing.contract

    def _follow_tricks(self, script: SketchScript, seat: Seat) -> None:
        """Give each played card to the seat whose turn it is. `seat` leads the first trick."""
        steps = [step for step in script.steps if isinstance(step.move.action, Card)]
        trick, played = tricks.NO_TRICK, 0
        for number, step in enumerate(steps if self._playing else ()):
            card = CARDS[step.move.action.code]
            if step.move.seat not in (None, seat) or played >> card.code & 1:
                if step is self._refused:
                    return
                turn = _("it is {seat}'s turn").format(seat=seat_name(seat))
                cause = (
                    _("{card} has been played").format(card=card)
                    if played >> card.code & 1
                    else turn
                )
                raise ScenarioError(
                    step.place,
                    _("no hands make {move} legal: {cause}").format(move=step.move, cause=cause),
                )
            if step is self._refused and self._reason is IllegalReason.NOT_IN_HAND:
                self._exclude(
                    _Exclusion(seat, 1 << card.code, step, _NOT_HELD, {"card": str(card)})
                )
                return
            self._give(seat, card, step.place)
            if number % 4:
                self._follow_duties(seat, step, trick, played)
            trick = tricks.with_card(self._contract, trick, number % 4, seat.code, card.code)
            played |= 1 << card.code
            seat = SEATS[trick.winner] if number % 4 == 3 else seat.next

    def _follow_duties(
        self, seat: Seat, step: ScriptedMove, trick: tricks.Trick, played: int
    ) -> None:
        """Exclude the cards that would make this move illegal, or note them if it must be.

        A card is illegal just when some one other card in the hand would make it so.
        """
        card = step.move.action.code
        duties = dict.fromkeys(DUTIES, 0)
        for other, options in itertools.product(
            cards_of(DECK & ~played), map(options_of, self._rules)
        ):
            pair = 1 << card | 1 << other.code
            if not tricks.legal_cards(self._contract, trick, seat.code, pair, options) >> card & 1:
                broken = tricks.broken_duty(self._contract, trick, pair, card)
                duties[DUTIES[broken]] |= 1 << other.code
        if step is self._refused:
            # A hand breaks a duty only if no earlier duty binds it.
            wanted = duties.get(self._reason, 0) if self._reason else sum(duties.values())
            self._must_be_illegal = seat, wanted, step
            if self._reason in (None, IllegalReason.MUST_FOLLOW):
                return
            duties = {
                duty: duties[duty]
                for duty in DUTIES[: self._reason.code]
                if self._reason in DUTIES or duty is DUTIES[0]
            }
        values = {"card": str(CARDS[card]), "best": str(CARDS[trick.best])}
        for duty, cards in duties.items():
            if cards:
                details = values | {"suit": SUITS[trick.suit], "duty": duty}
                self._exclude(_Exclusion(seat, cards, step, _LACKS.get(duty, _NO_HIGHER), details))

    def _give(self, seat: Seat, card: Card, place: Place) -> None:
        """Put a card into a seat's hand, unless that conflicts with an earlier line."""
        owner, origin = self._origins.setdefault(card, (seat, place))
        if owner is not seat:
            raise ScenarioError(
                place,
                _(
                    "{seat} plays {card} here, but line {line} gives it to {owner}; change "
                    "one of the two lines"
                ).format(seat=seat_name(seat), card=card, line=origin.line, owner=seat_name(owner)),
            )
        self.held[seat.code] |= 1 << card.code
        if count(self.held[seat.code]) > 8:
            lines = sorted({at.line for owner, at in self._origins.values() if owner is seat})
            raise ScenarioError(
                place,
                _(
                    "{card} would be {seat}'s ninth card (lines {lines}); take one out of the hand"
                ).format(card=card, seat=seat_name(seat), lines=listed(lines, N_("and"))),
            )
        for exclusion in self.exclusions:
            self._check(exclusion)

    def _exclude(self, exclusion: _Exclusion) -> None:
        self.exclusions.append(exclusion)
        self._check(exclusion)

    def _check(self, exclusion: _Exclusion) -> None:
        """Refuse the sketch if the seat holds one of the excluded cards."""
        for card in cards_of(exclusion.cards & self.held[exclusion.seat.code]):
            raise ScenarioError(
                exclusion.step.place,
                _(
                    "the sketch is impossible: {finding}, but line {line} gives {seat} "
                    "{card}; change one of the two lines"
                ).format(
                    finding=_finding_text(exclusion),
                    line=self._origins[card][1].line,
                    seat=seat_name(exclusion.seat),
                    card=card,
                ),
            )

    def solve(self, stream: int, freely: bool) -> list[int]:
        """Return the four hands as masks, or raise an error that names the conflicting lines."""
        # Hands that are clean in all trumps are clean in any contract that the user may try next.
        for contract in [NO_TRUMPS] if freely else dict.fromkeys((ALL_TRUMPS, self._contract)):
            if hands := self._fill(self.exclusions, contract, stream):
                return hands
        raise self._conflict(stream)

    def barred(self, exclusions: list[_Exclusion]) -> list[int]:
        barred = [0, 0, 0, 0]
        for exclusion in exclusions:
            barred[exclusion.seat.code] |= exclusion.cards
        return barred

    def _fill(self, exclusions: list[_Exclusion], contract: int, stream: int) -> list[int] | None:
        barred = self.barred(exclusions)
        for seat, extra in self._ways_to_be_illegal(barred):
            if hands := fill(
                self.held,
                [cards | (0 if other == seat else extra) for other, cards in enumerate(barred)],
                contract,
                stream,
            ):
                return hands
        return None

    def _ways_to_be_illegal(self, barred: list[int]) -> Iterator[tuple[int, int]]:
        """Yield each seat and card, as a mask, that would make the expected illegal move so.

        No other seat may get that card. If no such card is needed, yield one empty choice.
        """
        if self._must_be_illegal is None:
            yield NOBODY, 0
            return
        seat, cards, _step = self._must_be_illegal
        if cards & self.held[seat.code]:
            yield NOBODY, 0
            return
        for card in cards_of(cards & ~sum(self.held) & ~barred[seat.code]):
            yield seat.code, 1 << card.code

    def _conflict(self, stream: int) -> ScenarioError:
        """Return an error that names the conflict, without the demands that play no part in it."""
        contract = self._contract if self._fill(self.exclusions, NO_TRUMPS, stream) else NO_TRUMPS
        needed = self.exclusions
        for exclusion in reversed(self.exclusions):
            others = [other for other in needed if other is not exclusion]
            if not self._fill(others, contract, stream):
                needed = others
        findings = [_finding_text(exclusion) for exclusion in needed]
        if self._must_be_illegal:
            step = self._must_be_illegal[2]
            findings.append(
                _("on line {line} {move} must be illegal as expected").format(
                    line=step.place.line, move=step.move
                )
            )
        lines = sorted({place.line for _seat, place in self._origins.values()})
        left = cards_of(DECK & ~sum(self.held))
        cited = lines or [self._place.line]
        if contract == NO_TRUMPS:
            ending = ngettext(
                "after line {lines}, the cards left ({cards}) have no room",
                "after lines {lines}, the cards left ({cards}) have no room",
                len(cited),
            )
        else:
            ending = ngettext(
                "after line {lines}, the cards left ({cards}) must make a declaration or a belot",
                "after lines {lines}, the cards left ({cards}) must make a declaration or a belot",
                len(cited),
            )
        findings.append(ending.format(lines=listed(cited, N_("and")), cards=" ".join(left)))
        template = _("the sketch is impossible: {findings}; change a line, or list more cards")
        return ScenarioError(
            needed[-1].step.place if needed else self._place,
            template.format(findings="; ".join(findings)),
        )


def _finding_text(exclusion: _Exclusion) -> str:
    return say(
        _(exclusion.finding),
        line=exclusion.step.place.line,
        seat=exclusion.seat,
        **exclusion.values,
    )
