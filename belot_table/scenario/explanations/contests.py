"""Explain why the comparison of declarations fell as it did.

The event records each "contest", in which the two teams' best declarations met. The sentences go
through the criteria in order, down to the one that decided.
"""

from collections.abc import Iterator, Sequence

from ...rules.options import Rules
from ...support.errors import listed
from ...support.language import N_, _
from ...table.events import DeclarationsCompared
from ...table.notation.citations import say_citing
from ...table.notation.names import say
from ...table.notation.words import Claim, Decider
from ...table.records import Contest, Declaration
from .narration import cited, full_stop, rule_line, verdict_on

_WINS_BECAUSE = {
    Decider.FOUR: N_("a four beats a sequence"),
    Decider.POINTS: N_("it is worth more points"),
    Decider.LENGTH: N_("it is longer"),
    Decider.RANK: N_("its cards rank higher"),
    Decider.TOP_CARD: N_("its top card is higher"),
    Decider.TRUMP: N_("it is as high, and in trumps"),
    Decider.HOUSE_RULE: N_("a house rule says so"),
}


def comparison_lines(event: DeclarationsCompared, rules: Rules) -> list[str]:
    """Return the ruling, the options that bear on it, each contest, and each declaration's fate."""
    if not event.declarations:
        return [_("No declarations score."), _("Nobody announced one with their first card.")]
    options = ["compare_after"]
    if len({declaration.kind is Claim.FOUR for declaration in event.declarations}) == 2:
        cards = [card for declaration in event.declarations for card in declaration.cards]
        options.append("comparison")
        if len(set(cards)) < len(cards) or not rules.shared_cards:
            options.append("shared_cards")
    elif not event.cause:
        options.append("comparison")
    return [
        say(_("Declarations score {points}."), event),
        *(rule_line(option, rules) for option in options),
        *(line for contest in event.cause for line in contest_lines(contest, rules)),
        *(f"{verdict_on(declaration)}." for declaration in event.declarations),
    ]


def comparison_summary(event: DeclarationsCompared) -> str:
    """Return one sentence for each contest, which says what won it and why."""
    sentences = []
    for contest in event.cause:
        best = sorted(contest.best, key=lambda entry: entry.seat.team is not contest.winner)
        names = [say(_("{seat}'s {kind} ({cards})"), entry) for entry in best]
        if len(best) == 1:
            sentences.append(say(_("{seat}'s {kind} ({cards}) is unopposed."), best[0]))
        else:
            decider = contest.decided_by if contest.winner else Decider.TIE
            sentences.append(contest_summary(names[0], names[1], [decider]))
    return " ".join(sentences)


def contest_summary(best: str, rival: str, deciders: Sequence[Decider]) -> str:
    """Say that one declaration beats another by one of these criteria, or that the two tie."""
    if Decider.TIE in deciders:
        template = _("{best} and {rival} are equal, so neither side scores.")
        sentence = template.format(best=best, rival=rival)
    else:
        reasons = listed((_(_WINS_BECAUSE[decider]) for decider in deciders), _("or"))
        template = _("{best} beats {rival}: {reasons}.")
        sentence = template.format(best=best, rival=rival, reasons=reasons)
    return sentence[0].upper() + sentence[1:]


def contest_lines(contest: Contest, rules: Rules) -> Iterator[str]:
    """Yield a sentence for each criterion, down to the one that decided the contest."""
    if len(contest.best) == 1:
        yield say(_("{seat}'s {kind} ({cards}) is unopposed."), contest.best[0])
        return
    ours, theirs = sorted(
        contest.best, key=lambda declaration: declaration.seat.team is not contest.winner
    )
    template = _("{seat}'s {kind} ({cards}) meets {rival}'s {rival_kind} ({rival_cards}).")
    yield say(template, ours, rival=theirs.seat, rival_kind=theirs.kind, rival_cards=theirs.cards)
    if contest.decided_by is Decider.HOUSE_RULE:
        if contest.winner:
            yield say(_("A house rule ranks them, so {winner} win."), contest)
        else:
            yield _("A house rule ranks them as equal, so neither side scores.")
        return
    for line, decides, fails in _criteria(ours, theirs, rules):
        if line is contest.decided_by:
            yield say_citing(_("{fact}, so {winner} win."), contest, fact=decides)
            return
        yield full_stop(fails)
    yield _("Nothing separates them, so neither side scores.")


def _criteria(
    ours: Declaration, theirs: Declaration, rules: Rules
) -> Iterator[tuple[Decider, str, str]]:
    """Yield each criterion in order, with its wording for when it decides and when it does not."""
    fours = ours.kind is Claim.FOUR
    both = _("Both are fours") if fours else _("Both are sequences")
    yield Decider.FOUR, _("A four beats a sequence"), both
    more = say(_("{points} points beat {fewer}"), ours, fewer=theirs.points)
    yield Decider.POINTS, more, say(_("Both are worth {points}"), ours)
    if fours:
        rule = cited("rank_breaks_fours", rules.rank_breaks_fours)
        yield Decider.RANK, rule, rule
        return
    if ours.kind is Claim.QUINTE and len(ours.cards) != len(theirs.cards):
        rule = cited("longer_run_wins", rules.longer_run_wins)
        yield Decider.LENGTH, rule, rule
    above = say(_("The top card {top} is above {low}"), top=ours.cards[-1], low=theirs.cards[-1])
    yield Decider.TOP_CARD, above, _("Their top cards are equal")
    rule = cited("trump_breaks_tie", rules.trump_breaks_tie)
    neither = cited("trump_breaks_tie", True, _("Neither is the one trump suit"))
    yield Decider.TRUMP, rule, neither if rules.trump_breaks_tie else rule
