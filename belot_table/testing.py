"""`deals` is a Hypothesis strategy of played deals, for testing house rules. It needs the extra
`testing`."""

from collections.abc import Sequence
from typing import TypeVar

from .debug.random_play import CONTRACT_CHOICES, bid_for, play_with_talk, rich_hands
from .debug.short_scripts import playing
from .rules.options import Rules, as_rules
from .scenario.writer import dumps, record
from .table.deal import Deal
from .table.listeners.base import Listener
from .table.listeners.loader import HouseRules, house_rules_of
from .table.notation.words import Seat

try:
    from hypothesis import note
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "belot_table.testing needs Hypothesis; install belot-table's `testing` extra, or run "
        "`pip install hypothesis`",
        name=error.name,
    ) from error

__all__ = ["deals"]

_T = TypeVar("_T")
_DEALERS = (Seat.W, Seat.S, Seat.E, Seat.N)


def deals(rules: Rules | str = "arena", house_rules: HouseRules = ()) -> st.SearchStrategy[Deal]:
    """Return a strategy of deals that have been played to the end under these rules.

    Belots and declarations are common. The players keep silent, make right and wrong claims, and
    speak without a card. When a test fails, Hypothesis shrinks the deal towards a short auction,
    few words and few bonuses, and its report has the deal as a scenario.

    >>> from hypothesis import given, settings
    >>> @settings(max_examples=5)
    ... @given(deals("classic"))
    ... def test_each_card_is_played(deal):
    ...     assert sum(event.event == "card_played" for event in deal.events) == 32
    >>> test_each_card_is_played()
    """
    return played_deals(as_rules(rules), house_rules_of(house_rules))


@st.composite
def played_deals(draw: st.DrawFn, rules: Rules, house_rules: tuple[type[Listener], ...]) -> Deal:
    """Draw the hands and then each move, so that Hypothesis can simplify any one of them."""

    def pick(options: Sequence[_T], /) -> _T:
        return options[draw(st.integers(0, len(options) - 1))]

    contract, dealer = pick(CONTRACT_CHOICES), pick(_DEALERS)
    deal = Deal(rich_hands(pick, contract), dealer=dealer, rules=rules, house_rules=house_rules)
    bid_for(deal, contract, pick)
    while deal.turn:
        play_with_talk(deal, pick)
    # The scenario expects nothing, since the results of a failing deal may be wrong.
    note(dumps(playing(record(deal), deal.moves)))
    return deal
