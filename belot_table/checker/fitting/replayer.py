"""Replay one deal under many rule sets, with as few runs as possible.

Each run notes which options the rules read, and then serves every rule set that agrees on those
options. A deal's totals are each team's cards, tricks, declarations and belots.
"""

import functools
from collections.abc import Sequence

from ...rules import tricks
from ...rules.option_fields import Stage
from ...rules.options import Options
from ...table.events import CardPlayed, ContractSet
from ...table.flow import Setup
from ...table.lenient_replay import LenientReplay, follow
from ...table.notation.cards import Card, mask_of
from ...table.notation.moves import Move
from .rule_sets import CHOICES, Watched, choices_of

_IN_TOTALS = CHOICES[Stage.AUCTION] | CHOICES[Stage.BONUSES] & ~choices_of(["compare_after"])
"""These choices can change the totals of a deal that is followed to its end."""


class Replayer:
    """A Replayer keeps the runs of one deal, and makes a new one only if none will serve.

    With `totals_only`, a finished run also serves rules that differ in the duties of play, in the
    scoring, or in when declarations are compared. So take the score from its `scored`, and the
    legal moves from `legal`. That is not done under house rules, which may read any option.
    """

    def __init__(self, setup: Setup, moves: Sequence[Move], *, totals_only: bool) -> None:
        self.setup, self.moves = setup, moves
        self.totals_only = totals_only and not setup.house_rules
        self._runs: list[tuple[int, int, LenientReplay]] = []

    def run(self, options: Options) -> LenientReplay:
        for read, answers, run in self._runs:
            if options.chosen & read == answers:
                return run
        watched = Watched(options)
        run = follow(self.setup, self.moves, watched.options)
        read = watched.read & _IN_TOTALS if self._is_shared(run) else watched.read
        self._runs.append((read, options.chosen & read, run))
        return run

    def legal(self, options: Options) -> tuple[list[int], set[int]]:
        """Return the mask of the legal moves at each place, and the places of the illegal ones."""
        run = self.run(options)
        legal, refused = run.legal.copy(), set(run.refusals)
        for place, card, position in _following_cards(self, run) if self._is_shared(run) else ():
            legal[place] = tricks.legal_cards(*position, options)
            (refused.discard if legal[place] >> card & 1 else refused.add)(place)
        return legal, refused

    def _is_shared(self, run: LenientReplay) -> bool:
        return self.totals_only and run.over and not run.stopped


@functools.lru_cache(maxsize=1)
def _following_cards(
    replayer: Replayer, run: LenientReplay
) -> list[tuple[int, int, tuple[int, tricks.Trick, int, int]]]:
    """Return the place and the code of each card that is not led, with what decides its duties."""
    hands = {seat: mask_of(hand) for seat, hand in replayer.setup.hands.items()}
    places = (place for place, move in enumerate(replayer.moves) if type(move.action) is Card)
    found, contract, trick, played = [], 0, tricks.NO_TRICK, 0
    for event in run.events:
        if type(event) is CardPlayed:
            place, seat, card = next(places), event.seat.code, event.card.code
            if played % 4:
                found.append((place, card, (contract, trick, seat, hands[event.seat])))
            trick = tricks.with_card(contract, trick, played % 4, seat, card)
            hands[event.seat] ^= 1 << card
            played += 1
        elif type(event) is ContractSet:
            contract = event.contract.code
    return found
