"""Check a move against a deal's flow, and say why it is refused.

Which moves are legal is decided in `rules`. The functions here return an `IllegalMove` with the
reason and a sentence for people, and leave it to the caller to raise it.
"""

from collections.abc import Callable
from operator import attrgetter

from ..rules import tricks
from ..rules.cards import NOBODY, suit_of
from ..support.language import N_, _
from .flow import Flow
from .machine import MOVE_TRIGGERS
from .notation.cards import CARDS, Card
from .notation.citations import Cited
from .notation.moves import LAY_DOWN, IllegalMove, LaidDown, Move, Words
from .notation.names import as_typed, say
from .notation.words import BIDS, DUTIES, SEATS, SUITS, Bid, IllegalReason, Seat
from .view import house_rule_may_decide_a_belot, is_late_lead, threat_to

_DUTIES = {
    tricks.MUST_FOLLOW: N_("{suit} were led, and must be followed"),
    tricks.MUST_RAISE: N_("{suit} rank as trumps, so {best} must be beaten"),
    tricks.MUST_TRUMP: N_("an opponent is winning with {best}, so a void hand must ruff"),
    tricks.MUST_OVERTRUMP: N_("an opponent has ruffed with {best}, which must be overruffed"),
    tricks.MUST_UNDERTRUMP: N_(
        "an opponent has ruffed with {best}, and even a lower trump must be played"
    ),
}
_REFUSALS = {
    (Card, True): N_("{seat} can't play {move}: {cause} ({reason})."),
    (Bid, True): N_("{seat} can't call {move}: {cause} ({reason})."),
    (Card, False): N_("Nobody can play {move}: {cause} ({reason})."),
    (Bid, False): N_("Nobody can call {move}: {cause} ({reason})."),
}
"""The key is the kind of move, and whether there is a seat that makes it."""
_FACE = attrgetter("pretty")
_LAID_DOWN = N_("a hand is laid down, so the table plays the rest")
MOST_WORDS_A_SEAT = 8
"""A seat may speak with no card so many times in a deal. That keeps a stored deal short."""


def refusal(flow: Flow, move: Move | Words) -> IllegalMove | None:
    """Return the error that refuses this move, or None if it is legal."""
    if type(move) is Words:
        return _refusal_of_words(flow, move)
    action = move.action
    if MOVE_TRIGGERS.get(flow.phase) != ("card" if type(action) is Card else "bid"):
        reason, cause = IllegalReason.WRONG_PHASE, _wrong_phase(flow)
    elif move.seat is not None and move.seat is not SEATS[flow.turn]:
        reason, cause = IllegalReason.OUT_OF_TURN, _out_of_turn(flow)
    elif type(move) is LaidDown and (refused := refusal_to_lay_down(flow)):
        return refused
    elif flow.laid_down and (Move(action, move.claims),) != flow.left_to_play[:1]:
        # A deal's `moves` may be pushed again one by one, and must not go another way half-way.
        reason, cause = IllegalReason.WRONG_PHASE, _(_LAID_DOWN)
    elif flow.legal >> action.code & 1:
        return None
    elif rule := flow.rule_that_changed(action.code):
        reason = IllegalReason.HOUSE_RULE
        cause = _("the house rule {rule} forbids it").format(rule=rule)
    elif isinstance(action, Card):
        reason, cause = _illegal_card(flow, action)
    else:
        reason, cause = _illegal_bid(flow, action)
    seat = move.seat or (SEATS[flow.turn] if flow.phase in MOVE_TRIGGERS else None)
    return refuse(move, seat, reason, cause, flow.legal_moves())


def refuse(
    move: Move, seat: Seat | None, reason: IllegalReason, cause: str, legal: tuple[Bid | Card, ...]
) -> IllegalMove:
    """Return the error for a refused move. `cause` is the clause that says why."""
    action = move.action
    template = _(_REFUSALS[type(action), seat is not None])
    message = sentence = _citing(reason, template, action, seat=seat, cause=cause)
    if legal and reason is not IllegalReason.OUT_OF_TURN:
        choices = _("Legal: {moves}.").format(moves=" ".join(map(as_typed, legal)))
        message = Cited(f"{sentence} {choices}", f"{sentence.plain} {choices}", (reason,))
    return IllegalMove(message, seat, action, reason, legal, sentence)


def _refusal_of_words(flow: Flow, words: Words) -> IllegalMove | None:
    """Refuse words outside the play, and too many. The listeners judge what they claim."""
    if MOVE_TRIGGERS.get(flow.phase) != "card":
        return refuse_words(words, IllegalReason.WRONG_PHASE, _wrong_phase(flow))
    if flow.laid_down:
        return refuse_words(words, IllegalReason.WRONG_PHASE, _(_LAID_DOWN))
    if flow.times_spoken[words.seat.code] >= MOST_WORDS_A_SEAT:
        cause = _("a player may do so {most} times in a deal").format(most=MOST_WORDS_A_SEAT)
        return refuse_words(words, IllegalReason.TOO_MANY_WORDS, cause)
    return None


def refuse_words(words: Words, reason: IllegalReason, cause: str) -> IllegalMove:
    """Return the error for refused words. `cause` is the clause that says why."""
    template = _("{seat} can't speak without a card: {cause} ({reason}).")
    message = _citing(reason, template, seat=words.seat, cause=cause)
    return IllegalMove(message, words.seat, words, reason, ())


def refusal_to_lay_down(flow: Flow, seat: Seat | None = None) -> IllegalMove | None:
    """Return the error that refuses to lay the hand down now, or None if the claim is sure.

    The claim is judged from the claimer's view, so the answer gives nothing away.
    """
    if not flow.legal:
        return too_late_to_lay_down(_wrong_phase(flow))
    view = flow.view(flow.turn)
    if flow.laid_down:
        reason, cause = IllegalReason.WRONG_PHASE, _(_LAID_DOWN)
    elif flow.contract and seat not in (None, view.seat):
        reason, cause = IllegalReason.OUT_OF_TURN, _out_of_turn(flow)
    elif not is_late_lead(view):
        reason, cause = IllegalReason.WRONG_PHASE, _("that is for a lead, from the second trick on")
    elif not view.usual_duties:
        reason, cause = IllegalReason.HOUSE_RULE, _("a house rule changes what is legal")
    elif house_rule_may_decide_a_belot(view):
        reason = IllegalReason.HOUSE_RULE
        cause = _("a house rule settles belots, and another player may still have one")
    else:
        card, threat = threat_to(view)
        if card == NOBODY:
            return None
        template = _("{threat} is still out, and beats {card}")
        if suit_of(threat) != suit_of(card):
            template = _("the trump {threat} may still be out when {card} is led")
        faces = {"card": as_typed(CARDS[card]), "threat": as_typed(CARDS[threat])}
        reason, cause = IllegalReason.NOT_SURE, say(template, **faces)
    template = _("{seat} can't lay the hand down: {cause} ({reason}).")
    message = _citing(reason, template, seat=seat or view.seat, cause=cause)
    return IllegalMove(message, seat or view.seat, LAY_DOWN, reason, view.legal_moves)


def too_late_to_lay_down(cause: str) -> IllegalMove:
    reason = IllegalReason.WRONG_PHASE
    message = _citing(reason, _("Nobody can lay a hand down: {cause} ({reason})."), cause=cause)
    return IllegalMove(message, None, LAY_DOWN, reason, ())


def _citing(
    reason: IllegalReason, template: str, move: Bid | Card | None = None, **values: object
) -> Cited:
    """Fill a refusal's template twice: as a terminal shows it, and as a player reads it.

    The player's form has a card's face in place of its code, and does not name the reason.
    """
    typed = move and as_typed(move)
    face = move.pretty if isinstance(move, Card) else typed
    whole = say(template, move=typed, reason=reason, **values)
    plain = say(template.replace(" ({reason})", ""), move=face, **values)
    return Cited(whole, plain, (reason,))


def _wrong_phase(flow: Flow) -> str:
    if flow.phase in MOVE_TRIGGERS:
        return _("the auction is over") if flow.contract else _("the auction is not over")
    return _("the deal is over") if flow.contract else _("all four passed, so the deal is over")


def _out_of_turn(flow: Flow) -> str:
    if flow.tricks_won and not flow.table:
        template = _("{seat} won trick {trick} with {card}, and leads")
        card = CARDS[flow.trick.best]
        return say(template, seat=SEATS[flow.turn], trick=flow.tricks_won, card=as_typed(card))
    return say(_("it is {seat}'s turn"), seat=SEATS[flow.turn])


def _illegal_card(flow: Flow, card: Card) -> tuple[IllegalReason, str]:
    hand = flow.hands[flow.turn]
    if not hand >> card.code & 1:
        played = card in flow.setup.hands[SEATS[flow.turn]]
        cause = _("it has been played") if played else _("it is not in hand")
        return IllegalReason.NOT_IN_HAND, cause
    duty = tricks.broken_duty(flow.auction.contract, flow.trick, hand, card.code)
    return DUTIES[duty], duty_text(duty, flow.trick, as_typed)


def duty_text(duty: int, trick: tricks.Trick, written: Callable[[Card], str] = _FACE) -> str:
    """Return the clause that states a duty in this trick. `written` gives a card's text."""
    return say(_(_DUTIES[duty]), suit=SUITS[trick.suit], best=written(CARDS[trick.best]))


def _illegal_bid(flow: Flow, bid: Bid) -> tuple[IllegalReason, str]:
    if bid is Bid.CONTRA:
        return IllegalReason.CANNOT_CONTRA, _("contra answers only the opponents' undoubled bid")
    if bid is Bid.RECONTRA:
        return IllegalReason.CANNOT_RECONTRA, _("recontra answers only a contra on one's own side")
    if bid.code > flow.auction.contract:
        return IllegalReason.BIDDING_CLOSED, _("once a contra stands, nobody may name a contract")
    standing = as_typed(BIDS[flow.auction.contract])
    return IllegalReason.BID_TOO_LOW, _("a bid must be higher than {bid}").format(bid=standing)
