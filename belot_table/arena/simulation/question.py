"""A `Question` is what a simulation is asked. `new_question` checks it, and works out its arms."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from attrs import evolve, frozen

from ...rules.cards import FIRST_DEALER, NOBODY
from ...rules.options import Rules
from ...rules.random_numbers import branch
from ...scenario.model import (
    CardScript,
    Scenario,
    ScriptedMove,
    SketchScript,
    in_order,
)
from ...scenario.other_rules import with_auction
from ...scenario.patterns import (
    Pattern,
    own_event_classes,
    parse_pattern,
    parse_unchecked,
    read_seats,
)
from ...scenario.places import ScenarioError
from ...scenario.sketches import held_and_barred
from ...support.errors import BelotError, NotationError, printable, quoted, unknown
from ...table.deal import Deal
from ...table.events import EVENT_TYPES, own_events
from ...table.hands import Hands, hands_of_stream, stream_key
from ...table.listeners.base import Listener
from ...table.listeners.house_rules import HouseRule
from ...table.listeners.loader import house_rules_of
from ...table.notation.cards import Card, cards_of, mask_of
from ...table.notation.moves import Move, Words, is_lay_down, read_move
from ...table.notation.points import Pair
from ...table.notation.words import CONTRACTS, SEATS, Bid, Seat
from ..jobs import Engine, Settings, pick_engine
from .deal_patterns import DealPattern, parse_deal_pattern
from .played import FACTS, Played
from .subjects import NO_VALUE, SUBJECTS
from .uniform_deals import KnownCards, deal_uniformly, deals_that_fit, later_stream, ways_to_deal

_MOST_ARMS, _MOST_PATTERNS, _MOST_SPLITS = 18, 50, 2
AnyPattern = Pattern | DealPattern


@frozen
class Side:
    """A Side is the terms on which an arm is played."""

    rules: Rules
    house_rules: tuple[str, ...] = ()
    """The rules' names, as `file.py:Class`, since a worker loads them for itself."""
    withholding: tuple[Seat, ...] = ()
    """These seats announce no declaration."""

    def __str__(self) -> str:
        names = ", ".join(name.rpartition(":")[2] for name in self.house_rules)
        silent = "".join(self.withholding)
        parts = (
            str(self.rules),
            names and f"with {names}",
            silent and f"with {silent} withholding",
        )
        return printable(" ".join(filter(None, parts)))


@frozen
class ArmPlan:
    """An ArmPlan says how to play one arm."""

    name: str
    side: Side
    moves: tuple[Move | Words, ...]
    """The scripted moves, and then any move that is tried. The bots play on from there."""
    scripted: int
    """The number of those moves that the scenario has."""
    engine: Engine

    @property
    def tried_contract(self) -> Bid | None:
        """The move that is tried, if it names a contract."""
        tried = (move.action for move in self.moves[self.scripted :] if isinstance(move, Move))
        return next((Bid(action) for action in tried if action in CONTRACTS), None)


@frozen(kw_only=True)
class Question:
    """A Question has all that the deals of a simulation depend on, and what to count in them."""

    settings: Settings
    """The bots and the seed, with the house rules of all the arms."""
    known: KnownCards
    dealer: Seat | None
    """This is None if the dealer rotates."""
    score: Pair
    hanging: int
    arms: tuple[ArmPlan, ...]
    counted: dict[str, AnyPattern]
    given: dict[str, AnyPattern]
    unless: dict[str, AnyPattern]
    """Each of these three has its patterns by their text, as it was typed."""
    natural_calls: bool
    """If true, only those deals are kept in which the bots would make the scripted calls."""
    by: dict[str, AnyPattern | None]
    """The figures are also split by these measures. One of `played.FACTS` has no pattern."""
    means: dict[str, AnyPattern | None]
    whole_match: bool
    """If true, the match is played on after each deal, to see who wins it."""
    trying: Seat | None
    """The seat whose move is tried."""

    @property
    def patterns(self) -> list[AnyPattern]:
        kinds = self.counted, self.given, self.unless, self.by, self.means
        return [pattern for kind in kinds for pattern in kind.values() if pattern]

    def measure(self, text: str, played: Played) -> Any:
        """Return each deal's value of one of `by` or `means`, which is NO_VALUE if it has none."""
        if pattern := (self.by | self.means)[text]:
            return played.matches[:, self.patterns.index(pattern)]
        return np.where(played.facts[text] == NOBODY, NO_VALUE, played.facts[text])

    @property
    def cards_key(self) -> int:
        return stream_key(self.settings.seed, "simulation")

    def dealer_of(self, number: int) -> Seat:
        """Return the dealer of the deal with this number, from 0."""
        return self.dealer or SEATS[(FIRST_DEALER + number) % 4]

    def is_asked_to_agree(self, seat: int) -> bool:
        """Tell whether `natural_calls` tests this seat. It tests none whose five cards are
        fixed."""
        return self.natural_calls and self.known.early[seat].bit_count() < 5


def hands_of_later_deal(key: int, number: int, later: int) -> Hands:
    """Return the cards of a later deal of the match that follows deal `number`."""
    return hands_of_stream(later_stream(key, number, later))


def hands_of_deal(known: KnownCards, key: int, number: int) -> Hands:
    """Return the cards of the deal with this number, from 0, with the auction's five first."""
    hands, first_five = [0, 0, 0, 0], [0, 0, 0, 0]
    deal_uniformly(known, ways_to_deal(known), branch(key, number), hands, first_five)
    return {
        seat: cards_of(five) + cards_of(hand ^ five)
        for seat, hand, five in zip(SEATS, hands, first_five, strict=True)
    }


def new_question(
    scenario: Scenario,
    settings: Settings,
    *,
    count: Sequence[str],
    given: Sequence[str],
    unless: Sequence[str],
    tries: Sequence[str],
    versus: Rules | None,
    with_rules: tuple[str, ...],
    withhold: str | None,
    natural_calls: bool,
    by: Sequence[str],
    mean: Sequence[str],
    whole_match: bool,
    engine: str | None,
) -> Question:
    """Return the question, or refuse one that can't be answered. `settings` are the first arm's."""
    script = _open_script(scenario)
    if len(by) > _MOST_SPLITS:
        raise BelotError(f"give --by at most {_MOST_SPLITS} times")
    if words := [text for text in mean if FACTS.get(text, int) is not int]:
        raise BelotError(f"{words[0]} is no number, so it has no mean; give it as --by")
    sides = [Side(settings.rules, settings.house_rules)]
    if versus or with_rules or withhold:
        silent = read_seats(withhold, scenario.players) if withhold else ()
        sides.append(Side(versus or settings.rules, settings.house_rules + with_rules, silent))
    code = [house_rules_of(side.house_rules) for side in sides]
    _require_named_rules(scenario, code[0])
    tried = [_read_try(text, scenario) for text in tries]
    if len(tried) * len(sides) > _MOST_ARMS:
        raise BelotError(f"that makes {len(tried) * len(sides)} arms; give at most {_MOST_ARMS}")
    if len({*tried}) < len(tried):
        raise BelotError("a move is tried twice; give each once")
    scripts = [with_auction(script, scenario.dealer, side.rules) for side in sides]
    known = _known_cards(scripts, scenario.dealer, sides)
    if natural_calls and not script.steps:
        raise BelotError("--natural-calls tests a scenario's calls; give `bids` or `contract`")
    arms, trying = [], None
    choices: Sequence[Move | None] = tried
    for move, (side, own_script, rules) in itertools.product(
        choices or [None], zip(sides, scripts, code, strict=True)
    ):
        moves = [step.move for step in in_order(own_script)]
        _require_usual_duties([*moves, move], rules)
        start = _first_deal(scenario, known, side, rules, own_script)
        if move:
            trying = start.turn
            _require_always_legal(move, start, own_script, known)
        name = " under ".join(
            map(str, filter(None, [move, side if sides[1:] or not move else None]))
        )
        played = (*moves, move) if move else tuple(moves)
        arms.append(
            ArmPlan(name, side, played, len(moves), _engine(settings, side, played, engine))
        )
    has_moves = bool(script.steps or tried)
    patterns = [_patterns(texts, scenario, any(code)) for texts in (count, given, unless)]
    return Question(
        settings=evolve(settings, house_rules=sides[-1].house_rules),
        known=known,
        dealer=scenario.dealer if scenario.names_dealer or has_moves else None,
        score=scenario.score,
        hanging=scenario.hanging,
        arms=tuple(arms),
        counted=patterns[0],
        given=patterns[1],
        unless=patterns[2],
        natural_calls=natural_calls,
        by=_measures(by, scenario, any(code)),
        means=_measures(mean, scenario, any(code)),
        whole_match=whole_match,
        trying=trying,
    )


def _open_script(scenario: Scenario) -> SketchScript:
    """Return the scenario's deal as a sketch that expects nothing, or refuse another kind."""
    script = scenario.deals[0]
    if scenario.deals[1:]:
        raise ScenarioError(scenario.place, "a simulation starts from one deal; this is a match")
    if not isinstance(script, CardScript):
        message = (
            "a simulation starts from cards and moves; leave out `partial`, `totals` or `written`"
        )
        raise ScenarioError(scenario.place, message)
    if ending := script.laying_down or script.finish:
        message = "the bots of the simulation play the rest; leave out `lay down` and `finish`"
        raise ScenarioError(ending.place, message)
    if isinstance(script, SketchScript):
        return evolve(script, expect=())
    listed = {seat: [(card, script.place) for card in hand] for seat, hand in script.hands.items()}
    parts = {"steps": script.steps, "words": script.words, "contract": script.contract}
    return SketchScript(hands=script.hands, listed=listed, place=script.place, **parts)  # type: ignore[arg-type]


def _require_named_rules(scenario: Scenario, given: Sequence[type[Listener]]) -> None:
    for name in scenario.house_rules:
        if name not in [rule.__name__ for rule in given]:
            message = f"this needs the house rule {quoted(name)}; give --house-rule FILE.py:Class"
            raise ScenarioError(scenario.place, message)


def _read_try(text: str, scenario: Scenario) -> Move:
    if is_lay_down(text):
        raise BelotError("`lay down` can't be tried; try a call or a card")
    return read_move(text, None, scenario.players)


def _known_cards(scripts: Sequence[SketchScript], dealer: Seat, sides: list[Side]) -> KnownCards:
    """Return what the script says of the hands, so that its moves are legal on every side."""
    for script, side in zip(scripts, sides, strict=True):
        rule_sets = [side.rules, *(other.rules for other in sides)]
        held, barred = held_and_barred(script, dealer, rule_sets)
    listed = [[card for card, _place in script.listed.get(seat, ())] for seat in SEATS]
    early, late = [mask_of(hand[:5]) for hand in listed], [mask_of(hand[5:]) for hand in listed]
    return KnownCards(*((s, e, n, w) for s, e, n, w in (held, barred, early, late)))


def _require_usual_duties(
    moves: Sequence[Move | Words | None], rules: Sequence[type[Listener]]
) -> None:
    """Refuse a fixed card under a rule on legal cards, since the deals that fit it are unknown."""
    if any(isinstance(move, Move) and isinstance(move.action, Card) for move in moves):
        for rule in rules:
            if getattr(rule, "legal_cards", HouseRule.legal_cards) is not HouseRule.legal_cards:
                raise BelotError(
                    f"{rule.__name__} changes which cards are legal, so the deals that fit a "
                    "played card are not known; fix only the hands and the calls"
                )


def _first_deal(
    scenario: Scenario,
    known: KnownCards,
    side: Side,
    rules: Sequence[type[Listener]],
    script: SketchScript,
) -> Deal:
    """Return one of the deals that fit, played as far as the script goes."""
    deal = Deal(
        hands_of_deal(known, 0, 0),
        dealer=scenario.dealer,
        rules=side.rules,
        score=scenario.score,
        hanging=scenario.hanging,
        house_rules=rules,
    )
    for step in in_order(script):
        if refused := deal.why_illegal(step.move):
            raise ScenarioError(step.place, refused.cause)
        deal.push(step.move)
    return deal


def _require_always_legal(move: Move, start: Deal, script: SketchScript, known: KnownCards) -> None:
    """Refuse a move to try, unless it is legal in every deal that fits. `start` is one of them."""
    if isinstance(move.action, Card) and start.contract and start.turn:
        longer = evolve(script, steps=(*script.steps, ScriptedMove(move)))
        try:
            held, barred = held_and_barred(longer, start.dealer, [start.rules])
        except ScenarioError:
            share = 0.0
        else:
            s, e, n, w = (a | b for a, b in zip(barred, known.barred, strict=True))
            narrowed = KnownCards((held[0], held[1], held[2], held[3]), (s, e, n, w))
            share = deals_that_fit(narrowed) / deals_that_fit(known)
        if 0 < share < 1:
            raise BelotError(
                f"can't try {move}: {start.turn.full_name} may play it in only some of the deals "
                f"that fit; list it under `hands`, with enough of that hand to make it legal"
            )
    if refused := start.why_illegal(move):
        raise BelotError(f"can't try {move}: {refused.cause}")


def _engine(
    settings: Settings, side: Side, moves: Sequence[Move | Words], asked: str | None
) -> Engine:
    has_words = bool(side.withholding) or any(move.claims for move in moves)
    if has_words and asked == "kernel":
        raise BelotError("the kernel's players announce all that they may; use the table engine")
    return pick_engine(evolve(settings, house_rules=side.house_rules), asked, has_words)


def _patterns(
    texts: Sequence[str], scenario: Scenario, has_rules: bool, *, may_measure: bool = False
) -> dict[str, AnyPattern]:
    if len(texts) > _MOST_PATTERNS:
        raise BelotError(f"give at most {_MOST_PATTERNS} patterns of a kind")
    patterns: dict[str, AnyPattern] = {}
    for text in texts:
        if on_deal := parse_deal_pattern(text, scenario.players, may_measure=may_measure):
            patterns[text] = on_deal
            continue
        name = parse_unchecked(text, scenario.players).event
        if name not in EVENT_TYPES and not (has_rules and own_event_classes(name)):
            known = [*EVENT_TYPES, *SUBJECTS, *(own_events() if has_rules else ())]
            error = unknown("event", name, [*known, *FACTS] if may_measure else known)
            raise NotationError(f"{error}. A house rule's own event needs --house-rule or --with")
        patterns[text] = parse_pattern(text, scenario.players)
    return patterns


def _measures(
    texts: Sequence[str], scenario: Scenario, has_rules: bool
) -> dict[str, AnyPattern | None]:
    others = [text for text in texts if text not in FACTS]
    patterns = _patterns(others, scenario, has_rules, may_measure=True)
    return {text: patterns.get(text) for text in texts}
