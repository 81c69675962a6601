"""The fields of the form in which one part of a draft is edited."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gamenight.common.text import shown_name
from gamenight.editor.fault_text import fault_text
from gamenight.editor.field_text import NAME_PREFIX, field_text
from gamenight.editor.nodes import DraftNode, join_address
from gamenight.editor.parts import PackPart
from gamenight.hooks.editor import Narrowing
from gamenight.packs.schema import Fault

_LONGEST_LINE = 100  # text that may be longer gets a box of several lines
_NO_NAME = "No name"
_YES_OR_NO = {"true": "Yes", "false": "No"}


@dataclass
class FormField:
    """One field of the form, or a group of fields, as the template draws it."""

    node: DraftNode
    address: str
    label: str
    kind: str  # the kind of its shape, or "prose" for long text, or "tick" for a checkbox
    text: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    inside: list["FormField"] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    can_be_removed: bool = False

    @property
    def id(self) -> str:
        """The id of its element on the page."""
        return f"field-{self.address}"

    @property
    def is_absent(self) -> bool:
        """Whether it is optional, and has been left out."""
        return self.node.shape.can_be_absent and self.node.value is None

    @property
    def has_room(self) -> bool:
        """Whether another item can be added to this list."""
        most = self.node.shape.most
        return most is None or len(self.inside) < most

    def walk(self) -> Iterator["FormField"]:
        """Yield this field and all those inside it, the outer ones first."""
        queue = [self]
        for each in queue:  # the queue grows as it is read
            queue += each.inside
            yield each


def form_for(part: PackPart, faults: Iterable[Fault]) -> FormField:
    """Build a part's form, with each of its faults beside the field that should change."""
    form = _field(part.node, part.address, part.title, Narrowing(), part)
    form.can_be_removed = False
    by_place = {each.node.place: each for each in form.walk()}
    for fault in faults:
        place = (*fault.place, *fault.field)
        if not part.holds(place):
            place = fault.place
        if part.holds(place):
            while place not in by_place:  # a fault with no field goes beside the nearest one
                place = place[:-1]
            by_place[place].faults.append(fault_text(fault, part.node.root))
    return form


def _field(
    node: DraftNode, address: str, label: str, outer: Narrowing, part: PackPart
) -> FormField:
    """Build the field for a node. `outer` is what the form around it asks of it."""
    shape, value = node.shape, node.value
    made = FormField(node, address, label, shape.kind, field_text(node))
    is_needed = shape.is_required or shape.key in outer.needed
    if shape.kind == "form":
        made.can_be_removed = shape.can_be_absent and not is_needed
        made.inside = [] if made.is_absent else _keys_of(node, address, part)
    elif shape.kind == "list":
        made.inside = _items_of(node, address, is_needed, part)
    elif shape.kind == "map":
        made.inside = _rows_of(node, address, part)
    elif shape.kind == "flag" and not shape.can_be_absent and not isinstance(value, str):
        made.kind, made.text = "tick", made.text or "false"
    elif shape.kind in ("menu", "flag") or shape.names:
        _make_a_menu(made, outer, is_needed)
    elif shape.kind == "text" and (shape.most or 0) > _LONGEST_LINE:
        made.kind = "prose"
    return made


def _items_of(items: DraftNode, address: str, is_needed: bool, part: PackPart) -> list[FormField]:
    """The fields of a list's items."""
    fewest = items.shape.least if is_needed else 0
    fields = []
    for at, (id, item) in enumerate(items.by_identity().items()):
        label = items.shape.item_label(at)
        fields.append(_field(item, join_address(address, id), label, Narrowing(), part))
        fields[-1].can_be_removed = len(items.value) > fewest
    return fields


def _rows_of(rows: DraftNode, address: str, part: PackPart) -> list[FormField]:
    """The fields of a map's rows, each labelled with the name that is its key."""
    names = rows.names_by_identity() if rows.shape.names else {}
    fields = []
    for id, row in rows.by_identity().items():
        label = shown_name(names[id]).strip() if id in names else str(row.place[-1])
        fields.append(_field(row, join_address(address, id), label or _NO_NAME, Narrowing(), part))
    return fields


def _keys_of(form: DraftNode, address: str, part: PackPart) -> list[FormField]:
    """The fields of a form's keys. Single values come first, and needed ones before optional."""
    narrowing = form.narrowing()
    fields = []
    for key, node in form.by_identity().items():
        if part.holds(node.place) and node.shape.kind != "fixed":
            label = narrowing.labels.get(key, node.shape.label)
            fields.append(_field(node, join_address(address, key), label, narrowing, part))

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
    """Turn a field into a menu. Its present value is always offered, even if it is wrong."""
    shape, made.kind = made.node.shape, "menu"
    if shape.names:
        names = made.node.names_by_identity().items()
        choices = {NAME_PREFIX + id: shown_name(name) for id, name in names if name.strip()}
        if made.text.startswith(NAME_PREFIX):
            choices.setdefault(made.text, _NO_NAME)
    else:
        words = _YES_OR_NO if shape.kind == "flag" else shape.choices
        among = outer.choices.get(shape.key, words)
        choices = {word: label for word, label in words.items() if word in among}
    blank = {"": "—"} if shape.can_be_absent and not is_needed else {}
    made.choices = blank | choices
    made.choices.setdefault(made.text, shape.choices.get(made.text, made.text or "Choose"))
