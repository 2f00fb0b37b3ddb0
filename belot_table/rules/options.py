"""The points on which tables differ, in the form that the rule functions take."""

from typing import NamedTuple


class Options(NamedTuple):
    ruff_keeps_belot: bool
    separate_contests: bool
    comparison_trick: int
    shared_cards: bool
    trump_breaks_tie: bool
    longer_run_wins: bool
    rank_breaks_fours: bool
    capot_cancels_contra: bool
    contra_multiplies_declarations: bool
    target: int
