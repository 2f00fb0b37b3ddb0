"""Build the JSON Schema of scenario files, for editors.

The keys come from the tables of the scenario reader. Where a value is one word of a few, such as a
seat, the choices come from trying every known word on the reader's own function. Numbers, cards,
lines of moves and the nesting of keys are described by hand here, and must be kept in step with the
reader. The schema checks spelling and shape; only a replay checks the cards.

"Pattern" has two senses. As a key of a schema, it is JSON Schema's word for a regular expression.
The module `patterns` and the method `pattern` are about event patterns, such as `belot_lost
seat=E`, by which a scenario expects events. A "form" is one accepted spelling of a word.
"""

import contextlib
import functools
import itertools
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..rules.options import CHOICES, OPTIONS, PROFILES
from ..support.errors import NotationError
from ..support.typed_text import FALSE, TRUE, truth, whole_number
from ..table.events import SHOWN_FIELDS
from ..table.notation.cards import (
    CARDS,
    LINKS,
    RANK_FORMS,
    SUIT_ADJECTIVES,
    SUIT_LETTERS,
    SUIT_SHORTS,
    Card,
)
from ..table.notation.moves import LAY_DOWN_FORMS
from ..table.notation.speech import SPOKEN_WORDS
from ..table.notation.words import Bid, Claim, Outcome, Rank, Seat, Suit, Team, Word
from . import expectations, figures, patterns, reader
from .counts import TIMES
from .finishing import bot_names
from .keys import KEYS, forms_of
from .lines import read_figures, read_points
from .model import FORMAT
from .players import NOBODY

Schema = dict[str, Any]

_TEXT: Schema = {"type": ["string", "number", "boolean"]}
# A number may also be written as text, such as "26" or "+26".
_NUMBER: Schema = {"type": ["integer", "string"], "minimum": 0, "pattern": r"^\s*\+?[0-9]+\s*$"}
# Text for a negative number starts with a hyphen, a minus sign or a dash.
_BELOW_ZERO: Schema = {"type": ["integer", "string"], "maximum": 0, "pattern": r"^\s*[-−–]"}
# Points may also be a sum, such as "50 + 20".
_POINTS: Schema = _NUMBER | {"pattern": r"^\s*\+?[0-9]+(\s*\+\s*[0-9]+)*\s*$"}
_GAP = r"[\s,;]"


def _spelling(forms: Iterable[str]) -> str:
    """Return a regular expression for any of these words, in any letter case.

    Each letter is spelt in both cases, since JSON Schema's expressions take no flags.
    """

    def letter(char: str) -> str:
        if char in " _-":
            return "[ _-]?"
        return f"[{char.lower()}{char.upper()}]" if char.isalpha() else re.escape(char)

    return f"(?:{'|'.join(dict.fromkeys(''.join(map(letter, form)) for form in forms))})\ufe0f?"


def _forms(words: Iterable[str]) -> list[str]:
    """Return every accepted form of these words of the game or keys."""
    forms: list[str] = []
    for word in words:
        forms += word._forms if isinstance(word, Word) else forms_of(word)
        if isinstance(word, Team):
            forms += ["-".join(form) for form in word._forms if len(form) == 2]
    return forms


# These regular expressions build up the notation of a move. A short rank is "K" or "10".
_RANK = _spelling(" ".join(RANK_FORMS).split())
# A rank or a suit may also be named, as in "king" and "hearts".
_RANK_NAME = _spelling(_forms(Rank))
_SUIT_NAME = _spelling(
    [*_forms(Suit), *" ".join(SUIT_SHORTS).split(), *itertools.chain(*SUIT_ADJECTIVES)]
)
# A card is "KH", "king of hearts", or the suit's name and then the rank's, as in "купа поп".
_CARD = (
    f"(?:{_RANK}{_spelling(''.join(SUIT_LETTERS))}"
    f"|{_RANK_NAME} *(?:{_spelling(LINKS)} +)?{_SUIT_NAME}|{_SUIT_NAME} *{_RANK_NAME})"
)
# A move may start with its seat, as in "E: KH".
_SEAT = rf"(?:{_spelling(_forms(Seat))}\s*:\s*)?"
# This is one word that is said with a card, such as "tierce", "belot" or a rank.
_SAID = f"(?:{_spelling([*_forms(Claim), *SPOKEN_WORDS])}|{_RANK_NAME}{_SUIT_NAME}?|{_SUIT_NAME})"
# Such words may follow a card in brackets, as in "KH(tierce, belot)".
_WORDS = rf"[(\[][\s,+]*(?:{_SAID}(?:[\s,+]+|(?=[)\]])))*[)\]]"
# A player claims the remaining tricks with "lay down" or "lay down(silent)".
_LAY_DOWN = rf"{_spelling(LAY_DOWN_FORMS)}(?:\s*[(\[]?{_spelling(Claim.SILENT._forms)}[)\]]?)?"
# A trick holds cards, words with no card, "?" for an unknown card, "..." for tricks left out, or
# "lay down".
_IN_A_TRICK = rf"(?:{_CARD}(?:\s*{_WORDS})?|{_WORDS}|\?|\.\.\.|…|{_LAY_DOWN})"
# `_value` tries each of these words on a reading function.
_VOCABULARY = _forms(
    (
        *(word for kind in Word.__subclasses__() if kind is not Rank for word in kind),
        *(str(value).lower() for _, value in CHOICES),
        # The digits are the numbers of the tricks, which include the multipliers. NOBODY is the
        # words for no team: "none" and two Bulgarian ones are taken, and "null" and "~" are
        # skipped, since YAML reads them as null.
        *(*TRUE, *FALSE, *"12345678", *NOBODY[:1], *NOBODY[3:]),
    )
)


def _choice(forms: Mapping[str, object]) -> Schema:
    """Return a schema that offers the standard form of each value, and accepts the other forms.

    `forms` maps each accepted text to the value that it is read as.
    """
    values = (value if isinstance(value, int) else str(value or "none") for value in forms.values())
    # "50" and "100" are names of the quarte and the quinte, which YAML reads as integers.
    standard = [*dict.fromkeys(values), *(int(form) for form in forms if form in ("50", "100"))]
    return {"anyOf": [{"enum": standard}, {"type": "string", "pattern": f"^{_spelling(forms)}$"}]}


@functools.cache
def _value(read: Callable[[str], object]) -> Schema:
    """Return the schema of the single values that a reading function accepts."""
    if read in (whole_number, read_points, str):
        return _TEXT if read is str else _POINTS if read is read_points else _NUMBER
    if read is Card:
        return {"type": "string", "pattern": f"^{_CARD}$", "examples": list(map(str, CARDS))}
    accepted = {}
    for form in _VOCABULARY:
        with contextlib.suppress(NotationError):
            accepted[form] = read(form)
    return _choice(accepted)


def _line(move: str) -> Schema:
    """Return the schema of a line of moves.

    Only text is checked against `move`. In a list, YAML may have cut a move at a comma or a colon.
    """
    return {
        "type": ["string", "array", "object", "null"],
        "pattern": f"^{_GAP}*(?:{move}(?:{_GAP}+|$))*$",
    }


def _one_or_many(item: Schema) -> Schema:
    return {"if": {"type": "array"}, "then": {"items": _or_null(item)}, "else": item}


def _lacks(key: str) -> Schema:
    """Return the schema of a mapping that has no form of this key."""
    named = {"pattern": f"^{_spelling(forms_of(key))}$"}
    return {"type": "object", "propertyNames": {"not": named}}


def _among_others(values: Mapping[str, Schema]) -> Schema:
    """Return a schema that checks these keys of a mapping, and lets any other key be."""
    by_form = {f"^{_spelling(forms_of(key))}$": value for key, value in values.items()}
    return {"patternProperties": by_form}


def _or_null(value: Schema) -> Schema:
    return {"if": {"type": "null"}, "else": value}


class _SchemaBuilder:
    """A _SchemaBuilder makes the parts of the schema, and collects the definitions they share."""

    def __init__(self) -> None:
        self.definitions: list[Schema] = []
        self.has_players = False
        """True for a scenario with `players`, where any text may name a seat or a team."""

    def value(self, read: Callable[[str], object]) -> Schema:
        """Return the schema of what `read` accepts, widened to any text where a player's name may
        stand."""
        value = _value(read)
        takes_names = read in (Seat, Team, expectations.read_winner)
        return {"anyOf": [value, _TEXT]} if self.has_players and takes_names else value

    def line(self, move: str, seat: str = "") -> Schema:
        """Return the schema of a line of moves, each of which may start with a `seat`.

        A player's name may stand for the seat, so with players the text of such a line is not
        checked.
        """
        line = _line(seat + move)
        return self.shared({"type": line["type"]} if self.has_players and seat else line)

    def shared(self, schema: Schema) -> Schema:
        """Add a schema to the definitions if it is new, and return a reference to it."""
        if schema not in self.definitions:
            self.definitions.append(schema)
        return {"$ref": f"#/definitions/{self.definitions.index(schema)}"}

    def mapping(self, values: Mapping[str, Schema], described: bool = False) -> Schema:
        """Return the schema of a mapping with only these keys, in any form. A value may be null.

        With `described`, each key gets its help text, for an editor to show.
        """
        by_name, by_form = {}, {}
        for key, value in values.items():
            value = self.shared(_or_null(value))
            by_form[f"^{_spelling(_forms([key]))}$"] = value
            by_name[str(key)] = {"description": KEYS[key], "allOf": [value]} if described else value
        return {
            "type": "object",
            "properties": by_name,
            "patternProperties": by_form,
            "additionalProperties": self.has_players
            and isinstance(next(iter(values)), Seat | Team),
        }

    def figures(self) -> Schema:
        """Return the schema of points by team, such as `{NS: 20, EW: 0}`."""
        return self.mapping(dict.fromkeys(Team, _POINTS))

    def field(self, event: str | None, name: str) -> Schema:
        """Return the schema of one field of an event pattern.

        `event` is None for a pattern that names no event, which may have the fields of any. The
        fields of a declaration are looked up in that way too.
        """
        if name in patterns.PAIR_FIELDS.get(event, ()):
            return self.figures()
        if name == "declarations":
            shown = {field: self.field(None, field) for field in SHOWN_FIELDS}
            return _one_or_many(self.shared(self.mapping(shown)))
        if name == "move":
            return _TEXT
        if name == "cards":
            return _line(_CARD)
        value = self.value(patterns.field_reader(event, name))
        if name == "decided_by":
            return _one_or_many({"anyOf": [value, {"type": "string", "pattern": "[ ,]"}]})
        return {"anyOf": [value, self.figures()]} if (event, name) == (None, "points") else value

    def event_name(self) -> Schema:
        """Return the schema of the names of the built-in events."""
        return self.shared(_choice({event: event for event in patterns.FIELDS if event}))

    def only_built_in_events(self) -> Schema:
        """Return the schema of a scenario whose patterns name no user's own event."""
        listed = _one_or_many(_among_others({"event": _or_null(self.event_name())}))
        expect = self.shared(_among_others(dict.fromkeys(expectations.LISTS, listed)))
        deals = _one_or_many(_among_others({"expect": expect}))
        return _among_others({"expect": expect, "deals": deals})

    def pattern(self, *, counted: bool = False) -> Schema:
        """Return the schema of an event pattern: text, or a mapping whose keys depend on its
        `event`. A user's own event may have any keys. A `counted` pattern must have `times`."""
        name = self.shared({"anyOf": [self.event_name(), {"type": "string"}]})
        times = {TIMES: _NUMBER} if counted else {}
        cases: list[Schema] = [{"not": _lacks(TIMES)}] if counted else []
        # Each event gets one case. The key None gives the case of a mapping without an `event`.
        for event, fields in patterns.FIELDS.items():
            named = {"properties": {"event": {"pattern": f"^{_spelling([event or ''])}$"}}}
            values = {"event": name} | {field: self.field(event, field) for field in fields}
            when = {"required": ["event"], **named} if event else _lacks("event")
            cases.append({"if": {"type": "object", **when}, "then": self.mapping(values | times)})
        return {"type": ["object", "string", "null"], "properties": {"event": name}, "allOf": cases}

    def score(self) -> Schema:
        """Return the schema of a match's score, which a penalty may leave below zero."""
        return self.mapping({team: {"anyOf": [_POINTS, _BELOW_ZERO]} for team in Team})

    def expect(self) -> Schema:
        """Return the schema of a deal's `expect`, which lists what its replay must give."""
        illegal = {
            key: {"type": "string"} if key == "move" else self.value(read)
            for key, read in expectations.ILLEGAL_READERS.items()
        }
        shapes = {
            "outcome": _value(Outcome),
            "hanging": _POINTS,
            "score": self.score(),
            "winner": self.value(expectations.read_winner),
            "illegal": self.mapping(illegal),
            "legal": {"type": "array", "items": _line(f"(?:{_CARD}|{_spelling(_forms(Bid))})")},
            **dict.fromkeys(("events", "never"), _one_or_many(self.shared(self.pattern()))),
            "counts": _one_or_many(self.shared(self.pattern(counted=True))),
        }
        readers = expectations.READERS.items()
        return self.mapping(
            {key: self.figures() if read is read_figures else shapes[key] for key, read in readers}
        )

    def scenario(self) -> Schema:
        """Return the schema of one whole scenario, which is looser if `has_players` is set."""
        options = {
            name: _value(option.read) if option.choices else _NUMBER
            for name, option in OPTIONS.items()
        }
        profile = _choice({name: name for name in PROFILES})
        shapes = {
            "format": _NUMBER | {"minimum": 1, "maximum": FORMAT},
            "title": _TEXT,
            "rules": {
                "if": {"type": "string"},
                "then": {"anyOf": [profile, {"pattern": "="}]},
                "else": self.mapping({"profile": profile} | options),
            },
            "house_rules": _one_or_many(_TEXT),
            "score": self.score(),
            "hanging": _POINTS,
            "players": self.mapping(dict.fromkeys(Seat, _TEXT)),
            "dealer": self.value(Seat),
            "hands": self.mapping(dict.fromkeys(Seat, _line(rf"(?:{_CARD}|\?)"))),
            "bids": self.line(_spelling(_forms(Bid)), _SEAT),
            "contract": {"type": "string", "examples": ["hearts by E", "all-trumps by S contra"]},
            "tricks": _one_or_many(self.line(_IN_A_TRICK, _SEAT)),
            "finish": _choice({name: name for name in bot_names()}),
            "totals": self.mapping(
                dict.fromkeys(figures.TOTALS_KEYS, self.figures())
                | {"capot": self.value(expectations.read_winner)}
            ),
            "written": {"type": "object"}
            if self.has_players
            else self.mapping(
                dict.fromkeys((*Team, "hanging"), _POINTS)
                | {"capot": self.value(expectations.read_winner)}
            ),
            "expect": self.expect(),
            "sketch": _value(truth),
            "partial": _value(truth),
            "declared": {"type": ["object", "string"]},
            "seed": _NUMBER,
            **{key: {} for key in reader.FREE_KEYS},
        }
        deal_keys = (*reader.DEAL_KEYS, *reader.FREE_KEYS)
        deal = self.mapping({key: shapes[key] for key in deal_keys}, described=True)
        shapes["deals"] = _one_or_many(self.shared(deal))
        return self.mapping({key: shapes[key] for key in KEYS}, described=True)


def json_schema() -> Schema:
    """Return the scenario format as a JSON Schema, draft 7.

    >>> json_schema()["properties"]["bids"]["description"]
    'The calls in order.'
    """
    builder = _SchemaBuilder()
    without_names = builder.scenario()
    builder.has_players = True
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Belot Table scenario",
        # Every scenario must fit the loose schema, in which any text may be a player's name. One
        # that has no key `players` must fit the strict schema as well, by the `if` and `then`.
        **builder.scenario(),
        "if": _lacks("players"),
        "then": without_names,
        # Only a scenario that lists house rules is taken to name events of their own.
        "allOf": [{"if": _lacks("house_rules"), "then": builder.only_built_in_events()}],
        # A file may also be empty, or be a list of scenarios.
        "type": ["object", "array", "null"],
        "items": {"type": ["object", "null"], "allOf": [{"$ref": "#"}]},
        "definitions": {str(number): schema for number, schema in enumerate(builder.definitions)},
    }
