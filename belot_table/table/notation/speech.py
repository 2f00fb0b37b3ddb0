"""Read what a player says: `tierce+belot`, `две терци`, `каре валета 200`, `7♥ 8♥ 9♥`.

The text is read in two steps. `speech_groups` splits it into words and groups them, one group for
each declaration. `speech_meaning` then turns each group into phrases, which are claims with their
details. The words of both languages are listed in `speech_vocabulary`.
"""

import re
from collections.abc import Iterator

from ...support.errors import NotationError, ambiguous, quoted
from ...support.language import _
from .cards import Card
from .phrases import NO_DETAIL, Phrase
from .speech_groups import group_words, split_words
from .speech_vocabulary import SPOKEN_WORDS
from .words import KINDS, Claim

__all__ = ["SPOKEN_WORDS", "read_declared", "read_speech"]

_MOST_WORDS, _MOST_WORDS_OF_A_TEAM = 16, 64
_HUNDRED_AND_FIFTY = re.compile(
    r"(?<!\w)(?:сто\s+(?:и\s+)?петдесет|(?:(?:a|one)\s+)?hundred\s+(?:and\s+)?fifty)(?!\w)",
    re.IGNORECASE,
)


def read_speech(text: str, card: Card | None) -> list[Phrase]:
    """Read what a player says with a card or without, such as `tierce to K + belot`.

    >>> [claim for claim, _detail in read_speech("tierce to K + belot", Card("KH"))]
    [Claim.TIERCE, Claim.BELOT]
    """
    if both := _HUNDRED_AND_FIFTY.search(text):
        raise ambiguous(both[0], ("150", "100+50"))
    phrases = []
    for group in group_words(split_words(text, _MOST_WORDS), with_a_card=True):
        for claim, detail in group.phrases():
            if card and claim is Claim.BELOT and detail.suit not in (None, card.suit):
                template = _(
                    "{text} is said with {card}; a belot is claimed with its own king or queen"
                )
                raise NotationError(template.format(text=quoted(group), card=card))
            phrases.append((claim, detail if claim in KINDS or not card else NO_DETAIL))
    return phrases


def read_declared(text: str) -> Iterator[tuple[Phrase | int, str]]:
    """Read what a seat or a team is remembered to have declared.

    Each phrase is yielded with the words that it was read from. A bare figure comes as a number. It
    is a total, since a team's 100 may be two quartes.
    """
    words = split_words(_HUNDRED_AND_FIFTY.sub("150", text), _MOST_WORDS_OF_A_TEAM)
    for group in group_words(words, with_a_card=False):
        if group.figure and not (group.name or group.times or group.details):
            yield group.figure, str(group)
        else:
            yield from ((phrase, str(group)) for phrase in group.phrases())
