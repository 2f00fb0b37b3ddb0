"""Draw the auctions for `calls` questions, and for the questions on whose turn it is to call.

They reach every state of the bidding, also after its end and after a contra that was overcalled.
"""

import functools
from collections.abc import Iterable, Sequence
from random import Random

from ....rules.auction import PASS
from ....rules.cards import (
    NOBODY,
)
from ....rules.options import Options
from ..deal_builder import (
    dealt_around,
)
from ..kinds import DealState, Question
from ..positions import Numbers, Position, auction_after, open_calls


def auction_states(rng: Random, rule_sets: Sequence[Options]) -> list[Position]:
    """Return each state of the auction that all these rule sets can reach, by a few ways."""
    hands = tuple(dealt_around(rng, [0] * 4))
    found: list[Position] = []
    waiting: list[tuple[int, Numbers]] = [(dealer, ()) for dealer in range(4)]
    seen: set[object] = set()
    while waiting:
        dealer, calls = waiting.pop(rng.randrange(len(waiting)))
        state, seat = auction_after(dealer, calls), (dealer + 1 + len(calls)) % 4
        overcalled = state.multiplier == 1 and max(calls, default=0) > PASS
        relative = state._replace(declarer=(state.declarer - seat) % 4)
        if (key := (relative, overcalled, seat % 2, PASS in calls[-4:-3])) not in seen:
            seen.add(key)
            found.append(Position(dealer, hands, calls))
            legal = functools.reduce(int.__and__, (open_calls(dealer, calls, m) for m in rule_sets))
            waiting += [(dealer, (*calls, call)) for call in range(9) if legal >> call & 1]
    return found


def turn_questions(rng: Random, auctions: Iterable[Position]) -> list[Question]:
    """Return one or two auctions for each state that a seat can face, and each passed deal."""
    found: dict[object, Question] = {}
    for at in (auction for auction in auctions if auction.calls):
        bid = at.bid
        side = (
            at.dealer if bid.contract == NOBODY else (at.dealer + len(at.calls) - bid.declarer) % 4
        )
        found.setdefault((bid._replace(declarer=side), rng.random() < 0.5), DealState(at))
    return list(found.values())
