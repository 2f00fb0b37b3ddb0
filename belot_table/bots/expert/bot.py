"""These are the entry points of `expert`, as a player and as an adviser.

The kernel calls `choose`, and the event table calls `new_bot`.

The kernel is the compiled engine for fast matches, and gives a bot a `Turn` of integers. The event
table is the ordinary engine, and gives it a `View`, which `read_view` turns into a `Turn`. A bot's
`code` is an integer that holds its kind and settings. `Trials` is an array to be filled with each
legal move's results on each sampled deal.
"""

from ...kernel.state import BIDDING, Turn
from ...table.view import View
from ..base import Bot
from ..compiled_bot import CompiledPolicy
from ..move_values import MoveValues, mean_values
from ..view_state import PolicyBot, read_view
from .auction_samples import Trials, new_trials
from .pimc import Workspace, new_workspace
from .policy import choose
from .trials import try_calls, try_cards

__all__ = ["choose", "new_bot", "new_workspace"]


def _choose_or_try(turn: Turn, workspace: Workspace, trials: Trials) -> int:
    """Choose a move or, if `trials` has room for samples, fill it with every legal move's results.

    One entry does both tasks, since a second entry would compile the search again.
    """
    if not len(trials.figures):
        return choose(turn, workspace)
    if turn.public.phase == BIDDING:
        try_calls(workspace, turn, trials)
    else:
        try_cards(workspace, turn, trials)
    return 0


_NO_TRIALS = new_trials(0, 0, [])
"""These trials have room for no samples, which asks for a move."""
_policy = CompiledPolicy(_choose_or_try, "expert", new_workspace, _NO_TRIALS)
"""`_policy(turn)` returns a move, since its trials default to `_NO_TRIALS`. `_policy(turn, trials)`
fills the trials instead. Either way, `CompiledPolicy` supplies the workspace."""


class Expert(PolicyBot):
    """This is `expert` at the event table, where it also serves as an adviser."""

    def value_moves(self, view: View, samples: int, stream: int) -> MoveValues:
        """Value each legal move on `samples` deals, which are drawn from the random `stream`."""
        calls = [made.bid.code for made in view.bids]
        trials = new_trials(samples, len(view.legal_moves), calls)
        _policy(read_view(view, self._code, stream), trials)
        # `trials.chain` samples in a row count as one group when the error is estimated.
        return mean_values(view, trials.figures, trials.chain)


def new_bot(code: int) -> Bot:
    return Expert(code, _policy.loaded())
