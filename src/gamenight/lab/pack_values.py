"""The values in a pack by name, as in `bears.mongrel.dice`, and ranges to try for them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from gamenight.common.errors import GamenightError
from gamenight.common.text import one_of, printable, quoted, slug, unknown
from gamenight.packs.loading import check_pack
from gamenight.packs.schema import Pack, Place, as_key

MOST_IN_A_RANGE = 200
EACH = "*"
_NUMBER = re.compile(r"[-+]?\d{1,9}", re.ASCII)
_RANGE = re.compile(r"([-+]?\d{1,9})\s*\.{2,3}\s*([-+]?\d{1,9})", re.ASCII)
# Such as 2-5, 2:5, 2 to 5, 2.5 or ..5
_MISTYPED_RANGE = re.compile(r"[-+\d\s]*\d[\s\d]*([-.:]|to)[-.\d\s]*|\.\.[-\d\s]*")

Value = int | str  # or a bool, which is an int


class PackValue(NamedTuple):
    """A single value in a pack: its name on the command line, its place, and what it is now."""

    name: str
    place: Place
    now: Value | None


def split_range(typed: str, flag: str) -> tuple[str, list[Value]]:
    """Read `NAME=2..5` or `NAME=easy,hard` as the name and its values."""
    name, equals, given = typed.partition("=")
    where = f"{flag} {quoted(typed)}"
    if not equals:
        raise GamenightError(f"{where} has no values. Write NAME=2..5, or NAME=a,b,c.")
    values: list[Value] = []
    for item in filter(None, map(str.strip, given.split(","))):
        if ends := _RANGE.fullmatch(item):
            low, high = int(ends[1]), int(ends[2])
            if low > high:
                raise GamenightError(f"{where}: the range is empty. Write {high}..{low}.")
            values += range(low, high + 1)[: MOST_IN_A_RANGE + 1]  # enough to be over the limit
        elif _NUMBER.fullmatch(item):
            values.append(int(item))
        elif _MISTYPED_RANGE.fullmatch(item):
            raise GamenightError(f"{where}: write a range of whole numbers with two dots, as 2..5.")
        else:
            values.append({"true": True, "false": False}.get(item.lower(), item))
        if len(values) > MOST_IN_A_RANGE:
            raise GamenightError(f"{where}: over the limit of {MOST_IN_A_RANGE} values. Narrow it.")
    if not values:
        raise GamenightError(f"{where}: the range is empty. Write NAME=2..5, or NAME=a,b,c.")
    return name.strip(), list(dict.fromkeys(values))


def values_named(pack: Pack, name: str, flag: str) -> list[PackValue]:
    """Find the values that a dotted name refers to.

    A list's item goes by its name, or by its number from 1. A star stands for every item.
    """
    try:
        found = list(_follow(pack, name.split("."), (), ()))
    except LookupError as error:
        raise GamenightError(f"{flag} {quoted(name)}: {error.args[0]}") from None
    if not found:
        raise GamenightError(f"{flag} {quoted(name)}: the pack has no such value. Check the name.")
    return found


def _follow(
    here: object, steps: list[str], names: tuple[str, ...], place: Place
) -> Iterator[PackValue]:
    """Yield the values at the end of the steps. `names` and `place` lead to `here`."""
    parts, so_far = _parts_of(here), ".".join(names)
    if not steps:
        if parts is not None:
            inside = f" Go on to {one_of([*parts, EACH])}." if parts else ""
            raise LookupError(f"{so_far} is not a single value.{inside}")
        assert here is None or isinstance(here, Value)
        yield PackValue(so_far, place, here)
        return
    if parts is None:
        raise LookupError(f"{so_far} {'is not set' if here is None else 'has no parts'}.")
    step = steps[0].strip()
    if step == EACH:
        yield from _follow_each(parts, steps[1:], names, place)
        return
    by_key = {as_key(name): name for name in parts}
    numbered = {str(at): name for at, name in enumerate(parts, 1)} if isinstance(here, list) else {}
    if name := by_key.get(as_key(step)) or numbered.get(step):
        key, part = parts[name]
    elif isinstance(here, dict) and slug(step):  # a new key of a map, which the pack will check
        name, key, part = slug(step), step, None
    else:
        raise LookupError(f"{so_far or 'the pack'} has an {unknown('value', step, parts)}")
    yield from _follow(part, steps[1:], (*names, name), (*place, key))


def _follow_each(
    parts: dict[str, tuple[str | int, object]],
    steps: list[str],
    names: tuple[str, ...],
    place: Place,
) -> Iterator[PackValue]:
    """Follow the steps from every part. A part that lacks the value is skipped, unless all do."""
    found: list[PackValue] = []
    faults = []
    for name, (key, part) in parts.items():
        try:
            found += _follow(part, steps, (*names, name), (*place, key))
        except LookupError as fault:
            faults.append(fault)
    if faults and not found:
        raise faults[0]
    return (value for value in found if value.now is not None)


def _parts_of(here: object) -> dict[str, tuple[str | int, object]] | None:
    """The key and the value of each part of a table or a list, by name. A single value has none."""
    if isinstance(here, BaseModel):
        return {key: (key, part) for key, part in here}
    if isinstance(here, dict):
        return {slug(key): (key, part) for key, part in here.items()}
    if not isinstance(here, list):
        return None
    names = [slug(getattr(part, "id", None) or getattr(part, "name", "")) for part in here]
    are_named = all(names) and len(set(names)) == len(names)
    return {names[at] if are_named else str(at + 1): (at, part) for at, part in enumerate(here)}


def with_values(pack: Pack, changes: Mapping[PackValue, Value], source: str) -> Pack:
    """A copy of the pack with some values changed. `source` names it if that gives it a fault."""
    return check_pack(type(pack), data_with_values(pack, changes), source)


def data_with_values(pack: Pack, changes: Mapping[PackValue, Value]) -> dict[str, Any]:
    """The pack as plain data, with some values changed and nothing checked."""
    data = pack.model_dump(mode="json")
    for (_, place, _), value in changes.items():
        table: Any = data
        for key in place[:-1]:
            table = table[key]
        table[place[-1]] = value
    return data


def differences(old: object, new: object, names: Sequence[str] = ()) -> Iterator[str]:
    """Yield each difference between two packs, in words."""
    before, after, name = _parts_of(old), _parts_of(new), printable(".".join(names))
    if before is not None and after is not None:
        for part in before | after:
            was, now = (side.get(part, (part, None))[1] for side in (before, after))
            yield from differences(was, now, [*names, part])
    elif before is not None or after is not None:
        yield f"{name}: {'added' if before is None else 'removed'}"
    elif old != new:
        yield f"{name}: {in_words(old)} to {in_words(new)}"


def edited_components(old: object, new: object) -> set[str]:
    """The names, as slugs, of the components that differ between two packs, or are new."""
    before, after = _parts_of(old) or {}, _parts_of(new) or {}
    edited: set[str] = set()
    for part, (_, now) in after.items():
        was = before.get(part, (part, None))[1]
        if was != now:
            name = getattr(now, "name", None) or getattr(now, "id", None)
            edited |= {slug(name)} if name else edited_components(was, now)
    return edited


def in_words(value: object) -> str:
    """A single value of a pack, as a message shows it."""
    return "not set" if value is None else quoted(value)
