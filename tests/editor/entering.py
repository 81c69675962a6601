"""Entering a component as its owner would: only through the fields and buttons that are shown."""

from gamenight.editor.field_text import kind_text
from gamenight.editor.fields import form_for
from gamenight.editor.parts import part_holding, sections_of
from tests.editor.drafts import place_of

_MOST_EDITS = 400


def enter(editing, address, wanted, from_the_menus=True):
    """Edit a part until it holds a table. Unless `from_the_menus`, a menu takes any word."""
    part = part_holding(sections_of(editing.root), place_of(address))
    for _ in range(_MOST_EDITS):
        if part.node.value == wanted:
            return
        edits = list(_edits(form_for(part, []), wanted))
        possible = (
            (field, verb, typed)
            for field, verb, typed in edits
            if not (from_the_menus and field.choices and verb == "set") or typed in field.choices
        )
        field, verb, typed = next(possible, (None, None, None))
        if field is None:
            assert [(field.address, typed) for field, _, typed in edits] == [], "not on offer"
            return
        editing.edit(field.node, verb, typed)
    raise AssertionError(f"{part.node.value} never became {wanted}")


def _edits(field, wanted):
    """Each edit that would bring a field nearer to a value."""
    shape, value = field.node.shape, field.node.value
    if value == wanted or (value is None and wanted == [] and not shape.can_be_empty):
        return
    if field.has_a_control and field.text != (typed := _text_for(field, wanted)):
        yield field, "set", typed
    elif not shape.holds_others:
        return
    elif wanted is None and field.can_be_removed:
        yield field, "remove", ""
    elif value is None:
        yield field, "add", ""
    elif shape.kind == "list":
        yield from _edits_of_a_list(field, wanted or [])
    elif wanted is not None:
        inside = {each.node.place[-1]: each for each in field.inside}
        # Its own keys decide what its lists may hold, and a wording what it needs at all.
        for key in sorted(inside, key=lambda key: inside[key].node.shape.kind == "list"):
            yield from _edits(inside[key], wanted.get(key))


def _edits_of_a_list(field, wanted):
    if len(field.inside) < len(wanted) and field.has_room:
        yield field, "add", ""
    yield from ((each, "remove", "") for each in field.inside[len(wanted) :] if each.can_be_removed)
    for each, item in zip(field.inside, wanted, strict=False):
        yield from _edits(each, item)


def _text_for(field, wanted):
    shape = field.node.declared.fitting(wanted)
    if wanted is None:
        wanted = shape.default if field.kind in ("menu", "tick") else None
    if wanted is None:
        return "false" if field.kind == "tick" else ""
    if shape.lead:
        return wanted[shape.lead]
    if shape.holds_others:
        return kind_text(shape)
    if shape.names:
        return next(text for text, name in field.choices.items() if name == wanted)
    return str(wanted).lower() if isinstance(wanted, bool) else str(wanted)
