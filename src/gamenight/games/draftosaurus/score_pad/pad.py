"""The score pad: a table file, checked and scored by the game's own rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal, cast

from pydantic import Field, TypeAdapter, ValidationError, ValidationInfo, field_validator

from gamenight.common.player_names import told_apart, visible
from gamenight.common.text import counted, quoted, slug
from gamenight.engine.seat_sets import seats_in
from gamenight.engine.view import View
from gamenight.engine.wording import player
from gamenight.games.draftosaurus.pack.checks import SEASONS
from gamenight.games.draftosaurus.pack.compile import Faces
from gamenight.games.draftosaurus.pack.schema import BoardsInUse, DraftosaurusPack
from gamenight.games.draftosaurus.pack.species import species_name
from gamenight.games.draftosaurus.rules.aviary import EGG
from gamenight.games.draftosaurus.rules.components import FEWEST_PLAYERS, MOST_PLAYERS, Box
from gamenight.games.draftosaurus.rules.marina import RIVER
from gamenight.games.draftosaurus.rules.zoo import Zoo, total_score, winners_of
from gamenight.games.draftosaurus.score_pad.zoo_reader import TypedZoo
from gamenight.games.draftosaurus.view import boards
from gamenight.hooks.score_pad import ScorePad, Tapped
from gamenight.packs.faults import describe, validate
from gamenight.packs.schema import AnySpelling, Draft, Fault, Name, Pack, Prose

if TYPE_CHECKING:
    from rich.console import RenderableType

_MOST_KEYS = 100
_NAME: TypeAdapter[str] = TypeAdapter(Name)

Zoos = Annotated[
    list[Annotated[dict[str, Any], Field(max_length=_MOST_KEYS)]],
    Field(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS),
]


class TableFile(BoardsInUse):
    game: Annotated[Literal["draftosaurus"], AnySpelling] = "draftosaurus"
    about: Prose | None = None
    zoos: Zoos | None = None
    summer: Zoos | None = None
    winter: Zoos | None = None

    @field_validator("side", "marina", "aviary", mode="before")
    @classmethod
    def _null_is_the_default(cls, value: object, field: ValidationInfo) -> object:
        return cls.model_fields[str(field.field_name)].default if value is None else value


class DraftosaurusPad(ScorePad):
    def score(self, table: object, source: str, pack: Pack) -> View:
        typed = _Table(Draft(table), cast(DraftosaurusPack, pack))
        validate(TableFile, table, source, also=typed.read())
        faces, seasons, names = typed.faces, typed.seasons, typed.names()
        return {
            "pack": pack.name,
            "about": pack.about if faces.segments or faces.spaces else None,
            "players": names,
            "scores": [total_score(seasons, seat) for seat in range(len(names))],
            "winners": seats_in(winners_of(seasons)),
            "verdict": boards.verdict(seasons, names),
            "score_sheet": boards.score_sheet(faces, seasons),
            "warnings": [describe(source, warning, table) for warning in typed.warnings()],
        }

    def draw(self, scored: View) -> RenderableType:
        from gamenight.games.draftosaurus.terminal.score_sheet import draw_pad

        return draw_pad(scored)

    def tapped(self, pack: Pack, kept: str, tap: str, view: str) -> Tapped:
        from gamenight.games.draftosaurus.score_pad.layout import as_a_table_file, lay_out
        from gamenight.games.draftosaurus.score_pad.stored import read_pad
        from gamenight.games.draftosaurus.score_pad.taps import after_a_tap
        from gamenight.games.draftosaurus.score_pad.zoos import Keeper

        pack = cast(DraftosaurusPack, pack)
        pad = after_a_tap(read_pad(kept), pack, tap)
        keeper = Keeper(pad, pack, view)
        scored = self.score(as_a_table_file(keeper), "", pack)
        shown = lay_out(keeper) | {"scored": scored, "pack": pack}
        return Tapped(pad.model_dump_json(), keeper.key, pad.shown_names(pad.players), shown)


class _Table:
    """A table as it was typed, which may be anything, so that one fault hides no other."""

    faces: Faces
    _box: Box

    def __init__(self, typed: Draft, pack: DraftosaurusPack) -> None:
        self._typed = typed
        self._pack = pack
        self._names: dict[int, str] = {}
        self.seasons: list[list[Zoo]] = []

    def read(self) -> Iterator[Fault]:
        """Build the zoos, with the faults that `TableFile` does not find."""
        given = {key: self._typed[key].value for key in BoardsInUse.model_fields}
        try:
            in_use = BoardsInUse(**{key: v for key, v in given.items() if v is not None})
        except ValidationError:
            return
        self.faces = Faces(self._pack, in_use)
        keys = SEASONS if in_use.side == "year" else ("zoos",)
        if isinstance(self._typed.value, dict):
            yield from self._faults_in_keys(keys)
        lists = [self._typed[key].items(MOST_PLAYERS) for key in keys]
        if all(lists) and len(lists[0]) != len(lists[-1]):
            yield Fault((keys[-1],), f"{len(lists[0])} played in summer. Give that many zoos.")
        for season, zoos in enumerate(lists):
            self._box = self.faces.box(max(len(zoos), FEWEST_PLAYERS))
            self.seasons.append(self._box.empty_zoos(season))
            for zoo, typed in zip(self.seasons[season], zoos, strict=False):
                yield from self._take_name(season, zoo.seat, typed["name"].value)
                reader = TypedZoo(zoo, self.faces, season, self._who(season, zoo.seat))
                reader.fill(typed)
                yield from reader.faults

    def _faults_in_keys(self, wanted: tuple[str, ...]) -> Iterator[Fault]:
        fix = 'One season lists its "zoos". With "side": "year", give "summer" and "winter".'
        present = [key for key in ("zoos", *SEASONS) if self._typed[key].value is not None]
        if unwanted := [key for key in present if key not in wanted]:
            yield Fault((), f"{quoted(unwanted[0])} does not go with this side. {fix}")
        elif missing := [key for key in wanted if key not in present]:
            yield Fault((), f"{quoted(missing[0])} is missing. {fix}")

    def _take_name(self, season: int, seat: int, typed: object) -> Iterator[Fault]:
        place = (*self._who(season, seat), "name")
        if typed is None or (isinstance(typed, str) and not visible(typed)):
            return
        try:
            name = _NAME.validate_python(typed)
        except ValidationError:
            yield Fault(
                place, f"must be a word or a few, up to 60 characters, not {quoted(typed)}."
            )
        else:
            if any(slug(other) == slug(name) for at, other in self._names.items() if at != seat):
                yield Fault(place, f"another seat is {quoted(name)}. Keep each name to one seat.")
            elif slug(self._names.setdefault(seat, name)) != slug(name):
                yield Fault(place, f"it was not {quoted(name)} in summer. Keep one seat order.")

    def names(self) -> list[str]:
        return told_apart(
            [self._names.get(seat, player(seat)) for seat in range(len(self.seasons[0]))]
        )

    def _who(self, season: int, seat: int) -> tuple[str, ...]:
        name = f" ({self._names[seat][:45]})" if seat in self._names else ""
        return (*self._when(season), player(seat) + name)

    def _when(self, season: int) -> tuple[str, ...]:
        return (self.faces.seasons[season],) if len(self.faces.seasons) > 1 else ()

    def warnings(self) -> Iterator[Fault]:
        for season, zoos in enumerate(self.seasons):
            for zoo in zoos:
                for message in self._oddities(zoo):
                    yield Fault(self._who(season, zoo.seat), message)
            for species, in_bag in enumerate(self._box.bag.counts):
                if (on_table := sum(zoo.census[species] for zoo in zoos)) > in_bag:
                    yield Fault(
                        self._when(season),
                        f"{species_name(species)} is in the zoos {on_table} times, and the bag "
                        f"for {len(zoos)} players holds {in_bag}.",
                    )

    def _oddities(self, zoo: Zoo) -> Iterator[str]:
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
            if zoo.census[segments[bridge].bridge_species] == 0:
                yield (
                    f"a Plesiosaur has passed the bridge to {self.faces.segment_names[bridge]}, "
                    f"but no {species_name(segments[bridge].bridge_species)} is here to open it."
                )
