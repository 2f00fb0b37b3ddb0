"""The lines that `belot diff` prints, and the one line that `belot find --diff` gives each find."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from ...debug.difference_search import main_difference
from ...debug.differences import Difference
from ...debug.disagreements import Disagreement, Effect, Ruling
from ...scenario.explanations.caveats import caveat
from ...scenario.explanations.narration import narrate
from ...scenario.patterns import pattern_of
from ...scenario.runner import Replay
from ...support.errors import printable
from ...support.language import N_, _
from ...table.events import CardPlayed, Event
from ...table.inspection import takings_of
from ...table.notation.cards import Card
from ...table.notation.moves import IllegalMove, Words
from ...table.notation.names import say
from ...table.notation.words import Outcome

_MATTERS = {
    "belot": N_("{seat}'s belot in {which}"),
    "declaration": N_("{seat}'s {which}"),
    "claim": N_("{seat}'s claim of a {which}"),
    "bonus": N_("{seat}'s bonus '{which}'"),
    "illegal": N_("Whether {which} is legal"),
    "comparison": N_("The comparison of declarations"),
    "contract": N_("The end of the auction"),
    "card": N_("The card that the bot plays"),
    "dealer": N_("The next dealer"),
    "score": N_("The deal's score"),
    "match": N_("The end of the match"),
    "event": N_("The event {which}"),
}
_EFFECTS = {
    Effect.SCORE: N_("{matter}: this changes the score"),
    Effect.PLAY: N_("{matter}: nothing after this is compared"),
    Effect.RULING: N_("{matter}: the rulings differ"),
    Effect.TIMING: N_("{matter}: only the time differs"),
    Effect.CONSEQUENCE: N_("{matter}: this follows from the above"),
}


def difference_lines(difference: Difference) -> Iterator[Text]:
    """Yield each matter on which the two sides differ, and then the score on each side."""
    replays, names = difference.replays, difference.names
    scenario = replays[0].scenario
    yield Text(printable(scenario.title or str(scenario.place)), "bold")
    for note in dict.fromkeys(filter(None, (caveat(replay.scenario) for replay in replays))):
        yield Text(note, "yellow")
    if all(replay.illegal for replay in replays) and len({str(r.illegal) for r in replays}) == 1:
        stop = _("Both sides stop at an illegal move. {refusal}")
        yield Text(stop.format(refusal=replays[0].illegal), "yellow")
    if difference.same:
        same = _("The events are the same under {left} and {right}.")
        yield Text(same.format(left=names[0], right=names[1]), "green")
        return
    for each in difference.differences:
        if not _is_told_by_the_standings(each, difference):
            yield from _disagreement_lines(each, difference)
    if not difference.differences:
        template = _("No ruling that matters differs. The logs part at event {seq}:")
        yield Text(template.format(seq=difference.seq))
        for name, event in zip(names, (difference.left, difference.right), strict=True):
            yield Text(f"  {name}", "cyan")
            yield Text("      " + printable(narrate(event) if event else _("The script ends")))
    standings = list(map(_standing, replays))
    if standings[0] == standings[1]:
        yield Text(_("On both sides: {standing}").format(standing=standings[0]))
        return
    yield Text(_("Effect on the score:"), "bold")
    for name, standing in zip(names, standings, strict=True):
        yield Text.assemble((f"  {name}", "cyan"), f"\n      {standing}")


def difference_summary(difference: Difference) -> str:
    """Return one line on the main matter on which the two sides differ."""
    first = main_difference(difference)
    sides = zip(difference.names, (first.left, first.right), difference.replays, strict=True)
    left, right = (
        _("Under {rules}: {rulings}").format(
            rules=name,
            rulings="; ".join(map(_ruling_text, rulings)) or _no_ruling(first, replay),
        )
        for name, rulings, replay in sides
    )
    return f"{_matter_text(first)}. {left.removesuffix('.')}. {right.removesuffix('.')}."


def _is_told_by_the_standings(each: Disagreement, difference: Difference) -> bool:
    """Tell whether this is the score of a single deal, which the last lines give anyway."""
    is_single = len(difference.replays[0].scenario.deals) == 1
    return is_single and each.matter.about == "score" and each.effect is Effect.CONSEQUENCE


def _disagreement_lines(each: Disagreement, difference: Difference) -> Iterator[Text]:
    heading = _(_EFFECTS[each.effect]).format(matter=_matter_text(each))
    if len(difference.replays[0].scenario.deals) > 1:
        heading = f"{_('Deal {number}').format(number=each.deal)}. {heading}"
    yield Text(heading, "bold yellow" if each.effect in (Effect.SCORE, Effect.PLAY) else "bold")
    sides = zip(difference.names, (each.left, each.right), difference.replays, strict=True)
    for name, rulings, replay in sides:
        yield Text(f"  {name}", "cyan")
        yield from _ruling_lines(rulings, each) or [Text(f"      {_no_ruling(each, replay)}")]


def _ruling_lines(rulings: Sequence[Ruling], each: Disagreement) -> list[Text]:
    """Return a sentence for each ruling, and its fields too where a sentence may not show all."""
    lines = []
    for ruling in rulings:
        lines.append(Text(f"      {_ruling_text(ruling)}"))
        has_figures = each.matter.about in ("comparison", "score")
        is_cause = each.effect in (Effect.SCORE, Effect.RULING)
        if has_figures and is_cause and isinstance(ruling.decision, Event):
            lines.append(Text(f"      {pattern_of(ruling.decision)}", "dim"))
    return lines


def _matter_text(each: Disagreement) -> str:
    return printable(say(_(_MATTERS[each.matter.about]), **each.matter._asdict()))


def _ruling_text(ruling: Ruling) -> str:
    """Return a ruling's sentence, with the call, card or words at which it fell."""
    decision, move = ruling.decision, ruling.move
    if isinstance(decision, IllegalMove):
        template = _("In trick {trick}: {ruling}") if ruling.trick else "{ruling}"
        return template.format(trick=ruling.trick, ruling=decision.cause)
    sentence = printable(narrate(decision))
    if isinstance(decision, CardPlayed):
        return _("In trick {trick}: {ruling}").format(trick=ruling.trick, ruling=sentence)
    if move is None or decision.event in ("deal_scored", "match_won"):
        return sentence
    if isinstance(move, Words):
        template = _("{ruling} (at the words {words} in trick {trick})")
        return say(template, ruling=sentence, words=str(move), trick=ruling.trick)
    if isinstance(move.action, Card):
        template = _("{ruling} (at {card} in trick {trick})")
        return say(template, ruling=sentence, card=move.action, trick=ruling.trick)
    template = _("{ruling} (at call {number}, {bid})")
    return say(template, ruling=sentence, number=ruling.time[1], bid=move.action)


def _no_ruling(each: Disagreement, replay: Replay) -> str:
    """Return the words for a side that has no ruling to set against the other side's."""
    if each.matter.about == "illegal":
        return _("The move is legal")
    if each.matter.about == "match":
        return _("The match goes on")
    if replay.match.deals[each.deal - 1].turn:
        return _("No such ruling before the script stops")
    return _("No such ruling")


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
