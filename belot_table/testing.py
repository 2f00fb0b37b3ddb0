"""`deals` is a Hypothesis strategy of played deals, for testing house rules. It needs the extra
`testing`."""

from collections.abc import Sequence
from typing import TypeVar

from .debug.random_play import (
    CONTRACT_CHOICES,
    Pick,
    any_card,
    bid_for,
    rich_hands,
    seeded_pick,
    words_alone,
    words_with,
)
from .debug.short_scripts import playing
from .rules.options import Rules, as_rules
from .scenario.writer import dumps, record
from .table.deal import Deal
from .table.hands import stream_key
from .table.listeners.base import Listener
from .table.listeners.loader import HouseRules, house_rules_of
from .table.notation.moves import move_with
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
_SEEDS = st.integers(0, 255)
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
    chosen, given = as_rules(rules), house_rules_of(house_rules)

    @st.composite
    def played_deals(draw: st.DrawFn) -> Deal:
        return _played_deal(draw, chosen, given)

    return played_deals()


def _played_deal(draw: st.DrawFn, rules: Rules, house_rules: tuple[type[Listener], ...]) -> Deal:
    """Draw a deal, and play it.

    Hypothesis replays the deal for each value that it tries to shrink, so there are few values.
    The bonuses in the hands and whether each remark is made are drawn one by one. The shuffle, the
    auction, the cards and the choice of remarks each follow from a seed.
    """

    def pick(options: Sequence[_T], /) -> _T:
        return options[draw(st.integers(0, len(options) - 1))]

    def is_said() -> bool:
        return pick((False, True, True, True))

    shuffle, auction, cards = (
        _plain_or_seeded(draw(_SEEDS), purpose) for purpose in ("shuffle", "auction", "play")
    )
    contract, dealer = pick(CONTRACT_CHOICES), pick(_DEALERS)
    hands = rich_hands(pick, contract, shuffle)
    talk = seeded_pick(stream_key(draw(_SEEDS), "talk"))
    deal = Deal(hands, dealer=dealer, rules=rules, house_rules=house_rules)
    bid_for(deal, contract, auction)
    while deal.turn:
        if (words := words_alone(deal, talk)) and is_said():
            deal.push(words)
        card = any_card(deal, cards)
        deal.push(move_with(card, [phrase for phrase in words_with(card, deal, talk) if is_said()]))
    note(_AsScenario(deal))
    return deal


def _plain_or_seeded(seed: int, purpose: str) -> Pick:
    """Return the choices that follow from a seed. With 0, each is the plainest option."""
    return seeded_pick(stream_key(seed, purpose)) if seed else lambda options: options[0]


class _AsScenario:
    """An _AsScenario prints as a deal's scenario. Hypothesis prints only the deal that it reports.

    The scenario expects nothing, since the results of a failing deal may be wrong.
    """

    def __init__(self, deal: Deal) -> None:
        self._deal = deal

    def __repr__(self) -> str:
        return dumps(playing(record(self._deal), self._deal.moves))
