"""The enums for teams, seats, suits, ranks, bids, claims, outcomes and reasons.

Each member is a string, and can be made from any form that people type in English or Bulgarian:
`Seat("east")` and `Seat("Изток")` are both `Seat.E`.
"""

import functools
from enum import StrEnum
from typing import Self

from ...support.errors import NotationError, ambiguous, quoted, unknown
from ...support.language import N_, _
from ...support.typed_text import CYRILLIC, folded, outline

_WHAT = {
    "Team": N_("team"),
    "Seat": N_("seat"),
    "Suit": N_("suit"),
    "Rank": N_("rank"),
    "Bid": N_("bid"),
    "Claim": N_("claim"),
    "Outcome": N_("outcome"),
    "IllegalReason": N_("illegal reason"),
    "LossReason": N_("loss reason"),
    "RefusalReason": N_("refusal reason"),
    "Decider": N_("decider"),
    "Manner": N_("manner"),
}


class Word(StrEnum):
    """Word is the base of these enums. A member is declared as its output form, then its others."""

    code: int
    """The number that `rules` knows the member by, which is its place in the enum."""
    _forms: tuple[str, ...]

    def __new__(cls, name: str, *forms: str) -> Self:
        member = str.__new__(cls, name)
        member._value_ = name
        member._forms = (name, *forms)
        member.code = len(cls.__members__)
        return member

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @classmethod
    @functools.cache
    def _by_form(cls) -> dict[str, Self]:
        return {folded(form): member for member in cls for form in member._forms}

    @classmethod
    @functools.cache
    def _by_outline(cls) -> dict[str, Self]:
        return {outline(form): member for form, member in cls._by_form().items()}

    @classmethod
    def _find(cls, text: str) -> Self | None:
        """Return the member that the text names, or None. Look-alike letters may be mixed."""
        word = folded(text)
        member = cls._by_form().get(word)
        # A word all in Latin is taken at its face: a Latin C is not North, though a Cyrillic С is.
        if member is None and CYRILLIC.search(word):
            member = cls._by_outline().get(outline(word))
        return member

    @classmethod
    def _missing_(cls, value: object) -> Self:
        member = cls._find(str(value))
        if member is None:
            raise cls._refusal(str(value))
        return member

    @classmethod
    def _refusal(cls, text: str, *other_forms: str) -> NotationError:
        """Return the error for text that names no member, with advice in the text's alphabet."""
        known = [member.value for member in cls]
        if CYRILLIC.search(text):
            known = [next(filter(CYRILLIC.match, member._forms), member.value) for member in cls]
            if cls in (Suit, Bid) and folded(text) == "каре":
                return four_for_diamonds(text)
            readings = [form for form in known if folded(form).startswith(folded(text))]
            if readings[1:]:
                return ambiguous(text, readings)
        return unknown(_WHAT[cls.__name__], text, [*known, *other_forms])


def four_for_diamonds(text: str) -> NotationError:
    """Return the error for `каре` (four of a kind) where `каро` (diamonds) was likely meant."""
    template = _("{text} has no suit: каре is four of a kind, and diamonds are каро")
    return NotationError(template.format(text=quoted(text)))


class Team(Word):
    """A Team is two partners. South keeps the sheet, so "ние" (we) is NS, and "вие" (you) is EW."""

    NS = (
        *("NS", "SN", "N/S", "north-south", "south-north"),
        *("СЮ", "ЮС", "С/Ю", "север-юг", "юг-север", "ние", "нас"),
    )
    EW = (
        *("EW", "WE", "E/W", "east-west", "west-east"),
        *("ИЗ", "ЗИ", "И/З", "изток-запад", "запад-изток", "вие", "вас", "те", "тях"),
    )

    @classmethod
    def _find(cls, text: str) -> Self | None:
        """Take `WE` for West-East only in capitals. The Sheet's "We" is the other team."""
        if text.strip() in ("we", "We"):
            raise ambiguous(text, ("NS", "EW"))
        return super()._find(text)

    @functools.cached_property
    def other(self) -> "Team":
        return TEAMS[self.code ^ 1]


class Seat(Word):
    """A Seat is a player's place. The members are in playing order."""

    S = "S", "south", "Юг", "Ю"
    E = "E", "east", "Изток", "И"
    N = "N", "north", "Север", "С"
    W = "W", "west", "Запад", "З"

    @functools.cached_property
    def team(self) -> Team:
        return TEAMS[self.code & 1]

    @functools.cached_property
    def partner(self) -> "Seat":
        return SEATS[self.code ^ 2]

    @functools.cached_property
    def next(self) -> "Seat":
        return SEATS[(self.code + 1) & 3]

    @functools.cached_property
    def full_name(self) -> str:
        return self._forms[1].capitalize()


_CLUBS = "clubs", "♣", "♧", "C", "club", "спатия", "спатии", "трефа", "трефи"
_DIAMONDS = "diamonds", "♦", "♢", "D", "diamond", "каро", "кари", "кара"
_HEARTS = "hearts", "♥", "♡", "❤", "H", "heart", "купа", "купи"
_SPADES = "spades", "♠", "♤", "spade", "S", "пика", "пики"


class Suit(Word):
    CLUBS = _CLUBS
    DIAMONDS = _DIAMONDS
    HEARTS = _HEARTS
    SPADES = _SPADES

    @functools.cached_property
    def symbol(self) -> str:
        return self._forms[1]


def _rank(*spaced: str) -> tuple[str, ...]:
    return tuple(" ".join(spaced).split())


class Rank(Word):
    """Ranks are in the order of a sequence. Each is read in the singular, plural and with an
    article."""

    SEVEN = _rank(
        "7 seven sevens 7s седмица седмици седмицата седмиците",
        "седморка седморки седморката седморките седем",
    )
    EIGHT = _rank(
        "8 eight eights 8s осмица осмици осмицата осмиците",
        "осморка осморки осморката осморките осем",
    )
    NINE = _rank(
        "9 nine nines 9s девятка девятки девятката девятките",
        "деветка деветки деветката деветките девет",
    )
    TEN = _rank(
        "T 10 ten tens 10s десятка десятки десятката десятките",
        "десетка десетки десетката десетките десет Т",
    )
    JACK = _rank("J jack jacks вале валета валето валетата В")
    QUEEN = _rank("Q queen queens дама дами дамата дамите Д")
    KING = _rank(
        "K king kings поп попове попа попът поповете",
        "рига риги ригата ригите крал крале краля кралят кралете К П",
    )
    ACE = _rank("A ace aces асо аса асото асата ас асове асак асаци асака туз тузове туза А")


class Bid(Word):
    """A Bid is any call of the auction. The first six are the contracts, lowest first."""

    CLUBS = _CLUBS
    DIAMONDS = _DIAMONDS
    HEARTS = _HEARTS
    SPADES = _SPADES
    NO_TRUMPS = "no-trumps", "no trump", "NT", "без коз", "без козове", "без коза", "БК"
    ALL_TRUMPS = "all-trumps", "all trump", "AT", "всичко коз", "всички коз", "ВК"
    PASS = "pass", "пас"
    CONTRA = "contra", "double", "X", "контра", "Х"
    RECONTRA = "recontra", "redouble", "XX", "реконтра", "ХХ"


class Claim(Word):
    """A Claim is what a player can say with a card. The first four are the kinds of declaration."""

    TIERCE = "tierce", "терца", "терц"
    QUARTE = "quarte", "кварта", "50", "fifty", "петдесет", "петдесетка", "педесе"
    QUINTE = "quinte", "квинта", "100", "hundred", "сто", "стотица", "стотак"
    FOUR = "four", "каре", "четири"
    BELOT = "belot", "belote", "белот", "бельот"
    SILENT = "silent", "мълчи"


class Outcome(Word):
    """An Outcome is how a deal ended for the declarers."""

    MADE = "made", "изкарана", "изкарано", "изкарани", "вън"
    INSIDE = "inside", "вътре"
    HANGING = "hanging", "висяща", "висящо", "висящи", "виси"
    PASSED = "passed", "пас"
    WRITTEN = "written", "записано"
    """Only the points that were written are known."""


class IllegalReason(Word):
    """An IllegalReason says why a move is refused. The first five are the duties of play."""

    MUST_FOLLOW = "must_follow"
    MUST_RAISE = "must_raise"
    MUST_TRUMP = "must_trump"
    MUST_OVERTRUMP = "must_overtrump"
    MUST_UNDERTRUMP = "must_undertrump"
    NOT_IN_HAND = "not_in_hand"
    BID_TOO_LOW = "bid_too_low"
    CANNOT_CONTRA = "cannot_contra"
    CANNOT_RECONTRA = "cannot_recontra"
    OUT_OF_TURN = "out_of_turn"
    WRONG_PHASE = "wrong_phase"
    BIDDING_CLOSED = "bidding_closed"
    HOUSE_RULE = "house_rule"
    NOT_SURE = "not_sure"
    TOO_MANY_WORDS = "too_many_words"


class LossReason(Word):
    """A LossReason says why a belot that was held does not score."""

    RUFFED = "ruffed"
    DISCARDED = "discarded"
    SILENT = "silent"
    HOUSE_RULE = "house_rule"


class RefusalReason(Word):
    """A RefusalReason says why a claim is refused. The members are in order of precedence."""

    NO_CARD = "no_card"
    NO_TRUMPS = "no_trumps"
    NOT_HELD = "not_held"
    NOT_TRUMP = "not_trump"
    TOO_LATE = "too_late"
    RUFFED = "ruffed"
    DISCARDED = "discarded"
    SHARED_CARD = "shared_card"
    HOUSE_RULE = "house_rule"


class Decider(Word):
    """A Decider is the criterion that settles a contest between two teams' declarations."""

    TRUMP = "trump"
    TOP_CARD = "top_card"
    RANK = "rank"
    LENGTH = "length"
    POINTS = "points"
    FOUR = "four"
    UNOPPOSED = "unopposed"
    TIE = "tie"
    HOUSE_RULE = "house_rule"


class Manner(Word):
    """A Manner is how a card of a belot came to its trick."""

    LED = "led"
    FOLLOWED = "followed"
    RUFFED = "ruffed"
    DISCARDED = "discarded"


TEAMS = tuple(Team)
SEATS = tuple(Seat)
SUITS = tuple(Suit)
RANKS = tuple(Rank)
BIDS = tuple(Bid)
OUTCOMES = tuple(Outcome)
CONTRACTS = BIDS[:6]
KINDS = tuple(Claim)[:4]
DUTIES = tuple(IllegalReason)[:5]
