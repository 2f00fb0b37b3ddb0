"""Plays a batch of games at the table, the engine that takes any bot and any house rule.

A bot that fails to move legally forfeits the game. Games and pairs are numbered from 0 here.
"""

from time import perf_counter, perf_counter_ns

from ..bots.base import FAULTS, Fault, legal_move
from ..bots.outside.bot import OutsideBot
from ..support.errors import BelotError, printable
from ..table.deal import Deal
from ..table.events import BelotAnnounced, BelotLost, DeclarationAnnounced
from ..table.inspection import bonus_rulings, legal_codes, take
from ..table.match import Match
from . import tally, transcripts
from .jobs import MOST_PASSED_DEALS, Batch, EndlessMatch, Forfeit, Job
from .lineup import Lineup

MOST_CALLS, _SPARE_DEALS = 1000, 1000
"""A house rule may keep a game from ending, so the calls of an auction are limited, and so are a
game's played deals beyond one for each point of the target."""


def play_batch(job: Job, first: int, pairs: int, lineup: Lineup) -> Batch:
    """Play `pairs` pairs of games, from pair `first` on."""
    start, rows, transcript, forfeits = perf_counter(), [], bytearray(), []
    for pair in range(first, first + pairs):
        rows.append([0] * tally.WIDTH)
        for number in (2 * pair, 2 * pair + 1):
            game = _TableGame(job, number, lineup, rows[-1])
            forfeits += game.play()
            transcript += game.transcript
        tally.close_pair(rows[-1])
    kept = rows if job.keep_rows else []
    seconds = perf_counter() - start
    total = tally.total(rows)
    return Batch(first, pairs, total, kept, bytes(transcript), forfeits, seconds, lineup.digests())


class _TableGame:
    """A _TableGame plays one game, and adds its counters to the `row` of its pair."""

    def __init__(self, job: Job, number: int, lineup: Lineup, row: list[int]) -> None:
        self._job = job
        self._number = number
        self._bots = lineup.seated(number)
        self._house_rules = lineup.house_rules()
        self._row = row
        self._moves, self._nanoseconds = [0, 0, 0, 0], [0, 0, 0, 0]
        self.transcript = bytearray()

    def play(self) -> list[Forfeit]:
        """Play and count the game. Return a list with its forfeit, or else an empty one."""
        settings, passed_in_a_row, forfeits = self._job.settings, 0, []
        match = Match(
            seed=settings.seed,
            game=self._number // 2,
            rules=settings.rules,
            house_rules=self._house_rules,
        )
        winner, played = None, 0
        while winner is None:
            if self._house_rules and played == settings.rules.target + _SPARE_DEALS:
                raise self._endless(f"nobody has won after {played:,} played deals")
            deal = match.next_deal()
            self._row[tally.DEALS] += 1
            try:
                self._play_deal(deal)
            except Fault as fault:
                forfeits.append(self._forfeit(deal, fault))
                winner = forfeits[0].seat.team.other
            else:
                self._count(deal)
                winner = deal.winner
            if deal.contract:
                played, passed_in_a_row = played + 1, 0
            else:
                passed_in_a_row += 1
            if passed_in_a_row == MOST_PASSED_DEALS:
                raise EndlessMatch(self._number)
        self._add(tally.WINS, winner.code)
        for seat in range(4):
            self._add(tally.MOVES, seat, self._moves[seat])
            self._add(tally.NANOSECONDS, seat, self._nanoseconds[seat])
        if self._job.transcribe:
            self.transcript.append(transcripts.END)
        return forfeits

    def _play_deal(self, deal: Deal) -> None:
        transcribe, moves_made = self._job.transcribe, 0
        while turn := deal.turn:
            moves_made += 1
            if moves_made > MOST_CALLS and not deal.contract:
                raise self._endless(f"an auction is still open after {MOST_CALLS:,} calls")
            seat, start = turn.code, perf_counter_ns()
            bot, scope = self._bots[seat][deal.contract is not None]
            move = legal_move(bot, deal, scope)
            self._nanoseconds[seat] += perf_counter_ns() - start
            self._moves[seat] += 1
            if transcribe:
                self.transcript.extend(transcripts.encode(move, legal_codes(deal)))
            take(deal, move)

    def _endless(self, why: str) -> BelotError:
        names = printable(", ".join(self._job.settings.house_rules))
        return BelotError(f"game {self._number + 1} can't end under the house rule {names}: {why}")

    def _forfeit(self, deal: Deal, fault: Fault) -> Forfeit:
        """Count the fault of the seat in turn. An outside bot is ended, and restarts next game."""
        seat = deal.turn
        assert seat
        bot, _ = self._bots[seat.code][deal.contract is not None]
        if isinstance(bot, OutsideBot):
            bot.close()
            errors = bot.error_tail
        else:
            errors = fault.error_tail
        self._add(tally.FAULTS + FAULTS.index(fault.reason), seat.code)
        return Forfeit(self._number + 1, seat, fault.reason, fault.detail, errors)

    def _add(self, counter: int, seat: int, amount: int = 1) -> None:
        """Add to a counter of the side that has this seat. A team's code will do for a seat's."""
        self._row[tally.column(counter, tally.side_of(seat, self._number))] += amount

    def _count(self, deal: Deal) -> None:
        """Add a finished deal to the counters, unless it was passed."""
        contract, result = deal.contract, deal.result
        if not (contract and result and result.cause):
            return
        for event in bonus_rulings(deal):
            if isinstance(event, DeclarationAnnounced):
                self._add(tally.DECLARATIONS, event.seat.code)
            elif isinstance(event, BelotAnnounced):
                self._add(tally.BELOTS, event.seat.code)
            elif isinstance(event, BelotLost):
                self._add(tally.BELOTS_LOST, event.seat.code)
        for team in (0, 1):
            self._add(tally.DECLARATION_POINTS, team, result.declarations[team])
            self._add(tally.CAPOTS, team, result.cause.capot[team] > 0)
        team = contract.declarer.team.code
        tally.count_deal(
            self._row,
            tally.side_of(team, self._number),
            contract.contract.code,
            contract.multiplier,
            result.outcome.code,
            result.points[team],
            result.points[team ^ 1],
        )
