"""Why a dinosaur cannot go somewhere. The rules decide that it cannot; this finds the words."""

from gamenight.common.text import listed
from gamenight.games.draftosaurus.pack.compile import Faces
from gamenight.games.draftosaurus.pack.species import species_name
from gamenight.games.draftosaurus.rules import pens
from gamenight.games.draftosaurus.rules.aviary import Aviary, Perch
from gamenight.games.draftosaurus.rules.dinosaurs import (
    ANY_ON_LAND,
    LAND_SPECIES,
    NOBODY,
    SPECIES,
    Herd,
)
from gamenight.games.draftosaurus.rules.state import RELEASING, DraftosaurusState

# By the number of the face.
DIE_ASKS_FOR = (
    "a woodland pen",
    "a grassland pen",
    "a cafeteria-side pen",
    "a restrooms-side pen",
    "an empty pen",
    "a pen with no T-Rex yet",
)


def refusals(state: DraftosaurusState, seat: int, faces: Faces) -> dict[str, dict[str, str]]:
    """For each pen, and each next space of an open pyramid, why it refuses a species on offer."""
    zoo, offered = state.zoos[seat], state.on_offer(seat)
    on_offer = [species for species in range(len(SPECIES)) if (offered >> species) & 1]
    found: dict[str, dict[str, str]] = {}
    for key, pen in zip(faces.pen_ids[state.season], zoo.board.pens, strict=True):
        herd = zoo.herds[pen.number]
        for species in on_offer:
            if why := why_closed(state, seat, pen, 1 << species):
                found.setdefault(key, {})[SPECIES[species]] = why
            elif isinstance(pen, pens.Pyramid):
                for space in range(pen.holds):
                    if pen.is_ready(herd, space) and (
                        why := pen_refusal(pen, herd, 1 << species, space)
                    ):
                        found.setdefault(f"{key} {space + 1}", {})[SPECIES[species]] = why
    return found


def why_closed(
    state: DraftosaurusState, seat: int, pen: pens.Pen, offered: int, space: int | None = None
) -> str | None:
    zoo = state.zoos[seat]
    herd = zoo.herds[pen.number]
    if state.step == RELEASING and pen.number == zoo.board.quarantine:
        return "the dinosaur has to leave it"
    fits_die = (pen.faces_that_fit(herd) >> state.die_for(seat)) & 1
    if offered & ANY_ON_LAND and herd.size < pen.holds and not fits_die:
        return f"the die asks for {DIE_ASKS_FOR[state.die]}"
    return pen_refusal(pen, herd, offered, space)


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
