"""A part of a draft as the fields of a form, each with its own faults."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gamenight.editor.field_text import NAMED, as_typed, shown_at
from gamenight.editor.nodes import DraftNode, join_address
from gamenight.editor.parts import PackPart
from gamenight.editor.shapes import Shape, as_shown
from gamenight.hooks.editor import Narrowing
from gamenight.packs.schema import Fault

_LONGEST_LINE = 100  # of text; any longer gets a box
_A_WORD_OF_THE_FILE = re.compile(r'"([a-z][a-z_-]*)"|\b([a-z]+_[a-z_]+\b|^[a-z]+(?=:))')
_YES_OR_NO = {"true": "Yes", "false": "No"}


@dataclass
class FormField:
    node: DraftNode
    address: str
    label: str
    kind: str  # a shape's, or "prose" or "tick"
    text: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    inside: list["FormField"] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    can_be_removed: bool = False

    @property
    def id(self) -> str:
        return f"field-{self.address}"

    @property
    def is_absent(self) -> bool:
        return self.node.shape.can_be_absent and self.node.value is None

    @property
    def has_room(self) -> bool:
        most = self.node.shape.most
        return most is None or len(self.inside) < most

    def walk(self) -> Iterator["FormField"]:
        """The outer ones first."""
        queue = [self]
        for each in queue:  # which grows
            queue += each.inside
            yield each


def form_for(part: PackPart, faults: Iterable[Fault]) -> FormField:
    form = _field(part.node, part.address, part.title, Narrowing(), part)
    form.can_be_removed = False
    by_place = {each.node.place: each for each in form.walk()}
    for place, message in faults:
        if part.holds(place):
            around = next(
                by_place[place[:n]] for n in range(len(place), -1, -1) if place[:n] in by_place
            )
            _at_fault(around, message).faults.append(in_the_forms_words(around.node, message))
    return form


def _field(
    node: DraftNode, address: str, label: str, outer: Narrowing, part: PackPart
) -> FormField:
    shape, value = node.shape, node.value
    made = FormField(node, address, label, shape.kind, shown_at(node))
    is_needed = shape.is_required or shape.key in outer.needed
    if shape.kind == "form":
        made.can_be_removed = shape.can_be_absent and not is_needed
        made.inside = [] if made.is_absent else _keys_of(node, address, part)
    elif shape.kind == "list":
        for at, (id, item) in enumerate(node.by_identity().items()):
            name = shape.item_label(at)
            made.inside.append(_field(item, join_address(address, id), name, Narrowing(), part))
            made.inside[-1].can_be_removed = len(value) > (shape.least if is_needed else 0)
    elif shape.kind == "map":
        names = node.names_by_identity() if shape.names else {}
        for id, row in node.by_identity().items():
            name = as_shown(names[id]).strip() or "No name" if id in names else str(row.place[-1])
            made.inside.append(_field(row, join_address(address, id), name, Narrowing(), part))
    elif shape.kind == "flag" and not shape.can_be_absent and not isinstance(value, str):
        made.kind, made.text = "tick", made.text or "false"
    elif shape.kind in ("menu", "flag") or shape.names:
        _make_a_menu(made, outer, is_needed)
    elif shape.kind == "text" and (shape.most or 0) > _LONGEST_LINE:
        made.kind = "prose"
    return made


def _keys_of(form: DraftNode, address: str, part: PackPart) -> list[FormField]:
    """Single values come first, and what is needed before what is optional."""
    narrowing = form.narrowing()
    fields = [
        _field(node, join_address(address, key), label, narrowing, part)
        for key, node in form.by_identity().items()
        for label in [narrowing.labels.get(key, node.shape.label)]
        if part.holds(node.place) and node.shape.kind != "fixed"
    ]

    def order(each: FormField) -> tuple[bool, ...]:
        shape = each.node.shape
        is_optional = not shape.is_required and shape.key not in narrowing.needed
        is_an_amount = each.kind == "number" and not is_optional
        return (
            shape.holds_others,
            each.kind == "prose",
            is_optional,
            each.kind == "tick",
            is_an_amount,
        )

    return sorted(fields, key=order)


def _make_a_menu(made: FormField, outer: Narrowing, is_needed: bool) -> None:
    shape, made.kind = made.node.shape, "menu"
    if shape.names:
        names = made.node.names_by_identity().items()
        choices = {NAMED + id: as_shown(name) for id, name in names if name.strip()}
        if made.text.startswith(NAMED):
            choices.setdefault(made.text, "No name")
    else:
        words = _YES_OR_NO if shape.kind == "flag" else shape.choices
        among = outer.choices.get(shape.key, words)
        choices = {word: label for word, label in words.items() if word in among}
    blank = {"": "—"} if shape.can_be_absent and not is_needed else {}
    made.choices = blank | choices
    made.choices.setdefault(made.text, shape.choices.get(made.text, made.text or "Choose"))


def _chosen(menu: FormField) -> str:
    return as_typed(menu.node.value) if menu.node.shape.names else menu.text


def _at_fault(around: FormField, message: str) -> FormField:
    """A fault of a whole form goes beside the first field that it speaks of."""
    fields = [each for each in around.walk() if each is not around]
    words = _A_WORD_OF_THE_FILE.findall(message) if around.kind == "form" else []
    blank = {each.node.shape.key for each in around.inside if each.node.value is None}
    for quoted, bare in sorted(
        words, key=lambda word: word[0] not in blank or "needs" not in message
    ):
        by_value = (
            each for each in fields if each.kind == "menu" and _chosen(each) == quoted != ""
        )
        by_key = (each for each in around.inside if each.node.shape.key == (quoted or bare))
        if found := next(by_value, None) or next(by_key, None):
            return found
    return around


def in_the_forms_words(node: DraftNode, message: str) -> str:
    """A fault names keys and choices as a file spells them."""

    def reworded(found: re.Match[str]) -> str:
        words = _words_for(found[1] or found[2], node) if node.shape.kind != "text" else None
        return f"“{words}”" if words else found[0]

    message = re.sub(r", as in \[.*?\]", "", _A_WORD_OF_THE_FILE.sub(reworded, message))
    return message[:1].upper() + message[1:]


def _words_for(word: str, node: DraftNode) -> str | None:
    form = next(each for each in node.up_to_root() if each.shape.form)
    inside = list(form.walk()) if form.place else []
    for each in inside:
        if each.value == word and each.shape.choices:
            return each.shape.choices.get(word)
    if word in form.shape.keys:
        return form.narrowing().labels.get(word, form.shape.keys[word].label)
    shapes: list[Shape] = [shape for each in inside for shape in each.shape.keys.values()]
    by_choice = (shape.choices[word] for shape in shapes if word in shape.choices)
    return next(by_choice, None) or next((s.label for s in shapes if s.key == word), None)
