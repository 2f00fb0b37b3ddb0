"""One script under two rule sets."""

import itertools

from attrs import frozen

from ..rules.options import Rules
from ..scenario.model import Scenario
from ..scenario.runner import Replay, replay
from ..table.events import Event, record_of


@frozen
class Difference:
    replays: tuple[Replay, Replay]
    seq: int | None
    """Where the two logs part, or None if they never do."""
    left: Event | None
    """The event there under the first rules, or None if that log has ended."""
    right: Event | None

    @property
    def same(self) -> bool:
        return self.seq is None


def diff(scenario: Scenario, left: Rules | str, right: Rules | str) -> Difference:
    """The first event at which the script goes differently under the two rule sets."""
    replays = replay(scenario, rules=left), replay(scenario, rules=right)
    for seq, (ours, theirs) in enumerate(itertools.zip_longest(*(r.events for r in replays))):
        if ours is None or theirs is None or record_of(ours, seq) != record_of(theirs, seq):
            return Difference(replays, seq, ours, theirs)
    return Difference(replays, None, None, None)
