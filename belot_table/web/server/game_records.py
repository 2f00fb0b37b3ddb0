"""Write a saved game as the JSON that the server's database holds, and read it back.

A game that is damaged, or that a newer version wrote, is "set aside": it stays in the database, and
the lobby lists it with the cause. So is a game whose house rules the server has not loaded.

A record has format 1 unless its key `format` says otherwise. Format 2 adds `house_rules`, and only
a game that has some is written in it, so an earlier release still opens all the others.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import asdict, fields_dict

from ...bots.codes import NAMES
from ...debug.debugger import Debugger
from ...rules.options import Rules
from ...scenario.writer import record
from ...support.errors import BelotError, HouseRuleError, quoted
from ...support.json_data import DataError, structure
from ...support.language import _
from ...table.notation.words import SEATS
from .rule_errors import without_cards
from .saved_game import SavedGame

_WITH_HOUSE_RULES = 2


class SetAside(BelotError):
    """A stored game can't be opened. The `cause` never names a card."""

    def __init__(self, name: str, cause: str) -> None:
        template = _("The game {name} is set aside, and nothing of it is deleted. {cause}")
        super().__init__(template.format(name=quoted(name), cause=cause))
        self.name, self.cause = name, cause


def written(game: SavedGame) -> bytes:
    data = asdict(game)
    if game.house_rules:
        data["format"] = _WITH_HOUSE_RULES
    else:
        del data["house_rules"]
    return json.dumps(data).encode()


def read(name: str, version: object, text: bytes) -> SavedGame:
    """Return the game in a row of the database, or raise `SetAside`.

    The JSON must have exactly the fields of a game, and agree with the row's name and version.
    """
    with _setting_aside(name, _("Its record is damaged.")):
        data = json.loads(text)
        if "format" not in data:
            data = {"house_rules": {}} | data
        elif (record_format := data.pop("format")) != _WITH_HOUSE_RULES:
            raise SetAside(name, _unknown_word_cause(f"format {record_format}"))
        try:
            game = structure(data, SavedGame)
        except DataError as error:
            if error.fault == "unknown_key":
                raise SetAside(name, _unknown_word_cause(str(error.path[-1]))) from None
            raise
        is_whole = data.keys() == fields_dict(SavedGame).keys()  # no default may fill a gap
        if not (is_whole and (game.id, game.version) == (name, version) and _is_possible(game)):
            raise ValueError
    return game


def try_out(game: SavedGame) -> None:
    """Do all that the game's page will do, or raise `SetAside`, so that a listed game opens."""
    for bot in game.bots:
        if bot is not None and bot not in NAMES:
            raise SetAside(game.id, _unknown_word_cause(bot))
    with _setting_aside(game.id, _unknown_word_cause(game.rules)):
        Rules.parse(game.rules)
    try:
        game.rule_classes()
    except BelotError as missing:
        raise SetAside(game.id, str(missing)) from None
    with _setting_aside(game.id, _("Its moves can't be played again under its rules.")):
        match = game.match()
    for text in game.breakpoints:
        with _setting_aside(game.id, _unknown_word_cause(text)):
            Debugger(record(match)).break_on(text)


def _is_possible(game: SavedGame) -> bool:
    """Return whether no count is negative, and the game has a deal and at most one player."""
    return (
        # `acted` is the version at the player's last action, and `seq` is a watcher's event.
        min(game.version, game.acted, game.seq) >= 0
        and len(game.bots) == len(SEATS)
        and game.bots.count(None) <= 1
        and len(game.moves) > 0
    )


def _unknown_word_cause(word: str) -> str:
    template = _("It has {word}, which this version does not know. A newer one may open it.")
    return template.format(word=quoted(word))


@contextmanager
def _setting_aside(name: str, cause: str) -> Iterator[None]:
    """Turn an error in the block into `SetAside`, and drop its text, which may name a card.

    A house rule's error keeps its text, without the cards.
    """
    try:
        yield
    except SetAside:
        raise
    except HouseRuleError as error:
        raise SetAside(name, f"{cause} {without_cards(error)}") from None
    except (BelotError, ValueError, TypeError, AttributeError, RecursionError):
        raise SetAside(name, cause) from None
