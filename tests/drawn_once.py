"""Make the tests of `check_rules` quick: draw a seed's questions once, and only those needed."""

import functools
import inspect
from random import Random

import pytest
from mutants import Mutant

from belot_table.checker.questions.generator import auctions, bonuses, play, scores, totals
from belot_table.checker.questions.verdict import check_rules

DRAWS = {
    "calls": [(auctions, "auction_states")],
    "trick": [(play, "trick_questions")],
    "cards": [(play, "card_questions")],
    "deal": [(auctions, "turn_questions"), (totals, "deal_questions")],
    "bonuses": [(bonuses, "bonus_questions")],
    "score": [(scores, "close_deals"), (scores, "each_plain_total")],
}
"""The functions that draw each type of question. The other `score` questions come from these."""
_drawn = {}


def _once(draw):
    draw = inspect.unwrap(draw)  # it may be a cached one already

    @functools.wraps(draw)
    def cached(rng, *rest):
        others = (arg.getstate() if isinstance(arg, Random) else tuple(arg) for arg in rest)
        key = draw, rng.getstate(), *others
        if key not in _drawn:
            _drawn[key] = draw(rng, *rest), rng.getstate()
        questions, state = _drawn[key]
        rng.setstate(state)
        return questions[:]  # a check may add to its list

    return cached


def draw_once(put=setattr):
    """Have each draw keep its questions for the later checks of this process."""
    draws = [draw for of_a_type in DRAWS.values() for draw in of_a_type]
    for module, name in (*draws, (totals, "plain_deals")):
        put(module, name, _once(getattr(module, name)))


@pytest.fixture
def drawn_once(monkeypatch):
    draw_once(monkeypatch.setattr)


@pytest.fixture
def ask_only(drawn_once, monkeypatch):
    """Give a function that limits the test's checks to some types of question.

    It is for a program that passes the other types anyway, or whose answers to them don't matter.
    Each type has its own random stream, so the questions that are left stay the same. The `calls`
    questions always stay, since they are few, and some `deal` questions are made from them.
    """

    def limit(*types):
        for other in DRAWS.keys() - {"calls", *types}:
            for module, name in DRAWS[other]:
                nothing = ([], []) if name == "close_deals" else []
                monkeypatch.setattr(module, name, lambda *_, nothing=nothing: nothing[:])

    return limit


@functools.cache
def questions_of_a_check():
    """Return the lines that a correct program is asked with seed 0. Each process asks only once."""
    program = Mutant()
    lines, reply = [], program.reply
    program.reply = lambda line: lines.append(line) or reply(line)
    with pytest.MonkeyPatch.context() as patch:
        draw_once(patch.setattr)
        check_rules(program)
    return tuple(lines)
