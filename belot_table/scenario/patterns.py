"""Patterns that pick out events, and the readers of their two forms.

A scenario's `events` and `never` and the debugger use them. A pattern is a text such as `belot_lost
seat=E`, or a mapping such as `{event: belot_lost, seat: E}`. In the tables below that are keyed by
an event's name, None stands for a pattern that names no event.

A pattern may also name a user's own event. Its class may not be loaded when a file is read, so any
unknown name is read as such an event's, and `check_own_event` checks it afterwards.
"""

import contextlib
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import attrs
from attrs import frozen

from ..support.errors import NotationError, printable, quoted, unknown
from ..support.language import N_, _
from ..support.typed_text import folded, truth, whole_number
from ..table.events import EVENT_TYPES, SHOWN_FIELDS, Event, field_names, own_events, text_of_field
from ..table.notation.cards import Card
from ..table.notation.moves import bid_or_card, read_bare
from ..table.notation.players import (
    NO_PLAYERS,
    Players,
    read_seat,
    read_seat_or_team,
    read_team,
)
from ..table.notation.points import Pair
from ..table.notation.words import (
    CONTRACTS,
    KINDS,
    Bid,
    Claim,
    Decider,
    LossReason,
    Outcome,
    RefusalReason,
    Seat,
    Suit,
    Team,
)
from . import own_fields
from .keys import forms_of
from .lines import read_figures, read_line, read_points, read_signed_points
from .nodes import Entries, Items, Node, Text, entries_of, items_of, one_of, text_of
from .places import Place

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
CONDITION = re.compile(r"([\w-]++)(?:\.([\w-]++))?([<>!]?=|[<>])(.+)")
_LONGEST_TEXT = 1000
_MISSING = object()


def _among(what: str, read: Callable[[str], Any], allowed: tuple[Any, ...]) -> Callable[[str], Any]:
    """Return a function that reads a value with `read`, and refuses any that is not `allowed`."""

    def checked(text: str) -> Any:
        try:
            value = read(text)
        except NotationError:
            # These words are ambiguous, and the error from `Bid` says why.
            if read is Bid and folded(text) in ("каре", "к"):
                raise
            value = None
        if value not in allowed:
            raise unknown(what, text, map(str, allowed))
        return value

    return checked


read_contract = _among(N_("contract"), Bid, CONTRACTS)
_read_built_in_event = one_of(N_("event"), EVENT_TYPES)
_FIELD_READERS: dict[str, Callable[[str], Any]] = {
    "seq": whole_number,
    "trick": _among(N_("trick"), whole_number, tuple(range(1, 9))),
    "multiplier": _among(N_("multiplier"), whole_number, (1, 2, 4)),
    "kind": _among(N_("kind"), Claim, KINDS),
    "claim": _among(N_("claim"), Claim, (*KINDS, Claim.BELOT)),
    "contract": read_contract,
    "bid": Bid,
    "move": bid_or_card,
    "rule": str,
    "suit": Suit,
    "team": Team,
    "capot": Team,
    "outcome": Outcome,
    "decided_by": Decider,
    "counts": truth,
    **dict.fromkeys(("seat", "dealer", "declarer"), Seat),
    **dict.fromkeys(("card", "cards"), Card),
    **dict.fromkeys(("points", "hanging"), read_points),
}
_REASON_READERS: dict[str | None, Callable[[str], Any]] = {
    "belot_lost": _among(N_("reason"), LossReason, tuple(LossReason)),
    "claim_refused": _among(N_("reason"), RefusalReason, tuple(RefusalReason)),
    "bonus_awarded": str,
    None: one_of(N_("reason"), (*LossReason, *RefusalReason)),
}
PAIR_FIELDS = {
    "declarations_compared": ("points",),
    "deal_scored": ("declarations", "belots", "raw", "points", "score"),
    "match_won": ("score",),
    None: ("declarations", "belots", "raw", "score"),
}
"""The fields of each event that have a figure for each team."""
_NUMBER_FIELDS = ("seq", "trick", "multiplier", "points", "hanging")
FIELDS: dict[str | None, tuple[str, ...]] = {
    name: ("seq", *field_names(kind)) for name, kind in EVENT_TYPES.items()
}
FIELDS[None] = tuple(dict.fromkeys(field for fields in FIELDS.values() for field in fields))
_COMPARED = "declarations_compared"
FIELDS[_COMPARED] += SHOWN_FIELDS
FIELDS["deal_scored"] += ("capot",)
_read_field = {
    name: one_of(
        N_("field of {event}") if name else N_("field"), ("event", *fields), event=name or ""
    )
    for name, fields in FIELDS.items()
}
_read_shown_field = one_of(N_("field of a declaration"), SHOWN_FIELDS)


@frozen
class Condition:
    """A Condition is a test of one field, such as `trick>=3` or `points.NS=20`.

    It holds if it holds for any of `values`, except that `!=` must hold for all of them.
    """

    field: str
    values: tuple[Any, ...]
    sign: str = "="
    team: Team | None = None

    def holds(self, subject: object, seq: int = 0) -> bool:
        actual: Any = seq if self.field == "seq" else getattr(subject, self.field, _MISSING)
        if actual is _MISSING or (self.team is None) == isinstance(actual, Pair):
            return False
        if self.team is not None:
            actual = actual.of(self.team)
        if self.sign in ("=", "!="):
            return any(_fits(value, actual) for value in self.values) == (self.sign == "=")
        return any(OPERATORS[self.sign](actual, value) for value in self.values)

    def __str__(self) -> str:
        team = f".{self.team}" if self.team else ""
        return f"{self.field}{team}{self.sign}{'|'.join(map(value_text, self.values))}"


@frozen
class ShownCondition(Condition):
    """A ShownCondition holds if one declaration of a comparison meets all its `values`, which are
    conditions such as `kind=quinte` and `counts=true`."""

    def holds(self, subject: object, seq: int = 0) -> bool:
        shown = getattr(subject, self.field)
        return any(all(test.holds(declaration) for test in self.values) for declaration in shown)

    def __str__(self) -> str:
        return " ".join(map(str, self.values))


@frozen
class OwnCondition(Condition):
    """An OwnCondition tests a field of a user's own event. Its names and values are still text."""

    players: Players = attrs.field(factory=dict, eq=False)

    def check(self, kind: type[Event]) -> None:
        """Refuse a field that this class lacks, and a test that the field's type rules out."""
        _field, declared = self._field_in(kind)
        with self._naming(kind):
            if declared.kinds and not declared.is_list:
                is_number = bool({int, float} & set(declared.kinds))
                self._check_shape(is_pair=Pair in declared.kinds, is_number=is_number)
            for value in self.values:
                own_fields.check_value(value, declared, self.players)

    def holds(self, subject: object, seq: int = 0) -> bool:
        """Tell whether the test holds. Raise a `NotationError` if it can't apply to this event."""
        assert isinstance(subject, Event)
        kind = type(subject)
        field, declared = self._field_in(kind)
        actual = getattr(subject, field)
        with self._naming(kind):
            if actual is not None:
                is_number = isinstance(actual, int | float)
                self._check_shape(is_pair=isinstance(actual, Pair), is_number=is_number)
                actual = actual.of(self.team) if self.team else actual
            if self.sign in ("=", "!="):
                found = [own_fields.fits(v, actual, declared, self.players) for v in self.values]
                return any(found) == (self.sign == "=")
            numbers = list(map(own_fields.read_number, self.values))
        return actual is not None and any(OPERATORS[self.sign](actual, n) for n in numbers)

    def _field_in(self, kind: Any) -> tuple[str, own_fields.Declared]:
        """Return the field's exact name in this class of event, and what the class says of it."""
        field, fields = self.field, field_names(kind)
        if field not in fields:
            field = one_of(N_("field of {event}"), ("seq", *fields), event=kind.event)(field)
        return field, own_fields.declared(kind, field)

    def _check_shape(self, *, is_pair: bool, is_number: bool) -> None:
        _check_shape(self.field, self.team, self.sign, is_pair=is_pair, is_number=is_number)

    @contextlib.contextmanager
    def _naming(self, kind: type[Event]) -> Iterator[None]:
        """Start each error with this test, which may have been written long before it fails."""
        try:
            yield
        except NotationError as error:
            raise NotationError(f"{kind.event} {printable(str(self))}: {error}") from None


@frozen
class Pattern:
    """A Pattern is an event's name, or None for any event, with conditions on its fields."""

    event: str | None
    conditions: tuple[Condition, ...] = ()
    place: Place | None = attrs.field(default=None, eq=False, repr=False)
    """Where a file's mapping names the event."""

    def matches(self, event: Event, seq: int) -> bool:
        if self.event not in (None, event.event):
            return False
        # Every condition is tried, so that a misspelt one can't hide behind one that fails.
        results = [condition.holds(event, seq) for condition in self.conditions]
        return all(results)

    @property
    def names_own_event(self) -> bool:
        """This is true if the pattern names an event that is not built in."""
        return self.event not in FIELDS

    def __str__(self) -> str:
        return " ".join([self.event or "any", *map(str, self.conditions)])


def _fits(wanted: Any, actual: Any) -> bool:
    """Tell whether a field has the wanted value.

    One value fits a list that holds it, and a list must match the whole list. Cards and
    declarations may come in any order.
    """
    if isinstance(wanted, Pattern):
        return all(condition.holds(actual) for condition in wanted.conditions)
    if not isinstance(actual, tuple):
        return bool(wanted == actual)
    if not isinstance(wanted, tuple):
        return wanted in actual
    if len(wanted) != len(actual):
        return False
    if wanted and isinstance(wanted[0], Pattern):
        return bool(one_each(len(wanted), len(actual), lambda n, at: _fits(wanted[n], actual[at])))
    return (
        set(wanted) == set(actual) if wanted and isinstance(wanted[0], Card) else wanted == actual
    )


def one_each(wanted: int, offered: int, fits: Callable[[int, int], bool]) -> list[int]:
    """Give each wanted thing a different offered thing that fits it, using the earliest ones.

    `wanted` and `offered` are counts, and `fits` takes an index of each. Return the indexes of the
    offered things that are used, or [] if it can't be done. This is bipartite matching, by
    augmenting paths.
    """
    places: dict[int, int] = {}

    def assign(place: int, tried: set[int]) -> bool:
        for number in range(wanted):
            if number not in tried and fits(number, place):
                tried.add(number)
                if number not in places or assign(places[number], tried):
                    places[number] = place
                    return True
        return False

    for place in range(offered):
        if assign(place, set()) and len(places) == wanted:
            return sorted(places.values())
    return []


def value_text(value: object) -> str:
    """Return a field's value as the text form of a pattern shows it."""
    if isinstance(value, Pattern):
        return f"({' '.join(map(str, value.conditions))})"
    if isinstance(value, tuple):
        return ",".join(map(value_text, value)) or "[]"
    return text_of_field(value)


def pattern_of(event: Event) -> Pattern:
    """Return the pattern that states all of an event's fields."""
    state = _stated if event.event in FIELDS else _stated_as_text
    return Pattern(event.event, tuple(state(event, field_names(type(event)))))


def _stated_as_text(event: object, fields: tuple[str, ...]) -> Iterator[Condition]:
    """Yield conditions that state the values of these fields of a user's own event."""
    for field in fields:
        value = getattr(event, field)
        if isinstance(value, Pair):
            yield from (OwnCondition(field, (str(value.of(team)),), team=team) for team in Team)
        elif isinstance(value, own_fields.LIST_TYPES):
            texts = map(own_fields.text_of_value, value)
            in_order = texts if isinstance(value, Sequence) else sorted(texts)
            yield OwnCondition(field, (tuple(in_order),))
        else:
            yield OwnCondition(field, (own_fields.text_of_value(value),))


def _stated(subject: object, fields: tuple[str, ...]) -> Iterator[Condition]:
    """Yield conditions that state the values of these fields of an event or a declaration."""
    for field in fields:
        value = getattr(subject, field)
        if isinstance(value, Pair):
            yield from (Condition(field, (value.of(team),), team=team) for team in Team)
        elif field == "declarations":
            shown = (Pattern(None, tuple(_stated(item, SHOWN_FIELDS))) for item in value)
            yield Condition(field, (tuple(shown),))
        else:
            yield Condition(field, (value,))


def field_reader(
    event: str | None, field: str, players: Players = NO_PLAYERS
) -> Callable[[str], Any]:
    """Return the function that reads a value of this field."""
    read = _REASON_READERS[event] if field == "reason" else _FIELD_READERS[field]
    if players and read in (Seat, Team):
        return partial(read_seat if read is Seat else read_team, players=players)
    return read


def _read_event(text: str) -> str:
    """Return a built-in event's name, or else the text, which may name a user's own event."""
    try:
        return _read_built_in_event(text)
    except NotationError:
        if not text.strip().replace("-", "_").isidentifier():
            raise
        return text.strip().lower().replace("-", "_")


def own_event_classes(name: str | None) -> Sequence[type[Event]]:
    """Return the users' classes of the event with this name, among those that are loaded."""
    loaded = own_events().items()
    return [kind for own, kinds in loaded if folded(own) == folded(name or "") for kind in kinds]


def check_own_event(pattern: Pattern) -> Pattern:
    """Refuse a pattern that no loaded class of event can fit. Return it with the exact name.

    Two house rules may each have an event of one name. The pattern then has to suit one of them.
    """
    if not pattern.names_own_event:
        return pattern
    refusal = unknown(N_("event"), pattern.event, (*EVENT_TYPES, *own_events()))
    for kind in own_event_classes(pattern.event):
        try:
            for condition in pattern.conditions:
                if isinstance(condition, OwnCondition):
                    condition.check(kind)
        except NotationError as error:
            refusal = error
        else:
            return Pattern(kind.event, pattern.conditions)
    raise refusal


def parse_pattern(text: str, players: Players = NO_PLAYERS) -> Pattern:
    """Read `EVENT FIELD=VALUE ...`. See the manual's page on debugging for the whole language.

    The event may be a user's own, if its class is loaded.
    """
    return check_own_event(parse_unchecked(text, players))


def parse_unchecked(text: str, players: Players) -> Pattern:
    """Read a pattern as `parse_pattern` does, but take any unknown event for a user's own."""
    words = pattern_words(text)
    event = _read_event(words[0].removeprefix("event="))
    return _pattern(event, [_parse_condition(event, word, players) for word in words[1:]])


def pattern_words(text: str) -> list[str]:
    """Split a pattern into its name and its conditions."""
    if len(text) > _LONGEST_TEXT:
        raise NotationError(
            _("a pattern is over {most} characters long; shorten it").format(most=_LONGEST_TEXT)
        )
    words = re.sub(r" ?([<>!]?=|[<>|,]) ?", r"\1", " ".join(text.split())).split()
    if not words:
        raise NotationError(_("the pattern is empty; write one such as 'belot_lost seat=E'"))
    return words


def read_seats(text: str, players: Players) -> tuple[Seat, ...]:
    """Read a seat, or a team as its two seats."""
    named = read_seat_or_team(text, players)
    return tuple(seat for seat in Seat if named is seat or named is seat.team)


def _pattern(
    event: str | None, conditions: Iterable[Condition], place: Place | None = None
) -> Pattern:
    """Return the pattern. A comparison's conditions on a declaration must all fit the same one."""
    conditions = tuple(conditions)
    shown = tuple(test for test in conditions if event == _COMPARED and test.field in SHOWN_FIELDS)
    if shown:
        others = (test for test in conditions if test not in shown)
        conditions = (*others, ShownCondition("declarations", shown))
    return Pattern(event, conditions, place)


def _parse_condition(event: str, word: str, players: Players) -> Condition:
    parts = CONDITION.fullmatch(word)
    if parts is None:
        raise NotationError(
            _("{text} is not FIELD=VALUE; write one such as seat=E").format(text=quoted(word))
        )
    field, team, sign = _field_name(event, parts[1]), parts[2], parts[3]
    choices = parts[4].split("|")
    if event not in FIELDS and field != "seq":
        own_team = read_team(team, players) if team else None
        return OwnCondition(field, tuple(choices), sign, own_team, players)
    is_pair = field in PAIR_FIELDS.get(event, ())
    if field in ("event", "declarations") and not is_pair:
        raise NotationError(
            _("{field} can't be tested here; use the event's other fields").format(field=field)
        )
    _check_shape(field, team, sign, is_pair=is_pair, is_number=field in _NUMBER_FIELDS)
    if is_pair:
        return Condition(field, tuple(map(read_points, choices)), sign, read_team(team, players))
    if _FIELD_READERS.get(field) is Seat:
        return Condition(field, sum((read_seats(text, players) for text in choices), ()), sign)
    read = field_reader(event, field, players)
    several = field in ("cards", "decided_by")
    values = (
        tuple(map(read, choice.split(","))) if several and "," in choice else read(choice)
        for choice in choices
    )
    return Condition(field, tuple(values), sign)


def _field_name(event: str | None, text: str) -> str:
    """Read the name of a field. That of a user's own event is checked later."""
    if event in FIELDS:
        return _read_field[event](text)
    name = text.strip()
    return next((key for key in ("event", "seq") if name.casefold() in forms_of(key)), name)


def _check_shape(field: str, team: object, sign: str, *, is_pair: bool, is_number: bool) -> None:
    """Refuse a test that names a team, or compares by size, where the field does not allow it."""
    if is_pair and team is None:
        template = _("{field} has a figure for each team; write {field}.NS{sign}20")
    elif not is_pair and team is not None:
        template = _("{field} has no figure for each team; leave out .{team}")
    elif sign not in ("=", "!=") and not (is_pair or is_number):
        template = _("{field} is not a number; use = or !=")
    else:
        return
    raise NotationError(template.format(field=field, team=team, sign=sign))


def read_pattern(node: Node, players: Players) -> Pattern:
    """Read a pattern of a scenario file, which is either text or a mapping."""
    if isinstance(node, Text):
        return text_of(node, partial(parse_unchecked, players=players))
    example = "{event: belot_lost, seat: E}"
    keys = entries_of(node, lambda key: key.strip().casefold(), example)
    name = next((keys[form] for form in forms_of("event") if form in keys), None)
    event = None if name is None else text_of(name, _read_event)
    entries = entries_of(node, partial(_field_name, event), example)
    if not entries:
        raise node.error(
            _("an empty pattern fits every event; write one such as {example}").format(
                example=example
            )
        )
    entries.pop("event", None)
    return _pattern(event, _read_conditions(event, entries, players), name.place if name else None)


def _read_conditions(
    event: str | None, entries: dict[str, Node], players: Players
) -> tuple[Condition, ...]:
    conditions: list[Condition] = []
    for field, node in entries.items():
        may_be_pair = event is None and field == "points" and isinstance(node, Entries)
        if event not in FIELDS and field != "seq":
            conditions += _read_own_conditions(field, node, players)
        elif may_be_pair or field in PAIR_FIELDS.get(event, ()):
            figures = read_figures(node, players).items()
            conditions += (Condition(field, (figure,), team=team) for team, figure in figures)
        else:
            conditions.append(Condition(field, (_read_value(event, field, node, players),)))
    return tuple(conditions)


def _read_own_conditions(field: str, node: Node, players: Players) -> Iterable[Condition]:
    """Read one field of a user's own event: a value, a list, or a figure for each team."""
    if isinstance(node, Entries):
        figures = read_figures(node, players, read_signed_points).items()
        return (OwnCondition(field, (str(figure),), "=", team) for team, figure in figures)
    texts = tuple(text_of(item, str) for item in items_of(node))
    return [OwnCondition(field, (texts if isinstance(node, Items) else texts[0],), players=players)]


def _read_value(event: str | None, field: str, node: Node, players: Players) -> Any:
    if field == "declarations":
        example = "[{seat: E, kind: tierce, counts: true}]"
        shown = (entries_of(item, _read_shown_field, example) for item in items_of(node))
        return tuple(Pattern(None, _read_conditions(None, entries, players)) for entries in shown)
    if field in ("cards", "decided_by"):
        values: tuple[Card | Decider, ...]
        if field == "cards":
            values = tuple(card for card, _place in read_line(node, read_bare))
        else:
            lists = (text_of(item, _deciders) for item in items_of(node))
            values = tuple(value for words in lists for value in words)
        return values[0] if len(values) == 1 and not isinstance(node, Items) else values
    return text_of(node, field_reader(event, field, players))


def _deciders(text: str) -> list[Decider]:
    return [Decider(word) for word in text.replace(",", " ").split()]
