"""Changing values in a pack's text, and keeping its comments and its layout."""

import codecs
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

import tomlkit

from gamenight.lab.pack_values import PackValue, Value
from gamenight.packs.schema import as_key


def rewritten(text: str, changes: Mapping[PackValue, Value]) -> str:
    document = tomlkit.parse(text)
    for (_, place, now), value in changes.items():
        if value == now:
            continue
        table: Any = {"": document}
        key: str | int = ""
        for step in place:
            if isinstance(step, int) and not isinstance(table[key], list):
                continue  # a list of one, typed without its brackets
            table, key = table[key], step
            if isinstance(step, str):
                key = next((typed for typed in table if as_key(typed) == as_key(step)), step)
                if key not in table and step is not place[-1]:
                    table[key] = tomlkit.inline_table()
        table[key] = value
    return tomlkit.dumps(document)


def saved_like(original: bytes, text: str) -> bytes:
    """With the original's byte-order mark and line ends, even if those are mixed."""
    mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
    saved, lines = original.removeprefix(mark).splitlines(keepends=True), text.encode().splitlines()
    bare = [line.rstrip(b"\r\n") for line in saved]
    ends = [line[len(words) :] for line, words in zip(saved, bare, strict=True)]
    usual = next((end for end, _ in Counter(ends).most_common() if end), b"\n")
    new_ends = [usual] * len(lines)
    for _, old, old_stop, new, new_stop in SequenceMatcher(None, bare, lines).get_opcodes():
        for was, now in zip(range(old, old_stop), range(new, new_stop), strict=False):
            new_ends[now] = ends[was] or usual
    if saved and not ends[-1]:
        new_ends[-1] = b""
    return mark + b"".join(map(bytes.__add__, lines, new_ends))
