"""The fewest facts of a memory that no deal fits."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve

from ...errors import listed
from ...language import _
from ...scenario.memory import Memory, Trick
from ...scenario.model import Scenario
from ...scenario.places import Place, ScenarioError
from ...table.names import bid_name, say, team_name
from .weighing import Weighing
from .wording import spoken_text, trick_text

_STEPS = 400


class _Fact(NamedTuple):
    text: str
    place: Place
    forget: Callable[[Memory], Memory]


def conflict(scenario: Scenario, memory: Memory, steps: int) -> ScenarioError:
    """Forget each fact that the conflict can do without, and name the rest."""
    needed = []
    for fact in _facts(scenario, memory):
        if Weighing(scenario, fact.forget(memory), min(steps, _STEPS)).fits():
            needed.append(fact)
        else:
            memory = fact.forget(memory)
    facts = [say(_("{fact} (line {line})"), fact=f.text, line=f.place.line) for f in needed]
    message = _("no deal fits these memories together: {facts}; correct one of them")
    place = max((fact.place for fact in needed), default=scenario.place)
    return ScenarioError(place, message.format(facts=listed(facts or [_("the deal")], _("and"))))


def _facts(scenario: Scenario, memory: Memory) -> Iterator[_Fact]:
    def without_card(held: object) -> Callable[[Memory], Memory]:
        return lambda m: evolve(m, hands=tuple(each for each in m.hands if each != held))

    def without_trick(n: int) -> Callable[[Memory], Memory]:
        return lambda m: evolve(
            m, tricks=(*m.tricks[:n], Trick(after_gap=m.tricks[n].after_gap), *m.tricks[n + 1 :])
        )

    def without_spoken(gone: object) -> Callable[[Memory], Memory]:
        return lambda m: evolve(
            m, declared={s: tuple(e for e in own if e is not gone) for s, own in m.declared.items()}
        )

    def without(**blank: object) -> Callable[[Memory], Memory]:
        return lambda m: evolve(m, **blank)  # type: ignore[arg-type]

    if memory.dealer:
        yield _Fact(
            say(_("{dealer} deals"), dealer=memory.dealer),
            memory.places.get("dealer", scenario.place),
            without(dealer=None),
        )
    for number, trick in reversed(list(enumerate(memory.tricks))):
        text = _("the trick {cards}").format(cards=trick_text(trick))
        yield _Fact(text, trick.place, without_trick(number))
    for seat, card in memory.hands:
        text = say(_("{seat} holds {card}"), seat=seat, card=card)
        yield _Fact(text, memory.places[card], without_card((seat, card)))
    for seat, own in memory.declared.items():
        for spoken in own:
            yield _Fact(spoken_text(seat, spoken), spoken.place, without_spoken(spoken))
    cards = ", ".join(f"{team_name(team)} {points}" for team, points in memory.cards.items())
    totals: dict[str, tuple[object, object]] = {
        "cards": (_("the card points are {figures}").format(figures=cards), {}),
        "capot": (memory.capot and say(_("{team} take every trick"), team=memory.capot), None),
        "declarations": (
            memory.declarations
            and say(_("declarations score {points}"), points=memory.declarations),
            None,
        ),
        "belots": (memory.belots and say(_("belots score {points}"), points=memory.belots), None),
    }
    for key, (told, blank) in totals.items():
        if told and key in memory.places:
            yield _Fact(str(told), memory.places[key], without(**{key: blank}))
    if memory.contract:
        text = _("the contract is {contract}").format(contract=bid_name(memory.contract))
        yield _Fact(text, memory.places.get("contract", scenario.place), without(contract=None))
