"""Bring the entries of an earlier release's baseline into today's format, as the file is opened.

Formats 1 and 2 named a condition (`when`) and a suspected bug (`deed`) by English sentences, where
format 3 has ids. A sentence that has no id today leaves its entry with the digests alone. The
digests of format 2 were made from the words of a report, which `FORMAT_2_MARKS` writes again.
"""

import re
from collections.abc import Mapping
from typing import Any

from ..findings import Case, digest_of, family
from ..trait_words import TRAIT_WORDS, trait
from .model import Mark

_DEEDS = {
    r"(allows|refuses) (contra|recontra)": r"\1-\2",
    r"refuses a pass": "refuses-pass",
    r"refuses a higher bid": "refuses-bid",
    r"allows a lower bid": "lower-bid",
    r"allows the standing contract to be bid again": "equal-bid",
    r"allows a bid over a contra": "bid-over-contra",
    r"lets the auction go on": "auction-goes-on",
    r"ends the auction early": "auction-ends-early",
    r"remembers a contra on an earlier bid": "contra-outlives-bid",
    r"allows another suit": "no-follow",
    r"allows a card that does not (raise|overruff)": r"no-\1",
    r"allows a discard in place of an? (ruff|underruff)": r"no-\1",
    r"lets a void player play anything": "no-ruff",
    r"refuses a lead": "refuses-card:lead",
    r"(demands|refuses) .* in a plain suit": "refuses-card:plain-suit",
    r"(demands|refuses) .* over partner": "refuses-card:over-partner",
    r"(?:demands|refuses) .* for a (raise|ruff|discard)": r"refuses-card:\1",
    r"takes the player of the trick's first card to be winning": "leader-is-winning",
    r"ranks (trumps|plain cards|the \w+ over) .*": "lower-card-wins",
    r"overlooks the last card": "last-card-overlooked",
    r"lets the suit led beat a ruff": "ruff-loses",
    r"lets a discard win": "discard-wins",
    r"counts a (trump|plain) (\w+) as (\d+)": r"card-worth:\1:\2:\3",
    r"gives them (\d+)": r"last-ten-worth:\1",
    r"gives the ten to the winners of the first trick": "ten-to-first-trick",
    r"gives the lead to the (dealer|declarer)": r"first-lead-to:\1",
    r"calls a capot on a team that won a trick": "false-capot",
    r"leaves out a belot that counts": "belots-short",
    r"counts a belot as (\d+)": r"belot-worth:\1",
    r"counts a belot that is discarded": "discarded-belot",
    r"counts one belot for a team": "one-belot-a-team",
    r"counts a king and queen of a plain suit": "belots-excess",
    r"counts declarations there": "no-trumps-declares",
    r"counts a (tierce|quarte|quinte) as (\d+)": r"declaration-worth:\1:\2",
    r"counts four nines as (\d+)": r"declaration-worth:four-9:\1",
    r"lets both teams score in a tie": "tie-for-both",
    r"lets .* score in a tie|(gives|breaks) a tie .*": "tie-scores",
    r"scores only the best declaration": "only-best-scores",
    r"counts a capot as (\d+)": r"capot-worth:\1",
    r"takes a tie for (made|inside)": r"tie-is-\1",
    r"forgets the points that hung": "hanging-forgotten",
    r"pays the points that hung to the declarers": "hanging-to-declarers",
    r"pays the points that hung to the defenders": "second-tie-pays",
    r"multiplies the points that hung": "hanging-multiplied",
    r"leaves the points hanging": "hanging-unpaid",
    r"pays the points that hung, and leaves them hanging too": "hanging-uncleared",
    r"scores the deal as undoubled": "contra-ignored",
    r"multiplies by (\d+)": r"recontra-multiplies:\1",
    r"lets each team write its own points, multiplied": "own-tens-multiplied",
    r"lets the losers keep their belots": "inside-keeps-belots",
    r"rounds the pot down": "pot-rounded-down",
    r"gives another `\w+`": "written-differs",
    r"ends the match short of the target": "ends-short",
    r"names a winner": "level-wins",
    r"gives it to the team that is behind": "loser-wins",
}
"""Each pattern matches a sentence of format 2, and expands to the id that means the same today."""
_SHEET_ERROR = r"(\d+) (more|less) (for the declarers|for the defenders|as hanging)"


def migrated_entry(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Return an entry of format 1 or 2, as plain data, with the keys and values of format 3."""
    migrated = dict(entry)
    if isinstance(when := entry.get("when"), list):
        migrated["when"] = [_trait_id(text) if isinstance(text, str) else text for text in when]
    if isinstance(entry.get("deed"), str) and (name := _diagnosis_id(migrated.pop("deed"))):
        migrated["deed"] = name
    if "yours" not in entry and "correct" not in entry:
        yours, _, correct = str(entry.get("example", "")).partition(", where the rules give ")
        migrated |= {"yours": yours, "correct": correct}
    return migrated


def _trait_id(text: str) -> str:
    """Return the id of the trait with these words, or the words themselves if there is none."""
    for name, (_, words) in sorted(TRAIT_WORDS.items(), key=lambda item: "{}" in item[1][1]):
        if match := re.fullmatch(words.format(r"([\w-]+)"), text):
            return trait(name, *match.groups()).id
    return text


def _diagnosis_id(deed: str) -> str:
    if re.fullmatch(f"writes ({_SHEET_ERROR}(, | and |$))+", deed):
        errors = dict.fromkeys(("for the declarers", "for the defenders", "as hanging"), "0")
        for size, direction, whose in re.findall(_SHEET_ERROR, deed):
            errors[whose] = size if direction == "more" else f"-{size}"
        return ":".join(("sheet-off", *errors.values()))
    for pattern, name in _DEEDS.items():
        if match := re.fullmatch(pattern, deed):
            return match.expand(name)
    return ""


def _format_2_mark(case: Case, yours: str) -> Mark:
    given, correct = case.record.get("answer", {}), case.record.get("correct", {})
    wrong = [f"{k} {given[k]}" for k in family(case.figure) if given.get(k) != correct.get(k)]
    words = (case.digest, case.figure, yours, case.correct, *wrong)
    return Mark(case.digest, digest_of("\n".join(words)))


FORMAT_2_MARKS = (
    lambda case: _format_2_mark(case, case.yours),
    lambda case: _format_2_mark(case, " : ".join(reversed(case.yours.split(" : ")))),
)
"""These make a mark as format 2 did, for an export that had NS first and for one with EW first."""
