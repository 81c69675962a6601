"""What a pack's JSON Schema says of each value, as far as a spreadsheet needs to know."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from gamenight.packs.schema import Pack

_Schema = dict[str, Any]
_Sort = Literal["text", "whole", "decimal", "flag", "list", "map", "table", "nested"]
_SORTS: dict[str, _Sort] = {
    "string": "text",
    "integer": "whole",
    "number": "decimal",
    "boolean": "flag",
}
_NAMING_KEYS = ("id", "name")
_DEEPEST = 8  # far below this, a value is written as TOML whatever it holds


@dataclass(frozen=True)
class Kind:
    """What one value may be. It is "nested" if it has several forms, or may hold its own kind."""

    sort: _Sort
    choices: tuple[Any, ...] = ()
    keys: dict[str, "Kind"] = field(default_factory=dict)  # of a table
    items: "Kind | None" = None  # of a list or a map
    most: int | None = None  # items in a list
    is_required: bool = False
    may_be_bare: bool = False  # a list of one needs no brackets, or a table may be only its name
    default: Any = None
    title: str = ""
    description: str = ""

    @property
    def item(self) -> "Kind":
        return self.items or _ANYTHING

    @property
    def is_plain(self) -> bool:
        """Whether it is one word, number or text."""
        return self.sort in _SORTS.values()

    @property
    def is_list_of_tables(self) -> bool:
        return self.sort == "list" and self.item.sort == "table"

    @cached_property
    def naming_keys(self) -> list[str]:
        """The keys by which one such table is told from another."""
        return [
            key
            for key in _NAMING_KEYS
            if key in self.keys and self.keys[key].is_required and self.keys[key].sort == "text"
        ]

    def as_table(self, value: object) -> dict[str, Any]:
        """A table's keys and values, even if it is absent or was written as only its name."""
        if isinstance(value, str) and self.naming_keys:
            return {self.naming_keys[-1]: value}
        return value if isinstance(value, dict) else {}

    def name_of(self, value: object) -> str:
        """What such a table is called, or nothing."""
        table = self.as_table(value)
        return next((str(table[key]) for key in self.naming_keys[::-1] if table.get(key)), "")


_ANYTHING = Kind("nested")


def kind_of(form: type[Pack]) -> Kind:
    schema = form.model_json_schema()
    return _kind(schema, schema.get("$defs", {}), ())


def _kind(schema: _Schema, definitions: _Schema, within: tuple[str, ...]) -> Kind:
    return replace(
        _bare_kind(schema, definitions, within),
        default=schema.get("default"),
        title=schema.get("title", ""),
        description=schema.get("description", ""),
    )


def _bare_kind(schema: _Schema, definitions: _Schema, within: tuple[str, ...]) -> Kind:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if len(within) > _DEEPEST or _holds_itself(name, definitions):
            return Kind("nested")
        return _bare_kind(definitions[name], definitions, (*within, name))
    if "anyOf" in schema:
        options = [each for each in schema["anyOf"] if each.get("type") != "null"]
        return _either([_bare_kind(each, definitions, within) for each in options])
    if "properties" in schema:
        required = schema.get("required", ())
        keys = {
            key: replace(_kind(each, definitions, within), is_required=key in required)
            for key, each in schema["properties"].items()
        }
        return Kind("table", keys=keys)
    if isinstance(schema.get("items"), dict):
        items = _kind(schema["items"], definitions, within)
        return Kind("list", items=items, most=schema.get("maxItems"))
    if isinstance(schema.get("additionalProperties"), dict):
        return Kind("map", items=_kind(schema["additionalProperties"], definitions, within))
    choices = [schema["const"]] if "const" in schema else schema.get("enum", [])
    return Kind(_SORTS.get(str(schema.get("type")), "nested"), tuple(choices))


def _either(options: list[Kind]) -> Kind:
    """The kind of a value that may be any of these."""
    match sorted(options, key=lambda kind: not kind.is_plain):
        case [only]:
            return only
        case [one, several] if several.sort == "list" and several.item.sort == one.sort != "table":
            return replace(several, may_be_bare=True)
        case [name, table] if name.sort == "text" and not name.choices and table.naming_keys:
            return replace(table, may_be_bare=True)
    return Kind("nested")


def _holds_itself(name: str, definitions: _Schema) -> bool:
    """Whether a table may directly hold another of its kind, as a condition holds conditions."""
    return _mentions(definitions[name], f"#/$defs/{name}")


def _mentions(schema: object, reference: str) -> bool:
    if isinstance(schema, dict):
        return any(_mentions(each, reference) for each in schema.values())
    if isinstance(schema, list):
        return any(_mentions(each, reference) for each in schema)
    return schema == reference
