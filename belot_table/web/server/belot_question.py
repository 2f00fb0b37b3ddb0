"""This module answers the Ask page's question "Was the belot lost?", which needs no cards.

Three facts settle it. `contract` is the contract. `belot_played` says how the first of the king and
queen was played: "led", "followed" or "thrown" on another suit. `belot_said` is "yes" or "no".
"""

from collections.abc import Mapping

from ...render.html.frame import Note
from ...rules import belot
from ...rules.options import PROFILES, Rules, options_of
from ...rules.scoring import BELOT_POINTS
from ...scenario.explanations.claims import manner_rule
from ...scenario.explanations.narration import otherwise_line
from ...scenario.explanations.rulings import Tone
from ...scenario.lead import Lead
from ...scenario.partial.questions import Question, contract_question
from ...scenario.patterns import read_contract
from ...support.language import _
from ...table.notation.citations import plain
from ...table.notation.words import Bid, Manner
from .answers import Ruling


def rule_on_belot(form: Mapping[str, str], rules: Rules) -> Ruling:
    """Return the ruling or the next question, with a note if other rules rule otherwise."""
    lead = _lead(form, rules)
    tone: Tone = "lost" if lead.ruling == _("The belot is lost.") else "belot"
    notes = [Note(tone, lead.ruling, [lead.reason])]
    for name, profile in PROFILES.items():
        if not lead.question and (other := _lead(form, profile)).ruling != lead.ruling:
            reason = other.reason or plain(manner_rule(Manner.RUFFED, profile))
            notes.append(Note("plain", otherwise_line(name), [reason]))
    return Ruling(lead, notes)


def _lead(form: Mapping[str, str], rules: Rules) -> Lead:
    contract = read_contract(form["contract"]) if form.get("contract") else None
    played, said, lost = form.get("belot_played"), form.get("belot_said"), _("The belot is lost.")
    if contract is Bid.NO_TRUMPS:
        return Lead(_("There is no belot."), _("No trumps has no declarations and no belots."))
    if said == "no":
        return Lead(
            lost, _("A belot counts only if it is announced with the first of its two cards.")
        )
    if contract is None:
        return Lead("", question=contract_question())
    if played not in ("led", "followed", "thrown"):
        text = _("How was the first of the king and queen played?")
        return Lead("", question=Question(text, "belot_played"))
    # Any trump stands for the card here. It is thrown if the suit led is another than its own.
    suit = contract.code % 4
    suit_led = (suit + (played == "thrown")) % 4
    manner = belot.manner_of(contract.code, 8 * suit, played == "led", suit_led)
    reason = plain(manner_rule(list(Manner)[manner], rules))
    if not belot.belot_stands(manner, options_of(rules)):
        return Lead(lost, reason)
    if said != "yes":
        return Lead(
            "", question=Question(_("Was the belot announced with that card?"), "belot_said")
        )
    return Lead(_("The belot scores {n}.").format(n=BELOT_POINTS), reason)
