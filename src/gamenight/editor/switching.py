"""Setting the menu of a union or a shorthand, whose choices may each stand for a whole table.

A table that gives way to another choice is kept in the notes, and returns when it is chosen again.
"""

from gamenight.editor.field_text import field_text, kind_text, value_from
from gamenight.editor.hidden_values import adjusting_the_form
from gamenight.editor.new_values import fill_by_its_shape
from gamenight.editor.nodes import DraftNode
from gamenight.editor.notes import HiddenValue, Notes
from gamenight.editor.shapes import Shape


def switch(node: DraftNode, typed: str) -> None:
    """Choose a kind of value, a shorthand's lead, a single value, or nothing."""
    if typed == field_text(node):
        return
    kinds = node.shape.kinds or [node.shape]
    kind = next((each for each in node.shape.kinds if kind_text(each) == typed), None)
    shorthand = next((each for each in kinds if each.lead and typed in each.choices), None)
    if kind:
        _change_the_kind(node, kind)
    elif shorthand:
        _set_the_lead(node, shorthand, typed)
    elif node.shape.lead and typed.strip():  # an unknown word, which is then shown as a fault
        _set_the_lead(node, node.shape, typed)
    else:
        value = value_from(node, typed)
        _put_aside(node)
        if value is None:
            node.remove()
        else:
            node.put(value)


def _change_the_kind(node: DraftNode, kind: Shape) -> None:
    single = node.value
    _put_aside(node)
    if _bring_back(node, kind):
        return
    if kind.kind == "list" and kind.item.kind == "menu" and kind.item.accepts(single):
        node.put([single])  # the list starts with what was chosen
    else:
        fill_by_its_shape(node._replace(declared=kind))


def _set_the_lead(node: DraftNode, shorthand: Shape, word: str) -> None:
    assert shorthand.lead
    if node.value is None or node.shape is not shorthand:
        _put_aside(node)
        if not _bring_back(node, shorthand):
            node.put({shorthand.lead: word})
    lead = node.child(shorthand.lead)
    with adjusting_the_form(lead):
        lead.put(word)


def _name_of(shape: Shape) -> str:
    return shape.form or kind_text(shape)


def _put_aside(node: DraftNode) -> None:
    if node.value is not None:
        notes = node.notes
        inside = Notes(keys=notes.keys, items=notes.items)
        notes.other_kinds[_name_of(node.shape)] = HiddenValue(node.value, inside)


def _bring_back(node: DraftNode, shape: Shape) -> bool:
    """Put back the value of this shape that last stood here, if there was one."""
    earlier = node.notes.other_kinds.pop(_name_of(shape), None)
    if earlier is None or not shape.can_show(earlier.value):
        return False
    node.put(earlier.value)
    node.notes.keys, node.notes.items = earlier.notes.keys, earlier.notes.items
    return True
