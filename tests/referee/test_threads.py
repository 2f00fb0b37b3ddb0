"""What the manual says is safe with threads and processes."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from belot_table import Match, event_records
from belot_table.bots import choose, load_bot

pytestmark = pytest.mark.slow
BY_NAME = ("belot_table.examples.house_rules:BelotStaysInside",)


def one_deal(state, bot="club", house_rules=()):
    match, player = Match.restore(state, house_rules=house_rules), load_bot(bot)
    deal = match.next_deal()
    while deal.turn:
        deal.push(choose(player, deal))
    return match.snapshot(), [*event_records(match.events)]


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.parametrize(
    ("bot", "house_rules"), [("club", ()), ("novice", BY_NAME), ("expert", ()), ("master", ())]
)
def test_matches_in_threads_of_their_own_play_as_they_do_alone(bot, house_rules, restless_threads):
    states = [Match(seed=seed, house_rules=house_rules).snapshot() for seed in range(6)]
    with ThreadPoolExecutor(6) as pool:
        together = [*pool.map(lambda state: one_deal(state, bot, house_rules), states)]
    assert together == [one_deal(state, bot, house_rules) for state in states]


def test_a_snapshot_goes_on_in_another_process_with_the_same_cards():
    state = Match().snapshot()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(one_deal, state).result() == one_deal(state)
