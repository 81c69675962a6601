"""A pack's JSON Schema, read as the kinds of field that a form has."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Literal, TypeVar

from gamenight.game import Game
from gamenight.hooks.editor import EditorHooks
from gamenight.packs.validation import singular

Kind = Literal["text", "number", "flag", "menu", "fixed", "form", "list", "map"]
_KINDS: dict[str, Kind] = {"integer": "number", "boolean": "flag", "array": "list", "object": "map"}
DEEPEST = 60  # the most keys and positions that a place may have
_Entry = TypeVar("_Entry")


@cache
def shape_of(kind: type[Game]) -> "Shape":
    """The shape of a game's whole pack."""
    schema = kind.pack_form.model_json_schema()
    return Shape(schema, schema.get("$defs", {}), kind.editor(), "", "", True)


def in_plain_words(word: str) -> str:
    """A key or a choice as a label: `face_up` gives `Face up`."""
    return re.sub("[-_]", " ", word).capitalize()


class Shape:
    """What may stand at one place in a pack, and how the editor labels it.

    A *form* is a table with fixed keys, and a *map* is a table whose keys the user chooses. The
    items of a list or a map share its key. `form` is the name of the form's class, or empty.
    """

    def __init__(
        self,
        schema: dict[str, Any],
        forms: dict[str, Any],
        hooks: EditorHooks,
        owner: str,
        key: str,
        is_required: bool,
    ) -> None:
        self.hooks, self.key, self.is_required = hooks, key, is_required
        self._forms, self._owner = forms, owner
        self.default = schema.get("default")
        self.help = self._hook_entry(hooks.help, schema.get("description", ""))
        alternatives = schema.get("anyOf", [schema])
        self.can_be_absent = {"type": "null"} in alternatives
        self._schema: dict[str, Any] = next(
            each for each in alternatives if each != {"type": "null"}
        )
        if "$ref" in self._schema:
            self._schema = forms[self._schema["$ref"].rpartition("/")[2]]
        self.kind = self._kind()
        self.form: str = self._schema["title"] if self.kind == "form" else ""
        self.about: str = self._schema.get("description", "") if self.form else ""
        self.label = self._hook_entry(hooks.labels, in_plain_words(key))
        self.names = self._hook_entry(hooks.references, None)
        self.least: int = self._bound("minimum", "minItems") or 0
        self.most = self._bound("maximum", "maxItems", "maxProperties", "maxLength")

    def _kind(self) -> Kind:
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
    def keys(self) -> dict[str, "Shape"]:
        """The shape of each key of a form."""
        required = self._schema.get("required", ())
        return {
            key: Shape(schema, self._forms, self.hooks, self.form, key, key in required)
            for key, schema in self._schema.get("properties", {}).items()
        }

    @cached_property
    def item(self) -> "Shape":
        """The shape of a list's items, or of a map's values."""
        schema = self._schema["items" if self.kind == "list" else "additionalProperties"]
        item = Shape(schema, self._forms, self.hooks, self._owner, self.key, self.kind == "list")
        item.help = ""
        if self.kind == "map":
            item.names = None  # the names are the map's keys, and not its values
        return item

    @cached_property
    def choices(self) -> dict[str, str]:
        """The label of each choice in a menu."""
        words = self._hook_entry(self.hooks.menus, {})
        return {
            each: words.get(each, in_plain_words(each)) for each in self._schema.get("enum", ())
        }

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
        return f"{self.noun[:1].upper()}{self.noun[1:]} {number + 1}"
