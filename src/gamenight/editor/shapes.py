"""A pack's JSON Schema, read as the kinds of field that a form has."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Literal, TypeVar

from gamenight.common.text import titled
from gamenight.game import Game
from gamenight.hooks.editor import EditorHooks

Kind = Literal["text", "number", "flag", "menu", "fixed", "form", "list", "map"]
_KINDS: dict[str, Kind] = {"integer": "number", "boolean": "flag", "array": "list", "object": "map"}
DEEPEST = 60  # keys in a place
_Entry = TypeVar("_Entry")


@cache
def shape_of(kind: type[Game]) -> "Shape":
    schema = kind.pack_form.model_json_schema()
    return Shape(schema, schema.get("$defs", {}), kind.editor(), "", "", True)


def in_plain_words(word: str) -> str:
    return re.sub("[-_]", " ", word).capitalize()


def as_shown(name: str) -> str:
    """A name in small letters is shown at the table as a heading."""
    return titled(name) if name.islower() else name


class Shape:
    """What may stand at one place. The items of a list or a map share its key."""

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
        self.help = self._given(hooks.help, schema.get("description", ""))
        ways = schema.get("anyOf", [schema])
        self.can_be_absent = {"type": "null"} in ways
        self._schema: dict[str, Any] = next(way for way in ways if way != {"type": "null"})
        if "$ref" in self._schema:
            self._schema = forms[self._schema["$ref"].rpartition("/")[2]]
        self.kind = self._kind()
        self.form: str = self._schema["title"] if self.kind == "form" else ""
        self.about: str = self._schema.get("description", "") if self.form else ""
        self.label = self._given(hooks.labels, in_plain_words(key))
        self.names = self._given(hooks.references, None)
        self.least: int = self._bound("minimum", "minItems") or 0
        self.most = self._bound("maximum", "maxItems", "maxProperties", "maxLength")

    def _kind(self) -> Kind:
        if "properties" in self._schema:
            return "form"
        if "const" in self._schema:
            return "fixed"
        return (
            "menu" if "enum" in self._schema else _KINDS.get(self._schema.get("type", ""), "text")
        )

    def _given(self, entries: Mapping[str, _Entry], otherwise: _Entry) -> _Entry:
        return entries.get(f"{self._owner}.{self.key}", entries.get(self.key, otherwise))

    def _bound(self, *names: str) -> int | None:
        return next((self._schema[name] for name in names if name in self._schema), None)

    @property
    def holds_others(self) -> bool:
        return self.kind in ("form", "list", "map")

    @cached_property
    def keys(self) -> dict[str, "Shape"]:
        required = self._schema.get("required", ())
        return {
            key: Shape(schema, self._forms, self.hooks, self.form, key, key in required)
            for key, schema in self._schema.get("properties", {}).items()
        }

    @cached_property
    def item(self) -> "Shape":
        schema = self._schema["items" if self.kind == "list" else "additionalProperties"]
        item = Shape(schema, self._forms, self.hooks, self._owner, self.key, self.kind == "list")
        item.help = ""
        if self.kind == "map":
            item.names = None  # they are its keys
        return item

    @cached_property
    def choices(self) -> dict[str, str]:
        words = self._given(self.hooks.menus, {})
        return {
            each: words.get(each, in_plain_words(each)) for each in self._schema.get("enum", ())
        }

    @cached_property
    def _item_names(self) -> str | Sequence[str]:
        return self._given(self.hooks.item_names, self._singular)

    @property
    def _singular(self) -> str:
        return re.sub("ies$", "y", self.key.replace("_", " ")).removesuffix("s")

    @property
    def noun(self) -> str:
        """For one item of a list."""
        return self._item_names if isinstance(self._item_names, str) else self._singular

    def item_label(self, number: int) -> str:
        if not isinstance(self._item_names, str) and number < len(self._item_names):
            return self._item_names[number]
        return f"{self.noun[:1].upper()}{self.noun[1:]} {number + 1}"
