"""Whether the gain that a hint's figures claim for a call is real, against three kinds of opponent.

`master:effort=0` sits South and North. A case is a call of theirs for which the figures show
another call to be better by a point or more. Both calls are then played out on deals that fit the
auction: the other hands are dealt again until the real players make the same calls.

Give the number of calls to look at for each opponent, and then any opponents.
"""

import itertools
import operator
import random
import statistics
import sys

from held_out import HeldOut
from measuring import report

from belot_table import Deal
from belot_table.bots import choose, load_bot
from belot_table.bots.move_values import best_of
from belot_table.debug import hint
from belot_table.table.notation.cards import CARDS

LEAST_GAIN, DEALS, MOST_TRIES, QUICK_SAMPLES = 1.0, 60, 3000, 100
US, ADVISER = load_bot("master:effort=0"), load_bot("master")


def move(deal, opponent):
    return choose(US if deal.turn.team == "NS" else opponent, deal)


def turns(opponent):
    """Yields each deal at each call for which South or North has a choice."""
    for seed in itertools.count():
        deal = Deal(seed=seed, dealer="SENW"[seed % 4])
        while deal.turn and not deal.contract:
            if deal.turn.team == "NS" and len(deal.legal_moves) > 1:
                yield deal
            deal.push(move(deal, opponent))


def fitting_deals(deal, opponent, chance):
    """Yields deals with the same five cards for the seat in turn, and with the same auction."""
    view = deal.view(deal.turn)
    hidden = [card for card in CARDS if card not in view.hand]
    for _ in range(MOST_TRIES):
        chance.shuffle(hidden)
        cards = [*view.hand, *hidden]
        seats = [view.seat, view.seat.next, view.seat.partner, view.seat.partner.next]
        twin = Deal(
            {seat: cards[8 * n : 8 * n + 8] for n, seat in enumerate(seats)}, dealer=view.dealer
        )
        for made in view.bids:
            if made.seat != view.seat and move(twin, opponent) != made.bid:
                break
            twin.push(made.bid)
        else:
            yield twin


def lead_after(call, deal, opponent):
    deal = deal.fork()
    deal.push(call)
    while deal.turn:
        deal.push(move(deal, opponent))
    return deal.result.points.NS - deal.result.points.EW


def may_be_beaten(own, view, stream):
    """A few samples rule out most calls, which saves time."""
    return best_of(ADVISER.value_moves(view, QUICK_SAMPLES, stream)) != own


def measure(name, calls):
    opponent, chance = HeldOut() if name == "held-out" else load_bot(name), random.Random(1)
    claimed, real = [], []
    for number, deal in enumerate(itertools.islice(turns(opponent), calls)):
        own = move(deal, opponent)
        if not may_be_beaten(own, deal.view(deal.turn), number):
            continue
        values = hint(deal, seed=number).values
        better = max(values, key=values.get)
        claim = values[better] - values[own]
        if claim >= LEAST_GAIN:
            twins = itertools.islice(fitting_deals(deal, opponent, chance), DEALS)
            gains = [lead_after(better, t, opponent) - lead_after(own, t, opponent) for t in twins]
            if len(gains) >= DEALS // 6:
                claimed.append(claim)
                real.append(statistics.mean(gains))
    print(f"Against {name}: {len(real)} cases in {calls:,} calls")
    report("  The gain that the figures claim", claimed, 1)
    report("  The real gain", real, 1)
    report("  The claimed gain less the real one", [*map(operator.sub, claimed, real)], 1)


for opponents in sys.argv[2:] or ("master:effort=0", "club", "held-out"):
    measure(opponents, int(sys.argv[1]) if sys.argv[1:] else 4000)
