"""How a game turns what a seat may know into a fixed row of numbers."""

from math import prod
from typing import final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from gamenight.engine.pieces import Pile, Row
from gamenight.engine.state import State


@final
class Part:
    """A named stretch of a tensor. An amount in it is stored divided by `most`."""

    def __init__(self, name: str, start: i64, shape: tuple[int, ...], most: i64) -> None:
        self.name = name
        self.start = start
        self.shape = shape
        self.size: i64 = prod(shape)
        self.width: i64 = prod(shape[1:]) if len(shape) > 1 else self.size
        self.most = float(max(most, 1))


@final
class Tensor:
    """A tensor that is being filled in. It starts as all zeros."""

    def __init__(self, zeros: vec[float]) -> None:
        self.values = zeros[:]

    def add(self, part: Part, place: i64 = 0, amount: i64 = 1, row: i64 = 0) -> None:
        """Add an amount at one place of a part.

        If the part has several dimensions, `row` counts along the first and `place` the rest.
        """
        at = row * part.width + place
        if not (0 <= place < part.width and 0 <= at < part.size):
            raise IndexError(f"the tensor's part {part.name} has no place {place} in row {row}")
        share = self.values[part.start + at] + float(amount) / part.most
        self.values[part.start + at] = max(-1.0, min(share, 1.0))

    def add_pile(self, part: Part, pile: Pile, row: i64 = 0) -> None:
        """Add the number of pieces of each kind, at that kind's place."""
        counts = pile.counts
        for kind in range(len(counts)):
            if counts[kind]:
                self.add(part, kind, counts[kind], row)

    def add_each(self, part: Part, pieces: Row, row: i64 = 0) -> None:
        """Add 1 at the place of each piece."""
        for place in range(pieces.size):
            self.add(part, pieces.at(place), 1, row)

    def add_bits(self, part: Part, bits: i64, row: i64 = 0) -> None:
        """Add 1 at the place of each member of a set that is given as bits."""
        place: i64 = 0
        while bits >> place:
            if (bits >> place) & 1:
                self.add(part, place, 1, row)
            place += 1


@mypyc_attr(allow_interpreted_subclasses=True)
class Encoding:
    """Turns what a seat may know into a tensor.

    A subclass declares its parts in `__init__`, and fills them in `write`.
    """

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.size: i64 = 0
        self._zeros = vec[float]()

    def part(self, name: str, *shape: int, most: int = 1) -> Part:
        """Declare the next part. `most` is the largest amount that it will hold."""
        part = Part(name, self.size, shape or (1,), most)
        if part.size:  # an expansion that is not in use takes no room
            self.parts.append(part)
            self.size += part.size
            self._zeros = vec[float]([0.0] * self.size)
        return part

    def write(self, state: State, seat: i64, out: Tensor) -> None:
        """Fill in the tensor, with only what the seat may know."""
        raise NotImplementedError

    def tensor(self, state: State, seat: i64) -> Tensor:
        out = Tensor(self._zeros)
        self.write(state, seat, out)
        return out


def largest(pile: Pile) -> int:
    """The most pieces of any one kind."""
    return max([int(count) for count in pile.counts], default=1)
