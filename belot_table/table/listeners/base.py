"""`Listener` is the base class of the built-in rule listeners, and of users' house rules."""

import functools
import inspect

from attrs import field, frozen

from ...rules.options import Rules, options_of
from ...support.errors import BelotError, quoted, unknown
from ..events import EVENT_TYPES, CardsDealt, ContractSet, Event, own_events
from ..notation.cards import Card
from ..notation.phrases import Detail, Phrase
from ..notation.words import SEATS, Bid, Claim, Seat


class Listener:
    """A Listener is a rule that watches a deal.

    A method named `on_` and an event's name, such as `on_trick_won(self, event)`, hears those
    events. It may return or yield further events, which join the deal's queue. No other method's
    name may start with `on_`.

    Each deal makes its own instance. Its state must follow from the rules and the events alone:
    undo and fork make a new instance and let it hear the log again.

    >>> from belot_table import BonusAwarded, Deal
    >>> class BoldBidder(Listener):
    ...     def on_bid_made(self, event):
    ...         if event.bid == "all-trumps":
    ...             yield BonusAwarded(event.seat, 10, "a bold bid")
    >>> Deal(seed=7, house_rules=[BoldBidder]).bid("all-trumps")[-1]
    BonusAwarded(seat=Seat.S, points=10, reason='a bold bid')
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules


@frozen
class Spoken(Event):
    """Spoken is what a player says, either with the `card` that follows or with no card.

    Listeners hear it, but the log does not keep it, since a wrong claim is the speaker's secret.
    Answers to words with a card come after that card's own events.
    """

    trick: int
    seat: Seat
    claims: tuple[Claim, ...]
    details: tuple[Detail, ...] = field(repr=False)
    """What is said of each claim beside its kind, such as its `rank` and `suit`."""
    card: Card | None

    @property
    def phrases(self) -> list[Phrase]:
        return list(zip(self.claims, self.details, strict=True))


class Tracker(Listener):
    """Tracker has what the `BelotTracker` and the `DeclarationTracker` both keep of a deal."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.options = options_of(rules)
        """The rules, in the form that the functions of `belot_table.rules` take."""
        self.contract_bid: Bid | None = None
        self.dealt_cards: dict[Seat, tuple[Card, ...]] = dict.fromkeys(SEATS, ())
        self.words_with_card: Spoken | None = None
        """What was said with the card that is about to be heard."""

    def on_contract_set(self, event: ContractSet) -> None:
        self.contract_bid = event.contract

    def on_cards_dealt(self, event: CardsDealt) -> None:
        self.dealt_cards[event.seat] += event.cards
        if self.contract_bid:
            self.look_at_hand(event.seat, self.contract_bid)

    def look_at_hand(self, seat: Seat, contract: Bid) -> None:
        """Note what the seat holds, now that it has all eight cards."""

    def take_words(self) -> Spoken:
        """Return the words of the card that is being heard, and forget them."""
        words, self.words_with_card = self.words_with_card, None
        assert words
        return words


def start_listener(maker: type[Listener], rules: Rules) -> Listener:
    """Return a new instance of a house rule for one deal, once its methods' names are checked."""
    if not callable(maker):
        raise BelotError(f"{quoted(maker)} is not a house rule; give the class itself")
    listener = maker(rules)
    kind: type = type(listener)
    _check_methods(kind)
    if isinstance(listener, Tracker) and not hasattr(listener, "dealt_cards"):
        raise BelotError(f"{kind.__name__}.__init__ must call super().__init__(rules)")
    return listener


@functools.lru_cache(maxsize=64)
def _check_methods(kind: type) -> None:
    """Refuse an `on_` method that is named after no event, since it would silently never run."""
    events = [*EVENT_TYPES, Spoken.event, *own_events()]
    for name, _method in inspect.getmembers(kind, inspect.isfunction):
        if name.startswith("on_") and name[3:] not in events:
            raise BelotError(
                f"{kind.__name__}.{name} hears no event: {unknown('event', name[3:], events)}. "
                f"If it is a helper method, rename it, for instance to _{name}"
            )
