"""The viewer's frames for a deal from memory. A card that is not known lies face down."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from ..browser.faces import fanned
from ..errors import printable
from ..language import N_, _
from ..memory.possible import Possible
from ..memory.tricks import cards_held, pair_of, placings
from ..memory.wording import contract_line_text, trick_text
from ..notation.cards import Card, cards_of, mask_of
from ..notation.names import say, team_name
from ..notation.phrases import kinds_meant
from ..notation.words import SEATS, TEAMS, Seat, Team
from ..scenario.memory import Declared, Memory, RememberedTrick
from ..scenario.model import Scenario
from .failures import pin_failures
from .frames import ALL_HANDS, PUBLIC, Data, add, call_text, hanging_lines

_FIGURES = {"declarations": N_("Declarations"), "belots": N_("Belots"), "points": N_("Written")}
_TONES = {"declarations": "declaration", "belots": "belot", "profile": "lost"}
_MOST_LISTED = 3


def remembered_frames(scenario: Scenario, found: Possible) -> list[Data]:
    memory = scenario.deals[0].memory
    assert memory
    tricks, hands = _known(memory)
    belots = _belot_cards(memory, hands)
    start = _start(scenario, memory, hands)
    start["open"] = {"sheet": [*start["set"]["sheet"], *_possible_rows(memory, found)]}
    declared = list(_declared_frames(memory))
    played = list(_trick_frames(tricks, hands))
    end = _frame(_("Nothing more is remembered"), {}, stop="trick")
    at_belot = next((frame for frame in played if frame.get("card") in belots), None)
    homes = {"memory": start, "declarations": (declared or [start])[0], "belots": at_belot or end}
    for note in found.explanations:
        frame, tone = homes.get(note.topic, end), _TONES.get(note.topic, "plain")
        lines = [printable(line) for line in (note.ruling, *note.causes)]
        # A ruling draws on all that anyone remembers, so no seat's view has it.
        add(frame, "notes", tone, ALL_HANDS, lines=lines)
        if note.topic != "memory":
            asked = [line for line in lines if line.endswith(tuple(found.questions))]
            more = asked or (lines[1:] if note.topic == "profile" else lines[1:2])
            minor = note.topic != ("belots" if at_belot else "declarations")
            add(frame, "heads", tone, ALL_HANDS, text=lines[0], more=" ".join(more), minor=minor)
    for failure in found.failures:
        pin_failures([failure], homes.get(failure.key, end))
    return [start, *declared, *played, end]


def _frame(text: str, changes: Data, **more: object) -> Data:
    return {"deal": 0, "text": printable(text), "seen": PUBLIC, "set": changes, **more}


def _known(memory: Memory) -> tuple[list[RememberedTrick], dict[Seat, set[Card]]]:
    """The tricks' leaders and each seat's cards, as far as every contract that may be agrees."""
    ways = placings(memory).values()
    tricks = [
        evolve(
            same[0],
            leader=None if len({each.leader for each in same}) > 1 else same[0].leader,
            after_gap=any(each.after_gap for each in same),
        )
        for same in zip(*(way.tricks for way in ways), strict=True)
    ]
    held = list(map(cards_held, ways))
    hands = {s: set.intersection(*({*cards_of(each[s.code])} for each in held)) for s in SEATS}
    return tricks, hands


def _belot_cards(memory: Memory, hands: dict[Seat, set[Card]]) -> set[Card]:
    pairs = [pair_of(memory.bid.contract.code, suit) for suit in range(4)] if memory.bid else []
    masks = list(map(mask_of, hands.values()))
    return {
        card for pair in pairs for mask in masks if pair & mask == pair for card in cards_of(pair)
    }


def _hand(seat: Seat, known: set[Card], size: int) -> Data:
    return {f"hand{seat}": [*fanned(known), *[None] * (size - len(known))]}


def _start(scenario: Scenario, memory: Memory, hands: dict[Seat, set[Card]]) -> Data:
    changes: Data = {
        "dealer": memory.dealer,
        "corner": _("From memory"),
        "sheet": [(_("Score before"), *scenario.score)],
        "sums": hanging_lines(scenario.hanging),
    }
    if memory.bid:
        changes["contract"] = contract_line_text(memory.bid)
    if memory.calls and memory.dealer:
        calls = [
            call_text(move.action) for move in memory.calls if not isinstance(move.action, Card)
        ]
        changes["auction"] = [""] * memory.dealer.next.code + calls
    for seat, known in hands.items():
        changes |= _hand(seat, known, 8)
    return _frame(_("The cards that are remembered"), changes, event="", stop="trick")


def _possible_rows(memory: Memory, found: Possible) -> Iterator[tuple[str, ...]]:
    if cards := memory.totals.get("cards"):
        yield _("Cards and last ten"), *(str(cards.get(team, "?")) for team in TEAMS)
    for figure, label in _FIGURES.items():
        pairs = getattr(found, figure) or []
        listed = pairs if len(pairs) <= _MOST_LISTED else []
        yield _(label), *(" / ".join(str(p.of(team)) for p in listed) or "?" for team in TEAMS)


def _declared_frames(memory: Memory) -> Iterator[Data]:
    """Only the kinds are said aloud."""

    def name(declared: Declared) -> str:
        vague = kinds_meant(declared.claim, declared.detail)[1:]
        return "100" if vague else say(_("{kind}"), kind=declared.claim)

    said: dict[Seat | Team, list[str]] = {}
    for each in memory.declared or ():
        said.setdefault(each.by, []).append(name(each))
    kinds = {by: " + ".join(names) for by, names in said.items()}
    if kinds:
        calls: Data = {f"call{by}": text for by, text in kinds.items() if isinstance(by, Seat)}
        teams = [f"{team_name(by)}: {text}" for by, text in kinds.items() if isinstance(by, Team)]
        yield _frame(". ".join([_("What was announced"), *teams]), calls, event="", stop="trick")


def _trick_frames(
    tricks: Sequence[RememberedTrick], hands: dict[Seat, set[Card]]
) -> Iterator[Data]:
    numbered = True
    for row, trick in enumerate(tricks, 1):
        numbered &= not trick.after_gap
        corner = _("Trick {number}").format(number=row) if numbered else _("A remembered trick")
        changes: Data = {"trick": row, "corner": corner, **{f"call{seat}": "" for seat in SEATS}}
        cards = [Card(move.action) if move else None for move in trick.moves]
        label = row if numbered else "?"
        if trick.leader is None:
            # Its cards belong to no seat that is known, so they lie beside the table.
            for seat in SEATS:
                changes |= _hand(seat, hands[seat], 8 - row)
            changes[f"trick{row}"] = {"cards": [], "label": label, "loose": trick_text(trick)}
            text = _("Who led this trick is not known")
            yield _frame(text, changes, event="", stop="card", loose=cards)
            continue
        seats = [SEATS[(trick.leader.code + n) % 4] for n in range(4)]
        plays = list(zip(seats, cards, strict=False))
        for n, (seat, card) in enumerate(plays, 1):
            hands[seat] -= {card}
            changes = {
                **(changes if n == 1 else {}),
                **_hand(seat, hands[seat], 8 - row),
                f"trick{row}": {"cards": plays[:n], "label": label},
            }
            template = _("{seat} plays {card}") if card else _("{seat} plays an unknown card")
            text = say(template, seat=seat, card=card)
            yield _frame(text, changes, event="", stop="card", seat=seat, card=card)
