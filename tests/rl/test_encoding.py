import random

import numpy as np
import pytest
from helpers import random_deal, rule_mixes, seeds, spades_by_south
from hypothesis import given, settings

from belot_table import BelotError, Deal
from belot_table.rl import ACTIONS, BLOCKS, encode, env


def test_the_blocks_follow_one_another_as_the_manual_says():
    places = [place for block in BLOCKS.values() for place in range(block.start, block.stop)]
    assert places == list(range(481))
    starts = {"partner.calls": 320, "contract": 448, "place": 466, "theirs.tricks": 474}
    assert {name: BLOCKS[name].start for name in starts} == starts


def test_the_figures_of_a_position():
    deal = spades_by_south(score=(151, 400), hanging=0)
    for card in ["AD", "7D", "JD", "KS", "AC"]:
        deal.play(card)
    seen = encode(deal.view("E"), with_score=True)
    block = {name: seen["observation"][place].tolist() for name, place in BLOCKS.items()}

    def moves(flags):
        return " ".join(ACTIONS[place] for place in np.flatnonzero(flags))

    assert moves(seen["action_mask"]) == "8C JC"
    assert moves(block["own.possible"]) == "8C JC 8D TD 7H KH 8S"
    assert (moves(block["last.played"]), moves(block["last.on_table"])) == ("AC KS", "AC")
    assert "D" not in moves(block["last.possible"]) and "QS" not in moves(block["next.possible"])
    assert block["own.calls"] == [0, 0, 0, 0, 0, 0, 1, 0, 0, 1]
    assert block["last.announced"] == block["partner.announced"] == [0.5, 0, 0, 0]
    assert (block["last.role"], block["contract"]) == ([1, 1], [0, 0, 0, 1, 0, 0])
    assert (block["multiplier"], block["passes"]) == ([1, 0, 0], [0, 0, 0, 1])
    assert (block["suit_led"], block["place"]) == ([1, 0, 0, 0], [0, 1, 0, 0])
    assert (block["theirs.tricks"], block["theirs.belots"]) == ([1 / 8], [0])  # lost on a ruff
    assert block["theirs.card_points"] == [np.float32(17 / 500)]
    assert block["score"] == [1, 0.5, 0]


@pytest.mark.slow
@settings(max_examples=25)
@given(seeds, rule_mixes)
def test_env_shows_what_encode_does_whatever_is_said_or_taken_back(seed, rules):
    table, deal, chance = env(), random_deal(seed, rules, talk=0.4), random.Random(seed)
    table.reset()
    table.unwrapped.deal = deal
    to_come = [deal.undo() for _ in deal.moves]
    while to_come:
        if deal.moves and chance.random() < 0.1:
            to_come.append(deal.undo())
        else:
            deal.push(to_come.pop())
        if (seat := chance.randrange(6)) < 4:
            seen, wanted = table.observe(f"player_{seat}"), encode(deal.view("SENW"[seat]))
            assert all(np.array_equal(seen[name], wanted[name]) for name in wanted)


def test_a_deal_is_not_a_view():
    with pytest.raises(BelotError, match="a View is needed"):
        encode(Deal(seed=1))
