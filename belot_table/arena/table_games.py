"""Batches of games at the event table."""

import time
from collections.abc import Sequence

from ..bots.base import Bot, choose
from ..bots.loading import load_bot
from ..bots.policies.baseline import seat_seed
from ..table import events as ev
from ..table.deal import Deal
from ..table.dealing import stream_key
from ..table.match import Match
from ..table.moves import read_move
from . import tally, transcripts
from .jobs import MOST_PASSED_DEALS, Batch, EndlessMatch, Job


def play_batch(job: Job, first: int, pairs: int) -> Batch:
    start, rows, transcript = time.perf_counter(), [], bytearray()
    for pair in range(first, first + pairs):
        rows.append([0] * tally.WIDTH)
        for game in (2 * pair, 2 * pair + 1):
            _play_game(job, game, rows[-1], transcript)
        tally.close_pair(rows[-1])
    total = [*map(sum, zip([0] * tally.WIDTH, *rows, strict=True))]
    return Batch(
        first,
        pairs,
        total,
        rows if job.keep_rows else [],
        bytes(transcript),
        time.perf_counter() - start,
    )


def _play_game(job: Job, game: int, row: list[int], transcript: bytearray) -> None:
    settings = job.settings
    key = stream_key(settings.seed, "bots")
    bots = [
        load_bot(
            settings.names[4 * tally.side_of(seat, game) + (seat & 2)],
            seed=seat_seed(key, game, seat),
        )
        for seat in range(4)
    ]
    match, passed = Match(seed=settings.seed, game=game // 2, rules=settings.rules), 0
    while match.winner is None:
        deal = match.next_deal()
        _play_deal(deal, bots, transcript if job.transcribe else None)
        _count(deal, game, row)
        passed = 0 if deal.contract else passed + 1
        if passed == MOST_PASSED_DEALS:
            raise EndlessMatch(game)
    row[tally.column(tally.WINS, tally.side_of(match.winner.code, game))] += 1
    if job.transcribe:
        transcript.append(transcripts.END)


def _play_deal(deal: Deal, bots: Sequence[Bot], transcript: bytearray | None) -> None:
    flow = deal._flow
    while legal := flow.legal:
        move = read_move(choose(bots[flow.turn], deal))
        deal.push(move)
        if transcript is not None:
            transcript.extend(transcripts.encode(move, legal))


def _count(deal: Deal, game: int, row: list[int]) -> None:
    row[tally.DEALS] += 1
    contract, result, flow = deal.contract, deal.result, deal._flow
    if contract is None or result is None:
        return

    def add(counter: int, team: int, amount: int = 1) -> None:
        row[tally.column(counter, tally.side_of(team, game))] += amount

    for seat, _ in flow.declarations.announced:
        add(tally.DECLARATIONS, seat.code)
    for belot in flow.belots.settled:
        add(tally.BELOTS_LOST if isinstance(belot, ev.BelotLost) else tally.BELOTS, belot.seat.code)
    for team in (0, 1):
        add(tally.DECLARATION_POINTS, team, result.declarations[team])
        add(tally.CAPOTS, team, flow.scorekeeper.tricks[team] == 8)
    team = contract.declarer.team.code
    tally.count_deal(
        row,
        tally.side_of(team, game),
        contract.contract.code,
        contract.multiplier,
        result.outcome.code,
        result.points[team],
        result.points[team ^ 1],
    )
