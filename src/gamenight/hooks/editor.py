"""What a game supplies to have its packs edited and printed. The forms come from its schema."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from gamenight.engine.view import View
from gamenight.packs.schema import Pack, Place

Table = dict[str, Any]  # a form's keys as they stand in a draft, which may have faults


class Names(NamedTuple):
    """The names that a value chooses among: those in the nearest list with this key."""

    list: str
    key: str | None = "name"  # none if the list holds bare names
    also: tuple[str, ...] = ()


class Narrowing(NamedTuple):
    """What a form asks for, as its other values stand."""

    unused: Collection[str] = ()
    needed: Collection[str] = ()  # though its schema calls them optional
    choices: Mapping[str, Collection[str | int]] = {}
    labels: Mapping[str, str] = {}
    starters: Mapping[str, object] = {}


class Trial(NamedTuple):
    """A game in which to try one part of a pack."""

    players: int | None = None
    options: Mapping[str, object] = {}
    shows_it: Callable[[View], bool] = lambda view: True  # asked of the first seat's opening


class EditorHooks:
    """A key of these mappings is a form's key, or `Form.key` for that of one form alone."""

    labels: ClassVar[Mapping[str, str]] = {}
    help: ClassVar[Mapping[str, str]] = {}  # in place of the schema's description
    item_names: ClassVar[Mapping[str, str | Sequence[str]]] = {}  # of a list's items
    menus: ClassVar[Mapping[str, Mapping[str, str]]] = {}  # each choice in plain words
    references: ClassVar[Mapping[str, Names]] = {}
    numbered_in: ClassVar[Mapping[str, str]] = {}  # by list: its items' key for others' numbers
    starters: ClassVar[Mapping[str, Table]] = {}  # by form: what a new one holds
    edited_whole: ClassVar[Collection[Place]] = ()  # and not item by item
    from_the_rulebook: ClassVar[Collection[Place]] = ()  # the rest of the shipped pack stands in

    def narrow(self, form: str, table: Table, around: Sequence[Table]) -> Narrowing:
        """`around` runs from the pack inwards."""
        return Narrowing()

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        """The variables for `preview.html`; none if nothing is drawn. Faults raise a ValueError."""
        return {}

    def trial(self, pack: Pack, place: Place) -> Trial:
        return Trial()
