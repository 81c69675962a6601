"""Reading the places in a JSON Schema at which one of several things may stand.

A pack's schema has four sorts of union:

- A *tagged* one is of forms that one key tells apart, as `do` does a game's effects.
- A *shorthand* is a form that may be written as the word of its one required key, its *lead*.
- A *named* form may be written as its name alone, while it holds nothing else. That key is *bare*.
- Any other is of different kinds of value, such as a number or a table.
"""

from typing import Any

Schema = dict[str, Any]
NULL: Schema = {"type": "null"}


def alternatives_of(schema: Schema, forms: dict[str, Schema]) -> list[Schema]:
    """All that a schema allows, with no references or nested unions, and nothing twice."""
    if "$ref" in schema:
        return alternatives_of(forms[schema["$ref"].rpartition("/")[2]], forms)
    if not (members := schema.get("anyOf") or schema.get("oneOf")):
        return [schema]
    found: list[Schema] = []
    for member in members:
        found += [each for each in alternatives_of(member, forms) if each not in found]
    return found


def with_shorthands_folded(alternatives: list[Schema]) -> list[Schema]:
    """Drop each menu of words that only stands for a form, and mark that form with its `lead`."""
    folded = list(alternatives)
    for form in alternatives:
        required = form.get("required", ())
        words = form["properties"][required[0]].get("enum") if len(required) == 1 else None
        if words and (menus := [each for each in folded if each.get("enum") == words]):
            folded[folded.index(form)] = form | {"lead": required[0]}
            folded = [each for each in folded if each not in menus]
    return folded


def with_a_bare_name_folded(alternatives: list[Schema]) -> list[Schema]:
    """Drop the text that only stands for a form's name, and mark that form with its `bare` key."""
    match alternatives:
        case [{"type": "string"} as text, {"required": [key]} as form] if "enum" not in text:
            if form["properties"][key].get("type") == "string":
                return [form | {"bare": key}]
    return alternatives


def tag_of(alternatives: list[Schema]) -> str | None:
    """The key that has a fixed word in each of several forms, or None."""
    every = [each.get("properties", {}) for each in alternatives]
    tags = (key for key in every[0] if all("const" in keys.get(key, ()) for keys in every))
    return next(tags, None) if len(every) > 1 else None


def variants_of(alternatives: list[Schema], tag: str) -> dict[str | None, Schema]:
    """The forms of a tagged union by their word, and under None the form for an unknown word.

    In each, the tag is a menu. Each also has the others' keys, marked as `foreign`, because a draft
    may hold those as faults, and they have to be put aside when the tag changes.
    """
    by_word = {form["properties"][tag]["const"]: form for form in alternatives}
    uses: dict[str, list[Schema]] = {}
    for form in alternatives:
        for key, schema in form["properties"].items():
            uses.setdefault(key, []).append(schema)
    unknown = alternatives[0] | {"properties": {tag: {}}, "required": [tag], "description": ""}

    def variant(form: Schema) -> Schema:
        foreign = {key: {"anyOf": uses[key]} for key in uses if key not in form["properties"]}
        keys = form["properties"] | {tag: {"enum": list(by_word)}} | foreign
        return form | {"properties": keys, "tag": tag, "foreign": frozenset(foreign)}

    return {word: variant(form) for word, form in (by_word | {None: unknown}).items()}
