"""Diagnose a program that ends a match, plays on, or names a winner against the rules."""

from ...rules import scoring
from ...rules.options import Rules, options_of
from ...table.events import DealScored
from ...table.notation.points import Pair
from ...table.notation.words import Team
from .base import Described, Observation, option_rule


def wrong_winner(
    scored: DealScored, score: Pair, points: Pair, rules: Rules, winner: Team | None
) -> Observation:
    """Describe a wrong winner. `score` and `points` are the program's, where it gives them."""
    if scored.cause is None:
        return Described("pass-ends-match", "A passed deal can't end the match.", "ends it")
    target = option_rule("target", rules)
    match scoring.match_standing(score, points, any(scored.cause.capot), options_of(rules)):
        case scoring.SHORT:
            return Described("ends-short", target, "ends the match short of the target")
        case scoring.LEVEL:
            return Described(
                "level-wins", "With level scores, the match goes on.", "names a winner"
            )
        case scoring.AFTER_CAPOT:
            rule = option_rule("capot_can_end_match", rules)
            return Described("capot-ends-match", rule, "lets a capot end it")
        case scoring.WROTE_NOTHING:
            rule = option_rule("winner_must_score", rules)
            return Described("wins-with-nothing", rule, "ends the match")
    if winner is None:
        return Described("match-goes-on", target, "plays on")
    return Described("loser-wins", target, "gives it to the team that is behind")
