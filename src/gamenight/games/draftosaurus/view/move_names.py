"""What each move is called, and what it does as data."""

from collections import Counter
from itertools import product

from gamenight.common.text import counted, slug
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, SPECIES_WORDS, species_name
from gamenight.games.draftosaurus.rules.components import DraftosaurusBox
from gamenight.games.draftosaurus.rules.moves import (
    DISCARD,
    SWIM,
    TO_PEN,
    TO_PERCH,
    TO_RIVER,
    DraftMove,
)
from gamenight.games.draftosaurus.view.types import DraftTarget, Part, Verb

_PART_FOR_VERB: dict[int, Part] = {TO_PEN: "pens", TO_RIVER: "river", TO_PERCH: "aviary"}


def space_key(place: str, space: int | None) -> str:
    """A place with its space, if it has one: `river`, or `pyramid 4`."""
    return place if space is None else f"{place} {space}"


def unplaced_target(species: int) -> DraftTarget:
    """The target for one dinosaur that goes to no place in a zoo."""
    return {"species": SPECIES_IDS[species], "count": 1, "part": None, "place": None, "space": None}


class DraftMoveNames:
    """The names, verbs and targets of one set-up's moves, by each move's number."""

    def __init__(self, printed: PrintedBoards, box: DraftosaurusBox) -> None:
        self._printed = printed
        self._moves = moves = box.moves.by_number
        self._targets = {n: self._target(move) for n, move in enumerate(moves) if move.verb != SWIM}
        self.verbs = [_verb(move) for move in moves]
        self.names = [self._name(move) for move in moves]
        self.place_names = self._distinct_place_names()

    def target(self, move: int) -> DraftTarget:
        """The target of any move but a swim, whose bridge depends on the position."""
        return self._targets[move].copy()

    def swim_target(self, plesiosaurs: int, bridge: int) -> DraftTarget:
        return {
            "species": "plesiosaur",
            "count": plesiosaurs,
            "part": "marina",
            "place": self._printed.segment_ids[bridge],
            "space": None,
        }

    def headline(self, number: int) -> str:
        """The move in a few words, such as `Place the T-Rex`."""
        move = self._moves[number]
        if move.verb == SWIM:
            return f"Send {counted(move.number, 'Plesiosaur')}" if move.number else "Stay"
        action = "Discard" if move.verb == DISCARD else "Place"
        return f"{action} the {species_name(move.species)}"

    def spelt_out(self, number: int) -> list[str]:
        """Phrases for the move in the words on the screen, with the species or the place first."""
        move = self._moves[number]
        if move.verb == SWIM:
            return []
        words = SPECIES_WORDS[SPECIES_IDS[move.species]]
        species = (SPECIES_IDS[move.species], f"{words.colour} {words.name}")
        if move.verb == DISCARD:
            return [f"discard {one}" for one in species]
        places = (self._place_key(move), self.place_names[number])
        # Any of the small words may be left out in typing, so one phrase has them all.
        return [
            phrase
            for one, place in product(species, places)
            for phrase in (f"place put a {one} in on to the {place}", f"{place} {one}")
        ]

    def destination(self, move: DraftMove) -> tuple[Part, str, int | None]:
        """The part, the place's id and the space that a placement goes to."""
        printed, part = self._printed, _PART_FOR_VERB[move.verb]
        if move.verb == TO_PEN:
            is_by_space = printed.pens[move.season][move.number].rule == "pyramid"
            space = move.choice + 1 if is_by_space else None
            return part, printed.pen_ids[move.season][move.number], space
        return part, printed.space_ids[move.number] if move.verb == TO_PERCH else "river", None

    def _target(self, move: DraftMove) -> DraftTarget:
        target = unplaced_target(move.species)
        if move.verb != DISCARD:
            target["part"], target["place"], target["space"] = self.destination(move)
        return target

    def _name(self, move: DraftMove) -> str:
        if move.verb == SWIM:
            return f"swim {move.number}" if move.number else "stay"
        if move.verb == DISCARD:
            return f"discard {SPECIES_IDS[move.species]}"
        return f"place {SPECIES_IDS[move.species]} {self._place_key(move)}"

    def _place_key(self, move: DraftMove) -> str:
        _, place, space = self.destination(move)
        return space_key(place, space)

    def _place_name(self, move: DraftMove) -> str:
        if move.verb == TO_PEN:
            _, _, space = self.destination(move)
            return space_key(self._printed.pens[move.season][move.number].name, space)
        return self._printed.spaces[move.number].name if move.verb == TO_PERCH else "the river"

    def _distinct_place_names(self) -> dict[int, str]:
        """The name of each placement's place. If two would read the same, their ids are added.

        That happens in a pack that calls a pen `The River`, or `Pyramid 1`.
        """
        placements = {n: move for n, move in enumerate(self._moves) if move.verb in _PART_FOR_VERB}
        names = {n: self._place_name(move) for n, move in placements.items()}
        alike = set()
        for season in range(len(self._printed.seasons)):
            readings = {
                n: (move.species, slug(names[n]))
                for n, move in placements.items()
                if move.verb != TO_PEN or move.season == season
            }
            uses = Counter(readings.values())
            alike |= {n for n, reading in readings.items() if uses[reading] > 1}
        return names | {n: f"{names[n]} ({self._place_key(placements[n])})" for n in alike}


def _verb(move: DraftMove) -> Verb:
    if move.verb == SWIM:
        return "swim" if move.number else "stay"
    return "discard" if move.verb == DISCARD else "place"
