"""A draft from a pack's TOML, and back into that TOML with its comments kept."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from functools import cache
from typing import Any

import tomlkit
from tomlkit import items

from gamenight.common.errors import GamenightError
from gamenight.common.text import slug, tidy
from gamenight.editor.shapes import DEEPEST, Shape, shape_of
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.loading import parse_pack
from gamenight.packs.schema import Draft, as_key
from gamenight.plugins.pack_files import pack_from


class _Misshapen(Exception):
    """No form could show it."""


def draft_from(kind: type[Game], text: str, source: str) -> Table:
    """Faults in its values are kept for the editor to show. Any in its layout are refused."""
    data = parse_pack(text, source)
    try:
        pack = pack_from(data, source, kind)
        return pack.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    except GamenightError:
        with suppress(_Misshapen):
            if Draft(data)["game"].word == kind.id:
                return dict(_fitted(shape_of(kind), data, 0))
        raise


@cache
def shipped_draft(kind: type[Game]) -> Table:
    return draft_from(kind, kind.shipped_pack_text(), "")


def _fitted(shape: Shape, value: Any, depth: int) -> Any:  # noqa: ANN401
    if shape.kind == "list" and type(value) in (dict, int):
        return _fitted(shape, [value], depth)
    wanted: Any = (
        list if shape.kind == "list" else dict if shape.holds_others else int | float | str
    )
    if depth > DEEPEST or not isinstance(value, wanted):
        raise _Misshapen
    if shape.holds_others and len(value) > (shape.most or len(value)):
        raise _Misshapen
    match shape.kind:
        case "list":
            return [_fitted(shape.item, each, depth + 1) for each in value]
        case "map":
            return {key: _fitted(shape.item, each, depth + 1) for key, each in value.items()}
        case "form":
            keys = list(map(as_key, value))
            if len(set(keys) & shape.keys.keys()) < len(keys):
                raise _Misshapen
            pairs = zip(keys, value.values(), strict=True)
            return {key: _fitted(shape.keys[key], each, depth + 1) for key, each in pairs}
        case "menu" | "fixed" if slug(str(value)) in shape.choices or shape.kind == "fixed":
            return slug(str(value))
    is_of_its_kind = type(value) is {"number": int, "flag": bool}.get(shape.kind)
    return value if is_of_its_kind else tidy(str(value))


def text_of(kind: type[Game], draft: Table, original: str) -> str:
    """Only what differs from the original is written afresh."""
    try:
        before = draft_from(kind, original, "")
    except GamenightError:  # it was damaged where it is stored, which costs only its comments
        return tomlkit.dumps(draft)
    if before == draft:
        return original
    wanted = tomllib.loads(original)
    _follow_table(wanted, before, draft)
    # tomlkit cannot edit every layout, such as a list of tables that other tables interrupt.
    with suppress(ValueError, LookupError, TypeError, tomlkit.exceptions.TOMLKitError):
        document = tomlkit.parse(original)
        _follow_table(document, before, draft)
        if tomllib.loads(text := tomlkit.dumps(document)) == wanted:
            return text
    return tomlkit.dumps(draft)


def _follow(within: Any, key: str | int, before: object, after: object) -> None:  # noqa: ANN401
    if before == after and type(before) is type(after):
        return
    typed = None if before is None else within[key]
    if isinstance(typed, dict) and isinstance(before, dict) and isinstance(after, dict):
        with _keeping_what_follows(typed):
            _follow_table(typed, before, after)
    elif isinstance(typed, list) and isinstance(before, list) and isinstance(after, list) and after:
        with _keeping_what_follows(typed):
            _follow_list(typed, before, after)
    else:
        within[key] = _inline(after)


def _follow_table(table: Any, before: Table, after: Table) -> None:  # noqa: ANN401
    spelt = {as_key(key): key for key in table} | {key: key for key in table}
    for key in before.keys() - after.keys():
        del table[spelt.get(key) or spelt[as_key(key)]]
    for key, value in after.items():
        typed = spelt.get(key) or spelt[as_key(key)] if key in before else key
        _follow(table, typed, before.get(key), value)


def _follow_list(typed: Any, before: list[Any], after: list[Any]) -> None:  # noqa: ANN401
    old, new = ([json.dumps(each, sort_keys=True) for each in side] for side in (before, after))
    stretches = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for _, start, stop, first, last in reversed(stretches):
        paired = min(stop - start, last - first)
        for offset in range(paired):
            _follow(typed, start + offset, before[start + offset], after[first + offset])
        for at in reversed(range(start + paired, stop)):
            del typed[at]
        for value in reversed(after[first + paired : last]):
            is_a_block = isinstance(typed, items.AoT)
            typed.insert(start + paired, _block(value) if is_a_block else _inline(value))


def _inline(value: object) -> object:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _block(value: Table) -> items.Table:
    table = tomlkit.table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table


@contextmanager
def _keeping_what_follows(item: object) -> Iterator[None]:
    """tomlkit counts the comments above the next block as the end of this one."""
    tail, body = [], _last_body(item)
    while body and body[-1][0] is None and not isinstance(body[-1][1], items.Null):
        tail.append(body.pop())
    yield
    _last_body(item).extend(reversed(tail))


def _last_body(item: object) -> list[Any]:
    if isinstance(item, items.AoT) and item:
        return _last_body(item[-1])
    if not isinstance(item, items.Table):
        return []
    body = item.value.body
    last = body[-1][1] if body else None
    return _last_body(last) if isinstance(last, items.AoT | items.Table) else body
