"""The cards that cost points, with open hands and from what the player could know."""

from collections.abc import Iterator

from attrs import frozen

from ..explanations.rulings import Explanation, deals_of
from ..kernel.solving import Solver, has_all_cards, refuse_house_rules, require_solvable
from ..language import _, ngettext
from ..notation.cards import Card
from ..notation.names import say
from ..notation.words import Seat
from ..rules.chance import branch
from ..scenario.runner import Replay
from ..table.deal import Deal
from ..table.dealing import stream_key
from ..table.inspection import restarted
from ..table.match import Match
from ..table.view import View
from .appraisal import SAMPLES, appraise, best_of, check_samples

_LEAST_MARKED = 0.5
"""Undoubled points on the sheet. A smaller loss can't be told from the luck of the samples."""


@frozen
class Mistake:
    """A card that cost points. A cost of 0 has no better card."""

    deal: int
    """The deal's number, from 1."""
    seq: int
    trick: int
    seat: Seat
    card: Card
    open_cost: int
    """Card points and last ten, undoubled, with all hands open. It is exact."""
    open_better: Card | None
    known_cost: float
    """The team's lead on the score sheet, as a mean over deals that fit the seat's view."""
    known_better: Card | None

    @property
    def explanation(self) -> Explanation:
        """For the viewer. It rests on hidden cards, so no seat's view shows it."""
        opened = _("With open hands it cost nothing.")
        if self.open_better:
            opened = ngettext(
                "With open hands it cost {open_cost} card point: {open_better} was better.",
                "With open hands it cost {open_cost} card points: {open_better} was better.",
                self.open_cost,
            )
        ruling, known = _("{seat}'s {card} was unlucky."), _("{seat} could not have known.")
        if self.known_better:
            ruling = _("{seat}'s {card} was a mistake.")
            known = _(
                "From what {seat} could know, it cost about {known_cost:.1f} on the score "
                "sheet: {known_better} was better."
            )
        topic = "mistake" if self.known_better else "unlucky"
        causes = say(opened, self), say(known, self)
        return Explanation(topic, self.deal, self.seq, say(ruling, self), causes, ())


def analyze(game: Replay | Match | Deal, *, samples: int = SAMPLES, seed: int = 0) -> list[Mistake]:
    """Every card of a game that cost points by either measure, in order."""
    check_samples(samples)
    deals = deals_of(game)
    # Beside other deals, a passed one may lack cards, as none of them was played.
    for deal in [each for each in deals if each.contract or has_all_cards(each)] or deals:
        refuse_house_rules(deal.house_rules)
        require_solvable(deal)
    found: list[Mistake] = []
    start, stream = 0, stream_key(seed, "analysis")
    for number, deal in enumerate(deals, 1):
        found += _mistakes(deal, number, start, samples, stream)
        start += len(deal.events)
    return found


def _mistakes(whole: Deal, number: int, start: int, samples: int, stream: int) -> Iterator[Mistake]:
    if whole.contract is None:
        return
    deal, solver = restarted(whole), Solver(whole, whole.contract.contract)
    for move in whole.moves:
        card, seat = move.action, deal.turn
        if isinstance(card, Card) and seat:
            if len(deal.legal_moves) > 1:
                solved, view = solver.solve(), deal.view(seat)
                cost = abs(solved.cards[card] - solved.cards[solved.best])
                known_cost, better = _known_cost(view, card, samples, stream)
                if cost or better:
                    place = number, start + len(deal.events), 9 - len(view.hand), seat, card
                    yield Mistake(*place, cost, solved.best if cost else None, known_cost, better)
            solver.play(card)
        deal.push(move)


def _known_cost(view: View, card: Card, samples: int, stream: int) -> tuple[float, Card | None]:
    """The best of several noisy means is too high, so its gain is measured on fresh samples."""
    assert view.contract
    least, best = _LEAST_MARKED * view.contract.multiplier, None
    for attempt in range(2):
        worths = appraise(view, samples, branch(stream, attempt))
        best = best or best_of(worths)
        gain = worths[best].lead - worths[card].lead
        if gain < least:
            return 0.0, None
    assert isinstance(best, Card)
    return round(gain, 1), best
