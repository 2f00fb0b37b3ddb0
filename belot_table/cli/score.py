"""`belot score` works out what each team writes for a deal, from the totals that players count.

The flags are turned into a scenario with `totals`, so they are read and scored just as a file is.
"""

import re
from collections.abc import Callable
from typing import Any

import click
from rich.text import Text

from ..rules.options import ARENA
from ..scenario.explanations.caveats import open_capot
from ..scenario.explanations.rulings import explain
from ..scenario.places import ScenarioError
from ..scenario.reader import read_data
from ..scenario.runner import Replay, not_applied, replay, replay_warnings
from ..support.errors import BelotError, NotationError, quoted
from ..support.language import _
from ..table.inspection import capot_blocking_the_win
from ..table.notation.names import say
from ..table.notation.words import TEAMS, Team
from .options import Override, json_option, pass_output, rule_options
from .output import Output


def _figures_option(name: str, meaning: str) -> Callable[[Any], Any]:
    return click.option(name, metavar="TEAM=N", multiple=True, help=meaning)


def _single_option(name: str, metavar: str, meaning: str) -> Callable[[Any], Any]:
    """Make an option that refuses two different values, where Click would keep the last."""

    def only_value(
        _context: click.Context, _option: click.Parameter, texts: list[str]
    ) -> str | None:
        if len(set(texts)) > 1:
            raise click.BadParameter(_("it is given twice; give it once"))
        return texts[0] if texts else None

    return click.option(name, metavar=metavar, multiple=True, callback=only_value, help=meaning)


@click.command()
@click.argument("contract", nargs=-1, required=True)
@_figures_option("--cards", "One team's card points, with the last ten, before any doubling.")
@_figures_option("--declarations", "The points of those that count, as EW=50 or EW=50+20.")
@_figures_option("--belots", "20 for each.")
@_single_option("--capot", "TEAM", "The team that took every trick, or none.")
@_single_option("--hanging", "N", "The points that hung before the deal.")
@_figures_option("--score", "The score before the deal.")
@rule_options
@json_option
@pass_output
def score(
    output: Output,
    override: Override,
    contract: list[str],
    capot: str | None,
    hanging: str | None,
    **figure_flags: list[str],
) -> None:
    """Say what each team writes for a deal, with the steps of the sum.

    \b
    belot score hearts by NS contra --cards NS=100 --declarations EW=50
    belot score купа от нас с контра --cards ние=100 --declarations вие=50
    """
    if stray := next((word for word in contract if "=" in word), None):
        template = _("{text} has no flag before it; join two figures with a comma: NS=20,EW=20")
        raise BelotError(template.format(text=quoted(stray)))
    rules = override.of(ARENA)
    totals: dict[str, Any] = {
        flag: _read_figures(flag, texts) for flag, texts in figure_flags.items() if texts
    }
    keys = {"contract": " ".join(contract), "hanging": hanging or "0", "totals": totals}
    if score_before := totals.pop("score", {}):
        keys["score"] = score_before
    if capot is not None:
        totals["capot"] = capot
    result = _replay_totals(keys, override)
    scored = result.deal.result
    assert scored
    doubt = _capot_doubt(result, keys, override)
    assumed = [
        say(_("--score has no figure for {team}, so it is taken as 0."), team=team)
        for team in TEAMS
        if score_before and team not in score_before
    ]
    steps = list(assumed)
    for explanation in explain(result):
        if explanation.topic != "warning":
            steps += [explanation.ruling, *explanation.causes]
    if output.as_json:
        pairs = ("declarations", "belots", "raw", "points", "score")
        output.json(
            {"rules": str(rules), "outcome": scored.outcome, "hanging": scored.hanging}
            | {key: getattr(scored, key)._asdict() for key in pairs}
            | {"winner": result.deal.winner, "steps": steps}
            | {"not_applied": not_applied(result.scenario), "doubt": doubt}
        )
        return
    template = _("Write {points}: {outcome}, under {rules}.")
    if scored.hanging:
        template = _("Write {points}, and {hanging} hang: {outcome}, under {rules}.")
    output.show([Text(say(template, scored, rules=str(rules)), "bold")])
    warnings = [*filter(None, [doubt]), *assumed, *replay_warnings(result.scenario)]
    output.show(Text(line, "yellow") for line in warnings)
    output.show(Text(f"    {step}") for step in steps if step not in warnings)


def _replay_totals(keys: dict[str, Any], override: Override) -> Replay:
    """Replay the scenario that has these keys. An error names no place, since there is no file."""
    try:
        result = replay(override.add_house_rules(read_data(keys, override.of(ARENA))))
    except ScenarioError as error:
        raise BelotError(error.message) from None
    if result.deal.result is None:
        raise BelotError(str(result.illegal))
    return result


def _capot_doubt(result: Replay, keys: dict[str, Any], override: Override) -> str | None:
    """Say what a capot would give, if one team has all the card points and `--capot` is absent."""
    team = open_capot(result.deal)
    if team is None:
        return None
    as_capot = _replay_totals(keys | {"totals": keys["totals"] | {"capot": team}}, override).deal
    template = _(
        "That is without a capot. If {team} took every trick, as they almost surely did, write "
        "{points}. Add --capot {key} or --capot none to settle it."
    )
    doubt = say(template, as_capot.result, team=team, key=team.value)
    if capot_blocking_the_win(result.deal):
        return " ".join([doubt, _("The match is won only if it was no capot.")])
    return doubt


def _read_figures(flag: str, texts: list[str]) -> dict[Team, str]:
    """Read the `TEAM=N` values of one flag. Each figure stays text, since it may be a sum."""
    figures: dict[Team, str] = {}
    for part in (part for text in texts for part in text.split(",")):
        name, *figure = re.split("[=:]", part, maxsplit=1)
        if not figure:
            template = _("{text} is not TEAM=N; write it as --{flag} NS=20")
            raise NotationError(template.format(text=quoted(part), flag=flag))
        team = Team(name)
        if team in figures:
            template = _("--{flag} has two figures for {team}; give one, or a sum such as 50+20")
            raise NotationError(say(template, flag=flag, team=team))
        figures[team] = figure[0]
    return figures
