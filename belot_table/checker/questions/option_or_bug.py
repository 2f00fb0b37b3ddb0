"""Decide whether a program plays an unusual option or has a bug, where either would fit.

Each figure of an answer, such as its `points`, votes for the rules that give it. A bug casts votes
too: it can pass for an option that the program lacks, or outvote one that it has. So a value is
decided only if it clearly wins the votes that no bug explains, or else the option is doubtful.

A bug explains the votes in a situation in which the answers are mostly wrong under either value. A
situation is up to three traits, which are facts about a question, such as "under contra".
"""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...rules.options import OPTIONS, PROFILES, Options, Rules, nearest_profile, options_of
from ..conditions import Holders
from ..fitting.rule_sets import RuleSets, contains, places_of
from ..trait_words import Traits
from .kinds import Question, traits_of

_CLEAR = 4
"""A value wins clearly with more than so many times the votes for another, or for none."""
_TOO_FEW = 2
"""A faulty program may cast so many votes by accident."""
_CHANCE = 8
"""With this many wrong answers to each right one, the right ones are taken for luck."""
_FEWEST = 4
"""A situation is suspect only with at least this many wrong answers."""
_WRONG_PER_RIGHT = 9
"""A suspect situation also has at least this many wrong answers to each right one."""


class Vote(NamedTuple):
    """A Vote is one figure of an answer, with all the rules under which that figure is correct."""

    question: Question
    figure: str
    allowed: RuleSets


class _Contest(NamedTuple):
    """A Contest counts the votes on which two values of one option disagree.

    `misses` fit neither value. The `clean_` counts leave out the votes that a bug explains.
    """

    support: int
    against: int
    misses: int
    clean_support: int
    clean_against: int
    clean_misses: int

    @property
    def is_won(self) -> bool:
        """Return whether the first value is sure: few votes fit the other one, or neither."""
        return self.clean_support > _needed(self.clean_against, self.clean_misses)

    @property
    def is_likely(self) -> bool:
        """Return whether the first value is the better one to judge by, even if it is not sure."""
        if self.clean_support or self.clean_against:
            leads = self.clean_support > _CLEAR * self.clean_against
        else:
            leads = self.support > self.against
        leads_all = self.clean_support > max(_needed(self.clean_against, 0), self.clean_misses)
        return leads_all or (leads and self.misses < _CHANCE * self.support)


def _needed(against: int, misses: int) -> int:
    """Return the number of votes that a value must pass, to win clearly."""
    return max(_CLEAR * against, _CLEAR * misses, _TOO_FEW)


_Ballot = dict[RuleSets, list[Vote]]


def weigh_votes(rules: Rules, free: Sequence[str], votes: Sequence[Vote]) -> tuple[Rules, set[str]]:
    """Return the rules to judge the program by, and those of the `free` options that are doubtful.

    `rules` have won the most votes. Unless they fit every vote, each option takes the first unusual
    value that is likely, with its present value tried first, or else the nearest profile's.
    """
    ballot: _Ballot = defaultdict(list)
    for vote in votes:
        ballot[vote.allowed].append(vote)
    if all(map(_fits(rules), ballot)):
        return rules, set()
    contest = functools.cache(functools.partial(_contest, ballot, options_of(rules)))
    profile = PROFILES[nearest_profile(rules)[0]]
    for name in free:
        usual = rules.replace(**{name: getattr(profile, name)})
        unusual = sorted(_rivals(usual, name), key=lambda rival: rival != rules)
        rules = next((rival for rival in unusual if contest(rival, usual).is_likely), usual)
    return rules, {
        name
        for name in free
        if not all(contest(rules, rival).is_won for rival in _rivals(rules, name))
    }


def _rivals(rules: Rules, name: str) -> list[Rules]:
    """Return the rules with each other value of one option."""
    values = [value for value in OPTIONS[name].choices if value != getattr(rules, name)]
    return [rules.replace(**{name: value}) for value in values]


def _fits(rules: Rules) -> Callable[[RuleSets], bool]:
    """Return a test of whether a vote allows these rules."""
    return functools.partial(contains, places=places_of(rules), target=rules.target)


def _contest(ballot: _Ballot, base: Options, ours: Rules, theirs: Rules) -> _Contest:
    """Count the votes for `ours` and for `theirs`, which differ in one option.

    Traits are slow to work out, so the answers that the option does not touch get theirs by `base`.
    """
    # The key says whether a vote fits our rules, and whether it fits theirs.
    by_fit = defaultdict[tuple[bool, bool], list[Vote]](list)
    fits_ours, fits_theirs = _fits(ours), _fits(theirs)
    for allowed, votes in ballot.items():
        by_fit[fits_ours(allowed), fits_theirs(allowed)] += votes
    support, against = by_fit[True, False], by_fit[False, True]
    if not support:
        return _Contest(0, len(against), 0, 0, len(against), 0)
    topics = {(type(vote.question), vote.figure) for vote in (*support, *against)}
    right = [vote for vote in by_fit[True, True] if (type(vote.question), vote.figure) in topics]
    our_options, their_options = options_of(ours), options_of(theirs)
    misses, wrong = list[Vote](), list[Vote]()
    for vote in by_fit[False, False]:
        question, figure = vote.question, vote.figure
        if (type(question), figure) in topics:
            matters = (
                question.correct(our_options)[figure] != question.correct(their_options)[figure]
            )
            (misses if matters else wrong).append(vote)
    counts = len(support), len(against), len(misses)
    if len(wrong) < _FEWEST:
        return _Contest(*counts, *counts)
    # `Holders` maps a trait to the answers that have it, as an integer with a bit for each answer.
    wrong_with = Holders([traits_of(vote.question, base) for vote in wrong])
    right_with = Holders([traits_of(vote.question, base) for vote in right])

    def count_clean(votes: Sequence[Vote], options: Options, enough: int) -> int:
        traits = (traits_of(vote.question, options) for vote in votes)
        clean = (facts for facts in traits if not _is_explained(facts, wrong_with, right_with))
        return len(list(itertools.islice(clean, enough)))

    # A vote for one value is a wrong answer under the other, and is described as one. Counting is
    # slow, so it stops where more votes could not change the outcome.
    clean_against = count_clean(against, our_options, len(support))
    clean_misses = count_clean(misses, our_options, len(support))
    to_win = 1 + _needed(clean_against, clean_misses)
    clean_support = count_clean(support, their_options, to_win)
    return _Contest(*counts, clean_support, clean_against, clean_misses)


def _is_explained(traits: Traits, wrong_with: Holders, right_with: Holders) -> bool:
    """Return whether some of these traits make a situation in which most answers are wrong."""
    common = [trait for trait in traits if wrong_with[trait].bit_count() >= _FEWEST]
    sets = [(wrong_with[trait], right_with[trait]) for trait in common]
    # A situation takes three traits in order, which may repeat. This is the check's hottest loop,
    # so it gives up as soon as too few wrong answers are left.
    for first, second in itertools.combinations_with_replacement(range(len(sets)), 2):
        wrong_in_both = sets[first][0] & sets[second][0]
        if wrong_in_both.bit_count() < _FEWEST:
            continue
        right_in_both = sets[first][1] & sets[second][1]
        for wrong_in_third, right_in_third in sets[second:]:
            faulty = (wrong_in_both & wrong_in_third).bit_count()
            if faulty >= _FEWEST and (
                faulty >= _WRONG_PER_RIGHT * (right_in_both & right_in_third).bit_count()
            ):
                return True
    return False
