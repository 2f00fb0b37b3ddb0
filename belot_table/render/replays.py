"""Replays in a terminal: one told in full, or many as a test runner lists them."""

from collections.abc import Iterator

from rich.text import Text

from ..debug.explanations import sketch_note
from ..debug.narration import by_deal
from ..errors import printable
from ..scenario.expectations import Failure
from ..scenario.runner import Replay
from ..table.words import Seat
from .deals import deal_lines, labelled


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def heading(replay: Replay) -> Iterator[Text]:
    if replay.scenario.title:
        yield Text(printable(replay.scenario.title.strip()), "bold")
    yield Text(f"{replay.scenario.place}, rules {replay.match.rules}", "dim")
    yield from sketch_lines(replay)


def sketch_lines(replay: Replay) -> Iterator[Text]:
    if note := sketch_note(replay.scenario):
        yield Text(note, "yellow")


def story(replay: Replay, seat: Seat | None) -> Iterator[Text]:
    yield from heading(replay)
    deals = list(by_deal(replay.seen_by(seat)))
    for number, events in enumerate(deals, 1):
        yield Text()
        if len(deals) > 1:
            yield Text(f"Deal {number}", "bold underline")
        yield from deal_lines(events)
    yield Text()
    if replay.illegal and replay.ok:
        told = str(replay.illegal) if seat in (None, replay.illegal.seat) else replay.illegal.move
        yield labelled("Refused", told)
    elif replay.deal.turn and not replay.illegal:
        yield Text(f"The script stops with {replay.deal.turn.full_name} to move.", "dim")
    for failure in replay.failures:
        yield from failure_lines(failure, seat)
    checks = len(replay.scenario.expect) + sum(len(deal.expect) for deal in replay.scenario.deals)
    if replay.ok:
        yield Text(f"ok: {counted(checks, 'expectation')} met" if checks else "ok", "green")
    else:
        yield Text(f"FAILED: {counted(len(replay.failures), 'failure')}", "bold red")


def failure_lines(failure: Failure, seat: Seat | None = None) -> Iterator[Text]:
    if seat is not None:
        # What was expected or found may name hidden cards.
        yield Text(f"{failure.place}: {failure.key} fails; replay without --seat to see how", "red")
    elif failure.key == "move":
        yield Text.assemble((f"{failure.place}: ", "red"), failure.actual)
    else:
        yield Text(f"{failure.place}: {failure.key}", "red")
        yield Text(f"    expected  {printable(failure.expected)}")
        yield Text(f"    actual    {printable(failure.actual)}")


def failed(replay: Replay, seat: Seat | None) -> Iterator[Text]:
    title = replay.scenario.title or str(replay.scenario.place)
    yield Text.assemble(("FAIL  ", "bold red"), printable(title.strip()))
    lines = [line for failure in replay.failures for line in failure_lines(failure, seat)]
    yield from (Text("      ") + line for line in (*lines, *sketch_lines(replay)))


def file_line(file: str, passes: int, scenarios: int, sketches: int) -> Text:
    """A file is ok only if all of it was read, and passed."""
    notes = [f"{counted(sketches, 'sketch', 'sketches')} with filled-in cards"] if sketches else []
    verdict = ("ok    ", "green")
    if passes < scenarios:
        verdict = ("FAIL  ", "bold red")
        notes.insert(0, f"{passes:,} of {counted(scenarios, 'scenario')} passed")
    elif scenarios > 1:
        notes.insert(0, counted(scenarios, "scenario"))
    return Text.assemble(
        verdict, printable(file), (f" ({', '.join(notes)})" if notes else "", "dim")
    )


def summary(passes: int, failures: int, errors: int) -> Text:
    unread = f", {errors} unreadable" if errors else ""
    style = "bold red" if failures or errors else "bold green"
    return Text(f"{passes} passed, {failures} failed{unread}", style)
