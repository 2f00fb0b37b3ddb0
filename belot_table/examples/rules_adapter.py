"""This adapter answers the questions of: belot check-rules "cmd:python3 rules_adapter.py"

Replace the body of each of YOUR SIX FUNCTIONS with a call into your own program. Return {} from
any that it can't answer. As they stand they play the `arena` rules. A card is a text such as "TH".
If your program is one game object that takes moves, start from stateful_adapter.py instead.
"""

import json
import sys
from typing import Any

Json = dict[str, Any]
SEATS, RANKS = "SENW", "789TJQKA"
CONTRACTS = ["clubs", "diamonds", "hearts", "spades", "no-trumps", "all-trumps"]
TRUMP_SUIT = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
TEAM = {"S": "NS", "N": "NS", "E": "EW", "W": "EW"}
OTHER = {"NS": "EW", "EW": "NS"}

# If your program has no contra, say, add "lacks": ["contra"], and it is not blamed for that.
# The list takes "contra", "recontra", "declarations" and "belots".
GREETING = {"asks": ["deal"]}

# ---- YOUR SIX FUNCTIONS ----


def legal_calls(q: Json) -> Json:
    """Given dealer, bids, seat. Once the auction is over, no call is legal, and it has a result."""
    contract, bidders, multiplier, passes, bidder = -1, "", 1, 0, ""
    for place, call in enumerate(q["bids"]):
        passes = passes + 1 if call == "pass" else 0
        if call in CONTRACTS:
            bidder = SEATS[(SEATS.index(q["dealer"]) + 1 + place) % 4]
            contract, bidders, multiplier = CONTRACTS.index(call), TEAM[bidder], 1
        elif call != "pass":
            multiplier *= 2
    if passes == (3 if bidders else 4):
        result = {"contract": CONTRACTS[contract], "declarer": bidder, "multiplier": multiplier}
        return {"legal": [], **(result if bidders else {})}
    legal = ["pass", *CONTRACTS[contract + 1 :]]
    if bidders and TEAM[q["seat"]] != bidders and multiplier == 1:
        legal.append("contra")
    if TEAM[q["seat"]] == bidders and multiplier == 2:
        legal.append("recontra")
    return {"legal": legal}


def legal_cards(q: Json) -> Json:
    """Given contract, seat, hand, and trick: a list of {seat, card}."""
    contract, hand, trick = q["contract"], q["hand"], q["trick"]
    if not trick:
        return {"legal": hand}
    led, best = trick[0]["card"], winning(contract, trick)
    following = [card for card in hand if card[1] == led[1]]
    higher = [card for card in following or hand if beats(contract, card, best["card"])]
    if following:
        return {"legal": higher if higher and is_trump(contract, led) else following}
    partner_wins = TEAM[best["seat"]] == TEAM[q["seat"]]
    return {"legal": higher if higher and not partner_wins else hand}


def trick_winner(q: Json) -> Json:
    """Given contract, and trick with four cards. Its points have no last ten, and no doubling."""
    points = sum(worth(q["contract"], play["card"]) for play in q["trick"])
    return {"winner": winning(q["contract"], q["trick"])["seat"], "points": points}


def deal_so_far(q: Json) -> Json:
    """Given only deal, cut after any move. Whose turn is it, and in the end, who took what?"""
    deal, bids = q["deal"], q["deal"]["bids"]
    caller = seat_after(deal["dealer"], 1 + len(bids))
    if not deal["tricks"] and legal_calls(deal | {"seat": caller})["legal"]:
        return {"turn": caller}
    named = [call for call in bids if call in CONTRACTS]
    if not named:
        return {"turn": "none"}
    turn, cards, takers = seat_after(deal["dealer"], 1), {"NS": 0, "EW": 0}, []
    for played in deal["tricks"]:
        if len(played) < 4:
            return {"turn": seat_after(turn, len(played))}
        plays = [{"seat": seat_after(turn, n), "card": card} for n, card in enumerate(played)]
        taken = trick_winner({"contract": named[-1], "trick": plays})
        turn = taken["winner"]
        cards[TEAM[turn]] += taken["points"]
        takers.append(TEAM[turn])
    if len(takers) < 8:
        return {"turn": turn}
    cards[takers[-1]] += 10
    return {"turn": "none", "cards": cards, "capot": takers[0] if len(set(takers)) == 1 else None}


def bonuses(q: Json) -> Json:
    """Given only deal, with its hands, bids and tricks. All is announced that may be."""
    hands, tricks = q["deal"]["hands"], q["deal"]["tricks"]
    contract = [call for call in q["deal"]["bids"] if call in CONTRACTS][-1]
    held: dict[str, list[tuple[int, ...]]] = {"NS": [], "EW": []}
    belots = {"NS": 0, "EW": 0}
    for seat, hand in hands.items():
        held[TEAM[seat]] += [] if contract == "no-trumps" else declarations(contract, hand)
        for suit in "CDHS":
            pair = {"K" + suit, "Q" + suit}
            if pair <= set(hand) and is_trump(contract, "K" + suit):
                first = next(trick for trick in tricks if pair & set(trick))
                belots[TEAM[seat]] += 20 if first[0][1] == suit else 0
    best = {team: max(held[team], default=()) for team in held}
    points = {t: sum(d[1] for d in held[t]) if best[t] > best[OTHER[t]] else 0 for t in held}
    return {"declarations": points, "belots": belots}


def score(q: Json) -> Json:
    """Given contract, declarer, multiplier, cards, capot, declarations, belots, hanging, score."""
    us = TEAM[q["declarer"]]
    them, factor = OTHER[us], 2 if q["contract"] == "no-trumps" else 1
    raw = {t: q["cards"][t] * factor + q["declarations"][t] + q["belots"][t] for t in OTHER}
    if q["capot"]:
        raw[q["capot"]] += 90
    outcome = "made" if raw[us] > raw[them] else "inside" if raw[us] < raw[them] else "hanging"
    pot = (raw[us] + raw[them] + 5) // 10 * q["multiplier"]
    if outcome == "inside":
        points = {us: 0, them: pot}
    elif q["multiplier"] > 1:
        points = {us: pot, them: 0}
    else:
        edge = {"no-trumps": 5, "all-trumps": 4}.get(q["contract"], 6)  # higher digits round up
        points = {team: (raw[team] + 9 - edge) // 10 for team in raw}
        if raw[us] % 10 == raw[them] % 10 == edge:
            points[them if outcome == "made" else us] += 1
    if outcome == "hanging":
        hanging, points[us] = q["hanging"] + points[us], 0
    else:
        hanging = 0
        points[us if outcome == "made" else them] += q["hanging"]
    total = {team: q["score"][team] + points[team] for team in OTHER}
    leader = max(total, key=lambda team: total[team])
    won = total[leader] >= 151 and total[leader] > total[OTHER[leader]] and not q["capot"]
    sheet = {"outcome": outcome, "points": points, "hanging": hanging, "score": total}
    return sheet | {"winner": leader if won else "none"}


# ---- What the six use. Delete it once they call your program. ----


def seat_after(seat: str, places: int) -> str:
    return SEATS[(SEATS.index(seat) + places) % 4]


def worth(contract: str, card: str) -> int:
    jack, nine = (20, 14) if is_trump(contract, card) else (2, 0)
    return {"J": jack, "9": nine, "A": 11, "T": 10, "K": 4, "Q": 3}.get(card[0], 0)


def is_trump(contract: str, card: str) -> bool:
    return contract == "all-trumps" or card[1] == TRUMP_SUIT.get(contract)


def beats(contract: str, card: str, best: str) -> bool:
    if card[1] != best[1]:
        return card[1] == TRUMP_SUIT.get(contract)
    order = "78QKTA9J" if is_trump(contract, card) else "789JQKTA"
    return order.index(card[0]) > order.index(best[0])


def winning(contract: str, trick: list[Json]) -> Json:
    best = trick[0]
    for play in trick[1:]:
        if beats(contract, play["card"], best["card"]):
            best = play
    return best


def declarations(contract: str, hand: list[str]) -> list[tuple[int, ...]]:
    """List declarations as (is a four, points, top card, is in trumps), so the greater wins."""
    fours = {"J": 200, "9": 150, "A": 100, "T": 100, "K": 100, "Q": 100}
    found: list[tuple[int, ...]] = [
        (1, points, 0, 0) for rank, points in fours.items() if all(rank + s in hand for s in "CDHS")
    ]
    for suit in "CDHS":
        length = 0
        for place, rank in enumerate(RANKS + "-"):
            if rank + suit in hand:
                length += 1
                continue
            if length >= 3:
                points = {3: 20, 4: 50}.get(length, 100)
                found.append((0, points, place, suit == TRUMP_SUIT.get(contract)))
            length = 0
    return found


# ---- The protocol: one JSON object a line. Keep this. ----


def answer(q: Json) -> Json:
    functions = {"calls": legal_calls, "cards": legal_cards, "trick": trick_winner}
    functions |= {"deal": deal_so_far, "bonuses": bonuses, "score": score}
    if q["type"] == "hello":
        return GREETING
    return functions[q["type"]](q) if q["type"] in functions else {}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
