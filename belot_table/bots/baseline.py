"""The two baseline bots at the table."""

from ..rules.chance import below
from ..table.cards import CARDS, mask_of
from ..table.view import View
from ..table.words import BIDS
from .base import Bot, require_turn
from .policies import baseline


def card_luck(seed: int, view: View) -> int:
    return baseline.card_luck(seed, len(view.hand), sum(view.score) + view.hanging)


class RandomBot(Bot):
    """Passes three times in four, else makes any legal call. Plays any legal card."""

    def bid(self, view: View) -> str:
        require_turn(view, playing=False)
        luck = baseline.call_luck(self.seed, mask_of(view.hand), len(view.bids))
        return BIDS[baseline.random_call(luck, mask_of(view.legal_moves))]

    def play(self, view: View) -> str:
        require_turn(view, playing=True)
        # The legal cards come in the order of their mask, so this is `baseline.random_choice`.
        legal = view.legal_moves
        return legal[below(card_luck(self.seed, view), len(legal)) if len(legal) > 1 else 0]


class NoviceBot(Bot):
    """Bids only the obvious, and plays its weakest legal card."""

    def bid(self, view: View) -> str:
        require_turn(view, playing=False)
        return BIDS[baseline.novice_call(mask_of(view.hand), mask_of(view.legal_moves))]

    def play(self, view: View) -> str:
        require_turn(view, playing=True)
        assert view.contract is not None
        return CARDS[baseline.novice_card(view.contract.contract.code, mask_of(view.legal_moves))]
