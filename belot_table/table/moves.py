"""A move as it is typed: `hearts`, `KH`, `E:KH(belot)`."""

import re
from collections.abc import Iterator

from attrs import frozen

from ..errors import BelotError, NotationError, quoted
from ..language import _
from ..typed import folded
from .cards import CARDS, Card
from .words import BIDS, Bid, Claim, IllegalReason, Seat

# Possessive throughout, so that a long or unbalanced line is scanned once.
_TOKEN = re.compile(
    r"""
    (?:(?P<seat>[^\s,;:()\[\]]++)\s*+:\s*+)?
    (?P<name>(?:no|all|без|всичко)[\s,]++[^\s,;:()\[\]]++|[^\s,;:()\[\]]++)
    (?:\s*+[(\[](?P<words>[^()\[\]]*+)[)\]])?
    |(?P<stray>[^\s,;])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile(r"[^\s,+]+")
_MOST_WORDS = 16


@frozen
class Move:
    """A bid or a card, what the player says with it, and the seat if the script names one."""

    action: Bid | Card
    claims: tuple[Claim, ...] = ()
    seat: Seat | None = None

    def __str__(self) -> str:
        seat = f"{self.seat}:" if self.seat else ""
        claims = f"({'+'.join(self.claims)})" if self.claims else ""
        return f"{seat}{self.action}{claims}"


class IllegalMove(BelotError, ValueError):
    """A move that the rules refuse. The deal is as it was."""

    def __init__(
        self,
        message: str,
        seat: Seat | None,
        move: Bid | Card,
        reason: IllegalReason,
        legal: tuple[Bid | Card, ...],
        cause: str = "",
    ) -> None:
        super().__init__(message, seat, move, reason, legal)
        self.seat = seat
        self.move = move
        self.reason = reason
        self.legal = legal
        self.cause = cause or message
        """The message without its list of legal moves."""

    def __str__(self) -> str:
        return str(self.args[0])


_ACTIONS: tuple[Bid | Card, ...] = (*BIDS, *CARDS)
_BARE: dict[str, Move] = {action: Move(action) for action in _ACTIONS}
_BARE |= {f"10{card[1]}": _BARE[card] for card in CARDS if card.rank == "T"}


def bid_or_card(text: str) -> Bid | Card:
    bid = Bid._find(text)
    if bid is not None:
        return bid
    return Card(text) if len(folded(text)) <= 3 else Bid(text)


def tokens(text: str) -> Iterator[re.Match[str]]:
    """The moves of a line, still unread, each with its place."""
    return _TOKEN.finditer(text)


def read_token(token: re.Match[str], kind: type[Bid] | type[Card] | None) -> Move:
    bare = _BARE.get(token[0])
    if bare and (kind is None or isinstance(bare.action, kind)):
        return bare
    if token["stray"]:
        raise NotationError(
            _("stray {text}; write a move as KH, E:KH or KH(belot)").format(text=quoted(token[0]))
        )
    action = (kind or bid_or_card)(token["name"].replace(",", " "))
    words = _WORD.findall(token["words"] or "")
    if words and isinstance(action, Bid):
        raise NotationError(
            _("a bid takes no words in brackets; write {bid} alone").format(bid=action)
        )
    if len(words) > _MOST_WORDS:
        raise NotationError(
            _("more than {most} words with one card; say each claim once").format(most=_MOST_WORDS)
        )
    return Move(action, tuple(map(Claim, words)), Seat(token["seat"]) if token["seat"] else None)


def read_move(text: str, kind: type[Bid] | type[Card] | None = None) -> Move:
    if not isinstance(text, str):
        raise NotationError(f"a move is text, such as 'hearts' or 'KH', not {quoted(text)}")
    bare = _BARE.get(text)
    if bare and (kind is None or isinstance(bare.action, kind)):
        return bare
    token = _TOKEN.fullmatch(text.strip())
    if token is None:
        raise NotationError(
            _("{text} is not one move; write hearts, KH or KH(belot)").format(text=quoted(text))
        )
    return read_token(token, kind)


def read_bare(token: re.Match[str]) -> Card:
    """A card where no seat and no claim has a meaning, as in a hand."""
    move = read_token(token, Card)
    if move.seat or move.claims:
        raise NotationError(
            _("{text} must be a bare card here; write {card}").format(
                text=quoted(token[0]), card=move.action
            )
        )
    return CARDS[move.action.code]
