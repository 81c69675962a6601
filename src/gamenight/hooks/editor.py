"""What a game supplies to have its packs edited. The forms themselves come from its schema."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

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
    # Like `choices`, but a value that is no longer on offer stays, for the user to change.
    offers: Mapping[str, Collection[str | int]] = {}
    words: Mapping[str, Mapping[str, str]] = {}  # for a key's choices here; "" is for none
    sentence: str = ""  # to show some keys in, such as "Draw {amount} cards"
    usual: Sequence[str] | None = None  # the keys to show, in order; the rest wait behind More
    first_of_the_rest: Sequence[str] = ()


class StartingPoint(NamedTuple):
    """Values that a form can be filled with at one go, such as those of a shipped card."""

    label: str
    table: Table
    heading: str = ""


class Remark(NamedTuple):
    """A line under a form that says what its values come to."""

    heading: str
    text: str


class PictureFrame(NamedTuple):
    """The shape in which a component shows its picture. Only the ratio of the sides matters."""

    width: float
    height: float
    outline: Literal["box", "round", "hex"] = "box"  # a hex has its points at left and right


class Trial(NamedTuple):
    """The game that Try it starts, to show one part of a pack."""

    players: int | None = None
    options: Mapping[str, object] = {}
    shows_it: Callable[[View], bool] = lambda view: True  # given the first seat's first view
    pack: Pack | None = None  # to play in its place, if no deal would begin with that part


class EditorHooks:
    """A game's labels, help and previews for the editor. All are optional.

    Each mapping goes by a key of the pack, or by `Form.key` for that key in one form alone.
    """

    labels: ClassVar[Mapping[str, str]] = {}
    help: ClassVar[Mapping[str, str]] = {}  # in place of the schema's description
    item_names: ClassVar[Mapping[str, str | Sequence[str]]] = {}  # what a list's items are called
    menus: ClassVar[Mapping[str, Mapping[str, str]]] = {}  # each choice in plain words
    # For a long menu, the heading over each choice, in the order in which to list them.
    headings: ClassVar[Mapping[str, Mapping[str, str]]] = {}
    ticks: ClassVar[Collection[str]] = ()  # optional flags for which "no" is the same as nothing
    kind_names: ClassVar[Mapping[str, str]] = {}  # a form's name, as a choice in a union's menu
    kept_at_a_start: ClassVar[Collection[str]] = ("name",)  # keys that no starting point replaces
    references: ClassVar[Mapping[str, Names]] = {}  # the values that name another part
    # For a list whose items refer to one another by number, the key that holds those numbers.
    numbered_in: ClassVar[Mapping[str, str]] = {}
    starters: ClassVar[Mapping[str, Table]] = {}  # what a new table holds, by its form's name
    frames: ClassVar[Mapping[str, PictureFrame]] = {}  # for cropping, by a component's form
    edited_whole: ClassVar[Collection[Place]] = ()  # tables that are one part, and are not divided
    from_the_rulebook: ClassVar[Collection[Place]] = ()  # the parts that are not stand-ins

    def narrow(self, form: str, table: Table, around: Sequence[Table]) -> Narrowing:
        """Say what a form asks for. `around` holds the tables around it, outermost first."""
        return Narrowing()

    def title(self, form: str, table: Table) -> str:
        """What to call a part that has no name."""
        return ""

    def starting_points(
        self, form: str, table: Table, around: Sequence[Table]
    ) -> Mapping[str, StartingPoint]:
        """What a form may be started from, each by a word that identifies it."""
        return {}

    def remarks(self, form: str, table: Table, around: Sequence[Table]) -> Sequence[Remark]:
        """The lines to show under a form."""
        return ()

    def generated_text(self, form: str, table: Table, around: Sequence[Table]) -> str:
        """The rules that a form gives, to show by its wording. A fault raises ValueError."""
        return ""

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        """The variables for `preview.html`, if the part is drawn. A fault raises ValueError."""
        return {}

    def trial(self, pack: Pack, place: Place) -> Trial:
        """Say how to set up a game in which the part at a place can be tried."""
        return Trial()
