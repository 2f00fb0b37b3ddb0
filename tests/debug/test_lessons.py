"""Each kind of lesson, held against the true cards and against every way to finish the trick."""

import random
import re
from collections import Counter, defaultdict
from types import SimpleNamespace

import pytest
from helpers import ROOT, lumpy_hands, named, played

from belot_table import Bid, Card, Deal, loads, replay
from belot_table.advice.habits import HABIT_OF_LESSON
from belot_table.advice.lessons import lessons_for
from belot_table.advice.lessons.calls import CallTeacher
from belot_table.advice.lessons.comparisons import comparisons
from belot_table.advice.lessons.follows import FollowTeacher
from belot_table.advice.lessons.leads import LeadTeacher
from belot_table.bots import choose, load_bot

TRUMP, PLAIN = "78QKTA9J", "789JQKTA"
POINTS = {TRUMP: (0, 0, 3, 4, 10, 11, 14, 20), PLAIN: (0, 0, 0, 2, 3, 4, 10, 11)}


def kinds_in(*names):
    files = [ROOT / f"belot_table/advice/lessons/{name}.py" for name in names]
    return set(re.findall(r'Lesson\(\s*"(\w+)"', "".join(file.read_text() for file in files)))


KINDS = kinds_in("calls", "cards", "follows", "leads")


class Truth:
    """A position with open hands, the move that a lesson is about, and what the lesson names."""

    def __init__(self, deal, move, value, facts):
        self.deal, self.move, self.value, self.seat = deal, move, value, deal.turn
        self.named, self.hand = SimpleNamespace(**facts), deal.hands[deal.turn]
        self.contract = deal.contract and deal.contract.contract
        self.opponents = [seat for seat in deal.hands if seat.team != self.seat.team]

    def order(self, card):
        return TRUMP if self.contract in (card.suit, "all-trumps") else PLAIN

    def points(self, card):
        return POINTS[self.order(card)][self.order(card).index(card.rank)]

    def held(self, *seats, suit):
        return [card for seat in seats for card in self.deal.hands[seat] if card.suit == suit]

    def above(self, card, *seats):
        rank = self.order(card).index
        others = self.held(*seats or (*self.opponents, self.seat.partner), suit=card.suit)
        return [each for each in others if rank(each.rank) > rank(card.rank)]

    def takers(self, card, deal=None):
        deal = (deal or self.deal).fork()
        if won := named(deal.push(card), "trick_won"):
            return {won[0].seat}
        return set().union(*(self.takers(each, deal) for each in deal.legal_moves))

    def wins(self, card=None):
        return {seat.team for seat in self.takers(card or self.move)} == {self.seat.team}

    def loses(self, card=None):
        return self.seat.team not in {seat.team for seat in self.takers(card or self.move)}

    def gives(self, event, card=None):
        return bool(named(self.deal.fork().push(card or self.move), event))

    def on_table(self, seat):
        return {each.seat: each.card for each in self.deal.trick}.get(seat)

    def feeds(self):
        return self.wins() and self.on_table(self.seat.partner) == self.named.best

    def must_ruff(self):
        deal = self.deal.fork()
        deal.push(self.move)
        suits = {card.suit for card in deal.legal_moves}
        return deal.turn == self.named.seat and suits == {self.contract} != {self.move.suit}

    def guarded(self, guard):
        pair = set(self.held(self.seat, suit=guard.suit)) == {guard, self.named.kept}
        return pair and self.above(self.named.kept) == [self.named.higher]

    def ranks(self, suit=None):
        return [card.rank for card in self.hand if suit in (None, card.suit)]

    def in_suit(self):
        return self.ranks(self.named.suit)

    def declares(self):
        """Five cards hold the declaration that is named, and it has the points that are named."""
        runs = [
            length
            for length in (3, 4, 5)
            for card in self.hand
            if len(ranks := "789TJQKA".partition(card.rank)[2][: length - 1]) == length - 1
            and {*ranks} <= {*self.ranks(card.suit)}
        ]
        fours = [rank for rank in "9TJQKA" if self.ranks().count(rank) == 4]
        held = (
            ("four", {"J": 200, "9": 150}.get(fours[0], 100))
            if fours
            else {3: ("tierce", 20), 4: ("quarte", 50), 5: ("quinte", 100)}[max(runs)]
        )
        return held == (self.named.claim, self.named.n)

    def standing_bid(self):
        bids = [each.bid for each in named(self.deal.events, "bid_made")]
        return next((bid for bid in bids[::-1] if bid not in ("pass", "contra", "recontra")), None)

    def partner_bid(self):
        bids = named(self.deal.events, "bid_made")
        return any((each.seat, each.bid) == (self.seat.partner, self.named.suit) for each in bids)


def is_top(t, card):
    return not t.above(card, *t.deal.hands)


CERTAIN = {
    "jack_and_nine": lambda t: {"J", "9"} <= {*t.in_suit()},
    "long_jack": lambda t: "J" in t.in_suit() and len(t.in_suit()) == t.named.n,
    "long_suit": lambda t: len(t.in_suit()) == t.named.n,
    "belot_bid": lambda t: {"K", "Q"} <= {*t.in_suit()},
    "short_jack": lambda t: "J" in t.in_suit() and len(t.in_suit()) == 2,
    "long_nine": lambda t: "9" in t.in_suit() and len(t.in_suit()) == 3,
    "aces": lambda t: t.ranks().count("A") == t.named.n,
    "jacks": lambda t: t.ranks().count("J") == t.named.n,
    "jack_for_partner": lambda t: t.partner_bid() and t.ranks().count("J") > t.in_suit().count("J"),
    "weak": lambda t: max(*map(t.ranks().count, "AJ")) < 2,
    "declares": Truth.declares,
    "declares_anyway": lambda t: t.declares() and t.standing_bid() not in (None, "no-trumps"),
    "no_declaring": lambda t: t.declares() and t.move == "no-trumps",
    "keep_higher": lambda t: (
        t.named.kept in t.above(t.move, t.seat)
        and (t.named.kept not in t.deal.legal_moves or t.seat not in t.takers(t.named.kept))
    ),
    "no_honour": lambda t: not {"J", "9"} & {*t.in_suit()},
    "no_ace": lambda t: "A" not in t.ranks(),
    "no_jack": lambda t: "J" not in t.ranks(),
    "belot": lambda t: t.gives("belot_announced"),
    "keep_belot": lambda t: t.gives("belot_lost", t.named.kept) and not t.gives("belot_lost"),
    "loses_belot": lambda t: t.gives("belot_lost"),
    "take": Truth.wins,
    "sure_lead": Truth.wins,
    "enough": lambda t: t.wins() and t.named.kept in t.above(t.move, t.seat),
    "ruff_low": lambda t: t.wins() and t.move.suit == t.contract != t.deal.trick[0].card.suit,
    "ruff_high": lambda t: t.wins() and not t.held(t.named.seat, suit=t.named.suit),
    "bank": lambda t: t.wins() and t.named.higher in t.above(t.move),
    "feed_last": lambda t: t.feeds() and len(t.deal.trick) == 3,
    "feed_safe": Truth.feeds,
    "no_ruff": lambda t: t.on_table(t.seat.partner) == t.named.best and t.move.suit != t.contract,
    "ruffs_partner": lambda t: (
        t.move.suit == t.contract and any(t.seat not in t.takers(c) for c in t.deal.legal_moves)
    ),
    "underruff": lambda t: t.move.suit == t.contract and t.seat not in t.takers(t.move),
    "lost": lambda t: t.loses() and t.points(t.move) == min(map(t.points, t.deal.legal_moves)),
    "gift": lambda t: t.loses() and t.points(t.move) > min(map(t.points, t.deal.legal_moves)),
    "keep_winner": lambda t: is_top(t, t.named.kept),
    "throws_winner": lambda t: is_top(t, t.move) and t.seat not in t.takers(t.move),
    "keep_guard": lambda t: t.guarded(t.named.guard),
    "bares": lambda t: t.guarded(t.move),
    "void": lambda t: t.held(t.seat, suit=t.named.suit) == [t.move] and t.ranks(t.contract),
    "top_trump": lambda t: t.move.suit == t.contract and not t.above(t.move),
    "drive_out": lambda t: t.above(t.move) == t.above(t.named.kept) == [t.named.higher],
    "draw": lambda t: t.move.suit == t.contract and t.deal.contract.declarer.team == t.seat.team,
    "partners_suit": lambda t: t.partner_bid() and t.move.suit == t.named.suit,
    "force": lambda t: t.must_ruff() and t.points(t.move) < 10,
    "ruffed": Truth.must_ruff,
    "cheap_lead": lambda t: not t.points(t.move) and all(map(t.above, t.hand)),
    "own_trumps": lambda t: not t.held(*t.opponents, suit=t.contract),
}
# Each gives the share of the samples in which it comes true, or False if a card belies it.
PROBABLE = {
    "take_likely": lambda t: t.value.ours,
    "feed_likely": lambda t: t.value.ours,
    "top_lead": lambda t: not t.above(t.move) and t.value.ours,
    "partner_ruffs": lambda t: not t.held(t.seat.partner, suit=t.named.suit) and t.value.ours,
    "lost_likely": lambda t: 1 - t.value.ours,
    "gift_likely": lambda t: 1 - t.value.ours,
    "exposed": lambda t: t.named.higher in t.above(t.move) and 1 - t.value.ours,
    "may_be_ruffed": lambda t: not t.held(t.named.seat, suit=t.named.suit) and 1 - t.value.ours,
    "cheap_exit": lambda t: t.points(t.move) < 10 <= t.points(t.named.kept) and 1 - t.value.ours,
    "no_bid_is_safe": lambda t: all(
        value.made < 0.5
        for bid, value in t.values.items()
        if bid not in ("pass", "contra", "recontra")
    ),
    "contra": lambda t: t.value.inside,
    "inside": lambda t: t.value.inside,
    "recontra": lambda t: t.value.made,
    "leave": lambda t: t.value.made,
    "bad_contra": lambda t: t.value.made,
    "no_contra": lambda t: t.values["contra"].made,
    "for_the_match": lambda t: (
        t.value.chance > t.values["pass"].chance and t.value.lead < t.values["pass"].lead
    ),
}


def positions(seeds, bot="club"):
    for seed in seeds:
        chance = random.Random(seed)
        rules = chance.choice(["arena", "classic", "arena,must_undertrump=true"])
        cards = {"seed": seed} if seed % 3 else {"hands": lumpy_hands(chance)}
        deal = Deal(**cards, rules=rules)
        while deal.turn:
            if len(deal.legal_moves) > 1:
                yield deal, chance
            slips = bot == "club" and chance.random() < 0.15
            deal.push(chance.choice(deal.legal_moves) if slips else choose(load_bot(bot), deal))


def any_value(chance):
    ours, made, lead, to_win = (chance.random() for _ in range(4))
    figures = {"ours": ours, "made": made, "inside": 1 - made, "lead": 9 * lead, "chance": to_win}
    return SimpleNamespace(**figures, is_clearly_better_than=lambda other: to_win > other.chance)


def test_every_kind_of_lesson_comes_up_and_is_true_of_the_cards():
    seen = Counter()
    for deal, chance in positions(range(150)):
        values = {move: any_value(chance) for move in deal.legal_moves}
        teaches = CallTeacher if not deal.contract else FollowTeacher if deal.trick else LeadTeacher
        teacher, best = teaches(deal.view(deal.turn), values), chance.choice(deal.legal_moves)
        for move, value in values.items():
            for lesson in (*teacher.merits(move.code), *teacher.faults(move.code, best.code)):
                seen[lesson.kind] += 1
                if seen[lesson.kind] > 60:
                    continue
                truth = Truth(deal, move, value, lesson.facts)
                truth.values = values
                share = (CERTAIN | PROBABLE)[lesson.kind](truth)
                holds = share if lesson.kind in CERTAIN else share >= 0.66
                assert holds, (lesson.text, deal.hands, deal.trick, deal.contract)
    assert set(seen) == KINDS == {*CERTAIN, *PROBABLE} == set(HABIT_OF_LESSON)


COMPARED = {
    "forced": lambda ours, rival, values: len(values) == 1,
    "no_difference": lambda ours, rival, values: all(
        abs(value.lead - ours.lead) < 1 for value in values.values()
    ),
    "as_good": lambda ours, rival, values: abs(rival.lead - ours.lead) < 1,
    "more_tricks": lambda ours, rival, values: ours.ours > rival.ours,
    "more_made": lambda ours, rival, values: ours.made > rival.made,
    "more_inside": lambda ours, rival, values: ours.inside > rival.inside,
    "mostly_made": lambda ours, rival, values: ours.made > 0.5,
    "mostly_inside": lambda ours, rival, values: ours.inside > 0.5,
}


def test_every_comparison_comes_up_and_is_true_of_the_figures():
    seen = set()
    for deal, chance in positions(range(30)):
        moves = chance.sample(deal.legal_moves, chance.randint(1, len(deal.legal_moves)))
        values = {move: any_value(chance) for move in moves}
        for lesson in comparisons(deal.view(deal.turn), values, moves[0]):
            seen.add(lesson.kind)
            rival = values.get(lesson.facts.get("rival"))
            assert COMPARED[lesson.kind](values[moves[0]], rival, values), lesson.text
    assert seen == kinds_in("comparisons") == set(COMPARED)


@pytest.mark.parametrize(
    ("five", "best", "words"),
    [
        ("QC QD QH QS 7C", "all-trumps", "The four in your hand is worth 100 points"),
        ("7H 8H 9H TH JH", "hearts", "The quinte in your hand is worth 100 points"),
        ("QC QD QH QS 7C", "pass", "You can name the four in the contract that stands"),
    ],
)
def test_a_big_declaration_is_the_lesson_of_a_call(five, best, words):
    [scenario] = loads(f"{{sketch: true, dealer: N, hands: {{S: {five}}}, bids: diamonds}}")
    deal = replay(scenario).deal
    values = {move: any_value(random.Random(1)) for move in deal.legal_moves}
    assert lessons_for(deal.view("S"), values, Bid(best))[Bid(best)].text.startswith(words)


@pytest.mark.slow
def test_a_trick_that_is_probably_won_or_lost_mostly_is():
    master, foretold = load_bot("master:effort=0"), defaultdict(list)
    for deal, _chance in positions(range(50), "master:effort=0"):
        if not deal.contract:
            continue
        view = deal.view(deal.turn)
        values = load_bot("master").value_moves(view, 16, 1)
        for card, lesson in lessons_for(view, values, choose(master, deal)).items():
            if lesson.kind in PROBABLE:
                twin = deal.fork()
                events = twin.push(card)
                while twin.trick:
                    events = twin.push(choose(master, twin))
                won = named(events, "trick_won")[0].seat.team == deal.turn.team
                foretold[values[card].ours > 0.5].append(won)
    assert min(map(len, foretold.values())) > 10
    assert sum(foretold[True]) / len(foretold[True]) > 2 / 3
    assert sum(foretold[False]) / len(foretold[False]) < 1 / 3


def test_the_lesson_for_feeding_the_partners_ace():
    hands = {
        "S": "7C 8C AD KD 7H 8H 9H 7S",
        "E": "AC QC 7D 8D TH QH 8S 9S",
        "N": "9C KC 9D TD JD AH KH QS",
        "W": "TC JC QD JH JS AS TS KS",
    }
    deal = played(hands, "pass pass pass spades pass pass pass 7C AC 9C")
    values = {card: any_value(random.Random(1)) for card in deal.legal_moves}
    told = lessons_for(deal.view("W"), values, Card("TC"))[Card("TC")].text
    assert told == "Partner's A♣ is winning and you play last, so give it your 10♣."
