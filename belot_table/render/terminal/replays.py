"""The lines that `belot replay` prints: one scenario in full, or many as a test runner lists
them."""

from collections.abc import Iterator

from rich.text import Text

from ...scenario.expectations import Failure
from ...scenario.explanations.caveats import caveat, figures_warning
from ...scenario.model import Scenario, code_of, figures_of
from ...scenario.runner import Replay
from ...support.errors import printable
from ...support.language import _, ngettext
from ...table.listeners.loader import rules_label
from ...table.notation.names import pair_text, say
from ...table.notation.words import Seat
from .deals import deal_lines, labelled


def scenario_heading(scenario: Scenario) -> Iterator[Text]:
    if scenario.title:
        yield Text(printable(scenario.title.strip()), "bold")
    rules = rules_label(scenario.rules, code_of(scenario))
    yield Text(say(_("{place}, rules {rules}"), scenario, rules=rules), "dim")


def heading(replay: Replay) -> Iterator[Text]:
    yield from scenario_heading(replay.scenario)
    yield from caveat_lines(replay)


def caveat_lines(replay: Replay) -> Iterator[Text]:
    """Yield the warning that a scenario needs, if any, such as that cards were filled in."""
    if note := caveat(replay.scenario):
        yield Text(note, "yellow")


def story(replay: Replay, seat: Seat | None) -> Iterator[Text]:
    """Yield every deal of a replay as `seat` sees it, and then whether the expectations were
    met."""
    yield from heading(replay)
    deals = replay.match.deals
    for number, deal in enumerate(deals, 1):
        yield Text()
        if len(deals) > 1:
            yield Text(_("Deal {number}").format(number=number), "bold underline")
        yield from deal_lines(deal.events, seat)
        if warning := figures_warning(deal):
            yield Text(warning, "yellow")
    yield Text()
    if replay.illegal and replay.ok:
        refusal = str(replay.illegal)
        if seat not in (None, replay.illegal.seat) and isinstance(replay.illegal.move, str):
            refusal = replay.illegal.move
        yield labelled(_("Refused"), refusal)
    elif replay.deal.turn and not replay.illegal:
        yield Text(say(_("The script stops with {seat} to move."), seat=replay.deal.turn), "dim")
    for failure in replay.failures:
        yield from failure_lines(failure, seat)
    checks = len(replay.scenario.expect) + sum(len(deal.expect) for deal in replay.scenario.deals)
    if replay.ok:
        met = ngettext("ok: {n:,} expectation met", "ok: {n:,} expectations met", checks)
        yield Text(met.format(n=checks) if checks else _("ok"), "green")
    else:
        n = len(replay.failures)
        verdict = ngettext("FAILED: {n:,} failure", "FAILED: {n:,} failures", n)
        yield Text(verdict.format(n=n), "bold red")


def failure_lines(failure: Failure, seat: Seat | None = None) -> Iterator[Text]:
    """Yield where an expectation failed, and how."""
    if seat is not None:
        # What was expected or found may name hidden cards.
        yield Text(say(_("{place}: {key} fails; replay without --seat to see how"), failure), "red")
    elif failure.key == "move":
        yield Text.assemble((f"{failure.place}: ", "red"), failure.actual)
    else:
        yield Text(f"{failure.place}: {failure.key}", "red")
        lines = _("expected  {expected}"), _("actual    {actual}")
        yield from (Text("    " + printable(say(line, failure))) for line in lines)


def _verdict(ok: bool) -> tuple[str, str]:
    """Return "ok" or "FAIL" with its style. Both words are padded to the same width."""
    words = _("FAIL"), _("ok")
    return words[ok].ljust(max(map(len, words)) + 2), "green" if ok else "bold red"


def failed(replay: Replay, seat: Seat | None) -> Iterator[Text]:
    """Yield a failed scenario's title, with its failures indented below it."""
    title = replay.scenario.title or str(replay.scenario.place)
    yield Text.assemble(_verdict(False), printable(title.strip()))
    lines = [line for failure in replay.failures for line in failure_lines(failure, seat)]
    yield from (Text("      ") + line for line in (*lines, *caveat_lines(replay)))


def sheet_score(replay: Replay) -> Iterator[Text]:
    """Yield the title and the score of a match that expects a final result, if some deal of
    it is given by figures instead of cards."""
    scenario = replay.scenario
    if scenario.expect and any(map(figures_of, scenario.deals)):
        title = printable((scenario.title or str(scenario.place)).strip())
        yield Text(f"      {title}   {pair_text(replay.match.score)}")


def file_line(file: str, passes: int, scenarios: int, sketches: int) -> Text:
    """Return a file's line in the list. A file is ok only if all of it was read, and passed."""
    filled = ngettext(
        "{n:,} sketch with filled-in cards", "{n:,} sketches with filled-in cards", sketches
    )
    notes = [filled.format(n=sketches)] if sketches else []
    verdict = _verdict(passes >= scenarios)
    if passes < scenarios:
        share = ngettext(
            "{ok:,} of {n:,} scenario passed", "{ok:,} of {n:,} scenarios passed", scenarios
        )
        notes.insert(0, share.format(ok=passes, n=scenarios))
    elif scenarios > 1:
        notes.insert(
            0, ngettext("{n:,} scenario", "{n:,} scenarios", scenarios).format(n=scenarios)
        )
    return Text.assemble(
        verdict, printable(file), (f" ({', '.join(notes)})" if notes else "", "dim")
    )


def summary(passes: int, failures: int, errors: int) -> Text:
    template = _("{passes} passed, {failures} failed")
    if errors:
        template = _("{passes} passed, {failures} failed, {errors} unreadable")
    style = "bold red" if failures or errors else "bold green"
    return Text(template.format(passes=passes, failures=failures, errors=errors), style)
