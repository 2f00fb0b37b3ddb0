"""Find the facts that clash when no deal fits a memory, and name them in an error.

The method is deletion: forget some facts, and if still no deal fits, they were not to blame. If one
does fit, split them in half and try each half. What remains is a minimal conflict, as far as a
short search can tell: none of its facts can be left out.

A `Memory` is all that the players remember of one deal. Its `declared` lists the announcements, and
a trick that is `after_gap` need not come straight after the one listed before it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from ...support.errors import listed, quoted
from ...support.language import N_, _
from ...table.notation.names import as_typed, bid_name, say, team_name
from ...table.notation.words import CONTRACTS, Claim
from ..model import Scenario
from ..partial_model import Declared, DeclaredTotal, Memory, RememberedTrick
from ..places import Place, ScenarioError
from .descriptions import declared_text, total_text, trick_text
from .known_tricks import placings
from .readings import AS_USUAL, Assumptions
from .results import Results

_STEPS = 300
"""Each search for a deal that fits gets so many guesses, and may end without an answer."""
_TOTALS = {
    "cards": N_("the card points are {figures}"),
    "declarations": N_("declarations score {figures}"),
    "belots": N_("belots score {figures}"),
}
_Premises = tuple[Memory, Assumptions]
"""A memory is judged together with what is taken for granted about it."""


class _Fact(NamedTuple):
    """A _Fact is one remembered or assumed thing, with a function that takes it out of a memory."""

    text: str
    place: Place | None
    """The fact's place in the file, or None if it is only taken for granted."""
    forget: Callable[[Memory, Assumptions], _Premises]


def conflict(scenario: Scenario, memory: Memory) -> ScenarioError:
    """Return the error for a memory that no deal fits. It names the facts that clash."""
    # To forget a seat must not move its trick, so the gaps are fixed first.
    gaps = zip(*(version.tricks for version in placings(memory).values()), strict=True)
    tricks = (
        evolve(trick, after_gap=all(version.after_gap for version in same))
        for trick, same in zip(memory.tricks, gaps, strict=True)
    )
    kept, needed = (evolve(memory, tricks=tuple(tricks)), AS_USUAL), list[_Fact]()

    def forget(facts: Sequence[_Fact]) -> None:
        """Drop these facts from `kept` if the conflict stays without them, or else find the
        `needed` ones."""
        nonlocal kept
        less = kept
        for fact in facts:
            less = fact.forget(*less)
        fits = Results(scenario, *less).fits(_STEPS)
        if fits is False:
            kept = less
        elif facts[1:]:
            forget(facts[: len(facts) // 2])
            forget(facts[len(facts) // 2 :])
        elif facts and (fits or facts[0].place):  # silence is blamed only if it is shown to help
            needed.extend(facts)

    forget([*_assumptions(memory), *_facts(memory)])
    if memory.declared is None or not kept[1].declared_is_all:
        forget(list(_declarations(memory, belots=False)))
    needed.sort(key=lambda fact: (fact.place is None, fact.place or ()))
    facts = [
        say(_("{fact} (line {line})"), fact=text, line=place.line)
        if place and not place.key
        else text
        for text, place, _forget in needed
    ]
    message = _("no deal fits these memories together: {facts}; correct one of them")
    place = max((fact.place for fact in needed if fact.place), default=scenario.place)
    named = listed(dict.fromkeys(facts) or [_("the deal")], _("and"))
    return ScenarioError(place, message.format(facts=named))


def _changing(
    change: Callable[[Memory], dict[str, Any]],
) -> Callable[[Memory, Assumptions], _Premises]:
    """Return a `forget` function that replaces the memory's fields with those that `change`
    gives."""
    return lambda memory, assumed: (evolve(memory, **change(memory)), assumed)


def _without(key: str, gone: object) -> Callable[[Memory, Assumptions], _Premises]:
    """Return a `forget` function that takes one item out of the memory's field `key`."""
    return _changing(lambda m: {key: tuple(item for item in getattr(m, key) if item is not gone)})


def _assumptions(memory: Memory) -> Iterator[_Fact]:
    yield _Fact(
        _("nobody kept silent, which is taken for granted unless a card says `(silent)`"),
        None,
        lambda m, assumed: (m, assumed._replace(nobody_is_silent=False)),
    )
    if memory.declared is not None:
        listed_things: list[Declared | DeclaredTotal] = [*memory.declared, *memory.declared_totals]
        said = dict.fromkeys((item.by, item.words) for item in listed_things)
        named = [say(_("{seat}: {words}"), seat=by, words=words) for by, words in said]
        named = list(map(quoted, named))
        if memory.places["declared"].key:  # a form has made up the words, so nobody knows them
            named = list(map(declared_text, memory.declared))
        template = _("all that was declared is {words}") if named else _("nobody declared anything")
        yield _Fact(
            template.format(words=", ".join(named)),
            memory.places["declared"],
            lambda m, assumed: (m, assumed._replace(declared_is_all=False)),
        )


def _declarations(memory: Memory, *, belots: bool) -> Iterator[_Fact]:
    """Yield the facts of `declared`: either its belots, or its sequences, fours and totals."""

    def text(declared: Declared) -> str:
        name = declared_text(declared)
        is_plain = declared.place.key or declared.words in name
        return name if is_plain else f"{name}, {quoted(declared.words)}"

    for declared in memory.declared or ():
        if declared.claim is not Claim.SILENT and (declared.claim is Claim.BELOT) == belots:
            yield _Fact(text(declared), declared.place, _without("declared", declared))
    for total in () if belots else memory.declared_totals:
        yield _Fact(total_text(total), total.place, _without("declared_totals", total))


def _facts(memory: Memory) -> Iterator[_Fact]:
    """Yield all the remembered facts but for the sequences and fours."""
    places = memory.places
    for number in reversed(range(len(memory.tricks))):
        yield _trick_fact(memory.tricks[number], number)
    if memory.dealer:
        yield _Fact(
            say(_("{dealer} deals"), dealer=memory.dealer),
            places.get("dealer") or places["bids"],
            _changing(lambda m: {"dealer": None}),
        )
    for held in memory.hands:
        text = say(_("{seat} holds {card}"), seat=held[0], card=held[1])
        yield _Fact(text, places[held[1]], _without("hands", held))
    yield from _declarations(memory, belots=True)
    for key in memory.totals:
        yield _total_fact(memory, key)
    if not memory.capots[1:]:
        team = memory.capots[0]
        text = say(_("{team} take every trick"), team=team) if team else _("there was no capot")
        yield _Fact(text, places["capot"], _changing(lambda m: {"capots": Memory().capots}))
    if memory.contracts != CONTRACTS:
        text = _("the calls {calls}").format(
            calls=" ".join(as_typed(m.action) for m in memory.calls)
        )
        if memory.bid:
            text = _("the contract is {contract}").format(contract=bid_name(memory.bid.contract))
        place = places.get("contract") or places["bids"]
        yield _Fact(text, place, _changing(lambda m: {"contracts": CONTRACTS}))


def _trick_fact(trick: RememberedTrick, number: int) -> _Fact:
    def blank(memory: Memory) -> dict[str, Any]:
        tricks = list(memory.tricks)
        tricks[number] = RememberedTrick(after_gap=tricks[number].after_gap)
        return {"tricks": tuple(tricks)}

    return _Fact(
        _("the trick {cards}").format(cards=trick_text(trick)), trick.place, _changing(blank)
    )


def _total_fact(memory: Memory, key: str) -> _Fact:
    figures = ", ".join(f"{team_name(team)} {n}" for team, n in memory.totals[key].items())
    forget = _changing(lambda m: {"totals": {k: v for k, v in m.totals.items() if k != key}})
    return _Fact(_(_TOTALS[key]).format(figures=figures), memory.places[key], forget)
