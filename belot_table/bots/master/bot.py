"""These are the entry points of `master`, as a player and as an adviser.

The kernel calls `choose`, and the event table calls `new_bot`.

The kernel is the compiled engine for fast matches, and gives a bot a `Turn` of integers. The event
table is the ordinary engine, and gives it a `View`, which `read_view` turns into a `Turn`. A bot's
`code` is an integer that holds its kind and settings. `Trials` is an array to be filled with each
legal move's results on each sampled deal.
"""

from ...kernel.state import BIDDING, Turn
from ...rules.bits import WORD, count
from ...table.notation.cards import CARDS, Card
from ...table.notation.words import BIDS, Bid
from ...table.view import View
from ..base import Bot
from ..compiled_bot import CompiledPolicy
from ..expert.auction_samples import Trials, new_trials
from ..move_values import MoveValues, mean_values
from ..view_state import PolicyBot, read_view
from . import elimination, policy
from .metropolis import CHAIN
from .trials import value_calls, value_cards
from .workspace import MasterWorkspace, new_workspace

__all__ = ["choose", "new_bot", "new_workspace"]


def choose(turn: Turn, workspace: MasterWorkspace) -> int:
    """Return the network's call, or the card that the search finds best."""
    if turn.public.phase == BIDDING or count(turn.legal) == 1:
        return policy.choose(workspace.net, workspace.win_table, turn)
    return elimination.choose_card(workspace, turn)


def _choose_or_value(turn: Turn, workspace: MasterWorkspace, trials: Trials) -> int:
    """Choose a move or, if `trials` has room for samples, fill it with every legal move's results.

    One entry does both tasks, since a second entry would compile the search again.
    """
    if not len(trials.figures):
        return choose(turn, workspace)
    if turn.public.phase == BIDDING:
        value_calls(workspace, turn, trials)
    else:
        value_cards(workspace, turn, trials)
    return 0


_NO_TRIALS = new_trials(0, 0, [])
"""These trials have room for no samples, which asks for a move."""
_policy = CompiledPolicy(_choose_or_value, "master", new_workspace, _NO_TRIALS)
"""`_policy(turn)` returns a move, since its trials default to `_NO_TRIALS`. `_policy(turn, trials)`
fills the trials instead. Either way, `CompiledPolicy` supplies the workspace."""


class Master(PolicyBot):
    """This is `master` at the event table, where it also serves as an adviser."""

    def own_move(self, view: View, seed: int) -> Bid | Card:
        """Return the move that the bot would make at the table with this seed."""
        code = _policy(read_view(view, self._code, seed & WORD))
        return CARDS[code] if view.contract else BIDS[code]

    def value_moves(self, view: View, samples: int, stream: int) -> MoveValues:
        """Value each legal move on `samples` deals, which are drawn from the random `stream`."""
        trials = new_trials(samples, len(view.legal_moves), [made.bid.code for made in view.bids])
        _policy(read_view(view, self._code, stream), trials)
        # Samples in a row from one Markov chain are alike, so the error estimate needs the chain's
        # length: `CHAIN` for the sampler of the card play, and `trials.chain` for that of the
        # auction. `for_match` adds each move's chance of winning the match, and makes the match,
        # not the deal's points, the measure of its merit.
        return mean_values(
            view, trials.figures, CHAIN if view.contract else trials.chain, for_match=True
        )


def new_bot(code: int) -> Bot:
    return Master(code, _policy.loaded())
