"""Read the keys of a deal from memory (`partial: true`) into a `Memory`, and write them back.

In such a deal, `?` is an unknown card, and a line of `...` stands for tricks that are forgotten.

The input looks like this:

    partial: true
    contract: hearts by S
    hands: {S: JH QH KH}
    declared: {S: tierce to K, EW: 70}
    tricks:
      - S:JH ? 7H ?
      - ...

Under `declared`, a declaration that is named becomes a `Declared`: a claim, such as a tierce, with
whatever `Detail` is remembered of it. A bare number becomes a `DeclaredTotal`. Its `breakdowns` are
the sets of declarations that add up to it, such as a quarte and a tierce for 70.
"""

import itertools
import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from attrs import evolve

from ..rules.options import Rules
from ..support.errors import NotationError, quoted
from ..support.language import _
from ..support.typed_text import folded
from ..table.deal import Deal
from ..table.hands import Misdeal, check_hands
from ..table.notation.cards import Card, readings_of
from ..table.notation.moves import IllegalMove, Move, read_bare, read_token
from ..table.notation.names import say
from ..table.notation.phrases import Detail, phrase_text
from ..table.notation.players import (
    Players,
    read_seat,
    read_seat_or_team,
)
from ..table.notation.speech import read_declared
from ..table.notation.words import CONTRACTS, KINDS, SEATS, Bid, Claim, Seat, Team
from .auctions import ContractLine, last_contract, read_contract_line
from .expectations import read_team_or_nobody
from .lay_down_line import read_laying_down
from .lines import lines_of, read_figures, read_line
from .nodes import Entries, Node, Text, entries_of, is_null, items_of, text_of
from .partial_model import Declared, DeclaredTotal, Memory, RememberedTrick, can_be_held, worths_of
from .places import Place, ScenarioError

UNKNOWN, GAPS = "?", ("...", "…")
_NOTHING = {"none", "nothing", "no", "нищо", "няма", "не", "0", ""}
_MOST_TOTALS = 4
"""Two partners write no more figures than this for their declarations."""


def read_memory(
    keys: Mapping[str, Node], totals: Mapping[str, Node], rules: Rules, players: Players
) -> Memory:
    """Return the `Memory` that a deal's keys describe.

    `keys` has the deal's YAML nodes by key, and `totals` has those under its key `totals`. The
    memory keeps the place of each key and of each card in `hands`, for later error messages.
    """
    dealer = (
        text_of(keys["dealer"], partial(read_seat, players=players)) if "dealer" in keys else None
    )
    memory = _with_contract(Memory(dealer=dealer), keys, rules, players)
    lines = _read_hands(keys["hands"], players) if "hands" in keys else {}
    places: dict[object, Place] = {card: at for line in lines.values() for card, at in line}
    figures = {key: read_figures(node, players) for key, node in totals.items() if key != "capot"}
    if "declared" in keys:
        said = _read_declared(keys["declared"], players)
        memory = evolve(
            memory,
            declared=tuple(item for item in said if isinstance(item, Declared)),
            declared_totals=tuple(item for item in said if isinstance(item, DeclaredTotal)),
        )
    return evolve(
        memory,
        hands=tuple((seat, card) for seat in SEATS for card, _at in lines.get(seat, ())),
        tricks=tuple(_read_tricks(keys["tricks"], players)) if "tricks" in keys else (),
        totals={key: by_team for key, by_team in figures.items() if by_team},
        # `capots` lists who may have taken every trick, with None for neither team. It starts with
        # all three possibilities, and a given `capot` leaves one.
        capots=(read_team_or_nobody(totals["capot"], players),)
        if "capot" in totals
        else memory.capots,
        places=places | {key: node.place for key, node in (*keys.items(), *totals.items())},
    )


def _with_contract(
    memory: Memory, keys: Mapping[str, Node], rules: Rules, players: Players
) -> Memory:
    """Return the memory with what `bids` or `contract` says of the auction."""
    if "bids" in keys:
        if "contract" in keys:
            message = _("`contract` and `bids` both give the auction; keep one of them")
            raise keys["contract"].error(message)
        return _with_calls(memory.dealer, keys["bids"], rules, players)
    if "contract" not in keys:
        return memory
    bid = text_of(keys["contract"], partial(read_contract_line, players=players))
    return evolve(memory, bid=bid, contracts=(bid.contract,))


def _with_calls(dealer: Seat | None, node: Node, rules: Rules, players: Players) -> Memory:
    """Check the calls at a table, and return a memory of them. The auction may be unfinished."""
    calls = read_line(node, partial(read_token, kind=Bid, players=players), players)
    # A call that names its seat tells who dealt.
    dealers = (
        SEATS[(call.seat.code - turn - 1) % 4]
        for turn, (call, _at) in enumerate(calls)
        if call.seat
    )
    dealer = dealer or next(dealers, None)
    deal = Deal(seed=0, dealer=dealer or Seat.W, rules=rules)
    for move, place in calls:
        try:
            deal.push(move)
        except IllegalMove as refused:
            raise ScenarioError(place, str(refused)) from None
    while deal.legal_moves == (Bid.PASS,):
        deal.bid(Bid.PASS)
    if deal.result:
        raise node.error(_("all four passed, so there is nothing to rule on"))
    calls_made = tuple(move for move in deal.moves if isinstance(move, Move))
    possible = (last_contract(calls_made), *deal.legal_moves)
    contracts = tuple(contract for contract in CONTRACTS if contract in possible)
    memory = Memory(dealer=dealer, calls=calls_made, contracts=contracts)
    if not (bid := deal.contract):
        return memory
    by = bid.declarer if dealer else None
    return evolve(memory, bid=ContractLine(bid.contract, by, bid.multiplier))


def _as_line(node: Node) -> Node:
    """Mend a line that starts with `? `, which YAML takes for the key of a mapping."""
    if not (isinstance(node, Entries) and len(node.items) == 2 and is_null(node.items[1])):
        return node
    rest = _as_line(node.items[0])
    if not isinstance(rest, Text):
        return node
    return Text(node.file, node.line, node.column, f"{UNKNOWN} {rest.value}", "", rest.one_line)


def _read_hands(node: Node, players: Players) -> dict[Seat, list[tuple[Card, Place]]]:
    lines = {}
    for seat, line in entries_of(node, partial(read_seat, players=players), "{S: KH QH}").items():
        cards = read_line(
            _as_line(line), lambda token: None if token[0] == UNKNOWN else read_bare(token)
        )
        lines[seat] = [(card, place) for card, place in cards if card]
    hands = {seat: tuple(card for card, _at in line) for seat, line in lines.items()}
    try:
        check_hands(hands, complete=False)
    except Misdeal as fault:
        raise ScenarioError(lines[fault.seat][fault.place or 0][1], str(fault)) from None
    return lines


def _read_move(token: re.Match[str], players: Players) -> tuple[Seat | None, Move | None]:
    """Return the seat that a token names and its card. Either is None if it is unknown."""
    seat = read_seat(token["seat"], players) if token["seat"] else None
    if seat and not token["name"]:
        message = _(
            "a deal from memory can't have words with no card; list what was announced under "
            "`declared`, or write `sketch: true` in place of `partial`"
        )
        raise NotationError(message)
    if token["name"] == UNKNOWN and not token["words"]:
        return seat, None
    return seat, evolve(read_token(token, Card, players), seat=None)


def _read_tricks(node: Node, players: Players) -> Iterator[RememberedTrick]:
    after_gap, tricks = False, 0
    for line in map(_as_line, lines_of(node)):
        if isinstance(line, Text) and line.value.strip() in GAPS:
            after_gap = True
            continue
        if read_laying_down(line, players):
            message = _(
                "a deal from memory can't judge `lay down`; remove that line, or write "
                "`sketch: true` in place of `partial`, with that hand and every trick before it"
            )
            raise line.error(message)
        placed = read_line(line, partial(_read_move, players=players), players)
        cards = [card for card, _at in placed]
        tricks += 1
        if len(cards) > 4 or tricks > 8:
            raise line.error(_("a deal has eight tricks of four cards; write one trick a line"))
        leaders = {
            SEATS[(seat.code - turn) % 4] for turn, (seat, _move) in enumerate(cards) if seat
        }
        if len(leaders) > 1:
            message = _("these seats are not in playing order; write ? for each card between them")
            raise line.error(message)
        moves = (*(move for _seat, move in cards), *[None] * (4 - len(cards)))
        yield RememberedTrick(moves, next(iter(leaders), None), after_gap, line.place)
        after_gap = False


def _read_declared(node: Node, players: Players) -> list[Declared | DeclaredTotal]:
    """Read the key `declared`. A total that can be made in one way only becomes its parts."""
    if isinstance(node, Text) and folded(node.value) in _NOTHING:
        return []
    entries = entries_of(
        node, partial(read_seat_or_team, players=players), "{S: tierce to K, EW: tierce + four}"
    )
    declared: list[Declared | DeclaredTotal] = []
    for by, value in entries.items():
        if isinstance(by, Seat) and by.team in entries:
            message = _("a seat and its team are both listed; give either the seats or the team")
            raise value.error(message)
        said = list(_declared_by(by, value))
        _check_declared(said, value)
        for item in said:
            ways = item.breakdowns() if isinstance(item, DeclaredTotal) else []
            declared += ways[0] if len(ways) == 1 else [item]
    return declared


def _declared_by(by: Seat | Team, node: Node) -> Iterator[Declared | DeclaredTotal]:
    """Yield the declarations and the bare totals that are listed for one seat or team."""
    items = [(text_of(item, str), item) for item in items_of(node)]
    # A flow list cuts `7♥, 8♥, 9♥` into its cards.
    if len(items) > 1 and all(readings_of(text) for text, _item in items):
        items = [(" ".join(text for text, _item in items), node)]
    for text, item in items:
        try:
            said = [] if folded(text) in _NOTHING else list(read_declared(text))
        except NotationError as error:
            raise item.error(str(error)) from None
        for meaning, words in said:
            if isinstance(meaning, int):
                yield DeclaredTotal(by, meaning, words, item.place)
            else:
                yield Declared(by, *meaning, words, item.place)


def _check_declared(said: list[Declared | DeclaredTotal], node: Node) -> None:
    """Refuse what one seat or one team can't have declared, and a total that may be said twice."""
    named = [item for item in said if isinstance(item, Declared)]
    totals = [item for item in said if isinstance(item, DeclaredTotal)]
    too_many = node.error(_("one hand can't hold so many declarations"))
    if len(totals) > _MOST_TOTALS or not can_be_held(named):
        raise too_many
    # Each named sequence or four has a set of possible worths, since a four of unknown rank may be
    # 100, 150 or 200. Belots are not among `KINDS`.
    worths = [worths_of((item.claim, item.detail)) for item in named if item.claim in KINDS]
    for total in totals:
        if not total.breakdowns():
            template = _(
                "no sequences and fours that {seat} can hold make {points}; a bare figure is "
                "their total, without belots"
            )
            raise node.error(say(template, seat=total.by, points=total.points))
        # In `tierce + quarte + 70`, the 70 may be their sum or further declarations. So a total is
        # refused if two or more other items, at any of their worths, add up to it.
        others = worths + [{other.points} for other in totals if other is not total]
        if len(others) > 1 and total.points in map(sum, itertools.product(*others)):
            template = _(
                "{text} may be the sum of the other declarations, or more of them; "
                "leave it out, or name what made it"
            )
            raise node.error(template.format(text=quoted(total.words)))
    # Some way of breaking all the totals down must fit in the cards beside the named declarations.
    ways = itertools.product(*(total.breakdowns() for total in totals))
    if not any(can_be_held([*named, *itertools.chain(*parts)]) for parts in ways):
        raise too_many


def memory_data(memory: Memory) -> dict[str, Any]:
    """Return a memory's keys in the standard form. The caller leaves out those that are None."""
    hands = {
        seat: " ".join(card for holder, card in memory.hands if holder is seat) for seat in SEATS
    }
    said: dict[Seat | Team, list[str]] = {}
    for item in memory.declared or ():
        text = phrase_text(item.claim, item.detail)
        # A declaration known only as "a hundred" (a quinte or a four) is written `100`. That alone
        # would be read back as a total, which may be two quartes, so it gets the count `1 x`.
        is_bare_figure = (item.claim, item.detail) == (Claim.QUINTE, Detail(hundred=True))
        said.setdefault(item.by, []).append(f"1 x {text}" if is_bare_figure else text)
    for total in memory.declared_totals:
        said.setdefault(total.by, []).append(str(total.points))
    declared = {by: " + ".join(phrases) for by, phrases in said.items()} or "none"
    totals: dict[str, Any] = {key: dict(figures) for key, figures in memory.totals.items()}
    if len(memory.capots) == 1:  # only one possibility is left, so the capot is known
        totals["capot"] = memory.capots[0] or "none"
    return {
        "dealer": memory.dealer,
        "partial": True,
        "bids": " ".join(map(str, memory.calls)) or None,
        "contract": str(memory.bid) if memory.bid and not memory.calls else None,
        "hands": {seat: cards for seat, cards in hands.items() if cards} or None,
        "declared": None if memory.declared is None else declared,
        "tricks": [line for trick in memory.tricks for line in trick_lines(trick)] or None,
        "totals": totals or None,
    }


def trick_lines(trick: RememberedTrick) -> list[str]:
    """Return a trick's line of `tricks`, after a line of `...` if a gap comes before it."""
    cards = " ".join(str(move or UNKNOWN) for move in trick.moves)
    line = f"{trick.leader}:{cards}" if trick.leader else cards
    return [GAPS[0], line] if trick.after_gap else [line]
