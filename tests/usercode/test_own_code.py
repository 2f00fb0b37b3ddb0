"""The bot that plays is the bot that was named."""

import importlib
import json
import os
import py_compile
import statistics
import subprocess
import sys
from pathlib import Path

import pytest
from bot_folders import BOT, COMPUTED, contracts, write_bot
from helpers import BELOT

from belot_table import Deal
from belot_table.arena import RunError, check_bot, play_match, play_tournament
from belot_table.bots import BotError, choose, load_bot

pytestmark = pytest.mark.usefixtures("belot")
ADDS_A_FOLDER = "import os, sys; sys.path.insert(0, os.path.dirname(__file__) + '/lib')"
LAYOUTS = {
    "at the top": {"top": "from helper import CALL"},
    "in a method": {"inside": "from helper import CALL"},
    "relative": {"inside": "from .helper import CALL"},
    "computed": {"inside": COMPUTED},
    "a package": {"top": "from tools import CALL", "helper": "tools/__init__.py"},
    "in a package": {
        "top": "import tools",
        "inside": "from tools.x import CALL",
        "helper": "tools/x.py",
    },
    "a name of ours": {"inside": "from helpers import CALL", "helper": "helpers.py"},
    "a name of Python's": {"top": "from statistics import CALL", "helper": "statistics.py"},
    "an added folder": {"top": ADDS_A_FOLDER, "inside": "from x import CALL", "helper": "lib/x.py"},
}
layouts = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


@pytest.fixture(autouse=True)
def _forget_imports():
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] in ("pack", "helper")]:
        del sys.modules[name]


def call_of(name):
    return choose(load_bot(name), Deal(seed=1))


@pytest.mark.slow
@layouts
def test_two_bots_each_play_their_own_helper(layout):
    a, b = write_bot("a", **layout, CALL="clubs"), write_bot("b", **layout, CALL="hearts")
    results = play_match(a, b, games=2, rules="arena,target=1000")
    assert results.faults == (0, 0)
    assert contracts(results, 0) <= {"clubs"} and contracts(results, 1) == {"hearts"}
    assert contracts(play_match(a, "novice", games=4)) == {"clubs"}
    assert sys.modules["statistics"] is statistics and sys.modules["helpers"].BELOT


@pytest.mark.slow
def test_bots_keep_their_own_helpers_in_workers_and_in_a_callers_hands():
    a = write_bot("a", "from helper import CALL", CALL="pass")
    b = write_bot("b", "from helper import CALL", CALL="hearts")
    results = play_match(a, b, games=4, jobs=2)
    assert (contracts(results, 0), contracts(results, 1)) == (set(), {"hearts"})
    bots = [load_bot(a), load_bot(b)]
    assert [choose(bot, Deal(seed=1)) for bot in bots * 2] == ["pass", "hearts"] * 2


@pytest.mark.slow
@layouts
def test_an_edited_helper_refuses_a_resume_and_an_unrelated_file_does_not(layout):
    bot = write_bot("a", **layout, CALL="hearts")
    play_match(bot, "novice", games=2, out="run.db")
    Path("a", "notes.py").write_text("print('unrelated')")
    assert play_match(bot, "novice", games=4, out="run.db").resumed_games == 2
    write_bot("a", **layout, CALL="spades")
    with pytest.raises(RunError, match="bots' files"):
        play_match(bot, "novice", games=6, out="run.db")


@pytest.mark.slow
@pytest.mark.parametrize("importing", ["from .helper import CALL", "from pack.helper import CALL"])
@pytest.mark.parametrize("name", ["pack.bot:B", "pack/bot.py:B"])
def test_a_bot_in_a_package_plays_as_it_is_now_and_an_edit_refuses_a_resume(name, importing):
    write_bot("pack", importing, CALL="hearts")
    Path("pack", "__init__.py").touch()
    assert contracts(play_match(name, "novice", games=2, out="run.db")) == {"hearts"}
    write_bot("pack", importing, CALL="spades")
    with pytest.raises(RunError, match=r"helper\.py"):
        play_match(name, "novice", games=4, out="run.db")
    assert call_of(name) == "spades"


@pytest.mark.parametrize("file", ["a/bot.py", "a/helper.py"])
def test_an_edit_of_the_same_size_and_time_is_played(file):
    bot = write_bot("a", top="from helper import CALL", CALL="hearts")
    if file == "a/bot.py":
        write_bot("a", top="CALL = 'hearts'", CALL="")
    py_compile.compile(file)
    assert call_of(bot) == "hearts"
    before = Path(file).stat()
    Path(file).write_text(Path(file).read_text().replace("hearts", "spades"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert call_of(bot) == "spades"


@pytest.mark.slow
def test_an_edit_during_a_run_does_not_get_into_it():
    bot = write_bot("a", "from helper import CALL", CALL="hearts")
    results = play_match(bot, "novice", games=8, progress=lambda _: write_bot("a", CALL="spades"))
    assert contracts(results) == {"hearts"} and results.faults == (0, 0)


def test_what_a_script_sets_in_its_own_import_is_played_until_the_file_changes(monkeypatch):
    write_bot("pack", "from .helper import CALL", CALL="hearts")
    monkeypatch.syspath_prepend(Path.cwd())
    importlib.import_module("pack.helper").CALL = "clubs"
    assert call_of("pack.bot:B") == "clubs"
    write_bot("pack", "from .helper import CALL", CALL="spades")
    assert call_of("pack.bot:B") == "spades"


def test_a_scripts_import_from_before_an_edit_is_not_played(monkeypatch):
    write_bot("pack", top="from .helper import CALL", CALL="hearts")
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    importlib.import_module("pack.bot")
    write_bot("pack", top="from .helper import CALL", CALL="spades")
    assert call_of("pack.bot:B") == "spades"


def test_an_edit_between_the_matches_of_a_tournament_stops_it():
    bots = [write_bot("a", top="from helper import CALL", CALL="hearts"), "novice", "random"]
    with pytest.raises(BotError, match="changed during the run"):
        play_tournament(bots, games=2, progress=lambda _: write_bot("a", CALL="spades"))


def test_a_bot_unpickles_a_class_of_its_helper():
    bot = write_bot(
        "a", top="import pickle\nCALL = pickle.loads(b'chelper\\nCALL\\n.')", CALL="clubs"
    )
    assert call_of(bot) == "clubs"


@pytest.mark.slow
def test_a_script_with_no_guard_plays_its_own_class():
    write_bot(".", top="from helper import CALL", CALL="hearts")
    with Path("bot.py").open("a") as script:
        script.write("from belot_table.arena import play_match\n")
        script.write("print(play_match('__main__:B', 'novice', games=2, out='run.db').faults)")
    done = subprocess.run([sys.executable, "bot.py"], capture_output=True, text=True)
    assert done.stdout == "(0, 0)\n"
    Path("helper.py").write_text("CALL = 'clubs'")
    done = subprocess.run([sys.executable, "bot.py"], capture_output=True, text=True)
    assert "bots' files" in done.stderr


ENDINGS = [
    "import os; os._exit(0)",
    "import sys; sys.exit(0)",
    "import asyncio; raise asyncio.CancelledError",
    "raise GeneratorExit",
    "raise type('Mute', (Exception,), {'__str__': lambda _: 1 / 0})",
]


@pytest.mark.slow
@pytest.mark.parametrize(
    "ending", [*ENDINGS, "return type('Mute', (), {'__str__': lambda _: 1 / 0})()"]
)
def test_however_a_move_fails_it_is_a_forfeit(ending):
    bot = write_bot("a", ending, CALL="")
    assert play_match(bot, "novice", games=2).faults == (2, 0)
    assert [check.name for check in check_bot(bot) if not check.ok] == ["bids"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_however_loading_fails_it_is_a_clear_error(ending):
    with pytest.raises(BotError, match="can't be loaded"):
        load_bot(write_bot("a", top=ending, CALL=""))


@pytest.mark.slow
def test_a_bot_that_changes_folder_does_so_for_itself_alone():
    here, reads = Path.cwd(), "CALL = open('helper.py').read().split(chr(39))[1]"
    bot = write_bot("a", reads, top="import os; os.chdir('a')", CALL="hearts")
    results = play_match(bot, "novice", games=4, out="run.db", record="games")
    assert results.faults == (0, 0) and contracts(results) == {"hearts"}
    assert Path.cwd() == here and len(list(Path("games").iterdir())) == 4


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="POSIX")
@pytest.mark.parametrize(
    "command",
    [
        "match loud.py:B novice --games 2 --json",
        "tournament loud.py:B novice --games 2 --jobs 2 --json",
        "check-bot loud.py:B --json",
        "export loud.py:B novice --game 1 -o /dev/stdout",
    ],
)
def test_neither_a_child_process_nor_c_code_prints_into_the_results(command):
    top = "import ctypes, os; os.system('echo noise'); ctypes.CDLL(None).puts(b'noise')"
    Path("loud.py").write_text(BOT.format(top=top, inside="CALL = 'clubs'"))
    done = subprocess.run([*BELOT, *command.split()], capture_output=True, text=True)
    assert done.returncode == 0 and "noise" in done.stderr and "noise" not in done.stdout
    assert (
        json.loads(done.stdout.splitlines()[0]) if "--json" in command else "deals:" in done.stdout
    )
