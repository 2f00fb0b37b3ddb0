"""Gives a hint to the seat in turn: a value for each legal move, its uncertainty and a lesson.

An adviser bot values the moves over sampled deals that fit what the seat has seen, so a hint gives
away no hidden card.

A plain `Adviser`, such as `expert`, plays for the points of the deal, so its highest valued move is
advised. A `MatchAdviser`, such as `master`, plays to win the match, and prefers a natural move. The
move that it would make itself is advised, unless the figures put another ahead by more than its
margin. A lesson is a sentence on why a move is good or bad. A sketch is a scenario that lists only
some of the cards, and has the rest filled in.
"""

from collections.abc import Mapping

from attrs import Factory, frozen

from ..bots.move_values import (
    ADVISER,
    SAMPLES,
    Adviser,
    MatchAdviser,
    MoveValue,
    MoveValues,
    best_of,
    load_adviser,
)
from ..kernel.solver import refuse_house_rules, require_solvable
from ..rules.random_numbers import branch
from ..scenario.explanations.caveats import sketch_warning
from ..scenario.model import Script, SketchScript
from ..scenario.runner import Replay
from ..scenario.sketches import filled_in
from ..support.errors import BelotError
from ..support.language import _, ngettext
from ..table.deal import Deal
from ..table.events import BelotLost, ClaimRefused
from ..table.hands import stream_key
from ..table.notation.cards import Card
from ..table.notation.names import say
from ..table.notation.words import CONTRACTS, Bid, Seat
from ..table.view import View
from .lessons import lessons_for
from .lessons.comparisons import NO_DIFFERENCE

_WIDE_MARGIN = 2.0
"""If an undoubled margin is wider than this many points, more samples are taken."""
_NOTABLE_GAIN = 1.0
"""If a call seems to beat the adviser's own by this many points, it is checked on other samples."""
_SOLVED_CARDS = 5
"""With this many cards in hand or fewer, each sample is also solved, so there is no time for
more."""


@frozen
class Hint:
    """A Hint is the advice for the seat in turn, from what that seat knows."""

    seat: Seat
    move: Bid | Card
    """The advised move. No other is better for the adviser's aim by more than the margin."""
    leads: Mapping[Card, float]
    """The same as `values` when a card is to be played, and empty in the auction."""
    values: Mapping[Bid | Card, float]
    """Each legal move's value, which is the team's expected lead on the sheet in this deal."""
    margins: Mapping[Bid | Card, float]
    """Half of each value's 95% interval. It covers the luck of the samples, and nothing else."""
    reasons: Mapping[Bid | Card, str]
    """Each legal move's lesson, if it has one, followed by how the sampled deals went."""
    close: tuple[Bid | Card, ...]
    """The other moves that the samples don't show to be worse."""
    bot: str = ADVISER
    chances: Mapping[Bid | Card, float] | None = None
    """The team's chance to win the match after each legal move. Only `master` gives them."""
    lessons: Mapping[Bid | Card, str] = Factory(dict)
    """The lessons say why `move` is good and others are not. A move that has none is left out."""

    @property
    def ranked(self) -> tuple[Bid | Card, ...]:
        """The legal moves are ranked with `move` first, and then by their chances and values."""
        chances = self.chances or {}

        def order(move: Bid | Card) -> tuple[bool, float, float]:
            return move == self.move, round(chances.get(move, 0), 3), self.values[move]

        return tuple(sorted(self.values, key=order, reverse=True))


def hint(deal: Deal | Replay, *, seed: int = 0, bot: str = ADVISER) -> Hint:
    """Return the advice of the adviser `bot` for the seat in turn.

    For a sketch, pass its replay. A seat whose own cards were filled in is then refused.

    >>> deal = Deal(seed=1)
    >>> for call in ("hearts", "pass", "pass", "pass"):
    ...     events = deal.bid(call)
    >>> for _card in range(24):  # six tricks
    ...     events = deal.push(deal.legal_moves[0])
    >>> advice = hint(deal, bot="expert")
    >>> advice.seat == deal.turn, set(advice.values) == set(deal.legal_moves), len(advice.values)
    (True, True, 2)
    """
    table = deal.deal if isinstance(deal, Replay) else deal
    refuse_house_rules(table.house_rules)
    require_solvable(table)
    seat = table.turn
    if seat is None:
        raise BelotError(_("the deal is over, so there is no move to suggest"))
    view = table.view(seat)
    if isinstance(deal, Replay):
        script = deal.scenario.deals[len(deal.match.deals) - 1]
        _require_own_cards(script, view)
        _require_claimed_cards(script, table)
    stream, adviser = stream_key(seed, "analysis"), load_adviser(bot)
    if isinstance(adviser, MatchAdviser):
        own = adviser.own_move(view, seed)
        values = _rechecked_values(own, adviser, view, stream)
        best = _advised(values, own)
    else:
        values = _values(adviser, view, stream)
        best = best_of(values)
    lessons = {move: lesson.text for move, lesson in lessons_for(view, values, best).items()}
    if why_not := _why_not_the_highest(values, best):
        lessons[best] = " ".join(filter(None, [lessons.get(best), why_not]))
    chances = {move: value.chance for move, value in values.items() if value.chance is not None}
    close = (
        move
        for move in values
        if move != best and not values[best].is_clearly_better_than(values[move])
    )
    return Hint(
        seat,
        best,
        leads={move: value.lead for move, value in values.items() if isinstance(move, Card)},
        values={move: value.lead for move, value in values.items()},
        margins={move: value.margin() for move, value in values.items()},
        reasons={
            move: _reason(table, view, move, value, lessons.get(move))
            for move, value in values.items()
        },
        close=tuple(close),
        bot=bot,
        chances=chances or None,
        lessons=lessons,
    )


def _rechecked_values(own: Bid | Card, adviser: Adviser, view: View, stream: int) -> MoveValues:
    """Value the legal moves, and do it again on more samples if a call seems to beat `own`.

    `own` is the adviser's own move. The first samples are then dropped, since the highest of
    several noisy values tends to be too high.
    """
    values = adviser.value_moves(view, SAMPLES, stream)
    if view.contract or values[best_of(values)].lead - values[own].lead < _NOTABLE_GAIN:
        return values
    return adviser.value_moves(view, 3 * SAMPLES, branch(stream, SAMPLES))


def _advised(values: MoveValues, own: Bid | Card) -> Bid | Card:
    """Return the adviser's own move, unless the figures put another ahead by more than the
    margin."""
    top = max(values, key=lambda move: values[move].merit)
    return own if values[own].is_within_its_margin_of(values[top]) else top


def _why_not_the_highest(values: MoveValues, best: Bid | Card) -> str | None:
    """Return why the advice is not the move with the highest value, if a reader would wonder."""
    highest = best_of(values)
    gap = values[highest].lead - values[best].lead
    if gap < NO_DIFFERENCE:
        return None
    if gap <= values[best].margin():
        template = _(
            "The figure for {other} is higher only within the margin, and this move is the natural "
            "one."
        )
    elif values[best].merit >= values[highest].merit:
        template = _("There are more points in {other}, but this move does more to win the match.")
    else:
        template = _(
            "There are more points in {other}, but for the match this move is as good, within the "
            "margin."
        )
    return say(template, other=highest)


def _values(adviser: Adviser, view: View, stream: int) -> MoveValues:
    """Value the legal moves, and do it again on more samples if an early card's margin is wide."""
    values = adviser.value_moves(view, SAMPLES, stream)
    widest = max(value.margin() for value in values.values())
    early = len(view.hand) > _SOLVED_CARDS
    if view.contract and early and widest > _WIDE_MARGIN * view.contract.multiplier:
        # Few samples fit the play so far. The rest are dropped cheaply, so there is time for more.
        return adviser.value_moves(view, 3 * SAMPLES, stream)
    return values


def _require_own_cards(script: Script, view: View) -> None:
    """Refuse a sketch that leaves out a card of the hand that is to be advised."""
    if not isinstance(script, SketchScript):
        return
    written = {card for card, _place in script.listed.get(view.seat, ())}
    if missing := len(set(view.hand) - written):
        template = ngettext(
            "it is {seat}'s turn, and {n} card of that hand is not written; add it to `hands`",
            "it is {seat}'s turn, and {n} cards of that hand are not written; add them to `hands`",
            missing,
        )
        raise BelotError(say(template, seat=view.seat, n=missing))


def _require_claimed_cards(script: Script, deal: Deal) -> None:
    """Refuse a sketch in which a declaration is claimed without its cards.

    Cards that are filled in make no declaration, so the advice would miss that one.
    """
    filled = filled_in([script])
    for event in deal.events:
        if isinstance(event, ClaimRefused) and sketch_warning(event, filled):
            template = _(
                "{seat} claims a {claim} whose cards are not written; add cards that make it to "
                "`hands`. The advice uses only the claim, and does not see them"
            )
            raise BelotError(say(template, event))


def _reason(deal: Deal, view: View, move: Bid | Card, value: MoveValue, lesson: str | None) -> str:
    template = (
        _card_template(deal, view, move)
        if isinstance(move, Card)
        else _call_template(view, move, value)
    )
    figures = say(template, value, team=view.seat.team)
    return f"{lesson} {figures}" if lesson else figures


def _call_template(view: View, call: Bid, value: MoveValue) -> str:
    """Return the template of the sentence that says how the samples went after a call."""
    if call is Bid.PASS:
        bidders = [made.seat.team for made in view.bids if made.bid in CONTRACTS]
        if not bidders:
            return _("All pass in {stands:.0%} of the deals, and {team} declare in {ours:.0%}.")
        defends = bidders[-1] is not view.seat.team
    else:
        defends = call is Bid.CONTRA
    if not value.stands:
        return _("Somebody always bids higher, and {team} declare in {ours:.0%} of the deals.")
    if defends:
        return _("Their bid stands in {stands:.0%} of the deals; {inside:.0%} of those go inside.")
    return _("Our bid stands in {stands:.0%} of the deals; {made:.0%} of those are made.")


def _card_template(deal: Deal, view: View, card: Card) -> str:
    """Return the template of the sentence that says how the samples went after a card."""
    assert view.contract
    if any(isinstance(event, BelotLost) for event in deal.fork().push(card)):
        return _("It loses a belot. {team} take this trick in {ours:.0%} of the deals.")
    if view.contract.declarer.team is view.seat.team:
        return _(
            "{team} take this trick in {ours:.0%} of the deals; the bid is made in {made:.0%}."
        )
    return _(
        "{team} take this trick in {ours:.0%} of the deals; the bid goes inside in {inside:.0%}."
    )
