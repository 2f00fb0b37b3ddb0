"""What a player says with a card: `tierce+belot`, `терца до поп`, `каре валета`, `200`."""

import re

from attrs import evolve, frozen

from ..errors import NotationError, ambiguous, quoted
from ..language import _
from ..rules.cards import rank_cards
from ..rules.declarations import fours_in, points_of
from ..typed import CURLY_QUOTES, folded
from .cards import CARDS, Card, readings_of
from .words import KINDS, RANKS, Claim, Rank, Suit

_WORD = re.compile(rf"[^\s,+{CURLY_QUOTES}]+|[,+]")
_MOST_WORDS = 16
_BREAKS = (",", "+", "and", "и", "с", "със", "with")
_FROM = ("from", "от")
_FILLERS = (*_FROM, "to", "up", "the", "a", "of", "in", "high", "до", "на", "в")
_TO_THE_ACE = ("major", "майор", "майорна", "мажор", "мажорна")
_WORTH = {"200": 200, "двеста": 200, "150": 150, "стоипетдесет": 150}
_TWENTY = ("20", "twenty", "двайсет", "двадесет")
_HUNDRED_AND_FIFTY = re.compile(r"(?<!\w)сто\s+(?:и\s+)?петдесет(?!\w)", re.IGNORECASE)
_LENGTHS = {Claim.TIERCE: 3, Claim.QUARTE: 4, Claim.QUINTE: 5}
_FOUR_WORTH = {
    points_of(rank_cards(rank.code)): rank for rank in RANKS if fours_in(rank_cards(rank.code))
}
SPOKEN_WORDS = (*_BREAKS[2:], *_FILLERS, *_TO_THE_ACE, *_WORTH)


@frozen
class Detail:
    """What is said of a declaration beside its kind."""

    rank: Rank | None = None
    """That of a four, or of a sequence's top card."""
    suit: Suit | None = None
    hundred: bool = False
    """It was called only "a hundred", which is a quinte, or else a four of that worth."""

    def fits(self, declaration: int) -> bool:
        top = CARDS[declaration.bit_length() - 1]
        return (
            self.rank in (None, RANKS[top.code & 7])
            and self.suit in (None, top.suit)
            and (not self.hundred or points_of(declaration) == 100)
        )


NO_DETAIL = Detail()
Phrase = tuple[Claim, Detail]


def phrase_text(claim: Claim, detail: Detail) -> str:
    rank = detail.rank and f"{'of' if claim is Claim.FOUR else 'to'} {detail.rank}"
    words = "100" if detail.hundred else claim, rank, detail.suit and f"in {detail.suit}"
    return " ".join(filter(None, words))


def read_speech(text: str, card: Card | None = None) -> list[Phrase]:
    if both := _HUNDRED_AND_FIFTY.search(text):
        raise ambiguous(both[0], ("150", "100+50"))
    words = _WORD.findall(text)
    if sum(word not in ",+" for word in words) > _MOST_WORDS:
        template = _("more than {most} words with one card; say each claim once")
        raise NotationError(template.format(most=_MOST_WORDS))
    groups: list[list[str]] = []
    broken = True
    for word in words:
        form = folded(word)
        if form in _BREAKS or (broken and form == "a"):
            broken = True
        elif form in _TWENTY:
            raise ambiguous(word, (Claim.TIERCE, Claim.BELOT))
        elif broken or Claim._find(word) or (form in _WORTH and not _is_four(groups[-1][0])):
            groups.append([word])
            broken = False
        else:
            groups[-1].append(word)
    if words and not groups and words[-1] not in ",+":
        groups = [words]
    return [_phrase(group, card) for group in groups]


def _is_four(word: str) -> bool:
    return Claim._find(word) is Claim.FOUR


def _phrase(words: list[str], card: Card | None) -> Phrase:
    by_worth = folded(words[0]) in _WORTH
    claim = Claim.FOUR if by_worth else Claim(words[0])
    detail = _detail(claim, words if by_worth else words[1:], " ".join(words))
    if claim is Claim.QUINTE and folded(words[0]) not in ("quinte", "квинта"):
        detail = evolve(detail, hundred=True)
    if card and claim is Claim.BELOT and detail.suit not in (None, card.suit):
        template = _("{text} is said with {card}; a belot is claimed with its own king or queen")
        raise NotationError(template.format(text=quoted(" ".join(words)), card=card))
    return claim, detail if claim in KINDS or not card else NO_DETAIL


def _detail(claim: Claim, words: list[str], text: str) -> Detail:
    ranks: set[Rank] = set()
    suits: set[Suit] = set()
    forms = [folded(word) for word in words]
    for before, form, after in zip(["", *forms], forms, [*forms[1:], ""], strict=False):
        # A and В are also ranks: `to A` and `до В купа`, but `to a king` and `в купа`.
        is_rank = Rank._find(form) and not Rank._find(after) and (before in _FILLERS or not after)
        if form in _FILLERS and not is_rank and (after or form == "high"):
            continue
        rank, suit = Rank._find(form), Suit._find(form)
        if form in _WORTH:
            rank = _FOUR_WORTH[_WORTH[form]]
        elif form in _TO_THE_ACE:
            rank = Rank.ACE
        elif not (rank and (claim is Claim.FOUR or form == "ас")):
            card = Card(form) if readings_of(form) else None
            rank, suit = (RANKS[card.code & 7], card.suit) if card else (rank, suit)
        if not (rank or suit):
            raise Claim._refusal(form)
        if rank:
            ranks.add(_top(claim, rank, text) if before in _FROM else rank)
        if suit:
            suits.add(suit)
    if len(ranks) > (claim in KINDS) or len(suits) > (claim not in (Claim.FOUR, Claim.SILENT)):
        template = _(
            "{text} is not one declaration; write one such as tierce to K, tierce in hearts or "
            "four of J"
        )
        raise NotationError(template.format(text=quoted(text)))
    return Detail(next(iter(ranks), None), next(iter(suits), None))


def _top(claim: Claim, rank: Rank, text: str) -> Rank:
    """Tables say "from the nine" of a sequence's lowest card, and of its highest."""
    reach = _LENGTHS.get(claim, 1) - 1
    tops = [RANKS[code] for code in sorted({rank.code, rank.code + reach}) if reach <= code < 8]
    if tops[1:]:
        raise ambiguous(text, (phrase_text(claim, Detail(top)) for top in tops))
    return tops[0] if tops else rank
