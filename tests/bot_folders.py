"""Bots in folders of their own, whose helper names the one call that they make."""

from pathlib import Path

COMPUTED = "CALL = __import__('importlib').import_module('hel' + 'per').CALL"
BOT = """
{top}

class B:
    def bid(self, view):
        {inside}
        return CALL if CALL in view.legal_moves else "pass"

    def play(self, view):
        return view.legal_moves[0]
"""


def write_bot(folder, inside="", *, top="", helper="helper.py", CALL):
    Path(folder, helper).parent.mkdir(parents=True, exist_ok=True)
    Path(folder, helper).write_text(f"CALL = {CALL!r}\n")
    Path(folder, "bot.py").write_text(BOT.format(top=top, inside=inside))
    return f"{Path(folder, 'bot.py')}:B"


def contracts(results, side=0):
    """Those that a side has declared."""
    return {name for name, own in results.breakdown(side)["contracts"].items() if own["bid"]}
