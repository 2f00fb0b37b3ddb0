"""Real messages compile against `belot schema --typescript`, and wrong ones do not."""

import json
import random
import re
import subprocess

import pytest
from helpers import HANDS, ROOT, played, random_deal, run_belot
from mutants import Mutant
from refereeing import VIEWERS, answer_for, ask, exchanges, npm_package, state_of

from belot_table import BonusAwarded, HouseRule, Rules, event_records, load, replay
from belot_table.bots.outside.protocol import HELLO, RequestWriter
from belot_table.checker.questions.verdict import check_rules
from belot_table.referee.messages import EXCHANGES
from belot_table.referee.protocols import QUESTIONS
from belot_table.table.events import EVENT_TYPES

pytestmark = pytest.mark.slow

PASSED = {"event": "bid_made", "seq": 2, "seat": "S", "bid": "pass"}
MOVE = {"type": "move", "state": {"format": 1}, "seat": "S", "move": "pass"}
MISTAKES = [
    ("RefereeRequest", MOVE, {"seat": "X"}),
    ("RefereeRequest", MOVE, {"state": "text"}),
    ("RefereeRequest", MOVE, {"type": "view"}),
    ("RefereeRequest", {"type": "new"}, {"type": "next_deal"}),
    ("RefereeRequest", {"type": "new"}, {"sede": 1}),
    ("RefereeAnswer", ask("view"), {"error": {"reason": "no_reason", "message": ""}}),
    ("TableEvent", PASSED, {"bid": "KH"}),
    ("TableEvent", PASSED, {"event": "card_played"}),
    ("BotReply", {"move": "KH"}, {"move": 7}),
    ("AdapterReply", {"asks": ["deal"]}, {"asks": ["deals"]}),
    ('Replies["cards"]', {"legal": ["TH"]}, {"legal": ["1H"]}),
]
"""A type, a message that fits it, and a change after which it does not."""


class Generous(HouseRule):
    def legal_calls(self, view):
        return ["clubs"]

    def on_bid_made(self, event):
        yield BonusAwarded(event.seat, 1, "for a call")


def of_the_referee():
    for request, step, _table in exchanges(random.Random(1), seed=1, rules="classic"):
        yield from (("RefereeRequest", request), (f'RefereeAnswers["{request["type"]}"]', step))
    requests = [{"type": "scenario", "state": step["state"], "id": 7}]
    for moves in range(0, 40, 3):
        state = state_of(deal := random_deal(moves, moves=moves))
        requests += [{"type": "view", "state": state, "seat": seat} for seat in VIEWERS.values()]
        requests += [{"type": "why", "state": state, "seat": "S"}]
        requests += [{"type": "bot", "state": state, "bot": "club"}] * bool(deal.turn)
    for request in requests:
        answer = answer_for(request)
        yield from (("RefereeRequest", request), (f'RefereeAnswers["{request["type"]}"]', answer))
    yield "RefereeAnswer", ask("move", state=step["state"], seat="S", move="pass", id="late")


def of_the_table():
    deals = [random_deal(seed, talk=0.5) for seed in range(40)]
    deals.append(played(HANDS, "clubs clubs", house_rules=[Generous]))
    deals.append(replay(load(ROOT / "tests" / "promises" / "laying_down.yaml")[0]).deal)
    return [("TableEvent", record) for deal in deals for record in event_records(deal.events)]


def of_a_bot():
    deals = [deal for moves in range(20) if (deal := random_deal(moves, moves=moves)).turn]
    lines = [HELLO, *(RequestWriter().request(deal.view(deal.turn), 5) for deal in deals)]
    yield from (("BotRequest", json.loads(line)) for line in lines)
    replies = run_belot("bot", "club", input=b"".join(lines) + b"rubbish\n").stdout.splitlines()
    yield from (("BotReply", json.loads(line)) for line in replies)


def of_an_adapter():
    program = Mutant()
    found, reply = [("AdapterRequest", json.loads(HELLO))], program.reply

    def overheard(line):
        question, answer = json.loads(line), reply(line)
        found.extend([("AdapterRequest", question), (f'Replies["{question["type"]}"]', answer)])
        return answer

    program.reply = overheard
    check_rules(program, Rules())
    return [*found, ("AdapterReply", program.greeting)]


def form(value):
    """Messages of one form differ only in their numbers, cards, seats and calls."""
    if isinstance(value, dict):
        named = "type", "event", "reason", "outcome", "winner", "capot", "kind", "claim"
        return frozenset((k, str(v) if k in named else form(v)) for k, v in value.items())
    return frozenset(map(form, value)) if isinstance(value, list | tuple) else type(value)


def test_tsc_takes_each_real_message_and_no_wrong_one(tmp_path):
    tsc = npm_package("typescript") / "bin" / "tsc"
    real = [*of_the_referee(), *of_the_table(), *of_a_bot(), *of_an_adapter()]
    real = [*{(kind, form(message)): (kind, message) for kind, message in real}.values()]
    answered = [f'RefereeAnswers["{kind}"]' for kind in EXCHANGES]
    assert {*answered, *(f'Replies["{kind}"]' for kind in QUESTIONS)} <= dict(real).keys()
    assert {message.get("event") for _, message in real} >= EVENT_TYPES.keys()

    right = real + [(kind, message) for kind, message, _change in MISTAKES]
    wrong = [(kind, message | change) for kind, message, change in MISTAKES]
    lines = [f"const m{n}: t.{k} = {json.dumps(m)};" for n, (k, m) in enumerate(right + wrong, 1)]
    (tmp_path / "app.ts").write_text("\n".join([*lines, 'import type * as t from "./belot";']))
    (tmp_path / "belot.ts").write_text(run_belot("schema", "--typescript").stdout, "utf-8")
    command = ["node", tsc, "--strict", "--noEmit", "--lib", "es2020", "app.ts"]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    failed = {(file, int(line)) for file, line in re.findall(r"^(\w+)\.ts\((\d+),", told, re.M)}
    assert failed == {("app", n + 1) for n in range(len(right), len(lines))}, told
