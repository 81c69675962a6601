"""Changing the values in a pack's TOML, while its comments, spellings and layout stay as typed."""

import codecs
import json
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any

import tomlkit
from tomlkit import items
from tomlkit.exceptions import TOMLKitError

from gamenight.packs.schema import as_key

_Data = dict[str, Any]


def rewritten(text: str, before: _Data, after: _Data, items_can_move: bool = True) -> str | None:
    """Write into the text whatever differs between `before` and `after`.

    `before` is what the text says, with its keys in their plain spellings. It may also hold
    defaults that the text leaves out. Unless `items_can_move`, each item of a list is changed
    where it stands.

    Return None for a layout that tomlkit cannot edit, such as a list of tables that other tables
    interrupt.
    """
    if not text.endswith("\n"):  # tomlkit would run a new block on from the last line
        ended = rewritten(f"{text}\n", before, after, items_can_move)
        return None if ended is None else ended.rstrip("\r\n")
    rewriter = _Rewriter(items_can_move)
    with suppress(ValueError, LookupError, TypeError, TOMLKitError):
        # The same changes to plain data show whether tomlkit has made them correctly.
        expected, document = tomllib.loads(text), tomlkit.parse(text)
        rewriter.update_table(expected, before, after)
        rewriter.update_table(document, before, after)
        new_text = tomlkit.dumps(document)
        if tomllib.loads(new_text) == expected:
            return new_text
    return None


class _Rewriter:
    """Applies the differences between two values to what was typed: tomlkit's items, or data."""

    def __init__(self, items_can_move: bool) -> None:
        self._items_can_move = items_can_move

    def update_table(self, typed: _Data, before: _Data, after: _Data) -> None:
        spellings = {as_key(key): key for key in typed} | {key: key for key in typed}

        def as_typed(key: str) -> str:
            return spellings.get(key) or spellings.get(as_key(key), key)

        for key in before.keys() - after.keys():
            _hand_back_trailing_comments(typed, as_typed(key))
            del typed[as_typed(key)]
        for key, value in after.items():
            if key in before:
                self._update(typed, as_typed(key), before[key], value)
            else:
                typed[key] = _inline(value)

    def _update(self, holder: Any, key: str | int, before: object, after: object) -> None:  # noqa: ANN401
        if before == after and type(before) is type(after):
            return
        if isinstance(key, str) and key not in holder:  # the text leaves it to its default
            if not isinstance(before, dict):
                holder[key] = _inline(after)
                return
            holder[key] = tomlkit.inline_table()
        typed = holder[key]
        match before, after:
            case dict(old), dict(new) if isinstance(typed, dict):
                with _keeping_trailing_comments(typed):
                    self.update_table(typed, old, new)
            case list(old_items), list(new_items) if new_items and isinstance(typed, list):
                with _keeping_trailing_comments(typed):
                    self._update_list(typed, old_items, new_items)
            case [old_item], [new_item] if type(old_item) is type(new_item):
                # It is a list of one that was typed without its brackets, and it stays so.
                self._update(holder, key, old_item, new_item)
            case _:
                _hand_back_trailing_comments(holder, key)
                holder[key] = _inline(after)

    def _update_list(self, typed: list[Any], before: list[Any], after: list[Any]) -> None:
        # From the end, so that removing and inserting moves nothing that is still to be done.
        for old, new in reversed(self._stretches(before, after)):
            paired = min(len(old), len(new))
            for was, now in zip(old, new, strict=False):
                self._update(typed, was, before[was], after[now])
            for was in reversed(old[paired:]):
                del typed[was]
            for now in reversed(new[paired:]):
                item = _block(after[now]) if isinstance(typed, items.AoT) else _inline(after[now])
                typed.insert(old.start + paired, item)

    def _stretches(self, before: list[Any], after: list[Any]) -> list[tuple[range, range]]:
        """Cut both lists into stretches of positions that correspond."""
        if not self._items_can_move:
            return [(range(len(before)), range(len(after)))]
        old = [json.dumps(each, sort_keys=True) for each in before]
        new = [json.dumps(each, sort_keys=True) for each in after]
        opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        return [(range(start, stop), range(first, last)) for _, start, stop, first, last in opcodes]


def _inline(value: object) -> object:
    """A value as tomlkit writes it on one line."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items() if each is not None})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _block(value: _Data) -> items.Table:
    """A table as tomlkit writes it under a `[[heading]]`."""
    table = tomlkit.table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table


@contextmanager
def _keeping_trailing_comments(item: object) -> Iterator[None]:
    """Keep at an item's end the comments above the next block, which tomlkit counts as its own."""
    comments, body = [], _last_body(item)
    while body and body[-1][0] is None and not isinstance(body[-1][1], items.Null):
        comments.append(body.pop())
    yield
    _last_body(item).extend(reversed(comments))


def _hand_back_trailing_comments(holder: object, key: str | int) -> None:
    """Before a list's blocks go, give the comments above the next block to the one before them."""
    if not (isinstance(holder, tomlkit.TOMLDocument) and isinstance(key, str)):
        return
    going = holder.item(key)
    earlier: list[Any] = []
    for _, item in holder.body:
        if item is going:
            break
        earlier = _last_body(item) or earlier
    comments = takewhile(lambda entry: entry[0] is None, reversed(_last_body(going)))
    earlier.extend(reversed(list(comments)))


def _last_body(item: object) -> list[Any]:
    """The keys, values and comments of the innermost table with which an item ends."""
    if isinstance(item, items.AoT) and item:
        return _last_body(item[-1])
    if not isinstance(item, items.Table):
        return []
    body = item.value.body
    last = body[-1][1] if body else None
    return _last_body(last) if isinstance(last, items.AoT | items.Table) else body


def encoded_like(original: bytes, text: str) -> bytes:
    """Encode the text with the original's byte-order mark and line ends, even mixed ones."""
    mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
    saved = original.removeprefix(mark).splitlines(keepends=True)
    old_lines = [line.rstrip(b"\r\n") for line in saved]
    old_ends = [line.removeprefix(bare) for line, bare in zip(saved, old_lines, strict=True)]
    usual_end = next((end for end, _ in Counter(old_ends).most_common() if end), b"\n")

    lines = text.encode().splitlines()
    ends = [usual_end] * len(lines)
    for _, old, old_stop, new, new_stop in SequenceMatcher(None, old_lines, lines).get_opcodes():
        for was, now in zip(range(old, old_stop), range(new, new_stop), strict=False):
            ends[now] = old_ends[was] or usual_end
    if saved and not old_ends[-1]:
        ends[-1] = b""
    return mark + b"".join(line + end for line, end in zip(lines, ends, strict=True))
