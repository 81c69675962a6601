"""What a choice hides or narrows is put aside, and comes back when that choice does.

A form makes a *demand* of each of its keys: that it be absent, or there, or one of a few values.
When the demand changes, the key gets back the value that last stood under the new one.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from gamenight.editor.notes import Aside, Notes
from gamenight.editor.spots import Spot
from gamenight.editor.starters import start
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


def note_as_entered(spot: Spot) -> None:
    """It has been edited, so it no longer gives way to anything that nobody entered."""
    for notes in (each.notes for each in spot.outwards()):
        notes.stood_under, notes.is_automatic = [], False
        notes.aside = [a for a in notes.aside if a.value is not None and not a.notes.is_automatic]


@contextmanager
def settling_around(chosen: Spot) -> Iterator[None]:
    """Change the value inside this, and the rest of its form is brought into line."""
    form = next(each for each in chosen.outwards() if each.shape.form)
    for inner in form.and_all_inside():
        for spot, demand in _demands_in(inner):
            spot.notes.demand = demand.name
    yield
    for inner in form.and_all_inside():  # which goes on into whatever has just come back
        # One value that comes back can uncover another, as a target does its range.
        for _ in inner.shape.keys:
            changed = [
                (spot, demand)
                for spot, demand in _demands_in(inner)
                if spot.notes.demand not in ("", demand.name) and spot.place != chosen.place
            ]
            for spot, demand in changed:
                _meet(spot, demand)
            if not changed:
                break
    for notes in form.notes.and_all_inside():
        notes.demand = ""  # only what is aside must remember how things stood


def _demands_in(form: Spot) -> list[tuple[Spot, _Demand]]:
    narrowing = form.narrowing()
    return [(form.child(key), _Demand.of(narrowing, key)) for key in form.shape.keys]


def _meet(spot: Spot, demand: _Demand) -> None:
    notes = spot.notes
    last, notes.demand = notes.demand, demand.name
    if last not in notes.stood_under:
        notes.stood_under.append(last)
    if demand.name in notes.stood_under:
        return
    own = [each for each in notes.aside if demand.name in each.notes.stood_under]
    fitting = [a for a in notes.aside if a.value is not None and demand.is_met_by(a.value)]
    was_hidden = last == _UNUSED and spot.value is None
    if own or not demand.is_met_by(spot.value) or (was_hidden and fitting):
        _exchange(spot, next(reversed(own or fitting), None))
        if not own and not demand.is_met_by(spot.value):
            start(spot).notes.is_automatic = True


def _exchange(spot: Spot, coming: Aside | None) -> None:
    assert spot.parent
    leaving = Aside(spot.value, replace(spot.notes, demand="", aside=[]))
    aside = [each for each in spot.notes.aside if each is not coming] + [leaving]
    notes = replace(coming.notes if coming else Notes(), demand=spot.notes.demand, aside=aside)
    if coming and coming.value is not None:
        spot.put(coming.value)
    else:
        spot.remove()
    spot.parent.notes.keys[spot.shape.key] = notes
