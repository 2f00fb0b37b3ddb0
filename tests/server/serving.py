"""A server's test client, and a browser's habits for it."""

import html
import json
import re
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict

from belot_table import Match
from belot_table.web.server.app import create_app
from belot_table.web.server.guard import Guard
from belot_table.web.server.house_rules import load
from belot_table.web.server.saved_game import SavedGame
from belot_table.web.server.store import Store


def client_of(folder, guard=None, house_rules=()):
    app = create_app(Store(folder), guard or Guard(), "en", house_rules=house_rules)
    app.testing = True
    return app.test_client()


def add_game(
    folder, seed, bots=(None, "novice", "novice", "novice"), rules="arena", moves=(), house_rules=()
):
    """Its address. South is the player, unless all four are bots."""
    game = SavedGame(
        id=f"{seed:012x}",
        seed=seed,
        rules=rules,
        bots=[*bots],
        moves=[[*moves]],
        breakpoints=[],
        house_rules={name: rule.origin for name, rule in load(house_rules).items()},
    )
    Store(folder).add(game)
    return f"/{game.kind}/{game.id}"


def before_a_sure_hand():
    """A seed and the moves, after which South may lay down three cards or more."""
    for seed in range(100, 1000):
        deal = Match(seed=seed).next_deal()
        deal.push("hearts")
        while len(deal.hands["S"]) >= 3:
            if deal.view("S").can_lay_down:
                return seed, list(map(str, deal.moves))
            deal.push(deal.legal_moves[0])
    raise AssertionError("no such deal")


def text_of(page, part=None):
    """Of the whole page, or from a part's start to that of the next."""
    if part:
        page = re.search(rf'(?s)id="{part}"[^>]*>(.*?)(?:<[^<]*data-part|$)', page)[1]
    bare = re.sub("<[^>]*>", " ", re.sub('<span class="(?:red|score)">(.*?)</span>', r"\1", page))
    return " ".join(html.unescape(bare).split())


def table_of(page):
    """The frame's fields and its picture's, with those that say how to draw it."""
    table = json.loads(re.search("data-table='(.*?)'", page)[1])
    return table | table["frame"] | table["frame"]["picture"]


def filled_by(page):
    found = re.search("data-fill='(.*?)'", page)
    return json.loads(found[1]) if found else {}


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields = MultiDict()

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.fields.add(self.select, given["value"])
        elif tag == "input" and (given.get("type") == "hidden" or "checked" in given):
            self.fields.add(given["name"], given.get("value", "on"))


def fields_in(page):
    """What a browser would send of its hidden fields, lists and ticks."""
    form = _Form()
    form.feed(page)
    return form.fields


class Player:
    def __init__(self, folder, address, house_rules=()):
        self.client = client_of(folder, house_rules=house_rules)
        self.address, self.folder = address, folder
        self.page = self.answer = self.client.get(address).text

    @property
    def match(self):
        with self.client.application.app_context():
            return Store(self.folder).game(self.address.rpartition("/")[2]).match()

    def press(self, **button):
        fields = fields_in(self.page).to_dict(flat=False) | button
        self.answer = self.client.post(self.address, data=fields).text
        if "data-table" in self.answer:
            self.page = self.answer
        return text_of(self.answer)

    def step(self):
        deal = self.match.deals[-1]
        if 'value="bot"' in self.page:
            return self.press(do="bot")
        if deal.result:
            return self.press(do="next")
        return self.press(move=deal.legal_moves[0] if deal.contract else "pass")

    def wait_for(self, action):
        """Ask for a hint, or a review of the first deal, until the answer is ready."""
        while True:
            text = self.press(review="1") if action == "review" else self.press(do=action)
            if "data-after" not in self.answer:
                return text
