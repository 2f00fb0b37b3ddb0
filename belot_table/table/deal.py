"""`Deal` is the public face of one deal: it takes moves, and tells where the deal stands.

A Deal reads and checks each move, and then hands it to its `Flow`, which the state machine drives.
"""

import copy
from collections.abc import Callable, Iterable, Mapping

from ..rules.options import Rules, as_rules
from ..support.errors import BelotError
from ..support.typed_text import integer
from .events import CardPlayed, ContractSet, DealScored, Event, MatchWon
from .flow import Flow, Setup
from .hands import Hands, TypedHands, new_key, read_hands, secret_hands, shuffled_hands
from .legality import refusal, refusal_to_lay_down
from .listeners.loader import HouseRules, house_rules_of
from .machine import Phase
from .notation.cards import Card, cards_of
from .notation.moves import (
    IllegalMove,
    LaidDown,
    Move,
    Words,
    bare_move,
    is_lay_down,
    lays_down_silently,
    read_move,
    read_move_or_words,
    read_words,
)
from .notation.points import ZERO, Pair, as_pair, checked_points
from .notation.words import SEATS, Bid, Seat, Team
from .observers import Audience, Observer
from .rule_errors import add_context
from .view import View

_MOVES = (Move, Words)


class Deal:
    """A Deal runs from the first call to the score. A refused move changes nothing.

    Give `hands` (eight cards a seat, the auction's five first) or a `seed`; with neither, the cards
    are random. `score` and `hanging` are the sheet before the deal.

    >>> deal = Deal(seed=7)
    >>> for call in ("hearts", "pass", "pass", "pass"):
    ...     events = deal.bid(call)
    >>> deal
    <Deal: first_trick, hearts by S, S to move>
    >>> while deal.turn:
    ...     events = deal.play(deal.legal_moves[0])
    >>> deal.phase, len(deal.moves)
    (Phase.FINISHED, 36)
    """

    def __init__(
        self,
        hands: TypedHands | None = None,
        *,
        seed: int | None = None,
        dealer: str = "W",
        rules: Rules | str = "arena",
        score: tuple[int, int] | Mapping[str, int] = ZERO,
        hanging: int = 0,
        house_rules: HouseRules = (),
    ) -> None:
        if hands is None:
            dealt = (
                secret_hands(new_key())
                if seed is None
                else shuffled_hands(integer(seed, "the seed"))
            )
        elif seed is None:
            dealt = read_hands(hands)
        else:
            raise TypeError("give a deal hands or a seed, not both")
        self._start(
            Setup(
                dealt,
                Seat(dealer),
                as_rules(rules),
                ZERO if score is ZERO else as_pair(score),
                checked_points(hanging),
                house_rules_of(house_rules),
            )
        )

    def _start(self, setup: Setup) -> None:
        try:
            self._flow = Flow(setup)
        except Exception as error:
            add_context(error, setup, ())
            raise
        self._moves: list[Move | Words] = []
        self._audience = Audience()

    # What is fixed

    @property
    def rules(self) -> Rules:
        return self._flow.setup.rules

    @property
    def dealer(self) -> Seat:
        return self._flow.setup.dealer

    @property
    def dealt(self) -> Hands:
        """All eight cards of each seat, the auction's five first."""
        return dict(self._flow.setup.hands)

    @property
    def score(self) -> Pair:
        """The score before this deal. `result.score` is the one after it."""
        return self._flow.setup.score

    @property
    def hanging(self) -> int:
        """The points that hung before this deal."""
        return self._flow.setup.hanging

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The class names of the deal's house rules."""
        return self._flow.house_names

    # Where it stands

    @property
    def phase(self) -> Phase:
        return self._flow.phase

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or None once the deal is over."""
        flow = self._flow
        return SEATS[flow.turn] if flow.legal else None

    @property
    def hands(self) -> Hands:
        """The cards that each seat holds now."""
        return {seat: cards_of(self._flow.hands[seat.code]) for seat in SEATS}

    @property
    def contract(self) -> ContractSet | None:
        return self._flow.contract

    @property
    def trick(self) -> tuple[CardPlayed, ...]:
        """The cards on the table."""
        return self._flow.table

    @property
    def legal_moves(self) -> tuple[Bid | Card, ...]:
        return self._flow.legal_moves()

    @property
    def moves(self) -> tuple[Move | Words, ...]:
        """The calls and cards so far, and any words that were said with no card."""
        return tuple(self._moves)

    @property
    def events(self) -> tuple[Event, ...]:
        """The whole log, secrets included."""
        return tuple(self._flow.log.events)

    @property
    def result(self) -> DealScored | None:
        """The event that scored the deal, or None until it is over."""
        for event in () if self._flow.legal else reversed(self._flow.log.events):
            if isinstance(event, DealScored):
                return event
        return None

    @property
    def winner(self) -> Team | None:
        """The team that has won the match with this deal, or None."""
        for event in reversed(self._flow.log.events):
            if isinstance(event, MatchWon):
                return event.team
            if isinstance(event, DealScored):
                break
        return None

    def view(self, seat: str | None) -> View:
        """Return what that seat may know, or with None what a spectator may.

        >>> deal = Deal(seed=7)
        >>> len(deal.view("E").hand), deal.view(None).hand
        (5, ())
        """
        return self._flow.spectators_view() if seat is None else self._flow.view(Seat(seat).code)

    def why_illegal(self, move: str | Move | Words) -> IllegalMove | None:
        """Return the error that this move would raise, or None if it is legal.

        >>> Deal(seed=7).why_illegal("contra").reason
        IllegalReason.CANNOT_CONTRA
        """
        if is_lay_down(move):
            return refusal_to_lay_down(self._flow)
        return refusal(self._flow, move if isinstance(move, _MOVES) else read_move_or_words(move))

    # Moving

    def bid(self, call: str) -> tuple[Event, ...]:
        """Make a call for the seat in turn, and return the events that it sets off.

        >>> Deal(seed=7).bid("hearts")
        (BidMade(seat=Seat.S, bid=Bid.HEARTS),)
        """
        return self.push(read_move(call, Bid))

    def play(self, card: str) -> tuple[Event, ...]:
        """Play a card, such as `KH` or `KH(belot)`, and return the events that it sets off.

        >>> hands = {
        ...     "S": "KH QH 7C 8C AC 7D 8D AD", "E": "7H 8H TH 9C TC 9D TD 7S",
        ...     "N": "9H AH JC QC JD QD 8S 9S", "W": "JH KC KD TS JS QS KS AS",
        ... }
        >>> deal = Deal(hands)
        >>> for call in ("hearts", "pass", "pass", "pass"):
        ...     events = deal.bid(call)
        >>> [event.event for event in deal.play("K♥")]
        ['card_played', 'belot_announced']
        """
        return self.push(read_move(card, Card))

    def say(self, seat: str, words: str) -> tuple[Event, ...]:
        """Let any seat say words with no card, and return the events that they set off.

        Only a house rule gives such words a meaning. Without one, a claim is refused:

        >>> deal = Deal(seed=7)
        >>> for call in ("hearts", "pass", "pass", "pass"):
        ...     events = deal.bid(call)
        >>> deal.say("N", "tierce")
        (ClaimRefused(trick=1, seat=Seat.N, claim=Claim.TIERCE, reason=RefusalReason.NO_CARD),)
        """
        return self.push(read_words(words, Seat(seat)))

    def push(self, move: str | Move | Words) -> tuple[Event, ...]:
        """Make any move: a call, a card, `S:(tierce)` or `lay down`. Return the events it sets off.

        >>> deal = Deal(seed=7)
        >>> for _ in range(4):
        ...     events = deal.push("pass")
        >>> deal.result.outcome
        Outcome.PASSED
        """
        if bare := bare_move(move):
            move = bare
        elif not isinstance(move, _MOVES):
            if is_lay_down(move):
                return self.lay_down(silent=lays_down_silently(move))
            move = read_move_or_words(move)
        refused = refusal(self._flow, move)
        if refused is not None:
            raise refused
        return self._take((move,))

    def lay_down(self, *, silent: bool = False) -> tuple[Event, ...]:
        """Claim the rest for the seat that is to lead, and return the events that this sets off.

        If the claim is sure, the table plays the deal out. A `silent` claimer announces no belot.
        """
        return self._lay_down(None, silent=silent)

    def _lay_down(self, seat: Seat | None, *, silent: bool) -> tuple[Event, ...]:
        refused = refusal_to_lay_down(self._flow, seat)
        if refused is not None:
            raise refused
        return self._take(self._flow.rest_of_the_cards(silent=silent))

    def _take(self, moves: Iterable[Move | Words]) -> tuple[Event, ...]:
        """Make moves that have been checked, all or none, and then tell the observers."""
        flow, made = self._flow, len(self._moves)
        start = len(flow.log.events)
        try:
            for move in moves:
                self._moves.append(move)
                flow.take(move)
        except BaseException as error:
            if isinstance(error, Exception):
                add_context(error, flow.setup, self._moves)
            # A house rule or a hook has raised half-way, and the machine rolls nothing back.
            del self._moves[made:]
            self._flow = Flow(flow.setup, self._moves)
            raise
        events = tuple(flow.log.events[start:])
        if self._audience.members:
            self._audience.tell(events)
        return events

    def undo(self) -> Move | Words:
        """Take back the last move, or all of a hand laid down, and return it.

        Observers are not told.

        >>> deal = Deal(seed=7)
        >>> events = deal.bid("hearts")
        >>> print(deal.undo(), deal.turn)
        hearts S
        """
        if not self._moves:
            raise BelotError("there is no move to undo")
        claims = (place for place, move in enumerate(self._moves) if type(move) is LaidDown)
        place = next(claims, -1)
        self._flow, move = Flow(self._flow.setup, self._moves[:place]), self._moves[place]
        del self._moves[place:]
        return move

    def fork(self) -> "Deal":
        """Return an independent deal in the same position, without the observers.

        >>> deal = Deal(seed=7)
        >>> twin = deal.fork()
        >>> events = twin.bid("pass")
        >>> deal.turn, twin.turn
        (Seat.S, Seat.E)
        """
        flow, twin = self._flow, copy.copy(self)
        twin._flow = Flow(flow.setup, self._moves) if flow.setup.house_rules else flow.fork()
        twin._moves = self._moves.copy()
        twin._audience = Audience()
        return twin

    def subscribe(self, observer: Observer, *, seat: str | None = None) -> Callable[[], None]:
        """Call `observer` with each event so far and to come, or only those that `seat` sees.

        Return a function that ends the subscription.

        >>> heard = []
        >>> stop = Deal(seed=7).subscribe(heard.append, seat="E")
        >>> [event.event for event in heard]
        ['deal_started', 'cards_dealt']
        """
        return self._audience.join(observer, seat, self.events)

    def __repr__(self) -> str:
        contract = f"{self.contract.contract} by {self.contract.declarer}" if self.contract else ""
        state = f"{self.result.outcome}, {self.result.points}" if self.result else None
        parts = (self.phase, contract, state or f"{self.turn} to move")
        return f"<Deal: {', '.join(filter(None, parts))}>"


def start_deal(setup: Setup) -> Deal:
    """Return a new deal from a set-up that needs no checking."""
    deal = Deal.__new__(Deal)
    deal._start(setup)
    return deal
