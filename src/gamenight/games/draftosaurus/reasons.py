"""Why a dinosaur cannot go somewhere. The rules decide that it cannot; this finds the words."""

from gamenight.engine.text import listed
from gamenight.games.draftosaurus import pens
from gamenight.games.draftosaurus.aviary import Aviary, Perch
from gamenight.games.draftosaurus.dinosaurs import ANY_ON_LAND, LAND_SPECIES, NOBODY, Herd
from gamenight.games.draftosaurus.species import species_name

# By the number of the face.
DIE_ASKS_FOR = (
    "a woodland pen",
    "a grassland pen",
    "a cafeteria-side pen",
    "a restrooms-side pen",
    "an empty pen",
    "a pen with no T-Rex yet",
)


def pen_refusal(pen: pens.Pen, herd: Herd, offered: int, space: int | None = None) -> str | None:
    """Why the pen's own rule lets in none of these species, at one space or at any."""
    taken = 0
    for choice in range(pen.choices) if space is None else [space]:
        taken |= pen.takes(herd, choice)
    if taken & offered:
        return None
    if not offered & ANY_ON_LAND:
        return "no pen takes a Pterodactyl or a Plesiosaur"
    if herd.size == pen.holds:
        return "it is full"
    if isinstance(pen, pens.Pyramid):
        if space is not None and herd.at(space) != NOBODY:
            return "that space is taken"
        if space is not None and not pen.is_ready(herd, space):
            return "the row below must be filled first"
        return f"{_names(offered, 'or')} would touch its own species"
    if isinstance(pen, pens.Sameness):
        return f"it takes only {_names(taken, 'or')}"
    if isinstance(pen, pens.WellOrdered):
        if herd.size == 1:
            return f"the second must be another species than {_names(herd.species, 'and')}"
        return f"it needs a {_names(taken, 'or')} next"
    return f"it already has {_names(offered, 'and')}"


def perch_refusal(aviary: Aviary, perch: Perch) -> str | None:
    if aviary.can_land(perch):
        return None
    if aviary.is_taken(perch):
        return "a Pterodactyl is already there"
    return f"mountain {perch.mountain + 1} needs a Pterodactyl on a mountain bridged to it"


def _names(species: int, last: str) -> str:
    return listed((species_name(n) for n in range(LAND_SPECIES) if (species >> n) & 1), last)
