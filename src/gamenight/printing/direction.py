"""Giving right-to-left text in a pack its own direction, wherever it is printed.

A game builds its printed sentences around the pack's names. Unless each name is isolated, the
punctuation at its ends follows the English, and two names that meet change places.
"""

import unicodedata
from typing import cast

from pydantic import BaseModel

from gamenight.packs.schema import Pack

_START = "\N{FIRST STRONG ISOLATE}"
_END = "\N{POP DIRECTIONAL ISOLATE}"


def with_text_isolated(pack: Pack) -> Pack:
    """A copy of the pack in which all text with a right-to-left letter is isolated.

    Names still match one another, since matching ignores these marks as it does punctuation.
    """
    return cast(Pack, _isolated(pack))


def without_isolation(text: str) -> str:
    """The text without the marks that `with_text_isolated` has added."""
    return text.replace(_START, "").replace(_END, "")


def _isolated(value: object) -> object:
    if isinstance(value, BaseModel):
        # It is not validated again, since a pack's own text may not hold these marks.
        fields = {key: _isolated(getattr(value, key)) for key in type(value).model_fields}
        return value.model_construct(value.model_fields_set, **fields)
    if isinstance(value, dict):
        return {_isolated(key): _isolated(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_isolated(each) for each in value]
    if isinstance(value, str) and any(map(_is_right_to_left, value)):
        return f"{_START}{value}{_END}"
    return value


def _is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")
