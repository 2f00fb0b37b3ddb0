"""A Trait is a fact about a deal or a move, such as "a capot". This table names them all.

The code and the baselines know a trait by its id, so its words may change and its id may not. A
trait whose words have a `{}` takes a value, which follows a colon in its id: `trick:3`.
"""

import functools
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

OUTCOME, CLAUSE, CONTRACT, MOVE, DECLARATION, BELOT, SHEET, MATCH, DETAIL = range(9)
"""These are the topics of traits, in the order in which a condition names them."""

_WORDS_BY_TOPIC = {
    OUTCOME: {
        "made": "made",
        "inside": "inside",
        "hanging": "a tie",
        "passed": "all four pass",
        "written": "written",
    },
    CLAUSE: {
        "undoubled": "without contra",
        "doubled": "under contra",
        "redoubled": "under recontra",
        "points-hang": "while points hang",
    },
    CONTRACT: {"suit": "a suit contract", "no-trumps": "no trumps", "all-trumps": "all trumps"},
    MOVE: {
        "call": "a call",
        "auction-open": "the auction goes on",
        "auction-over": "the auction is over",
        "passed-before": "the player has passed before",
        "no-bid": "nobody has bid",
        "bid-stands": "a bid stands",
        "our-bid": "the player's own side has the bid",
        "their-bid": "the opponents have the bid",
        "contra-overcalled": "a contra has been overcalled",
        "card": "a card",
        "lead": "a lead",
        "first-lead": "the first lead",
        "declarer-not-first": "the declarer does not sit after the dealer",
        "within-trick": "within a trick",
        "fourth-card": "the last card of a trick",
        "trick-ended": "a trick has just ended",
        "last-trick": "the last trick",
        "leader-lost": "the trick's leader has not won it",
        "partner-winning": "partner is winning",
        "opponent-winning": "an opponent is winning",
        "trump-led": "a trump is led",
        "plain-led": "a plain suit is led",
        "ruffed": "the trick is ruffed",
        "not-ruffed": "the trick is not ruffed",
        "ruffed-twice": "the trick is ruffed twice",
        "discard": "a card of another suit is thrown",
        "can-follow": "the player holds the suit led",
        "void": "the player is void",
        "can-win": "the player can win the trick",
        "cannot-win": "the player can't win the trick",
        "holds-trump": "the player holds a trump",
        "must-follow": "the player must follow suit",
        "must": "the player must {}",
        "free-to-win": "the player need not win the trick",
        "free-to-trump": "the player need not trump",
    },
    DECLARATION: {
        "tierce": "a tierce",
        "quarte": "a quarte",
        "quinte": "a quinte",
        "sequence": "a sequence",
        "long-run": "a run of more than five",
        "run-of": "a run of {}",
        "four": "a four",
        "four-worth": "a four worth {}",
        "worthless-four": "four sevens or four eights",
        "bad-claim": "a claim that is wrong or withheld",
        "unopposed": "unopposed declarations",
        "four-decides": "a four meets a sequence",
        "points-decide": "points decide the comparison",
        "length-decides": "length decides between quintes",
        "rank-decides": "rank decides between fours",
        "top-card-decides": "the top card decides between sequences",
        "trump-decides": "equal sequences, one of them in trumps",
        "sequences-tie": "the best sequences tie",
        "fours-tie": "the best fours tie",
        "both-teams-declare": "both teams declare",
        "partners-declare": "both partners declare",
        "hand-declares-twice": "several declarations in one hand",
        "team-declares-twice": "a team has several declarations",
        "two-runs-in-suit": "two sequences in one suit",
        "shared-card": "a card in both a four and a sequence",
    },
    BELOT: {
        "belot-led": "a belot that is led",
        "belot-followed": "a belot that follows suit",
        "belot-ruffed": "a belot on a ruff",
        "belot-discarded": "a belot on a discard",
        "queen-first": "a belot with the queen first",
        "king-first": "a belot with the king first",
        "early-belot": "a belot in the first trick",
        "late-belot": "a belot after the first trick",
        "several-belots": "several belots",
        "two-belots-in-hand": "two belots in one hand",
        "belot-in-declaration": "a belot within a declaration",
        "belot-of-losers": "a belot of the team that loses the comparison",
        "plain-marriage": "king and queen of a plain suit",
    },
    SHEET: {
        "whole-deal": "a whole deal",
        "capot": "a capot",
        "no-capot": "no capot",
        "belot": "a belot",
        "declarations": "declarations",
        "bonuses": "declarations or belots",
        "capot-for": "the {} have a capot",
        "belot-for": "the {} have a belot",
        "declarations-for": "the {} have declarations",
        "last-trick-for": "the {} take the last trick",
        "last-trick-for-weaker": "the last trick goes to the team with fewer points",
        "last-trick-changes-sides": "the last trick changes sides",
        "one-trick": "a team takes only one trick",
        "empty-tricks": "a team's tricks hold no points",
        "trickless-bonuses": "a team with no trick has bonuses",
        "bonuses-decide": "bonuses decide the outcome",
        "close-totals": "the raw totals are less than ten apart",
        "pot": "the pot is written",
        "both-on-edge": "both raw totals end in 6, or 4 in all trumps",
        "both-end-in": "both raw totals end in {}",
    },
    MATCH: {
        "target-reached": "a team has reached the target",
        "both-reach-target": "both teams have reached the target",
        "exactly-target": "the leaders have exactly the target",
        "one-short": "the leaders are one short of the target",
        "level": "the scores are level",
        "leaders": "{} lead",
        "leaders-write-nothing": "the leaders write nothing",
        "match-won": "the match is won",
    },
    DETAIL: {
        "dealer": "{} deals",
        "passes": "{} passes",
        "last-call": "the last call is {}",
        "bid": "the bid is {}",
        "own-bid": "the player has the bid",
        "others-bid": "the bid is not the player's own",
        "trumps": "{} are trumps",
        "declarers": "{} are the declarers",
        "trick": "trick {}",
        "rank-led": "the {} is led",
        "rank-wins": "the {} wins",
        "rank-beaten": "the {} is beaten",
        "rank-thrown": "another suit's {} is thrown",
        "trump-in-trick": "the trick holds a trump {}",
        "plain-in-trick": "the trick holds a plain {}",
        "second-card-lost": "the second card has not won the trick",
        "last-trick-team": "{} take the last trick",
        "belot-in-trick": "a belot in trick {}",
        "belot-seat": "{} has a belot",
        "four-rank": "a four of rank {}",
        "run-to": "a sequence to the {}",
        "run-from": "a sequence from the {}",
        "declarations-tie": "the best declarations tie",
        "total-ends-in": "a raw total ends in {}",
        "declarers-end-in": "the declarers' raw total ends in {}",
        "defenders-end-in": "the defenders' raw total ends in {}",
        "lower-total-under": "the lower raw total is under {}",
        "gap-under": "the raw totals' gap is under {}",
        "bonuses-from": "the bonuses are {} or more",
        "hanging-from": "the hanging points are {} or more",
    },
}
TRAIT_WORDS = {
    name: (topic, words)
    for topic, table in _WORDS_BY_TOPIC.items()
    for name, words in table.items()
}


class Trait(NamedTuple):
    topic: int
    text: str
    id: str


Traits = frozenset[Trait]


@functools.cache
def trait(name: str, value: object = "") -> Trait:
    """Return the trait that the table has under this name, with its value if it takes one."""
    topic, words = TRAIT_WORDS[name]
    return Trait(topic, words.format(value), f"{name}:{value}".removesuffix(":"))


def traits_that_hold(facts: Mapping[str, object]) -> Iterator[Trait]:
    """Yield the trait of each name whose fact is true."""
    return (trait(name) for name, holds in facts.items() if holds)


def broad_traits(answers: Iterable[Traits]) -> Traits:
    """Return the traits of contract, doubling and outcome that all these answers share."""
    return frozenset(t for t in frozenset.intersection(*answers) if t.topic <= CONTRACT)


def trait_with_id(trait_id: str) -> Trait:
    """Return the trait that a baseline names. An unknown id gives a trait that nothing has."""
    name, _, value = trait_id.partition(":")
    return trait(name, value) if name in TRAIT_WORDS else Trait(DETAIL, trait_id, trait_id)


def condition_text(traits: Iterable[Trait]) -> str:
    """Join traits into words, such as "made under contra" or "inside, and a belot"."""
    parts: list[str] = []
    for topic, text, _ in sorted(traits):
        if topic == CLAUSE and parts:
            parts[-1] += f" {text}"
        else:
            parts.append(text)
    return ", and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
