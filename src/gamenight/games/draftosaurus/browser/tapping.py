"""The score pad in a browser: what has been tapped into each zoo, under the game's own rules."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, ValidationError

from gamenight.engine.errors import GamenightError
from gamenight.engine.schema import Form
from gamenight.engine.text import tidy
from gamenight.games.draftosaurus.components import FEWEST_PLAYERS, MOST_PLAYERS
from gamenight.games.draftosaurus.dinosaurs import LAND_SPECIES, LARGEST_HERD, SPECIES
from gamenight.games.draftosaurus.faces import Faces
from gamenight.games.draftosaurus.pens import Pyramid, Quarantine
from gamenight.games.draftosaurus.reasons import pen_refusal, perch_refusal
from gamenight.games.draftosaurus.schema import BoardsInUse
from gamenight.games.draftosaurus.zoo import Zoo

LONGEST_NAME = 24


class Placement(NamedTuple):
    """`space` counts from 0, along a pen."""

    part: Literal["pens", "river", "marina", "aviary"]
    id: str
    space: int
    species: str

    def __str__(self) -> str:
        return " ".join(map(str, self))


class Pad(Form):
    """Zoos that are not in use are kept, in case a setting was touched by mistake."""

    boards: BoardsInUse = BoardsInUse()
    players: Annotated[int, Field(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)] = 4
    names: dict[int, Annotated[str, Field(max_length=LONGEST_NAME)]] = Field(
        default_factory=dict, max_length=MOST_PLAYERS
    )
    zoos: dict[str, Annotated[list[Placement], Field(max_length=LARGEST_HERD)]] = Field(
        default_factory=dict, max_length=2 * MOST_PLAYERS
    )
    season: Annotated[int, Field(ge=0, le=1)] = 0
    seat: Annotated[int, Field(ge=0, lt=MOST_PLAYERS)] = 0


class Keeper:
    """One pad, with its zoos set out."""

    def __init__(self, pad: Pad, faces: Faces) -> None:
        self.pad, self.faces = pad, faces
        self.season = min(pad.season, len(faces.seasons) - 1)
        self.seat = min(pad.seat, pad.players - 1)
        self._box = faces.box(pad.players)
        self.seasons = [self._box.empty_zoos(n) for n in range(len(faces.seasons))]
        standing = {
            (season, zoo.seat): self._fill(
                zoo, season, pad.zoos.get(self._key(season, zoo.seat), [])
            )
            for season, zoos in enumerate(self.seasons)
            for zoo in zoos
        }
        self.standing = standing[self.season, self.seat]
        self.zoos = self.seasons[self.season]

    def _key(self, season: int, seat: int) -> str:
        return f"{self.faces.seasons[season]} {seat}"

    def _fill(self, zoo: Zoo, season: int, placements: list[Placement]) -> list[Placement]:
        """Those that fit. Each is tried again while others still land, as it may rest on them."""
        placed: list[Placement] = []
        waiting = sorted(placements, key=lambda placement: placement.space)
        while fit := next((p for p in waiting if not self._refusal(zoo, season, p)), None):
            placed.append(self._put(zoo, season, fit))
            waiting.remove(fit)
        return placed

    def _refusal(self, zoo: Zoo, season: int, placement: Placement) -> str | None:
        part, id, space, species = placement
        if species not in self.species():
            return "that species is not in this game"
        if sum(zoo.census) == LARGEST_HERD:
            return f"{LARGEST_HERD} dinosaurs are more than any game gives a zoo"
        if part == "pens" and id in self.faces.pen_ids[season]:
            pen = zoo.board.pens[self.faces.pen_ids[season].index(id)]
            if isinstance(pen, Quarantine):
                return "its dinosaur moves before the scoring, so put it where it went"
            choice = space if isinstance(pen, Pyramid) else 0
            if 0 <= choice < pen.choices:
                return pen_refusal(pen, zoo.herds[pen.number], 1 << SPECIES.index(species), choice)
        if (part, species) == ("aviary", "pterodactyl") and id in self.faces.space_ids:
            return perch_refusal(zoo.aviary, zoo.aviary.perches[self.faces.space_ids.index(id)])
        swims = (part, species) == ("marina", "plesiosaur") and id in self.faces.segment_ids[1:]
        return None if swims or part == "river" else "it cannot go there"

    def _put(self, zoo: Zoo, season: int, placement: Placement) -> Placement:
        part, id, space, name = placement
        if part == "pens":
            pen = zoo.board.pens[self.faces.pen_ids[season].index(id)]
            is_by_space, size = isinstance(pen, Pyramid), zoo.herds[pen.number].size
            zoo.put_in_pen(SPECIES.index(name), pen, space * is_by_space)
            return placement._replace(space=space if is_by_space else size)
        if part == "aviary":
            zoo.put_on_perch(zoo.aviary.perches[self.faces.space_ids.index(id)])
        elif part == "marina":
            zoo.put_in_marina(self.faces.segment_ids.index(id), 1)
        else:
            zoo.put_in_river(SPECIES.index(name))
        return placement

    def species(self) -> list[str]:
        extra = ["plesiosaur"] * bool(self.faces.segments) + ["pterodactyl"] * bool(
            self.faces.spaces
        )
        return [*SPECIES[:LAND_SPECIES], *extra]

    def places_for(self, species: str) -> Iterator[Placement]:
        """Wherever the drawn zoo has a space to touch next."""
        zoo = self.zoos[self.seat]
        for id, pen in zip(self.faces.pen_ids[self.season], zoo.board.pens, strict=True):
            herd = zoo.herds[pen.number]
            if isinstance(pen, Pyramid):
                spaces = [space for space in range(pen.holds) if pen.is_ready(herd, space)]
            else:
                spaces = [herd.size]
            yield from (Placement("pens", id, space, species) for space in spaces)
        yield Placement("river", "river", 0, species)
        if species == "plesiosaur":
            yield from (Placement("marina", id, 0, species) for id in self.faces.segment_ids[1:])
        if species == "pterodactyl":
            yield from (Placement("aviary", id, 0, species) for id in self.faces.space_ids)

    def refusal(self, placement: Placement) -> str | None:
        return self._refusal(self.zoos[self.seat], self.season, placement)

    def gain(self, placement: Placement) -> int:
        zoos = list(self.zoos)
        zoos[self.seat] = fuller = self._box.empty_zoos(self.season)[self.seat]
        self._fill(fuller, self.season, [*self.standing, placement])
        return fuller.score(zoos) - self.zoos[self.seat].score(self.zoos)

    def with_one_more(self, placement: Placement) -> Pad:
        if why := self.refusal(placement):
            raise GamenightError(f"Not there: {why}.")
        if placement.part == "pens":  # a second tap may come before the first is drawn
            pen_holds = [each.space for each in self.standing if each[:2] == placement[:2]]
            if placement.space in pen_holds:
                placement = placement._replace(space=len(pen_holds))
        return self._with([*self.standing, placement])

    def with_one_fewer(self, placement: Placement) -> Pad:
        rest = list(self.standing)
        if placement in rest:
            rest.remove(placement)
        empty = self._box.empty_zoos(self.season)[self.seat]
        if len(self._fill(empty, self.season, rest)) < len(rest):
            raise GamenightError("Others depend on that one. Take those back first.")
        return self._with(rest)

    def _with(self, placements: list[Placement]) -> Pad:
        zoos = self.pad.zoos | {self._key(self.season, self.seat): placements}
        return self.pad.model_copy(update={"zoos": zoos})


def after_a_tap(keeper: Keeper, tap: str) -> Pad:
    """A tap is its verb, and then its words."""
    pad = keeper.pad.model_dump()
    try:
        match tap.split(" "):
            case ["put" | "take" as verb, *words]:
                [placement] = Pad.model_validate({"zoos": {"": [words]}}).zoos[""]
                return (keeper.with_one_more if verb == "put" else keeper.with_one_fewer)(placement)
            case ["side" | "marina" | "aviary" as board, value]:
                pad["boards"][board] = value
            case ["players" | "season" | "seat" as key, value]:
                pad[key] = value
            case ["name", seat, *words] if seat in map(str, range(MOST_PLAYERS)):
                pad["names"][int(seat)] = tidy(" ".join(words))
            case ["clear"]:
                pad |= {"zoos": {}, "season": 0, "seat": 0}
            case [""]:
                pass
            case _:
                raise GamenightError("The score pad has no such tap. Reload the page.")
        return Pad.model_validate(pad)
    except ValidationError:
        raise GamenightError("The score pad has no such choice. Reload the page.") from None
