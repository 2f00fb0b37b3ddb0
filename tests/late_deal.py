"""A deal under three house rules, in which South names a tierce late and has a belot."""

from attrs import frozen

from belot_table import BonusAwarded, Deal, Event, Listener, Seat
from belot_table.examples.house_rules import BelotWithSecondCard, LateDeclarations

HANDS = {
    "S": "KH QH 7C 8C 9C AD 7S AS",
    "E": "7H 8H TC QC AC 7D 9D 8S",
    "N": "9H AH JC KC 8D TD 9S JS",
    "W": "TH JH JD QD KD TS QS KS",
}
MOVES = "hearts pass pass pass KH(silent) 7H S:(tierce) 9H JH(silent) TH QH"


@frozen
class JackShown(Event):
    seat: Seat


class JackBonus(Listener):
    def on_card_played(self, event):
        if event.card.rank == "J":
            yield JackShown(event.seat)

    def on_jack_shown(self, event):
        yield BonusAwarded(event.seat, 5, "a jack")


def late_deal():
    deal = Deal(HANDS, house_rules=[LateDeclarations, BelotWithSecondCard, JackBonus])
    for move in MOVES.split():
        deal.push(move)
    return deal
