"""Faults to plant in the Python adapter: the question that shows each, and the edit to make."""

import json

from helpers import EXAMPLES

from belot_table.bots.base import Fault

MADE_DOUBLED = "points = {us: pot, them: 0}"
INSIDE = "points = {us: 0, them: pot}"
OFF_SUIT = "        return card[1] == TRUMP_SUIT.get(contract)\n"
BELOT = "20 if first[0][1] == suit else 0"
RUN = "points = {3: 20, 4: 50}.get(length, 100)"
RAISE = "higher and is_trump(contract, led)"
RUFF = "higher and not partner_wins"
PAY = 'points[us if outcome == "made" else them] += q["hanging"]'
POT = '(raw[us] + raw[them] + 5) // 10 * q["multiplier"]'
LEADS = "total[leader] > total[OTHER[leader]]"
RULED = 'led, best = trick[0]["card"], winning(contract, trick)'
MUTANTS = {
    "contra on partner": ("calls", 'bidders and TEAM[q["seat"]] != bidders and', "bidders and"),
    "anyone redoubles": ("calls", 'TEAM[q["seat"]] == bidders and mul', "mul"),
    "no recontra": ("calls", 'legal.append("recontra")', "pass"),
    "equal bid": ("calls", "CONTRACTS[contract + 1 :]", "CONTRACTS[max(contract, 0) :]"),
    "three opening passes": ("calls", "(3 if bidders else 4)", "3"),
    "contra outlives a bid": ("calls", "TEAM[seat], 1", "TEAM[seat], multiplier"),
    "no raise in all trumps": ("cards", RAISE, "higher and led[1] == TRUMP_SUIT.get(contract)"),
    "raise in any suit": ("cards", RAISE, "higher"),
    "ruff over partner": ("cards", RUFF, "higher"),
    "no duty to ruff": ("cards", RUFF, "False"),
    "no overruff": ("cards", RUFF, RUFF + ' and best["card"][1] == led[1]'),
    "partner's lead excuses": ("cards", 'TEAM[best["seat"]] ==', 'TEAM[trick[0]["seat"]] =='),
    "a discard takes the lead": (
        "cards",
        RULED,
        RULED + '; best = max(trick, key=lambda p: (is_trump(contract, p["card"]), '
        'p["card"][0] == "A" and contract in TRUMP_SUIT and p["card"][1] != led[1] '
        'and not is_trump(contract, p["card"]), p is best)) if contract in TRUMP_SUIT and not '
        'is_trump(contract, best["card"]) else best',
    ),
    "any jack wins all trumps": (
        "trick",
        OFF_SUIT,
        OFF_SUIT[:-1] + ' or (contract == "all-trumps" and card[0] == "J" != best[0])\n',
    ),
    "a high discard wins": (
        "trick",
        OFF_SUIT,
        OFF_SUIT[:-1] + ' or (card[0] == "A" and not is_trump(contract, best))\n',
    ),
    "a plain jack hides a ruff": ("trick", OFF_SUIT, OFF_SUIT[:-1] + ' and best[0] != "J"\n'),
    "ace over nine": ("trick", "78QKTA9J", "78QKT9AJ"),
    "king over ten": ("trick", "789JQKTA", "789JQTKA"),
    "belot in first trick only": ("bonuses", BELOT, f"({BELOT}) * (first is tricks[0])"),
    "no belot in all trumps": ("bonuses", BELOT, f'({BELOT}) * (contract != "all-trumps")'),
    "belot in any suit": ("bonuses", ' and is_trump(contract, "K" + suit)', ""),
    "one belot a team": ("bonuses", BELOT, f"({BELOT}) * (not belots[TEAM[seat]])"),
    "belot on a discard": ("bonuses", BELOT, BELOT + ' + 20 * (contract == "all-trumps")'),
    "eight cards are two": ("bonuses", RUN, RUN + " + 20 * (length == 8)"),
    "six cards are nothing": ("bonuses", "if length >= 3:", "if 3 <= length <= 5:"),
    "four nines are 100": ("bonuses", '"9": 150', '"9": 100'),
    "four eights count": ("bonuses", '"9": 150', '"9": 150, "8": 100'),
    "a tie scores for both": ("bonuses", "best[t] > best[", "best[t] >= best["),
    "declarations in no trumps": ("bonuses", '[] if contract == "no-trumps" else ', ""),
    "only the best counts": ("bonuses", "sum(d[1] for d in held[t])", "best[t][1]"),
    "partners cancel": (
        "bonuses",
        "    best = {team",
        "    held = {t: [d for d in ds if d[0] or [e[:3] for e in ds].count(d[:3]) < 2]"
        " for t, ds in held.items()}\n    best = {team",
    ),
    "rounded totals decide": (
        "score",
        '"made" if raw[us] > raw[them] else "inside" if raw[us] < raw[them]',
        '"made" if (raw[us] + 4) // 10 > (raw[them] + 4) // 10 else "inside" '
        "if (raw[us] + 4) // 10 < (raw[them] + 4) // 10",
    ),
    "a tie is inside": ("score", '"inside" if raw[us] < ', '"inside" if raw[us] <= '),
    "both round down": ("score", "else us] += 1", "else us] += 0"),
    "all trumps as a suit": ("score", '"all-trumps": 4', '"all-trumps": 6'),
    "capot is 100": ("score", "+= 90", "+= 100"),
    "recontra is three": ("score", POT, POT.replace('q["multiplier"]', 'min(3, q["multiplier"])')),
    "the pot rounds down": ("score", "raw[them] + 5)", "raw[them])"),
    "own points doubled": (
        "score",
        MADE_DOUBLED,
        'points = {t: (raw[t] + 5) // 10 * q["multiplier"] for t in raw} '
        'if outcome == "made" else {us: pot, them: 0}',
    ),
    "inside keeps a belot": (
        "score",
        INSIDE,
        'points = {us: q["belots"][us] // 10, them: pot - q["belots"][us] // 10}',
    ),
    "hanging does not pile": ("score", 'q["hanging"] + points[us], 0', "points[us], 0"),
    "a second tie pays": (
        "score",
        'hanging, points[us] = q["hanging"] + points[us], 0',
        'hanging, points[us] = points[us], 0; points[them] += q["hanging"]',
    ),
    "hanging is doubled": ("score", PAY, PAY + ' * q["multiplier"]'),
    "hanging to declarers": ("score", PAY, 'points[us] += q["hanging"]'),
    "level scores win": ("score", LEADS, "True"),
    "a tie can't end it": ("score", LEADS, LEADS + ' and outcome != "hanging"'),
    "both over play on": ("score", LEADS, "total[OTHER[leader]] < 151"),
    "only own capot delays": ("score", 'not q["capot"]', 'q["capot"] != leader'),
}

FROM_THE_START = '''
by_figures = answer


def answer(q):
    """Plays the deal from its start, and breaks down at a move that it would not allow."""
    deal, bids = q["deal"], q["deal"]["bids"]
    seats = [SEATS[(SEATS.index(deal["dealer"]) + 1 + n) % 4] for n in range(len(bids) + 1)]
    for n, call in enumerate(bids):
        assert call in legal_calls(deal | dict(bids=bids[:n], seat=seats[n]))["legal"]
    if q["type"] == "calls":
        return by_figures(q)
    named = max(n for n, call in enumerate(bids) if call in CONTRACTS)
    contract, seat, trick = bids[named], seats[0], []
    hands = {seat: list(hand) for seat, hand in deal["hands"].items()}
    cards, takers = {"NS": 0, "EW": 0}, []
    for card in (card for trick in deal["tricks"] for card in trick):
        view = dict(contract=contract, seat=seat, hand=hands[seat], trick=trick)
        assert card in legal_cards(view)["legal"]
        hands[seat].remove(card)
        trick = [*trick, {"seat": seat, "card": card}]
        seat = SEATS[(SEATS.index(seat) + 1) % 4]
        if len(trick) == 4:
            seat = winning(contract, trick)["seat"]
            for play in trick:
                worth = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
                worth |= {"J": 20, "9": 14} if is_trump(contract, play["card"]) else {}
                cards[TEAM[seat]] += worth.get(play["card"][0], 0)
            trick, takers = [], [*takers, TEAM[seat]]
    if q["type"] == "trick":
        return {"winner": seat}
    if q["type"] == "cards":
        return legal_cards(dict(contract=contract, seat=seat, hand=hands[seat], trick=trick))
    if q["type"] == "bonuses":
        return bonuses(q)
    cards[takers[-1]] += 10
    capot = takers[0] if len(set(takers)) == 1 else None
    multiplier = 2 ** sum(call != "pass" for call in bids[named + 1 :])
    bid = dict(contract=contract, declarer=seats[named], multiplier=multiplier)
    return score(deal | bid | bonuses(q) | dict(cards=cards, capot=capot))
'''


def source(*names):
    text = (EXAMPLES / "rules_adapter.py").read_text()
    for _, old, new in map(MUTANTS.get, names):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


class Mutant:
    """The adapter with these faults, in this process."""

    def __init__(self, *names, from_the_start=False):
        self.code = {"__name__": "adapter"}
        exec(source(*names) + FROM_THE_START * from_the_start, self.code)

    def reply(self, line):
        try:
            return self.code["answer"](json.loads(line))
        except AssertionError:
            raise Fault("crash", "exited with status 1") from None
