"""Reading a draft from a pack's TOML, and writing it back with the comments kept."""

from contextlib import suppress
from functools import cache
from typing import Any

import tomlkit

from gamenight.common.errors import GamenightError
from gamenight.common.text import slug, tidy
from gamenight.editor.shapes import DEEPEST, Shape, shape_of
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.loading import parse_pack
from gamenight.packs.rewriting import rewritten
from gamenight.packs.schema import Draft, as_key
from gamenight.plugins.pack_files import pack_from


class _WrongLayout(Exception):
    """No form could show this value. It may be a list where a number should be, for example."""


def draft_from(kind: type[Game], text: str, source: str) -> Table:
    """Read a draft. A wrong value is kept for the editor to show, but a wrong layout is refused."""
    data = parse_pack(text, source)
    try:
        pack = pack_from(data, source, kind)
        return pack.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    except GamenightError:
        with suppress(_WrongLayout):
            if Draft(data)["game"].word == kind.id:
                return dict(_normalised(shape_of(kind), data, 0))
        raise


@cache
def shipped_draft(kind: type[Game]) -> Table:
    """The draft of the pack that a game comes with. It is shared, so never change it."""
    return draft_from(kind, kind.shipped_pack_text(), "")


def text_of(kind: type[Game], draft: Table, original: str) -> str:
    """The draft as TOML. Where it can be, only what differs from the original is written afresh."""
    try:
        before = draft_from(kind, original, "")
    except GamenightError:  # it was damaged where it is stored, which costs only its comments
        return tomlkit.dumps(draft)
    if before == draft:
        return original
    return rewritten(original, before, draft) or tomlkit.dumps(draft)


def is_a_draft(kind: type[Game], data: Table) -> bool:
    """Whether the editor can show some data, whatever faults its values have."""
    with suppress(_WrongLayout):
        _normalised(shape_of(kind), data, 0)
        return shape_of(kind).can_show(data)
    return False


def _normalised(shape: Shape, value: Any, depth: int) -> Any:  # noqa: ANN401
    """A value from a pack that has faults, with its keys and choices in their plain spellings."""
    shape = shape.fitting(_with_plain_words(value))
    if shape.bare and isinstance(value, str):
        return tidy(value)
    if shape.lead and isinstance(value, str):
        value = {shape.lead: value}
    if shape.kind == "list" and type(value) in (dict, int):  # typed without its brackets
        value = [value]
    if depth > DEEPEST or not _can_be_shown(shape, value):
        raise _WrongLayout
    match shape.kind:
        case "list":
            return [_normalised(shape.item, each, depth + 1) for each in value]
        case "map":
            return {key: _normalised(shape.item, each, depth + 1) for key, each in value.items()}
        case "form":
            table = {as_key(key): each for key, each in value.items()}
            if len(table) < len(value) or not table.keys() <= shape.keys.keys():
                raise _WrongLayout
            return {k: _normalised(shape.keys[k], each, depth + 1) for k, each in table.items()}
        case "fixed":
            return slug(str(value))
        case "menu" if slug(str(value)) in shape.choices:
            return slug(str(value))
        case "number" if type(value) is int:
            return value
        case "flag" if type(value) is bool:
            return value
    return tidy(str(value))


def _with_plain_words(value: object) -> object:
    """A table with its own keys and words in plain spellings, by which a union can tell it."""
    if not isinstance(value, dict):
        return value
    return {as_key(k): slug(each) if isinstance(each, str) else each for k, each in value.items()}


def _can_be_shown(shape: Shape, value: object) -> bool:
    if not shape.holds_others:
        return isinstance(value, int | float | str)
    if not isinstance(value, list | dict) or isinstance(value, list) != (shape.kind == "list"):
        return False
    return not shape.most or len(value) <= shape.most
