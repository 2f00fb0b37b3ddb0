"""Watch: two bots, and the debugger's cursor."""

import re

import pytest
from serving import add_game, client_of, table_of, text_of


@pytest.fixture
def press(tmp_path):
    address = add_game(tmp_path, 3, ["novice", "club"] * 2, "arena,target=40")
    client = client_of(tmp_path)

    def press(**button):
        """It presses on for as long as the page would."""
        page = client.post(address, data=button).text
        while again := re.search(r'value="([^"]+)" data-after', page):
            page = client.post(address, data={"do": again[1]}).text
        return page

    press.reload = lambda: client_of(tmp_path).get(address).text
    return press


@pytest.mark.slow
@pytest.mark.parametrize("way", ["go", "run"])
def test_the_game_stops_at_a_breakpoint_and_stays_there(press, way):
    press(do="break", breakpoint="trick_won trick=2")
    page = press(do=way)
    assert re.search("wins trick 2.*Stopped at the breakpoint", text_of(page, "status"))
    assert [len(hand) for hand in table_of(page)["hands"].values()] == [6] * 4
    assert table_of(page)["phase"] == "play"
    tricks = re.search(r"tricks NS (\d) : EW (\d)", text_of(page, "listeners"))
    assert int(tricks[1]) + int(tricks[2]) == 2
    assert table_of(press.reload()) == table_of(page)


def test_a_breakpoint_may_be_a_state_or_the_start_of_the_next_deal(press):
    press(do="break", breakpoint="first_trick")
    assert table_of(press(do="run"))["phase"] == "first_trick"
    press(unbreak="first_trick")
    press(do="break", breakpoint="deal_started")
    assert text_of(press(do="run"), "status").startswith("South deals")


def test_without_a_breakpoint_it_runs_to_the_end_of_the_match(press):
    assert "win the match" in text_of(press(do="run"), "status")


def test_steps_go_both_ways(press):
    assert text_of(press(do="deal+1"), "status").startswith("South deals")
    assert text_of(press(do="deal-1"), "status").startswith("West deals")
    assert text_of(press(do="card+1"), "status").startswith("South says")


def test_a_breakpoint_that_cant_be_read_is_refused_in_its_place(press):
    assert "did you mean belot_lost" in text_of(press(do="break", breakpoint="belot_lots"))
    assert "belot_lots" not in press.reload()


@pytest.mark.slow
def test_a_match_that_ends_before_any_breakpoint_says_so(press):
    press(do="break", breakpoint="claim_refused")  # the bots make no false claim
    assert "ended before the next breakpoint" in text_of(press(do="run"), "status")
