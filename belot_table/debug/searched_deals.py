"""The random deals that `find` looks through: where they come from, and how they are played out."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import evolve

from ..bots.base import choose
from ..bots.loader import load_bot
from ..rules.random_numbers import below, branch
from ..scenario.model import Scenario, SketchScript, claim_of
from ..scenario.runner import replay
from ..scenario.sketches import complete
from ..support.errors import BelotError
from ..table.deal import Deal
from ..table.hands import stream_key
from ..table.match import Match
from ..table.notation.moves import LAY_DOWN
from .differences import Side
from .random_play import CONTRACT_CHOICES, Pick, bid_for, play_with_talk, rich_hands, seeded_pick

_REMARKS = (
    *("silent", "silent", "belot", "belot", "belot", "four"),
    *("tierce", "quarte", "quinte", "four+tierce", "four+quarte", "four+quinte"),
)
"""These words are said with cards at random, if a pattern needs a claim or a silence."""

Progress = Callable[[int], object] | None


class Played(NamedTuple):
    """A Played is a finished deal. Its first `scripted` moves came from the user's scenario."""

    deal: Deal
    scripted: int


def match_deals(seed: int, side: Side, pick: Pick | None = None) -> Iterator[Deal]:
    """Yield the deals of whole matches, so that scores and hanging points occur too.

    With a `pick`, every other deal has hands that are rich in bonuses, and is bid to suit them.
    """
    for game in itertools.count():
        match = Match(seed=seed, game=game, rules=side.rules, house_rules=side.house_rules)
        while not match.winner:
            if pick and pick((False, True)):
                contract = pick(CONTRACT_CHOICES)
                deal = match.next_deal(rich_hands(pick, contract))
                bid_for(deal, contract, pick)
                yield deal
            else:
                yield match.next_deal()


def deals_from(start: Scenario, seed: int) -> Iterator[Deal]:
    """Yield deals without end that have been played as far as the scenario goes."""
    script = start.deals[0]
    for number in itertools.count():
        if isinstance(script, SketchScript):
            script = complete(script, start.dealer, [start.rules], seed, number, freely=True)
        result = replay(evolve(start, deals=(script,)))
        if result.illegal and result.illegal.move == LAY_DOWN and (claim := claim_of(script)):
            raise BelotError(f"{claim.place}: no search starts here. {result.illegal}")
        yield result.deal


def played_out(
    deals: Iterator[Deal],
    play: Callable[[Deal, int], None],
    seed: int,
    from_script: bool,
    budget: int,
    progress: Progress,
) -> Iterator[Played]:
    """Finish each deal with `play`, which gets a stream of random numbers, until the budget ends.

    A passed deal is not counted, unless it is under a house rule, which might forbid every bid.
    """
    key, played = stream_key(seed, "find"), 0
    for number, deal in enumerate(deals):
        scripted = len(deal.moves) if from_script else 0
        play(deal, branch(key, number))
        yield Played(deal, scripted)
        played += bool(deal.contract or scripted or deal.house_rules)
        if progress:
            progress(played)
        if played >= budget:
            return


def play_quietly(deal: Deal, stream: int) -> None:
    bot = load_bot("random", seed=stream)
    while deal.turn:
        deal.push(choose(bot, deal))


def play_with_remarks(deal: Deal, stream: int) -> None:
    """Finish a deal, with words that take no account of the hand said at about half the cards."""
    bot = load_bot("random", seed=stream)
    while deal.turn:
        move = choose(bot, deal)
        if deal.contract:
            remark = below(branch(stream, len(deal.moves)), 2 * len(_REMARKS))
            move += f"({_REMARKS[remark]})" if remark < len(_REMARKS) else ""
        deal.push(move)


def play_as_people_do(deal: Deal, stream: int) -> None:
    """Finish a deal with talk that suits the hands, which includes words without a card."""
    bot, pick = load_bot("random", seed=stream), seeded_pick(stream)
    while deal.turn and not deal.contract:
        deal.push(choose(bot, deal))
    while deal.turn:
        play_with_talk(deal, pick)
