"""A pack's JSON Schema, read as the kinds of field that a form has."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Literal, NamedTuple, TypeVar
from zlib import crc32

from gamenight.common.text import capitalised
from gamenight.editor import unions
from gamenight.editor.unions import Schema
from gamenight.game import Game
from gamenight.hooks.editor import EditorHooks
from gamenight.packs.components import Component
from gamenight.packs.validation import singular

Kind = Literal["text", "number", "flag", "menu", "fixed", "form", "list", "map", "union"]
_KINDS: dict[str, Kind] = {"integer": "number", "boolean": "flag", "array": "list", "object": "map"}
DEEPEST = 60  # the most keys and positions that a place may have
PICTURE_KEY, WORDING_KEY = "image", "wording"
_Entry = TypeVar("_Entry")


class _Source(NamedTuple):
    """What all the shapes of one game share."""

    forms: dict[str, Schema]
    hooks: EditorHooks
    # Forms may hold themselves, so each one's keys are made once, however deep it stands.
    keys_by_form: dict[tuple[str, frozenset[str]], dict[str, "Shape"]]


@cache
def shape_of(kind: type[Game]) -> "Shape":
    """The shape of a game's whole pack."""
    return shape_from(kind.pack_form.model_json_schema(), kind.editor())


def shape_from(schema: Schema, hooks: EditorHooks) -> "Shape":
    return Shape(schema, _Source(schema.get("$defs", {}), hooks, {}), "", "", True)


@cache
def _picture_schema() -> Schema:
    """A game may have an `image` of its own, which is no component's picture."""
    schema: Schema = Component.model_json_schema()["properties"][PICTURE_KEY]
    return schema


def in_plain_words(word: str) -> str:
    """A key or a choice as a label: `face_up` gives `Face up`."""
    return re.sub("[-_]", " ", word).capitalize()


class Shape:
    """What may stand at one place in a pack, and how the editor labels it.

    A *form* is a table with fixed keys, and a *map* is a table whose keys the user chooses. The
    items of a list or a map share its key. `form` is the name of the form's class, or empty.

    A *union* is several shapes, of which `fitting` picks one by the value. See unions.py.
    """

    def __init__(
        self, schema: Schema, source: _Source, owner: str, key: str, is_required: bool
    ) -> None:
        self.hooks, self.key, self.is_required = source.hooks, key, is_required
        self._source, self._owner = source, owner
        self.default = schema.get("default")
        self.help = self._hook_entry(self.hooks.help, schema.get("description", ""))
        every = unions.alternatives_of(schema, source.forms)
        self.can_be_absent = unions.NULL in every
        members = unions.with_shorthands_folded([e for e in every if e != unions.NULL])
        self._members = unions.with_a_bare_name_folded(members)
        self._schema = self._members[0] if len(self._members) == 1 else {}
        self.kind = self._kind()
        self.form: str = self._schema["title"] if self.kind == "form" else ""
        self.about: str = self._schema.get("description", "") if self.form else ""
        self.label = self._hook_entry(self.hooks.labels, in_plain_words(key))
        self.names = self._hook_entry(self.hooks.references, None)
        self.least: int = self._bound("minimum", "minItems") or 0
        self.most = self._bound("maximum", "maxItems", "maxProperties", "maxLength")
        self.lead: str | None = self._schema.get("lead")
        self.bare: str | None = self._schema.get("bare")
        self.is_a_picture = key == PICTURE_KEY and schema == _picture_schema()
        self.tag: str | None = self._schema.get("tag")
        self.foreign: frozenset[str] = self._schema.get("foreign", frozenset())
        self.kinds: Sequence[Shape] = ()  # if it is one of several kinds of value, all of them

    def _kind(self) -> Kind:
        if len(self._members) > 1:
            return "union"
        if "properties" in self._schema:
            return "form"
        if "const" in self._schema:
            return "fixed"
        if "enum" in self._schema:
            return "menu"
        return _KINDS.get(self._schema.get("type", ""), "text")

    def _hook_entry(self, entries: Mapping[str, _Entry], otherwise: _Entry) -> _Entry:
        """This key's entry in one of the tables of the game's `EditorHooks`."""
        return entries.get(f"{self._owner}.{self.key}", entries.get(self.key, otherwise))

    def _bound(self, *names: str) -> int | None:
        """The first of these JSON Schema limits that is set."""
        return next((self._schema[name] for name in names if name in self._schema), None)

    @property
    def holds_others(self) -> bool:
        """Whether it is a table or a list, and not a single value."""
        return self.kind in ("form", "list", "map")

    @cached_property
    def is_a_component(self) -> bool:
        """Whether it is a form that may have a picture."""
        return PICTURE_KEY in self.keys and self.keys[PICTURE_KEY].is_a_picture

    @cached_property
    def pack_takes_pictures(self) -> bool:
        """Whether any form in the game's pack is a component."""
        every = (form.get("properties", {}) for form in self._source.forms.values())
        return any(keys.get(PICTURE_KEY) == _picture_schema() for keys in every)

    @property
    def has_a_control(self) -> bool:
        """Whether it is typed or chosen in a field of its own, whatever else it holds."""
        return not self.holds_others or bool(self.lead or self.kinds)

    @property
    def is_of_fixed_length(self) -> bool:
        return self.kind == "list" and self.least == self.most

    @property
    def can_be_empty(self) -> bool:
        """Whether it is a list for which having no items is not the same as being left out."""
        return self.kind == "list" and not self.least and (self.is_required or self.can_be_absent)

    @property
    def is_a_tick(self) -> bool:
        """Whether it is an optional flag for which "no" means the same as leaving it out."""
        return self.kind == "flag" and self.key in self.hooks.ticks

    def _member(self, schema: Schema) -> "Shape":
        member = Shape(schema, self._source, self._owner, self.key, self.is_required)
        member.default, member.help = self.default, self.help
        member.can_be_absent, member.names = self.can_be_absent, self.names
        return member

    @cached_property
    def _tag(self) -> str | None:
        return unions.tag_of(self._members)

    @cached_property
    def _variants(self) -> dict[str | None, "Shape"]:
        assert self._tag
        variants = unions.variants_of(self._members, self._tag)
        return {word: self._member(schema) for word, schema in variants.items()}

    @cached_property
    def _kinds(self) -> list["Shape"]:
        kinds = list(map(self._member, self._members))
        for each in kinds:
            each.kinds = kinds
        return kinds

    def fitting(self, value: object) -> "Shape":
        """The shape that a value has here. Only a union has a choice."""
        if self.kind != "union":
            return self
        if self._tag:
            word = value.get(self._tag) if isinstance(value, dict) else None
            return self._variants.get(str(word), self._variants[None])
        alike = [each for each in self._kinds if each.is_laid_out_like(value)] or self._kinds
        if len(alike) == 1:
            return alike[0]
        return max(alike, key=lambda each: (each.accepts(value), each.can_show(value)))

    def is_laid_out_like(self, value: object) -> bool:
        """Whether both are lists, both tables, or both single values."""
        if isinstance(value, list):
            return self.kind == "list"
        return self.kind in ("form", "map") if isinstance(value, dict) else not self.holds_others

    def can_show(self, value: object) -> bool:
        """Whether a form can show a value. A value that is merely wrong can still be shown."""
        shape = self.fitting(value)
        if shape.bare and isinstance(value, str):
            return True
        if value is None or not shape.is_laid_out_like(value):
            return False
        if isinstance(value, dict) and shape.kind == "form":
            keys = shape.keys
            return all(key in keys and keys[key].can_show(each) for key, each in value.items())
        if isinstance(value, dict | list):
            return all(
                map(shape.item.can_show, value.values() if isinstance(value, dict) else value)
            )
        return True

    def accepts(self, value: object) -> bool:
        """Whether a value can be shown, and is a right one if it is a word, a number or a flag."""
        shape = self.fitting(value)
        if not shape.can_show(value):
            return False
        if shape.kind == "number":
            return type(value) is int and (not shape.numbers or value in shape.numbers)
        if shape.kind == "flag":
            return isinstance(value, bool)
        return shape.kind != "menu" or value in shape.choices

    @cached_property
    def numbers(self) -> Sequence[int]:
        """Every number that may stand here, if it has both limits."""
        if self.kind != "number" or self.most is None or "minimum" not in self._schema:
            return ()
        every, barred = range(self.least, self.most + 1), self._schema.get("not", {}).get("const")
        return every if barred is None else [each for each in every if each != barred]

    @cached_property
    def fingerprint(self) -> int:
        """A number that tells this shape from one that allows other values."""
        return crc32(json.dumps(self._members, sort_keys=True).encode())

    @cached_property
    def keys(self) -> dict[str, "Shape"]:
        """The shape of each key of a form."""
        made, required = self._source.keys_by_form, self._schema.get("required", ())
        if (self.form, self.foreign) not in made:
            made[self.form, self.foreign] = {
                key: Shape(schema, self._source, self.form, key, key in required)
                for key, schema in self._schema.get("properties", {}).items()
            }
        return made[self.form, self.foreign]

    @cached_property
    def item(self) -> "Shape":
        """The shape of a list's items, or of a map's values."""
        schema = self._schema.get("items" if self.kind == "list" else "additionalProperties")
        if not isinstance(schema, dict):  # a tuple or a bare dict does not say what it holds
            schema = {}
        item = Shape(schema, self._source, self._owner, self.key, self.kind == "list")
        item.help = ""
        if self.kind == "map":
            item.names = None  # the names are the map's keys, and not its values
        return item

    @cached_property
    def choices(self) -> dict[str, str]:
        """The label of each choice in a menu. A shorthand has those of its lead."""
        if self.lead:
            return self.keys[self.lead].choices
        words = self._hook_entry(self.hooks.menus, {})
        return {
            each: words.get(each, in_plain_words(each)) for each in self._schema.get("enum", ())
        }

    @cached_property
    def headings(self) -> Mapping[str, str]:
        """The heading over each choice in a long menu, in the order in which to list them."""
        if self.lead:
            return self.keys[self.lead].headings
        return self._hook_entry(self.hooks.headings, {})

    @cached_property
    def _item_names(self) -> str | Sequence[str]:
        return self._hook_entry(self.hooks.item_names, ())

    @property
    def noun(self) -> str:
        """What one item of this list is called, such as `card`."""
        if isinstance(self._item_names, str):
            return self._item_names
        return singular(self.key.replace("_", " "))

    def item_label(self, number: int) -> str:
        """The label of a list's item, by its position from 0."""
        if not isinstance(self._item_names, str) and number < len(self._item_names):
            return self._item_names[number]
        return f"{capitalised(self.noun)} {number + 1}"
