"""`belot rules`."""

import click
from attrs import asdict

from ..render.explained import rules_lines
from ..rules.options import ARENA, OPTIONS
from .options import Override, json_option, set_option
from .output import command_output


@click.command()
@click.argument("name", default="arena")
@set_option
@json_option
def rules(name: str, settings: list[str], as_json: bool) -> None:
    """Print each option of a profile or a mix, such as `classic,rounding=nearest`."""
    with command_output(as_json) as output:
        chosen = Override(name, settings).of(ARENA)
        if not as_json:
            output.show(rules_lines(chosen))
            return
        values = asdict(chosen)
        sentences = {name: OPTIONS[name].sentence(value) for name, value in values.items()}
        output.json({"rules": str(chosen), "options": values, "sentences": sentences})
