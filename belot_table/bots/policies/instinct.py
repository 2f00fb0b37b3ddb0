"""The network's own choice of a move, with no search, and deals played out by it."""

from ...kernel import ledger as book
from ...kernel import notes
from ...kernel.inlining import not_inlined
from ...kernel.ledger import Cells
from ...kernel.position import Position, playable
from ...rules.auction import CONTRA, PASS, Auction
from ...rules.bits import count, lowest
from ...rules.cards import ACE, ALL_TRUMPS, JACK, NINE, NO_TRUMPS, rank_cards, suit_cards
from ...rules.options import Options
from ...rules.scoring import trick_factor
from . import codes, facts, network
from .club_bidding import declared_points
from .network import Net
from .turn import Turn

_BIG_DECLARATION = 50


def natural_calls(turn: Turn) -> int:
    """The legal calls that mean what they say, so that any partner can read them."""
    hand, calls = turn.hand, 1 << PASS
    jacks, nines = count(hand & rank_cards(JACK)), count(hand & rank_cards(NINE))
    declares = declared_points(hand) >= _BIG_DECLARATION
    for suit in range(4):
        cards = hand & suit_cards(suit)
        honours = count(cards & (rank_cards(JACK) | rank_cards(NINE)))
        if count(cards) + honours >= 3 or (declares and cards):
            calls |= 1 << suit
    if hand & rank_cards(ACE):
        calls |= 1 << NO_TRUMPS
    if jacks or nines >= 2 or declares:
        calls |= 1 << ALL_TRUMPS
    if codes.uses(turn.bot, codes.DOUBLING):
        calls |= 3 << CONTRA
    return calls & turn.legal


def choose_call(net: Net, turn: Turn, auction: Auction) -> int:
    facts.describe_calls(net, turn, auction, natural_calls(turn))
    return network.move_at(net, network.evaluate(net))


def choose_card(net: Net, turn: Turn, at: Position) -> int:
    if not turn.legal & turn.legal - 1:
        return lowest(turn.legal)
    facts.describe_cards(net, turn, at)
    return network.move_at(net, network.evaluate(net))


def turn_at(bot: int, hands: Cells, ledger: Cells, at: Position, options: Options) -> Turn:
    """The turn of a player in an imagined deal."""
    hand = hands[at.seat] & at.left
    return Turn(bot, 0, at.seat, hand, playable(at, hand), ledger, options)


@not_inlined
def play_out(net: Net, hands: Cells, ledger: Cells, at: Position, options: Options) -> None:
    while at.left:
        card = choose_card(net, turn_at(codes.EXPERT, hands, ledger, at, options), at)
        at = notes.play_card(ledger, hands, at, card, options)


@not_inlined
def leads(ledger: Cells, contract: int, team: int, options: Options) -> tuple[int, int]:
    """By how much a team wins a finished deal: in points written, and in raw card points."""
    settled = book.settlement(ledger, contract, options)
    written = settled.points[team] - settled.points[team ^ 1]
    raw = (ledger[book.TAKEN + team] - ledger[book.TAKEN + (team ^ 1)]) * trick_factor(contract)
    return written, raw
