"""Plain spellings of our signs, for a console or pipe whose encoding lacks them."""

import codecs

_SIGNS = {"−": "-", "–": "-", "×": "x", "→": "->", "±": "+/-", "…": "...", "∞": "inf"}
_PLAIN = str.maketrans("♣♦♥♠", "CDHS") | str.maketrans(_SIGNS)


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_PLAIN)
    return plain.encode("ascii", "backslashreplace").decode(), error.end


SPELL_OUT = "belot_table.spell_out"
"""The error handler's name, for a stream's `errors`."""
codecs.register_error(SPELL_OUT, _spell)
