"""Offers users' bots random hands and deals that fit a seat's view, so that they can search.

The sampling itself is the compiled code of `hidden_cards`.

A mask is a set of cards as an integer, with a bit for each card.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..kernel.compiler.jit import Compiled
from ..kernel.compiler.records import record, records
from ..rules.random_numbers import branch
from ..support.errors import BelotError, quoted
from ..support.typed_text import integer
from ..table import events as ev
from ..table.deal import Deal
from ..table.hands import Hands, stream_key
from ..table.listeners.house_rules import HouseRule
from ..table.listeners.loader import HouseRules, house_rules_of
from ..table.notation.cards import Card, cards_of, mask_of
from ..table.notation.moves import Move
from ..table.notation.words import SEATS, Claim, Seat
from ..table.view import View
from . import hidden_cards
from .view_state import read_view

_draw = Compiled(hidden_cards.draw, "the sampler")


def _sample_masks(view: View, count: int, seed: int, lean: bool) -> list[list[int]]:
    """Return `count` samples, each as four sets of the eight cards that a seat was dealt."""
    if integer(count, "the count") < 0:
        raise BelotError(f"the count is {count}; give 0 or more")
    if lean not in (True, False):
        raise BelotError(f"lean is {quoted(lean)}; give True or False")
    turn = read_view(view)
    key = stream_key(integer(seed, "the seed"), "samples")
    # Compiled code takes NumPy records in place of Python objects.
    turn = turn._replace(public=record(turn.public))
    sample, dealt = records(hidden_cards.Sample(uses_auction=int(lean)), 1)[0], []
    for number in range(count):
        if not _draw(turn, sample, branch(key, number)):
            raise BelotError("no deal gives this view: the hidden cards can't be dealt to fit it")
        dealt.append(sample["hands"].tolist())
    return dealt


def sample_hands(view: View, count: int, *, seed: int = 0, lean: bool = True) -> list[Hands]:
    """Return `count` guesses at the cards that each seat has left to play.

    They include the cards that are still to be dealt. With `lean`, hands that fit the auction come
    up more often.

    >>> from belot_table import Deal
    >>> view = Deal(seed=1).view("S")
    >>> [hands] = sample_hands(view, 1)
    >>> len(hands["E"]), set(view.hand) < set(hands["S"])
    (8, True)
    """
    dealt = _sample_masks(view, count, seed, lean)
    left = ~mask_of(event.card for event in view.events if isinstance(event, ev.CardPlayed))
    return [
        {seat: cards_of(hand & left) for seat, hand in zip(SEATS, hands, strict=True)}
        for hands in dealt
    ]


def sample_deals(
    view: View, count: int, *, seed: int = 0, lean: bool = True, house_rules: HouseRules = ()
) -> list[Deal]:
    """Return the guesses of `sample_hands` as whole deals, in the view's position and ready to play
    on.

    A view holds no code, so the deals go on under its house rules only if those are given.

    >>> from belot_table import Deal
    >>> view = Deal(seed=1).view("S")
    >>> [guess] = sample_deals(view, 1)
    >>> guess.view("S").hand == view.hand
    True
    """
    if isinstance(view, View) and not (view.usual_belots and view.usual_declarations):
        raise BelotError(
            "a view does not tell what was said under a house rule on belots or declarations, so "
            "whole deals can't be guessed; sample_hands still can guess the cards"
        )
    dealt = _sample_masks(view, count, seed, lean)
    moves, rng, deals = list(_public_moves(view)), random.Random(int(seed)), []
    # `usual_duties` is false if a house rule may have changed which moves were legal.
    rules = house_rules_of(house_rules) + (() if view.usual_duties else (_as_played(view, moves),))
    own_first_five = next((e.cards for e in view.events if isinstance(e, ev.CardsDealt)), view.hand)
    for masks in dealt:
        hands: dict[Seat, list[Card]] = {}
        for seat, mask in zip(SEATS, masks, strict=True):
            first = own_first_five if seat is view.seat else rng.sample(cards_of(mask), 5)
            hands[seat] = [*first, *cards_of(mask & ~mask_of(first))]
        deal = Deal(
            hands,
            dealer=view.dealer,
            rules=view.rules,
            score=view.score,
            hanging=view.hanging,
            house_rules=rules,
        )
        for move in moves:
            deal.push(move)
        deals.append(deal)
    return deals


def _as_played(seen: View, moves: list[Move]) -> type[HouseRule]:
    """Return a house rule that allows the moves made so far, and then the view's legal moves.

    Nothing is inferred from a house rule's duties, so the guessed hands might not allow those moves
    otherwise.
    """

    class AsPlayed(HouseRule):
        def legal_calls(self, view: View) -> Iterable[str]:
            made = sum(isinstance(event, ev.BidMade | ev.CardPlayed) for event in view.events)
            if made < len(moves):
                return {*view.legal_moves, moves[made].action}
            return seen.legal_moves if made == len(moves) and seen.legal_moves else view.legal_moves

        legal_cards = legal_calls

    return AsPlayed


def _public_moves(view: View) -> Iterator[Move]:
    """Yield the moves so far, with exactly the announcements that the table heard."""
    said: defaultdict[tuple[int, Seat], list[Claim]] = defaultdict(list)
    for event in view.events:
        if isinstance(event, ev.DeclarationAnnounced):
            said[event.trick, event.seat].append(event.kind)
        elif isinstance(event, ev.BelotAnnounced):
            said[event.trick, event.seat].append(Claim.BELOT)
    for event in view.events:
        if isinstance(event, ev.BidMade):
            yield Move(event.bid)
        elif isinstance(event, ev.CardPlayed):
            # `SILENT` keeps the table from announcing anything more for the guessed hand.
            yield Move(event.card, (*said[event.trick, event.seat], Claim.SILENT))
