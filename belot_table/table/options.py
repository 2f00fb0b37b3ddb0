"""Rule sets: the two profiles, and the options that tell them apart."""

import functools
from collections.abc import Mapping
from typing import Any, Literal

from attrs import Attribute, asdict, evolve, field, frozen

from ..rules.options import Options
from .errors import NotationError, quoted, unknown
from .words import folded, truth, whole_number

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


def _check(_: object, option: "Attribute[Any]", value: object) -> None:
    if option.name == "target":
        if type(value) is not int or not 1 <= value <= MOST_POINTS:
            raise NotationError(f"target is {quoted(value)}; give 1 to {MOST_POINTS}")
    elif value not in CHOICES[option.name]:
        raise unknown(f"value of {option.name}", value, map(str, CHOICES[option.name]))


@frozen(kw_only=True, cache_hash=True, repr=False)
class Rules:
    """One value for each option. The defaults are the `arena` profile."""

    belot_on_ruff: Literal["lost", "counts"] = field(default="lost", validator=_check)
    comparison: Literal["joint", "separate"] = field(default="joint", validator=_check)
    compare_after: Literal["first_trick", "last_trick"] = field(
        default="first_trick", validator=_check
    )
    shared_cards: bool = field(default=True, validator=_check)
    trump_breaks_tie: bool = field(default=True, validator=_check)
    longer_run_wins: bool = field(default=False, validator=_check)
    rank_breaks_fours: bool = field(default=False, validator=_check)
    capot_cancels_contra: bool = field(default=False, validator=_check)
    contra_multiplies_declarations: bool = field(default=True, validator=_check)
    target: int = field(default=151, validator=_check)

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
    return rules if isinstance(rules, Rules) else PROFILES.get(rules) or Rules.parse(rules)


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
        shared_cards=bool(rules.shared_cards),
        trump_breaks_tie=bool(rules.trump_breaks_tie),
        longer_run_wins=bool(rules.longer_run_wins),
        rank_breaks_fours=bool(rules.rank_breaks_fours),
        capot_cancels_contra=bool(rules.capot_cancels_contra),
        contra_multiplies_declarations=bool(rules.contra_multiplies_declarations),
        target=rules.target,
    )
