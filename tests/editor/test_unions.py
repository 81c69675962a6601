"""Any game's pack may have unions, and the editor needs no hook for them."""

from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from gamenight.editor.edits import edit
from gamenight.editor.fields import form_for
from gamenight.editor.nodes import DraftNode
from gamenight.editor.notes import Notes
from gamenight.editor.parts import sections_of
from gamenight.editor.shapes import shape_from
from gamenight.hooks.editor import EditorHooks
from gamenight.packs.schema import Form


class Dice(Form):
    sides: int


class Sword(Form):
    kind: Literal["sword"]
    harm: int | Dice
    weight: int = 1


class Shield(Form):
    kind: Literal["shield"]
    cover: Literal["half", "whole"]
    weight: int = 1


class Armoury(Form):
    items: list[Annotated[Sword | Shield, Field(discriminator="kind")]]


class Smith:
    def __init__(self):
        shape = shape_from(Armoury.model_json_schema(), EditorHooks())
        self.root, self._seeds = DraftNode(shape, {}, Notes()), count()
        edit(self.root.child("items"), "add", "", "first")

    @property
    def fields(self):
        form = form_for(sections_of(self.root)[1].parts[0], [])
        return {field.node.place[-1]: field for field in form.walk()}

    def set(self, key, typed):
        edit(self.fields[key].node, "set", typed, f"{next(self._seeds)}x")
        return Armoury.model_validate(self.root.draft).items[0]


def test_a_tag_is_a_menu_that_decides_the_other_fields():
    smith = Smith()
    assert smith.fields["kind"].choices == {"sword": "Sword", "shield": "Shield"}
    smith.set("harm", "7")
    smith.set("weight", "3")
    assert smith.set("kind", "shield") == Shield(kind="shield", cover="half", weight=3)
    assert "harm" not in smith.fields
    assert smith.set("kind", "sword") == Sword(kind="sword", harm=7, weight=3)


def test_a_typed_number_can_become_a_table_and_back():
    smith = Smith()
    smith.set("harm", "70")
    ((a_table, name),) = smith.fields["harm"].other_kinds.items()
    assert (name, smith.set("harm", a_table).harm) == ("A table", Dice(sides=1))
    smith.set("sides", "20")
    kinds = {name: text for text, name in smith.fields["harm"].choices.items()}
    assert smith.set("harm", kinds["A number"]).harm == 70
    assert smith.set("harm", a_table).harm == Dice(sides=20)
