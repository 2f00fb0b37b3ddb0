"""`Flow` holds where a deal stands, and does the work of each transition of the state machine.

It is the "model" of the `transitions` library: `machine.TRANSITIONS` names its methods as
conditions and actions. Seats, cards and hands are held as the integers and masks of `rules`.
"""

import copy
import functools
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from ..rules import auction, belot, lay_down, tricks
from ..rules.cards import NOBODY, next_seat, suit_cards, suit_of
from ..rules.options import Options, Rules, options_of
from ..support.errors import BelotError
from .events import (
    BidMade,
    CardPlayed,
    CardsDealt,
    ContractSet,
    DealStarted,
    Event,
    HandLaidDown,
    MoveAllowed,
    TrickWon,
)
from .hands import Hands
from .listeners.base import Listener, Spoken, Tracker, start_listener
from .listeners.belots import BelotTracker
from .listeners.declarations import DeclarationTracker
from .listeners.house_rules import allowed_by, name_of, overriding
from .listeners.score import Scorekeeper
from .log import Log
from .machine import MACHINE, MOVE_TRIGGERS, Phase
from .notation.cards import CARDS, Card, cards_of, mask_of
from .notation.moves import LaidDown, Move, Words, details_of
from .notation.points import Pair
from .notation.words import BIDS, SEATS, Bid, Claim, Seat
from .totals import Totals
from .view import View
from .written import Written

# Events are frozen, so the common ones are made once and shared by all deals.
_BIDS_MADE = [[BidMade(seat, bid) for bid in BIDS] for seat in SEATS]
_CARDS_PLAYED = [
    [[CardPlayed(trick, seat, card) for card in CARDS] for seat in SEATS] for trick in range(1, 9)
]
_CALLS = sorted(BIDS, key=lambda bid: bid is not Bid.PASS)
_bids_of = functools.cache(lambda mask: tuple(bid for bid in _CALLS if mask >> bid.code & 1))
_few_cards = functools.lru_cache(maxsize=2048)(cards_of)
_trick_won = functools.cache(TrickWon)
_T = TypeVar("_T")
_Tracker = TypeVar("_Tracker", bound=Tracker)


def _flat_copy(original: _T) -> _T:
    """Return a shallow copy whose lists and dictionaries are copied too."""
    twin = copy.copy(original)
    vars(twin).update(
        {key: value.copy() for key, value in vars(twin).items() if type(value) in (list, dict)}
    )
    return twin


def _tracker(kind: type[_Tracker], house_rules: Sequence[Listener], rules: Rules) -> _Tracker:
    """Return the house rule that takes this tracker's place, or else a new tracker."""
    if not house_rules:
        return kind(rules)
    replacements = [rule for rule in house_rules if isinstance(rule, kind)]
    if replacements[1:]:
        first, second = map(name_of, replacements[:2])
        raise BelotError(
            f"{first} and {second} would both take the place of {kind.__name__}; give one, or a "
            f"class of your own that joins them: class Both({first}, {second})"
        )
    return replacements[0] if replacements else kind(rules)


class Setup(NamedTuple):
    """A Setup is all that is fixed before the first call."""

    hands: Hands
    dealer: Seat
    rules: Rules
    score: Pair
    hanging: int
    house_rules: tuple[type[Listener], ...]
    totals: Totals | Written | None = None
    """The figures that stand in place of the cards, if only those are known of the deal."""


class Flow:
    """A Flow takes moves that have been checked, and emits their events.

    It knows nothing of belots, declarations or scores, which its listeners handle.
    """

    def __init__(
        self, setup: Setup, moves: Sequence[Move | Words] = (), options: Options | None = None
    ) -> None:
        self.setup = setup
        self.options = options or options_of(setup.rules)
        self.phase = Phase.BIDDING
        self.turn = next_seat(setup.dealer.code)
        self.hands = [0, 0, 0, 0]
        self.auction = auction.open_auction()
        self.legal = auction.legal_calls(self.auction, self.turn, self.options)
        """The calls or cards open to the seat in turn, as a mask."""
        self.bids: tuple[BidMade, ...] = ()
        self.contract: ContractSet | None = None
        self.table: tuple[CardPlayed, ...] = ()
        self.trick = tricks.NO_TRICK
        self.tricks_won = 0
        self.laid_down = False
        self.left_to_play: tuple[Move, ...] = ()
        """The cards that the table has yet to play for a hand that is laid down."""
        self.times_spoken = [0, 0, 0, 0]
        """How often each seat has spoken with no card."""
        self.house_rules = tuple(start_listener(rule, setup.rules) for rule in setup.house_rules)
        self.house_names = tuple(map(name_of, self.house_rules))
        self.declarations = _tracker(DeclarationTracker, self.house_rules, setup.rules)
        self.belots = _tracker(BelotTracker, self.house_rules, setup.rules)
        if isinstance(self.belots, DeclarationTracker):
            raise BelotError(f"{name_of(self.belots)} subclasses both trackers; make two classes")
        self.declarations.options = self.belots.options = self.options
        self._duty_rules = overriding(self.house_rules, "legal_calls", "legal_cards")
        self.usual_belots = type(self.belots) is BelotTracker
        self.usual_declarations = type(self.declarations) is DeclarationTracker
        self._changes: list[tuple[str, int]] = []
        """The name of each house rule on legal moves, with the moves that it changed this turn."""
        self.scorekeeper = Scorekeeper(self.house_rules)
        others = [rule for rule in self.house_rules if not isinstance(rule, Tracker)]
        self.log = self.new_log([self.declarations, self.belots, self.scorekeeper, *others])
        self.log.emit(DealStarted(setup.dealer), self.phase)
        if any(setup.hands.values()):
            self._deal(slice(0, 5))
        if isinstance(setup.totals, Written) and not setup.totals.has_auction:
            self.fire("close_auction")
        self._ask_house_rules()
        for move in moves:
            self.take(move)

    def new_log(self, listeners: Sequence[Listener]) -> Log:
        return Log(listeners)

    def take(self, move: Move | Words) -> None:
        """Make one move by firing the machine's trigger for the current state."""
        if type(move) is Words:
            trigger = "say"
        else:
            trigger = MOVE_TRIGGERS[self.phase]
            if self._changes and (rule := self.rule_that_changed(move.action.code)):
                self.log.emit(MoveAllowed(SEATS[self.turn], move.action, rule), self.phase)
        if not MACHINE.events[trigger].trigger(self, move):
            raise self._stopped(trigger)
        if self._duty_rules:
            self._ask_house_rules()

    def fire(self, trigger: str) -> None:
        """Fire a trigger that no move stands for, such as `close_auction`."""
        if not MACHINE.events[trigger].trigger(self):
            raise self._stopped(trigger)

    def legal_moves(self) -> tuple[Bid | Card, ...]:
        return _few_cards(self.legal) if self.contract else _bids_of(self.legal)

    def rule_that_changed(self, move: int) -> str | None:
        """Return the house rule that makes a call or a card legal now, or illegal, if any does.

        Two rules that both changed the move cancel out.
        """
        rules = [rule for rule, changed in self._changes if changed >> move & 1]
        return rules[-1] if len(rules) % 2 else None

    def view(self, seat: int) -> View:
        _, dealer, rules, score, hanging, _, _ = self.setup
        held, legal = self.hands[seat], self.legal if seat == self.turn else 0
        hand = cards_of(held)
        fields = (
            SEATS[seat],
            hand,
            (hand if legal == held else _few_cards(legal)) if self.contract else _bids_of(legal),
            dealer,
            self.bids,
            self.contract,
            self.table,
            score,
            hanging,
            rules,
            tuple(self.log.seen[seat]),
            self.house_names,
            not self._duty_rules,
            self.usual_belots,
            self.usual_declarations,
        )
        return tuple.__new__(View, fields)  # twice as fast as View(...), and a bot needs one a move

    def spectators_view(self) -> View:
        seen = tuple(event for event in self.log.events if not event.secret)
        nobody: Any = None
        return self.view(0)._replace(seat=nobody, hand=(), legal_moves=(), events=seen)

    def rest_of_the_cards(self, *, silent: bool = False, directed: bool = True) -> list[Move]:
        """Return the moves that end the deal if the seat in turn lays its hand down."""
        contract = self.auction.contract
        cards = lay_down.play_out(contract, self.hands, self.turn, self.options, directed=directed)
        # Under a house rule, any card of a belot may be the one that settles it.
        hand = self.hands[self.turn]
        holding = hand if self.usual_belots else mask_of(self.setup.hands[SEATS[self.turn]])
        withheld = belot.belot_cards(contract, holding) & hand if silent else 0
        moves = []
        for card in cards:
            moves.append(Move(CARDS[card], (Claim.SILENT,) if withheld >> card & 1 else ()))
            if withheld >> card & 1 and self.usual_belots:
                withheld &= ~suit_cards(suit_of(card))  # only the first of the two settles it
        first, *rest = moves
        return [LaidDown(first.action, first.claims, rest=tuple(rest)), *rest]

    def fork(self) -> "Flow":
        """Return an independent copy of a flow that has no house rules.

        This relies on the state of the flow and its listeners being immutable values, and flat
        lists and dictionaries.
        """
        twin = _flat_copy(self)
        twin.declarations = _flat_copy(self.declarations)
        twin.belots = _flat_copy(self.belots)
        twin.scorekeeper = _flat_copy(self.scorekeeper)
        twin.log = self.log.fork([twin.declarations, twin.belots, twin.scorekeeper])
        return twin

    # The machine's conditions

    def all_passed(self) -> bool:
        return self.auction.contract == NOBODY and bool(self.bids)

    def totals_only(self) -> bool:
        return self.setup.totals is not None

    def comparison_due(self) -> bool:
        tracker = self.declarations
        return not tracker.is_compared and bool(tracker.compares_after(self.tricks_won))

    def last_trick_won(self) -> bool:
        return self.tricks_won == 8

    # The machine's actions

    def take_bid(self, move: Move) -> None:
        call = move.action.code
        event = _BIDS_MADE[self.turn][call]
        self.bids += (event,)
        self.auction = auction.after_call(self.auction, self.turn, call)
        self.turn = next_seat(self.turn)
        self.legal = auction.legal_calls(self.auction, self.turn, self.options)
        self.log.emit(event, self.phase)
        if auction.auction_is_over(self.auction, self.options):
            self.fire("close_auction")

    def take_totals(self) -> None:
        self.scorekeeper.figures = self.setup.totals
        if self.bids:
            self._name_contract()

    def set_contract(self) -> None:
        if len(self.setup.hands[self.setup.dealer]) < 8:
            raise BelotError("this deal was passed, and has too few cards to be played")
        self._name_contract()
        self._deal(slice(5, 8))
        self.turn = next_seat(self.setup.dealer.code)
        self.legal = self.hands[self.turn]

    def take_card(self, move: Move) -> None:
        seat, contract, card = self.turn, self.auction.contract, move.action.code
        event = _CARDS_PLAYED[self.tricks_won][seat][card]
        if type(move) is LaidDown:
            self.laid_down, self.left_to_play = True, move.rest
            shown = HandLaidDown(event.trick, event.seat, cards_of(self.hands[seat]))
            self.log.emit(shown, self.phase)
        elif self.laid_down:
            self.left_to_play = self.left_to_play[1:]
        answers_to_words = None
        if move.claims:
            words = Spoken(event.trick, event.seat, move.claims, details_of(move), event.card)
            answers_to_words = self.log.whisper(words)
        self.hands[seat] ^= 1 << card
        place = len(self.table)
        self.trick = trick = tricks.with_card(contract, self.trick, place, seat, card)
        self.table += (event,)
        self.log.emit(event, self.phase)
        if answers_to_words:
            self._emit_answers(answers_to_words)
        if place < 3:
            self.turn = seat = next_seat(seat)
            self.legal = tricks.legal_cards(contract, trick, seat, self.hands[seat], self.options)
            return
        self.table = ()
        self.tricks_won += 1
        self.turn = trick.winner
        self.legal = self.hands[self.turn]
        self.log.emit(_trick_won(self.tricks_won, SEATS[self.turn], trick.points), self.phase)
        if self.tricks_won == 1:
            self.fire("close_first_trick")
        elif self.tricks_won == 8:
            self.fire("close_last_trick")
        elif not self.usual_declarations and self.comparison_due():
            self.fire("close_trick")

    def take_words(self, words: Words) -> None:
        self.times_spoken[words.seat.code] += 1
        for _rule, changed in self._changes:  # the house rules on legal cards are asked anew
            self.legal ^= changed
        spoken = Spoken(self.tricks_won + 1, words.seat, words.claims, words.details, None)
        self._emit_answers(self.log.whisper(spoken))

    def compare(self) -> None:
        tracker = self.declarations
        self.log.emit_from(tracker, [tracker.compare(self.tricks_won)], self.phase)
        self.fire("compared")

    def score(self) -> None:
        self.legal = 0
        events = self.scorekeeper.close(self.setup.score, self.setup.hanging, self.options)
        self.log.emit_from(self.scorekeeper, events, self.phase)
        self.fire("scored")

    def _emit_answers(self, answered: list[tuple[Listener, list[Event]]]) -> None:
        for listener, answers in answered:
            self.log.emit_from(listener, answers, self.phase)

    def _name_contract(self) -> None:
        contract, declarer, multiplier, _ = self.auction
        self.contract = ContractSet(BIDS[contract], SEATS[declarer], multiplier)
        self.log.emit(self.contract, self.phase)

    def _ask_house_rules(self) -> None:
        """Let each house rule in turn change the legal moves of the seat to move."""
        self._changes = []
        for rule in self._duty_rules if self.legal else ():
            calls = _bids_of(auction.possible_calls(self.auction))
            legal = allowed_by(rule, self.view(self.turn), calls)
            self._changes.append((name_of(rule), legal ^ self.legal))
            self.legal = legal

    def _deal(self, packet: slice) -> None:
        """Give each seat this part of its eight cards."""
        seat = self.setup.dealer
        for _ in SEATS:
            seat = seat.next
            cards = self.setup.hands[seat][packet]
            self.hands[seat.code] |= mask_of(cards)
            self.log.emit(CardsDealt(seat, cards), self.phase)

    def _stopped(self, trigger: str) -> BelotError:
        return BelotError(f"a condition of the machine refuses `{trigger}` in `{self.phase}`")
