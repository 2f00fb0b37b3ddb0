"""Translates a seat's `View` at the event table into a `Turn`, the integers that the built-in bots
work on.

`PolicyBot` uses that to seat such a bot at the table.

The event table is the ordinary engine, with objects for cards and events. In a `Turn`, a card, call
or seat is its `code`, and a set of them has a bit for each. Its `Public` part is what the whole
table knows. `enter_call` and `enter_card` make a move there, and `inference.note_*` first records
what the move reveals about the hand. A bot's own code holds its kind and settings, and `seed &
WORD` cuts a seed down to what compiled code can hold.
"""

from collections.abc import Callable, Sequence

from ..kernel import inference
from ..kernel.state import BIDDING, Public, Turn, enter_call, enter_card, one_of, start_play
from ..rules.auction import PASS, legal_calls, possible_calls
from ..rules.bits import WORD, count
from ..rules.options import options_of
from ..support.errors import BelotError
from ..table import events as ev
from ..table.notation.cards import CARDS, mask_of
from ..table.notation.words import Claim
from ..table.view import View
from .base import Bot, allowed_call, not_a_view, require_turn

_MOST_DECLARATIONS = 3


class PolicyBot(Bot):
    """A PolicyBot is a `Bot` that moves by a policy: a function from a `Turn` to the number of a
    move."""

    def __init__(self, code: int, choose: Callable[[Turn], int]) -> None:
        self._code = code
        self._choose = choose

    def bid(self, view: View) -> str:
        require_turn(view, playing=False)
        turn = read_view(view, self._code, self.seed & WORD)
        # A policy counts on being free to pass, which a house rule may forbid.
        return allowed_call(view, self._choose(turn._replace(legal=turn.legal | 1 << PASS)))

    def play(self, view: View) -> str:
        require_turn(view, playing=True)
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        return CARDS[self._choose(read_view(view, self._code, self.seed & WORD))]


def _require(holds: object, otherwise: str) -> None:
    """Refuse a view that no deal gives. It must stop here, since compiled code checks no index."""
    if not holds:
        raise BelotError(f"no deal gives this view: {otherwise}")


def _calls_open(public: Public) -> int:
    """Return the calls that could have been made now, which a house rule may make more than
    usual."""
    auction = public.auction
    if public.usual_duties:
        return legal_calls(auction, public.seat, public.options)
    return possible_calls(auction)


def read_view(view: View, bot: int = 0, seed: int = 0) -> Turn:
    """Replay the view's calls and cards into a `Turn`, and refuse a view that no deal gives."""
    if not isinstance(view, View):
        raise not_a_view(view)
    options, dealer = options_of(view.rules), view.dealer
    public = Public(options, [*view.score], view.hanging, dealer.code, seat=dealer.next.code)
    public.usual_duties = int(view.usual_duties)
    for made in view.bids:
        in_turn = public.phase == BIDDING and made.seat.code == public.seat
        legal = _calls_open(public) if in_turn else 0
        _require(legal >> made.bid.code & 1, "a call is not legal")
        inference.note_call(public, made.bid.code)
        enter_call(public, made.bid.code)
    hand, legal, contract = mask_of(view.hand), mask_of(view.legal_moves), view.contract
    if contract:  # a request to a served bot may leave out the calls
        public.auction = public.auction._replace(
            contract=contract.contract.code,
            declarer=contract.declarer.code,
            multiplier=contract.multiplier,
        )
        start_play(public)
        read_play(view.events, public, view.usual_belots)
        _require(not hand & ~public.at.left, "the hand holds a card that has been played")
    dealt = count(hand | public.played[view.seat.code])
    _require(dealt == (8 if contract else 5), f"the seat has been dealt {dealt} cards")
    if legal:
        _require(contract or public.phase == BIDDING, "a call is asked for after the auction")
        _require(public.seat == view.seat.code, "it is another seat's turn")
        _require(not contract or not legal & ~hand, "a legal card is not in the hand")
    return Turn(bot, seed, view.seat.code, hand, legal, public)


def read_play(events: Sequence[ev.Event], public: Public, usual_belots: bool) -> None:
    """Enter the events of the card play into `public`. They must be the events of whole moves.

    If a house rule settles belots, then neither an announcement nor silence tells of a card.
    """
    belots = {(e.trick, e.seat) for e in events if isinstance(e, ev.BelotAnnounced)}
    announced = [0, 0, 0, 0]
    for event in events:
        if isinstance(event, ev.CardPlayed):
            card, announces = event.card.code, (event.trick, event.seat) in belots
            _require(public.at.left >> card & 1, "a card is played twice")
            _require(event.seat.code == public.seat, "a card is played out of turn")
            inference.note_card(public, card, announces and usual_belots)
            if not usual_belots:
                public.doubted[event.seat.code] = 0
            enter_card(public, card)
        elif isinstance(event, ev.BelotAnnounced):
            public.belots[event.seat.team.code] += 1
        elif isinstance(event, ev.DeclarationAnnounced):
            announced[event.seat.code] += 1
            # `announced` packs a count for each kind of declaration, and `one_of` adds one to it.
            public.announced[event.seat.code] += one_of(event.kind.code)
        elif isinstance(event, ev.DeclarationsCompared):
            public.compared, public.declared = 1, [*event.points]
            for shown in event.declarations:
                cards = mask_of(shown.cards)
                fours, runs = (cards, 0) if shown.kind is Claim.FOUR else (0, cards)
                inference.note_shown(public, shown.seat.code, fours, runs)
    _require(max(announced) <= _MOST_DECLARATIONS, "a seat announces too many declarations")
