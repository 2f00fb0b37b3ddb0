import json
import random
import shlex
import sys
import time
from pathlib import Path

import psutil
from click.testing import CliRunner
from hypothesis import strategies as st

from belot_table import Deal, IllegalMove, Rules
from belot_table.arena import Run, RunError
from belot_table.cli import belot
from belot_table.rules.options import OPTIONS

ROOT = Path(__file__).parent.parent
SCENARIOS = ROOT / "scenarios"
BELOT = [sys.executable, "-m", "belot_table"]
EXAMPLES = ROOT / "belot_table" / "examples"
DECK = [rank + suit for suit in "CDHS" for rank in "789TJQKA"]

# South holds the spade belot with the jack, and no diamond. West holds a tierce in hearts.
HANDS = {
    "S": "KS QS JS 7S AC 7C 9C AH",
    "E": "AD TD 8D 8S 8C JC 7H KH",
    "N": "KD 9D 7D AS TC KC QH JH",
    "W": "QD JD 9S TS QC 8H 9H TH",
}
# East leads the ace of diamonds, and South ruffs with the king.
RUFF = """\
title: South ruffs with the king
dealer: S
hands:
  S: KS QS JS 7S AC 7C 9C AH
  E: AD TD 8D 8S 8C JC 7H KH
  N: KD 9D 7D AS TC KC QH JH
  W: QD JD 9S TS QC 8H 9H TH
bids: pass pass pass spades pass pass pass
tricks:
  - AD 7D JD KS(belot)
  - AC 8C KC QC
"""

rule_mixes = st.builds(
    Rules,
    target=st.sampled_from([151, 151, 61, 201]),
    **{name: st.sampled_from(each.choices) for name, each in OPTIONS.items() if each.choices},
)
seeds = st.integers(0, 2**32)


def run_belot(*arguments, input=None):
    result = CliRunner().invoke(belot, list(map(str, arguments)), input, catch_exceptions=False)
    if "--json" in arguments:
        result.lines = [json.loads(line) for line in result.stdout.splitlines()]
    return result


def spades_by_south(**options):
    deal = Deal(HANDS, dealer="S", **options)
    for call in ["pass", "pass", "pass", "spades", "pass", "pass", "pass"]:
        deal.bid(call)
    return deal


def lumpy_hands(chance):
    """Hands with far more runs, fours and belots than a fair shuffle gives."""
    deck = DECK.copy() if chance.random() < 0.6 else sorted(DECK)
    for _ in range(chance.choice([3, 8, 16, 60])):
        a, b = chance.randrange(32), chance.randrange(32)
        deck[a], deck[b] = deck[b], deck[a]
    return {seat: chance.sample(deck[8 * n : 8 * n + 8], 8) for n, seat in enumerate("SENW")}


def random_move(deal, chance, talk=0.0):
    move = chance.choice(deal.legal_moves)
    if deal.contract is None:
        return "pass" if chance.random() < 0.6 else move
    if chance.random() < talk:
        words = chance.choices(["belot", "silent", "tierce", "quarte", "quinte", "four"], k=2)
        return f"{move}({'+'.join(words[: chance.randint(1, 2)])})"
    return move


def random_deal(seed, rules="arena", moves=100, talk=0.15):
    chance = random.Random(seed)
    deal = Deal(
        lumpy_hands(chance),
        dealer=chance.choice("SENW"),
        rules=rules,
        score=(chance.randrange(150), chance.randrange(150)),
        hanging=chance.choice([0, 0, 13]),
    )
    while deal.turn and len(deal.moves) < moves:
        deal.push(random_move(deal, chance, talk))
    return deal


def deal_with(south, *moves, **options):
    """South speaks and leads first, with these cards and then the lowest clubs that are left."""
    cards = south.split() + [card for card in DECK if card not in south]
    return played(
        {seat: cards[8 * n : 8 * n + 8] for n, seat in enumerate("SENW")}, *moves, **options
    )


def played(hands, *moves, **options):
    deal = Deal(hands, **options)
    for move in " ".join(moves).split():
        deal.push(move)
    return deal


def with_other_hidden_cards(deal, seat, chance, swaps=12):
    """Deals with the same public play, in which cards that the seat can't see lie elsewhere."""
    gone = {event.card for event in named(deal.events, "card_played")}
    hands = {other: list(cards) for other, cards in deal.dealt.items()}
    hidden = [
        (other, place)
        for other, cards in hands.items()
        for place, card in enumerate(cards)
        if card not in gone and (other != seat or (place >= 5 and not deal.contract))
    ]
    start = {name: getattr(deal, name) for name in ("dealer", "rules", "score", "hanging")}
    for _ in range(swaps if len(hidden) > 1 else 0):
        (a, i), (b, j) = chance.sample(hidden, 2)
        swapped = {other: cards.copy() for other, cards in hands.items()}
        swapped[a][i], swapped[b][j] = hands[b][j], hands[a][i]
        try:
            twin = played(swapped, *map(str, deal.moves), **start)
        except IllegalMove:
            continue
        # Only what was said aloud counts as public play: its kinds, and nothing else in it.
        if public(twin.events) == public(deal.events):
            hands = swapped
            yield twin


def public(events):
    return [repr(event) for event in events if not event.secret]


def named(events, name):
    return [event for event in events if event.event == name]


def python_bot(script, *arguments):
    return "cmd:" + shlex.join([sys.executable, "-S", str(script), *map(str, arguments)])


def faulty(fault, good_moves=0):
    return python_bot(ROOT / "tests" / "faulty_bot.py", fault, good_moves)


def repeatable(results):
    """What must be the same however a run was made."""
    line = results if isinstance(results, dict) else json.loads(json.dumps(results.as_json()))
    return {key: line[key] for key in line.keys() - {"seconds", "resumed_games", "engine"}}


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def stored_games(path):
    try:
        with Run(path) as run:
            return run.results.games
    except (OSError, RunError):
        return 0
