"""Turn the tree of a YAML or JSON document into a `Scenario`, or say what is wrong with it.

This module reads the top-level keys and decides what kind of script each deal is. The keys with a
syntax of their own are read by its neighbours, such as `lines`, `figures` and `expectations`.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import partial
from typing import IO, Any

from attrs import asdict, evolve

from ..rules.options import ARENA, OPTIONS, Rules, profile
from ..support.language import N_, _
from ..support.typed_text import truth, whole_number
from ..table.hands import Misdeal, check_hands
from ..table.notation.cards import Card
from ..table.notation.moves import read_bare, read_token
from ..table.notation.names import naming
from ..table.notation.players import Players, read_seat
from ..table.notation.points import Pair
from ..table.notation.words import SEATS, TEAMS, Bid, Seat
from .auctions import ContractLine, read_contract_line
from .expectations import check_offers, read_expect
from .figures import given_totals, read_totals, read_written, refuse_unwritten
from .finishing import read_finish
from .formats import documents
from .keys import KEYS, forms_of
from .lines import read_figures, read_line, read_points, read_signed_points
from .meta import read_meta
from .model import (
    FORMAT,
    CardScript,
    Expectation,
    Finish,
    LayingDown,
    PartialScript,
    Scenario,
    Script,
    ScriptedMove,
    SketchScript,
    TotalsScript,
    WrittenScript,
    hands_of,
)
from .nodes import Entries, Node, Text, entries_of, is_null, items_of, one_of, text_of, tree_of
from .other_rules import dealt_by, with_auction
from .own_events import refuse_misspelt_events
from .partial_text import read_memory
from .places import Place, ScenarioError
from .players import read_players
from .sketches import complete
from .tricks import read_tricks

DEAL_KEYS = (
    "dealer",
    "hands",
    "bids",
    "contract",
    "tricks",
    "finish",
    "totals",
    "written",
    "expect",
)
_MATCH_KEYS = ("dealer", "expect")
"""The keys of a deal that may also stand beside `deals`."""
FREE_KEYS = ("meta", "$schema")
"""The keys that may hold anything."""
_META_HINT = N_("Put fields of your own under `meta`")
_read_key = one_of(N_("key"), KEYS, _META_HINT)
_read_deal_key = one_of(
    N_("key of a deal"),
    (*DEAL_KEYS, *FREE_KEYS),
    N_("Keys such as `sketch` and `rules` stand beside `deals`, and your own go under `meta`"),
)
_read_rules_key = one_of(N_("option"), ("profile", *OPTIONS))
Override = Callable[[Rules], Rules]
"""An Override takes a file's own rules, and returns the rules to play it by."""


class OpenCards(Enum):
    """OpenCards says where a deal may leave cards out, although it does not say `sketch: true`."""

    NONE = auto()
    BEFORE_PLAY = auto()
    """A deal with no tricks is taken as a sketch."""
    ANY = auto()
    """Every deal is taken as a sketch, and its cards are left for the caller to fill in."""


def read_all(
    stream: IO[bytes],
    file: str,
    override: Override | None = None,
    open_cards: OpenCards = OpenCards.NONE,
) -> Iterator[Scenario | ScenarioError]:
    """Yield each scenario of a file, or in its place the reason why it can't be read."""
    is_empty = True
    for document in documents(stream, file):
        is_empty = False
        try:
            yield (
                document
                if isinstance(document, ScenarioError)
                else _read_scenario(document, override, open_cards)
            )
        except ScenarioError as error:
            error.start = document.place
            yield error
    if is_empty:
        yield ScenarioError(Place(file), _("the file is empty; a scenario needs at least `hands`"))


def read_data(data: Mapping[str, Any], rules: Rules) -> Scenario:
    """Read a scenario from data, such as a form's. An error's `key` is the key at fault."""
    return _read_scenario(tree_of(data), lambda _file_rules: rules, OpenCards.NONE)


def names_rules(root: Node) -> bool:
    """Tell whether a readable scenario has the key `rules`."""
    return "rules" in _without_nulls(entries_of(root, _read_key, ""))


def _without_nulls(entries: dict[str, Node]) -> dict[str, Node]:
    """Return the entries whose values are neither null nor blank."""
    return {key: node for key, node in entries.items() if not is_null(node)}


def _read_scenario(root: Node, override: Override | None, open_cards: OpenCards) -> Scenario:
    _check_format(root)
    keys = _without_nulls(
        entries_of(root, _read_key, N_("keys such as `hands:`, `bids:` and `tricks:`"))
    )
    players = read_players(keys.get("players"))
    with naming(players):
        scenario = _read_keys(root, keys, players, override, open_cards)
    refuse_misspelt_events(scenario)
    return scenario


def _read_keys(
    root: Node,
    keys: dict[str, Node],
    players: Players,
    override: Override | None,
    open_cards: OpenCards,
) -> Scenario:
    seat_named = partial(read_seat, players=players)
    dealer = text_of(keys["dealer"], seat_named) if "dealer" in keys else Seat.W
    score = read_figures(keys["score"], players, read_signed_points) if "score" in keys else {}
    is_match = "deals" in keys
    sketch = "sketch" in keys and text_of(keys["sketch"], truth)
    seed = text_of(keys["seed"], whole_number) if "seed" in keys else 0
    file_rules = _read_rules(keys["rules"]) if "rules" in keys else ARENA
    rules = override(file_rules) if override else file_rules
    scripts: list[Script] = []
    is_partial = "partial" in keys and text_of(keys["partial"], truth)
    # Advice in the auction needs only the seat's own cards, whatever stands for the rest.
    if (
        is_partial
        and open_cards is OpenCards.BEFORE_PLAY
        and not keys.keys() & {"tricks", "declared", "totals"}
    ):
        is_partial = False
    if "declared" in keys and not is_partial:
        raise keys["declared"].error(_("`declared` is for a deal from memory; add `partial: true`"))
    usual_dealer = dealer
    for number, (owner, deal) in enumerate(_deals(keys) if is_match else [(root, keys)]):
        named = text_of(deal["dealer"], seat_named) if "dealer" in deal else None
        deal_dealer = named or usual_dealer
        usual_dealer = deal_dealer.next
        if not number:
            if "dealer" in keys and deal_dealer is not dealer:
                message = _("the match and its first deal name different dealers; keep one")
                raise deal["dealer"].error(message)
            dealer = deal_dealer
        is_before_play = open_cards is OpenCards.BEFORE_PLAY and "tricks" not in deal
        is_sketch = sketch or is_before_play or open_cards is OpenCards.ANY
        if is_partial:
            script: Script = _read_partial(root, keys, sketch, rules, players)
        else:
            script = _read_script(owner, deal, deal_dealer, is_sketch, rules, players)
        if named and number:
            script = evolve(script, dealer=named)
        if isinstance(script, SketchScript) and open_cards is not OpenCards.ANY:
            script = _completed(evolve(script, seed=seed), deal_dealer, number, rules, file_rules)
        if is_match and "meta" in deal:
            script = evolve(script, meta=read_meta(deal["meta"]))
        scripts.append(script)
    expect = _read_match_expect(keys["expect"], players) if is_match and "expect" in keys else ()
    if isinstance(scripts[-1], WrittenScript):
        refuse_unwritten(expect)
    # The bots know no score below zero, and only a deal with cards reaches them.
    has_cards = is_partial or any(any(hands_of(script).values()) for script in scripts)
    if has_cards and min(score.values(), default=0) < 0:
        raise keys["score"].error(
            _("a score below zero is taken only where every deal has `totals` or `written`")
        )
    return Scenario(
        title=text_of(keys["title"], str) if "title" in keys else None,
        rules=rules,
        players=players,
        house_rules=_read_names(keys["house_rules"]) if "house_rules" in keys else (),
        score=Pair(*(score.get(team, 0) for team in TEAMS)),
        hanging=text_of(keys["hanging"], read_points) if "hanging" in keys else 0,
        dealer=dealer,
        names_dealer="dealer" in keys or (is_match and "dealer" in next(_deals(keys))[1]),
        deals=tuple(scripts),
        expect=expect,
        meta=read_meta(keys["meta"]) if "meta" in keys else None,
        place=root.place,
    )


def _check_format(root: Node) -> None:
    """Refuse an unknown format. This comes first, since a later format may have unknown keys."""
    items = root.items if isinstance(root, Entries) else []
    for key, value in zip(items[::2], items[1::2], strict=True):
        if (
            isinstance(key, Text)
            and key.value.casefold() in forms_of("format")
            and not is_null(value)
        ):
            number = text_of(value, whole_number)
            if number > FORMAT:
                raise value.error(
                    _(
                        "format {number} is newer than this release reads ({newest}); upgrade "
                        "belot-table"
                    ).format(number=number, newest=FORMAT)
                )
            if number < 1:
                raise value.error(
                    _("there is no format {number}; write {newest}").format(
                        number=number, newest=FORMAT
                    )
                )


def _read_rules(node: Node) -> Rules:
    if isinstance(node, Text):
        return text_of(node, Rules.parse)
    entries = entries_of(node, _read_rules_key, "{profile: classic, belot_on_ruff: lost}")
    base = text_of(entries.pop("profile"), profile) if "profile" in entries else Rules()
    return base.replace(
        **{name: text_of(value, OPTIONS[name].read) for name, value in entries.items()}
    )


def _read_match_expect(node: Node, players: Players) -> tuple[Expectation, ...]:
    expect = read_expect(node, players)
    for expectation in expect:
        if expectation.key == "legal":
            raise ScenarioError(
                expectation.place, _("`legal` is for one deal; move it into that deal")
            )
    return expect


def _read_names(node: Node) -> tuple[str, ...]:
    return tuple(text_of(item, str) for item in items_of(node))


def _deals(keys: dict[str, Node]) -> Iterator[tuple[Node, dict[str, Node]]]:
    """Yield the node and the keys of each deal in `deals`."""
    for key in DEAL_KEYS:
        if key in keys and key not in _MATCH_KEYS:
            raise keys[key].error(
                _("`{key}` can't stand beside `deals`; move it into a deal").format(key=key)
            )
    items = items_of(keys["deals"])
    if not items:
        raise keys["deals"].error(_("`deals` is empty; list at least one deal"))
    for item in items:
        entries = entries_of(item, _read_deal_key, N_("`- hands:`, `bids:` and `tricks:`"))
        yield item, _without_nulls(entries)


def _read_script(
    owner: Node, keys: dict[str, Node], dealer: Seat, sketch: bool, rules: Rules, players: Players
) -> Script:
    """Read one deal that is not from memory. `owner` is the mapping that has the `keys`."""
    sketch = sketch and not keys.keys() & {"totals", "written"}
    read_bid = partial(read_token, kind=Bid, players=players)
    bids = read_line(keys["bids"], read_bid, players) if "bids" in keys else []
    steps = [ScriptedMove(*bid) for bid in bids]
    passed = [step.move.action for step in steps] == [Bid.PASS] * 4
    if not (sketch or passed or keys.keys() & {"hands", "totals", "written"}):
        raise owner.error(
            _("`hands` is missing; give each seat eight cards, or add `sketch: true`")
        )
    lines = _read_hands(keys["hands"], sketch, passed, players) if "hands" in keys else {}
    contract = None
    if node := keys.get("contract"):
        if "bids" in keys:
            raise node.error(_("`contract` and `bids` both give the auction; keep one of them"))
        contract = text_of(node, partial(_read_contract, players=players)), node.place
    cards, words, laying_down = read_tricks(keys.get("tricks"), players)
    expect = read_expect(keys["expect"], players) if "expect" in keys else ()
    finish = _read_finish(keys, laying_down, expect) if "finish" in keys else None
    script = Script(
        steps=(*steps, *cards),
        words=tuple(words),
        assumed_dealer=dealer if contract or sketch else None,
        contract=contract,
        expect=expect,
        place=owner.place,
    )
    script = with_auction(script, dealer, rules)
    check_offers(script)
    common = asdict(script, recurse=False)
    if "written" in keys:
        return WrittenScript(**common, written=read_written(keys, script, players))
    if "totals" in keys:
        return TotalsScript(**common, totals=read_totals(keys, script, players))
    hands = {seat: tuple(card for card, _place in lines.get(seat, ())) for seat in SEATS}
    common |= {"hands": hands, "laying_down": laying_down, "finish": finish}
    return SketchScript(**common, listed=lines) if sketch else CardScript(**common)


def _read_contract(text: str, players: Players) -> ContractLine:
    line = read_contract_line(text, players)
    line.made_first(Seat.W)  # refuses a line that names no declarer
    return line


def _read_finish(
    keys: dict[str, Node], laying_down: LayingDown | None, expect: tuple[Expectation, ...]
) -> Finish:
    """Read `finish`, and refuse it in a deal that leaves a bot nothing to play."""
    others = keys.keys() & {"totals", "written"}
    others |= {"illegal"} & {wanted.key for wanted in expect}
    for key in sorted(others | {"lay down"} if laying_down else others):
        message = _("`finish` has nothing to play after `{key}`; keep one of the two")
        raise keys["finish"].error(message.format(key=key))
    return read_finish(keys["finish"])


def _read_partial(
    root: Node, keys: dict[str, Node], sketch: bool, rules: Rules, players: Players
) -> Script:
    """Read a deal from memory, which is a scenario with `partial: true`."""
    if sketch or "deals" in keys:
        message = _("`partial` is for one deal, and makes nothing up; remove `sketch` and `deals`")
        raise keys["partial"].error(message)
    expect = read_expect(keys["expect"], players) if "expect" in keys else ()
    for expectation in expect:
        if expectation.key not in ("declarations", "belots", "points"):
            message = _("a deal from memory can expect only `declarations`, `belots` and `points`")
            raise ScenarioError(expectation.place, message)
    if "finish" in keys:
        message = _(
            "a deal from memory makes nothing up; remove `finish`, or write `sketch: true` in "
            "place of `partial`"
        )
        raise keys["finish"].error(message)
    if "written" in keys:
        raise keys["written"].error(_("a deal from memory takes `totals`, and no `written`"))
    totals = given_totals(keys["totals"]) if "totals" in keys else {}
    memory = read_memory(keys, totals, rules, players)
    return PartialScript(memory=memory, expect=expect, place=root.place)


def _completed(
    script: SketchScript, dealer: Seat, number: int, rules: Rules, file_rules: Rules
) -> Script:
    """Fill in a sketch to suit `rules` or, if no cards do, to suit the file's own rules.

    In the second case, a replay will show which move `rules` refuse. Failing that, a later deal of
    a match may suit another dealer. A house rule may choose one, so a replay judges that too.
    """
    try:
        return complete(script, dealer, [rules], script.seed, number)
    except ScenarioError as error:
        refusal = error
    if rules != file_rules:
        try:
            as_written = with_auction(script, dealer, file_rules)
            filled = complete(as_written, dealer, [file_rules], script.seed, number)
        except ScenarioError as error:
            refusal = error
        else:
            return evolve(script, hands=filled.hands)
    for other in SEATS if number and not script.dealer else ():
        if other is not dealer:
            with contextlib.suppress(ScenarioError):
                return dealt_by(script, other, rules, number)
    raise refusal


def _read_hands(
    node: Node, sketch: bool, passed: bool, players: Players
) -> dict[Seat, list[tuple[Card, Place]]]:
    entries = entries_of(
        node,
        partial(read_seat, players=players),
        N_("`S: AC TC 8C AD 7D JS 8S 7H`, one line a seat"),
    )
    lines = {seat: read_line(line, read_bare) for seat, line in entries.items()}
    hands = {seat: tuple(card for card, _place in line) for seat, line in lines.items()}
    try:
        sizes = {len(hands.get(seat, ())) for seat in SEATS}
        check_hands(hands, complete=not (sketch or (passed and sizes in ({0}, {5}))))
    except Misdeal as fault:
        place = entries.get(fault.seat, node).place
        if fault.place is not None:
            place = lines[fault.seat][fault.place][1]
        short = fault.place is None and len(hands.get(fault.seat, ())) < 8
        template = _("{fault}, or add `sketch: true`") if short else "{fault}"
        raise ScenarioError(place, template.format(fault=fault)) from None
    return lines
