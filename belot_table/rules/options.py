"""The options: the points of the rules on which tables differ. Each is declared here only.

`Rules` holds a value for every option. A profile is a named set of values, `arena` or `classic`,
and a setting is one option with one value, as in `belot_on_ruff=counts`.

Each `option(...)` gives the stage of the deal that the option bears on, and a sentence for each of
its values. The first value is the default, which is that of `arena`. `classic` has it too, unless
`classic=` names another.
"""

import functools
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from attrs import asdict, evolve, fields, frozen

from ..support.errors import NotationError, quoted, unknown
from ..support.language import N_, _
from ..support.typed_text import folded
from .option_fields import Stage, Value, declaration_of, option, value_text


@frozen(kw_only=True, cache_hash=True, repr=False)
class Rules:
    """Rules hold one value for each option. The defaults are the `arena` profile.

    >>> Rules().target, Rules().belot_on_ruff
    (151, 'lost')
    >>> short_match = Rules.parse("classic").replace(target=101)
    >>> short_match.belot_on_ruff
    'counts'
    >>> str(short_match)
    'classic,target=101'
    """

    belot_on_ruff: Literal["lost", "counts"] = option(
        Stage.BONUSES,
        {"lost": N_("A ruff loses the belot"), "counts": N_("A ruff keeps the belot")},
        classic="counts",
    )
    comparison: Literal["joint", "separate", "runs_only"] = option(
        Stage.BONUSES,
        {
            "joint": N_("Fours and sequences meet in one contest"),
            "separate": N_("Fours and sequences meet in two separate contests"),
            "runs_only": N_("Every announced four counts, and only sequences are compared"),
        },
        classic="separate",
    )
    compare_after: Literal["first_trick", "last_trick"] = option(
        Stage.BONUSES,
        {
            "first_trick": N_("Declarations are shown and compared after the first trick"),
            "last_trick": N_("Declarations are shown and compared after the last trick"),
        },
        classic="last_trick",
    )
    shared_cards: bool = option(
        Stage.BONUSES,
        {
            True: N_("A card may serve in a four and in a sequence"),
            False: N_("A card of a four can't also serve in a sequence"),
        },
        classic=False,
    )
    trump_breaks_tie: bool = option(
        Stage.BONUSES,
        {
            True: N_("The trump suit breaks a tie between sequences"),
            False: N_("Trumps don't count in a tie between sequences"),
        },
        classic=False,
    )
    longer_run_wins: bool = option(
        Stage.BONUSES,
        {
            False: N_("Length does not count between quintes"),
            True: N_("The longer quinte is the better"),
        },
        classic=True,
    )
    rank_breaks_fours: bool = option(
        Stage.BONUSES,
        {
            False: N_("Rank does not count between fours of 100"),
            True: N_("Fours of 100 rank A, 10, K, Q"),
        },
        classic=True,
    )
    capot_cancels_contra: bool | Literal["wholly"] = option(
        Stage.SCORE,
        {
            False: N_("A contra multiplies a capot's pot too"),
            True: N_("A capot's pot is not multiplied"),
            "wholly": N_("A capot is scored as if there were no contra"),
        },
    )
    contra_multiplies_declarations: bool = option(
        Stage.SCORE,
        {
            True: N_("A contra multiplies declarations and belots too"),
            False: N_("Declarations and belots go into the pot once"),
        },
    )
    target: int = option(
        Stage.MATCH, {151: N_("The match goes to a team that leads with {value} or more")}
    )
    overcall_contra: bool = option(
        Stage.AUCTION,
        {
            True: N_("A higher contract may be named over a contra"),
            False: N_("Once a contra stands, nobody may name a contract"),
        },
    )
    recontra_ends_auction: bool = option(
        Stage.AUCTION,
        {
            False: N_("Three passes must follow a recontra too"),
            True: N_("Play starts at once after a recontra"),
        },
    )
    raise_over_partner: bool = option(
        Stage.PLAY,
        {
            True: N_("In trumps, even a partner's winning card must be beaten"),
            False: N_("There is no duty to raise while partner's card is winning"),
        },
    )
    must_undertrump: bool = option(
        Stage.PLAY,
        {
            False: N_("A void hand that can't overruff may play anything"),
            True: N_("A void hand that can't overruff an opponent must still play a trump"),
        },
    )
    rounding: Literal["lower_up", "higher_up", "nearest"] = option(
        Stage.SCORE,
        {
            "lower_up": N_("If both totals end in 6 (4 in all trumps), the lower one rounds up"),
            "higher_up": N_("If both totals end in 6 (4 in all trumps), the higher one rounds up"),
            "nearest": N_("Each total goes to the nearest ten, and halves go up"),
        },
    )
    round_after_contra: bool = option(
        Stage.SCORE,
        {
            False: N_("The pot is rounded first, and then multiplied"),
            True: N_("The pot is multiplied first, and then rounded"),
        },
    )
    doubled_tie: Literal["pot_hangs", "split", "undoubled"] = option(
        Stage.SCORE,
        {
            "pot_hangs": N_("In a tie under contra, the whole pot hangs"),
            "split": N_(
                "In a tie under contra, the defenders write half the pot and the rest hangs"
            ),
            "undoubled": N_("A tie is scored as if there were no contra"),
        },
    )
    no_trumps_doubles_capot: bool = option(
        Stage.SCORE,
        {False: N_("A capot is 90 in no trumps too"), True: N_("A capot is 180 in no trumps")},
    )
    capot_can_end_match: bool = option(
        Stage.MATCH,
        {False: N_("A capot can't end the match"), True: N_("A capot can end the match")},
    )
    winner_must_score: bool = option(
        Stage.MATCH,
        {
            False: N_("A team can win the match even on a deal in which it writes nothing"),
            True: N_("A team can win the match only on a deal in which it writes points"),
        },
    )
    contra_multiplies_capot: bool = option(
        Stage.SCORE,
        {
            True: N_("A contra multiplies the capot's bonus too"),
            False: N_("The capot's bonus goes into the pot once"),
        },
    )

    @staticmethod
    def parse(text: str) -> "Rules":
        """Read what `str` writes: `classic`, or `arena,belot_on_ruff=counts`."""
        first, *settings = text.split(",")
        if "=" in first:
            first, settings = "arena", [first, *settings]
        return profile(first).replace(**dict(map(read_setting, settings)))

    def replace(self, **options: Any) -> "Rules":
        """Return these rules with some options changed."""
        return evolve(self, **{option_name(name): value for name, value in options.items()})

    def as_json(self) -> dict[str, Value]:
        """Return every option with its value, as a bot is sent them."""
        return asdict(self, recurse=False)

    def __str__(self) -> str:
        name, changes = nearest_profile(self)
        return ",".join([name, *map(setting_text, changes.items())])

    def __repr__(self) -> str:
        return f"Rules.parse('{self}')"


OPTIONS = {attribute.name: declaration_of(attribute) for attribute in fields(Rules)}
PROFILES = {
    name: evolve(Rules(), **{key: OPTIONS[key].profiles[name] for key in OPTIONS})  # type: ignore[arg-type]
    for name in ("arena", "classic")
}
ARENA = PROFILES["arena"]
CHOICES = tuple((name, value) for name in OPTIONS for value in OPTIONS[name].choices)
"""Every setting is listed here, except those of `target`, which takes any number."""
_OPTION_BY_FORM = {folded(name): name for name in OPTIONS}


class Options(NamedTuple):
    """Options are `Rules` as two integers, the form that the rule functions take.

    Because they are plain data, one compiled kernel serves every set of rules.
    """

    chosen: int
    """The bits of the `choice` of each option are set here. A rule tests one with `&`, and only
    once the cards make the option matter, because the checker, when it fits rules to a program's
    games, tries each value of every option that was tested."""
    target: int


def choice(name: str, value: Value) -> int:
    """Return the bit that stands for this setting in `Options.chosen`."""
    return 1 << CHOICES.index((name, value))


@functools.lru_cache(maxsize=1024)
def options_of(rules: Rules) -> Options:
    chosen = sum(choice(*setting) for setting in asdict(rules).items() if setting in CHOICES)
    return Options(chosen, rules.target)


def settings_in(chosen: int) -> list[tuple[str, Value]]:
    """Return the settings whose bits are set in `chosen`."""
    return [setting for place, setting in enumerate(CHOICES) if chosen >> place & 1]


def profile(name: str) -> Rules:
    if folded(name) not in PROFILES:
        raise unknown(N_("profile"), name, PROFILES)
    return PROFILES[folded(name)]


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str):
        raise NotationError(f"the rules are {quoted(rules)}; give a Rules, or text such as classic")
    return PROFILES.get(rules) or Rules.parse(rules)


def option_name(text: str) -> str:
    """Return an option's exact name, however its case and dashes were typed."""
    if folded(text) not in _OPTION_BY_FORM:
        raise unknown(N_("option"), text, OPTIONS)
    return _OPTION_BY_FORM[folded(text)]


def read_setting(text: str) -> tuple[str, Value]:
    """Read `OPTION=VALUE` as the option's name and its value."""
    key, equals, value = text.partition("=")
    if not equals:
        raise NotationError(
            _("{text} is not OPTION=VALUE, as in belot_on_ruff=counts").format(text=quoted(text))
        )
    return option_name(key), OPTIONS[option_name(key)].read(value)


def setting_text(setting: tuple[str, object]) -> str:
    return f"{setting[0]}={value_text(setting[1])}"


def changes(base: Rules, rules: Rules) -> dict[str, Any]:
    """Return the options in which `rules` differ from `base`, with their values in `rules`."""
    return {name: value for name, value in asdict(rules).items() if value != getattr(base, name)}


def nearest_profile(rules: Rules) -> tuple[str, Mapping[str, Any]]:
    """Return the profile that takes the fewest changes to give these rules, and those changes."""
    candidates = [(name, changes(base, rules)) for name, base in PROFILES.items()]
    return min(candidates, key=lambda candidate: len(candidate[1]))
