"""Wording a fault for the editor, with the form's labels in place of the file's keys."""

from gamenight.common.text import capitalised, listed, quoted
from gamenight.editor.nodes import DraftNode
from gamenight.packs.faults import ChoiceNames, Fault, FaultTerm, KeyNames, SyntaxHint


def fault_text(fault: Fault, root: DraftNode) -> str:
    """A fault of the draft as a sentence, in the words that the editor's form uses."""
    node = root.nearest_to((*fault.place, *fault.field))

    def word(term: FaultTerm) -> str:
        if isinstance(term, KeyNames):
            return listed((_key_label(node, key) for key in term.keys), term.conjunction)
        if isinstance(term, ChoiceNames):
            return listed((_choice_label(node, term.key, each) for each in term.words), "or")
        return term.in_a_form if isinstance(term, SyntaxHint) else term

    text = fault.worded(word)
    return capitalised(text)


def _key_label(node: DraftNode, key: str) -> str:
    form = _form_with(node, key)
    if form is None:
        return quoted(key)
    return f"“{form.narrowing().labels.get(key, form.shape.keys[key].label)}”"


def _choice_label(node: DraftNode, key: str, word: str) -> str:
    if form := _form_with(node, key):
        shape = form.child(key).shape
        menu = shape.item if shape.kind in ("list", "map") else shape
        if word in menu.choices:
            return f"“{menu.choices[word]}”"
    return quoted(word)


def _form_with(node: DraftNode, key: str) -> DraftNode | None:
    """The nearest form that has the key: the node's own, one inside that, or one around it."""
    own = node.enclosing_form
    inside = own.walk() if own.place else ()  # a key somewhere in the whole pack could be any
    forms = [each for each in (*inside, *own.up_to_root()) if key in each.shape.keys]
    # One for which it is a foreign key will do, if the fault is that it has it.
    return min(forms, key=lambda each: key in each.shape.foreign, default=None)
