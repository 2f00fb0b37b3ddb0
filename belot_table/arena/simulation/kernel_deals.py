"""The loop that plays single deals between built-in bots, written to be compiled by Numba.

It makes the same deals as `table_play`, move for move. Each deal leaves a row of figures, with the
columns below, and a row of its calls.
"""

from collections.abc import Callable
from typing import Any

from attrs import define

from ...bots.rng import seat_seed
from ...kernel import inference
from ...kernel import state as deal
from ...kernel.state import BIDDING, PLAYING, Cells, KernelState, Turn, cells, observe
from ...rules.cards import FIRST_DEALER, NOBODY, next_seat
from ...rules.random_numbers import branch
from ...rules.scoring import PASSED
from .played import MOST_LATER_DEALS
from .uniform_deals import KnownCards, deal_uniformly, later_stream

IS_NATURAL, DEALER, CALLS, CONTRACT, DECLARER, MULTIPLIER, OUTCOME, HANGING, WINNER = range(9)
DECLARATIONS, BELOTS, RAW, POINTS, SCORE = range(9, 19, 2)
"""Each of these columns is NS's, and the next is EW's."""
HANDS, FIRST_FIVE = 19, 23
"""Each of these has a column for each seat."""
CAPOT, LAST_WINNER, LAST_TRICK, CARDS = range(27, 31)
"""WINNER has won the match with this deal, and LAST_WINNER once it is played to its end.
LAST_TRICK is the seat that won it, and the 32 cards follow in playing order."""
WIDTH = CARDS + 32
MOST_MOVES = 96
"""The longest auction has 58 calls, and a deal has 32 cards."""


@define
class Start:
    """Start has all that the deals of an arm begin from."""

    cards_key: int = 0
    bots_key: int = 0
    dealer: int = NOBODY
    """The dealer rotates if this is NOBODY."""
    score: Cells = cells(2)
    hanging: int = 0
    bidders: Cells = cells(4)
    players: Cells = cells(4)
    """`bidders` and `players` have the codes of each seat's two bots."""
    forced: int = 0
    """The number of moves in `moves`, which are made before the bots take over."""
    moves: Cells = cells(MOST_MOVES)
    must_agree: Cells = cells(MOST_MOVES)
    """This is 1 for each forced call that the seat's bot must also choose."""
    whole_match: int = 0
    seeds: Cells = cells(4)


def make_loop(choose: Callable[[Turn, Any], int]) -> Any:
    """Return the function that plays deals, with `choose` to pick the bots' moves."""

    def play_out(
        state: KernelState, start: Start, forced: int, workspaces: Any, moves: Any
    ) -> bool:
        """Play a deal to its end, or return False at a forced call that its bot would not make."""
        public, made = state.public, 0
        while public.phase == BIDDING:
            seat, call = deal.in_turn(public), start.moves[made]
            if made >= forced or start.must_agree[made]:
                chosen = choose(observe(state, start.bidders[seat], start.seeds[seat]), workspaces)
                if made < forced and chosen != call:
                    return False
                call = chosen
            inference.apply(state, call)
            moves[made] = call
            made += 1
        while public.phase == PLAYING:
            seat, card = deal.in_turn(public), start.moves[made]
            if made >= forced:
                card = choose(observe(state, start.players[seat], start.seeds[seat]), workspaces)
            inference.apply(state, card)
            made += 1
        return True

    def play_deals(
        state: KernelState,
        start: Start,
        known: KnownCards,
        ways: Any,
        workspaces: Any,
        numbers: Any,
        rows: Any,
        moves: Any,
    ) -> None:
        """Play the deals with these numbers. `rows` must start as zeros.

        `moves` has a spare row at its end, for the later deals of a match.
        """
        public = state.public
        for place in range(len(numbers)):
            number, row = numbers[place], rows[place]
            stream = branch(start.cards_key, number)
            deal_uniformly(known, ways, stream, state.hands, state.first_five)
            for seat in range(4):
                start.seeds[seat] = seat_seed(start.bots_key, 2 * number, seat)
                row[HANDS + seat], row[FIRST_FIVE + seat] = (
                    state.hands[seat],
                    state.first_five[seat],
                )
            public.score[0], public.score[1] = start.score[0], start.score[1]
            public.hanging = start.hanging
            row[DEALER] = (FIRST_DEALER + number) & 3 if start.dealer == NOBODY else start.dealer
            deal.open_deal(state, row[DEALER])
            # The deal and those after it share one call, so the bots are compiled in only once.
            for later in range(MOST_LATER_DEALS):
                forced, made = (0, moves[len(numbers)]) if later else (start.forced, moves[place])
                if not play_out(state, start, forced, workspaces, made):
                    break
                row[LAST_WINNER] = _score_later(state) if later else _score(state, row)
                if row[LAST_WINNER] != NOBODY or not start.whole_match:
                    break
                deal.new_deal(
                    state, later_stream(start.cards_key, number, later), next_seat(public.dealer)
                )

    return play_deals


def _score_later(state: KernelState) -> int:
    """Add a deal to the score, and return the match's winner or NOBODY."""
    public = state.public
    return (
        NOBODY
        if public.auction.contract == NOBODY
        else deal.write_score(public, deal.sheet(public))
    )


def _score(state: KernelState, row: Any) -> int:
    """Do as `_score_later` does, and fill the deal's row."""
    public, bid = state.public, state.public.auction
    row[IS_NATURAL], row[OUTCOME], row[WINNER] = 1, PASSED, NOBODY
    row[CALLS], row[CAPOT] = public.calls_made, NOBODY
    row[CONTRACT], row[DECLARER], row[MULTIPLIER] = bid.contract, bid.declarer, bid.multiplier
    if bid.contract != NOBODY:
        settled, row[LAST_TRICK] = deal.sheet(public), public.seat
        for turn in range(32):
            row[CARDS + turn] = public.history[turn]
        for team in range(2):
            column = deal.column(public, team)
            row[DECLARATIONS + team], row[BELOTS + team] = column.declarations, column.belots
            row[RAW + team] = column.raw
            if column.capot:
                row[CAPOT] = team
        row[POINTS], row[POINTS + 1] = settled.points
        row[OUTCOME], row[WINNER] = settled.outcome, deal.write_score(public, settled)
    row[SCORE], row[SCORE + 1], row[HANGING] = public.score[0], public.score[1], public.hanging
    winner: int = row[WINNER]
    return winner
