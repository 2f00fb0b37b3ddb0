"""The listener that hears sequences and fours announced, and compares them.

A player's first card announces all that the hand holds, unless the player names declarations or
says "silent". Then only those that are named are announced, and words that fit nothing are refused.
"""

import functools
from collections.abc import Iterable, Iterator

from attrs import evolve

from ...rules import declarations as rule
from ...rules.cards import NOBODY
from ...rules.options import Rules
from ...support.errors import HouseRuleError
from ..events import (
    CardPlayed,
    ClaimRefused,
    DeclarationAnnounced,
    DeclarationsCompared,
    DeclarationWithheld,
    Event,
)
from ..notation.cards import cards_of, mask_of
from ..notation.phrases import tells_more_than_kind
from ..notation.points import ZERO, Pair
from ..notation.words import KINDS, SEATS, TEAMS, Bid, Claim, Decider, RefusalReason, Seat
from ..records import Contest, Declaration, Grounds
from .base import Spoken, Tracker
from .naming import DeclaringHand, kind_of

_DECIDERS = tuple(Decider)


class DeclarationTracker(Tracker):
    """The DeclarationTracker knows the cards behind each announcement, and holds the comparison.

    A house rule that subclasses it takes its place, and may override any of the decisions below.

    >>> from belot_table import loads, replay
    >>> class MustBeNamed(DeclarationTracker):
    ...     def announces_unasked(self, event):
    ...         return False
    >>> text = "{sketch: true, contract: hearts by S, hands: {S: 7C 8C 9C}, tricks: [AS]}"
    >>> replay(*loads(text), house_rules=[MustBeNamed]).events[-1]
    DeclarationWithheld(trick=1, seat=Seat.S, kind=Claim.TIERCE)
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.card_counts = dict.fromkeys(SEATS, 0)
        """The number of cards that each seat has played. A card is counted after its words."""
        self.open_declarations: list[Declaration] = []
        """The declarations that are held, and are neither announced nor withheld yet."""
        self.being_announced: list[Declaration] = []
        """An announcement tells only the kind, so its cards wait here until the event is heard."""
        self.announced_declarations: list[Declaration] = []
        self.is_compared = False

    # The decisions

    def announces_unasked(self, event: CardPlayed) -> bool:
        """Tell whether this card, played without words, announces the seat's declarations."""
        return event.trick == 1

    def why_refused(self, words: Spoken) -> RefusalReason | str | None:
        """Return why these words can name no declaration, whatever is held, or None if they can."""
        return None if words.card else RefusalReason.NO_CARD

    def is_too_late(self, seat: Seat) -> bool:
        """Tell whether the seat's time to name declarations is over. Those left are withheld."""
        return self.card_counts[seat] >= 1

    def compares_after(self, trick: int) -> bool:
        """Tell whether the declarations are compared now that this trick is won."""
        assert self.contract_bid
        return rule.comparison_due(self.contract_bid.code, trick, self.options)

    def is_in_comparison(self, declaration: Declaration) -> bool:
        """Tell whether an announced declaration is compared. One that is not scores nothing."""
        return True

    def stronger(self, earlier: Declaration, later: Declaration) -> Declaration | None:
        """Return the stronger of two announced declarations, or None if they are equal."""
        lead = self._power(earlier) - self._power(later)
        if lead == 0:
            return None
        return earlier if lead > 0 else later

    # The events

    def look_at_hand(self, seat: Seat, contract: Bid) -> None:
        for cards in self._hand(seat).declarations():
            self.open_declarations.append(_declaration(seat, cards))

    def on_spoken(self, event: Spoken) -> Iterable[Event]:
        if event.card:
            self.words_with_card = event
            return []
        return list(self._hear(event))

    def on_card_played(self, event: CardPlayed) -> Iterable[Event]:
        answers: list[Event] = []
        if not (self.open_declarations or self.words_with_card):
            self.card_counts[event.seat] += 1
            return answers
        words = self.take_words() if self.words_with_card else None
        if words and any(claim is not Claim.BELOT for claim in words.claims):
            answers += self._hear(words)
        elif self.open_declarations and self.announces_unasked(event):
            answers += self._announce_all(event.trick, event.seat)
        self.card_counts[event.seat] += 1
        for held in tuple(self.open_declarations):
            if self._is_closed(held.seat):
                answers.append(self._withhold(held, event))
        return answers

    def on_declaration_announced(self, event: DeclarationAnnounced) -> None:
        unknown = Declaration(event.seat, event.kind, ())
        taken = _take(event, self.being_announced, self.open_declarations)
        self.announced_declarations.append(taken or unknown)

    def on_declaration_withheld(self, event: DeclarationWithheld) -> None:
        if event.cause is None:  # a subclass made the event, so the declaration is still listed
            _take(event, self.being_announced, self.open_declarations, self.announced_declarations)

    def on_declarations_compared(self, event: DeclarationsCompared) -> None:
        self.is_compared = True

    # Naming

    def described_by(self, words: Spoken) -> list[Declaration]:
        """Return the speaker's declarations of which the words tell more than the kind."""
        phrases = [phrase for phrase in words.phrases if tells_more_than_kind(*phrase)]
        named, _refusals = self._hand(words.seat).named_by(phrases)
        return [_declaration(words.seat, cards) for cards in named]

    def _hear(self, words: Spoken) -> Iterator[Event]:
        """Yield the refusals and then the announcements that the words make."""
        trick, seat, hand = words.trick, words.seat, self._hand(words.seat)
        named: list[int] = []
        if reason := self.why_refused(words):
            refusals = [(claim, RefusalReason(reason)) for claim in words.claims if claim in KINDS]
        else:
            earlier, too_late = self._announced_by(seat), self._is_closed(seat)
            named, refusals = hand.named_by(words.phrases, earlier, too_late=too_late)
        grounds = Grounds(words.card, tuple(map(cards_of, hand.declarations())))
        for claim, reason in refusals:
            yield ClaimRefused(trick, seat, claim, reason, grounds)
        yield from self._announce(trick, seat, named)

    def _announce_all(self, trick: int, seat: Seat) -> Iterable[Event]:
        held = [mask_of(held.cards) for held in self.open_declarations if held.seat is seat]
        if held and (earlier := self._announced_by(seat)):
            held = [cards for cards in held if self._hand(seat).may_join(cards, earlier)]
        return self._announce(trick, seat, held) if held else ()

    def _announce(self, trick: int, seat: Seat, named: list[int]) -> Iterator[Event]:
        for cards in sorted(named, key=_showing_order):
            # A run that lies within a longer one is announced with it.
            self.open_declarations = [
                held for held in self.open_declarations if mask_of(held.cards) & ~cards
            ]
            self.being_announced.append(_declaration(seat, cards))
            yield DeclarationAnnounced(trick, seat, kind_of(cards))

    def _withhold(self, held: Declaration, event: CardPlayed) -> DeclarationWithheld:
        self.open_declarations.remove(held)
        grounds = Grounds(event.card, (held.cards,))
        return DeclarationWithheld(event.trick, held.seat, held.kind, grounds)

    def _is_closed(self, seat: Seat) -> bool:
        return self.is_compared or self.is_too_late(seat)

    def _announced_by(self, seat: Seat) -> list[int]:
        announced = self.announced_declarations
        return [mask_of(said.cards) for said in announced if said.seat is seat and said.cards]

    def _hand(self, seat: Seat) -> DeclaringHand:
        assert self.contract_bid
        return DeclaringHand(mask_of(self.dealt_cards[seat]), self.contract_bid.code, self.options)

    # Comparing

    def compare(self, trick: int) -> DeclarationsCompared:
        """Hold each contest that has an entry, and return the event that tells the result."""
        entries = list(filter(self.is_in_comparison, self.announced_declarations))
        if not entries:
            return DeclarationsCompared(trick, (), ZERO, ())
        by_contest: dict[int, list[Declaration]] = {}
        for entry in entries:
            if not entry.cards:
                raise HouseRuleError(
                    f"{type(self).__name__} announced a {entry.kind} for {entry.seat}, who has "
                    "none left. If it has on_cards_dealt, call super().on_cards_dealt(event) there"
                )
            number = rule.contest_of(mask_of(entry.cards), self.options)
            by_contest.setdefault(number, []).append(entry)
        contests, scoring = [], []
        for number, rivals in sorted(by_contest.items()):
            contest = self._hold_contest(number, rivals)
            contests += [contest] if contest else []
            scoring += [e for e in rivals if contest is None or e.seat.team is contest.winner]
        return DeclarationsCompared(
            trick,
            tuple(_counting(entry) if entry in scoring else entry for entry in entries),
            Pair(*(sum(e.points for e in scoring if e.seat.team is team) for team in TEAMS)),
            tuple(contest.decided_by for contest in contests),
            tuple(contests),
        )

    def _hold_contest(self, number: int, entries: list[Declaration]) -> Contest | None:
        """Return how the teams' best entries compare, or None if all entries count anyway."""
        assert self.contract_bid
        usual = rule.hold_contest(self.contract_bid.code, _by_seat(entries), number, self.options)
        if not any(usual.powers):
            return None
        teams = ([entry for entry in entries if entry.seat.team is team] for team in TEAMS)
        best = [functools.reduce(self._better_of, team) for team in teams if team]
        winning = self.stronger(*sorted(best, key=entries.index)) if best[1:] else best[0]
        winner = winning.seat.team if winning else None
        is_usual = usual.winner == (winner.code if winner else NOBODY) and all(
            self._power(entry) == usual.powers[entry.seat.team.code] for entry in best
        )
        decider = _DECIDERS[rule.deciding_line(*usual.powers)] if is_usual else Decider.HOUSE_RULE
        shown = (_counting(entry) if entry is winning else entry for entry in best)
        return Contest(tuple(shown), decider, winner)

    def _better_of(self, earlier: Declaration, later: Declaration) -> Declaration:
        return self.stronger(earlier, later) or earlier

    def _power(self, declaration: Declaration) -> int:
        assert self.contract_bid
        return rule.power(self.contract_bid.code, mask_of(declaration.cards), self.options)


@functools.cache
def _declaration(seat: Seat, cards: int) -> Declaration:
    return Declaration(seat, kind_of(cards), cards_of(cards))


@functools.lru_cache(maxsize=1024)
def _counting(declaration: Declaration) -> Declaration:
    return evolve(declaration, counts=True)


@functools.cache
def _showing_order(declaration: int) -> tuple[int, int, int]:
    """Return a sort key that no option changes, so that logs differ only where rulings do."""
    return -rule.kind_of(declaration), -rule.points_of(declaration), declaration


def _take(
    event: DeclarationAnnounced | DeclarationWithheld, *lists: list[Declaration]
) -> Declaration | None:
    """Remove and return the first declaration in the lists that has the event's seat and kind."""
    for declarations in lists:
        for declaration in declarations:
            if declaration.seat is event.seat and declaration.kind is event.kind:
                declarations.remove(declaration)
                return declaration
    return None


def _by_seat(entries: list[Declaration]) -> tuple[rule.Held, rule.Held, rule.Held, rule.Held]:
    """Return the declarations in the form that `rules` takes: each seat's fours and its runs."""
    fours, runs = [0, 0, 0, 0], [0, 0, 0, 0]
    for entry in entries:
        masks = fours if entry.kind is Claim.FOUR else runs
        masks[entry.seat.code] |= mask_of(entry.cards)
    south, east, north, west = zip(fours, runs, strict=True)
    return south, east, north, west
