"""A score pad's entries, set out on the boards in use under the game's own rules."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gamenight.games.draftosaurus.pack.compile import Faces
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack
from gamenight.games.draftosaurus.pack.species import species_name
from gamenight.games.draftosaurus.rules.dinosaurs import LAND_SPECIES, LARGEST_HERD, SPECIES
from gamenight.games.draftosaurus.rules.pens import Pyramid, Quarantine
from gamenight.games.draftosaurus.rules.zoo import Zoo
from gamenight.games.draftosaurus.score_pad.stored import (
    Entries,
    Pad,
    Placement,
    season_and_seat,
    zoo_key,
)
from gamenight.games.draftosaurus.view.refusals import pen_refusal, perch_refusal

_EXPANSION_OF = {"plesiosaur": "marina", "pterodactyl": "aviary"}


class Aside(NamedTuple):
    """Dinosaurs that were entered, and do not count with this set-up."""

    seat: int
    dinosaurs: int
    why: str


class Keeper:
    """One pad, with its zoos set out. `view` is the key of the zoo to draw, if that is in use."""

    def __init__(self, pad: Pad, pack: DraftosaurusPack, view: str) -> None:
        self.pad, self.faces = pad, Faces(pack, pad.boards)
        self._box = self.faces.box(pad.players)
        self.seasons = [self._box.empty_zoos(n) for n in range(len(self.faces.seasons))]
        self._in_use = {
            zoo_key(name, zoo.seat): (season, zoo)
            for season, name in enumerate(self.faces.seasons)
            for zoo in self.seasons[season]
        }
        self._standing = {
            key: self._fill(zoo, season, pad.zoos.get(key, {}))
            for key, (season, zoo) in self._in_use.items()
        }
        self.key = view if view in self._in_use else next(iter(self._in_use))
        self.season, drawn = self._in_use[self.key]
        self.seat, self.zoos = drawn.seat, self.seasons[self.season]
        self.entries, self.standing = pad.zoos.get(self.key, {}), self._standing[self.key]

    def _fill(self, zoo: Zoo, season: int, entries: Entries) -> list[int]:
        """The numbers of those that fit. One that does not may yet rest on a later one."""
        placed, waiting = [], dict(entries)
        while fit := next((n for n, p in waiting.items() if not self._why_not(zoo, season, p)), 0):
            self._put(zoo, season, waiting.pop(fit))
            placed.append(fit)
        return placed

    def _why_not(self, zoo: Zoo, season: int, placement: Placement) -> str | None:
        part, id, space, species, face = placement
        if expansion := _EXPANSION_OF.get(species):
            face_in_use = getattr(self.pad.boards, expansion)
            if face_in_use == "off":
                return f"the {expansion.title()} is not in use"
            if face not in ("any", face_in_use):
                return f"face {face.upper()} of the {expansion.title()} is not in use"
        if sum(zoo.census) == LARGEST_HERD:
            return f"{LARGEST_HERD} dinosaurs are more than any game gives a zoo"
        if part == "pens" and id in self.faces.pen_ids[season]:
            pen = zoo.board.pens[self.faces.pen_ids[season].index(id)]
            if isinstance(pen, Quarantine):
                return "its dinosaur moves before the scoring, so put it where it went"
            choice = space if isinstance(pen, Pyramid) else 0
            if 0 <= choice < pen.choices:
                return pen_refusal(pen, zoo.herds[pen.number], 1 << SPECIES.index(species), choice)
        if part == expansion == "aviary" and id in self.faces.space_ids:
            return perch_refusal(zoo.aviary, zoo.aviary.perches[self.faces.space_ids.index(id)])
        swims = part == expansion == "marina" and id in self.faces.segment_ids[1:]
        if swims or part == id == "river":
            return None
        return f"these boards have no such place for a {species_name(SPECIES.index(species))}"

    def _put(self, zoo: Zoo, season: int, placement: Placement) -> None:
        part, id, space, species, _ = placement
        if part == "pens":
            pen = zoo.board.pens[self.faces.pen_ids[season].index(id)]
            zoo.put_in_pen(SPECIES.index(species), pen, space if isinstance(pen, Pyramid) else 0)
        elif part == "aviary":
            zoo.put_on_perch(zoo.aviary.perches[self.faces.space_ids.index(id)])
        elif part == "marina":
            zoo.put_in_marina(self.faces.segment_ids.index(id), 1)
        else:
            zoo.put_in_river(SPECIES.index(species))

    def put_aside(self) -> list[Aside]:
        counts = Counter(
            (season_and_seat(key)[1], self._why_aside(key, placement))
            for key, entries in self.pad.zoos.items()
            for number, placement in entries.items()
            if number not in self._standing.get(key, [])
        )
        return sorted(Aside(seat, count, why) for (seat, why), count in counts.items())

    def _why_aside(self, key: str, placement: Placement) -> str:
        side, seat = season_and_seat(key)
        if seat >= self.pad.players:
            return f"the pad is set to {self.pad.players} players"
        if key not in self._in_use:
            return f"the {side} board is not in use"
        season, zoo = self._in_use[key]
        why = self._why_not(zoo, season, placement)
        if placement.part == "pens" and placement.id in (ids := self.faces.pen_ids[season]):
            return f"{self.faces.pens[season][ids.index(placement.id)].name}: {why}"
        return str(why)

    def species(self) -> list[str]:
        boards = self.pad.boards
        extra = [each for each, part in _EXPANSION_OF.items() if getattr(boards, part) != "off"]
        return [*SPECIES[:LAND_SPECIES], *extra]

    def places_for(self, species: str) -> Iterator[Placement]:
        """Wherever the drawn zoo has a space to touch next."""
        zoo, boards = self.zoos[self.seat], self.pad.boards
        for id, pen in zip(self.faces.pen_ids[self.season], zoo.board.pens, strict=True):
            herd = zoo.herds[pen.number]
            if isinstance(pen, Pyramid):
                spaces = [space for space in range(pen.holds) if pen.is_ready(herd, space)]
            else:
                spaces = [herd.size]
            yield from (Placement("pens", id, space, species) for space in spaces)
        yield Placement("river", "river", 0, species)
        if species == "plesiosaur" and boards.marina != "off":
            for id in self.faces.segment_ids[1:]:
                yield Placement("marina", id, 0, species, boards.marina)
        if species == "pterodactyl" and boards.aviary != "off":
            for id in self.faces.space_ids:
                yield Placement("aviary", id, 0, species, boards.aviary)

    def refusal(self, placement: Placement) -> str | None:
        return self._why_not(self.zoos[self.seat], self.season, placement)

    def with_one_more(self, placement: Placement) -> Entries:
        return self.entries | {self.pad.last_number + 1: placement}

    def gain(self, placement: Placement) -> int:
        zoos = list(self.zoos)
        zoos[self.seat] = fuller = self._box.empty_zoos(self.season)[self.seat]
        self._fill(fuller, self.season, self.with_one_more(placement))
        return fuller.score(zoos) - self.zoos[self.seat].score(self.zoos)

    def would_stand(self, entries: Entries) -> list[int]:
        return self._fill(self._box.empty_zoos(self.season)[self.seat], self.season, entries)
