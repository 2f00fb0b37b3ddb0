"""The classes that hold a scenario: a `Scenario` has one `Script` for each of its deals.

Most of them keep their place in the file for messages, and leave it out when they are compared.
"""

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, field, frozen

from ..rules.options import ARENA, Rules
from ..table.hands import Hands
from ..table.listeners.base import Listener
from ..table.listeners.house_rules import HouseRule
from ..table.listeners.loader import house_rules_of
from ..table.notation.cards import Card
from ..table.notation.moves import LAY_DOWN, LaidDown, Move, Words
from ..table.notation.players import (
    Players,
)
from ..table.notation.points import ZERO, Pair
from ..table.notation.words import SEATS, Bid, Claim, Seat
from ..table.totals import Totals
from ..table.written import Written
from .auctions import ContractLine
from .partial_model import Memory
from .places import NOWHERE, Place

FORMAT = 1
"""The version of the file format that this release writes, and the newest that it reads."""


@frozen
class ScriptedMove:
    """A ScriptedMove is a call or a card of a script, with its place in the file."""

    move: Move
    place: Place = field(default=NOWHERE, eq=False)


@frozen
class ScriptedWords:
    """ScriptedWords are words with no card, such as `S:(tierce)`, with their place in the play."""

    move: Words
    cards_before: int
    """The number of the deal's cards that are played before the words."""
    place: Place = field(default=NOWHERE, eq=False)


@frozen
class Finish:
    """A Finish is the key `finish`: the built-in bot that plays on from where a script stops."""

    bot: str
    place: Place = field(default=NOWHERE, eq=False)


@frozen
class LayingDown:
    """A LayingDown is the line `lay down`, which ends a script.

    The table plays out the remaining cards, or refuses the claim.
    """

    seat: Seat | None = None
    place: Place = field(default=NOWHERE, eq=False)
    silent: bool = False
    """True if the claimer announces no belot."""

    def __str__(self) -> str:
        words = f"{LAY_DOWN}({Claim.SILENT})" if self.silent else LAY_DOWN
        return f"{self.seat}:{words}" if self.seat else words


@frozen
class Offer:
    """An Offer is an entry of `expect.legal`: the moves that should be legal at one step."""

    moves: tuple[Bid | Card, ...]
    place: Place = field(default=NOWHERE, eq=False)


@frozen
class Expectation:
    """An Expectation is one key of `expect`, or one entry of its `events`, `never` or `counts`."""

    key: str
    value: Any
    place: Place = field(default=NOWHERE, eq=False)


@frozen(kw_only=True)
class Script:
    """A Script is one deal of a scenario. Each kind of deal is one of the subclasses below."""

    steps: tuple[ScriptedMove, ...] = ()
    """The calls and the cards to replay, in order."""
    words: tuple[ScriptedWords, ...] = ()
    """What is said with no card, in order. `in_order` puts it among the steps."""
    dealer: Seat | None = None
    """The dealer that a later deal of a match names. Otherwise the table chooses."""
    assumed_dealer: Seat | None = field(default=None, eq=False)
    """The dealer for whom a `contract` line's calls, or a sketch's cards, were worked out."""
    contract: tuple[ContractLine, Place] | None = field(default=None, eq=False)
    """The `contract` line, if the calls among `steps` were not written but follow from it."""
    expect: tuple[Expectation, ...] = ()
    meta: Any = field(default=None, hash=False)
    place: Place = field(default=NOWHERE, eq=False)


@frozen(kw_only=True, eq=False)
class CardScript(Script):
    """A CardScript is a deal whose hands are known. A passed deal may have five cards, or none."""

    hands: Hands
    laying_down: LayingDown | None = None
    """The `lay down` that follows the last of `steps`."""
    finish: Finish | None = None

    def __eq__(self, other: object) -> bool:
        """Compare what is saved, so that a sketch equals the whole deal that it is saved as."""
        saved = operator.attrgetter(
            "dealer", "hands", "steps", "words", "laying_down", "finish", "expect", "meta"
        )
        return isinstance(other, CardScript) and saved(self) == saved(other)


@frozen(kw_only=True, eq=False)
class SketchScript(CardScript):
    """A SketchScript is a deal that lists only some cards. A seed fills in the rest of `hands`."""

    listed: Mapping[Seat, Sequence[tuple[Card, Place]]]
    seed: int = 0


@frozen(kw_only=True)
class TotalsScript(Script):
    """A TotalsScript is a deal that is known by its auction and by the points each team took."""

    totals: Totals


@frozen(kw_only=True)
class WrittenScript(Script):
    """A WrittenScript is a deal that is known only as it stands on a paper sheet."""

    written: Written


@frozen(kw_only=True)
class PartialScript(Script):
    """A PartialScript is a partly remembered deal. It has no steps, since it can't be replayed."""

    memory: Memory


def hands_of(script: Script) -> Hands:
    """Return the cards to deal for a script. A deal that is known by its figures has none."""
    return script.hands if isinstance(script, CardScript) else dict.fromkeys(SEATS, ())


def figures_of(script: Script) -> Totals | Written | None:
    """Return the figures that stand in place of a script's cards, if it is of such a kind."""
    if isinstance(script, TotalsScript):
        return script.totals
    return script.written if isinstance(script, WrittenScript) else None


def claim_of(script: Script) -> LayingDown | None:
    """Return the `lay down` that ends a script, if it has one."""
    return script.laying_down if isinstance(script, CardScript) else None


def finish_of(script: Script) -> Finish | None:
    """Return the `finish` of a script, if it has one."""
    return script.finish if isinstance(script, CardScript) else None


def in_order(script: Script) -> Sequence[ScriptedMove | ScriptedWords]:
    """Return a script's calls, cards and words in the order in which they come."""
    if not script.words:
        return script.steps
    calls = sum(not isinstance(step.move.action, Card) for step in script.steps)
    moves: list[ScriptedMove | ScriptedWords] = [*script.steps]
    for words in reversed(script.words):
        moves.insert(calls + words.cards_before, words)
    return moves


def script_of(
    hands: Hands, figures: Totals | Written | None, moves: Sequence[Move | Words]
) -> Script:
    """Return the script of a deal's moves. A hand laid down stands for the rest of them."""
    claim = next((move for move in moves if isinstance(move, LaidDown)), None)
    chosen = moves[: moves.index(claim)] if claim else moves
    steps = tuple(ScriptedMove(move) for move in chosen if not isinstance(move, Words))
    if isinstance(figures, Totals):
        return TotalsScript(steps=steps, totals=figures)
    if isinstance(figures, Written):
        return WrittenScript(steps=steps, written=figures)
    laying_down = LayingDown(silent=claim.silent) if claim else None
    words, cards = [], 0
    for move in chosen:
        if isinstance(move, Words):
            words.append(ScriptedWords(move, cards))
        else:
            cards += isinstance(move.action, Card)
    return CardScript(steps=steps, words=tuple(words), hands=hands, laying_down=laying_down)


@frozen(kw_only=True, repr=False)
class Scenario:
    """A Scenario is a scripted deal or match. Make one with `load`, `loads` or `record`.

    >>> from belot_table import loads
    >>> (scenario,) = loads("{score: {NS: 140}, bids: pass pass pass pass}")
    >>> scenario.score.NS, len(scenario.deals)
    (140, 1)
    """

    title: str | None = None
    rules: Rules = ARENA
    house_rules: tuple[str, ...] = ()
    """The names of the house rules that a replay needs. They are only names: a file never runs
    code."""
    players: Players = field(factory=dict, hash=False)
    """The players' names, for the seats that have one."""
    score: Pair = ZERO
    hanging: int = 0
    dealer: Seat = Seat.W
    names_dealer: bool = field(default=True, eq=False)
    """This is false if the file leaves the dealer out, so that West is only the default."""
    deals: tuple[Script, ...]
    expect: tuple[Expectation, ...] = ()
    """The expectations of a match as a whole."""
    meta: Any = field(default=None, hash=False)
    """The user's own fields, with the types that JSON gives them."""
    place: Place = field(default=NOWHERE, eq=False)
    _code: tuple[type[Listener], ...] = field(default=(), eq=False)

    def with_house_rules(self, *house_rules: type[Listener] | str) -> "Scenario":
        """Return a copy that is played under these house rules wherever it is passed."""
        return evolve(self, code=house_rules_of(house_rules))

    def __repr__(self) -> str:
        return f"<Scenario {self.title!r} at {self.place}>"


def dealers_of(scenario: Scenario) -> list[Seat]:
    """Return each deal's dealer, as it is where no house rule chooses one."""
    dealers, usual = [], scenario.dealer
    for script in scenario.deals:
        dealers.append(script.dealer or usual)
        usual = dealers[-1].next
    return dealers


def chooses_dealer(house_rules: Iterable[type[Listener]]) -> bool:
    """Tell whether any of these house rules has a say in who deals next."""
    usual = HouseRule.next_dealer
    return any(getattr(rule, "next_dealer", usual) is not usual for rule in house_rules)


def code_of(scenario: Scenario) -> tuple[type[Listener], ...]:
    """Return the house rules, as classes, that the scenario has been given."""
    return scenario._code
