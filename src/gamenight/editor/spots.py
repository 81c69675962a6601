"""One place in a draft, with its shape, whether or not anything stands there yet."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gamenight.editor.shapes import Shape
from gamenight.engine.errors import GamenightError
from gamenight.engine.schema import Place
from gamenight.engine.text import slug
from gamenight.engine.workshop import Narrowing, Table


class Spot(NamedTuple):
    shape: Shape
    draft: Table
    place: Place = ()
    parent: "Spot | None" = None

    @property
    def value(self) -> Any:  # noqa: ANN401
        if self.parent is None:
            return self.draft
        within, key = self.parent.value or (), self.place[-1]
        is_there = key < len(within) if isinstance(key, int) else key in within
        return within[key] if is_there else None  # type: ignore[index]

    def child(self, key: str | int) -> "Spot":
        shape = self.shape.keys[str(key)] if self.shape.kind == "form" else self.shape.item
        return Spot(shape, self.draft, (*self.place, key), self)

    def children(self) -> list["Spot"]:
        """Those that are there."""
        within = self.value or () if self.shape.holds_others else ()
        return list(map(self.child, range(len(within)) if self.shape.kind == "list" else within))

    def and_all_inside(self) -> Iterator["Spot"]:
        yield self
        for child in self.children():
            yield from child.and_all_inside()

    def outwards(self) -> Iterator["Spot"]:
        yield self
        if self.parent:
            yield from self.parent.outwards()

    def at(self, place: Place) -> "Spot":
        spot = self
        for key in place:
            if spot.shape.kind == "list":
                fits = isinstance(key, int) and 0 <= key < len(spot.value or ())
            else:
                fits = key in spot.shape.keys or (spot.shape.kind == "map" and isinstance(key, str))
            if not fits:
                raise GamenightError("That is no longer in the pack. Reload the page.")
            spot = spot.child(key)
        return spot

    def put(self, value: object) -> None:
        assert self.parent
        if self.parent.value is None:
            self.parent.put([] if self.parent.shape.kind == "list" else {})
        within, key = self.parent.value, self.place[-1]
        if key == len(within):
            within.append(value)
        else:
            within[key] = value

    def remove(self) -> None:
        """An optional list goes with its last item."""
        assert self.parent
        if self.value is not None:
            del self.parent.value[self.place[-1]]
        if self.parent.value == [] and not self.parent.shape.is_required:
            self.parent.remove()

    def narrowing(self) -> Narrowing:
        if self.shape.kind != "form":
            return Narrowing()
        own, *around = (spot.value or {} for spot in self.outwards() if spot.shape.form)
        return self.shape.workshop.narrow(self.shape.form, own, around[::-1])

    def named(self) -> list["Spot"]:
        """Where the names stand that this value chooses among."""
        names = self.shape.names
        assert names
        holder = next(spot for spot in self.outwards() if names.list in spot.shape.keys)
        items = holder.child(names.list).children()
        return [item.child(names.key) for item in items] if names.key else items

    def names(self) -> list[str]:
        assert self.shape.names
        return [*self.shape.names.also, *(str(spot.value or "") for spot in self.named())]


def meant(typed: str, names: list[str]) -> str | None:
    """Two names may be alike for a moment as one is typed, so an exact match comes first."""
    if typed in names:
        return typed
    return next((name for name in names if slug(name) == slug(typed)), None)
