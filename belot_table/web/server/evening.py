"""This module holds the Sheet page's data: the matches of one evening of real play.

An Evening has a SheetMatch for each match, and that has a row for each deal or penalty. The browser
stores the evening as JSON. A row holds only what was typed, and the table scores it anew whenever
the evening is read.

A row's `kind` is "totals" for the points taken in cards and announcements, "written" for the final
points alone, "passed" or "penalty". A "written" row with `adds_hanging` has the deal's own points,
to which the sheet adds whatever hung before it. Without that, it has them already. A capot does not
end a match, so a row that reaches the target may leave open whether the match is won.
`capot_blocking_the_win` then gives the team that may have had one.
"""

import functools
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from attrs import Factory, asdict, define, field
from attrs.validators import and_, deep_iterable, deep_mapping, in_, instance_of, max_len, optional

from ...rules.options import ARENA, Rules
from ...scenario.lines import read_points, read_signed_points
from ...scenario.places import ScenarioError
from ...scenario.reader import read_data
from ...scenario.runner import replay
from ...support.errors import BelotError
from ...support.language import _
from ...table.deal import Deal
from ...table.inspection import capot_blocking_the_win
from ...table.notation.points import ZERO, Pair
from ...table.notation.words import SEATS, TEAMS, Bid, Seat, Team
from .form_scenarios import contract_in, pair_in, totals_in

FORMAT = 1
MOST_MATCHES, MOST_ROWS, LONGEST_NAME, LONGEST_FIELD = 20, 100, 24, 100
Row = Mapping[str, str]
"""A row holds the form's fields for one deal or one penalty."""
NO_CAPOT = "none"
"""A row's `capot` has this value once it is settled that neither team took every trick."""
_TEXT = instance_of(str)
_ROW = deep_mapping(_TEXT, and_(_TEXT, max_len(LONGEST_FIELD)), instance_of(dict))


def is_penalty(row: Row) -> bool:
    """Tell a penalty from a deal. A penalty changes only the score: the hanging points and the
    dealer stay, and it does not end the match."""
    return row.get("kind") == "penalty"


def _penalty_points(row: Row) -> Pair:
    points = Pair(*(read_signed_points(row.get(f"penalty_{team}", "0")) for team in TEAMS))
    if not any(points):
        raise BelotError(_("Give the points of the penalty."))
    return points


def _written_points(row: Row) -> Pair:
    return Pair(*(read_points(row.get(f"written_{team}", "0")) for team in TEAMS))


class WinnersInDoubt(BelotError):
    """A row's points are level, so they don't show which team collects the points that hang."""


def _with_hanging_points(row: Row, hung: int) -> Row:
    """Return a written row with the points that hung before it added where they belong."""
    if not (hung and row.get("adds_hanging")):
        return row
    if hangs := read_points(row.get("hanging", "0")):
        return {**row, "hanging": str(hangs + hung)}
    points = _written_points(row)
    if not any(points):
        return row
    if points.NS == points.EW and row.get("winners") not in TEAMS:
        raise WinnersInDoubt(_("The points are level. Who won the deal, and collects what hangs?"))
    winners = Team(row["winners"]) if points.NS == points.EW else max(TEAMS, key=points.of)
    return {**row, f"written_{winners}": str(points.of(winners) + hung)}


def deal_keys(row: Row, hung: int) -> dict[str, Any]:
    """Return a deal's row as the keys of a scenario, after a deal that left `hung` hanging.

    Raise BelotError if the row lacks a fact.
    """
    if row.get("kind") == "passed":
        return {"bids": "pass pass pass pass"}
    if row.get("kind") == "written":
        row = _with_hanging_points(row, hung)
        if not (pair_in(row, "written") or row.get("hanging")):
            raise BelotError(_("Give the points that were written."))
        points = pair_in(row, "written") or dict.fromkeys(TEAMS, "0")
        more = {key: row[key] for key in ("hanging", "capot") if row.get(key)}
        return {"written": points | more}
    if not (row.get("contract") and row.get("declarer")):
        raise BelotError(_("Choose the contract and who bid it."))
    totals = totals_in(row)
    if not totals.keys() & {"cards", "capot"}:
        raise BelotError(_("Give one team's points in cards, or mark the capot."))
    return {"contract": contract_in(row), "totals": totals}


@functools.lru_cache(maxsize=MOST_MATCHES * MOST_ROWS)
def _scored_deal(keys: str, rules: Rules, score: Pair, hanging: int) -> Deal:
    """Score a deal from its scenario keys, which come as JSON so that they can be a cache's key."""
    before = {"score": {team: str(score.of(team)) for team in TEAMS}, "hanging": str(hanging)}
    try:
        return replay(read_data(json.loads(keys) | before, rules)).deal
    except ScenarioError as error:
        raise BelotError(error.message) from None


def plain_pot(contract: Bid) -> int:
    """Return what both teams write together for an undoubled deal with no bonus."""
    keys = {"contract": f"{contract} by NS", "totals": {"cards": {"NS": "100"}}}
    result = _scored_deal(json.dumps(keys), ARENA, ZERO, 0).result
    assert result
    return sum(result.points)


class ScoredRow(NamedTuple):
    """A ScoredRow is a row of the sheet with what it scores."""

    row: Row
    score: Pair
    """This is the match's score after the row."""
    points: Pair = ZERO
    deal: Deal | None = None
    """The table scored the row as this deal. A penalty has none, nor has a row with a fault."""
    fault: BelotError | None = None
    """The fault says why the row does not count."""


@define
class SheetMatch:
    """A SheetMatch is one match on the sheet, as it is stored."""

    rules: str = field(default="arena", validator=_TEXT)
    dealer: str | None = field(default=None, validator=optional(in_(SEATS)))
    """This seat deals the match's first deal. It is None if the players have not said."""
    rows: list[Row] = field(
        factory=list, validator=deep_iterable(_ROW, and_(instance_of(list), max_len(MOST_ROWS)))
    )

    def scored_rows(self) -> Iterator[ScoredRow]:
        """Score the rows in order. A row that can't be scored leaves the score as it was."""
        rules, score, hanging, winner = Rules.parse(self.rules), ZERO, 0, None
        for number, row in enumerate(self.rows, 1):
            try:
                if winner:
                    raise BelotError(_("The match was over before this deal."))
                if is_penalty(row):
                    points = _penalty_points(row)
                    score = Pair(score.NS + points.NS, score.EW + points.EW)
                    yield ScoredRow(row, score, points)
                    continue
                deal = _scored_deal(json.dumps(deal_keys(row, hanging)), rules, score, hanging)
                team = capot_blocking_the_win(deal)
                if team and self.deals_before() > self.deals_before(number):
                    # The players went on, so this deal was a capot, which does not end a match.
                    row = {**row, "capot": team}
                    deal = _scored_deal(json.dumps(deal_keys(row, hanging)), rules, score, hanging)
            except BelotError as error:
                yield ScoredRow(row, score, fault=error)
                continue
            assert deal.result
            score, hanging, winner = deal.result.score, deal.result.hanging, deal.winner
            yield ScoredRow(row, score, deal.result.points, deal)

    @property
    def score(self) -> Pair:
        return [*self.scored_rows()][-1].score if self.rows else ZERO

    @property
    def last_deal(self) -> Deal | None:
        """Return the last deal that counts."""
        return next(
            (scored.deal for scored in reversed([*self.scored_rows()]) if scored.deal), None
        )

    @property
    def winner(self) -> Team | None:
        return deal.winner if (deal := self.last_deal) else None

    def close(self) -> None:
        """Note that another match has begun. So a last deal that may have won this one did."""
        for number, scored in enumerate(list(self.scored_rows())):
            if scored.deal and capot_blocking_the_win(scored.deal):
                self.rows[number] = {**scored.row, "capot": NO_CAPOT}

    def deals_before(self, row: int | None = None) -> int:
        """Count the deals above the row with this index, or all the deals."""
        return sum(not is_penalty(above) for above in self.rows[:row])

    def dealer_at(self, row: int | None = None) -> Seat | None:
        """Say who deals at the row with this index, or after the last row."""
        if not self.dealer:
            return None
        return SEATS[(Seat(self.dealer).code + self.deals_before(row)) % 4]

    @property
    def next_dealer(self) -> Seat | None:
        return self.dealer_at()

    def set_next_dealer(self, seat: Seat | None) -> None:
        """Choose the match's first dealer so that `seat` deals next."""
        self.dealer = seat and SEATS[(seat.code - self.deals_before()) % 4]


@define
class Evening:
    """An Evening is all that the Sheet stores: the teams' names and the matches, oldest first."""

    format: int = field(default=FORMAT, validator=in_([FORMAT]))
    names: dict[str, str] = field(
        factory=dict,
        validator=deep_mapping(in_(TEAMS), and_(_TEXT, max_len(LONGEST_NAME)), instance_of(dict)),
    )
    matches: list[SheetMatch] = field(
        default=Factory(lambda: [SheetMatch()]), validator=max_len(MOST_MATCHES)
    )
    next_rules: str | None = field(default=None, validator=optional(_TEXT))
    """These rules were chosen after the last match had begun, and wait for the next one."""

    @staticmethod
    def read(text: str) -> "Evening":
        """Read the JSON that the browser stores. An empty text gives a new evening."""
        if not text:
            return Evening()
        try:
            stored = json.loads(text)
            first, *others = (SheetMatch(**fields) for fields in stored["matches"])
            evening = Evening(**stored | {"matches": [first, *others]})
            for rules in (evening.chosen_rules, *(match.rules for match in evening.matches)):
                Rules.parse(rules)
            for match in evening.matches[:-1]:
                match.close()
            return evening
        except (BelotError, ValueError, TypeError, KeyError, RecursionError):
            message = _(
                "The sheet in this browser can't be read: it is damaged, or from a newer version. "
                "It stays as it is, unless you start a new evening."
            )
            raise BelotError(message) from None

    def text(self) -> str:
        """Return the JSON that the browser stores."""
        stored = {key: value for key, value in asdict(self).items() if value is not None}
        return json.dumps(stored, ensure_ascii=False)

    @property
    def chosen_rules(self) -> str:
        """Return the rules with which the next match starts."""
        return self.next_rules or self.matches[-1].rules

    def choose_rules(self, rules: Rules, *, rescore: bool = False) -> None:
        """Choose the rules. A match that has begun keeps its own, unless it is to be rescored."""
        match = self.matches[-1]
        if rescore or not match.rows:
            match.rules = str(rules)
        self.next_rules = None if rules == Rules.parse(match.rules) else str(rules)

    def name(self, team: Team) -> str:
        return self.names.get(team) or (_("We") if team is Team.NS else _("They"))

    @property
    def teams(self) -> dict[Team, str]:
        return {team: self.name(team) for team in TEAMS}

    def won(self, team: Team) -> int:
        """Count the matches that a team has won."""
        return sum(match.winner is team for match in self.matches)
