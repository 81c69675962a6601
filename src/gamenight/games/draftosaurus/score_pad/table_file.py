"""Reading a table file, which describes the finished zoos of a game played on cardboard."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError, ValidationInfo, field_validator

from gamenight.common.player_names import told_apart, visible
from gamenight.common.text import counted, quoted, slug
from gamenight.engine.wording import player
from gamenight.games.draftosaurus.pack.checks import SEASONS
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.schema import BoardsInUse, DraftosaurusPack
from gamenight.games.draftosaurus.pack.species import any_of, species_name
from gamenight.games.draftosaurus.rules.aviary import EGG
from gamenight.games.draftosaurus.rules.components import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    DraftosaurusBox,
)
from gamenight.games.draftosaurus.rules.dinosaurs import SPECIES
from gamenight.games.draftosaurus.rules.marina import RIVER
from gamenight.games.draftosaurus.rules.zoo import Zoo
from gamenight.games.draftosaurus.score_pad.zoo_reader import ZooReader
from gamenight.packs.schema import AnySpelling, Draft, Fault, Name, Prose

_MOST_KEYS = 100
_NAME: TypeAdapter[str] = TypeAdapter(Name)

Zoos = Annotated[
    list[Annotated[dict[str, Any], Field(max_length=_MOST_KEYS)]],
    Field(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS),
]


class TableFile(BoardsInUse):
    """The JSON file that describes a finished table for `gamenight score`."""

    game: Annotated[Literal["draftosaurus"], AnySpelling] = "draftosaurus"
    about: Prose | None = None
    zoos: Zoos | None = None
    summer: Zoos | None = None
    winter: Zoos | None = None

    @field_validator("side", "marina", "aviary", mode="before")
    @classmethod
    def _null_is_the_default(cls, value: object, field: ValidationInfo) -> object:
        return cls.model_fields[str(field.field_name)].default if value is None else value


class TableReader:
    """Builds the zoos from a table file as it was typed.

    The file may hold anything, and is read as far as it can be, so that one fault hides no other.
    """

    printed: PrintedBoards
    _box: DraftosaurusBox

    def __init__(self, typed: Draft, pack: DraftosaurusPack) -> None:
        self._typed = typed
        self._pack = pack
        self._names: dict[int, str] = {}
        self.seasons: list[list[Zoo]] = []

    def read(self) -> Iterator[Fault]:
        """Build the zoos, and yield the faults that `TableFile` does not find."""
        given = {key: self._typed[key].value for key in BoardsInUse.model_fields}
        try:
            in_use = BoardsInUse(**{key: v for key, v in given.items() if v is not None})
        except ValidationError:
            return
        self.printed = PrintedBoards(self._pack, in_use)
        keys = SEASONS if in_use.side == "year" else ("zoos",)
        if isinstance(self._typed.value, dict):
            yield from self._faults_in_keys(keys)
        lists = [self._typed[key].items(MOST_PLAYERS) for key in keys]
        if all(lists) and len(lists[0]) != len(lists[-1]):
            yield Fault(
                (keys[-1],),
                f"{len(lists[0])} played in summer. Give that many zoos.",
                "wrong-count",
            )
        for season, zoos in enumerate(lists):
            self._box = self.printed.compile(max(len(zoos), FEWEST_PLAYERS))
            self.seasons.append(self._box.empty_zoos(season))
            for zoo, typed in zip(self.seasons[season], zoos, strict=False):
                yield from self._take_name(season, zoo.seat, typed["name"].value)
                reader = ZooReader(zoo, self.printed, season, self._who(season, zoo.seat))
                reader.fill(typed)
                yield from reader.faults

    def _faults_in_keys(self, wanted: tuple[str, ...]) -> Iterator[Fault]:
        fix = 'One season lists its "zoos". With "side": "year", give "summer" and "winter".'
        present = [key for key in ("zoos", *SEASONS) if self._typed[key].value is not None]
        if unwanted := [key for key in present if key not in wanted]:
            yield Fault(
                (), f"{quoted(unwanted[0])} does not go with this side. {fix}", "unwanted-key"
            )
        elif missing := [key for key in wanted if key not in present]:
            yield Fault((), f"{quoted(missing[0])} is missing. {fix}", "missing-key")

    def _take_name(self, season: int, seat: int, typed: object) -> Iterator[Fault]:
        place = (*self._who(season, seat), "name")
        if typed is None or (isinstance(typed, str) and not visible(typed)):
            return
        try:
            name = _NAME.validate_python(typed)
        except ValidationError:
            yield Fault(
                place,
                f"must be a word or a few, up to 60 characters, not {quoted(typed)}.",
                "wrong-type",
            )
        else:
            if any(slug(other) == slug(name) for at, other in self._names.items() if at != seat):
                yield Fault(
                    place,
                    f"another seat is {quoted(name)}. Keep each name to one seat.",
                    "repeated-name",
                )
            elif slug(self._names.setdefault(seat, name)) != slug(name):
                yield Fault(
                    place,
                    f"it was not {quoted(name)} in summer. Keep one seat order.",
                    "wrong-order",
                )

    def names(self) -> list[str]:
        return told_apart(
            [self._names.get(seat, player(seat)) for seat in range(len(self.seasons[0]))]
        )

    def _who(self, season: int, seat: int) -> tuple[str, ...]:
        """How a fault names a zoo: its season in a full year, and its player."""
        name = f" ({self._names[seat][:45]})" if seat in self._names else ""
        return (*self._when(season), player(seat) + name)

    def _when(self, season: int) -> tuple[str, ...]:
        return (self.printed.seasons[season],) if len(self.printed.seasons) > 1 else ()

    def warnings(self) -> Iterator[Fault]:
        """What breaks no rule of a pen, but could not have come from a whole game."""
        for season, zoos in enumerate(self.seasons):
            for zoo in zoos:
                for message in self._warnings_about(zoo):
                    yield Fault(self._who(season, zoo.seat), message, "wrong-count")
            for species, in_bag in enumerate(self._box.bag.counts):
                if (on_table := sum(zoo.census[species] for zoo in zoos)) > in_bag:
                    yield Fault(
                        self._when(season),
                        f"{species_name(species)} is in the zoos {on_table} times, and the bag "
                        f"for {len(zoos)} players holds {in_bag}.",
                        "too-many",
                    )

    def _warnings_about(self, zoo: Zoo) -> Iterator[str]:
        aviary, segments = zoo.aviary, zoo.marina.segments
        hatched = sum(perch.effect == EGG and aviary.is_taken(perch) for perch in aviary.perches)
        expected = self._box.turns + hatched
        if sum(zoo.census) != expected:
            eggs = f", with {counted(hatched, 'Egg')} hatched" if hatched else ""
            found = counted(sum(zoo.census), "dinosaur")
            yield f"{found}, where a whole game gives {expected}{eggs}."
        passed = set()
        for number in range(len(segments)):
            segment = number if zoo.marina.plesiosaurs[number] else RIVER
            while segment != RIVER:
                passed.add(segment)
                segment = segments[segment].upstream
        for bridge in sorted(passed):
            openers = self.printed.segments[bridge - 1].bridge_species
            if not any(zoo.census[SPECIES.index(species)] for species in openers):
                yield (
                    f"a Plesiosaur has passed the bridge to {self.printed.segment_names[bridge]}, "
                    f"but no {any_of(openers)} is here to open it."
                )
