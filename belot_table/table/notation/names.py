"""The names that people read for seats, teams, suits, bids and claims, in the current language.

`say` fills a sentence's template, and gives each value its name. Within `naming` and `calling`,
players' and teams' own names are used.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any

from attrs import asdict

from ...support.errors import printable
from ...support.language import N_, _, holding, pgettext, spoken
from .cards import Card, pretty
from .players import NO_PLAYERS, Players
from .points import Pair
from .words import Bid, Claim, Decider, Outcome, Seat, Suit, Team

_SEATS = N_("South"), N_("East"), N_("North"), N_("West")
_LETTERS = N_("S"), N_("E"), N_("N"), N_("W")
_TEAMS = N_("NS"), N_("EW")
_SUITS = N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades")
_LEADS = N_("club"), N_("diamond"), N_("heart"), N_("spade")
_CALLS = N_("pass"), N_("contra"), N_("recontra")
_BIDS = *_SUITS, N_("no trumps"), N_("all trumps"), *_CALLS
_TYPED = *_SUITS, N_("no-trumps"), N_("all-trumps"), *_CALLS
_CLAIMS = N_("tierce"), N_("quarte"), N_("quinte"), N_("four"), N_("belot"), N_("silent")
_THE_CLAIMS = N_("the tierce"), N_("the quarte"), N_("the quinte"), N_("the four"), N_("the belot")
_OUTCOMES = N_("made"), N_("inside"), N_("hanging"), N_("passed"), N_("written")
_PLAYER_NAMES = ContextVar("players", default=NO_PLAYERS)
_TEAM_NAMES: ContextVar[Mapping[Team, str] | None] = ContextVar("teams", default=None)


def _naming(names: tuple[str, ...]) -> Callable[[Any], str]:
    """Return a function that gives a word's translated name, by its `code`."""
    return lambda word: _(names[word.code])


@contextlib.contextmanager
def naming(players: Players) -> Iterator[None]:
    """Make sentences use these players' names for their seats, within the block and this thread.

    Like the language, it changes only text for people, and never how anything is read.
    """
    with holding(_PLAYER_NAMES, players):
        yield


def named_players() -> Players:
    """Return the names that sentences now have for their seats."""
    return _PLAYER_NAMES.get()


@contextlib.contextmanager
def calling(teams: Mapping[Team, str]) -> Iterator[None]:
    """Make sentences use these names for the teams, within the block and this thread."""
    with holding(_TEAM_NAMES, teams):
        yield


def team_name(team: Team) -> str:
    if names := _TEAM_NAMES.get():
        # A name such as "We" may not agree with a sentence's verb, unless it is quoted.
        return pgettext("a team's own name", "{name}").format(name=printable(names[team]))
    return _(_TEAMS[team.code])


def _player_or(plain: Callable[[Seat], str]) -> Callable[[Seat], str]:
    """Return a function that names a seat by its player, or else as `plain` does."""
    return lambda seat: printable(name) if (name := _PLAYER_NAMES.get().get(seat)) else plain(seat)


seat_name, seat_letter = _player_or(_naming(_SEATS)), _player_or(_naming(_LETTERS))
suit_name, lead_name, bid_name = _naming(_SUITS), _naming(_LEADS), _naming(_BIDS)
outcome_name = _naming(_OUTCOMES)


def decider_name(line: Decider) -> str:
    return {
        Decider.TRUMP: pgettext("decided by", "trump"),
        Decider.TOP_CARD: pgettext("decided by", "top_card"),
        Decider.RANK: pgettext("decided by", "rank"),
        Decider.LENGTH: pgettext("decided by", "length"),
        Decider.POINTS: pgettext("decided by", "points"),
        Decider.FOUR: pgettext("decided by", "four"),
        Decider.UNOPPOSED: pgettext("decided by", "unopposed"),
        Decider.TIE: pgettext("decided by", "tie"),
        Decider.HOUSE_RULE: pgettext("decided by", "house_rule"),
    }[line]


class _Inflected:
    """An _Inflected is a claim's name. `{kind:the}` or `{kind:The}` gives it with the article."""

    def __init__(self, claim: Claim) -> None:
        self._code = claim.code

    def __format__(self, form: str) -> str:
        name = _((_THE_CLAIMS if form.lower() == "the" else _CLAIMS)[self._code])
        return name.capitalize() if form == "The" else name


def as_typed(move: Bid | Card) -> str:
    """Return a call or a card in a form that a user of the current language could type back."""
    if isinstance(move, Card):
        # The letters of the suits are English initials. Their signs may be typed too.
        return str(move) if spoken() == "en" else move.pretty
    return _(_TYPED[move.code])


def pair_text(pair: Pair) -> str:
    template = pgettext("a figure for each team", "{ns} {NS} : {ew} {EW}")
    return say(template, ns=Team.NS, ew=Team.EW, **pair._asdict())


_NAMERS: dict[type, Callable[[Any], object]] = {
    Seat: seat_name,
    Team: team_name,
    Suit: suit_name,
    Bid: bid_name,
    Claim: _Inflected,
    Outcome: outcome_name,
    Pair: pair_text,
    Card: lambda card: card.pretty,
    tuple: lambda items: pretty(items) if items and isinstance(items[0], Card) else items,
}


def say(template: str, record: Any = None, /, **values: object) -> str:
    """Fill a translated template from a record's fields and from `values`, each by its name."""
    values = (asdict(record, recurse=False) if record else {}) | values
    return template.format_map(
        {key: _NAMERS[type(v)](v) if type(v) in _NAMERS else v for key, v in values.items()}
    )
