"""Rule sets: the two profiles, and the options that tell them apart."""

import functools
from collections.abc import Mapping
from typing import Any, Literal

from attrs import Attribute, Converter, asdict, evolve, field, frozen

from ..rules.options import Options
from .errors import NotationError, quoted, unknown
from .words import folded, integer, truth, whole_number

MOST_POINTS = 1_000_000
"""The limit on a target, a score and hanging points."""

CHOICES: dict[str, tuple[str, str] | tuple[bool, bool]] = {
    "belot_on_ruff": ("lost", "counts"),
    "comparison": ("joint", "separate"),
    "compare_after": ("first_trick", "last_trick"),
    "shared_cards": (True, False),
    "trump_breaks_tie": (True, False),
    "longer_run_wins": (False, True),
    "rank_breaks_fours": (False, True),
    "capot_cancels_contra": (False, True),
    "contra_multiplies_declarations": (True, False),
}
"""The values of every option but `target`."""
OPTIONS = (*CHOICES, "target")


def _checked(value: Any, option: "Attribute[Any]") -> Any:
    """The option's own form of a value: True for 1, and an `int` for NumPy's integer."""
    if option.name == "target":
        if isinstance(value, bool) or not 1 <= integer(value, "target") <= MOST_POINTS:
            raise NotationError(f"target is {quoted(value)}; give 1 to {MOST_POINTS}")
        return int(value)
    choices: tuple[Any, ...] = CHOICES[option.name]
    if value not in choices:
        raise unknown(f"value of {option.name}", value, map(str, choices))
    return choices[choices.index(value)]


def _option(default: object) -> Any:
    return field(default=default, converter=Converter(_checked, takes_field=True))


@frozen(kw_only=True, cache_hash=True, repr=False)
class Rules:
    """One value for each option. The defaults are the `arena` profile."""

    belot_on_ruff: Literal["lost", "counts"] = _option("lost")
    comparison: Literal["joint", "separate"] = _option("joint")
    compare_after: Literal["first_trick", "last_trick"] = _option("first_trick")
    shared_cards: bool = _option(True)
    trump_breaks_tie: bool = _option(True)
    longer_run_wins: bool = _option(False)
    rank_breaks_fours: bool = _option(False)
    capot_cancels_contra: bool = _option(False)
    contra_multiplies_declarations: bool = _option(True)
    target: int = _option(151)

    @staticmethod
    def parse(text: str) -> "Rules":
        """Read what `str` writes: `classic`, or `arena,belot_on_ruff=counts`."""
        first, *settings = text.split(",")
        if "=" in first:
            first, settings = "arena", [first, *settings]
        return profile(first).replace(**dict(map(read_setting, settings)))

    def replace(self, **options: Any) -> "Rules":
        """These rules with some options changed."""
        return evolve(self, **{option_name(name): value for name, value in options.items()})

    def __str__(self) -> str:
        name, changes = nearest_profile(self)
        return ",".join([name, *map(setting_text, changes.items())])

    def __repr__(self) -> str:
        return f"Rules.parse('{self}')"


ARENA = Rules()
CLASSIC = Rules(
    belot_on_ruff="counts",
    comparison="separate",
    compare_after="last_trick",
    shared_cards=False,
    trump_breaks_tie=False,
    longer_run_wins=True,
    rank_breaks_fours=True,
)
PROFILES = {"arena": ARENA, "classic": CLASSIC}
_OPTION_BY_FORM = {folded(name): name for name in OPTIONS}


def profile(name: str) -> Rules:
    if folded(name) not in PROFILES:
        raise unknown("profile", name, PROFILES)
    return PROFILES[folded(name)]


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str):
        raise NotationError(f"the rules are {quoted(rules)}; give a Rules, or text such as classic")
    return PROFILES.get(rules) or Rules.parse(rules)


def option_name(text: str) -> str:
    if folded(text) not in _OPTION_BY_FORM:
        raise unknown("option", text, OPTIONS)
    return _OPTION_BY_FORM[folded(text)]


def option_value(name: str, text: str) -> str | bool | int:
    if name == "target":
        return Rules(target=whole_number(text)).target
    if isinstance(CHOICES[name][0], bool):
        return truth(text)
    for choice in CHOICES[name]:
        if folded(str(choice)) == folded(text):
            return choice
    raise unknown(f"value of {name}", text, map(str, CHOICES[name]))


def read_setting(text: str) -> tuple[str, str | bool | int]:
    key, equals, value = text.partition("=")
    if not equals:
        raise NotationError(f"{quoted(text)} is not OPTION=VALUE, as in belot_on_ruff=counts")
    name = option_name(key)
    return name, option_value(name, value)


def setting_text(setting: tuple[str, object]) -> str:
    return f"{setting[0]}={str(setting[1]).lower()}"


def changes(base: Rules, rules: Rules) -> dict[str, Any]:
    return {name: value for name, value in asdict(rules).items() if value != getattr(base, name)}


def nearest_profile(rules: Rules) -> tuple[str, Mapping[str, Any]]:
    """The profile that takes the fewest changes to give these rules, and those changes."""
    candidates = [(name, changes(base, rules)) for name, base in PROFILES.items()]
    return min(candidates, key=lambda candidate: len(candidate[1]))


@functools.lru_cache(maxsize=1024)
def options_of(rules: Rules) -> Options:
    return Options(
        ruff_keeps_belot=rules.belot_on_ruff == "counts",
        separate_contests=rules.comparison == "separate",
        comparison_trick=1 if rules.compare_after == "first_trick" else 8,
        shared_cards=rules.shared_cards,
        trump_breaks_tie=rules.trump_breaks_tie,
        longer_run_wins=rules.longer_run_wins,
        rank_breaks_fours=rules.rank_breaks_fours,
        capot_cancels_contra=rules.capot_cancels_contra,
        contra_multiplies_declarations=rules.contra_multiplies_declarations,
        target=rules.target,
    )
