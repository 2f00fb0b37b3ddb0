"""Hints, reviews and compiles are worked out once for a position, and again after a failure."""

import pytest
from attrs import evolve
from serving import Player, add_game, table_of

from belot_table import BelotError, debug
from belot_table.advice import analysis
from belot_table.advice.hints import Hint
from belot_table.support.language import spoken
from belot_table.table.notation.cards import CARDS
from belot_table.web.server import saved_game
from belot_table.web.server.store import Store

SOUTH_IN_HEARTS = ["hearts", "pass", "pass", "pass"]


def quick_hint(deal):
    values = dict.fromkeys(deal.legal_moves, 0.0)
    return Hint(deal.turn, deal.legal_moves[0], {}, values, values, dict.fromkeys(values, ""), ())


def failing_once(work):
    failures = [BelotError("The disk is full.")]

    def attempt(*arguments, **named):
        if failures:
            raise failures.pop()
        return work(*arguments, **named)

    return attempt


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.setattr(debug, "hint", quick_hint)
    return Player(tmp_path, add_game(tmp_path, 1, moves=SOUTH_IN_HEARTS))


def replace_game(player, **changes):
    """As when the form that started a removed game is sent again, or a copy is put back."""
    store = Store(player.folder)
    (game,) = store.contents()[0]
    store.remove(game.id)
    store.add(evolve(game, **changes))


@pytest.mark.parametrize("changes", [{"seed": 2}, {"moves": [[]]}])
def test_a_hint_is_for_the_position_on_the_table(player, changes):
    player.wait_for("hint")
    replace_game(player, **changes)
    player.page = player.client.get(player.address).text
    hint = player.wait_for("hint")
    legal = set(player.match.deals[0].legal_moves)
    assert {card for card in CARDS if card.pretty in hint} == legal & set(CARDS)


@pytest.mark.parametrize("tap", [{"do": "hint"}, {"do": "look"}, {"do": "undo"}, {"move": "7C"}])
def test_a_tab_that_shows_a_removed_game_only_catches_up(player, tap):
    replace_game(player, seed=2)
    player.press(**tap)
    assert table_of(player.answer) == table_of(player.client.get(player.address).text)
    assert len(player.match.deals[0].moves) == 4


def test_a_review_is_made_once_in_each_language(tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(analysis, "all_marks", lambda deal: made.append(spoken()) or [])
    player = Player(tmp_path, add_game(tmp_path, 1, moves=["pass"] * 4))
    for language in ("en", "bg", "en"):
        player.client.get(f"/?lang={language}")
        player.wait_for("review")
    assert made == ["en", "bg"]


def test_a_hint_that_failed_is_tried_again(player, monkeypatch):
    monkeypatch.setattr(debug, "hint", failing_once(quick_hint))
    while "Working it out" in (told := player.press(do="hint")):
        pass
    assert "The disk is full." in told
    assert "Best:" in player.wait_for("hint")


def test_bots_that_failed_to_load_are_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_game, "load_bot", failing_once(saved_game.load_bot))
    player = Player(tmp_path, add_game(tmp_path, 1, moves=["pass"]))
    while "getting ready" in (told := player.press(do="bot")):
        pass
    assert "The disk is full." in told
    while "getting ready" in player.press(do="bot"):
        pass
    assert len(player.match.deals[0].moves) == 2
