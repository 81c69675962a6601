"""What an import gives: a new draft, its changes, and remarks on the sheets. All of it is data."""

from typing import Any, Literal, NamedTuple

from gamenight.common.text import listed, quoted

Table = dict[str, Any]
ChangeKind = Literal["added", "changed", "gone", "knock-on"]


class Where(NamedTuple):
    """A place in a spreadsheet, as exact as it can be."""

    sheet: str = ""  # a CSV file and pasted rows go by the name of their list
    row: int | None = None  # counted from 1, as a spreadsheet shows it
    column: str = ""  # its letter
    heading: str = ""

    def worded(self) -> str:
        """Such as `sheet "cards", row 4, column C (copies)`."""
        steps = [f"sheet {quoted(self.sheet)}"] if self.sheet else []
        if self.row:
            steps.append(f"row {self.row}")
        if self.column:
            steps.append(f"column {self.column}" + (f" ({self.heading})" if self.heading else ""))
        elif self.heading:
            steps.append(f"column {quoted(self.heading)}")
        return ", ".join(steps)


class Remark(NamedTuple):
    """A fault, which stops an import, or a notice, which does not."""

    where: Where
    sentence: str
    code: str  # its kind, such as "unknown-column"

    def worded(self) -> str:
        return ": ".join(filter(None, [self.where.worded(), self.sentence]))


class CellChange(NamedTuple):
    """One value that changes, as the text of its cell. An empty text is an empty cell."""

    heading: str
    before: str
    after: str

    def worded(self) -> str:
        if not self.after:
            return f"{self.heading} is cleared"
        if not self.before:
            return f"{self.heading} becomes {quoted(self.after)}"
        if quoted(self.before) == quoted(self.after):  # they differ past what is shown
            return f"{self.heading} changes"
        return f"{self.heading} goes from {quoted(self.before)} to {quoted(self.after)}"


class Change(NamedTuple):
    """One thing that an import adds, changes or removes.

    A knock-on change is to something that the sheets do not list. It names what has gone, so it
    goes too, or if it has `cells`, it loses only those.
    """

    kind: ChangeKind
    part: str  # the key of its list, such as "cards", or "pack" for the single values
    name: str  # such as "Whistle", or "card 3" if it has none. It is empty for the whole part.
    cells: tuple[CellChange, ...] = ()
    lost: str = ""  # for a knock-on change: the name that has gone
    is_reordered: bool = False  # the list's items come in another order

    def worded(self) -> str:
        """What happens to it, without its kind or its part, which a heading can give."""
        details = [cell.worded() for cell in self.cells]
        if self.is_reordered:
            details.append("the order changes")
        if self.lost and self.kind != "knock-on":
            details.append(f"it no longer names {quoted(self.lost)}, which has gone")
        elif self.lost:
            details = [f"{listed(details) or 'it goes'}, because {quoted(self.lost)} has gone"]
        return ": ".join(filter(None, [self.name, "; ".join(details)]))


class Imported(NamedTuple):
    """The outcome of an import. If it has faults, the draft is the old one and nothing changes."""

    draft: Table
    parts: list[str]  # the keys of the parts that were read
    changes: list[Change]
    notices: list[Remark]
    faults: list[Remark]
    # Faults of the new draft outside the sheets that were read, such as the lists that an empty
    # box still lacks. An editor can show such a draft, but it cannot be played yet.
    unfinished: list[Remark]


class Report(NamedTuple):
    """The remarks of an import that is under way."""

    notices: list[Remark]
    faults: list[Remark]
