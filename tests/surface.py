"""Lists the API that the manual shows, and every command and flag.

    python tests/surface.py > tests/promises/api.txt

Every name in a public module's `__all__` is listed. Their attributes and parameters are listed only
as far as the manual shows them, since all the rest may change. When the manual comes to show
another one, add it to `ATTRIBUTES` or `PARAMETERS`.

In the list, `_` stands for a parameter that has a place but no documented name.
"""

import enum
import importlib
import inspect
from pathlib import Path

import attrs
import click

from belot_table import Event, Rules
from belot_table.cli import belot

ROOT = Path(__file__).parents[1]
MODULES = [
    "belot_table",
    *(f"belot_table.{name}" for name in ("arena", "bots", "debug", "kernel", "render", "rl")),
    "belot_table.testing",
]
BUILT_IN_BASES = (str, tuple, ValueError, Exception)
MADE_BY_USERS = {
    *("BonusAwarded", "Card", "Deal", "Debugger", "Listener", "Match", "Run"),
    *("BelotAnnounced", "BelotLost", "BelotTracker", "ClaimRefused", "DeclarationAnnounced"),
    *("DeclarationTracker", "DeclarationWithheld", "DeclarationsCompared"),
}
"""The manual shows the constructors of these classes."""
_MISTAKE = "deal known_better known_cost lesson seat seq"
ATTRIBUTES = {
    "Arm": """arm as_json by counts deals difference kept lead means more_wins stands wins
        other_outcomes
        other_points outcomes played
        seconds""",
    "Figure": "high low mean",
    "BelotPlay": "card claims is_first lead manner seat silent trick",
    "BelotTracker": "settles why_lost",
    "Bot": "bid play seed",
    "BatchEnv": "episode reset step",
    "CallMistake": f"{_MISTAKE} call",
    "Card": "rank suit",
    "Dataset": "decisions finished games left_out shards",
    "Deal": """bid contract dealer dealt events fork hands hanging house_rules lay_down legal_moves
        moves phase play push result rules say score subscribe trick turn undo view why_illegal
        winner""",
    "Debugger": "attributes call phase step step_to_call",
    "Declaration": "cards counts kind points seat",
    "DeclarationTracker": """announces_unasked compares_after described_by is_in_comparison
        is_too_late stronger why_refused""",
    "Difference": "left right same",
    "Explanation": "causes citations headline question ruling seen_by tone topic",
    "Fit": "rules",
    "Hint": "bot chances close lessons margins move reasons seat values",
    "HouseRule": "legal_calls legal_cards match_winner next_dealer score_sheet",
    "Knowledge": "certain possible sizes voids",
    "Match": "deals events next_deal restore snapshot subscribe winner",
    "Mistake": f"{_MISTAKE} card open_better open_cost trick",
    "Pair": "EW NS of",
    "Phase": "FIRST_TRICK",
    "Possible": "belots declarations example points questions",
    "Replay": "deal events failures illegal match ok seen_by",
    "Results": "deals faults seconds superiority wins",
    "Rules": "parse replace",
    "Run": "close game results",
    "Scenario": "deals expect title with_house_rules",
    "Seat": "E N S W next partner team",
    "Sheet": """belots capot cards collected contract declarations declarers hanging hanging_before
        house last_ten multiplier no_trumps outcome plus points pot raw replace""",
    "Solution": "best cards seat seconds",
    "Step": "action_mask done observation reward seat",
    "Suit": "SPADES",
    "Team": "other",
    "View": """announcements as_json bids can_lay_down contract dealer events hand hanging
        house_rules legal_moves rules score seat trick usual_belots usual_declarations
        usual_duties""",
}
"""The attributes that the manual shows, by class. It also shows every field of an event and of
`Rules`, and the values of every enumeration."""
_GAME = "seed rules house_rules"
_GYM = "opponents partner render_mode max_illegal_actions"
PARAMETERS = {
    "BatchEnv.episode": "finished",
    "BatchEnv.reset": "seed",
    "BonusAwarded": "seat points reason",
    "Deal": f"{_GAME} hands dealer score hanging",
    "Deal.lay_down": "silent",
    "Deal.say": "seat words",
    "Deal.subscribe": "seat",
    "Deal.view": "seat",
    "HouseRule.legal_calls": "view",
    "HouseRule.legal_cards": "view",
    "HouseRule.match_winner": "sheet score winner",
    "HouseRule.next_dealer": "result dealer following",
    "HouseRule.score_sheet": "sheet",
    "Bot.bid": "view",
    "Bot.play": "view",
    "Listener": "rules",
    "Match": _GAME,
    "Match.restore": "state house_rules",
    "Match.subscribe": "seat",
    "Replay.seen_by": "seat",
    "Run": "path house_rules",
    "Sheet.plus": "team points",
    "Sheet.replace": "points hanging outcome",
    "analyze": "samples bot",
    "analyze_calls": "samples bot",
    "batch_env": "rules seed opponents episode score hanging",
    "check_bot": "move_time",
    "encode": "view with_score",
    "env": "rules house_rules render_mode",
    "event_records": "events",
    "deals": "rules house_rules",
    "diff": "house_rules left_with right_with",
    "find": "house_rules diff left_with right_with",
    "simulate": """deals bot opponent count given unless try_ versus with_ withhold natural_calls
        mean by
        whole_match
        tables seed rules house_rules engine jobs scheduler""",
    "trace": "seat deal trick listener pattern",
    "gym_env": _GYM,
    "gym_vector_env": f"{_GYM} num_envs",
    "hint": "bot",
    "knowledge": "view",
    "play_game": _GAME,
    "play_match": f"{_GAME} games sprt move_time engine jobs scheduler out record forfeits",
    "play_tournament": "games seed out forfeits",
    "possible": "scenario effort",
    "read_tournament": "folder",
    "record": "game title",
    "replay": "house_rules",
    "sample_deals": "seed lean house_rules",
    "sample_hands": "seed lean",
    "save": "path",
    "write_dataset": "folder sources match",
}
"""The parameters that the manual names, by function, class or method."""


def manual():
    """Return the text of the manual, with the example programs that it tells users to copy."""
    examples = [*ROOT.glob("docs/examples/*.py"), *ROOT.glob("belot_table/examples/*.py")]
    files = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *examples]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def signature(name, function):
    """Write a signature without its types, and without the names that the manual does not show."""
    shown = PARAMETERS.get(name, "").split()
    parameters = inspect.signature(function).parameters
    assert parameters.keys() >= set(shown), f"{name} has lost a parameter of {shown}"
    words = []
    for parameter in parameters.values():
        is_keyword_only = parameter.kind is parameter.KEYWORD_ONLY
        if parameter.name == "self" or (is_keyword_only and parameter.name not in shown):
            continue
        if is_keyword_only and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
        words.append(stars + (parameter.name if parameter.name in shown else "_") + default)
    return f"({', '.join(words)})"


def shown_attributes(cls):
    names = ATTRIBUTES.get(cls.__name__, "").split()
    if cls is Rules or issubclass(cls, Event):
        names += attrs.fields_dict(cls)
    if Event in cls.__mro__[1:]:
        names.append("event")
    return sorted(set(names))


def class_lines(title, cls):
    bases = [base for base in cls.__mro__[1:] if base in BUILT_IN_BASES or is_public(base)]
    yield f"{title}: {' '.join(base.__name__ for base in bases)}".removesuffix(": ")
    if cls.__name__ in MADE_BY_USERS:
        yield title + signature(cls.__name__, cls)
    for name in shown_attributes(cls):
        attribute = getattr(cls, name)
        is_method = inspect.isfunction(attribute) or inspect.ismethod(attribute)
        parameters = signature(f"{cls.__name__}.{name}", attribute) if is_method else ""
        yield f"{title}.{name}{parameters}"
    if issubclass(cls, enum.Enum):
        yield f"{title} = {' '.join(cls)}"


def is_public(cls):
    return any(cls.__name__ in importlib.import_module(module).__all__ for module in MODULES)


def command_lines():
    for name, command in sorted(belot.commands.items()):
        words = [
            "|".join(param.opts) if isinstance(param, click.Option) else param.name.upper()
            for param in command.params
        ]
        yield f"belot {name} {' '.join(words)}".strip()


def lines():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            title = f"{module.__name__}.{name}".removeprefix("belot_table.")
            value = getattr(module, name)
            if isinstance(value, type):
                yield from class_lines(title, value)
            elif callable(value):
                yield title + signature(name, value)
            else:
                yield f"{title} = {' '.join(value)}"
    yield from command_lines()


if __name__ == "__main__":
    print(*lines(), sep="\n")
