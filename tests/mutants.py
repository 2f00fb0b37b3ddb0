"""Faults to plant in the Python adapter, each with the question that shows it; and its options."""

import json
from random import Random

from attrs import asdict
from helpers import EXAMPLES

from belot_table.bots.base import Fault
from belot_table.rules import options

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
CALLS = 'legal = ["pass", '
KEPT = '2 ** len({"contra", "recontra"} & set(q["bids"]))'
EVERY_CONTRA = 'multiplier = 2 ** sum("contra" in call for call in q["bids"]); '
DOUBLER = 'bidder = seat_after(q["dealer"], 1 + place)'
MUTANTS = {
    "contra on partner": ("calls", 'bidders and TEAM[q["seat"]] != bidders and', "bidders and"),
    "anyone redoubles": ("calls", 'TEAM[q["seat"]] == bidders and mul', "mul"),
    "no recontra": ("calls", 'legal.append("recontra")', "pass"),
    "equal bid": ("calls", "CONTRACTS[contract + 1 :]", "CONTRACTS[max(contract, 0) :]"),
    "three opening passes": ("calls", "(3 if bidders else 4)", "3"),
    "contra outlives a bid": ("calls", CALLS, EVERY_CONTRA + CALLS),
    "a contra is kept": ("calls", '"multiplier": multiplier', '"multiplier": ' + KEPT),
    "the doubler declares": ("calls", "multiplier *= 2", "multiplier *= 2; " + DOUBLER),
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
    "a plain jack is worthless": ("trick", "else (2, 0)", "else (0, 0)"),
    "no nine in all trumps": ("trick", "(20, 14) if", '(20, 14 * (contract != "all-trumps")) if'),
    "no last ten": ("deal", "cards[takers[-1]] += 10", "pass"),
    "last ten to the first trick": ("deal", "cards[takers[-1]]", "cards[takers[0]]"),
    "all the points are a capot": ("deal", "len(set(takers)) == 1", "0 in cards.values()"),
    "the dealer leads": ("deal", 'seat_after(deal["dealer"], 1), {', 'deal["dealer"], {'),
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
    "capot is 140": ("score", "+= 90", "+= 140"),
    "a few points are one": (
        "score",
        "else us] += 1\n",
        'else us] += 1\n        if outcome == "made" and 1 <= raw[them] <= 5:\n'
        "            points = {us: points[us] - 1, them: 1}\n",
    ),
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

OPTIONS = {
    '    return {"legal": legal}': """\
    if multiplier > 1 and not R["overcall_contra"]:
        legal = [call for call in legal if call not in CONTRACTS]
    if multiplier == 4 and R["recontra_ends_auction"]:
        legal = []
""",
    "    if following:": """\
    ours = TEAM[best["seat"]] == TEAM[q["seat"]]
    if following and ours and not R["raise_over_partner"]:
        higher = []
    if not (following or higher or ours) and R["must_undertrump"]:
        higher = [card for card in hand if card[1] == best["card"][1] == TRUMP_SUIT.get(contract)]
""",
    "                belots[TEAM[seat]] +=": """\
                if first[0][1] != suit and contract in TRUMP_SUIT and R["belot_on_ruff"] != "lost":
                    first = ["K" + suit]
""",
    "    best = {team: max": """\
    fours, runs = ({t: [d for d in held[t] if d[0] == kind] for t in held} for kind in (1, 0))
    if R["comparison"] == "joint":
        return contest(held, belots)
    fours = contest(fours, belots)["declarations"] if R["comparison"] == "separate" else {
        t: sum(d[1] for d in fours[t]) for t in fours
    }
    runs = contest(runs, belots)["declarations"]
    return {"declarations": {t: fours[t] + runs[t] for t in held}, "belots": belots}


def contest(held, belots):
""",
    '    for suit in "CDHS":\n        length = 0': """\
    whole = [rank for rank in fours if all(rank + s in hand for s in "CDHS")]
    if R["rank_breaks_fours"]:
        found = [(1, fours[rank], "QKTA".find(rank), 0) for rank in whole]
    if not R["shared_cards"]:
        hand = [card for card in hand if card[0] not in whole]
""",
    "            length = 0\n    return found": """\
                kind, points, top, trump = found[-1]
                top += 10 * length * (length > 5 and R["longer_run_wins"])
                found[-1] = kind, points, top, trump and R["trump_breaks_tie"]
""",
    '    if q["capot"]:': "    before = sum(raw.values())\n",
    "    outcome = ": """\
    if q["capot"] and factor == 2 and R["no_trumps_doubles_capot"]:
        raw[q["capot"]] += sum(raw.values()) - before
""",
    "    pot = ": """\
    if (q["capot"] and R["capot_cancels_contra"] == "wholly") or (
        outcome == "hanging" and R["doubled_tie"] == "undoubled"
    ):
        q = q | {"multiplier": 1}
""",
    '    if outcome == "inside":': """\
    both = sum(raw.values())
    times = 1 if q["capot"] and R["capot_cancels_contra"] else q["multiplier"]
    once = (both - before) * (not R["contra_multiplies_capot"])
    if not R["contra_multiplies_declarations"]:
        once += sum(q["declarations"].values()) + sum(q["belots"].values())
    pot -= (both + 5) // 10 * q["multiplier"]
    if R["round_after_contra"]:
        pot += ((both - once) * times + once + 5) // 10
    else:
        pot += (both - once + 5) // 10 * times + once // 10
""",
    '    if outcome == "hanging":': """\
    if outcome != "inside" and q["multiplier"] == 1:
        if R["rounding"] == "nearest":
            points = {team: (raw[team] + 5) // 10 for team in raw}
        elif R["rounding"] == "higher_up" and outcome == "made":
            if raw[us] % 10 == raw[them] % 10 == edge and points[them] > raw[them] // 10:
                points = {us: points[us] + 1, them: points[them] - 1}
    elif outcome == "hanging" and R["doubled_tie"] == "split":
        points = {us: pot - pot // 2, them: pot // 2}
""",
    "    won = ": '    q = q | {"capot": None} if R["capot_can_end_match"] else q\n',
    "    sheet = ": '    won = won and bool(points[leader] or not R["winner_must_score"])\n',
}
"""What goes before each of these lines, for the adapter to play the rules `R`. It is written apart
from the referee's own rules, so that each checks the other."""

FROM_THE_START = '''
by_figures = answer
CRASHES = False


def refusal(move):
    assert not CRASHES  # as the stateful adapters of release 9acbf70 do
    return {"refused": move}


def answer(q):
    """Plays the deal from its start, and refuses a move that it would not allow."""
    if q["type"] == "hello":
        return GREETING
    deal, bids = q["deal"], q["deal"]["bids"]
    seats = [SEATS[(SEATS.index(deal["dealer"]) + 1 + n) % 4] for n in range(len(bids) + 1)]
    for n, call in enumerate(bids):
        if call not in legal_calls(deal | dict(bids=bids[:n], seat=seats[n]))["legal"]:
            return refusal(call)
    if q["type"] == "calls" or (q["type"] == "deal" and not deal["tricks"]):
        return by_figures(q)
    bid = legal_calls(deal | dict(seat=seats[-1]))
    if bid["legal"]:
        return refusal("a card")
    named = max(n for n, call in enumerate(bids) if call in CONTRACTS)
    contract, seat, trick = bids[named], deal_so_far({"deal": deal | {"tricks": []}})["turn"], []
    hands = {seat: list(hand) for seat, hand in deal["hands"].items()}
    for card in (card for trick in deal["tricks"] for card in trick):
        view = dict(contract=contract, seat=seat, hand=hands[seat], trick=trick)
        if card not in legal_cards(view)["legal"]:
            return refusal(card)
        hands[seat].remove(card)
        trick = [*trick, {"seat": seat, "card": card}]
        seat = SEATS[(SEATS.index(seat) + 1) % 4]
        if len(trick) == 4:
            taken = trick_winner(dict(contract=contract, trick=trick))
            seat, trick = taken["winner"], []
    if q["type"] == "trick":
        return taken
    if q["type"] == "cards":
        return legal_cards(dict(contract=contract, seat=seat, hand=hands[seat], trick=trick))
    if q["type"] in ("bonuses", "deal"):
        return by_figures(q)
    ruled = dict(contract=contract, declarer=seats[named])
    ruled["multiplier"] = 2 ** sum(call != "pass" for call in bids[named + 1 :])
    return score(deal | ruled | bid | bonuses(q) | deal_so_far(q))
'''


def random_mix(seed):
    rng = Random(seed)
    values = {
        name: rng.choice(list(each.choices))
        for name, each in options.OPTIONS.items()
        if each.choices
    }
    return options.Rules(**values, target=rng.choice((101, 151, 301)))


def source(*names, rules=None):
    text = (EXAMPLES / "rules_adapter.py").read_text()
    for _, old, new in map(MUTANTS.get, names):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    if rules:
        for line, before in OPTIONS.items():
            assert text.count(line) == 1, line
            text = text.replace(line, before + line)
        text = text.replace("151", str(rules.target))
        text = text.replace("\nSEATS, RANKS", f"\nR = {asdict(rules)}\nSEATS, RANKS")
    return text


class Mutant:
    """The adapter with these faults, in this process."""

    def __init__(self, *names, rules=None, from_the_start=False, only=None, crashes=False):
        """`only`: the types of question that it answers."""
        self.code, self.only, self.starts = {"__name__": "adapter"}, only, 1
        exec(source(*names, rules=rules) + FROM_THE_START * from_the_start, self.code)
        self.greeting, self.code["CRASHES"] = self.code["GREETING"], crashes

    def reply(self, line):
        question = json.loads(line)
        if self.only and question["type"] not in self.only:
            return {}
        try:
            return self.code["answer"](question)
        except AssertionError:
            self.starts += 1
            raise Fault("crash", "exited with status 1") from None
