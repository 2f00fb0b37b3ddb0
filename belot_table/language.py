"""The catalogue through which each sentence for a player passes.

A template is a whole sentence or clause, with named placeholders. A name from `table.names` comes
to its placeholder untouched, so that a language with genders can inflect it there.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()
_, ngettext, pgettext = _catalogue.gettext, _catalogue.ngettext, _catalogue.pgettext


def N_(template: str) -> str:
    """Marks a template in a table for extraction. `_` translates it when it is used."""
    return template
