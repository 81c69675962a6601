"""How much of a game's box a draft holds: what is entered, what is ours, and what is missing."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from gamenight.editor.document import Document
from gamenight.editor.notes import Notes
from gamenight.editor.parts import PartGroup, part_holding, sections_of
from gamenight.editor.replacing import value_at
from gamenight.editor.stand_ins import (
    StandIns,
    is_from_the_rulebook,
    shipped_root,
    stand_ins,
    without,
)
from gamenight.editor.toml_files import shipped_draft
from gamenight.game import Game
from gamenight.hooks.box import BoxContents, BoxLine
from gamenight.hooks.editor import Table
from gamenight.packs.schema import Draft, Fault, Place

_SAY_THAT_IT_LACKS = ("too-few", "missing-key")  # the codes of such faults


class Tally(NamedTuple):
    """One line of the checklist. Each number counts copies."""

    line: BoxLine
    address: str  # of its list or part, in the editor
    entered: int = 0
    from_the_rulebook: int = 0
    untouched: int = 0
    relabelled: int = 0
    missing: int = 0  # if the rulebook gives no count, it is 1 while there is nothing

    @property
    def stand_ins(self) -> int:
        return self.untouched + self.relabelled

    @property
    def total(self) -> int:
        return self.entered + self.from_the_rulebook + self.stand_ins

    @property
    def is_done(self) -> bool:
        return bool(self.total) and not (self.missing or self.stand_ins)

    @property
    def can_be_filled(self) -> bool:
        """Whether there is a gap that our stand-ins could go into."""
        if self.line.holds == "one" or (self.line.holds == "items" and self.line.in_the_box):
            return bool(self.missing)
        return not (self.total or self.line.comes_with)

    @property
    def can_be_cleared(self) -> bool:
        return bool(self.untouched) and (self.line.holds != "one" or self.line.empty is not None)

    def explains(self, fault: Fault, draft: Table) -> bool:
        """Whether a fault says only that this line is still to be entered."""
        keys, place = self.line.keys, (*fault.place, *fault.field)
        if not self.missing or place[: len(keys)] != keys[: len(place)]:
            return False
        if self.line.holds == "one" and is_empty(self.line, value_at(draft, keys)):
            return len(place) >= len(keys) or fault.code in _SAY_THAT_IT_LACKS
        if len(place) > len(keys):
            return self.line.holds == "one" and _typed_at(draft, place) == ""
        return fault.code in _SAY_THAT_IT_LACKS

    def worded(self) -> str:
        """Such as `12 entered, 30 stand-ins, 6 missing`."""
        is_one, is_counted = self.line.holds == "one", self.line.in_the_box is not None
        ours = "stand-in" if self.stand_ins == 1 else "stand-ins"
        counts = {
            "entered": self.entered,
            "from the rulebook": self.from_the_rulebook,
            ours: self.stand_ins,
            "missing": self.missing if is_counted else 0,
        }
        said = [words if is_one else f"{count} {words}" for words, count in counts.items() if count]
        if self.line.in_the_box and self.total > self.line.in_the_box:
            said.append(f"{self.total - self.line.in_the_box} more than the box has")
        return ", ".join(said) or ("missing" if self.missing else "empty, and optional")

    def titled(self) -> str:
        """The whole line, such as `Campers (10 in the box): 4 entered, 6 missing.`"""
        count = f" ({self.line.in_the_box} in the box)" if self.line.in_the_box else ""
        return f"{self.line.title}{count}: {self.worded()}. {self.caution()}".rstrip()

    def caution(self) -> str:
        """A sentence on the stand-ins that look like the owner's own, if there are any."""
        if not self.relabelled:
            return ""
        if self.line.holds == "one":
            return "It has your words or picture, but still our rules."
        has = "has" if self.relabelled == 1 else "have"
        return f"{self.relabelled} of the stand-ins {has} your words or picture, but our rules."


class Checklist(NamedTuple):
    """A draft, held against its rulebook's list of components."""

    tallies: list[Tally]
    the_rest: str

    @property
    def lacking(self) -> list[Tally]:
        return [tally for tally in self.tallies if tally.missing]

    @property
    def can_be_filled(self) -> bool:
        return any(tally.can_be_filled for tally in self.lacking)

    def not_begun(self) -> "Checklist":
        """Only the lines that lack something, and hold no more than the rulebook gives."""
        return self._replace(tallies=[t for t in self.lacking if not (t.entered or t.stand_ins)])

    def mistakes_among(self, faults: list[Fault], draft: Table) -> list[Fault]:
        """The faults that say more than that something is still to be entered."""
        lacking = self.lacking
        return [f for f in faults if not any(tally.explains(f, draft) for tally in lacking)]

    def as_text(self) -> list[str]:
        """The lines that a terminal shows."""
        return [f"[{'x' if tally.is_done else ' '}] {tally.titled()}" for tally in self.tallies]

    def as_data(self) -> list[dict[str, object]]:
        """The same, for `--json`."""
        return [
            {
                "part": ".".join(tally.line.keys),
                "title": tally.line.title,
                "in_the_box": tally.line.in_the_box,
                "entered": tally.entered,
                "from_the_rulebook": tally.from_the_rulebook,
                "stand_ins": tally.stand_ins,
                "relabelled": tally.relabelled,
                "missing": tally.missing,
            }
            for tally in self.tallies
        ]


@cache
def contents_of(kind: type[Game]) -> BoxContents:
    """What is in a game's box. If the game does not say, it is each list of its pack."""
    lines = [
        BoxLine(each.title, tuple(map(str, node.place)), "set", is_optional=not node.shape.least)
        for each in sections_of(shipped_root(kind))
        if (node := each.node)
    ]
    return kind.box_contents() or BoxContents(lines)


def checklist_of(kind: type[Game], draft: Table) -> Checklist:
    """The checklist of a draft, which may have faults."""
    sections = sections_of(Document(kind, draft, Notes()).root)
    return checklist_for(kind, sections, stand_ins(kind, sections))


def checklist_for(kind: type[Game], sections: list[PartGroup], ours: StandIns) -> Checklist:
    """The same, for a draft that is already divided into its parts."""
    contents, draft = contents_of(kind), sections[0].parts[0].node.draft
    tallies = [
        Tally(line, _address(line, sections), **_counts(kind, line, draft, ours))
        for line in contents.lines
    ]
    return Checklist(tallies, contents.the_rest)


def _address(line: BoxLine, sections: list[PartGroup]) -> str:
    for section in sections:
        if section.node and section.node.place[: len(line.keys)] == line.keys:
            return section.node.address
    return part_holding(sections, line.keys).address


def _counts(kind: type[Game], line: BoxLine, draft: Table, ours: StandIns) -> Counter[str]:
    value, shipped = value_at(draft, line.keys), value_at(shipped_draft(kind), line.keys)
    is_given = is_from_the_rulebook(shipped_root(kind).nearest_to(line.keys))
    counts: Counter[str] = Counter()
    places: list[tuple[Place, object]]
    if line.holds == "one":
        if _has_gaps(line, value) and not (is_given and value is None):
            return Counter(missing=1)
        places = [(line.keys, value or shipped)]
        given = [shipped] if is_given else []
    else:
        places = [((*line.keys, at), item) for at, item in enumerate(value or ())]
        given = [*_rulebooks_items(kind, line), *empty_value(kind, line)]
    for place, item in places:
        if place in ours.untouched:
            state = "untouched"
        elif place in ours.relabelled:
            state = "relabelled"
        else:
            state = "from_the_rulebook" if _is_among(given, item) else "entered"
        counts[state] += copies_of(item, line)
    wanted = 0 if line.is_optional else line.in_the_box or 1
    counts["missing"] = max(wanted - counts.total(), 0)
    return counts


def _is_among(given: list[object], item: object) -> bool:
    """Whether an item is given, but for its picture. It may be given as its bare name."""
    plain = without(["image"], item)
    return any(plain in (each, {"name": each}) for each in given)


def _rulebooks_items(kind: type[Game], line: BoxLine) -> Iterator[object]:
    items = shipped_root(kind).nearest_to(line.keys)
    written = zip(items.children(), items.value or (), strict=False)  # with bare names left bare
    return (value for item, value in written if is_from_the_rulebook(item))


def empty_value(kind: type[Game], line: BoxLine) -> Any:  # noqa: ANN401
    """What an empty box holds for a line. It is shared, so never change it."""
    if line.empty is not None:
        return line.empty
    if line.holds == "one":
        return value_at(shipped_draft(kind), line.keys)
    return list(_rulebooks_items(kind, line))


def copies_of(item: object, line: BoxLine) -> int:
    copies = Draft(item)[line.copies].number if line.copies else None
    return 1 if copies is None else max(copies, 0)


def is_empty(line: BoxLine, value: object) -> bool:
    """Whether nothing of one thing has been entered, but perhaps its picture or its wording."""
    bare = without(["image", "wording"], value)
    return not bare or bare == line.empty


def _has_gaps(line: BoxLine, value: object) -> bool:
    return is_empty(line, value) or (line.empty is not None and _has_a_blank(line.empty, value))


def _has_a_blank(empty: object, value: object) -> bool:
    """Whether any value that an empty box leaves blank is blank still."""
    if isinstance(empty, dict) and isinstance(value, dict):
        return any(_has_a_blank(empty[key], value.get(key)) for key in empty)
    if isinstance(empty, list) and isinstance(value, list):
        return any(map(_has_a_blank, empty, value))
    return empty == value == ""


def _typed_at(draft: Table, place: Place) -> object:
    typed = Draft(draft)
    for key in place:
        typed = typed[key]
    return typed.value
