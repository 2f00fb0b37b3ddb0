"""A Check puts all its questions to a program, stage by stage, and infers its options on the way.

Each stage's options are settled before any deal relies on them, so that every deal asked about is
legal under the program's own rules. An option is "undecided" if the answers fit several of its
values, or if a fault of the program may hide its true value.
"""

import bisect
import functools
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from ...rules.option_fields import MOST_POINTS, Stage
from ...rules.options import OPTIONS, Options, Rules, options_of
from ...table.notation.points import ZERO, Pair
from ..fitting.rule_sets import STAGES, members, with_rule_set
from ..fitting.search import RuleSearch, held_to
from .generator import auctions, bonuses, play, scores, totals
from .interview import Interview
from .kinds import TYPES, Bonuses, Calls, Cards, DealState, Question, Score, TrickWinner
from .option_or_bug import Vote, weigh_votes
from .positions import Position
from .program import Program

STEPS = 100
"""A check's `progress` counts up to this."""
_QUESTIONS_A_STEP = 90
_Stages = tuple[Stage, ...]
DECIDES: dict[type[Question], _Stages] = {
    Calls: (Stage.AUCTION,),
    DealState: (Stage.AUCTION,),
    Cards: (Stage.PLAY,),
    Bonuses: (Stage.BONUSES,),
    Score: (Stage.SCORE, Stage.MATCH),
}
"""Each type of question shows the options of these stages of a deal."""


class Check:
    """A Check holds a program to `rules`, but infers the options that are named in `free`."""

    def __init__(
        self,
        program: Program,
        rules: Rules,
        free: Sequence[str],
        seed: int,
        progress: Callable[[int], None],
    ) -> None:
        self.rules = rules
        self.targets = (1, MOST_POINTS) if "target" in free else (rules.target, rules.target)
        """These are the lowest and the highest score to win a match that fit the answers."""
        self._free, self._seed, self._progress, self._asked = free, seed, progress, 0
        self._tied = set(free) - {"target"}
        """The answers fit several values of these options equally well."""
        self.doubtful: set[str] = set()
        """A fault may hide the true value of these options."""
        self._votes: dict[Question, list[Vote]] = {}
        self.interview = Interview(program, options_of(rules), self._count_question)

    @property
    def undecided(self) -> tuple[str, ...]:
        names = self._tied | self.doubtful
        if self.targets[0] < self.targets[1]:
            names.add("target")
        return tuple(name for name in OPTIONS if name in names)

    def run(self) -> None:
        """Ask everything. Each draw has its own random stream, so that it changes no other."""
        scope, rng = self.interview.scope, self._rng
        for _ in range(2):  # the second round goes where only the program's own rules lead
            states = auctions.auction_states(rng("calls"), self._rule_sets(Stage.AUCTION))
            self._ask(Calls, [Calls(position, scope.unknown_calls) for position in states])
        batches: list[tuple[type[Question], Callable[[], Sequence[Question]]]] = [
            (DealState, lambda: auctions.turn_questions(rng("turns"), states)),
            (TrickWinner, lambda: play.trick_questions(rng("trick"), rng("values"))),
            (Cards, lambda: play.card_questions(rng("cards"), rng("raises"))),
            (DealState, lambda: totals.deal_questions(rng("deal"), self._plain_deals)),
            (Bonuses, lambda: bonuses.bonus_questions(rng("bonuses"), rng("pairs"))),
        ]
        for kind, draw in batches:
            if scope.takes(kind) and not self.interview.is_over:
                self._ask(kind, draw())
        if not self.interview.is_over:
            self._ask_scores(rng("score"))
        self.interview.grade_blocking_steps()

    @functools.cached_property
    def _plain_deals(self) -> list[Position]:
        return totals.plain_deals(self._rng("totals"))

    def _count_question(self) -> None:
        self._asked += 1
        if not self._asked % _QUESTIONS_A_STEP:
            self._progress(min(self._asked // _QUESTIONS_A_STEP, STEPS))

    def _rng(self, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose}")

    def _rule_sets(self, stage: Stage) -> list[Options]:
        """Return the rules that fit the answers best, one for each choice of a stage's options."""
        choices = held_to(self.rules, self._tied)[0].sets[STAGES.index(stage)]
        options = options_of(self.rules)
        return [with_rule_set(options, stage, chosen) for chosen in members(stage, choices)]

    def _ask(self, kind: type[Question], questions: Sequence[Question]) -> None:
        # In random order, a batch that is cut short has still had some of everything.
        self.interview.ask_batch(kind, self._rng("order").sample(questions, len(questions)))
        self._infer_options(DECIDES.get(kind, ()))
        self.interview.note_failures(kind)

    def _infer_options(self, stages: _Stages) -> None:
        free = [name for name in self._free if OPTIONS[name].stage in stages and name != "target"]
        if not free:
            return
        votes, options = list[Vote](), options_of(self.rules)
        kinds = [kind for kind in TYPES if DECIDES.get(kind) == stages]
        for question, answer in self.interview.counted(*kinds):
            if question not in self._votes:
                clues = question.clues(answer, options)
                self._votes[question] = [Vote(question, *clue) for clue in clues]
            votes += self._votes[question]
        tally = Counter(vote.allowed for vote in votes)
        best, tied, _ = RuleSearch(tally, [self.rules.target], held_to(self.rules, free)).result()
        self.rules, doubtful = weigh_votes(best, [name for name in free if name not in tied], votes)
        self._tied = self._tied.difference(free).union(tied)
        self.doubtful = self.doubtful.difference(free).union(doubtful)
        self.interview.options = options_of(self.rules)

    def _ask_scores(self, rng: Random) -> None:
        rule_sets, allows = self._rule_sets(Stage.BONUSES), self.interview.scope.allows
        deals, other_deals = scores.close_deals(rng, rule_sets)
        deals = list(filter(allows, deals))
        if "target" in self._free:
            self._find_target(deals)
        sheets = list(filter(allows, scores.with_each_bid(rng, deals, options_of(self.rules))))
        redoubled = [sheet for sheet in sheets if sheet.position.bid.multiplier == 4]
        sheets = [sheet for sheet in sheets if sheet.position.bid.multiplier < 4]
        self._ask(Score, sheets)
        if redoubled and self._recontra_ends_auction(redoubled[0]):
            redoubled = list(map(_without_passes, redoubled))
        self._ask(Score, redoubled)
        last = scores.match_endings(rng, [*sheets, *redoubled], options_of(self.rules))
        last += scores.each_plain_total(self._rng("sheets"), self._plain_deals, rule_sets[0])
        last += scores.each_bonus_total(self._rng("raw"), filter(allows, other_deals), rule_sets)
        self._ask(Score, last)

    def _recontra_ends_auction(self, redoubled: Score) -> bool:
        """Return whether a deal with a recontra is to be asked without three passes after it.

        No such deal is legal both ways. If the calls have not shown which, both are tried.
        """
        if "recontra_ends_auction" not in self._tied:
            return self.rules.recontra_ends_auction
        if not self.interview.counted(Score):
            return False

        def is_scored(question: Score) -> bool:
            answer = self.interview.probe(question)
            self.interview.prepare([])  # the first way may crash it, and the second is still tried
            return bool(answer and question.fits_some_rules(answer, options_of(self.rules)))

        return not is_scored(redoubled) and is_scored(_without_passes(redoubled))

    def _find_target(self, deals: Sequence[Score]) -> None:
        """Find the lowest score that wins a match. If the teams differ in it, one is a fault."""
        self.interview.prepare(deals)
        spans = [span for team in (0, 1) if (span := self._target_range(deals, team))]
        if spans:
            usual = self.rules.target
            self.targets = min(spans, key=lambda span: (not span[0] <= usual <= span[1], span))
            self.rules = self.rules.replace(target=self.targets[1])
            self.interview.options = options_of(self.rules)

    def _target_range(self, deals: Sequence[Score], team: int) -> tuple[int, int] | None:
        """Return the range in which the target lies, going by a deal that this team makes."""
        options = options_of(self.rules)
        plain = [
            (sheet.points[team], deal)
            for deal in (deal.bid_by(team) for deal in deals)
            if (sheet := deal.sheet(options)).points[team] > sheet.points[1 - team] > 0
            and len(deal.outcomes(options)) == 1
        ]
        plain.sort(key=lambda pair: pair[0])
        fallback = None
        for points, deal in plain:
            answer = self.interview.probe(deal) or {}
            if "winner" not in answer:
                continue
            written = deal.program_score(answer).get("score", ZERO)
            is_right = deal.wrong(answer, options) in ([], ["winner"])
            if is_right and (any(written) or self.interview.is_clear(deal, answer)):
                return self._bisect(deal, team, points)
            if not fallback and written[team] > written[1 - team]:
                fallback = deal, team, int(written[team])
        # A fault in the points of every deal must not hide the target.
        return self._bisect(*fallback) if fallback else None

    def _bisect(self, deal: Score, team: int, points: int) -> tuple[int, int] | None:
        """Search for the target, with a deal for which the program writes `points` for the team."""
        answers = []

        def wins(score: int) -> bool:
            before = Pair(0, score - points) if team else Pair(score - points, 0)
            answers.append(self.interview.probe(deal.varied(score=before)) or {})
            return bool(answers[-1].get("winner", "none") != "none")

        high = usual = max(self.rules.target, points + 1)
        while not wins(high):
            if high == MOST_POINTS:
                return None
            high = min(2 * high, MOST_POINTS)
        if high > usual or wins(high - 1):
            high = bisect.bisect_left(range(high), True, points, key=wins)
        return (1 if high == points else high, high) if all(answers) else None


def _without_passes(redoubled: Score) -> Score:
    return redoubled.bid_by(redoubled.position.bid.declarer, 4, at_once=True)
