"""A part of a draft as the fields of a form, each with its own faults."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gamenight.editor.parts import Part
from gamenight.editor.shapes import Shape, as_shown
from gamenight.editor.spots import Spot, joined
from gamenight.editor.typed import NAMED, as_typed, shown_at
from gamenight.hooks.editor import Narrowing
from gamenight.packs.schema import Fault

_LONGEST_LINE = 100  # of text; any longer gets a box
_A_WORD_OF_THE_FILE = re.compile(r'"([a-z][a-z_-]*)"|\b([a-z]+_[a-z_]+\b|^[a-z]+(?=:))')
_YES_OR_NO = {"true": "Yes", "false": "No"}


@dataclass
class Field:
    spot: Spot
    address: str
    label: str
    kind: str  # a shape's, or "prose" or "tick"
    text: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    inside: list["Field"] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    can_be_removed: bool = False

    @property
    def id(self) -> str:
        return f"field-{self.address}"

    @property
    def is_absent(self) -> bool:
        return self.spot.shape.can_be_absent and self.spot.value is None

    @property
    def has_room(self) -> bool:
        most = self.spot.shape.most
        return most is None or len(self.inside) < most

    def and_all_inside(self) -> Iterator["Field"]:
        """The outer ones first."""
        queue = [self]
        for each in queue:  # which grows
            queue += each.inside
            yield each


def form_for(part: Part, faults: Iterable[Fault]) -> Field:
    form = _field(part.spot, part.address, part.title, Narrowing(), part)
    form.can_be_removed = False
    by_place = {each.spot.place: each for each in form.and_all_inside()}
    for place, message in faults:
        if part.holds(place):
            around = next(
                by_place[place[:n]] for n in range(len(place), -1, -1) if place[:n] in by_place
            )
            _at_fault(around, message).faults.append(in_the_forms_words(around.spot, message))
    return form


def _field(spot: Spot, address: str, label: str, outer: Narrowing, part: Part) -> Field:
    shape, value = spot.shape, spot.value
    made = Field(spot, address, label, shape.kind, shown_at(spot))
    is_needed = shape.is_required or shape.key in outer.needed
    if shape.kind == "form":
        made.can_be_removed = shape.can_be_absent and not is_needed
        made.inside = [] if made.is_absent else _keys_of(spot, address, part)
    elif shape.kind == "list":
        for at, (id, item) in enumerate(spot.by_identity().items()):
            name = shape.item_label(at)
            made.inside.append(_field(item, joined(address, id), name, Narrowing(), part))
            made.inside[-1].can_be_removed = len(value) > (shape.least if is_needed else 0)
    elif shape.kind == "map":
        names = spot.names_by_identity() if shape.names else {}
        for id, row in spot.by_identity().items():
            name = as_shown(names[id]).strip() or "No name" if id in names else str(row.place[-1])
            made.inside.append(_field(row, joined(address, id), name, Narrowing(), part))
    elif shape.kind == "flag" and not shape.can_be_absent and not isinstance(value, str):
        made.kind, made.text = "tick", made.text or "false"
    elif shape.kind in ("menu", "flag") or shape.names:
        _make_a_menu(made, outer, is_needed)
    elif shape.kind == "text" and (shape.most or 0) > _LONGEST_LINE:
        made.kind = "prose"
    return made


def _keys_of(form: Spot, address: str, part: Part) -> list[Field]:
    """Single values come first, and what is needed before what is optional."""
    narrowing = form.narrowing()
    fields = [
        _field(spot, joined(address, key), label, narrowing, part)
        for key, spot in form.by_identity().items()
        for label in [narrowing.labels.get(key, spot.shape.label)]
        if part.holds(spot.place) and spot.shape.kind != "fixed"
    ]

    def order(each: Field) -> tuple[bool, ...]:
        shape = each.spot.shape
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


def _make_a_menu(made: Field, outer: Narrowing, is_needed: bool) -> None:
    shape, made.kind = made.spot.shape, "menu"
    if shape.names:
        names = made.spot.names_by_identity().items()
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


def _chosen(menu: Field) -> str:
    return as_typed(menu.spot.value) if menu.spot.shape.names else menu.text


def _at_fault(around: Field, message: str) -> Field:
    """A fault of a whole form goes beside the first field that it speaks of."""
    fields = [each for each in around.and_all_inside() if each is not around]
    words = _A_WORD_OF_THE_FILE.findall(message) if around.kind == "form" else []
    blank = {each.spot.shape.key for each in around.inside if each.spot.value is None}
    for quoted, bare in sorted(
        words, key=lambda word: word[0] not in blank or "needs" not in message
    ):
        by_value = (
            each for each in fields if each.kind == "menu" and _chosen(each) == quoted != ""
        )
        by_key = (each for each in around.inside if each.spot.shape.key == (quoted or bare))
        if found := next(by_value, None) or next(by_key, None):
            return found
    return around


def in_the_forms_words(spot: Spot, message: str) -> str:
    """A fault names keys and choices as a file spells them."""

    def reworded(found: re.Match[str]) -> str:
        words = _words_for(found[1] or found[2], spot) if spot.shape.kind != "text" else None
        return f"“{words}”" if words else found[0]

    message = re.sub(r", as in \[.*?\]", "", _A_WORD_OF_THE_FILE.sub(reworded, message))
    return message[:1].upper() + message[1:]


def _words_for(word: str, spot: Spot) -> str | None:
    form = next(each for each in spot.outwards() if each.shape.form)
    inside = list(form.and_all_inside()) if form.place else []
    for each in inside:
        if each.value == word and each.shape.choices:
            return each.shape.choices.get(word)
    if word in form.shape.keys:
        return form.narrowing().labels.get(word, form.shape.keys[word].label)
    shapes: list[Shape] = [shape for each in inside for shape in each.shape.keys.values()]
    by_choice = (shape.choices[word] for shape in shapes if word in shape.choices)
    return next(by_choice, None) or next((s.label for s in shapes if s.key == word), None)
