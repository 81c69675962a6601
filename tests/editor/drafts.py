"""A draft, edited as the editor's forms do it."""

import tomllib
from copy import deepcopy
from itertools import count

from gamenight.editor.document import Document, document_from
from gamenight.editor.edits import edit
from gamenight.editor.notes import Notes
from gamenight.editor.parts import sections_of
from gamenight.editor.screen import check_draft, screen_for
from gamenight.editor.toml_files import draft_from, text_of
from gamenight.plugins.games import find_game
from gamenight.plugins.pack_files import pack_from
from tests.helpers import FIXTURES, GAMES

EVERY_PACK = {game: find_game(game).shipped_pack_text() for game in GAMES} | {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted(FIXTURES.glob("packs/*-small.toml"))
}


def pack_in(text):
    return pack_from(tomllib.loads(text), "pack", None)


def place_of(address):
    return tuple(int(key) if key.isdecimal() else key for key in address.split(".") if key)


def dotted(place):
    return ".".join(map(str, place))


class Editing:
    """Its methods take places, with each item's position as it now is."""

    def __init__(self, name, text=None):
        self.original = text or EVERY_PACK[name]
        self.kind = find_game(name.removesuffix("-small"))
        draft = deepcopy(draft_from(self.kind, self.original, "pack"))
        self.document, self._seeds = Document(self.kind, draft, Notes()), count()

    @property
    def draft(self):
        return self.document.draft

    @property
    def root(self):
        return self.document.root

    def reopen(self):
        self.document = document_from(self.kind, *self.document.stored())

    def edit(self, node, verb, typed=""):
        return edit(node, verb, typed, f"{next(self._seeds)}x")

    def __getitem__(self, address):
        return self.root.nearest_to(place_of(address)).value

    def do(self, verb, address, typed=""):
        return dotted(self.edit(self.root.nearest_to(place_of(address)), verb, typed))

    def set(self, address, *typed):
        for each in typed:
            self.do("set", address, each)

    def screen(self, address=""):
        return screen_for(self.document, self.root.nearest_to(place_of(address)).address)

    def fields(self, address):
        """By their places within the part."""
        form = self.screen(address).form
        inside = list(form.walk())
        return {dotted(each.node.place[len(form.node.place) :]): each for each in inside}

    @property
    def pack(self):
        return check_draft(self.kind, self.draft)[0]

    @property
    def faults(self):
        return [notice.text for notice in self.screen().faults]

    @property
    def text(self):
        return text_of(self.kind, self.draft, self.original)


def parts_of(editing):
    return [part for section in sections_of(editing.root) for part in section.parts]


def any_edit_of(field, lots):
    """A verb and its text, among those that the form offers for the field. None if it has none."""
    shape, place = field.node.shape, field.node.place
    verbs = ["set"] * 4 if shape.has_a_control else []
    if field.can_be_removed:
        verbs.append("remove")
    if place and isinstance(place[-1], int):
        verbs.append("earlier")
    if field.has_room if shape.kind == "list" else shape.form and field.is_absent and not verbs:
        verbs.append("add")
    typed = lots.choice([*field.choices] or ["", "2", "3", "-1", "É <b>\"x'\\", "true"])
    return (lots.choice(verbs), typed) if verbs else None


def edit_at_random(editing, field, lots):
    if chosen := any_edit_of(field, lots):
        editing.edit(field.node, *chosen)
