"""A score pad's entries, set out on the boards in use under the game's own rules."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.schema import DraftosaurusPack
from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, Species, species_name
from gamenight.games.draftosaurus.rules.dinosaurs import (
    LAND_SPECIES,
    LARGEST_HERD,
    SPECIES,
    only_species,
)
from gamenight.games.draftosaurus.rules.pens import Pyramid, Quarantine
from gamenight.games.draftosaurus.rules.zoo import Zoo
from gamenight.games.draftosaurus.score_pad.stored import (
    Entries,
    PadEntry,
    StoredPad,
    season_and_seat,
    zoo_key,
)
from gamenight.games.draftosaurus.view.refusals import (
    WhyNot,
    pen_refusal,
    perch_refusal,
    ready_spaces,
)

_EXPANSION_OF: dict[Species, str] = {"plesiosaur": "marina", "pterodactyl": "aviary"}


class PutAside(NamedTuple):
    """Dinosaurs that were entered, and do not count with this set-up."""

    seat: int
    dinosaurs: int
    why: str


def _because(text: str) -> WhyNot:
    return WhyNot("not_on_the_pad", text)


class PadZoos:
    """The zoos that a pad's entries make on the boards in use.

    `view` is the key of the zoo to draw. If that zoo is not in use, the first one is drawn.
    `entries` are the drawn zoo's, and `counted` has the numbers of those that have a place in it.
    """

    def __init__(self, pad: StoredPad, pack: DraftosaurusPack, view: str) -> None:
        self.pad, self.printed = pad, PrintedBoards(pack, pad.boards)
        self._box = self.printed.compile(pad.players)
        self.seasons = [self._box.empty_zoos(n) for n in range(len(self.printed.seasons))]
        self._in_use = {
            zoo_key(name, zoo.seat): (season, zoo)
            for season, name in enumerate(self.printed.seasons)
            for zoo in self.seasons[season]
        }
        self._counted = {
            key: self._fill(zoo, season, pad.zoos.get(key, {}))
            for key, (season, zoo) in self._in_use.items()
        }
        self.key = view if view in self._in_use else next(iter(self._in_use))
        self.season, drawn = self._in_use[self.key]
        self.seat, self.zoos = drawn.seat, self.seasons[self.season]
        self.entries, self.counted = pad.zoos.get(self.key, {}), self._counted[self.key]

    def _fill(self, zoo: Zoo, season: int, entries: Entries) -> list[int]:
        """Place every entry that fits, and return their numbers.

        An entry that does not fit is tried again, since it may rest on a later one.
        """
        placed, waiting = [], dict(entries)
        while fit := next((n for n, p in waiting.items() if not self._why_not(zoo, season, p)), 0):
            self._put(zoo, season, waiting.pop(fit))
            placed.append(fit)
        return placed

    def _why_not(self, zoo: Zoo, season: int, entry: PadEntry) -> WhyNot | None:
        part, id, space, species, face = entry
        if expansion := _EXPANSION_OF.get(species):
            face_in_use = getattr(self.pad.boards, expansion)
            if face_in_use == "off":
                return _because(f"the {expansion.title()} is not in use")
            if face not in ("any", face_in_use):
                return _because(f"face {face.upper()} of the {expansion.title()} is not in use")
        if sum(zoo.census) == LARGEST_HERD:
            return _because(f"{LARGEST_HERD} dinosaurs are more than any game gives a zoo")
        if part == "pens" and id in self.printed.pen_ids[season]:
            pen = zoo.board.pens[self.printed.pen_ids[season].index(id)]
            if isinstance(pen, Quarantine):
                return _because("its dinosaur moves before the scoring, so put it where it went")
            choice = space if isinstance(pen, Pyramid) else 0
            if 0 <= choice < pen.choices:
                return pen_refusal(
                    pen, zoo.herds[pen.number], only_species(SPECIES.index(species)), choice
                )
        if part == expansion == "aviary" and id in self.printed.space_ids:
            return perch_refusal(zoo.aviary, zoo.aviary.perches[self.printed.space_ids.index(id)])
        swims = part == expansion == "marina" and id in self.printed.segment_ids[1:]
        if swims or part == id == "river":
            return None
        name = species_name(SPECIES.index(species))
        return _because(f"these boards have no such place for a {name}")

    def _put(self, zoo: Zoo, season: int, entry: PadEntry) -> None:
        part, id, space, species, _ = entry
        if part == "pens":
            pen = zoo.board.pens[self.printed.pen_ids[season].index(id)]
            zoo.put_in_pen(SPECIES.index(species), pen, space if isinstance(pen, Pyramid) else 0)
        elif part == "aviary":
            zoo.put_on_perch(zoo.aviary.perches[self.printed.space_ids.index(id)])
        elif part == "marina":
            zoo.put_in_marina(self.printed.segment_ids.index(id), 1)
        else:
            zoo.put_in_river(SPECIES.index(species))

    def put_aside(self) -> list[PutAside]:
        """The entries that do not count, added up by seat and reason."""
        counts = Counter(
            (season_and_seat(key)[1], self._why_aside(key, entry))
            for key, entries in self.pad.zoos.items()
            for number, entry in entries.items()
            if number not in self._counted.get(key, [])
        )
        return sorted(PutAside(seat, count, why) for (seat, why), count in counts.items())

    def _why_aside(self, key: str, entry: PadEntry) -> str:
        side, seat = season_and_seat(key)
        if seat >= self.pad.players:
            return f"the pad is set to {self.pad.players} players"
        if key not in self._in_use:
            return f"the {side} board is not in use"
        season, zoo = self._in_use[key]
        refusal = self._why_not(zoo, season, entry)
        why = refusal.text if refusal else ""
        if entry.part == "pens" and entry.id in (ids := self.printed.pen_ids[season]):
            return f"{self.printed.pens[season][ids.index(entry.id)].name}: {why}"
        return why

    def species(self) -> list[Species]:
        """The species that this set-up has."""
        boards = self.pad.boards
        extra = [each for each, part in _EXPANSION_OF.items() if getattr(boards, part) != "off"]
        return [*SPECIES_IDS[:LAND_SPECIES], *extra]

    def places_for(self, species: Species) -> Iterator[PadEntry]:
        """An entry for each place in the drawn zoo where this species could be tried next."""
        zoo, boards = self.zoos[self.seat], self.pad.boards
        for id, pen in zip(self.printed.pen_ids[self.season], zoo.board.pens, strict=True):
            herd = zoo.herds[pen.number]
            spaces = ready_spaces(pen, herd) if isinstance(pen, Pyramid) else [herd.size]
            yield from (PadEntry("pens", id, space, species) for space in spaces)
        yield PadEntry("river", "river", 0, species)
        if species == "plesiosaur" and boards.marina != "off":
            for id in self.printed.segment_ids[1:]:
                yield PadEntry("marina", id, 0, species, boards.marina)
        if species == "pterodactyl" and boards.aviary != "off":
            for id in self.printed.space_ids:
                yield PadEntry("aviary", id, 0, species, boards.aviary)

    def refusal(self, entry: PadEntry) -> WhyNot | None:
        return self._why_not(self.zoos[self.seat], self.season, entry)

    def with_one_more(self, entry: PadEntry) -> Entries:
        return self.entries | {self.pad.last_number + 1: entry}

    def gain(self, entry: PadEntry) -> int:
        """How many points one more entry would add to the drawn zoo."""
        zoos = list(self.zoos)
        zoos[self.seat] = fuller = self._box.empty_zoos(self.season)[self.seat]
        self._fill(fuller, self.season, self.with_one_more(entry))
        return fuller.score(zoos) - self.zoos[self.seat].score(self.zoos)

    def would_count(self, entries: Entries) -> list[int]:
        """The numbers of the entries that would have a place, if the drawn zoo had just these."""
        return self._fill(self._box.empty_zoos(self.season)[self.seat], self.season, entries)
