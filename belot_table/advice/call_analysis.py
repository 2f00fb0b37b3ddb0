"""The calls that cost points, from what the player could know."""

from collections.abc import Collection, Iterator

from attrs import frozen

from ..explanations.rulings import Explanation, deals_of
from ..kernel.solving import refuse_house_rules
from ..language import _
from ..notation.names import say
from ..notation.words import SEATS, Bid, Seat
from ..rules.chance import branch
from ..scenario.model import Script
from ..scenario.runner import Replay
from ..table.deal import Deal
from ..table.dealing import stream_key
from ..table.inspection import restarted
from ..table.match import Match
from ..table.view import View
from .appraisal import SAMPLES, appraise, best_of, check_samples

_LEAST_MARKED = 1.0
"""Points on the sheet. How the others will bid on is too much of a guess to mark less."""


@frozen
class CallMistake:
    """A call that cost points."""

    deal: int
    """The deal's number, from 1."""
    seq: int
    seat: Seat
    call: Bid
    known_cost: float
    """The team's lead on the score sheet, as a mean over deals that fit the seat's view."""
    known_better: Bid

    @property
    def explanation(self) -> Explanation:
        """For the viewer. It rests on hidden cards, so no seat's view shows it."""
        ruling = say(_("{seat}'s call of {call} was a mistake."), self)
        cause = _(
            "From what {seat} could know, it cost about {known_cost:.1f} on the score sheet. "
            "The better call was {known_better}."
        )
        return Explanation("mistake", self.deal, self.seq, ruling, (say(cause, self),), ())


def analyze_calls(
    game: Replay | Match | Deal, *, samples: int = SAMPLES, seed: int = 0
) -> list[CallMistake]:
    """Every call that cost points, in order. One is judged only if it and its hand are written."""
    check_samples(samples)
    found: list[CallMistake] = []
    start, stream = 0, stream_key(seed, "analysis")
    for number, deal in enumerate(deals_of(game), 1):
        refuse_house_rules(deal.house_rules)
        script = game.scenario.deals[number - 1] if isinstance(game, Replay) else None
        for seq, view, call in _choices(deal, _known_bidders(deal, script)):
            if better := _better_call(view, call, samples, stream):
                found.append(CallMistake(number, start + seq, view.seat, call, *better))
        start += len(deal.events)
    return found


def _known_bidders(deal: Deal, script: Script | None) -> list[Seat]:
    if script and script.contract:
        return []
    hands = deal.dealt if script is None or script.sketch is None else script.sketch
    return [seat for seat in SEATS if len(hands.get(seat, ())) >= 5]


def _choices(whole: Deal, seats: Collection[Seat]) -> Iterator[tuple[int, View, Bid]]:
    deal = restarted(whole)
    for move in whole.moves:
        if not isinstance(move.action, Bid):
            return
        if deal.turn and deal.turn in seats and len(deal.legal_moves) > 1:
            yield len(deal.events), deal.view(deal.turn), move.action
        deal.push(move)


def _better_call(view: View, call: Bid, samples: int, stream: int) -> tuple[float, Bid] | None:
    """The best of several noisy means is too high, so its gain is measured on fresh samples."""
    worths = appraise(view, samples, branch(stream, 0))
    best = best_of(worths)
    if worths[best].lead - worths[call].lead < _LEAST_MARKED:
        return None
    worths = appraise(view, samples, branch(stream, 1))
    gain = worths[best].lead - worths[call].lead
    if gain < max(_LEAST_MARKED, worths[best].margin(worths[call])):
        return None
    return round(gain, 1), Bid(best)
