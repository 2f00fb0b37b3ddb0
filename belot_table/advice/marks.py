"""A mark is a call, a card or a silence that cost points, as an analysis finds it in a game."""

from attrs import frozen

from ..scenario.explanations.rulings import Explanation
from ..support.language import _, ngettext
from ..table.notation.cards import Card
from ..table.notation.names import say
from ..table.notation.words import Bid, Claim, LossReason, Seat


@frozen
class Mistake:
    """A Mistake is a card that cost points, with open hands or from what the player knew.

    Where one of the two costs is 0, its better card is None.
    """

    deal: int
    """The deal's number, from 1."""
    seq: int
    """The number of the move's first event in the game."""
    trick: int
    seat: Seat
    card: Card
    open_cost: int
    """The exact loss in card points and last ten, undoubled, with all hands open."""
    open_better: Card | None
    known_cost: float
    """The loss in the team's lead on the sheet, as a mean over deals that fit the seat's view."""
    known_better: Card | None
    lesson: str | None = None
    """The lesson says why the better card was better. It is None if no lesson applies."""
    lesson_kind: str | None = None
    """This says which lesson it is, the same in every language and for any cards."""

    @property
    def is_mistake(self) -> bool:
        """This is true if the player could have known better."""
        return self.known_better is not None

    @property
    def summary(self) -> str:
        """The summary is a line for a list of one player's mistakes."""
        template = _("Trick {trick}: {card} was unlucky.")
        if self.known_better:
            template = _("Trick {trick}: {card}, where {known_better} was better.")
        return say(template, self)

    @property
    def explanation(self) -> Explanation:
        """The viewer shows this only with all hands open, since it rests on hidden cards."""
        with_open_hands = _("With open hands it cost nothing.")
        if self.open_better:
            with_open_hands = ngettext(
                "With open hands it cost {open_cost} card point: {open_better} was better.",
                "With open hands it cost {open_cost} card points: {open_better} was better.",
                self.open_cost,
            )
        ruling, known = _("{seat}'s {card} was unlucky."), _("{seat} could not have known.")
        if self.known_better:
            ruling = _("{seat}'s {card} was a mistake.")
            known = _(
                "From what {seat} could know, it cost about {known_cost:.1f} on the score "
                "sheet: {known_better} was better."
            )
        topic = "mistake" if self.known_better else "unlucky"
        causes = *filter(None, [self.lesson]), say(with_open_hands, self), say(known, self)
        better = self.known_better or self.open_better
        return Explanation(topic, self.deal, self.seq, say(ruling, self), causes, (), better=better)


@frozen
class CallMistake:
    """A CallMistake is a call that cost points, from what the player knew."""

    deal: int
    """The deal's number, from 1."""
    seq: int
    """The number of the call's event in the game."""
    seat: Seat
    call: Bid
    known_cost: float
    """The loss in the team's lead on the sheet, as a mean over deals that fit the seat's view."""
    known_better: Bid
    lesson: str | None = None
    """The lesson says why the better call was better. It is None if no lesson applies."""
    lesson_kind: str | None = None
    """This says which lesson it is, the same in every language and for any cards."""

    @property
    def is_mistake(self) -> bool:
        """A call is marked only if the player could have known better."""
        return True

    @property
    def summary(self) -> str:
        """The summary is a line for a list of one player's mistakes."""
        return say(_("The auction: {call}, where {known_better} was better."), self)

    @property
    def explanation(self) -> Explanation:
        """The viewer shows this only with all hands open, since it rests on hidden cards."""
        ruling = say(_("{seat}'s call of {call} was a mistake."), self)
        cause = _(
            "From what {seat} could know, it cost about {known_cost:.1f} on the score sheet. "
            "The better call was {known_better}."
        )
        causes = *filter(None, [self.lesson]), say(cause, self)
        return Explanation("mistake", self.deal, self.seq, ruling, causes, ())


@frozen
class LostBonus:
    """A LostBonus is a declaration or a belot that a player held, and lost by a card or by
    silence."""

    deal: int
    """The deal's number, from 1."""
    seq: int
    """The number of the card's event in the game."""
    trick: int
    seat: Seat
    card: Card
    claims: tuple[Claim, ...]
    """The belot, or all the declarations that were withheld with this card."""
    reason: LossReason
    known_cost: int
    """The exact loss in the team's lead on the sheet, with the cards played as they were."""

    @property
    def is_mistake(self) -> bool:
        """Only silence is a mistake in itself. A card that loses a belot may be forced or best."""
        return self.reason is LossReason.SILENT

    @property
    def lesson(self) -> str:
        if self.claims != (Claim.BELOT,):
            return _("A declaration counts only if it is named with the first card.")
        if self.is_mistake:
            return _("A belot counts only if it is announced with the first of its two cards.")
        return say(_("{card} makes a belot only if you lead it or follow suit with it."), self)

    @property
    def summary(self) -> str:
        """The summary is a line for a list of one player's mistakes."""
        template = _("Trick {trick}: {card} lost a belot.")
        if self.is_mistake:
            template = _("Trick {trick}: {card}, with no word of {held}.")
        return say(template, self, held=self._held)

    @property
    def explanation(self) -> Explanation:
        """The viewer shows this only with all hands open, since it rests on hidden cards."""
        ruling = say(_("{seat} did not score {held}."), self, held=self._held)
        cost = say(
            _("With the same cards played, that cost {known_cost} on the score sheet."), self
        )
        topic = "mistake" if self.is_mistake else "unlucky"
        return Explanation(topic, self.deal, self.seq, ruling, (self.lesson, cost), ())

    @property
    def _held(self) -> str:
        return ", ".join(say("{claim:the}", claim=claim) for claim in self.claims)


Mark = Mistake | CallMistake | LostBonus
