"""Each sentence for a player reaches a catalogue, which Babel can fill from the source."""

import gettext
import re
import string

import pytest
from babel.messages.extract import extract_from_dir
from helpers import ROOT, SCENARIOS, random_deal

from belot_table import language, load, replay
from belot_table.debug import explain
from belot_table.debug.narration import narrate
from belot_table.render.deals import deal_lines
from belot_table.rules.options import OPTIONS
from belot_table.table.words import Decider, IllegalReason


class Wordless(gettext.NullTranslations):
    """A language that keeps only a template's placeholders."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        fields = [part[1] for part in string.Formatter().parse(message) if part[1]]
        return " ".join(["§", *(f"{{{name}}}" for name in fields)])

    def ngettext(self, singular, plural, n):
        return self.gettext(singular)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(scope="module")
def extracted():
    found = [each[2] for each in extract_from_dir(ROOT / "belot_table")]
    return {text for each in found for text in ([each] if isinstance(each, str) else each)}


def test_no_english_is_left_in_another_language(monkeypatch, extracted):
    catalogue = Wordless()
    games = [random_deal(seed, rules) for seed in range(15) for rules in ("arena", "classic")]
    scenarios = load(SCENARIOS)
    monkeypatch.setattr(language._catalogue, "_fallback", catalogue)
    told = []
    for game in (*games, *map(replay, scenarios)):
        told += [*explain(game), *map(narrate, game.events)]
    told += [line for game in games for line in deal_lines(game.events)]
    settings = (f"{each.name}: \\w+" for each in OPTIONS.values())
    codes = "|".join([*settings, *IllegalReason, *Decider, r"\b[7-9TJQKA][CDHS]\b", "[JQKA]"])
    assert not {w for each in told for w in re.findall("[A-Za-z]+", re.sub(codes, "", str(each)))}
    assert catalogue.asked and catalogue.asked <= extracted


def test_every_placeholder_has_a_name_and_every_option_is_marked(extracted):
    fields = {part[1] for text in extracted for part in string.Formatter().parse(text)} - {None}
    assert fields and all(map(str.isidentifier, fields))
    assert {text for each in OPTIONS.values() for text in each.sentences.values()} <= extracted
