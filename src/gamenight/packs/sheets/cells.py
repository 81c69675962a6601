"""How one value is written in a cell, and how a cell is read back."""

import json
import math
import re
from contextlib import suppress
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted, slug, tidy
from gamenight.packs.faults import FaultError
from gamenight.packs.loading import parse_pack
from gamenight.packs.schema import is_deeper_than
from gamenight.packs.sheets.kinds import Kind

LONGEST_CELL = 32_767  # Excel's limit
YES, NO = "yes", "no"  # a spreadsheet would translate TRUE and FALSE into its user's language
_FLAGS = {
    **dict.fromkeys((YES, "y", "true", "on", "1", "x", "\u2713", "\u2714"), True),
    **dict.fromkeys((NO, "n", "false", "off", "0"), False),
}
_FORMULA_SIGNS = "[=+\\-@\uff1d\uff0b\uff0d\uff20]"
_NEEDS_A_GUARD = re.compile(f"'*{_FORMULA_SIGNS}")
_GUARDED = re.compile(f"'+{_FORMULA_SIGNS}")
# Three zeros are left out, since 1.000 is a thousand in much of the world.
_WHOLE = re.compile(r"([+-]?\d{1,18})(?:[.,](?:0{0,2}|0{4,}))?")
_TIMES = re.compile(r"[xX\u00d7] ?(\d{1,18})|(\d{1,18}) ?[xX\u00d7]")  # as cards print it
_DECIMAL = re.compile(r"[+-]?(?:\d{1,18}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d{1,2})?")
_SEPARATOR = re.compile("[,;\n]")
_BARE_KEY = re.compile("[A-Za-z0-9_-]+")
_UNDO_AUTOCORRECT = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u2013\u2212", '"""\'\' --')
_DEEPEST = 200  # past any pack, and well short of Python's limit on recursion
_SPOILT = {
    "date": "the spreadsheet has made a date or a time of this ({text}). "
    "Format the cell as Text, and type it again.",
    "error": "its formula gives the error {text}. Mend the formula, or type the value.",
    "formula": "its formula was saved without a result. "
    "Open the file in a spreadsheet program, and save it again.",
}


class Spoilt(NamedTuple):
    """A cell that no longer says what was typed in it."""

    why: str  # "date", "error" or "formula"
    text: str


Cell = str | int | float | bool | Spoilt


def guarded(text: str) -> str:
    """Text for a CSV file. An apostrophe stops a spreadsheet from running it as a formula."""
    return f"'{text}" if _NEEDS_A_GUARD.match(text) else text


def guarded_if_it_seems_so(text: str) -> str:
    """Text for a workbook, which runs none. Only an apostrophe of its own needs another."""
    return f"'{text}" if _GUARDED.match(text) else text


def text_in(cell: Cell) -> str:
    """A cell as its user sees it, without the apostrophe that `guarded` adds."""
    if isinstance(cell, Spoilt):
        return cell.text
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet keeps
    text = str(cell).strip()
    return text[1:] if _GUARDED.match(text) else text


def written(kind: Kind, value: object) -> str | int | float:
    """A value as its cell holds it. An absent one is empty."""
    if value is None:
        return ""
    if isinstance(value, bool) and kind.is_plain:
        return YES if value else NO
    if isinstance(value, str) and not (kind.sort == "nested" and _looks_like_toml(value)):
        return tidy(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    if isinstance(value, list) and value and kind.item.is_plain:
        words = [str(written(kind.item, each)) for each in value]
        if all(word and word[0] != "[" and not _SEPARATOR.search(word) for word in words):
            return ", ".join(words)
    return _as_toml(value)


def _as_toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    if isinstance(value, dict):
        pairs = [
            f"{key if _BARE_KEY.fullmatch(key) else _as_toml(key)} = {_as_toml(each)}"
            for key, each in value.items()
            if each is not None
        ]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    return json.dumps(value, ensure_ascii=False)  # TOML spells these as JSON does


def read(kind: Kind, cell: Cell) -> Any:  # noqa: ANN401
    """The value in a cell, or None if it is empty. Raises `FaultError`."""
    if isinstance(cell, Spoilt):
        raise FaultError(_SPOILT[cell.why], "spoilt-cell", text=tidy(cell.text))
    text = text_in(cell)
    if not text:
        return None
    if len(text) > LONGEST_CELL:
        raise FaultError(f"over the limit of {LONGEST_CELL:,} characters. Shorten it.", "too-long")
    if kind.sort == "whole" and isinstance(cell, float) and math.isfinite(cell):
        return round(cell) if math.isclose(cell, round(cell), abs_tol=1e-9) else _whole(str(cell))
    if kind.is_plain:
        return _plain(kind, text)
    if kind.sort == "list" and kind.item.is_plain:
        return _plain_list(kind, text)
    if kind.sort == "nested" and not _looks_like_toml(text):
        return tidy(text)
    if (
        kind.is_list_of_tables
        and (key := _only_needed_text(kind.item))
        and not _looks_like_toml(text)
    ):
        return [{key: tidy(word)} for word in _SEPARATOR.split(text) if word.strip()]
    return _nested(kind, text)


def _only_needed_text(table: Kind) -> str | None:
    """The key of a table that needs only one free text, as a road needs only where it leads."""
    match [(key, kind) for key, kind in table.keys.items() if kind.is_required]:
        case [(key, Kind(sort="text", choices=()))] if not table.naming_keys:
            return key
    return None


def _plain(kind: Kind, text: str) -> object:
    if kind.sort == "whole":
        return _whole(text)
    if kind.sort == "decimal":
        if not _DECIMAL.fullmatch(text):
            raise FaultError(f"must be a number, not {quoted(text)}.", "wrong-type")
        return float(text.replace(",", "."))
    if kind.sort == "flag":
        whole = _WHOLE.fullmatch(text)
        flag = _FLAGS.get(whole[1] if whole else text.casefold())
        if flag is None:
            raise FaultError(f'must be "{YES}" or "{NO}", not {quoted(text)}.', "wrong-type")
        return flag
    if text in kind.choices:
        return text
    # A word that is on no menu is left to the pack's own check, which may know it or suggest one.
    return next((each for each in kind.choices if slug(str(each)) == slug(text)), tidy(text))


def _whole(text: str) -> int:
    if whole := _WHOLE.fullmatch(text.translate(_UNDO_AUTOCORRECT)):
        return int(whole[1])
    if times := _TIMES.fullmatch(text):
        return int(times[1] or times[2])
    if "e" in text.lower() and _DECIMAL.fullmatch(text):  # as a narrow column is saved: 3E+00
        number = float(text.replace(",", "."))
        if number.is_integer():
            return int(number)
    raise FaultError(f"must be a whole number, not {quoted(text)}.", "wrong-type")


def _plain_list(kind: Kind, text: str) -> object:
    if text.startswith("["):
        with suppress(FaultError):
            return _unquoted(kind.item, _nested(kind, text))
        text = text.removeprefix("[").removesuffix("]")
    words = _SEPARATOR.split(text)
    if kind.item.sort == "whole":
        words = " ".join(words).split()
    values = [_plain(kind.item, word.strip()) for word in words if word.strip()]
    return values[0] if kind.may_be_bare and len(values) == 1 else values


def _unquoted(item: Kind, values: object) -> object:
    """A list with its numbers as numbers, even those typed between the quotes of a blank."""
    if item.sort != "whole" or not isinstance(values, list):
        return values
    return [_whole(each.strip()) if isinstance(each, str) and each else each for each in values]


def _looks_like_toml(text: str) -> bool:
    is_a_value = _DECIMAL.fullmatch(text) or text in ("true", "false")
    return bool(is_a_value) or "=" in text or text.startswith(("{", "[", '"'))


def _nested(kind: Kind, text: str) -> object:
    """Read inline TOML, whose outermost brackets may be left off."""
    for typed in dict.fromkeys((text, text.translate(_UNDO_AUTOCORRECT))):
        for whole in (typed, f"{{ {typed} }}", f"[{typed}\n]"):
            with suppress(GamenightError):
                found = parse_pack(f"value = {whole}", "")
                if len(found) == 1 and not is_deeper_than(_DEEPEST, found):
                    value = found["value"]
                    return [value] if kind.sort == "list" and isinstance(value, dict) else value
    example = '{ key = "word", other = 2 }'
    raise FaultError(
        f"{quoted(text)} is not inline TOML. Write it like "
        f"{f'[{example}]' if kind.sort == 'list' else example}, and look for text without "
        "quotes, a missing comma or bracket, or a key given twice.",
        "not-toml",
    )
