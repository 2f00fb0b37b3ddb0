"""Work out the traits of a deal, a move or a trick: the facts about it that a bug may depend on.

The condition under which a program is wrong is made of a few traits. `trait_words` has their words.
"""

from collections.abc import Iterator, Sequence

from ..rules import tricks
from ..rules.bits import count
from ..rules.cards import NO_TRUMPS, TRUMPS, beaters, suit_cards
from ..rules.scoring import ROUNDS_UP_FROM
from ..table import events as ev
from ..table.notation.cards import Card, mask_of
from ..table.notation.words import CONTRACTS, Bid, Claim, Decider, Outcome, Team
from ..table.sheet import Sheet
from ..table.view import View
from .trait_words import Trait, Traits, trait, traits_that_hold

_THRESHOLDS = (3, 6, 10, 20, 30, 50, 100, 200)
"""A program may treat a figure differently above and below one of these."""
_DECIDERS = {
    Decider.TRUMP: "trump-decides",
    Decider.TOP_CARD: "top-card-decides",
    Decider.RANK: "rank-decides",
    Decider.LENGTH: "length-decides",
    Decider.POINTS: "points-decide",
    Decider.FOUR: "four-decides",
    Decider.UNOPPOSED: "unopposed",
}


def deal_traits(events: Sequence[ev.Event], target: int) -> Traits:
    """Return the traits of the deal that has these events, in a match to `target` points."""
    found = {fact for event in events for fact in _of_event(event, target)}
    belots = [e for e in events if isinstance(e, ev.BelotAnnounced | ev.BelotLost)]
    shown = [d for e in events if isinstance(e, ev.DeclarationsCompared) for d in e.declarations]
    declared_cards = {card for declaration in shown for card in declaration.cards}
    losers = {declaration.seat.team for declaration in shown if not declaration.counts}
    facts = {
        "several-belots": len(belots) > 1,
        "two-belots-in-hand": len({belot.seat for belot in belots}) < len(belots),
        "belot-in-declaration": any(b.cause and b.cause.card in declared_cards for b in belots),
        "belot-of-losers": any(belot.seat.team in losers for belot in belots),
    }
    return frozenset(found.union(traits_that_hold(facts)))


def _of_event(event: ev.Event, target: int) -> Iterator[Trait]:
    match event:
        case ev.ContractSet():
            yield from _of_contract(event.contract)
            yield from _of_doubling(event.multiplier)
        case ev.BelotAnnounced() | ev.BelotLost() if event.cause:
            yield trait(f"belot-{event.cause.manner.name.lower()}")
            yield trait("queen-first" if event.cause.card.rank == "Q" else "king-first")
            yield trait("early-belot" if event.trick == 1 else "late-belot")
            yield trait("belot-in-trick", event.trick)
            yield trait("belot-seat", event.seat.full_name)
        case ev.ClaimRefused() | ev.DeclarationWithheld():
            yield trait("bad-claim")
        case ev.DeclarationsCompared():
            yield from _of_comparison(event)
        case ev.DealScored():
            yield trait(event.outcome.value)
            if event.cause:
                yield from _of_sheet(event.cause)
                yield from _of_score(event, event.cause, target)
            elif event.hanging:
                yield trait("points-hang")
            if max(event.score) >= target:
                yield trait("target-reached")
        case ev.MatchWon():
            yield trait("match-won")


def _of_contract(contract: Bid) -> list[Trait]:
    if contract.code < NO_TRUMPS:
        return [trait("suit"), trait("trumps", contract)]
    return [trait(contract.value)]


def _of_doubling(multiplier: int) -> Iterator[Trait]:
    yield trait("doubled" if multiplier > 1 else "undoubled")
    if multiplier == 4:
        yield trait("redoubled")


def _of_comparison(event: ev.DeclarationsCompared) -> Iterator[Trait]:
    shown = event.declarations
    for declaration in shown:
        held = declaration.cards
        yield trait(declaration.kind.value)
        if declaration.kind is Claim.FOUR:
            yield from (trait("four-worth", declaration.points), trait("four-rank", held[0].rank))
            continue
        yield trait("sequence")
        yield from (trait("run-from", held[0].rank), trait("run-to", held[-1].rank))
        if len(held) > 5:
            yield from (trait("long-run"), trait("run-of", len(held)))
    for contest in event.cause:
        if contest.decided_by is Decider.TIE:
            yield trait("fours-tie" if contest.best[0].kind is Claim.FOUR else "sequences-tie")
            yield trait("declarations-tie")
        else:
            yield trait(_DECIDERS[contest.decided_by])
    runs = [(run.seat, run.cards[0].suit) for run in shown if run.kind is not Claim.FOUR]
    cards = [card for declaration in shown for card in declaration.cards]
    seats = {declaration.seat for declaration in shown}
    teams = {seat.team for seat in seats}
    facts = {
        "both-teams-declare": len(teams) > 1,
        "partners-declare": len(teams) < len(seats),
        "hand-declares-twice": len(seats) < len(shown),
        "team-declares-twice": len(teams) < len(shown),
        "two-runs-in-suit": len(set(runs)) < len(runs),
        "shared-card": len(set(cards)) < len(cards),
    }
    yield from traits_that_hold(facts)


def _of_sheet(sheet: Sheet) -> Iterator[Trait]:
    raw = sheet.raw
    yield trait("declarers", sheet.declarers)
    yield trait("capot" if any(sheet.capot) else "no-capot")
    items = {
        "belot-for": sheet.belots,
        "declarations-for": sheet.declarations,
        "capot-for": sheet.capot,
    }
    for side, team in (("declarers", sheet.declarers), ("defenders", sheet.declarers.other)):
        yield from (trait(name, side) for name, points in items.items() if points.of(team))
        yield trait(f"{side}-end-in", raw.of(team) % 10)
        yield trait("total-ends-in", raw.of(team) % 10)
    if raw.NS % 10 == raw.EW % 10:
        yield trait("both-end-in", raw.NS % 10)
    bonuses = {team: sheet.declarations.of(team) + sheet.belots.of(team) for team in Team}
    edge = ROUNDS_UP_FROM[sheet.contract.code] - 1
    bare_ns, bare_ew = (raw.of(team) - bonuses[team] for team in Team)
    facts = {
        "points-hang": sheet.hanging_before,
        "belot": any(sheet.belots),
        "declarations": any(sheet.declarations),
        "bonuses": any(bonuses.values()),
        "trickless-bonuses": any(sheet.capot.of(team.other) and bonuses[team] for team in Team),
        "bonuses-decide": (bare_ns > bare_ew) != (raw.NS > raw.EW),
        "close-totals": 0 < abs(raw.NS - raw.EW) < 10,
        "pot": sheet.multiplier > 1 or sheet.outcome is Outcome.INSIDE,
        "both-on-edge": all(total % 10 == edge for total in raw),
    }
    yield from traits_that_hold(facts)
    for name, size in (("lower-total-under", min(raw)), ("gap-under", abs(raw.NS - raw.EW))):
        yield from (trait(name, limit) for limit in _THRESHOLDS if size < limit)
    all_bonuses = sum(bonuses.values())
    for name, size in (("bonuses-from", all_bonuses), ("hanging-from", sheet.hanging_before)):
        yield from (trait(name, limit) for limit in _THRESHOLDS if size >= limit >= 20)


def _of_score(scored: ev.DealScored, sheet: Sheet, target: int) -> Iterator[Trait]:
    score, leaders = scored.score, max(Team, key=scored.score.of)
    yield trait("level") if score.NS == score.EW else trait("leaders", leaders)
    facts = {
        "exactly-target": max(score) == target,
        "one-short": max(score) == target - 1,
        "both-reach-target": min(score) >= target,
        "leaders-write-nothing": not sheet.points.of(leaders),
    }
    yield from traits_that_hold(facts)


def move_traits(view: View) -> Traits:
    """Return the traits of the position in which the seat in turn has to call or to play."""
    if view.contract is None:
        return frozenset(_of_auction(view))
    contract = view.contract.contract
    found = {*_of_contract(contract), trait("card"), trait("trick", 9 - len(view.hand))}
    return frozenset(found.union(_of_trick(view, contract.code) if view.trick else [trait("lead")]))


def _of_auction(view: View) -> Iterator[Trait]:
    calls = [made for made in view.bids if made.bid is not Bid.PASS]
    bids = [made for made in calls if made.bid in CONTRACTS]
    yield trait("call")
    yield trait("passes", len(view.bids) - (view.bids.index(calls[-1]) + 1 if calls else 0))
    if any(made.seat is view.seat and made.bid is Bid.PASS for made in view.bids):
        yield trait("passed-before")
    if not bids:
        yield trait("no-bid")
        return
    standing = bids[-1]
    yield from (trait("bid-stands"), trait("bid", standing.bid))
    yield trait("our-bid" if standing.seat.team is view.seat.team else "their-bid")
    yield trait("own-bid" if standing.seat is view.seat else "others-bid")
    yield from _of_doubling({Bid.CONTRA: 2, Bid.RECONTRA: 4}.get(calls[-1].bid, 1))
    if any(made.bid is Bid.CONTRA for made in calls[: calls.index(standing)]):
        yield trait("contra-overcalled")


def _of_trick(view: View, contract: int) -> Iterator[Trait]:
    cards, hand = [played.card.code for played in view.trick], mask_of(view.hand)
    trick = tricks.trick_of(contract, view.trick[0].seat.code, cards)
    led = suit_cards(trick.suit)
    yield trait("partner-winning" if trick.winner == view.seat.partner.code else "opponent-winning")
    yield trait("trump-led" if led & TRUMPS[contract] else "plain-led")
    yield trait("not-ruffed" if led >> trick.best & 1 else "ruffed")
    yield trait("can-follow" if hand & led else "void")
    yield trait("can-win" if hand & beaters(contract, trick.best) else "cannot-win")
    if hand & TRUMPS[contract] & ~led and contract < NO_TRUMPS:
        yield trait("holds-trump")
    if len(view.trick) == 3:
        yield trait("fourth-card")


def trick_traits(contract: Bid, cards: Sequence[Card]) -> Traits:
    """Return the traits of a whole trick that bear on who has won it."""
    trick = tricks.trick_of(contract.code, 0, [card.code for card in cards])
    held, led, winning_suit = mask_of(cards), suit_cards(trick.suit), suit_cards(trick.best >> 3)
    trumps, is_ruffed = held & TRUMPS[contract.code], led != winning_suit
    found = {*_of_contract(contract), trait("rank-led", cards[0].rank)}
    found.add(trait("trump-led" if led & trumps else "plain-led"))
    found.add(trait("ruffed" if is_ruffed else "not-ruffed"))
    if is_ruffed and count(trumps) > 1:
        found.add(trait("ruffed-twice"))
    for card in cards:
        if winning_suit >> card.code & 1:
            found.add(trait("rank-wins" if card.code == trick.best else "rank-beaten", card.rank))
        elif not led >> card.code & 1:
            found |= {trait("discard"), trait("rank-thrown", card.rank)}
    return frozenset(found)
