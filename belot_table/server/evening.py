"""An evening's matches as the browser keeps them: what was typed, which the table scores anew."""

import functools
import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import yaml
from attrs import Factory, asdict, define, field
from attrs.validators import and_, deep_iterable, deep_mapping, in_, instance_of, max_len, optional

from ..errors import BelotError
from ..language import _
from ..notation.points import ZERO, Pair
from ..notation.words import SEATS, TEAMS, Seat, Team
from ..rules.options import Rules
from ..scenario.lines import read_points
from ..scenario.model import FORMAT as SCENARIO_FORMAT
from ..scenario.places import ScenarioError
from ..scenario.reader import read_data
from ..scenario.runner import replay
from ..scenario.writer import rules_value
from ..table.deal import Deal
from .sources import contract_in, pair_in, totals_in

FORMAT = 1
MOST_MATCHES, MOST_ROWS, LONGEST_NAME, LONGEST_FIELD = 20, 100, 24, 100
Row = Mapping[str, str]
"""The fields of the form for one deal."""
_TEXT = instance_of(str)
_ROW = deep_mapping(_TEXT, and_(_TEXT, max_len(LONGEST_FIELD)), instance_of(dict))


def deal_keys(row: Row) -> dict[str, Any]:
    """A row as a scenario has it."""
    if row.get("kind") == "passed":
        return {"bids": "pass pass pass pass"}
    if row.get("kind") == "written":
        if not (points := pair_in(row, "written")):
            raise BelotError(_("Give the points that were written."))
        more = {key: row[key] for key in ("hanging", "capot") if row.get(key)}
        return {"written": points | more}
    if not (row.get("contract") and row.get("declarer")):
        raise BelotError(_("Choose the contract and who bid it."))
    totals = totals_in(row)
    if not totals.keys() & {"cards", "capot"}:
        raise BelotError(_("Give one team's points in cards, or mark the capot."))
    return {"contract": contract_in(row), "totals": totals}


@functools.lru_cache(maxsize=MOST_MATCHES * MOST_ROWS)
def _scored(keys: str, rules: Rules, score: Pair, hanging: int) -> Deal:
    before = {"score": {team: str(score.of(team)) for team in TEAMS}, "hanging": str(hanging)}
    try:
        return replay(read_data(json.loads(keys) | before, rules)).deal
    except ScenarioError as error:
        raise BelotError(error.message) from None


class Line(NamedTuple):
    row: Row
    deal: Deal | None
    """None for a row that does not count, and `fault` says why."""
    fault: str = ""


@define
class Paper:
    """One match."""

    rules: str = field(default="arena", validator=_TEXT)
    dealer: str | None = field(default=None, validator=optional(in_(SEATS)))
    """That of its first deal, if it is known."""
    rows: list[Row] = field(
        factory=list, validator=deep_iterable(_ROW, and_(instance_of(list), max_len(MOST_ROWS)))
    )

    def lines(self) -> Iterator[Line]:
        rules, score, hanging, winner = Rules.parse(self.rules), ZERO, 0, None
        for row in self.rows:
            try:
                if winner:
                    raise BelotError(_("The match was over before this deal."))
                deal = _scored(json.dumps(deal_keys(row)), rules, score, hanging)
            except BelotError as error:
                yield Line(row, None, str(error))
                continue
            assert deal.result
            score, hanging, winner = deal.result.score, deal.result.hanging, deal.winner
            yield Line(row, deal)

    @property
    def last(self) -> Deal | None:
        """The last deal that counts."""
        return next((line.deal for line in reversed([*self.lines()]) if line.deal), None)

    @property
    def winner(self) -> Team | None:
        return last.winner if (last := self.last) else None

    @property
    def next_dealer(self) -> Seat | None:
        return SEATS[(Seat(self.dealer).code + len(self.rows)) % 4] if self.dealer else None

    def let_deal(self, seat: Seat | None) -> None:
        self.dealer = seat and SEATS[(seat.code - len(self.rows)) % 4]


@define
class Evening:
    format: int = field(default=FORMAT, validator=in_([FORMAT]))
    names: dict[str, str] = field(
        factory=dict,
        validator=deep_mapping(in_(TEAMS), and_(_TEXT, max_len(LONGEST_NAME)), instance_of(dict)),
    )
    matches: list[Paper] = field(
        default=Factory(lambda: [Paper()]), validator=max_len(MOST_MATCHES)
    )

    @staticmethod
    def read(text: str) -> "Evening":
        if not text:
            return Evening()
        try:
            given = json.loads(text)
            first, *others = (Paper(**each) for each in given["matches"])
            for paper in (first, *others):
                Rules.parse(paper.rules)
            return Evening(**given | {"matches": [first, *others]})
        except (BelotError, ValueError, TypeError, KeyError, RecursionError):
            message = _(
                "The sheet in this browser can't be read: it is damaged, or from a newer version. "
                "It stays as it is, unless you start a new evening."
            )
            raise BelotError(message) from None

    def text(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    def name(self, team: Team) -> str:
        return self.names.get(team) or (_("We") if team is Team.NS else _("They"))

    @property
    def teams(self) -> dict[Team, str]:
        return {team: self.name(team) for team in TEAMS}

    def won(self, team: Team) -> int:
        return sum(paper.winner is team for paper in self.matches)

    def scenarios(self) -> str:
        """One for each match. They say only what was typed, so a team's bid names no seat."""
        teams, found = ", ".join(f"{team} {self.name(team)}" for team in TEAMS), []
        for number, paper in enumerate(self.matches, 1):
            lines = list(paper.lines())
            deals = [_with_numbers(deal_keys(line.row)) for line in lines if line.deal]
            left_out = [dict(line.row) for line in lines if not line.deal]
            scenario = {
                "format": SCENARIO_FORMAT,
                "title": _("Match {number}").format(number=number) + f": {teams}",
                "meta": left_out and {"not_counted": left_out},
                "rules": rules_value(Rules.parse(paper.rules)),
                "dealer": paper.dealer,
                "deals": deals,
            }
            if deals:
                found.append({key: value for key, value in scenario.items() if value})
        if not found:
            raise BelotError(_("There is no deal to send yet."))
        plain = json.loads(json.dumps(found))  # the table's words are no plain texts to YAML
        return yaml.safe_dump_all(
            plain, allow_unicode=True, sort_keys=False, default_flow_style=None
        )


def _with_numbers(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _with_numbers(each, name) for name, each in value.items()}
    return read_points(value) if key in (*TEAMS, "hanging") else value
