"""Moves, and how they are read from text such as `hearts`, `KH` or `E:KH(belot)`.

A move is a call or a card. It may have a seat before it, and a card may have words in brackets
after it. `Words` are said with no card, as in `S:(tierce)`. `tokens` finds the moves in a line,
and `read_token` reads each one. `IllegalMove`, the error for a move that the rules refuse, is
defined here too.
"""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, Literal, final

from attrs import frozen

from ...support.errors import BelotError, NotationError, quoted
from ...support.language import _
from ...support.typed_text import CURLY_QUOTES, folded
from .cards import CARDS, LINKS, Card, lone_rank, readings_of
from .phrases import NO_DETAIL, Detail, Phrase, phrase_text
from .players import NO_PLAYERS, Players, read_seat
from .speech import read_speech
from .words import BIDS, Bid, Claim, IllegalReason, Seat, Suit

_GAP = rf"\s,;{CURLY_QUOTES}"
_WORD = rf"[^{_GAP}:()\[\]]++"


@functools.lru_cache(maxsize=16)
def _patterns(players: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the pattern of any move, and the pattern of a card that is written in several words.

    They are possessive throughout, so that a long or unbalanced line is scanned once.
    """
    names = "".join(f"{re.escape(name)}|" for name in players)
    seat = rf"(?:(?P<seat>{names}{_WORD})\s*+:\s*+)?"
    said = r"(?:\s*+[(\[](?P<words>[^()\[\]]*+)[)\]])?"
    one = rf"(?:no|all|без|всичко|всички)[\s,]++{_WORD}|{_WORD}"
    several = rf"(?P<first>{_WORD})\s++(?:(?:{'|'.join(LINKS)})\s++)?(?P<last>{_WORD})(?!\s*+:)"
    one += r"|(?(seat)(?=[(\[][^()\[\]]*+[)\]])|(?!))"  # words alone have a seat, and no name
    stray = rf"|(?P<stray>[^{_GAP}])"
    return (
        re.compile(f"{seat}(?P<name>{one}){said}{stray}", re.IGNORECASE),
        re.compile(f"{seat}(?P<name>{several}){said}(?P<stray>)", re.IGNORECASE),
    )


@frozen
class Move:
    """A Move is a bid or a card, what the player says with it, and the seat if one is named.

    >>> print(Move(Card("K♥"), (Claim.BELOT,), Seat.E))
    E:KH(belot)
    """

    action: Bid | Card
    claims: tuple[Claim, ...] = ()
    seat: Seat | None = None

    def __str__(self) -> str:
        seat = f"{self.seat}:" if self.seat else ""
        claims = f"({'+'.join(self.claims)})" if self.claims else ""
        return f"{seat}{self.action}{claims}"


@frozen
class DetailedMove(Move):
    """A DetailedMove is a card with which a declaration is named exactly: `KH(tierce to K)`."""

    details: tuple[Detail, ...] = ()
    """The detail of each claim, in the same order."""

    def __str__(self) -> str:
        said = "+".join(map(phrase_text, self.claims, self.details))
        return f"{Move(self.action, (), self.seat)}({said})"


@frozen
class LaidDown(Move):
    """A LaidDown is the first card of a hand that is laid down. The table plays all the rest."""

    rest: tuple[Move, ...] = ()
    """The cards that follow it, to the end of the deal."""

    @property
    def silent(self) -> bool:
        """This is true if the claimer withholds a belot."""
        return any(move.claims for move in (self, *self.rest))


@final
@frozen
class Words:
    """Words are what a player says with no card, at any time of the play.

    >>> print(read_words("two tierces", Seat.N))
    N:(tierce+tierce)
    """

    seat: Seat
    claims: tuple[Claim, ...]
    details: tuple[Detail, ...]
    """The detail of each claim, in the same order."""

    def __str__(self) -> str:
        return f"{self.seat}:({'+'.join(map(phrase_text, self.claims, self.details))})"


LAY_DOWN: Final = "lay down"
LAY_DOWN_FORMS = (LAY_DOWN, "lays down", "свалям картите", "свалям", "сваля")
_IS_SILENT_CLAIM = {folded(form): False for form in LAY_DOWN_FORMS} | {
    folded(form + brackets.format(word)): True
    for form in LAY_DOWN_FORMS
    for brackets in ("{}", "({})", "[{}]")
    for word in Claim.SILENT._forms
}


def bare_move(text: object) -> Move | None:
    """Return the move if the text is just a call or a card in its standard form, which is quick."""
    return _BARE.get(text) if isinstance(text, str) else None


def is_lay_down(text: object) -> bool:
    """Tell whether the text is `lay down`, in any of its forms."""
    return isinstance(text, str) and text not in _BARE and folded(text) in _IS_SILENT_CLAIM


def lays_down_silently(text: str) -> bool:
    """Tell whether the text is `lay down(silent)`, which withholds the claimer's belots."""
    return _IS_SILENT_CLAIM.get(folded(text), False)


def details_of(move: Move) -> tuple[Detail, ...]:
    return move.details if isinstance(move, DetailedMove) else (NO_DETAIL,) * len(move.claims)


class IllegalMove(BelotError, ValueError):
    """An IllegalMove is a move that the rules refuse. The deal is as it was."""

    def __init__(
        self,
        message: str,
        seat: Seat | None,
        move: Bid | Card | Words | Literal["lay down"],
        reason: IllegalReason,
        legal: tuple[Bid | Card, ...],
        cause: str = "",
    ) -> None:
        super().__init__(message, seat, move, reason, legal)
        self.message = message
        """The text of `str(error)`. The table gives a `Cited`, which has a form for players."""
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


_SUIT_NAMES = frozenset(Suit)


def bid_or_card(text: str) -> Bid | Card:
    bid = Bid._find(text)
    if bid is not None:
        return bid
    return Card(text) if len(folded(text)) <= 3 or readings_of(text) else Bid(text)


def tokens(text: str, players: Players = NO_PLAYERS) -> Iterator[re.Match[str]]:
    """Yield the moves of a line, still unread, as matches that tell their places."""
    one, several = _patterns(tuple(players.values()))
    end, suit_led = 0, False
    while token := one.search(text, end):
        longer = None
        if token[0] not in _BARE or token[0] in _SUIT_NAMES:
            longer = several.match(text, token.start())
        if longer and _is_one_card(longer["first"], longer["last"]):
            rank_first = lone_rank(longer["first"]) is not None
            # `♠ A K ♥` may be a hand listed by suits, so its K is not taken for a heart.
            if not (rank_first and suit_led and text[end : token.start()].isspace()):
                token, suit_led = longer, not rank_first
        end = token.end()
        yield token


def _is_one_card(first: str, last: str) -> bool:
    """Tell whether two words are a rank and a suit, in either order."""
    if lone_rank(first):
        return bool(Suit._find(last) or readings_of(f"7{last}") or folded(last) == "каре")
    return bool(lone_rank(last) and not readings_of(first) and readings_of(f"{first} {last}"))


def read_token(
    token: re.Match[str], kind: type[Bid] | type[Card] | None, players: Players = NO_PLAYERS
) -> Move:
    """Read one of the `tokens` as a move. `kind` says if it must be a bid or a card."""
    bare = _BARE.get(token[0])
    if bare and (kind is None or isinstance(bare.action, kind)):
        return bare
    if token["stray"]:
        raise NotationError(
            _("stray {text}; write a move as KH, E:KH or KH(belot)").format(text=quoted(token[0]))
        )
    if not token["name"]:
        template = _("{text} has no card; words alone stand only among the cards of a whole deal")
        raise NotationError(template.format(text=quoted(token[0])))
    action = (kind or bid_or_card)(token["name"].replace(",", " "))
    phrases = []
    if isinstance(action, Card):
        phrases = read_speech(token["words"], action) if token["words"] else []
    elif (token["words"] or "").replace(",", "").replace("+", "").strip():
        raise NotationError(
            _("a bid takes no words in brackets; write {bid} alone").format(bid=action)
        )
    seat = read_seat(token["seat"], players) if token["seat"] else None
    return move_with(action, phrases, seat)


def read_words(text: str, seat: Seat) -> Words:
    """Read what a seat says with no card, such as `tierce` or `(tierce to K)`."""
    if not isinstance(text, str):
        raise NotationError(f"words are text, such as 'tierce', not {quoted(text)}")
    phrases = read_speech(text.strip().strip("()[]"), None)
    if not phrases:
        raise NotationError(_("nothing is said; write words such as (tierce)"))
    claims, details = zip(*phrases, strict=True)
    return Words(seat, claims, details)


def read_play_token(
    token: re.Match[str], players: Players = NO_PLAYERS, kind: type[Card] | None = Card
) -> Move | Words:
    """Read one of the `tokens` as words with no card, or else as a move of this `kind`."""
    if token["seat"] and not token["name"]:
        return read_words(token["words"], read_seat(token["seat"], players))
    return read_token(token, kind, players)


def move_with(action: Bid | Card, phrases: Sequence[Phrase], seat: Seat | None = None) -> Move:
    """Return the move that makes this call, or plays this card with these words."""
    claims = tuple(claim for claim, _detail in phrases)
    details = tuple(detail for _claim, detail in phrases)
    if any(detail != NO_DETAIL for detail in details):
        return DetailedMove(action, claims, seat, details)
    return Move(action, claims, seat)


def read_move(
    text: str, kind: type[Bid] | type[Card] | None = None, players: Players = NO_PLAYERS
) -> Move:
    """Read text that is exactly one move. `kind` says if it must be a bid or a card."""
    bare = bare_move(text)
    if bare and (kind is None or isinstance(bare.action, kind)):
        return bare
    return read_token(_only_token(text, players), kind, players)


def read_move_or_words(text: str) -> Move | Words:
    """Read text that is exactly one move, or one seat's words with no card."""
    return bare_move(text) or read_play_token(_only_token(text, NO_PLAYERS), kind=None)


def _only_token(text: str, players: Players) -> re.Match[str]:
    if not isinstance(text, str):
        raise NotationError(f"a move is text, such as 'hearts' or 'KH', not {quoted(text)}")
    line = text.strip().strip(CURLY_QUOTES)
    token = next(tokens(line, players), None)
    if token is None or token[0] != line:
        raise NotationError(
            _("{text} is not one move; write hearts, KH or KH(belot)").format(text=quoted(text))
        )
    return token


def script_lines(moves: Iterable[Move | Words]) -> tuple[str, list[str]]:
    """Return the moves as a scenario writes them: the line of calls, and a line for each trick."""
    calls, cards = [], 0
    tricks: dict[int, list[str]] = {}
    for move in moves:
        if isinstance(move, Move) and isinstance(move.action, Bid):
            calls.append(str(move))
        else:
            tricks.setdefault(cards // 4, []).append(str(move))
            cards += isinstance(move, Move)
    return " ".join(calls), [" ".join(trick) for trick in tricks.values()]


def read_bare(token: re.Match[str]) -> Card:
    """Read a card where no seat and no claim has a meaning, as in a hand."""
    move = read_token(token, Card)
    if move.seat or move.claims:
        raise NotationError(
            _("{text} must be a bare card here; write {card}").format(
                text=quoted(token[0]), card=move.action
            )
        )
    return CARDS[move.action.code]
