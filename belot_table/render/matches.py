"""Matches, tournaments and checks of a bot, in words and in a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from ..arena.bot_check import Check
from ..arena.results import Results
from ..arena.statistics import EVIDENCE_BOUND
from ..arena.tournament import Tournament
from ..errors import printable
from ..table.names import (
    bid_name,
    seat_name,
)
from ..table.words import Bid
from .replays import counted

_MOST_FORFEITS_SHOWN = 3


def headline_rows(results: Results) -> Iterator[tuple[str, str, str]]:
    """Each of A's figures: its name, its value and its 95% interval."""
    yield "Win rate", f"{results.win_rate:.1%}", "{:.1%} to {:.1%}".format(*results.interval)
    low, high = results.elo_interval
    ends = "-∞" if low is None else f"{low:+.0f}", "+∞" if high is None else f"{high:+.0f}"
    yield "Elo", f"{results.elo:+.0f}", " to ".join(ends)
    points = results.points_interval
    span = "{:+.2f} to {:+.2f}".format(*points) if points else "too few games"
    yield "Points a deal", f"{results.points:+.2f}", span
    yield "Likely better", f"{results.superiority:.1%}", ""


def run_summary(results: Results) -> str:
    resumed = f" ({results.resumed_games:,} resumed)" if results.resumed_games else ""
    house = "".join(f" with {printable(name)}" for name in results.house_rules)
    return (
        f"{counted(results.games, 'game')}{resumed}, {counted(results.played_deals, 'played deal')}"
        f", seed {results.seed}, rules {results.rules}{house}, {results.engine} engine, "
        f"{results.seconds:.1f} s"
    )


def verdict_line(results: Results) -> str | None:
    test = results.sprt
    if test is None:
        return None
    finding = {
        "H1": f"H1 accepted: A's lead is {test['elo1']:+g} Elo rather than {test['elo0']:+g}",
        "H0": f"H0 accepted: A's lead is {test['elo0']:+g} Elo rather than {test['elo1']:+g}",
        None: "no verdict yet; allow more games",
    }[test["verdict"]]
    return f"SPRT: {finding} (LLR {test['llr']:.2f}, bounds ±{EVIDENCE_BOUND:.2f})"


def share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def _with_share(whole: int, part: int) -> str:
    return f"{whole:,} ({share(part, whole)})" if whole else "0"


def _duration(seconds: float | None) -> str:
    return "not timed" if seconds is None else f"{1000 * seconds:.3f} ms"


def counter_rows(results: Results) -> list[tuple[str, str, str]]:
    columns = []
    for side in (0, 1):
        own = results.breakdown(side)
        columns.append(
            {
                "Contras (won)": _with_share(own["contras"], own["contras_won"]),
                "Recontras (won)": _with_share(own["recontras"], own["recontras_won"]),
                "Capots": f"{own['capots']:,}",
                "Declarations announced": f"{own['declarations']:,}",
                "Declaration points": f"{own['declaration_points']:,}",
                "Belots announced": f"{own['belots']:,}",
                "Belots lost": f"{own['belots_lost']:,}",
                "Time a move": _duration(results.seconds_a_move[side]),
            }
        )
    return [(label, columns[0][label], columns[1][label]) for label in columns[0]]


def contract_rows(results: Results) -> list[list[str]]:
    """By contract, for A and then B as declarers: deals, made, inside and points a deal."""
    sides = [results.breakdown(side)["contracts"] for side in (0, 1)]
    rows = []
    for contract in sides[0]:
        rows.append([bid_name(Bid(contract))])
        for own in (side[contract] for side in sides):
            bid = own["bid"]
            lead = f"{own['lead'] / bid:+.1f}" if bid else "-"
            rows[-1] += [f"{bid:,}", share(own["made"], bid), share(own["inside"], bid), lead]
    return rows


def forfeit_summaries(results: Results) -> Iterator[str]:
    for side, name in enumerate(results.bots):
        reasons = results.breakdown(side)["forfeits"]
        if reasons:
            told = ", ".join(f"{number:,} {reason}" for reason, number in reasons.items())
            yield f"{name} lost {counted(results.faults[side], 'game')} by forfeit: {told}"


def _table(rows: Sequence[Sequence[str]], *, header: bool = True) -> Iterator[Text]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, (label, *cells) in enumerate(rows):
        padded = (cell.rjust(width + 2) for cell, width in zip(cells, widths[1:], strict=True))
        line = (label.ljust(widths[0]) + "".join(padded)).rstrip()
        yield Text(line, "bold" if header and not number else "")


def match_lines(results: Results) -> Iterator[Text]:
    a, b = map(printable, results.bots)
    yield Text(f"{a} {results.wins[0]:,} : {results.wins[1]:,} {b}", "bold")
    yield Text(run_summary(results), "dim")
    yield from _forfeit_lines(results)
    yield Text()
    yield from _table([("", "A", "95% interval"), *headline_rows(results)])
    if verdict := verdict_line(results):
        yield Text(verdict, "bold")
    yield Text()
    titles = ("bid", "made", "inside", "points")
    header = ["Contract", *(f"{side} {t}" if t == "bid" else t for side in "AB" for t in titles)]
    yield from _table([header, *contract_rows(results)])
    yield Text()
    yield from _table([("", "A", "B"), *counter_rows(results)])


def _forfeit_lines(results: Results) -> Iterator[Text]:
    for summary in forfeit_summaries(results):
        yield Text(printable(summary), "bold red")
    for each in results.forfeits[:_MOST_FORFEITS_SHOWN]:
        yield Text(printable(f"    game {each.game}: {seat_name(each.seat)} {each.detail}"), "red")


def tournament_lines(tournament: Tournament) -> Iterator[Text]:
    ratings = [
        (printable(each.bot), f"{each.elo:+.0f}", "{:+.0f} to {:+.0f}".format(*each.interval))
        for each in tournament.ratings
    ]
    yield from _table([("Bot", "Elo", "95% interval"), *ratings])
    yield Text()
    matches = [
        (
            printable(" against ".join(each.bots)),
            "{:,} : {:,}".format(*each.wins),
            f"{each.elo:+.0f}",
        )
        for each in tournament.matches
    ]
    yield from _table([("Match", "Games", "Elo"), *matches])
    for each in tournament.matches:
        yield from _forfeit_lines(each)


def check_lines(checks: Iterable[Check]) -> Iterator[Text]:
    for check in checks:
        yield Text.assemble(("ok    ", "green") if check.ok else ("FAIL  ", "bold red"), check.name)
        for line in [*(check.problem or "").splitlines(), *check.error_tail.splitlines()[-10:]]:
            yield Text(f"      {printable(line)}")
