"""Plays every legal move out on each of many sampled deals, to give `master`'s hints and analysis.

Unlike the search in `elimination`, this drops no move early. `move_values.mean_values` averages the
results.

`trials.figures` is indexed by sample, by legal move and by figure. `WEIGHT` is the sample's weight,
and `LEAD` the team's points on the sheet less the other team's. `OURS` says that the team took the
trick or, after a call, declared. `STANDS` says that nobody bid higher, and `MADE` and `INSIDE` how
the contract then ended. `CHANCE` is the probability of winning the match, and `MERIT` the utility
that `master` plays for.

`workspace.inner` is the workspace of the bot `expert`. It holds that bot's network, the last sample
of the four hands, and the "trial", a scratch deal in which the sample is played.
"""

from ...kernel import state
from ...kernel.compiler.no_inline import not_inlined
from ...kernel.compiler.records import copy
from ...kernel.inference import apply
from ...kernel.state import BIDDING, Public, Turn, is_over, observe
from ...rules import scoring
from ...rules.bits import count, nth
from ...rules.cards import NOBODY
from ...rules.random_numbers import branch
from ..codes import switch
from ..expert.auction_samples import Trials
from ..expert.trials import takes_trick
from ..move_values import CHANCE, INSIDE, LEAD, MADE, MERIT, OURS, STANDS, WEIGHT
from . import SOLVER, win_probability
from .bidders import call_by_model, draw_fives, pick_bidders
from .metropolis import draw
from .opponent_models import EXPERT_MODEL, Doubles
from .playouts import is_solved, objective_of, play_out, try_cards
from .workspace import MasterWorkspace

_MODEL_STREAM = 1 << 16
"""The models are picked from this branch of a sample's random stream. `draw_fives` uses the lowest
ones."""


@not_inlined
def _add_ending(
    workspace: MasterWorkspace, ended: Public, team: int, figures: Doubles, share: float
) -> None:
    """Add a finished deal, with the weight `share`, to the figures of one move in one sample.

    The figure `STANDS` must have been set already.
    """
    probability, lead = win_probability.outcome(workspace.win_table, ended, team, 0)
    figures[WEIGHT] += share
    figures[CHANCE] += share * probability
    figures[LEAD] += share * lead
    if figures[STANDS] and ended.auction.contract != NOBODY:
        outcome = state.sheet(ended).outcome
        figures[MADE] += share * (outcome == scoring.MADE)
        figures[INSIDE] += share * (outcome == scoring.INSIDE)


@not_inlined
def value_cards(workspace: MasterWorkspace, turn: Turn, trials: Trials) -> None:
    """Fill `trials.figures` with each legal card's result on each sample.

    `try_cards` leaves only its last ending in the trial. So where the solver has a say, a card is
    tried without it too, and each of the two endings counts half.
    """
    trial, objective = workspace.inner.trial, objective_of(workspace, turn)
    # Setting a part's switch in the bot's code turns that part off.
    unsolved = Turn(turn.bot | switch(SOLVER), turn.seed, turn.seat, turn.hand, 0, turn.public)
    share = 0.5 if is_solved(turn) else 1.0
    for sample in range(len(trials.figures)):
        if not draw(workspace, turn, sample, turn.seed):
            return
        for place in range(count(turn.legal)):
            card, figures = nth(turn.legal, place), trials.figures[sample, place]
            try_cards(workspace, unsolved, 1 << card, objective)
            figures[STANDS], figures[OURS] = 1.0, takes_trick(turn, card, trial)
            _add_ending(workspace, trial.public, objective.team, figures, share)
            if is_solved(turn):
                try_cards(workspace, turn, 1 << card, objective)
                _add_ending(workspace, trial.public, objective.team, figures, share)
            figures[MERIT] = workspace.utilities[card]


@not_inlined
def value_calls(workspace: MasterWorkspace, turn: Turn, trials: Trials) -> None:
    """Fill `trials.figures` with each legal call's result on each sample.

    After the call, each seat bids on and plays by the model that `bidders` picks for it. `expert`'s
    network, which is quicker, plays the cards in place of `master`'s.
    """
    deal, public, models = trials.deal, trials.deal.public, workspace.seat_models
    objective = objective_of(workspace, turn)
    for sample in range(len(trials.figures)):
        # This deals a sample into `trials.deal`, with first five cards that fit each seat's calls.
        draw_fives(workspace, turn, trials, sample)
        pick_bidders(workspace, turn, trials, branch(branch(turn.seed, sample), _MODEL_STREAM))
        for place in range(count(turn.legal)):
            figures = trials.figures[sample, place]
            copy(turn.public, public)
            apply(deal, nth(turn.legal, place))
            standing = public.auction.contract
            while public.phase == BIDDING:
                asked = observe(deal, turn.bot, 0)
                apply(deal, call_by_model(workspace, models[asked.seat], asked))
            figures[STANDS] = public.auction.contract == standing
            if not is_over(deal):
                figures[OURS] = public.auction.declarer & 1 == objective.team
                play_out(workspace, deal, turn.bot, EXPERT_MODEL)
            _add_ending(workspace, public, objective.team, figures, 1.0)
            # A card's utility also counts card points, which would favour some contracts.
            figures[MERIT] = win_probability.worth(objective, figures[CHANCE], figures[LEAD])
