"""What every rule listener is."""

from attrs import frozen

from ..events import Event
from ..options import Rules
from ..words import Claim


class Listener:
    """The base of a rule that watches a deal.

    A method named `on_` and an event's name, such as `on_trick_won(self, event)`, hears those
    events. It may return or yield further events, which join the deal's queue.

    Each deal makes its own instance. Its state must follow from the rules and the events alone:
    undo and fork make a new instance and let it hear the log again.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules


@frozen
class Spoken(Event):
    """What a player says with the card that follows. Listeners hear it; the log does not keep it,
    since a wrong claim is the speaker's secret."""

    claims: tuple[Claim, ...]
