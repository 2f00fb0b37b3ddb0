"""A wrong answer as a `Case`: its traits, its words and its scenario."""

import functools
import hashlib
import json
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ...notation.cards import CARDS, cards_of, mask_of
from ...notation.points import Pair
from ...notation.words import BIDS, CONTRACTS, SEATS, Team
from ...rules import tricks
from ...rules.belot import marriages
from ...rules.cards import EIGHT, NO_TRUMPS, SEVEN, TRUMPS, beaters, rank_cards, suit_cards, suit_of
from ...rules.options import Rules, options_of
from ...scenario.model import Expectation, Scenario
from ...scenario.patterns import pattern_of
from ...scenario.writer import record
from ...table import events as ev
from ...table.view import View
from ..findings import Case, with_offer
from ..traits import BELOT, DECLARATION, MOVE, Trait, Traits, deal_traits, move_traits, trick_traits
from .kinds import SHEET, Answer, Bonuses, Calls, Cards, Question, Score, TrickWinner
from .positions import Numbers, Position, codes_in
from .program import line_of

ROUNDING = "rounding"
_DUTIES = ("follow suit", "raise", "ruff", "overruff", "underruff")


def _on_table(at: Position, cards: Numbers) -> tuple[ev.CardPlayed, ...]:
    number = at.cards.index(cards[0]) // 4 + 1 if cards else 0
    return tuple(ev.CardPlayed(number, SEATS[at.holder(card)], CARDS[card]) for card in cards)


@functools.lru_cache(maxsize=16384)
def traits_of(question: Question, rules: Rules) -> Traits:
    at, options = question.position, options_of(rules)
    if isinstance(question, TrickWinner):
        return trick_traits(BIDS[at.bid.contract], [CARDS[c] for c in at.cards[-4:]])
    if isinstance(question, Bonuses):
        events = at.played(rules).events
        played = [event for event in events if not isinstance(event, ev.DealScored | ev.MatchWon)]
        return deal_traits(played, 0).union(_worthless(at))
    if isinstance(question, Score):
        sheet, correct = question.sheet(options), question.correct(options)
        figures = sheet.declarations, sheet.belots, sheet.raw, sheet.points, sheet.hanging
        scored = ev.DealScored(sheet.outcome, *figures, correct["score"], sheet)
        won = [ev.MatchWon(team, scored.score) for team in Team if team == correct["winner"]]
        return deal_traits([question.contract, scored, *won], rules.target)
    seats = [SEATS[(at.dealer + 1 + place) % 4] for place in range(len(at.calls) + 1)]
    bids = tuple(ev.BidMade(seats[place], BIDS[call]) for place, call in enumerate(at.calls))
    legal = question.correct(options)["legal"]
    view = View(seats[-1], (), legal, SEATS[at.dealer], bids, None, (), at.score, 0, rules, ())
    if isinstance(question, Calls):
        return move_traits(view) | {Trait(MOVE, f"the auction {'goes on' if legal else 'is over'}")}
    contract = ev.ContractSet(BIDS[at.bid.contract], SEATS[at.bid.declarer], at.bid.multiplier)
    view = view._replace(seat=SEATS[at.turn], hand=cards_of(at.hand), contract=contract)
    choices = (Trait(MOVE, text) for text in _choices(at, mask_of(legal)))
    return move_traits(view._replace(trick=_on_table(at, at.table))).union(choices)


def _worthless(at: Position) -> Iterator[Trait]:
    """What looks like a bonus and is none, and so is in no event."""
    if any(marriages(hand) & ~TRUMPS[at.bid.contract] for hand in at.hands):
        yield Trait(BELOT, "king and queen of a plain suit")
    if any(not rank_cards(rank) & ~hand for hand in at.hands for rank in (SEVEN, EIGHT)):
        yield Trait(DECLARATION, "four sevens or four eights")


def _duties(at: Position, cards: int) -> set[str]:
    """Those that rule out these cards."""
    contract, trick = at.bid.contract, at.trick(at.table)
    return {_DUTIES[tricks.broken_duty(contract, trick, at.hand, c)] for c in codes_in(cards)}


def _choices(at: Position, legal: int) -> Iterator[str]:
    """Where a hand has no choice to get wrong, a right answer says nothing."""
    if not at.table:
        return
    contract, trick = at.bid.contract, at.trick(at.table)
    yield from (f"the player must {duty}" for duty in _duties(at, at.hand & ~legal))
    if 0 != legal & beaters(contract, trick.best) != legal:
        yield "the player is free to win or not"
    if contract < NO_TRUMPS and 0 != legal & TRUMPS[contract] != legal:
        yield "the player is free to trump or not"


def symptoms(question: Question, figure: str, answer: Answer, rules: Rules) -> set[str]:
    """The ways in which an answer is wrong, where those tell one fault from another."""
    at, correct = question.position, question.correct(options_of(rules))
    if isinstance(question, Score):
        given = [name for name in SHEET[1:] if name in answer]
        gaps = [gap for name in given for gap in _gaps(answer[name], correct[name])]
        near = figure in given and max(gaps) <= 1 and at.bid.multiplier == 1
        return {ROUNDING} if near else set()
    if isinstance(question, Bonuses):
        return set()
    if isinstance(question, TrickWinner):
        suit = next(suit_of(c) for c in at.cards[-4:] if at.holder(c) == answer["winner"].code)
        trick = at.trick(at.cards[-4:])
        return {"rank" if suit == suit_of(trick.best) else "led" if suit == trick.suit else "other"}
    extra, lacking = set(answer["legal"]), set(correct["legal"])
    extra, lacking = extra - lacking, lacking - extra
    if isinstance(question, Calls):
        if not answer["legal"] or not correct["legal"]:
            return {"ends late" if extra else "ends early"}
        sides = ("allows", extra), ("refuses", lacking)
        return {f"{verb} {'a bid' if c in CONTRACTS else c}" for verb, own in sides for c in own}
    if not at.table:
        return {"a lead"}
    follows = bool(at.hand & suit_cards(suit_of(at.table[0])))
    partner = at.trick(at.table).winner == at.turn ^ 2
    strict = {f"refuses {follows} {partner and not follows}"} if lacking else set()
    return strict | _duties(at, mask_of(extra) & at.hand)


def _gaps(ours: Pair | int, theirs: Any) -> list[int]:
    if isinstance(ours, Pair):
        return [abs(a - b) for a, b in zip(ours, theirs, strict=True)]
    return [abs(ours - theirs)]


def size_of(question: Question) -> int:
    """How much a reader has to take in."""
    at = question.position
    if isinstance(question, Score):
        bonuses = sum(map(bool, (*question.takings.declarations, *question.takings.belots)))
        extras = bool(at.hanging) + at.bid.multiplier // 2 + (8 in question.takings.tricks)
        return 2 * (bonuses + extras) + sum(map(bool, at.score))
    if isinstance(question, Bonuses):
        return sum(map(int.bit_count, at.bonus_cards()))
    if isinstance(question, Cards):
        return at.hand.bit_count() + 2 * len(at.table)
    if isinstance(question, TrickWinner):
        return 8 * len(at.cards) + sum(card % 8 for card in at.cards[-4:])
    return len(at.calls)


def told(question: Question) -> str:
    """The question in a line."""
    at, fields = question.position, question.message()
    if isinstance(question, Calls):
        after = f"after {' '.join(fields['bids'])}" if at.calls else "first"
        return f"{fields['seat']} to call {after}"
    parts = [str(BIDS[at.bid.contract])]
    if isinstance(question, Cards | TrickWinner):
        parts += [" ".join(f"{e['seat']}:{e['card']}" for e in fields["trick"]) or "a lead"]
        parts += [f"{fields['seat']} holds {' '.join(fields['hand'])}"] if "hand" in fields else []
    elif isinstance(question, Score):
        parts[0] += (
            f" by {fields['declarer']}" + ("", " contra", " recontra")[at.bid.multiplier // 2]
        )
        pairs = {key: Pair(**fields[key]) for key in ("cards", "declarations", "belots", "score")}
        parts += [f"{key} {pair}" for key, pair in pairs.items() if any(pair)]
        parts += [f"{key} {fields[key]}" for key in ("capot", "hanging") if fields[key]]
    else:
        shown = zip(SEATS, map(cards_of, at.bonus_cards()), strict=True)
        parts += [f"{seat} holds {' '.join(cards)}" for seat, cards in shown if cards]
    return ", ".join(parts)


def _text(value: object) -> str:
    is_moves = isinstance(value, tuple) and not isinstance(value, Pair)
    return " ".join(value) or "nothing" if isinstance(value, tuple) and is_moves else str(value)


def _data(answer: Answer) -> dict[str, Any]:
    return {figure: ev.plain(value) for figure, value in answer.items()}


def case_of(question: Question, figure: str, answer: Answer, rules: Rules) -> Case:
    correct, line = question.correct(options_of(rules)), line_of(question.message())
    asked = {name: correct[name] for name in answer}
    return Case(
        figure,
        traits_of(question, rules),
        _text(answer[figure]),
        _text(correct[figure]),
        told(question),
        size_of(question),
        hashlib.blake2b(line.encode(), digest_size=4).hexdigest(),
        functools.partial(_as_ruled, question, rules),
        question=question.type,
        record={"question": json.loads(line), "answer": _data(answer), "correct": _data(asked)},
    )


def _as_ruled(question: Question, rules: Rules) -> Scenario:
    deal = question.position.played(rules)
    ruled = record(deal)
    if isinstance(question, TrickWinner):
        won = [event for event in deal.events if isinstance(event, ev.TrickWon)][-1]
        script = evolve(ruled.deals[0], expect=(Expectation("events", pattern_of(won)),))
        return evolve(ruled, deals=(script,))
    return with_offer(ruled, deal) if isinstance(question, Calls | Cards) else ruled
