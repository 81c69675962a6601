"""What each move, and each place that a dinosaur can go, is called."""

from itertools import product

from gamenight.games.draftosaurus.pack.compile import Faces
from gamenight.games.draftosaurus.pack.species import WORDS
from gamenight.games.draftosaurus.rules.components import Box
from gamenight.games.draftosaurus.rules.dinosaurs import SPECIES
from gamenight.games.draftosaurus.rules.moves import DISCARD, SWIM, TO_PEN, TO_PERCH, Move


class MoveNames:
    def __init__(self, faces: Faces, box: Box) -> None:
        self._faces = faces
        self._box = box

    def name(self, move: Move) -> str:
        if move.verb == SWIM:
            return f"swim {move.number}" if move.number else "stay"
        if move.verb == DISCARD:
            return f"discard {SPECIES[move.species]}"
        space = self.space(move)
        name = f"place {SPECIES[move.species]} {self.place_id(move)}"
        return name if space is None else f"{name} {space}"

    def spelt_out(self, number: int) -> list[str]:
        """In the words that a player sees, with the species or the place first."""
        move = self._box.moves.every[number]
        if move.verb == SWIM:
            return []
        words = WORDS[SPECIES[move.species]]
        species = (SPECIES[move.species], f"{words.colour} {words.name}")
        if move.verb == DISCARD:
            return [f"discard {one}" for one in species]
        places = (self.name(move).split(maxsplit=2)[2], self.place_name(move))
        return [
            phrase
            for one, place in product(species, places)
            for phrase in (f"place put a {one} in on to the {place}", f"{place} {one}")
        ]

    def space(self, move: Move) -> int | None:
        """Counted from 1, in a pen where the player picks the space."""
        if move.verb == TO_PEN and self._faces.pens[move.season][move.number].rule == "pyramid":
            return move.choice + 1
        return None

    def place_id(self, move: Move) -> str:
        if move.verb == TO_PEN:
            return self._faces.pen_ids[move.season][move.number]
        return self._faces.space_ids[move.number] if move.verb == TO_PERCH else "river"

    def place_name(self, move: Move) -> str:
        if move.verb == TO_PEN:
            name, space = self._faces.pens[move.season][move.number].name, self.space(move)
            return name if space is None else f"{name} {space}"
        return self._faces.spaces[move.number].name if move.verb == TO_PERCH else "the river"
