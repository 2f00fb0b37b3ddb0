"""The key `finish`, by which a built-in bot plays a deal on from where its script stops.

The package `bots` lies above this one in the import layers, so it is named in strings, and is
imported only for a file that has the key.
"""

import importlib
import importlib.util
from typing import Any

from ..support.errors import listed
from ..support.language import N_, _, ngettext
from ..table.deal import Deal
from ..table.notation.words import SEATS
from .model import Finish, Scenario, finish_of
from .nodes import Node, one_of, text_of
from .places import ScenarioError

_MOST_LISTED = 10


def _bots_module(name: str) -> Any:
    return importlib.import_module(f"..bots.{name}", __package__)


def bot_names() -> tuple[str, ...]:
    """Return the names that `finish` takes. They are only those of the built-in bots."""
    return tuple(_bots_module("codes").NAMES)


def read_finish(node: Node) -> Finish:
    read = one_of(N_("built-in bot"), bot_names(), N_("A file never runs code of your own"))
    return Finish(text_of(node, read), node.place)


def play_out(deal: Deal, finish: Finish) -> None:
    """Let the bot play all four seats to the end of the deal, in the same way at every replay."""
    codes = _bots_module("codes")
    compiles = codes.declaration(codes.NAMES.index(finish.bot)).compiles
    if compiles and not importlib.util.find_spec("numba"):
        message = _("the bot {bot} needs Numba, which is not installed here; write `finish: club`")
        raise ScenarioError(finish.place, message.format(bot=finish.bot))
    load_bot, choose = _bots_module("loader").load_bot, _bots_module("base").choose
    bots = {seat: load_bot(finish.bot, seed=seat.code) for seat in SEATS}
    while deal.turn:
        deal.push(choose(bots[deal.turn], deal))


def finishing_bots(scenario: Scenario) -> dict[int, str]:
    """Return the bot of each deal that has `finish`, by the deal's number from 1."""
    finishes = enumerate(map(finish_of, scenario.deals), 1)
    return {number: finish.bot for number, finish in finishes if finish}


def finish_record(scenario: Scenario) -> dict[str, Any]:
    """Return the key of `--json` that names the bot of each deal with `finish`, if there is one."""
    bots = finishing_bots(scenario)
    return {"finished_by": bots} if bots else {}


def finish_lines(scenario: Scenario) -> list[str]:
    """Return a sentence for each bot that finishes a deal, so that nobody trusts its moves."""
    bots, lines = finishing_bots(scenario), []
    for bot in dict.fromkeys(bots.values()):
        numbers = [str(number) for number, name in bots.items() if name == bot]
        template = _(
            "The bot {bot} plays on from where the script stops. Its moves are not given facts."
        )
        if len(scenario.deals) > 1:
            template = ngettext(
                "In deal {deals}, the bot {bot} plays on from where the script stops. Its moves "
                "are not given facts.",
                "In deals {deals}, the bot {bot} plays on from where the script stops. Its moves "
                "are not given facts.",
                len(numbers),
            )
        if len(numbers) > _MOST_LISTED:
            numbers[_MOST_LISTED - 1 : -1] = ["..."]
        lines.append(template.format(bot=bot, deals=listed(numbers, N_("and"))))
    return lines
