"""Lists the public API and the commands: `python tests/surface.py > tests/promises/api.txt`."""

import enum
import importlib
import inspect

import click

from belot_table.cli import belot

MODULES = [
    "belot_table",
    *(f"belot_table.{name}" for name in ("arena", "bots", "debug", "kernel", "render", "rl")),
]
BUILT_IN_BASES = (str, tuple, ValueError, Exception)
MADE_BY_USERS = (
    "BonusAwarded",
    "Card",
    "Deal",
    "Debugger",
    "Listener",
    "Match",
    "Move",
    "Pair",
    "Rules",
    "Run",
)


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("belot_table")]
    bases = [base for base in kind.__mro__[1:] if base in BUILT_IN_BASES or is_public(base)]
    yield f"{name}: {' '.join(base.__name__ for base in bases)}".removesuffix(": ")
    if kind.__name__ in MADE_BY_USERS:
        yield name + signature(kind)
    for key, value in sorted(
        {k: v for base in reversed(ours) for k, v in vars(base).items()}.items()
    ):
        if key.startswith("_"):
            continue
        if inspect.isfunction(value) or isinstance(value, staticmethod):
            yield f"{name}.{key}{signature(value)}"
        else:
            yield f"{name}.{key}"
    if issubclass(kind, enum.Enum):
        yield f"{name} = {' '.join(kind)}"


def is_public(kind):
    return any(kind.__name__ in importlib.import_module(module).__all__ for module in MODULES)


def lines():
    for module in map(importlib.import_module, MODULES):
        for key in module.__all__:
            name, value = (
                f"{module.__name__}.{key}".removeprefix("belot_table."),
                getattr(module, key),
            )
            if isinstance(value, type):
                yield from members(name, value)
            else:
                yield name + signature(value) if callable(value) else f"{name} = {' '.join(value)}"
    for name, command in sorted(belot.commands.items()):
        words = [
            "|".join(each.opts) if isinstance(each, click.Option) else each.name.upper()
            for each in command.params
        ]
        yield f"belot {name} {' '.join(words)}".strip()


if __name__ == "__main__":
    print(*lines(), sep="\n")
