"""`belot match`, `tournament`, `report`, `export` and `check-bot`."""

import contextlib
import functools
import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from attrs import asdict

from ..errors import BelotError, printable
from ..notation.names import (
    seat_name,
)
from ..rules.options import ARENA
from ..scenario.files import write_whole
from ..table.match import Match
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

if TYPE_CHECKING:
    from ..arena import Run, Tournament

_USUAL_GAMES, _SPRT_GAMES = 1000, 1_000_000
_games_option = click.option(
    "--games", type=click.IntRange(1), metavar="N", help="Matches to 151. 1,000 if not given."
)
_move_time_option = click.option(
    "--move-time", default=5.0, metavar="SECONDS", help="The limit on a cmd: bot's answer."
)

_page_option = click.option(
    "-o", "--output", "destination", type=PATH, metavar="PAGE.html", help="Write a page."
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
@_page_option
def tournament(
    bots: list[str],
    destination: Path | None,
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
        if destination and options["out"]:
            _spare_runs(destination, options["out"])
        total = games * math.comb(len(bots), 2)
        with _resumable(options["out"], output), output.progress("games", total) as progress:
            played = play_tournament(bots, games=games, progress=progress, **options)
        try:
            if destination:
                _write_page(played, destination, output)
        finally:  # a page that can't be written must not cost the results
            if as_json:
                output.json(_tournament_record(played, [m.as_json() for m in played.matches]))
            else:
                output.show(tournament_lines(played))


def _tournament_record(played: "Tournament", matches: list[dict[str, Any]]) -> dict[str, Any]:
    return {"ratings": list(map(asdict, played.ratings)), "matches": matches}


def _write_page(subject: "Run | Tournament", destination: Path, output: Output) -> None:
    from ..render.report import html_report

    write_whole(destination, html_report(subject))
    output.notice(f"Wrote {destination}.")


def _run_record(run: "Run") -> dict[str, Any]:
    results = run.results
    names = ("seconds_a_move", "planned_games", "finished", "contract_intervals")
    forfeits = {"forfeits": list(map(asdict, run.forfeits()))}
    return results.as_json() | {name: getattr(results, name) for name in names} | forfeits


def _spare_runs(destination: Path, folder: Path) -> None:
    if destination.suffix == ".db" and destination.resolve().parent == folder.resolve():
        raise BelotError(printable(f"{destination} is named like a run; write to another file"))


@click.command()
@click.argument("file", metavar="RUN.db | DIR", type=PATH)
@_page_option
@json_option
def report(file: Path, destination: Path | None, as_json: bool) -> None:
    """Print a stored run or tournament, or write it as one HTML page with plots."""
    from ..arena import Run
    from ..render.matches import match_lines

    with command_output(as_json) as output:
        if file.is_dir():
            _report_tournament(file, destination, output)
            return
        with Run(file) as run:
            if destination:
                check_destination(destination, [file])
                _write_page(run, destination, output)
            if as_json:
                output.json(_run_record(run))
            elif not destination:
                output.show(match_lines(run.results))


def _report_tournament(folder: Path, destination: Path | None, output: Output) -> None:
    from ..arena import Run, read_tournament
    from ..render.matches import tournament_lines

    played = read_tournament(folder)
    if destination:
        _spare_runs(destination, folder)
        _write_page(played, destination, output)
    if output.as_json:
        matches = []
        for file in filter(None, (each.file for each in played.matches)):
            with Run(file) as run:
                matches.append(_run_record(run))
        output.json(_tournament_record(played, matches) | {"entrants": played.entrants})
    elif not destination:
        output.show(tournament_lines(played))


@click.command()
@click.argument("source", metavar="RUN.db | A B", nargs=-1, required=True)
@click.option("--game", required=True, type=click.IntRange(1, 10**10), metavar="N", help="From 1.")
@output_option
@seed_option
@rules_option
@set_option
@house_rule_option
@click.option("--deal", type=click.IntRange(1), metavar="N", help="Only this deal, from 1.")
def export(
    source: list[str],
    game: int,
    deal: int | None,
    destination: Path,
    seed: int,
    rules: str | None,
    settings: list[str],
    house_rules: list[str],
) -> None:
    """Write one game as a scenario: from a stored run, or from two bots and a seed."""
    from ..arena import Run, play_game
    from ..arena.games import title_of
    from ..scenario.files import text_for
    from ..scenario.writer import record

    def text(match: Match, title: str) -> str:
        if deal is None:
            return text_for(destination, record(match, title=title))
        if deal > len(match.deals):
            raise BelotError(f"game {game} has no deal {deal}; give 1 to {len(match.deals)}")
        return text_for(destination, record(match.deals[deal - 1], title=f"Deal {deal}. {title}"))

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
            output.write(destination, lambda: text(play(), title))
        elif len(source) == 1 and not (seed or rules or settings):
            check_destination(destination, [Path(source[0])])
            with Run(source[0], house_rules=house_rules) as run:
                if deal is None:
                    write_whole(destination, run._export(game, destination))
                else:
                    title = title_of(run.results._settings, game)
                    write_whole(destination, text(run.game(game), title))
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
