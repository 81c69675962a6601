"""Changing values in a pack's text, and keeping its comments and its layout."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from gamenight.engine.schema import as_key
from gamenight.lab.values import PackValue, Value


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
