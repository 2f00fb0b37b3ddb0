"""The lines that `belot diff` prints."""

from collections.abc import Iterator

from rich.text import Text

from ...debug.differences import Difference
from ...scenario.explanations.narration import narrate
from ...scenario.patterns import pattern_of
from ...scenario.runner import Replay
from ...support.errors import printable
from ...support.language import _
from ...table.inspection import takings_of
from ...table.notation.names import say
from ...table.notation.words import Outcome
from .replays import caveat_lines


def difference_lines(difference: Difference) -> Iterator[Text]:
    """Yield the first event at which two rule sets part, and the score under each."""
    scenario = difference.replays[0].scenario
    yield Text(printable(scenario.title or str(scenario.place)), "bold")
    yield from caveat_lines(difference.replays[0])
    names = [str(replay.match.rules) for replay in difference.replays]
    if difference.same:
        same = _("The events are the same under {left} and {right}.")
        yield Text(same.format(left=names[0], right=names[1]), "green")
        return
    yield Text(_("They part at event {seq}:").format(seq=difference.seq))
    for name, event in zip(names, (difference.left, difference.right), strict=True):
        yield Text(f"  {name}", "cyan")
        yield Text("      " + (narrate(event) if event else _("The script ends")))
        if event:
            yield Text(f"      {pattern_of(event)}", "dim")
    yield Text(_("Effect on the score:"))
    for name, replay in zip(names, difference.replays, strict=True):
        yield Text.assemble((f"  {name}", "cyan"), f"\n      {_standing(replay)}")


def _standing(replay: Replay) -> str:
    """Return a phrase on the score, and on how far the last deal has got."""
    deal, result = replay.deal, replay.deal.result
    if result is None:
        template = _(
            "score {score}; the deal is not over, and has declarations {declarations}, "
            "belots {belots}"
        )
        return say(template, score=deal.score, **takings_of(deal)._asdict())
    template = _("score {score}; the last deal is {outcome} on {raw}")
    if deal.winner:
        template = _("score {score}, {team} win; the last deal is {outcome} on {raw}")
    if result.outcome is Outcome.WRITTEN:
        template = _("score {score}, {team} win") if deal.winner else _("score {score}")
    return say(template, result, team=deal.winner)
