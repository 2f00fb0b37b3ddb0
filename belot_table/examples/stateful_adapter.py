"""This adapter lets Belot Table check an engine that is one game object.

Run it as: belot check-rules "cmd:python3 stateful_adapter.py"

Replace the body of each of YOUR THREE FUNCTIONS with calls into your engine. Each question is
played on a new game. As it stands the engine is `belot_table.Deal`, so until you replace that, run
this file with the Python that has Belot Table. A card is a text such as "TH".
"""

import contextlib
import json
import sys
from pathlib import Path
from typing import Any

import belot_table  # the stand-in: import your own engine here

Json = dict[str, Any]

# If your engine has no contra, say, add "lacks": ["contra"], and it is not blamed for that.
# The list takes "contra", "recontra", "declarations" and "belots".
GREETING = {"asks": ["deal"]}
TAKES_SCORE = True  # False if `start` can't set the score and the hanging points

# ---- YOUR THREE FUNCTIONS ----


def start(hands: Json, dealer: str, score: Json, hanging: int) -> Any:
    """Return a new game, before any call. Each hand has all eight cards: deal any five first."""
    return belot_table.Deal(hands, dealer=dealer, score=score, hanging=hanging)


def apply(game: Any, seat: str, move: str) -> bool:
    """Make a call or play a card for this seat. Return False if the engine refuses it.

    All is announced that may be. If your engine takes declarations or a belot by a call of its
    own, make it here: declarations with the seat's first card, a belot with its king or queen.
    """
    try:
        game.push(move)
    except belot_table.IllegalMove:  # catch only a refusal, so that a bug shows its traceback
        return False
    return True


def read(game: Any) -> Json:
    """Leave out any key that your engine can't give. Without `legal`, each move is tried."""
    state = {"turn": game.turn or "none", "legal": game.legal_moves}
    if bid := game.contract:  # once the auction is over; the multiplier is 1, 2 or 4
        state |= {"contract": bid.contract, "declarer": bid.declarer, "multiplier": bid.multiplier}
    tricks = [event for event in game.events if isinstance(event, belot_table.TrickWon)]
    if tricks:  # give the last whole trick; its points have no last ten, and are never doubled
        state["trick"] = {"winner": tricks[-1].seat, "points": tricks[-1].points}
    if len(tricks) < 8:
        return state
    cards, takers = {"NS": 0, "EW": 0}, {trick.seat.team for trick in tricks}
    for trick in tricks:
        cards[trick.seat.team] += trick.points + 10 * (trick is tricks[-1])
    return state | {
        "cards": cards,  # with the last ten, and before no trumps doubles them
        "capot": takers.pop() if len(takers) == 1 else None,
        "declarations": game.result.declarations._asdict(),  # each pair is {"NS": 0, "EW": 20}
        "belots": game.result.belots._asdict(),
        "outcome": game.result.outcome,  # "made", "inside" or "hanging"
        "points": game.result.points._asdict(),  # what is written for this deal
        "hanging": game.result.hanging,  # this and the score are those after the deal
        "score": game.result.score._asdict(),
        "winner": game.winner or "none",  # of the match
    }


# ---- The protocol: one JSON object a line. Keep this. ----

SEATS = "SENW"
CALLS = ["pass", "clubs", "diamonds", "hearts", "spades", "no-trumps", "all-trumps"]
CALLS += ["contra", "recontra"]
LACKS = GREETING.get("lacks", []) + ["recontra"] * ("contra" in GREETING.get("lacks", []))
KEYS = {
    "calls": ["contract", "declarer", "multiplier"],
    "deal": ["turn", "cards", "capot"],
    "bonuses": ["declarations", "belots"],
    "score": ["outcome", "points", "hanging", "score", "winner"],
}


def played(deal: Json) -> tuple[Any, str | None]:
    """Play the deal on a new game. Return the game, and the move that it refuses, if any."""
    hands, first = deal["hands"], SEATS.index(deal["dealer"]) + 1
    holders = {card: seat for seat in hands for card in hands[seat]}
    moves = [(SEATS[(first + place) % 4], call) for place, call in enumerate(deal["bids"])]
    moves += [(holders[card], card) for trick in deal["tricks"] for card in trick]
    copies = {seat: list(hand) for seat, hand in hands.items()}
    game = start(copies, deal["dealer"], dict(deal["score"]), deal["hanging"])
    for seat, move in moves:
        if not apply(game, seat, move):
            return game, move
    return game, None


def answer(q: Json) -> Json:
    if q["type"] == "hello":
        return GREETING
    game, refused = played(q["deal"])
    if refused:
        return {"refused": refused}
    state: Json = read(game)
    if q["type"] == "trick":
        return dict(state.get("trick", {}))
    keys = KEYS.get(q["type"], [])
    if q["type"] == "score" and not TAKES_SCORE:
        keys = ["outcome"] if q["hanging"] else ["outcome", "points", "hanging"]
    figures = {key: state[key] for key in keys if key in state}
    if q["type"] in ("calls", "cards"):
        legal = state.get("legal")
        if legal is None:
            known = [m for m in q.get("hand", CALLS) if m not in LACKS]
            legal = [move for move in known if apply(played(q["deal"])[0], q["seat"], move)]
        figures["legal"] = [move for move in legal if q["type"] == "cards" or move in CALLS]
    return figures


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr  # what the engine prints is no answer
    questions = sys.stdin
    with contextlib.suppress(OSError):  # under --ask there is a terminal, and breakpoint() works
        sys.stdin = Path("/dev/tty").open()  # noqa: SIM115
    for line in questions:
        print(json.dumps(answer(json.loads(line))), file=answers, flush=True)
