"""What a card is worth and which card wins a trick, for the authors of bots.

A `contract` is a bid such as `"hearts"`, or a view's `contract`. A card is a `Card` or its text, or
one of the played cards in a view's `trick`.
"""

import contextlib
from collections.abc import Iterable

from ..rules import cards as card_rules
from ..rules.tricks import trick_of
from ..support.errors import BelotError, NotationError, quoted
from ..table.events import CardPlayed, ContractSet
from ..table.notation.cards import CARDS, Card
from ..table.notation.words import CONTRACTS, Bid

_Contract = str | ContractSet | None
_ABOVE_PLAIN_CARDS = 8


def card_points(contract: _Contract, card: str | CardPlayed) -> int:
    """Return the card's points in this contract, before no trumps doubles them.

    >>> card_points("hearts", "JH"), card_points("hearts", "JS"), card_points("no-trumps", "AS")
    (20, 2, 11)
    """
    return card_rules.card_points(_contract_code(contract), _card_code(card))


def card_strength(contract: _Contract, card: str | CardPlayed) -> int:
    """Return the card's place in its suit, from 0 for the weakest to 7.

    The trumps of a suit contract have 8 to 15, since they beat every other card.

    >>> sorted(["9H", "AS", "7H", "JS"], key=lambda card: card_strength("hearts", card))
    ['JS', 'AS', '7H', '9H']
    """
    contract_code, card_code = _contract_code(contract), _card_code(card)
    can_ruff = card_rules.suit_of(card_code) == contract_code
    return card_rules.strength(contract_code, card_code) + _ABOVE_PLAIN_CARDS * can_ruff


def winning_card(contract: _Contract, cards: Iterable[str | CardPlayed]) -> Card:
    """Return the card that is winning a trick of one to four cards, given in playing order.

    >>> winning_card("hearts", ["AS", "7H", "TS"]), winning_card("all-trumps", ["AS", "JH", "9S"])
    (Card('7H'), Card('9S'))
    """
    contract_code = _contract_code(contract)
    codes = [*map(_card_code, cards.split() if isinstance(cards, str) else cards)]
    if not 1 <= len(codes) == len(set(codes)) <= 4:
        raise BelotError("a trick has one to four different cards")
    return CARDS[trick_of(contract_code, 0, codes).best]


def _contract_code(contract: _Contract) -> int:
    if contract is None:
        raise BelotError("there is no contract during the auction; name the one that you mean")
    if isinstance(contract, ContractSet):
        return contract.contract.code
    with contextlib.suppress(NotationError):
        if isinstance(contract, str) and Bid(contract) in CONTRACTS:
            return Bid(contract).code
    raise BelotError(
        f"{quoted(contract)} is no contract; the first argument is a suit, no-trumps or all-trumps"
    )


def _card_code(card: str | CardPlayed) -> int:
    if not isinstance(card, str | CardPlayed):
        raise BelotError(f"{quoted(card)} is no card; give one such as 'JH'")
    return (card.card if isinstance(card, CardPlayed) else Card(card)).code
