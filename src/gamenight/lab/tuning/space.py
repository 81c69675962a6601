"""The packs that tuning may choose among."""

from collections.abc import Sequence
from math import prod

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted
from gamenight.lab.pack_values import (
    PackValue,
    Value,
    data_with_values,
    split_range,
    values_named,
    with_values,
)
from gamenight.packs.loading import check_pack, parse_pack
from gamenight.packs.rewriting import rewritten
from gamenight.packs.schema import Pack

MOST_VALUES = 100

Choice = tuple[Value, ...]  # one for each value that is varied


class SearchSpace:
    """A pack, and the range that `--vary` gives each of some values in it."""

    def __init__(self, pack: Pack, text: str, ranges: Sequence[str]) -> None:
        self.pack = pack
        self._text = text
        self.ranges: dict[PackValue, list[Value]] = {}
        for typed in ranges:
            name, values = split_range(typed, "--vary")
            for each in values_named(pack, name, "--vary"):
                if each in self.ranges:
                    raise GamenightError(f"--vary gives {each.name} two ranges. Remove one.")
                if len(self.ranges) == MOST_VALUES:
                    raise GamenightError(f"--vary: over the limit of {MOST_VALUES} values.")
                self.ranges[each] = sorted(values) if are_numbers(values) else values
                self._check(each, f"--vary {quoted(typed)}")

    def _check(self, value: PackValue, source: str) -> None:
        """Refuse a range unless each word in it, or both its ends, would make a valid pack."""
        values = self.ranges[value]
        for each in (values[0], values[-1]) if are_numbers(values) else values:
            with_values(self.pack, {value: each}, source)
        self._text_with({value: values[-1]}, source)

    @property
    def size(self) -> int:
        """The number of different packs."""
        return prod(map(len, self.ranges.values()))

    def changes(self, choice: Choice) -> dict[PackValue, Value]:
        """The chosen values that differ from the pack's own."""
        pairs = zip(self.ranges, choice, strict=True)
        return {value: chosen for value, chosen in pairs if chosen != value.now}

    def distance(self, choice: Choice) -> float:
        """How far a choice is from the pack as it is, measured in widths of the ranges."""
        return sum(
            abs(new - value.now) / len(self.ranges[value])
            if isinstance(new, int) and isinstance(value.now, int)
            else 1
            for value, new in self.changes(choice).items()
        )

    def pack_for(self, choice: Choice) -> Pack:
        return with_values(self.pack, self.changes(choice), "--vary")

    def text_for(self, choice: Choice) -> str:
        """The pack's TOML, with only the chosen values changed."""
        return self._text_with(self.changes(choice), "--vary")

    def _text_with(self, changes: dict[PackValue, Value], source: str) -> str:
        changed = with_values(self.pack, changes, source)
        before, after = self.pack.model_dump(mode="json"), data_with_values(self.pack, changes)
        text = rewritten(self._text, before, after, items_can_move=False)
        if text is None or check_pack(type(changed), parse_pack(text, source), source) != changed:
            raise GamenightError(
                f"{source}: this cannot be written into the pack's text as it is laid out."
            )
        return text


def are_numbers(values: Sequence[Value]) -> bool:
    return all(isinstance(value, int) for value in values)
