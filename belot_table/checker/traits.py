"""Describe a deal, a move or a trick by its traits: facts in a player's words, such as "a capot".

The condition under which a program is wrong is made of a few traits. Baselines store the texts of
traits under `when`, and other modules name a trait by its text, so the wording may not change.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..rules import tricks
from ..rules.bits import count
from ..rules.cards import ALL_TRUMPS, NO_TRUMPS, TRUMPS, beaters, suit_cards
from ..rules.scoring import ROUNDS_UP_FROM
from ..table import events as ev
from ..table.notation.cards import Card, mask_of
from ..table.notation.words import CONTRACTS, Bid, Claim, Decider, Manner, Outcome, Team
from ..table.sheet import Sheet
from ..table.view import View

OUTCOME, CLAUSE, CONTRACT, MOVE, DECLARATION, BELOT, SHEET, MATCH, DETAIL = range(9)
"""A trait's topic. A condition names its traits in this order."""


class Trait(NamedTuple):
    topic: int
    text: str


Traits = frozenset[Trait]
_STEPS = (3, 6, 10, 20, 30, 50, 100, 200)
"""Sizes at which a program may change its ways."""
_OUTCOMES = {Outcome.HANGING: "a tie", Outcome.PASSED: "all four pass"}
_DECIDERS = {
    Decider.TRUMP: "equal sequences, one of them in trumps",
    Decider.TOP_CARD: "the top card decides between sequences",
    Decider.RANK: "rank decides between fours",
    Decider.LENGTH: "length decides between quintes",
    Decider.POINTS: "points decide the comparison",
    Decider.FOUR: "a four meets a sequence",
    Decider.UNOPPOSED: "unopposed declarations",
}
_MANNERS = {
    Manner.LED: "a belot that is led",
    Manner.FOLLOWED: "a belot that follows suit",
    Manner.RUFFED: "a belot on a ruff",
    Manner.DISCARDED: "a belot on a discard",
}


def condition_text(traits: Sequence[Trait]) -> str:
    """`made under contra`, or `inside, and the declarers have a belot`."""
    parts: list[str] = []
    for trait in sorted(traits):
        if trait.topic == CLAUSE and parts:
            parts[-1] += f" {trait.text}"
        else:
            parts.append(trait.text)
    return ", and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def deal_traits(events: Sequence[ev.Event], target: int) -> Traits:
    found = {trait for event in events for trait in _of_event(event, target)}
    belots = [e for e in events if isinstance(e, ev.BelotAnnounced | ev.BelotLost)]
    if len(belots) > 1:
        found.add(Trait(BELOT, "several belots"))
        if len({belot.seat for belot in belots}) < len(belots):
            found.add(Trait(BELOT, "two belots in one hand"))
    shown = [d for e in events if isinstance(e, ev.DeclarationsCompared) for d in e.declarations]
    for belot in belots:
        if belot.cause and any(belot.cause.card in each.cards for each in shown):
            found.add(Trait(BELOT, "a belot within a declaration"))
        if any(each.seat.team is belot.seat.team and not each.counts for each in shown):
            found.add(Trait(BELOT, "a belot of the team that loses the comparison"))
    return frozenset(found)


def _of_event(event: ev.Event, target: int) -> Iterator[Trait]:
    match event:
        case ev.ContractSet():
            yield from _of_contract(event.contract)
            yield from _of_doubling(event.multiplier)
        case ev.BelotAnnounced() | ev.BelotLost() if event.cause:
            card = "queen" if event.cause.card.rank == "Q" else "king"
            yield Trait(BELOT, _MANNERS[event.cause.manner])
            yield Trait(BELOT, f"a belot with the {card} first")
            yield Trait(BELOT, f"a belot {'in' if event.trick == 1 else 'after'} the first trick")
            yield Trait(DETAIL, f"a belot in trick {event.trick}")
            yield Trait(DETAIL, f"{event.seat.full_name} has a belot")
        case ev.ClaimRefused() | ev.DeclarationWithheld():
            yield Trait(DECLARATION, "a claim that is wrong or withheld")
        case ev.DeclarationsCompared():
            yield from _of_comparison(event)
        case ev.DealScored():
            yield Trait(OUTCOME, _OUTCOMES.get(event.outcome, event.outcome.value))
            if event.cause:
                yield from _of_sheet(event.cause)
                yield from _of_score(event, event.cause, target)
            elif event.hanging:
                yield Trait(CLAUSE, "while points hang")
            if max(event.score) >= target:
                yield Trait(MATCH, "a team has reached the target")
        case ev.MatchWon():
            yield Trait(MATCH, "the match is won")


def _of_contract(contract: Bid) -> Iterator[Trait]:
    if contract.code < NO_TRUMPS:
        yield from (Trait(CONTRACT, "a suit contract"), Trait(DETAIL, f"{contract} are trumps"))
    else:
        yield Trait(CONTRACT, "all trumps" if contract.code == ALL_TRUMPS else "no trumps")


def _of_doubling(multiplier: int) -> Iterator[Trait]:
    yield Trait(CLAUSE, "under contra" if multiplier > 1 else "without contra")
    if multiplier == 4:
        yield Trait(CLAUSE, "under recontra")


def _of_comparison(event: ev.DeclarationsCompared) -> Iterator[Trait]:
    shown = event.declarations
    for each in shown:
        yield Trait(DECLARATION, f"a {each.kind}")
        if each.kind is Claim.FOUR:
            yield Trait(DECLARATION, f"a four of {each.points}")
            yield Trait(DETAIL, f"a four of rank {each.cards[0].rank}")
            continue
        yield Trait(DECLARATION, "a sequence")
        yield Trait(DETAIL, f"a sequence to the {each.cards[-1].rank}")
        yield Trait(DETAIL, f"a sequence from the {each.cards[0].rank}")
        if len(each.cards) > 5:
            yield Trait(DECLARATION, "a run of more than five")
            yield Trait(DECLARATION, f"a run of {len(each.cards)}")
    for contest in event.cause:
        kinds = "fours" if contest.best[0].kind is Claim.FOUR else "sequences"
        yield Trait(DECLARATION, _DECIDERS.get(contest.decided_by, f"the best {kinds} tie"))
        if contest.decided_by is Decider.TIE:  # a detail, so that the kind is named if it is one
            yield Trait(DETAIL, "the best declarations tie")
    runs = [(each.seat, each.cards[0].suit) for each in shown if each.kind is not Claim.FOUR]
    cards, seats = [card for each in shown for card in each.cards], {each.seat for each in shown}
    facts = {
        "both teams declare": len({seat.team for seat in seats}) > 1,
        "both partners declare": any(seat.partner in seats for seat in seats),
        "several declarations in one hand": len(seats) < len(shown),
        "a team has several declarations": len({seat.team for seat in seats}) < len(shown),
        "two sequences in one suit": len(set(runs)) < len(runs),
        "a card in both a four and a sequence": len(set(cards)) < len(cards),
    }
    yield from (Trait(DECLARATION, text) for text, holds in facts.items() if holds)


def _of_sheet(sheet: Sheet) -> Iterator[Trait]:
    yield Trait(DETAIL, f"{sheet.declarers} are the declarers")
    yield Trait(SHEET, "a capot" if any(sheet.capot) else "no capot")
    if sheet.hanging_before:
        yield Trait(CLAUSE, "while points hang")
    for who, team in (("declarers", sheet.declarers), ("defenders", sheet.declarers.other)):
        items = {
            "a belot": sheet.belots,
            "declarations": sheet.declarations,
            "a capot": sheet.capot,
        }
        yield from (Trait(SHEET, f"the {who} have {k}") for k, v in items.items() if v.of(team))
    bonuses = {team: sheet.declarations.of(team) + sheet.belots.of(team) for team in Team}
    edge = ROUNDS_UP_FROM[sheet.contract.code] - 1
    tricks = [sheet.raw.of(team) - bonuses[team] for team in Team]
    facts = {
        "a belot": any(sheet.belots),
        "declarations": any(sheet.declarations),
        "declarations or belots": any(bonuses.values()),
        "a team with no trick has bonuses": any(sheet.capot.of(t.other) * bonuses[t] for t in Team),
        "bonuses decide the outcome": (tricks[0] > tricks[1]) != (sheet.raw.NS > sheet.raw.EW),
        "the raw totals are less than ten apart": 0 < abs(sheet.raw.NS - sheet.raw.EW) < 10,
        "the pot is written": sheet.multiplier > 1 or sheet.outcome is Outcome.INSIDE,
        "both raw totals end in 6, or 4 in all trumps": all(r % 10 == edge for r in sheet.raw),
        f"both raw totals end in {sheet.raw.NS % 10}": sheet.raw.NS % 10 == sheet.raw.EW % 10,
    }
    yield from (Trait(SHEET, text) for text, holds in facts.items() if holds)
    yield from (Trait(DETAIL, f"a raw total ends in {raw % 10}") for raw in sheet.raw)
    yield from _of_sizes(sheet)


def _of_sizes(sheet: Sheet) -> Iterator[Trait]:
    ours, theirs = sheet.raw.of(sheet.declarers), sheet.raw.of(sheet.declarers.other)
    yield Trait(DETAIL, f"the declarers' raw total ends in {ours % 10}")
    yield Trait(DETAIL, f"the defenders' raw total ends in {theirs % 10}")
    under = {"the lower raw total is": min(sheet.raw), "the raw totals' gap is": abs(ours - theirs)}
    for what, size in under.items():
        yield from (Trait(DETAIL, f"{what} under {step}") for step in _STEPS if size < step)
    bonuses = sum(sheet.declarations) + sum(sheet.belots)
    for what, size in (("the bonuses", bonuses), ("the hanging points", sheet.hanging_before)):
        yield from (
            Trait(DETAIL, f"{what} are {step} or more") for step in _STEPS[3:] if size >= step
        )


def _of_score(scored: ev.DealScored, sheet: Sheet, target: int) -> Iterator[Trait]:
    score, leaders = scored.score, max(Team, key=scored.score.of)
    facts = {
        "the leaders have exactly the target": max(score) == target,
        "the leaders are one short of the target": max(score) == target - 1,
        "both teams have reached the target": min(score) >= target,
        "the scores are level": score.NS == score.EW,
        "the leaders write nothing": not sheet.points.of(leaders),
        f"{leaders} lead": score.NS != score.EW,
    }
    yield from (Trait(MATCH, text) for text, holds in facts.items() if holds)


def move_traits(view: View) -> Traits:
    """Of the position of the seat in turn."""
    if view.contract is None:
        return frozenset(_of_auction(view))
    found = {*_of_contract(view.contract.contract), Trait(DETAIL, f"trick {9 - len(view.hand)}")}
    texts = _of_trick(view, view.contract.contract.code) if view.trick else ["a lead"]
    return frozenset(found.union(Trait(MOVE, text) for text in ("a card", *texts)))


def _of_auction(view: View) -> Iterator[Trait]:
    calls = [made for made in view.bids if made.bid is not Bid.PASS]
    named = [made for made in calls if made.bid in CONTRACTS]
    yield Trait(MOVE, "a call")
    yield Trait(
        DETAIL, f"{len(view.bids) - (view.bids.index(calls[-1]) + 1 if calls else 0)} passes"
    )
    if any(made.seat is view.seat and made.bid is Bid.PASS for made in view.bids):
        yield Trait(MOVE, "the player has passed before")
    if not named:
        yield Trait(MOVE, "nobody has bid")
        return
    yield Trait(MOVE, "a bid stands")
    ours = named[-1].seat.team is view.seat.team
    yield Trait(MOVE, "the player's own side has the bid" if ours else "the opponents have the bid")
    yield Trait(
        DETAIL, "the player has the bid" if named[-1].seat is view.seat else "another's bid"
    )
    yield Trait(DETAIL, f"the bid is {named[-1].bid}")
    yield from _of_doubling({Bid.CONTRA: 2, Bid.RECONTRA: 4}.get(calls[-1].bid, 1))
    if any(made.bid is Bid.CONTRA for made in calls[: calls.index(named[-1])]):
        yield Trait(MOVE, "a contra has been overcalled")


def _of_trick(view: View, contract: int) -> Iterator[str]:
    cards, hand = [each.card.code for each in view.trick], mask_of(view.hand)
    trick = tricks.trick_of(contract, view.trick[0].seat.code, cards)
    led, winning = suit_cards(trick.suit), hand & beaters(contract, trick.best)
    yield (
        "partner is winning" if trick.winner == view.seat.partner.code else "an opponent is winning"
    )
    yield "a trump is led" if led & TRUMPS[contract] else "a plain suit is led"
    yield "the trick is not ruffed" if led >> trick.best & 1 else "the trick is ruffed"
    yield "the player holds the suit led" if hand & led else "the player is void"
    yield "the player can win the trick" if winning else "the player can't win the trick"
    if hand & TRUMPS[contract] & ~led and contract < NO_TRUMPS:
        yield "the player holds a trump"
    if len(view.trick) == 3:
        yield "the last card of a trick"


def trick_traits(contract: Bid, cards: Sequence[Card]) -> Traits:
    """Of a whole trick, for the question of who has won it."""
    trick = tricks.trick_of(contract.code, 0, [card.code for card in cards])
    held, led = mask_of(cards), suit_cards(trick.suit)
    thrown = held & ~led & ~suit_cards(trick.best >> 3)
    trumps = held & TRUMPS[contract.code]
    rivals = [card for card in cards if card.code >> 3 == trick.best >> 3]
    facts = {
        "a trump is led" if led & trumps else "a plain suit is led": True,
        "the trick is not ruffed" if led >> trick.best & 1 else "the trick is ruffed": True,
        "the trick is ruffed twice": not led >> trick.best & 1 and count(trumps) > 1,
        "a card of another suit is thrown": thrown,
    }
    best = next(card.rank for card in rivals if card.code == trick.best)
    ranks = [
        f"the {best} wins",
        f"the {cards[0].rank} is led",
        *(f"another suit's {card.rank} is thrown" for card in cards if thrown >> card.code & 1),
        *(f"the {card.rank} is beaten" for card in rivals if card.rank != best),
    ]
    found = {*_of_contract(contract), *(Trait(DETAIL, text) for text in ranks)}
    return frozenset(found.union(Trait(MOVE, text) for text, holds in facts.items() if holds))
