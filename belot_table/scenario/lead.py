"""Choose what an answer starts with: one ruling, and the sentence that decides it.

Both the Ask page and `belot why` lead with this, and give all the other rulings after it. For a
deal from memory that leaves the ruling open, the lead has the question that would settle it.

A "topic" is the figure that is asked about: "declarations", "belots" or "points". If none is given,
the likeliest one is chosen from what the scenario says.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ..support.errors import listed
from ..support.language import _
from ..table.events import DeclarationsCompared
from ..table.notation.cards import Card, pretty
from ..table.notation.citations import plain
from ..table.notation.names import say
from ..table.notation.words import DUTIES, Claim
from .explanations.arithmetic import hanging_lines, result_line
from .explanations.contests import comparison_summary
from .explanations.narration import refusal_text
from .explanations.rulings import Explanation, failing_deal
from .partial_model import Memory
from .runner import Replay

if TYPE_CHECKING:
    from .partial.possible import Possible

_EVENT_TOPICS = {"declarations": "comparison", "belots": "belot"}


class Lead(NamedTuple):
    """A Lead is the first lines of an answer. Any of them may be empty."""

    ruling: str
    reason: str = ""
    question: str = ""
    remark: str = ""
    """This says what else a reader must know at once, such as that the deal is not over."""


def lead_from_memory(found: "Possible", memory: Memory, topic: str | None = None) -> Lead:
    """Return the lead for a deal from memory."""
    topic = topic or likeliest_topic(found, memory)
    answer = next(ruling for ruling in found.explanations if ruling.topic == topic)
    # A question is asked only once, so an open figure's may stand with an earlier figure.
    results = getattr(found, topic) or ()
    is_open = len(results) != 1
    if question := answer.question or (is_open and next(iter(found.questions), "")):
        return Lead(answer.ruling if results else "", question=question)
    reasons = [plain(cause) for cause in answer.causes]
    if topic == "points":
        return Lead(" ".join([answer.ruling, *_hanging(found)]), "".join(reasons[:1]))
    return Lead(answer.ruling, " ".join(reasons if topic == "belots" else reasons[:1]))


def _hanging(found: "Possible") -> list[str]:
    if found.hanging[1:]:
        figures = listed(map(str, found.hanging), _("or"))
        return [_("The points that hang may be {figures}.").format(figures=figures)]
    return [line for points in found.hanging for line in hanging_lines(points)]


def likeliest_topic(found: "Possible", memory: Memory) -> str:
    """Guess what a deal from memory was written down to settle."""
    if "cards" in memory.totals or (found.points and not memory.declared):
        return "points"
    is_belot_lost = any(r.topic == "belots" and r.tone == "lost" for r in found.explanations)
    if (memory.declared or memory.declared_totals) and not is_belot_lost:
        kinds = {declared.claim for declared in memory.declared or ()}
        return "belots" if kinds == {Claim.BELOT} else "declarations"
    if found.belots and (memory.moves or is_belot_lost):
        return "belots"
    return "declarations" if found.declarations else "points"


def lead_of_replay(
    result: Replay, rulings: Sequence[Explanation], topic: str | None = None
) -> Lead:
    """Return the lead for a replayed scenario, given all its rulings."""
    is_match, scored = bool(result.scenario.deals[1:]), result.deal.result
    if result.illegal:
        return _illegal_move(result, is_match)
    if is_match:
        score = say(_("The score is {score}."), score=result.match.score)
        if number := failing_deal(result):
            template = _("Deal {number} does not end as the scenario expects.")
            return Lead(template.format(number=number), remark=score)
        return Lead(score)
    written = _("The deal is not over.")
    if scored:
        written = say(_("{points} is written."), scored)
        written = " ".join([written, *hanging_lines(scored.hanging)])
    chosen = [ruling for ruling in rulings if ruling.topic == _EVENT_TOPICS.get(topic or "")]
    if topic is None:  # a belot or a declaration that was lost is the likely dispute
        chosen = [r for r in rulings if r.tone == "lost" and r.topic in ("belot", "declaration")]
    if not (chosen or scored):
        chosen = [r for r in rulings if r.topic == "belot" or _compares(r, result)]
    if not chosen:
        return Lead(written, result_line(scored) if scored else "")
    first = max(chosen, key=lambda ruling: ruling.tone == "lost")
    return Lead(first.headline, _reason_for(first, result), remark=written)


def _compares(ruling: Explanation, result: Replay) -> bool:
    event = result.events[ruling.seq]
    return isinstance(event, DeclarationsCompared) and bool(event.declarations)


def _reason_for(ruling: Explanation, result: Replay) -> str:
    """Return the sentence that decides a ruling on a belot or on declarations."""
    event = result.events[ruling.seq]
    if isinstance(event, DeclarationsCompared) and event.declarations and event.cause:
        return comparison_summary(event)
    # The rule comes last among the causes, though a sketch's warning may follow it.
    return plain(ruling.causes[-1]) if ruling.causes else ""


def _illegal_move(result: Replay, is_match: bool) -> Lead:
    refused, deal = result.illegal, result.deal
    assert refused
    ruling, reason = refusal_text(refused, refused.cause).plain, ""
    if isinstance(refused.move, Card) and deal.contract and deal.turn:
        trick = 9 - len(deal.hands[deal.turn])
        ruling = _("Trick {trick}: {ruling}").format(trick=trick, ruling=ruling)
        if refused.reason in DUTIES:
            held = pretty(move for move in refused.legal if isinstance(move, Card))
            reason = say(_("{seat} held {cards}."), seat=refused.seat, cards=held)
    if is_match:
        ruling = _("Deal {number}. {ruling}").format(number=len(result.match.deals), ruling=ruling)
    return Lead(ruling, reason)
