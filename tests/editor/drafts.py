"""A draft, edited as the editor's forms do it."""

import tomllib
from copy import deepcopy

from gamenight.editor.edits import edit
from gamenight.editor.parts import address_of
from gamenight.editor.screen import examined, screen_for
from gamenight.editor.shapes import shape_of
from gamenight.editor.spots import Spot
from gamenight.editor.texts import draft_from, text_of
from gamenight.engine.registry import find_game, pack_from
from tests.helpers import FIXTURES, GAMES

EVERY_PACK = {game: find_game(game).shipped("pack.toml") for game in GAMES} | {
    path.stem: path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("packs/*.toml"))
}


def pack_in(text):
    return pack_from(tomllib.loads(text), "pack", None)


def place_of(address):
    return tuple(int(key) if key.isdecimal() else key for key in address.split(".") if key)


class Editing:
    def __init__(self, name, text=None):
        self.original = text or EVERY_PACK[name]
        self.kind = find_game(name.removesuffix("-small"))
        self.draft = deepcopy(draft_from(self.kind, self.original, "pack"))
        self.whole = Spot(shape_of(self.kind), self.draft)

    def __getitem__(self, address):
        return self.whole.at(place_of(address)).value

    def do(self, verb, address, typed=""):
        return address_of(edit(self.whole.at(place_of(address)), verb, typed))

    def set(self, address, *typed):
        for each in typed:
            self.do("set", address, each)

    def screen(self, address=""):
        return screen_for(self.kind, self.draft, address)

    def fields(self, address):
        """By their places within the part."""
        form = self.screen(address).form
        inside = list(form.and_all_inside())
        return {address_of(each.spot.place[len(form.spot.place) :]): each for each in inside}

    @property
    def pack(self):
        return examined(self.kind, self.draft)[0]

    @property
    def faults(self):
        return [notice.text for notice in self.screen().faults]

    @property
    def text(self):
        return text_of(self.kind, self.draft, self.original)
