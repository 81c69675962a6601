"""What a game says is in its box. The checklist and the empty box are made from that."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Keys = tuple[str, ...]  # those that lead from the top of a pack to a list or a table


class BoxLine(NamedTuple):
    """One kind of component. `holds` says how the pack keeps it:

    - "items": a list in which each stands alone, such as cards
    - "set": a list whose items belong together, such as a map, so ours are never mixed into it
    - "one": one thing, such as a board
    """

    title: str
    keys: Keys
    holds: Literal["items", "set", "one"] = "items"
    in_the_box: int | None = None  # how many there are, if the rulebook says
    note: str = ""
    # What an empty box has here, with "" for each value that is left to enter. By default a list
    # is empty, unless it is all the rulebook's, and one thing stays as it is shipped.
    empty: object = None
    copies: str = ""  # the key that says how many there are of an item
    is_optional: bool = False
    comes_with: Keys = ()  # the line whose stand-ins bring this one's with them


class BoxContents(NamedTuple):
    """A rulebook's list of components."""

    lines: Sequence[BoxLine]
    the_rest: str = ""  # a sentence on whatever else is in the box, and needs no entering
