"""The lines of `belot trace`: transitions, events, and what each listener answered and changed."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from ...debug.tracing import Entry
from ...support.errors import printable
from ...support.language import _
from ...table.events import event_text
from ...table.recorder import Decision, ListenerCall, LoggedEvent, Transition

_CALL_MARGIN, _CHANGE_MARGIN = " " * 8, " " * 12


def trace_lines(traced: dict[int, list[Entry]], *, is_match: bool) -> Iterator[Text]:
    """Yield the entries under a heading for each auction and each trick."""
    for deal, entries in traced.items():
        heading = None
        for entry in entries:
            title = _("Trick {number}").format(number=entry.trick) if entry.trick else _("Auction")
            if title != heading:
                heading = title
                of_deal = _("Deal {number}").format(number=deal) + ", " if is_match else ""
                yield Text(of_deal + title, "bold")
            yield _transition_line(entry) if isinstance(entry, Transition) else _event_line(entry)
            for call in entry.calls:
                yield from call_lines(call)
            for decision in entry.decisions:
                yield _decision_line(f"{_CALL_MARGIN}{decision.listener}.", decision)
    if not any(traced.values()):
        yield Text(_("Nothing in the trace fits."))


def _transition_line(transition: Transition) -> Text:
    move = f" {transition.move}" if transition.move else ""
    states = f"{transition.source} → {transition.dest}"
    if transition.dest is transition.source:
        states = transition.source
    conditions = (f"  {name}: {value_text(holds)}" for name, holds in transition.conditions.items())
    return Text.assemble(
        (f"  {transition.trigger}{move}", "magenta"), (f"  [{states}]{''.join(conditions)}", "dim")
    )


def _event_line(entry: LoggedEvent) -> Text:
    origin = ""
    if entry.by:
        template = _("from {by}") if entry.answers is None else _("from {by}, answering {seq}")
        origin = f"  ({template.format(by=printable(entry.by), seq=entry.answers)})"
    event = printable(event_text(entry.event))
    return Text.assemble((f"{entry.place:5} ", "dim"), (event, "cyan"), (origin, "yellow"))


def call_lines(call: ListenerCall) -> Iterator[Text]:
    """Yield the method that was called with its answers, then its decisions and changes."""
    method = printable(f"{_CALL_MARGIN}{call.listener}.{call.method}")
    answers = printable(", ".join(answer.event for answer in call.answers))
    is_idle = not (call.answers or call.changed)
    yield Text.assemble((method, "dim" if is_idle else ""), (answers and f" → {answers}", "yellow"))
    yield from (_decision_line(_CHANGE_MARGIN, decision) for decision in call.decisions)
    yield from (Text(_CHANGE_MARGIN + change) for change in change_texts(call))


def change_texts(call: ListenerCall) -> Iterator[str]:
    for name, (before, after) in call.changed.items():
        yield from map(printable, _changes(name, before, after))


def decision_text(decision: Decision) -> str:
    arguments = ", ".join(map(value_text, decision.arguments))
    return printable(f"{decision.method}({arguments}) → {value_text(decision.answer)}")


def _decision_line(start: str, decision: Decision) -> Text:
    return Text(printable(start) + decision_text(decision), "green")


def _changes(name: str, before: Any, after: Any) -> Iterator[str]:
    """Yield what changed in a value. Of a mapping or a list, only the changed items are told."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if key not in before:
                yield f"{name}[{key}] = {value_text(after[key])}"
            elif key not in after:
                yield f"{name}[{key}] " + _("is removed")
            elif before[key] != after[key]:
                yield from _changes(f"{name}[{key}]", before[key], after[key])
        return
    if isinstance(before, list) and isinstance(after, list):
        if after[: len(before)] == before:
            yield f"{name} += {value_text(after[len(before) :])}"
            return
        removed = [item for item in before if item not in after]
        if after and after == [item for item in before if item not in removed]:
            yield f"{name} -= {value_text(removed)}"
            return
    yield f"{name}: {value_text(before)} → {value_text(after)}"


def value_text(value: Any) -> str:
    """Return JSON data without its quotes."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {value_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    return str(value) or "''"
