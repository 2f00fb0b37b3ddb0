"""`belot match`, `tournament`, `report`, `export` and `check-bot`."""

import contextlib
import functools
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from attrs import asdict

from ..errors import BelotError, printable
from ..rules.options import ARENA
from ..scenario.files import write_whole
from ..table.names import (
    seat_name,
)
from .options import (
    PATH,
    Override,
    check_destination,
    house_rule_option,
    json_option,
    output_option,
    rules_option,
    seed_option,
    set_option,
)
from .output import Output, command_output

_USUAL_GAMES, _SPRT_GAMES = 1000, 1_000_000
_games_option = click.option(
    "--games", type=click.IntRange(1), metavar="N", help="Matches to 151. 1,000 if not given."
)
_move_time_option = click.option(
    "--move-time", default=5.0, metavar="SECONDS", help="The limit on a cmd: bot's answer."
)


def _running_options(command: Any) -> Any:
    for option in (
        json_option,
        house_rule_option,
        set_option,
        rules_option,
        click.option(
            "--forfeits",
            default="forfeits",
            type=PATH,
            metavar="DIR",
            help="Where forfeits are saved.",
        ),
        _move_time_option,
        click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
        click.option("--jobs", default=1, metavar="J", help="Local processes."),
        click.option("--engine", type=click.Choice(["table", "kernel"]), help="Force an engine."),
        seed_option,
        _games_option,
    ):
        command = option(command)
    return command


def _whole_pairs(games: int, output: Output) -> int:
    if games % 2:
        output.notice(f"Games are played in pairs, so there will be {games + 1}.")
    return games + games % 2


@contextlib.contextmanager
def _resumable(out: Path | None, output: Output) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        if out is not None:
            output.notice(f"The games so far are in {out}. Run the same command to go on.")
        raise


@click.command()
@click.argument("a")
@click.argument("b")
@_running_options
@click.option("--sprt", type=(float, float), metavar="ELO0 ELO1", help="Stop once one is likelier.")
@click.option("--out", type=PATH, metavar="RUN.db", help="Keep the run here, or resume it.")
@click.option("--record", type=PATH, metavar="DIR", help="Write one scenario a game.")
def match(
    a: str,
    b: str,
    games: int | None,
    rules: str | None,
    settings: list[str],
    as_json: bool,
    **options: Any,
) -> None:
    """Play two bots against each other, in pairs of games on the same cards.

    A bot is random, novice, club, expert, master, file.py:Class, module:Class or "cmd:COMMAND".
    X+Y makes partners of two bots, and bid=X,play=Y joins one's bidding to another's play.
    """
    from ..arena import play_match
    from ..render.matches import match_lines

    with command_output(as_json) as output:
        output.reserve_stdout()
        games = _whole_pairs(games or (_SPRT_GAMES if options["sprt"] else _USUAL_GAMES), output)
        options["rules"] = Override(rules, settings).of(ARENA)
        with _resumable(options["out"], output), output.progress("games", games) as progress:
            results = play_match(a, b, games=games, progress=progress, **options)
        if as_json:
            output.json(results.as_json())
        else:
            output.show(match_lines(results))
        for forfeit in results.forfeits[:1]:
            output.notice(
                f"Forfeits: {sum(results.faults):,}. In game {forfeit.game}, "
                f"{seat_name(forfeit.seat)} {forfeit.detail} ({forfeit.reason}). "
                f"The first positions are saved in {options['forfeits']}."
            )


@click.command()
@click.argument("bots", metavar="BOT BOT...", nargs=-1, required=True)
@_running_options
@click.option("--out", type=PATH, metavar="DIR", help="Keep each match's run here, or resume.")
def tournament(
    bots: list[str],
    games: int | None,
    rules: str | None,
    settings: list[str],
    as_json: bool,
    **options: Any,
) -> None:
    """Play a round robin with N games a match, and fit ratings."""
    from ..arena import play_tournament
    from ..render.matches import tournament_lines

    with command_output(as_json) as output:
        output.reserve_stdout()
        games = _whole_pairs(games or _USUAL_GAMES, output)
        options["rules"] = Override(rules, settings).of(ARENA)
        total = games * math.comb(len(bots), 2)
        with _resumable(options["out"], output), output.progress("games", total) as progress:
            played = play_tournament(bots, games=games, progress=progress, **options)
        if as_json:
            matches = [each.as_json() for each in played.matches]
            output.json({"ratings": list(map(asdict, played.ratings)), "matches": matches})
        else:
            output.show(tournament_lines(played))


@click.command()
@click.argument("file", metavar="RUN.db", type=PATH)
@click.option("-o", "--output", "destination", type=PATH, metavar="PAGE.html", help="Write a page.")
@json_option
def report(file: Path, destination: Path | None, as_json: bool) -> None:
    """Print a stored run, or write it as one HTML page with plots."""
    from ..arena import Run
    from ..render.matches import match_lines
    from ..render.report import html_report

    with command_output(as_json) as output, Run(file) as run:
        if destination:
            check_destination(destination, [file])
            write_whole(destination, html_report(run))
            output.notice(f"Wrote {destination}.")
        if as_json:
            results = run.results
            output.json(results.as_json() | {"seconds_a_move": results.seconds_a_move})
        elif not destination:
            output.show(match_lines(run.results))


@click.command()
@click.argument("source", metavar="RUN.db | A B", nargs=-1, required=True)
@click.option("--game", required=True, type=click.IntRange(1, 10**10), metavar="N", help="From 1.")
@output_option
@seed_option
@rules_option
@set_option
@house_rule_option
def export(
    source: list[str],
    game: int,
    destination: Path,
    seed: int,
    rules: str | None,
    settings: list[str],
    house_rules: list[str],
) -> None:
    """Write one game as a scenario: from a stored run, or from two bots and a seed."""
    from ..arena import Run, play_game
    from ..scenario.files import text_for
    from ..scenario.writer import record

    with command_output() as output:
        if len(source) == 2:
            chosen = Override(rules, settings).of(ARENA)
            title = printable(f"Game {game} of seed {seed}: {' against '.join(source)}")
            play = functools.partial(
                play_game,
                source[0],
                source[1],
                game,
                seed=seed,
                rules=chosen,
                house_rules=house_rules,
            )
            output.write(destination, lambda: text_for(destination, record(play(), title=title)))
        elif len(source) == 1 and not (seed or rules or settings):
            check_destination(destination, [Path(source[0])])
            with Run(source[0], house_rules=house_rules) as run:
                write_whole(destination, run._export(game, destination))
        else:
            raise BelotError("give a run database alone, or two bots with their seed and rules")
        output.notice(f"Wrote {destination}.")


@click.command("check-bot")
@click.argument("bot")
@_move_time_option
@json_option
def check_bot(bot: str, move_time: float, as_json: bool) -> None:
    """Take a bot, such as "cmd:node bot.js", through the protocol and say what it gets wrong."""
    from .. import arena
    from ..render.matches import check_lines

    with command_output(as_json) as output:
        output.reserve_stdout()
        checks = arena.check_bot(bot, move_time=move_time)
        if as_json:
            for check in checks:
                output.json({"check": check.name, "ok": check.ok, "problem": check.problem})
        else:
            output.show(check_lines(checks))
        if not all(check.ok for check in checks):
            output.fail()
