"""Keeping the values that a choice hides, so that they come back when the choice is changed back.

For example, a passive card has no target. The target leaves the draft when the timing is set to
passive, is kept in the notes, and returns when the timing is set back.

A form makes a *demand* of each of its keys: that it be absent, or present, or one of a few values.
When the demand changes, the key gets back the value that it last had under the new demand.
A value that the editor made up, and that nobody has edited, goes once it is no longer needed.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from gamenight.editor.new_values import fill_in
from gamenight.editor.nodes import DraftNode, word_in
from gamenight.editor.notes import HiddenValue, Notes
from gamenight.editor.shapes import Shape
from gamenight.hooks.editor import Narrowing

_UNUSED = "unused"


class _Demand(NamedTuple):
    """What a form asks of one key, given its other values."""

    is_unused: bool
    is_needed: bool
    choices: Collection[str | int] | None
    shape: Shape
    can_change_shape: bool  # it is a key of a tagged union, so another tag may give it another

    @classmethod
    def of(cls, form: Shape, narrowing: Narrowing, key: str) -> "_Demand":
        is_unused, is_needed = key in narrowing.unused, key in narrowing.needed
        return cls(is_unused, is_needed, narrowing.choices.get(key), form.keys[key], bool(form.tag))

    @property
    def name(self) -> str:
        """A short name for the demand, which the notes store."""
        if self.is_unused:
            return _UNUSED
        need = "needed" if self.is_needed else "optional"
        if self.can_change_shape:
            need += f"{self.shape.fingerprint}-"
        if self.choices is None:
            return need
        choices = sorted(map(str, self.choices))
        return f"{need}{crc32(str(choices).encode())}"

    def is_met_by(self, value: object) -> bool:
        if value is None:
            return self.is_unused or not self.is_needed
        if self.is_unused or (self.can_change_shape and not self.shape.accepts(value)):
            return False
        return self.choices is None or word_in(self.shape, value) in self.choices


def mark_as_edited(node: DraftNode) -> None:
    """Note that the user has edited a node, so no automatic value will replace it."""
    for notes in (each.notes for each in node.up_to_root()):
        notes.met_demands, notes.is_automatic = [], False
        notes.hidden = [
            each for each in notes.hidden if each.value is not None and not each.notes.is_automatic
        ]


@contextmanager
def adjusting_the_form(chosen: DraftNode) -> Iterator[None]:
    """Change a choice inside this block. The rest of its form is then adjusted to suit it."""
    assert chosen.parent
    form = chosen.parent.enclosing_form
    for inner in form.walk():
        for node, demand in _demands_in(inner):
            node.notes.demand = demand.name
    yield
    for inner in form.walk():  # the walk also enters whatever has just come back
        # One value that comes back can uncover another, as a target does its range.
        for _ in inner.shape.keys:
            changed = [
                (node, demand)
                for node, demand in _demands_in(inner)
                if node.notes.demand not in ("", demand.name) and node.place != chosen.place
            ]
            for node, demand in changed:
                _meet(node, demand)
            if not changed:
                break
    _renew_untouched_variants(form)
    for notes in form.notes.walk():
        notes.demand = ""  # it matters only during an edit


def _renew_untouched_variants(node: DraftNode) -> None:
    """Make up afresh each item of a tagged union that nobody has edited, such as a new effect."""
    for inner in node.children():
        if inner.shape.tag and node.shape.kind == "list" and inner.notes.is_automatic:
            inner.put({})
            fill_in(inner)
        else:
            _renew_untouched_variants(inner)


def _demands_in(form: DraftNode) -> list[tuple[DraftNode, _Demand]]:
    shape, narrowing = form.shape, form.narrowing()
    return [(form.child(key), _Demand.of(shape, narrowing, key)) for key in shape.keys]


def _meet(node: DraftNode, demand: _Demand) -> None:
    """Make a node meet a new demand: keep its value, bring back a hidden one, or make one up."""
    notes = node.notes
    last, notes.demand = notes.demand, demand.name
    if last not in notes.met_demands:
        notes.met_demands.append(last)
    if demand.name in notes.met_demands:
        return
    earlier = [each for each in notes.hidden if demand.name in each.notes.met_demands]
    fitting = [
        each
        for each in notes.hidden
        if each.value is not None
        and demand.is_met_by(each.value)
        and (demand.is_needed or not each.notes.is_automatic)
    ]
    is_spare = notes.is_automatic and not demand.is_needed
    was_hidden = last == _UNUSED and node.value is None
    if earlier or is_spare or not demand.is_met_by(node.value) or (was_hidden and fitting):
        _exchange(node, next(reversed(earlier or fitting), None))
        if not earlier and not demand.is_met_by(node.value):
            fill_in(node).notes.is_automatic = True


def _exchange(node: DraftNode, coming: HiddenValue | None) -> None:
    """Hide a node's value, and put a hidden one in its place, or nothing."""
    assert node.parent
    leaving = HiddenValue(node.value, replace(node.notes, demand="", hidden=[]))
    hidden = [each for each in node.notes.hidden if each is not coming] + [leaving]
    notes = replace(coming.notes if coming else Notes(), demand=node.notes.demand, hidden=hidden)
    if coming and coming.value is not None:
        node.put(coming.value)
    else:
        node.remove()
    node.parent.notes.keys[node.declared.key] = notes
