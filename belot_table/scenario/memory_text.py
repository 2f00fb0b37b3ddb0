"""The keys of a `partial` scenario: read, and written back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from ..language import _
from ..rules.options import Rules
from ..table.cards import Card
from ..table.deal import Deal
from ..table.dealing import Misdeal, check_hands
from ..table.moves import IllegalMove, Move, read_bare, read_token
from ..table.records import as_pair
from ..table.speech import Detail, Phrase, phrase_text, read_speech
from ..table.words import SEATS, Bid, Claim, Seat
from ..typed import folded
from .auctions import read_contract_line
from .expectations import read_winner
from .lines import lines_of, read_figures, read_line
from .memory import Memory, Spoken, Trick, spoken
from .nodes import Entries, Node, Text, entries_of, is_null, items_of, text_of
from .patterns import read_contract
from .places import Place, ScenarioError

UNKNOWN, GAPS = "?", ("...", "…")
_NOTHING = {"none", "nothing", "no", "нищо", "няма", "не", ""}
_MOST_RUNS, _MOST_FOURS, _MOST_BELOTS = 2, 2, 4
"""In one hand of eight cards."""


def read_memory(keys: Mapping[str, Node], totals: Mapping[str, Node], rules: Rules) -> Memory:
    dealer = text_of(keys["dealer"], Seat) if "dealer" in keys else None
    memory = _with_contract(Memory(dealer=dealer), keys, rules)
    lines = _read_hands(keys["hands"]) if "hands" in keys else {}
    places: dict[object, Place] = {card: at for line in lines.values() for card, at in line}
    pairs = {k: as_pair(read_figures(totals[k])) for k in ("declarations", "belots") if k in totals}
    return evolve(
        memory,
        hands=tuple((seat, card) for seat, line in lines.items() for card, _at in line),
        declared=_read_declared(keys["declared"]) if "declared" in keys else {},
        tricks=tuple(_read_tricks(keys["tricks"])) if "tricks" in keys else (),
        cards=read_figures(totals["cards"]) if "cards" in totals else {},
        capot=text_of(totals["capot"], read_winner) if "capot" in totals else None,
        declarations=pairs.get("declarations"),
        belots=pairs.get("belots"),
        places=places | {key: node.place for key, node in (*keys.items(), *totals.items())},
    )


def _with_contract(memory: Memory, keys: Mapping[str, Node], rules: Rules) -> Memory:
    if "bids" in keys:
        if "contract" in keys:
            message = _("`contract` and `bids` both give the auction; keep one of them")
            raise keys["contract"].error(message)
        calls = read_line(keys["bids"], lambda token: read_token(token, Bid))
        named = [SEATS[(m.seat.code - n - 1) % 4] for n, (m, _at) in enumerate(calls) if m.seat]
        dealer = memory.dealer or next(iter(named), None)
        deal = Deal(seed=0, dealer=dealer or Seat.W, rules=rules)
        for move, place in calls:
            try:
                deal.push(move)
            except IllegalMove as refused:
                raise ScenarioError(place, str(refused)) from None
        memory = Memory(dealer=dealer, calls=deal.moves)
        if deal.result:
            raise keys["bids"].error(_("all four passed, so there is nothing to rule on"))
        if not (bid := deal.contract):
            return memory
        declarer = bid.declarer if dealer else None
        return evolve(memory, contract=bid.contract, declarer=declarer, multiplier=bid.multiplier)
    if "contract" not in keys:
        return memory
    return evolve(memory, **text_of(keys["contract"], _read_contract))


def _read_contract(text: str) -> dict[str, Any]:
    if Bid._find(text):
        return {"contract": read_contract(text)}
    bid = read_contract_line(text)
    return {"contract": bid.contract, "declarer": bid.declarer, "multiplier": bid.multiplier}


def _as_line(node: Node) -> Node:
    """To YAML, a line that starts with `? ` is a mapping whose only key is the rest of it."""
    if not (isinstance(node, Entries) and len(node.items) == 2 and is_null(node.items[1])):
        return node
    rest = _as_line(node.items[0])
    if not isinstance(rest, Text):
        return node
    return Text(node.file, node.line, node.column, f"{UNKNOWN} {rest.value}", "", rest.one_line)


def _read_hands(node: Node) -> dict[Seat, list[tuple[Card, Place]]]:
    lines = {}
    for seat, line in entries_of(node, Seat, "{S: KH QH}").items():
        cards = read_line(_as_line(line), lambda t: None if t[0] == UNKNOWN else read_bare(t))
        lines[seat] = [(card, place) for card, place in cards if card]
    try:
        check_hands({s: tuple(card for card, _at in v) for s, v in lines.items()}, complete=False)
    except Misdeal as fault:
        raise ScenarioError(lines[fault.seat][fault.place or 0][1], str(fault)) from None
    return lines


def _read_move(token: re.Match[str]) -> tuple[Seat | None, Move | None]:
    seat = Seat(token["seat"]) if token["seat"] else None
    if token["name"] == UNKNOWN and not token["words"]:
        return seat, None
    return seat, evolve(read_token(token, Card), seat=None)


def _read_tricks(node: Node) -> Iterator[Trick]:
    gap, tricks = False, 0
    for line in map(_as_line, lines_of(node)):
        if isinstance(line, Text) and line.value.strip() in GAPS:
            gap = True
            continue
        cards = [card for card, _at in read_line(line, _read_move)]
        tricks += 1
        if len(cards) > 4 or tricks > 8:
            raise line.error(_("a deal has eight tricks of four cards; write one trick a line"))
        leaders = {SEATS[(seat.code - n) % 4] for n, (seat, _move) in enumerate(cards) if seat}
        if len(leaders) > 1:
            message = _("these seats are not in playing order; write ? for each card between them")
            raise line.error(message)
        moves = (*(move for _seat, move in cards), *[None] * (4 - len(cards)))
        yield Trick(moves, next(iter(leaders), None), gap, line.place)
        gap = False


def _read_declared(node: Node) -> dict[Seat, tuple[Spoken, ...]]:
    declared: dict[Seat, tuple[Spoken, ...]] = dict.fromkeys(SEATS, ())
    if isinstance(node, Text) and folded(node.value) in _NOTHING:
        return declared
    for seat, value in entries_of(node, Seat, "{S: tierce to K, E: tierce + four}").items():
        for item in items_of(value):
            found = text_of(item, _read_phrases)
            declared[seat] += tuple(spoken(*each, item.place) for each in found)
            belots, fours = (
                sum(each.kinds == (kind,) for each in declared[seat])
                for kind in (Claim.BELOT, Claim.FOUR)
            )
            runs = sum(Claim.FOUR not in each.kinds for each in declared[seat]) - belots
            too_many = runs > _MOST_RUNS or fours > _MOST_FOURS or belots > _MOST_BELOTS
            if too_many or len(declared[seat]) - belots > _MOST_RUNS + 1:
                raise item.error(_("one hand can't hold so many declarations"))
    return declared


def _read_phrases(text: str) -> list[Phrase]:
    phrases = [] if folded(text) in _NOTHING else read_speech(text)
    return [phrase for phrase in phrases if phrase[0] is not Claim.SILENT]


def memory_data(memory: Memory) -> dict[str, Any]:
    """The keys of the standard form. Those that are None are left out."""
    doubling = {2: " contra", 4: " recontra"}.get(memory.multiplier, "")
    by = f" by {memory.declarer}{doubling}" if memory.declarer else ""
    hands = {s: " ".join(card for seat, card in memory.hands if seat is s) for s in SEATS}
    declared = {seat: " + ".join(map(_spoken_text, own)) for seat, own in memory.declared.items()}
    pairs = {"declarations": memory.declarations, "belots": memory.belots}
    totals: dict[str, Any] = {"cards": dict(memory.cards), "capot": memory.capot}
    totals |= {key: pair._asdict() for key, pair in pairs.items() if pair is not None}
    return {
        "dealer": memory.dealer,
        "partial": True,
        "bids": " ".join(map(str, memory.calls)) or None,
        "contract": f"{memory.contract}{by}" if memory.contract and not memory.calls else None,
        "hands": {seat: cards for seat, cards in hands.items() if cards} or None,
        "declared": ({s: t for s, t in declared.items() if t} or "none") if declared else None,
        "tricks": [line for trick in memory.tricks for line in trick_lines(trick)] or None,
        "totals": {key: value for key, value in totals.items() if value} or None,
    }


def _spoken_text(said: Spoken) -> str:
    return phrase_text(said.kinds[0], Detail(said.rank, said.suit, said.points is not None))


def trick_lines(trick: Trick) -> list[str]:
    cards = " ".join(str(move or UNKNOWN) for move in trick.moves)
    return [*GAPS[: trick.after_gap], f"{trick.leader}:{cards}" if trick.leader else cards]
