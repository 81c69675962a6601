"""The right-to-left text in a pack, which needs its own direction in the sentences around it."""

from collections.abc import Callable
from typing import cast

from pydantic import BaseModel

from gamenight.common.direction import has_right_to_left, isolated
from gamenight.packs.schema import Pack


def with_text_isolated(pack: Pack) -> Pack:
    """A copy of the pack in which all text with a right-to-left letter is isolated.

    Names still match one another, since matching ignores these marks as it does punctuation.
    """
    return cast(Pack, _with_each_text(pack, isolated))


def right_to_left_texts(pack: Pack) -> list[str]:
    """Every name or other text in the pack that has a right-to-left letter."""
    texts: list[str] = []

    def note(text: str) -> str:
        texts.append(text)
        return text

    _with_each_text(pack, note)
    return list(filter(has_right_to_left, texts))


def _with_each_text(value: object, change: Callable[[str], str]) -> object:
    if isinstance(value, BaseModel):
        # It is not validated again, since a pack's own text may not hold the isolating marks.
        keys = type(value).model_fields
        fields = {key: _with_each_text(getattr(value, key), change) for key in keys}
        return value.model_construct(value.model_fields_set, **fields)
    if isinstance(value, dict):
        return {_with_each_text(k, change): _with_each_text(v, change) for k, v in value.items()}
    if isinstance(value, list):
        return [_with_each_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
