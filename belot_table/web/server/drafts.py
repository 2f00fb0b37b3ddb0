"""This module holds the deal that a player is tapping in on the Ask page, and the edits to it.

The draft lives in the page's form. It is read from there at each request, and the server keeps none
of it.

The form has a field `hand_S` and so on for each seat, and `trick` and `leader` once for each trick.
`gap` lists the tricks that need not come straight after the one before. `aimed` is the draft's
`target`. In a trick, a card that the player has forgotten is the text `UNKNOWN`, and is read as
None.
"""

import contextlib
from typing import NamedTuple

from attrs import define, evolve
from werkzeug.datastructures import MultiDict

from ...scenario.partial.known_tricks import placed
from ...scenario.partial_model import Memory, RememberedTrick
from ...scenario.partial_text import UNKNOWN
from ...scenario.patterns import read_contract
from ...support.errors import BelotError
from ...support.language import _
from ...table.notation.cards import CARDS, Card
from ...table.notation.moves import Move, read_move
from ...table.notation.names import say
from ...table.notation.words import SEATS, Bid, Claim, Seat

TRICKS = "tricks"
"""With this as a draft's target, a tapped card is played to the tricks and not put in a hand."""
_MOST_DECLARED = 12


class DeclaredRow(NamedTuple):
    """A DeclaredRow is one announcement as the form has it. A field that is not known is empty."""

    seat: str
    kind: str
    rank: str = ""
    suit: str = ""


def _seat(text: str | None) -> Seat | None:
    return Seat(text) if text else None


def _target(text: str) -> str:
    return TRICKS if text == TRICKS else Seat(text)


@define
class Draft:
    """A Draft is what the player has entered of a deal so far."""

    contract: Bid | None
    dealer: Seat | None
    target: str
    """The target is where a tapped card goes: a seat's hand, or TRICKS."""
    hands: dict[Seat, list[Card]]
    tricks: list[RememberedTrick]
    """The last trick has only the cards so far, and is empty if the next card starts a trick."""
    declared: list[DeclaredRow]
    chosen: int | None = None
    """This is the place in the play, from 0 to 31, of the card that is being corrected."""

    @staticmethod
    def read(form: MultiDict[str, str]) -> "Draft":
        rows = list(zip(form.getlist("trick"), form.getlist("leader"), strict=False))[:8]
        tricks = [
            RememberedTrick(
                tuple(
                    None if text == UNKNOWN else read_move(text, Card) for text in cards.split()[:4]
                ),
                _seat(leader),
                str(number) in form.getlist("gap"),
            )
            for number, (cards, leader) in enumerate(rows)
        ]
        columns = (form.getlist(f"declared_{field}") for field in DeclaredRow._fields)
        draft = Draft(
            read_contract(form["contract"]) if form.get("contract") else None,
            _seat(form.get("dealer")),
            _target(form.get("aimed", "S")),
            {seat: [*map(Card, form.get(f"hand_{seat}", "").split()[:8])] for seat in SEATS},
            tricks or [RememberedTrick(())],
            list(map(DeclaredRow, *columns))[:_MOST_DECLARED],
        )
        draft.chosen = draft._read_place(form.get("chosen", ""))
        return draft

    def _moves_by_place(self) -> dict[int, Move | None]:
        return {
            4 * row + turn: move
            for row, trick in enumerate(self.tricks)
            for turn, move in enumerate(trick.moves)
        }

    def _read_place(self, text: str) -> int | None:
        return next((place for place in self._moves_by_place() if str(place) == text), None)

    @property
    def chosen_move(self) -> Move | None:
        return None if self.chosen is None else self._moves_by_place()[self.chosen]

    def holder(self, card: Card) -> Seat | None:
        return next((seat for seat in SEATS if card in self.hands[seat]), None)

    @property
    def played(self) -> list[str]:
        return [move.action for trick in self.tricks for move in trick.moves if move]

    def placed_tricks(self) -> tuple[RememberedTrick, ...]:
        """Return the tricks with each leader that follows from the other facts.

        Who takes a trick, and so leads the next, is known only once the contract is.
        """
        tricks = [evolve(trick, moves=(*trick.moves, *[None] * 4)[:4]) for trick in self.tricks]
        hands = tuple((seat, card) for seat in SEATS for card in self.hands[seat])
        memory = Memory(dealer=self.dealer, hands=hands, tricks=tuple(tricks))
        with_leaders = placed(memory, self.contract).tricks
        return tuple(
            evolve(led, moves=entered.moves)
            for led, entered in zip(with_leaders, self.tricks, strict=True)
        )

    def aim(self, target: str) -> None:
        """Send the next taps to a seat's hand, or to the tricks."""
        self.target, self.chosen = _target(target), None

    def choose(self, text: str) -> None:
        """Mark a played card for correction. A second tap on it removes the mark."""
        place = self._read_place(text)
        self.target, self.chosen = TRICKS, None if place == self.chosen else place

    def tap(self, text: str) -> None:
        """Take a tapped card: put it in a hand, play it, or put it in place of the chosen card."""
        if self.target != TRICKS:
            self._hand_out(Card(text), Seat(self.target))
        elif self.chosen is None:
            self._play(None if text == UNKNOWN else Card(text))
        else:
            self._replace(self.chosen, None if text == UNKNOWN else Card(text))

    def _replace(self, place: int, card: Card | None) -> None:
        """Put a card at a place. If it was played elsewhere, the two cards change places."""
        move = Move(card) if card else None
        for other_place, other_move in self._moves_by_place().items():
            if other_move and other_move.action == card:
                self._put(other_place, self.chosen_move)
                move = other_move
        self._put(place, move)
        self.chosen = None

    def _put(self, place: int, move: Move | None) -> None:
        row, turn = divmod(place, 4)
        moves = self.tricks[row].moves
        self.tricks[row] = evolve(self.tricks[row], moves=(*moves[:turn], move, *moves[turn + 1 :]))

    def _hand_out(self, card: Card, seat: Seat) -> None:
        """Put a card in a seat's hand, or take it away again if it is there.

        Once the hand is full, the target moves on. Three full hands give the fourth.
        """
        holder = self.holder(card)
        if holder is not seat and len(self.hands[seat]) == 8:
            raise BelotError(say(_("{seat} has eight cards. Tap one to take it away."), seat=seat))
        if holder:
            self.hands[holder].remove(card)
        if holder is not seat:
            self.hands[seat].append(card)
        if len(self.hands[seat]) == 8:
            short = [other for other in SEATS if len(self.hands[other]) < 8]
            if len(short) == 1:
                self.hands[short.pop()] += [
                    left_over for left_over in CARDS if not self.holder(left_over)
                ]
            self.target = short[0] if short else TRICKS

    def _play(self, card: Card | None) -> None:
        last = self.tricks[-1]
        if card and card in self.played:
            raise BelotError(say(_("{card} has been played already."), card=card))
        if len(last.moves) == 4:
            raise BelotError(_("All eight tricks are entered."))
        self.tricks[-1] = evolve(last, moves=(*last.moves, Move(card) if card else None))
        if len(last.moves) == 3 and len(self.tricks) < 8:
            self.tricks.append(RememberedTrick(()))

    def take_back(self) -> None:
        """Remove the last card that was played."""
        if self.tricks[1:] and not self.tricks[-1].moves:
            self.tricks.pop()
        self.tricks[-1] = evolve(self.tricks[-1], moves=self.tricks[-1].moves[:-1])
        self.chosen = None

    def toggle_silence(self) -> None:
        """Switch whether the player of the chosen card announced nothing with it."""
        if self.chosen is not None and (move := self.chosen_move):
            self._put(self.chosen, Move(move.action, () if move.claims else (Claim.SILENT,)))
        self.chosen = None

    def remove_trick(self) -> None:
        """Remove the trick that holds the chosen card."""
        if self.chosen is not None:
            del self.tricks[self.chosen // 4]
            if not self.tricks or len(self.tricks[-1].moves) == 4:
                self.tricks.append(RememberedTrick(()))
        self.chosen = None

    def declare(self, kind: str) -> None:
        """Add an announcement of this kind, for the seat whose cards are being tapped in.

        With no such seat, the first is for South, and each later one for the next seat.
        """
        seat = Seat.S if self.target == TRICKS else Seat(self.target)
        if self.declared and not self.hands[seat] and self.declared[-1].seat in SEATS:
            seat = Seat(self.declared[-1].seat).next
        self.declared = [*self.declared, DeclaredRow(seat, Claim(kind))][:_MOST_DECLARED]

    def undeclare(self, row: str) -> None:
        """Remove the announcement with this index, if there is one."""
        with contextlib.suppress(ValueError, IndexError):
            del self.declared[int(row)]
