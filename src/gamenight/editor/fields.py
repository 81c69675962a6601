"""A part of a draft as the fields of a form, each with its own faults."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gamenight.editor.parts import Part
from gamenight.editor.shapes import Shape, as_shown
from gamenight.editor.spots import Spot, meant
from gamenight.engine.schema import Fault
from gamenight.engine.workshop import Narrowing

_LONGEST_LINE = 100  # of text; any longer gets a box
_A_WORD_OF_THE_FILE = re.compile(r'"([a-z][a-z_-]*)"|\b([a-z]+_[a-z_]+\b|^[a-z]+(?=:))')
_YES_OR_NO = {"true": "Yes", "false": "No"}


@dataclass
class Field:
    spot: Spot
    id: str
    label: str
    kind: str  # a shape's, or "prose" or "tick"
    text: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    inside: list["Field"] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    can_be_removed: bool = False

    @property
    def place(self) -> str:
        return json.dumps(self.spot.place)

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
    form = _field(part.spot, "field", part.title, Narrowing(), part)
    form.can_be_removed = False
    by_place = {each.spot.place: each for each in form.and_all_inside()}
    for place, message in faults:
        if part.holds(place):
            around = next(
                by_place[place[:n]] for n in range(len(place), -1, -1) if place[:n] in by_place
            )
            _at_fault(around, message).faults.append(in_the_forms_words(around.spot, message))
    return form


def _field(spot: Spot, id: str, label: str, outer: Narrowing, part: Part) -> Field:
    shape, value = spot.shape, spot.value
    made = Field(spot, id, label, shape.kind, "" if value is None else _as_typed(value))
    is_needed = shape.is_required or shape.key in outer.needed
    if shape.kind == "form":
        made.can_be_removed = shape.can_be_absent and not is_needed
        made.inside = [] if made.is_absent else _keys_of(spot, id, part)
    elif shape.kind == "list":
        for at, item in enumerate(spot.children()):
            made.inside.append(_field(item, f"{id}-{at}", shape.item_label(at), Narrowing(), part))
            made.inside[-1].can_be_removed = len(value) > (shape.least if is_needed else 0)
    elif shape.kind == "map":
        for at, (key, name) in enumerate(_rows_of(spot).items()):
            made.inside.append(_field(spot.child(key), f"{id}-{at}", name, Narrowing(), part))
    elif shape.kind == "flag" and not shape.can_be_absent and not isinstance(value, str):
        made.kind, made.text = "tick", _as_typed(shape.default if value is None else value)
    elif shape.kind in ("menu", "flag") or shape.names:
        _make_a_menu(made, outer, is_needed)
    elif shape.kind == "text" and (shape.most or 0) > _LONGEST_LINE:
        made.kind = "prose"
    return made


def _as_typed(value: object) -> str:
    if isinstance(value, dict | list):
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _keys_of(form: Spot, id: str, part: Part) -> list[Field]:
    """Single values come first, and what is needed before what is optional."""
    narrowing = form.narrowing()
    fields = [
        _field(spot, f"{id}-{key}", narrowing.labels.get(key, spot.shape.label), narrowing, part)
        for key in form.shape.keys
        for spot in [form.child(key)]
        if part.holds(spot.place)
        and (spot.shape.kind != "fixed")
        and (key not in narrowing.unused or spot.value is not None)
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


def _rows_of(spot: Spot) -> dict[str, str]:
    """A row for each name, and for any other key that is there: its key and its label."""
    names, rows = spot.names() if spot.shape.names else [], {}
    keys = {meant(key, names): key for key in spot.value or ()}
    for name in names:
        rows[keys.get(name, name)] = as_shown(name).strip() or "No name"
    return rows | {key: key for key in spot.value or () if key not in rows}


def _make_a_menu(made: Field, outer: Narrowing, is_needed: bool) -> None:
    shape, made.kind = made.spot.shape, "menu"
    if shape.names:
        names = made.spot.names()
        choices = {name: as_shown(name) for name in names if name.strip()}
        made.text = meant(made.text, names) or made.text
    else:
        words = _YES_OR_NO if shape.kind == "flag" else shape.choices
        among = outer.choices.get(shape.key, words)
        choices = {word: label for word, label in words.items() if word in among}
        made.text = made.text or shape.default or ""
    blank = {"": "—"} if shape.can_be_absent and not is_needed else {}
    made.choices = blank | choices
    made.choices.setdefault(made.text, shape.choices.get(made.text, made.text or "Choose"))


def _at_fault(around: Field, message: str) -> Field:
    """A fault of a whole form goes beside the first field that it speaks of."""
    fields = [each for each in around.and_all_inside() if each is not around]
    words = _A_WORD_OF_THE_FILE.findall(message) if around.kind == "form" else []
    blank = {each.spot.shape.key for each in around.inside if each.spot.value is None}
    for quoted, bare in sorted(
        words, key=lambda word: word[0] not in blank or "needs" not in message
    ):
        by_value = (each for each in fields if each.kind == "menu" and each.text == quoted != "")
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
