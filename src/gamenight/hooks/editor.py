"""What a game supplies to have its packs edited. The forms themselves come from its schema."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from gamenight.engine.view import View
from gamenight.packs.schema import Pack, Place

Table = dict[str, Any]  # a form's keys as they stand in a draft, which may have faults


class Names(NamedTuple):
    """The names that a value chooses among: those in the nearest list with this key."""

    list: str
    key: str | None = "name"  # of the name in each item, or None if the list holds bare names
    also: tuple[str, ...] = ()  # further names, which belong to no item


class Narrowing(NamedTuple):
    """How a form differs from its schema, given the values that it holds now."""

    unused: Collection[str] = ()  # keys to hide
    needed: Collection[str] = ()  # keys to ask for, though the schema calls them optional
    choices: Mapping[str, Collection[str | int]] = {}  # the only ones to offer, by key
    labels: Mapping[str, str] = {}
    starters: Mapping[str, object] = {}  # the value that each key starts with


class Trial(NamedTuple):
    """The game that Try it starts, to show one part of a pack."""

    players: int | None = None
    options: Mapping[str, object] = {}
    shows_it: Callable[[View], bool] = lambda view: True  # given the first seat's first view


class EditorHooks:
    """A game's labels, help and previews for the editor. All are optional.

    Each mapping goes by a key of the pack, or by `Form.key` for that key in one form alone.
    """

    labels: ClassVar[Mapping[str, str]] = {}
    help: ClassVar[Mapping[str, str]] = {}  # in place of the schema's description
    item_names: ClassVar[Mapping[str, str | Sequence[str]]] = {}  # what a list's items are called
    menus: ClassVar[Mapping[str, Mapping[str, str]]] = {}  # each choice in plain words
    references: ClassVar[Mapping[str, Names]] = {}  # the values that name another part
    # For a list whose items refer to one another by number, the key that holds those numbers.
    numbered_in: ClassVar[Mapping[str, str]] = {}
    starters: ClassVar[Mapping[str, Table]] = {}  # what a new table holds, by its form's name
    edited_whole: ClassVar[Collection[Place]] = ()  # tables that are one part, and are not divided
    from_the_rulebook: ClassVar[Collection[Place]] = ()  # the parts that are not stand-ins

    def narrow(self, form: str, table: Table, around: Sequence[Table]) -> Narrowing:
        """Say what a form asks for. `around` holds the tables around it, outermost first."""
        return Narrowing()

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        """The variables for `preview.html`, if the part is drawn. A fault raises ValueError."""
        return {}

    def trial(self, pack: Pack, place: Place) -> Trial:
        """Say how to set up a game in which the part at a place can be tried."""
        return Trial()
