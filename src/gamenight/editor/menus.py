"""The choices that a field's menu offers, and their headings."""

from typing import NamedTuple

from gamenight.common.text import shown_name
from gamenight.editor.field_text import NAME_PREFIX, field_text, fits_in_a_menu, kind_text
from gamenight.editor.nodes import DraftNode
from gamenight.editor.shapes import Shape
from gamenight.hooks.editor import Narrowing

NO_NAME = "No name"
_YES_OR_NO = {"true": "Yes", "false": "No"}
_KIND_NAMES = {"number": "A number", "text": "Text", "list": "A list"}
_OTHERS = "Others"


class MenuGroup(NamedTuple):
    """Choices under one heading, which is empty for those that stand above all the headings."""

    heading: str
    choices: dict[str, str]


def choices_for(node: DraftNode, outer: Narrowing, is_needed: bool) -> dict[str, str]:
    """A menu's labels by their values. Its present value is always offered, even if it is wrong."""
    shape, text = node.shape, field_text(node)
    if shape.names:
        names = node.names_by_identity().items()
        every = {NAME_PREFIX + id: shown_name(name) for id, name in names if name.strip()}
        if text.startswith(NAME_PREFIX):
            every.setdefault(text, NO_NAME)
        choices = every
    else:
        every = _every_choice(shape)
        offered = set(every)
        for among in (outer.choices.get(shape.key), outer.offers.get(shape.key)):
            if among is not None:
                offered &= {*map(str, among), *other_kinds_of(shape), text}
        choices = {word: label for word, label in every.items() if word in offered}
    can_be_blank = shape.can_be_absent and not is_needed
    choices = ({"": "—"} if can_be_blank else {}) | choices
    words = outer.words.get(shape.key, {})
    choices = {word: words.get(word, label) for word, label in choices.items()}
    choices.setdefault(text, text or "Choose")
    return choices


def _every_choice(shape: Shape) -> dict[str, str]:
    every: dict[str, str] = {}
    for kind in shape.kinds or [shape]:
        every |= _YES_OR_NO if kind.kind == "flag" else kind.choices
        if fits_in_a_menu(kind):
            every |= {str(n): str(n).replace("-", "\N{MINUS SIGN}") for n in kind.numbers}
    return every | other_kinds_of(shape)


def other_kinds_of(shape: Shape) -> dict[str, str]:
    """The choices for those of a union's kinds whose values a menu cannot list."""
    unlisted = (each for each in shape.kinds if not fits_in_a_menu(each) and not each.lead)
    return {kind_text(each): _kind_name(each) for each in unlisted}


def _kind_name(kind: Shape) -> str:
    if kind.kind == "list" and kind.item.kind == "list":
        return kind.hooks.kind_names.get(kind.key, "Several lists")
    if kind.kind == "list":
        return kind.hooks.kind_names.get(f"{kind.key}[]", _KIND_NAMES["list"])
    plain = _KIND_NAMES.get(kind.kind, "A table")
    return kind.hooks.kind_names.get(kind.form, plain)


def grouped(choices: dict[str, str], shape: Shape) -> list[MenuGroup]:
    """A menu's choices under their headings. Any that the game gives no heading come last."""
    if not shape.headings:
        return [MenuGroup("", choices)]
    groups: dict[str, dict[str, str]] = {"": {}}
    for word in (*shape.headings, *choices):
        if word in choices:
            heading = shape.headings.get(word, _OTHERS if word else "")
            groups.setdefault(heading, {})[word] = choices[word]
    return [MenuGroup(*group) for group in groups.items() if group[1]]
