"""The value that a new item or field starts with."""

from collections.abc import Sequence
from copy import deepcopy

from gamenight.common.errors import GamenightError
from gamenight.common.text import numbered, slug
from gamenight.editor.nodes import DraftNode
from gamenight.editor.shapes import DEEPEST


def next_item_of(items: DraftNode) -> DraftNode:
    """The node just past a list's last item. A list that is full is refused."""
    length, most = len(items.value or ()), items.shape.most
    if most is not None and length >= most:
        raise GamenightError(f"{items.shape.label}: the limit is {most}. Remove one first.")
    return items.child(length)


def fill_in(node: DraftNode) -> DraftNode:
    """Give a node a first value, which can be played if that is possible, and return the node."""
    assert node.parent
    if len(node.place) > DEEPEST:
        raise GamenightError("That is nested too deep. Simplify it.")
    starters = node.parent.narrowing().starters
    if node.declared.key in starters:
        node.put(deepcopy(starters[node.declared.key]))
        return node
    return fill_by_its_shape(node)


def fill_by_its_shape(node: DraftNode) -> DraftNode:
    """The same as `fill_in`, but the form around the node does not say what it starts with."""
    assert node.parent
    shape, narrowing = node.shape, node.parent.narrowing()
    if shape.kind == "form":
        node.put(deepcopy(shape.hooks.starters.get(shape.form, {})))
        while missing := _missing_key(node):  # a tag's word decides which others are required
            fill_in(node.child(missing))
        _complete(node)
        if shape.tag and node.parent.shape.kind == "list":
            node.notes.is_automatic = True
    elif shape.kind == "list":
        node.put([])
        for _ in range(max(shape.least, 1)):
            fill_in(next_item_of(node))
    elif shape.kind == "map":
        node.put({})
    elif shape.kind == "menu":
        choices = list(narrowing.choices.get(shape.key, shape.choices))
        node.put(_first_unchosen(node, choices) or choices[0])
    elif shape.kind == "number":
        node.put(max(shape.least, 1))
    elif shape.kind == "flag":
        node.put(False)
    elif shape.names:
        node.put(_first_unchosen(node, node.names()) or "")
    else:
        node.put(free_name(node, f"New {_noun_for(node)}"))
    return node


def _missing_key(form: DraftNode) -> str | None:
    required = (key for key, shape in form.shape.keys.items() if shape.is_required)
    return next((key for key in required if key not in form.value), None)


def _complete(new_form: DraftNode) -> None:
    """Make a new form meet its game's demands, which depend on the values just put in it."""
    narrowing = new_form.narrowing()
    for key in new_form.shape.keys:
        node, among = new_form.child(key), narrowing.choices.get(key)
        is_missing = node.value is None and key in narrowing.needed
        is_ruled_out = node.value is not None and among is not None and node.word not in among
        if key in narrowing.unused:
            node.remove()
        elif is_missing or is_ruled_out:
            fill_in(node).notes.is_automatic = True


def _noun_for(name: DraftNode) -> str:
    """What a name is the name of, such as `card`."""
    assert name.parent
    holder = name.parent.parent if name.parent.shape.form else name.parent
    if holder and holder.shape.kind == "list":
        return holder.shape.noun
    return name.parent.shape.label.lower()


def _first_unchosen(node: DraftNode, choices: Sequence[object]) -> object:
    """The first of the choices that the same list does not hold yet, or None."""
    assert node.parent
    siblings = node.parent.children() if node.parent.shape.kind == "list" else []
    chosen = [each.value for each in siblings]
    return next((each for each in choices if each not in chosen), None)


def free_name(node: DraftNode, name: str) -> str:
    """The name, with a number after it if another part already has it."""
    namesakes = (each for each in node.root.walk() if each.shape.key == node.shape.key)
    taken = {slug(each.value) for each in namesakes if isinstance(each.value, str)}
    return next(each for each in numbered(name) if slug(each) not in taken)
