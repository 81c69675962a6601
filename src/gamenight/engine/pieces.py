"""`Pile` and `Row`, the two containers of pieces. Both are unchecked, and hold small integers."""

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64


@final
class Pile:
    """Pieces in no order: a deck, a bag, or the faces of a die.

    As a request to a `Chance`, `names` are its outcomes and `counts` their weights.
    """

    def __init__(self, names: list[str], counts: vec[i64], size: i64) -> None:
        self.names = names
        self.counts = counts
        self.size = size

    def add(self, kind: i64) -> None:
        self.counts[kind] += 1
        self.size += 1

    def remove(self, kind: i64) -> None:
        self.counts[kind] -= 1
        self.size -= 1

    def kinds(self) -> i64:
        """The set of kinds that it holds, with one bit for each. It must have under 63 kinds."""
        counts = self.counts
        held: i64 = 0
        for kind in range(len(counts)):
            held |= i64(counts[kind] > 0) << kind  # with no branch to mispredict
        return held

    def kind_at(self, ticket: i64) -> i64:
        """The kind of one piece. Each ticket from 0 to `size - 1` stands for a different piece."""
        counts = self.counts
        # Even tickets count from the front and odd ones from the back. Each then goes no further
        # than the middle, which is twice as fast.
        from_the_back = ticket & 1
        step = 1 - 2 * from_the_back
        kind = from_the_back * (len(counts) - 1)
        still_to_pass = (ticket >> 1) - counts[kind]
        while still_to_pass >= 0:
            kind += step
            still_to_pass -= counts[kind]
        return kind

    def clear(self) -> None:
        counts = self.counts
        for kind in range(len(counts)):
            counts[kind] = 0
        self.size = 0

    def pour_into(self, other: "Pile") -> None:
        """Move every piece into the other pile."""
        mine, theirs = self.counts, other.counts
        for kind in range(len(mine)):
            theirs[kind] += mine[kind]
            mine[kind] = 0
        other.size += self.size
        self.size = 0

    def copy(self) -> "Pile":
        return Pile(self.names, self.counts[:], self.size)

    def to_list(self) -> list[int]:
        """The kind of each piece, lowest first."""
        return [kind for kind in range(len(self.names)) for _ in range(self.counts[kind])]


def pile_of(names: list[str], counts: list[int]) -> Pile:
    """A pile with so many pieces of each named kind."""
    return Pile(names, vec[i64]([i64(count) for count in counts]), sum(counts))


def empty_pile(names: list[str]) -> Pile:
    return pile_of(names, [0] * len(names))


@final
class Row:
    """Pieces in order, such as face-up cards, a hand or a seat's legal moves."""

    def __init__(self, slots: vec[i64], size: i64) -> None:
        # Slots past `size` are kept for reuse, so that play allocates nothing.
        self._slots = slots
        self.size = size

    def at(self, place: i64) -> i64:
        return self._slots[place]

    def place_of(self, item: i64) -> i64:
        """The first place that holds the item, or -1."""
        slots = self._slots
        for place in range(self.size):
            if slots[place] == item:
                return place
        return -1

    def put(self, place: i64, item: i64) -> None:
        """Replace what lies at a place."""
        self._slots[place] = item

    def add(self, item: i64) -> None:
        if self.size == len(self._slots):
            self._grow()
        self._slots[self.size] = item
        self.size += 1

    def _grow(self) -> None:
        self._slots = append(self._slots, 0)

    def add_distinct(self, items: "Row") -> None:
        """Add the items of another row, leaving out its repeats."""
        while len(self._slots) < self.size + items.size:
            self._grow()
        source, slots, size = items._slots, self._slots, self.size
        # A quick filter: an item whose bit is not set here is surely new, and needs no search.
        seen: i64 = 0
        for place in range(items.size):
            item = source[place]
            bit = 1 << (item & 31)
            if not seen & bit or items.place_of(item) == place:
                slots[size] = item
                size += 1
            seen |= bit
        self.size = size

    def add_each(self, bits: i64, first: i64) -> None:
        """Add `first + n` for each member `n` of a set that is given as bits."""
        while bits:
            lowest = bits & -bits
            self.add(first + i64(int(lowest).bit_length()) - 1)
            bits ^= lowest

    def put_first(self, item: i64) -> None:
        self.add(item)
        for place in range(self.size - 1, 0, -1):
            self._slots[place] = self._slots[place - 1]
        self._slots[0] = item

    def take(self, place: i64) -> i64:
        """Remove and return the item at a place. Later ones move up."""
        slots = self._slots
        item = slots[place]
        self.size -= 1
        for later in range(place, self.size):
            slots[later] = slots[later + 1]
        return item

    def remove(self, item: i64) -> None:
        self.take(self.place_of(item))

    def clear(self) -> None:
        self.size = 0

    def copy(self) -> "Row":
        return Row(self._slots[:], self.size)

    def to_list(self) -> list[int]:
        return [self._slots[place] for place in range(self.size)]

    def as_flags(self, kinds: int) -> bytearray:
        """One byte for each kind: 1 if the row holds it, and otherwise 0."""
        flags = bytearray(kinds)
        for place in range(self.size):
            flags[self._slots[place]] = 1
        return flags


def empty_row(room: i64 = 8) -> Row:
    return Row(vec[i64]([0] * room), 0)
