"""Explain the ruling on a deal from memory: why each figure is as it is, or what would settle it.

The figures are the declarations, the belots and the points written. `Reasoner` has a method named
after each. It is given the figure's possible results, or None if too little is known, and reads its
reasons from the domains that are left and from the example deals that were found.

A `Reading` is one way to take what is remembered, and its `grid` lists the domains: bit masks of
the values that each variable may still have. `grid[BELOT + suit]` is what became of a suit's king
and queen. Its values are `APART`, if no hand held both, and the `FIRST_CARDS`, which say who played
the first of them, when, and whether it scored. `HELD_BY`, `SCORING` and `SCORED_BY` are masks of
those values. A card is the number `8 * suit + rank`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ...rules.bits import highest
from ...rules.options import options_of
from ...rules.scoring import match_winner
from ...support.errors import listed
from ...support.language import _
from ...table.events import DeclarationsCompared
from ...table.notation.cards import CARDS, cards_of
from ...table.notation.names import say, team_name
from ...table.notation.phrases import kinds_meant
from ...table.notation.points import Pair
from ...table.notation.words import SEATS, SUITS, TEAMS, Bid, Claim, Manner
from ..explanations.arithmetic import outcome_line, rounding_lines
from ..explanations.claims import manner_rule
from ..explanations.contests import comparison_lines, comparison_summary
from ..explanations.narration import rule_line
from ..partial_model import Declared
from . import questions
from .belots import APART, FIRST_CARDS, HELD_BY, SCORED_BY, SCORING, FirstCard
from .comparison import deciding_lines
from .descriptions import declared_text, rank_text, trick_text
from .grid import BELOT, SUIT, members, union
from .known_tricks import keeps_quiet, pair_of
from .readings import announcements_in, declares
from .results import Results

MOST_LISTED = 6


class Reasons(NamedTuple):
    """Reasons are the sentences that explain one figure, and any question that would settle it."""

    lines: list[str]
    question: str | None = None
    lost: bool = False
    """This is true if they tell of a belot that is surely lost."""


class Reasoner:
    """A Reasoner puts the settled `Results` of a memory into sentences."""

    def __init__(self, solved: Results) -> None:
        self._solved, self._rules, self._readings = solved, solved.scenario.rules, solved.readings
        self._contract, self._memory = self._readings[0].contract, self._readings[0].memory
        self._one_contract = all(reading.contract is self._contract for reading in self._readings)
        self._moves = self._memory.moves
        self._choices = announcements_in(self._readings)

    @property
    def lacks_only_the_dealer(self) -> bool:
        """Tell whether all 32 cards are remembered, but not who played any of them."""
        return len(self._moves) == 32 and not any(trick.leader for trick in self._memory.tricks)

    def assumptions(self) -> Iterator[str]:
        """Yield a sentence for each thing that is taken for granted."""
        memory, tricks = self._memory, self._memory.tricks
        if any(reading.contract is not Bid.NO_TRUMPS for reading in self._readings):
            if memory.declared is None:
                yield _(
                    "Players are taken to have announced all that they could, unless a card says "
                    "(silent) or names less."
                )
            else:
                yield _(
                    "Players are taken to have announced no declaration but those listed, and each "
                    "belot that they could, unless they or its card are marked silent."
                )
        if memory.declared_totals or any(said.from_total for said in memory.declared or ()):
            yield _("A bare figure is taken as a total of sequences and fours, without belots.")
        if any({*move.claims} - {Claim.SILENT} for move in self._moves):
            yield _(
                "What is said with a card is taken to be held, unless the cards show otherwise."
            )
        for number, trick in enumerate(tricks if len(tricks) < 8 else ()):
            if trick.after_gap and number:
                template = _(
                    "The trick {cards} is taken to come from anywhere after those above it."
                )
            elif trick.after_gap:
                template = _("The trick {cards} may be any of the deal.")
            elif number and not tricks[number - 1].after_gap:
                continue
            elif number:
                template = _(
                    "The trick {cards} is taken to follow the one above it, as are any others. "
                    "Put ... where tricks are left out."
                )
            else:
                template = _(
                    "The trick {cards} is taken as the first, and any others as following it. "
                    "Put ... where tricks are left out."
                )
            yield template.format(cards=trick_text(trick))

    def declarations(self, results: list[Pair] | None) -> Reasons:
        """Explain the comparison of the declarations, or ask what would settle it."""
        question = None
        if results is None or results[1:]:
            question = questions.on_declarations(self._readings, options_of(self._rules))
        if results and results[1:] and (move := next(filter(declares, self._moves), None)):
            question = questions.on_lateness(self._readings, move) or question
        if not results or not all(reading.lists_declarations for reading in self._readings):
            return Reasons([], question)
        announced = {
            (seat, announcement.held)
            for reading in self._readings
            for seat, choices in enumerate(reading.announcements())
            for announcement in choices
        }
        named = questions.declarations_in(self._memory)
        lines = [] if question else deciding_lines(self._readings, self._rules)
        named_cards = ([cards for _named, cards in choice.named] for choice in self._choices)
        shares = any(sum(masks) != union(masks) for masks in named_cards)
        if shares and not self._rules.shared_cards:
            lines.append(rule_line("shared_cards", self._rules))
        deal = self._solved.deals.get(("declarations", results[0]))
        if deal and len(announced) == len(SEATS) and self._one_contract:
            # Each declaration can be only one set of cards, so the example's are the real ones.
            for event in deal.events:
                if isinstance(event, DeclarationsCompared):
                    lines = lines or ([comparison_summary(event)] if event.cause else [])
                    lines += comparison_lines(event, self._rules)[1:]
            return Reasons(list(dict.fromkeys(lines)))
        if named and not (lines or question):
            lines.append(_("It is so whatever the unknown cards were."))
        return Reasons([*lines, *filter(None, map(self._range, named))], question)

    def _range(self, declared: Declared) -> str | None:
        """Say which cards or ranks the other cards leave for a declaration."""
        ways = {
            cards
            for announcement in self._choices
            for named, cards in announcement.named
            if named == declared
        }
        name = declared_text(declared)
        if len(ways) == 1:
            return say(_("{declaration} is {cards}."), declaration=name, cards=cards_of(min(ways)))
        if declared.detail.rank or kinds_meant(declared.claim, declared.detail)[1:]:
            return None
        ranks = listed(map(rank_text, sorted({highest(cards) & 7 for cards in ways})), _("or"))
        if declared.claim is Claim.FOUR:
            return say(_("{declaration} can only be of {ranks}."), declaration=name, ranks=ranks)
        return say(_("{declaration} can only be to the {ranks}."), declaration=name, ranks=ranks)

    def belots(self, results: list[Pair] | None) -> Reasons:
        """Explain each belot whose holder is known, and ask about one that is still open."""
        assert results
        if not self._one_contract:
            return Reasons([], questions.contract_question() if results[1:] else None)
        lines, asked, lost = list[str](), [], False
        for suit in range(4):
            values = union(
                reading.grid[BELOT + suit] & domains[suit]
                for reading in self._readings
                for result, domains in reading.belots.results(reading.grid).items()
                if result in results
            )
            if sum(bool(values & giving) for giving in SCORED_BY.values()) > 1:
                question = questions.on_belot(suit, self._contract, values, self._solved.memory)
                asked.append((bool(values & APART), question))
            if any(not values & ~held for held in HELD_BY):
                lines += self._belot(suit, values)
                lost |= not values & SCORING
        # Ask first about a king and queen that are known to have been in one hand.
        first = min(asked, key=lambda a: a[0])[1] if asked and results[1:] else None
        return Reasons(lines, first, lost)

    def _belot(self, suit: int, values: int) -> Iterator[str]:
        """Yield the sentences on a king and queen that one seat is known to have held."""
        queen, king = cards_of(pair_of(self._contract.code, suit))
        firsts = [FIRST_CARDS[value] for value in members(values)]
        named = {"seat": SEATS[firsts[0].seat], "suit": SUITS[suit], "king": king, "queen": queen}
        if not values & ~SCORING:
            yield say(_("{seat}'s belot in {suit} scores."), **named)
        elif not values & SCORING:
            yield say(_("{seat}'s belot in {suit} is lost."), **named)
        else:
            template = _("{seat} held {king} and {queen}, and the first of them settles the belot.")
            yield say(template, **named)
        silent = {move.action for move in self._moves if keeps_quiet(move)}
        losing = {CARDS[8 * suit + first.rank] for first in firsts if not first.scores}
        for card in sorted(losing & silent):
            template = _("To say nothing with {card} loses it, if that is the first of the two.")
            yield say(template, card=card)
        if self._contract is Bid.ALL_TRUMPS and losing - silent:
            yield manner_rule(Manner.DISCARDED, self._rules)
        elif losing - silent or self._may_ruff(suit, firsts):
            yield rule_line("belot_on_ruff", self._rules)

    def _may_ruff(self, suit: int, firsts: list[FirstCard]) -> bool:
        """Tell whether the belot may score although its first card ruffed."""
        return self._contract is not Bid.ALL_TRUMPS and any(
            reading.grid[SUIT + first.trick] & ~(1 << suit)
            for reading in self._readings
            for first in firsts
            if first.scores and self._rules.belot_on_ruff == "counts"
        )

    def points(self, results: list[Pair] | None) -> Reasons:
        """Explain the points written, or ask for the fact that they still depend on."""
        goals = self._solved.goals_of("points")
        sheets = list(dict.fromkeys(sheet for goal in goals for sheet in goal.sheets.values()))
        totals = {total for goal in goals for total in goal.sheets}
        cards = questions.card_points_question()
        if results is None:
            if not self._solved.lists_card_points:
                return Reasons([], cards)
            if not self._one_contract:
                return Reasons([], questions.contract_question())
            bid = self._memory.bid
            if self._memory.calls and not bid:
                return Reasons([], _("How did the auction end?"))
            return Reasons([], None if bid and bid.by else questions.declarer_question())
        if not sheets[1:]:
            return Reasons([outcome_line(sheets[0]), *rounding_lines(sheets[0])])
        if len({points for points, _capot in totals}) > 1:
            return Reasons([], cards if results[1:] else None)
        if len(totals) > 1:
            return Reasons([], questions.capot_question() if results[1:] else None)
        template = _("With declarations {declarations} and belots {belots}: {outcome}, {points}.")
        return Reasons([say(template, sheet) for sheet in sheets if len(sheets) <= MOST_LISTED])

    def match(self) -> str | None:
        """Say who wins the match with this deal, or may. Return None if nobody can."""
        score, options = self._solved.scenario.score, options_of(self._rules)
        goals, winners = self._solved.goals_of("points"), set()
        for sheet in (sheet for goal in goals for sheet in goal.sheets.values()):
            after = score.NS + sheet.points.NS, score.EW + sheet.points.EW
            winners.add(match_winner(after, sheet.points, any(sheet.capot), options))
        teams = [team for team in TEAMS if team.code in winners]
        if not teams:
            return None
        if len(winners) == 1 and all(goal.sheets for goal in goals):
            return say(_("{team} win the match."), team=teams[0])
        names = listed(map(team_name, teams), _("or"))
        return _("Depending on what is written, {teams} may win the match.").format(teams=names)
