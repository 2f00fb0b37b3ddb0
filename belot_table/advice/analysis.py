"""Finds the calls and cards of a played game that cost points, for `belot analyze`.

Such a move gets a mark. Its *known* cost is an estimate from what the player could know: an adviser
bot values the moves over sampled deals that fit the seat's view. An estimate that is small, or that
the luck of the samples may explain, is dropped. A card also has an *open* cost, which the solver
finds exactly with all hands open.

A move is compared with one rival, and there are two ways to pick it. A plain `Adviser`, such as
`expert`, plays for the points of the deal, so the rival is the move that it values highest. A
`MatchAdviser`, such as `master`, plays to win the match and may give up points for that. The rival
is then the move that it would make itself, and must be better for the match as well as in points.
"""

import functools
from collections.abc import Iterator, Sequence
from typing import TypeVar

from ..bots.move_values import (
    ADVISER,
    SAMPLES,
    Adviser,
    MatchAdviser,
    MoveValues,
    best_of,
    load_adviser,
)
from ..kernel.solver import Solver, has_all_cards, refuse_house_rules, require_solvable
from ..rules.random_numbers import branch
from ..scenario.explanations.rulings import deals_of
from ..scenario.model import Script, SketchScript
from ..scenario.runner import Replay
from ..support.errors import BelotError
from ..support.typed_text import integer
from ..table.deal import Deal
from ..table.hands import stream_key
from ..table.inspection import chosen_moves, restarted
from ..table.match import Match
from ..table.notation.cards import Card
from ..table.notation.moves import Move
from ..table.notation.words import Bid
from ..table.view import View
from .lessons import lessons_for
from .lost_bonuses import analyze_bonuses
from .marks import CallMistake, Mark, Mistake

_Move = TypeVar("_Move", Bid, Card)
_MOST_SAMPLES = 10**6
_LEAST_FOR_A_CARD = 0.5
"""A card is marked from this loss on the sheet, before any contra. A smaller one can't be told
from the luck of the samples."""
_LEAST_FOR_A_CALL = 1.0
"""A call is marked only from this loss, since how the others will bid on is partly a guess."""
_SEEDS = 3
"""A MatchAdviser's own move depends on its seed, so it is asked with this many seeds. A move that
it makes with any of them has no known cost. A plain Adviser is asked only once.
"""


def analyze(
    game: Replay | Match | Deal, *, samples: int = SAMPLES, seed: int = 0, bot: str = ADVISER
) -> list[Mistake]:
    """Return the cards of a game that have an open or a known cost, in the order of play.

    `bot` is the adviser, and `samples` is the number of deals over which it values a move. The last
    trick leaves no choice, so it never has a mistake:

    >>> deal = Deal(seed=1)
    >>> for call in ("hearts", "pass", "pass", "pass"):
    ...     events = deal.bid(call)
    >>> while deal.turn:
    ...     events = deal.push(deal.legal_moves[0])
    >>> mistakes = analyze(deal, samples=10, bot="expert")
    >>> bool(mistakes), all(mistake.trick < 8 for mistake in mistakes)
    (True, True)
    """
    marker, deals, mistakes = _Marker(samples, seed, bot), deals_of(game), []
    # Beside other deals, a passed one may lack cards, as none of them was played.
    to_solve = [deal for deal in deals if deal.contract or has_all_cards(deal)]
    for deal in to_solve or deals:
        refuse_house_rules(deal.house_rules)
        require_solvable(deal)
    for number, seq, deal, card in _moves(deals):
        if not isinstance(card, Card):
            continue
        assert deal.turn and deal.contract
        view = deal.view(deal.turn)
        if len(view.hand) == 8 and not deal.trick:
            solver = Solver(deal, deal.contract.contract)
        if len(view.legal_moves) > 1:
            solved = solver.solve()
            cost = abs(solved.cards[card] - solved.cards[solved.best])
            known = marker.better_move(view, card)
            if cost or known:
                place = number, seq, 9 - len(view.hand), view.seat, card
                with_open_hands = cost, solved.best if cost else None
                mistakes.append(Mistake(*place, *with_open_hands, *(known or (0.0, None))))
        solver.play(card)
    return mistakes


def analyze_calls(
    game: Replay | Match | Deal, *, samples: int = SAMPLES, seed: int = 0, bot: str = ADVISER
) -> list[CallMistake]:
    """Return the calls of a game that clearly cost points, in order.

    A call is judged only if the auction and the caller's five cards are written. Here South bids
    clubs without a single one, while holding the best hearts:

    >>> from belot_table import loads, replay
    >>> (scenario,) = loads("{sketch: true, dealer: W, hands: {S: JH 9H AH TH KH}, bids: clubs}")
    >>> (mistake,) = analyze_calls(replay(scenario), samples=200, bot="expert")
    >>> print(mistake.seat, mistake.call)
    S clubs
    """
    marker, deals, mistakes = _Marker(samples, seed, bot), deals_of(game), []
    for deal in deals:
        refuse_house_rules(deal.house_rules)
    for number, seq, deal, call in _moves(deals):
        script = game.scenario.deals[number - 1] if isinstance(game, Replay) else None
        if isinstance(call, Bid) and len(deal.legal_moves) > 1 and _is_written(deal, script):
            assert deal.turn
            if known := marker.better_move(deal.view(deal.turn), call):
                mistakes.append(CallMistake(number, seq, deal.turn, call, *known))
    return mistakes


def all_marks(
    game: Replay | Match | Deal, *, samples: int = SAMPLES, seed: int = 0, bot: str = ADVISER
) -> list[Mark]:
    """Return the game's calls that cost points, then its cards, and then its lost bonuses."""
    cards = analyze(game, samples=samples, seed=seed, bot=bot)
    calls = analyze_calls(game, samples=samples, seed=seed, bot=bot)
    return [*calls, *cards, *analyze_bonuses(game)]


def _is_written(deal: Deal, script: Script | None) -> bool:
    """Return whether the auction and the five cards of the seat in turn were given, not made up."""
    # A scenario that gives only `contract: hearts by E` has its calls made up to reach it.
    if script and script.contract:
        return False
    # A sketch lists only some cards, and the rest of its hands are filled in.
    hands = script.listed if isinstance(script, SketchScript) else deal.dealt
    return deal.turn is not None and len(hands.get(deal.turn, ())) >= 5


def _moves(deals: Sequence[Deal]) -> Iterator[tuple[int, int, Deal, Bid | Card]]:
    """Yield the deal's number, the first event's number, the deal so far and the move, for each
    move of the game.
    """
    start = 0
    for number, whole in enumerate(deals, 1):
        if whole.moves:
            deal = restarted(whole)
            for move in chosen_moves(whole):
                if isinstance(move, Move):
                    yield number, start + len(deal.events), deal, move.action
                deal.push(move)
        start += len(whole.events)


class _Marker:
    """A _Marker asks the adviser whether a move was bad enough to mark."""

    def __init__(self, samples: int, seed: int, bot: str) -> None:
        if not 1 <= integer(samples, "the number of samples") <= _MOST_SAMPLES:
            raise BelotError(
                f"an analysis needs at least one sample, and at most {_MOST_SAMPLES:,}"
            )
        self._samples, self._stream = samples, stream_key(seed, "analysis")
        self._seed, self._bot = seed, bot

    @functools.cached_property
    def _adviser(self) -> Adviser:
        """The adviser is loaded late, so that a deal which is refused waits for no compile."""
        return load_adviser(self._bot)

    def better_move(
        self, view: View, move: _Move
    ) -> tuple[float, _Move, str | None, str | None] | None:
        """Return the move's cost, the best move, and a lesson with its kind. It returns None if the
        loss is too small.

        The best of several noisy means is too high, so its gain is measured on fresh samples.
        """
        least = _LEAST_FOR_A_CARD * view.contract.multiplier if view.contract else _LEAST_FOR_A_CALL
        best = self._rival(view, move, least)
        if best is None:
            return None
        pair = self._values_of(view, best, move)
        better, made = pair[best], pair[move]
        gain = better.lead - made.lead
        # `margin` is the sampling error (half the 95% interval) of the gain in points. Only a call,
        # made while there is no contract yet, must beat it. A card's allowance for luck is
        # `_LEAST_FOR_A_CARD`.
        if gain < least or (not view.contract and gain < better.margin(made)):
            return None
        # `is_clearly_better_than` is the same test on what the adviser plays for, the match.
        if isinstance(self._adviser, MatchAdviser) and not better.is_clearly_better_than(made):
            return None  # the points may have been given up for the match
        assert isinstance(best, type(move))
        lessons = lessons_for(view, pair, best)
        lesson = lessons.get(move) or lessons.get(best)
        text, kind = (lesson.text, lesson.kind) if lesson else (None, None)
        return round(gain, 1), best, text, kind

    def _rival(self, view: View, move: Bid | Card, least: float) -> Bid | Card | None:
        """Return the move to compare with, or None if the one made will do as well."""
        adviser = self._adviser
        if isinstance(adviser, MatchAdviser):
            advised = (adviser.own_move(view, self._seed + offset) for offset in range(_SEEDS))
            first = next(advised)
            return None if move == first or move in advised else first
        values = adviser.value_moves(view, self._samples, branch(self._stream, 0))
        best = best_of(values)
        return best if values[best].lead - values[move].lead >= least else None

    def _values_of(self, view: View, *moves: Bid | Card) -> MoveValues:
        """Value these moves on other samples than those that chose the rival."""
        if isinstance(self._adviser, MatchAdviser):
            view = view._replace(legal_moves=moves)  # it is quicker
        values = self._adviser.value_moves(view, self._samples, branch(self._stream, 1))
        return {move: values[move] for move in moves}
