"""The fields of the form in which one part of a draft is edited."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from string import Formatter

from gamenight.common.text import shown_name
from gamenight.editor.fault_text import fault_text
from gamenight.editor.field_text import field_text, fits_in_a_menu, kind_text
from gamenight.editor.menus import NO_NAME, MenuGroup, choices_for, grouped, other_kinds_of
from gamenight.editor.nodes import DraftNode, join_address
from gamenight.editor.parts import PackPart
from gamenight.editor.shapes import PICTURE_KEY, WORDING_KEY
from gamenight.hooks.editor import Narrowing, PictureFrame, Remark, StartingPoint
from gamenight.packs.schema import Fault, Place

_LONGEST_LINE = 100  # text that may be longer gets a box of several lines


@dataclass
class FormField:
    """One field of the form, or a group of fields, as the template draws it.

    It may be both: a menu whose choice has fields of its own.
    """

    node: DraftNode
    address: str
    label: str
    kind: str  # the kind of its shape, or "prose" for long text, "tick" or "picture"
    text: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    inside: list["FormField"] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    can_be_removed: bool = False
    is_rare: bool = False  # it waits behind More for as long as it is empty
    is_a_blank: bool = False  # its control stands in the sentence of the form around it
    generated: str = ""  # for a wording, the rules that the rest of its form gives
    # The rest are for a form.
    sentence: list["str | FormField"] = field(default_factory=list)
    starting_points: Mapping[str, StartingPoint] = field(default_factory=dict)
    remarks: Sequence[Remark] = ()

    @property
    def id(self) -> str:
        """The id of its element on the page."""
        return f"field-{self.address}"

    @property
    def is_absent(self) -> bool:
        """Whether it is optional, and has been left out."""
        return self.node.shape.can_be_absent and self.node.value is None

    @property
    def frame(self) -> PictureFrame | None:
        """The shape to which this picture is cropped, if the game gives one."""
        return self.node.shape.hooks.frames.get(self.node.enclosing_form.shape.form)

    @property
    def has_room(self) -> bool:
        """Whether another item can be added to this list."""
        most = self.node.shape.most
        return most is None or len(self.inside) < most

    @property
    def menu(self) -> list[MenuGroup]:
        return grouped(self.choices, self.node.shape)

    @property
    def other_kinds(self) -> dict[str, str]:
        """The other kinds of value that a typed field may become. A menu lists them itself."""
        shape = self.node.shape
        kinds = {} if self.kind == "menu" else other_kinds_of(shape)
        return {text: name for text, name in kinds.items() if text != kind_text(shape)}

    @property
    def starting_menu(self) -> list[MenuGroup]:
        groups: dict[str, dict[str, str]] = {}
        for word, point in self.starting_points.items():
            groups.setdefault(point.heading, {})[word] = point.label
        return [MenuGroup(*group) for group in groups.items()]

    @property
    def has_a_control(self) -> bool:
        return self.node.shape.has_a_control

    @property
    def is_empty(self) -> bool:
        return self.node.value is None or (
            self.node.value == [] and not self.node.shape.can_be_empty
        )

    @property
    def waits(self) -> bool:
        """Whether it is out of sight until More is pressed."""
        return self.is_rare and self.is_empty and not self.faults

    @property
    def is_folded(self) -> bool:
        """Whether it is a menu with fields of its own, all of which wait behind More."""
        return self.has_a_control and bool(self.inside) and all(each.waits for each in self.inside)

    @property
    def more(self) -> list[str]:
        """The labels of what this form keeps behind its More button."""
        return [each.label for each in self.inside if each.waits or each.is_folded]

    def walk(self) -> Iterator["FormField"]:
        """Yield this field and all those inside it, the outer ones first."""
        queue = [self]
        for each in queue:  # the queue grows as it is read
            queue += each.inside
            yield each


def form_for(part: PackPart, faults: Iterable[Fault], warnings: Iterable[Fault] = ()) -> FormField:
    """Build a part's form, with each fault and warning beside the field that should change."""
    form = _field(part.node, part.address, part.title, Narrowing(), part)
    form.can_be_removed = False
    by_place = {each.node.place: each for each in form.walk()}
    for fault in faults:
        if beside := _field_for(fault, part, by_place):
            beside.faults.append(fault_text(fault, part.node.root))
    for warning in warnings:
        if beside := _field_for(warning, part, by_place):
            beside.warnings.append(fault_text(warning, part.node.root))
    return form


def _field_for(fault: Fault, part: PackPart, by_place: dict[Place, FormField]) -> FormField | None:
    place = (*fault.place, *fault.field)
    if not part.holds(place):
        place = fault.place
    if not part.holds(place):
        return None
    while place not in by_place:  # a fault with no field goes beside the nearest one
        place = place[:-1]
    bare = by_place[place].node.shape.bare  # a name that stands alone has its form's place
    return by_place[(*place, bare) if bare else place]


def _field(
    node: DraftNode, address: str, label: str, outer: Narrowing, part: PackPart
) -> FormField:
    """Build the field for a node. `outer` is what the form around it asks of it."""
    shape, value = node.shape, node.value
    made = FormField(node, address, label, shape.kind, field_text(node))
    is_needed = shape.is_required or shape.key in outer.needed
    if shape.kind == "form":
        made.can_be_removed = shape.can_be_absent and not is_needed and not shape.has_a_control
        if value is not None or not (shape.can_be_absent or shape.has_a_control):
            _fill_the_form(made, part)
    elif shape.kind == "list":
        is_one_thing = shape.is_of_fixed_length or shape.can_be_empty or shape.key in outer.starters
        made.can_be_removed = is_one_thing and shape.can_be_absent and not is_needed
        made.inside = _items_of(node, address, is_needed, part)
    elif shape.kind == "map":
        made.inside = _rows_of(node, address, part)
    is_a_tick = shape.is_a_tick or (shape.kind == "flag" and not shape.can_be_absent)
    if shape.is_a_picture:
        made.kind, made.label = "picture", "Picture"
    elif is_a_tick and not isinstance(value, str) and not shape.kinds:
        made.kind, made.text = "tick", made.text or "false"
    elif _is_a_menu(node, outer):
        made.kind, made.choices = "menu", choices_for(node, outer, is_needed)
    elif shape.kind == "text" and (shape.most or 0) > _LONGEST_LINE:
        made.kind = "prose"
    return made


def _is_a_menu(node: DraftNode, outer: Narrowing) -> bool:
    shape = node.shape
    if shape.holds_others:
        return shape.has_a_control
    if shape.kinds or f"{{{shape.key}}}" in outer.sentence:
        return fits_in_a_menu(shape) or bool(shape.names)
    return shape.kind in ("menu", "flag") or bool(shape.names)


def _items_of(items: DraftNode, address: str, is_needed: bool, part: PackPart) -> list[FormField]:
    """The fields of a list's items."""
    fewest = items.shape.least if is_needed or items.shape.is_of_fixed_length else 0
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
        fields.append(_field(row, join_address(address, id), label or NO_NAME, Narrowing(), part))
    return fields


def _fill_the_form(made: FormField, part: PackPart) -> None:
    """Give a form the fields of its keys, its sentence, its starting points and its remarks."""
    form, shape, narrowing = made.node, made.node.shape, made.node.narrowing()
    fields = {}
    for key, node in form.by_identity().items():
        if part.holds(node.place) and node.shape.kind != "fixed" and key != shape.lead:
            label = narrowing.labels.get(key, node.shape.label)
            fields[key] = _field(node, join_address(made.address, key), label, narrowing, part)
    for words, blank, _, _ in Formatter().parse(narrowing.sentence):
        made.sentence += words.split()
        if blank in fields:
            fields[blank].is_a_blank = True
            made.sentence.append(fields[blank])
    # A board may have a dozen components on it, whose pictures would crowd out their rules.
    rare = (PICTURE_KEY, WORDING_KEY) if shape.is_a_component and form is not part.node else ()
    for key, each in fields.items():
        is_needed = each.node.shape.is_required or key in narrowing.needed
        is_usual = key not in rare if narrowing.usual is None else key in narrowing.usual
        each.is_rare = not (is_usual or is_needed or each.is_a_blank)
    made.inside = sorted(fields.values(), key=lambda each: _rank(each, narrowing))
    asked = shape.form, form.value or {}, form.tables_around()
    made.starting_points = shape.hooks.starting_points(*asked)
    made.remarks = shape.hooks.remarks(*asked)
    if WORDING_KEY in fields:
        with suppress(ValueError):  # there is none while the form has a fault
            fields[WORDING_KEY].generated = shape.hooks.generated_text(*asked)


def _rank(each: FormField, narrowing: Narrowing) -> tuple[int, ...]:
    """Unless the game says otherwise, single values come first, and needed ones before optional."""
    shape, usual = each.node.shape, narrowing.usual
    if usual is not None:
        order = (*usual, *narrowing.first_of_the_rest)
        place = order.index(shape.key) if shape.key in order else len(order)
        return (not each.is_a_blank, each.is_rare, place, not shape.has_a_control)
    is_optional = not shape.is_required and shape.key not in narrowing.needed
    is_an_amount = each.kind == "number" and not is_optional
    return (
        each.is_rare,
        shape.holds_others,
        each.kind == "picture",
        each.kind == "prose",
        is_optional,
        each.kind == "tick",
        is_an_amount,
    )
