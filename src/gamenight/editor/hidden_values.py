"""What a choice hides or narrows is put aside, and comes back when that choice does.

A form makes a *demand* of each of its keys: that it be absent, or there, or one of a few values.
When the demand changes, the key gets back the value that last stood under the new one.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from gamenight.editor.new_values import start
from gamenight.editor.nodes import DraftNode
from gamenight.editor.notes import HiddenValue, Notes
from gamenight.hooks.editor import Narrowing

_UNUSED = "unused"


class _Demand(NamedTuple):
    is_unused: bool
    is_needed: bool
    choices: Collection[str | int] | None

    @classmethod
    def of(cls, narrowing: Narrowing, key: str) -> "_Demand":
        return cls(key in narrowing.unused, key in narrowing.needed, narrowing.choices.get(key))

    @property
    def name(self) -> str:
        if self.is_unused:
            return _UNUSED
        among = "" if self.choices is None else crc32(str(sorted(map(str, self.choices))).encode())
        return f"{'needed' if self.is_needed else 'optional'}{among}"

    def is_met_by(self, value: object) -> bool:
        if value is None:
            return self.is_unused or not self.is_needed
        return not self.is_unused and (self.choices is None or value in self.choices)


def note_as_entered(node: DraftNode) -> None:
    """It has been edited, so it no longer gives way to anything that nobody entered."""
    for notes in (each.notes for each in node.up_to_root()):
        notes.stood_under, notes.is_automatic = [], False
        notes.aside = [a for a in notes.aside if a.value is not None and not a.notes.is_automatic]


@contextmanager
def settling_around(chosen: DraftNode) -> Iterator[None]:
    """Change the value inside this, and the rest of its form is brought into line."""
    form = next(each for each in chosen.up_to_root() if each.shape.form)
    for inner in form.walk():
        for node, demand in _demands_in(inner):
            node.notes.demand = demand.name
    yield
    for inner in form.walk():  # which goes on into whatever has just come back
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
    for notes in form.notes.walk():
        notes.demand = ""  # only what is aside must remember how things stood


def _demands_in(form: DraftNode) -> list[tuple[DraftNode, _Demand]]:
    narrowing = form.narrowing()
    return [(form.child(key), _Demand.of(narrowing, key)) for key in form.shape.keys]


def _meet(node: DraftNode, demand: _Demand) -> None:
    notes = node.notes
    last, notes.demand = notes.demand, demand.name
    if last not in notes.stood_under:
        notes.stood_under.append(last)
    if demand.name in notes.stood_under:
        return
    own = [each for each in notes.aside if demand.name in each.notes.stood_under]
    fitting = [a for a in notes.aside if a.value is not None and demand.is_met_by(a.value)]
    was_hidden = last == _UNUSED and node.value is None
    if own or not demand.is_met_by(node.value) or (was_hidden and fitting):
        _exchange(node, next(reversed(own or fitting), None))
        if not own and not demand.is_met_by(node.value):
            start(node).notes.is_automatic = True


def _exchange(node: DraftNode, coming: HiddenValue | None) -> None:
    assert node.parent
    leaving = HiddenValue(node.value, replace(node.notes, demand="", aside=[]))
    aside = [each for each in node.notes.aside if each is not coming] + [leaving]
    notes = replace(coming.notes if coming else Notes(), demand=node.notes.demand, aside=aside)
    if coming and coming.value is not None:
        node.put(coming.value)
    else:
        node.remove()
    node.parent.notes.keys[node.shape.key] = notes
