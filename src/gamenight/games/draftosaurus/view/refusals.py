"""Why a dinosaur cannot go somewhere. The rules decide that it cannot, and this explains it."""

from typing import NamedTuple

from gamenight.common.text import listed
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, Species, species_name
from gamenight.games.draftosaurus.rules import pens
from gamenight.games.draftosaurus.rules.aviary import Aviary, Perch
from gamenight.games.draftosaurus.rules.dinosaurs import (
    ALL_SPECIES,
    LAND_SPECIES,
    NO_DINOSAUR,
    PLESIOSAUR,
    PTERODACTYL,
    Herd,
    has_species,
    on_land,
    only_species,
)
from gamenight.games.draftosaurus.rules.state import RELEASING, DraftosaurusState
from gamenight.games.draftosaurus.view.move_names import space_key
from gamenight.games.draftosaurus.view.types import RefusalCode

DIE_ASKS_FOR = {
    "woodland": "a woodland pen",
    "grassland": "a grassland pen",
    "cafeteria": "a cafeteria-side pen",
    "restrooms": "a restrooms-side pen",
    "empty": "an empty pen",
    "no-trex": "a pen with no T-Rex yet",
}


class WhyNot(NamedTuple):
    """The reason that a place refuses a dinosaur, as a code and as the end of a sentence."""

    code: RefusalCode
    text: str


PERCH_TAKEN = WhyNot("space_taken", "a Pterodactyl is already there")


def die_asks_for(face: int) -> str:
    return DIE_ASKS_FOR[pens.DIE_FACES[face]]


def closed_pens(state: DraftosaurusState, seat: int, printed: PrintedBoards) -> dict[str, WhyNot]:
    """Why each pen that takes none of the dinosaurs on offer is closed."""
    offered = state.species_on_offer(seat)
    board = zip(printed.pen_ids[state.season], state.zoos[seat].board.pens, strict=True)
    return {key: why for key, pen in board if (why := why_closed(state, seat, pen, offered))}


def refusals_by_species(
    state: DraftosaurusState, seat: int, printed: PrintedBoards
) -> dict[str, dict[Species, WhyNot]]:
    """Why each pen, and each next space of an open pyramid, refuses each species on offer."""
    zoo, offered = state.zoos[seat], state.species_on_offer(seat)
    on_offer = [species for species in range(ALL_SPECIES) if has_species(offered, species)]
    found: dict[str, dict[Species, WhyNot]] = {}
    for key, pen in zip(printed.pen_ids[state.season], zoo.board.pens, strict=True):
        herd = zoo.herds[pen.number]
        spaces = ready_spaces(pen, herd) if isinstance(pen, pens.Pyramid) else []
        for species in on_offer:
            if why := why_closed(state, seat, pen, only_species(species)):
                found.setdefault(key, {})[SPECIES_IDS[species]] = why
                continue
            for space in spaces:
                if why := pen_refusal(pen, herd, only_species(species), space):
                    found.setdefault(space_key(key, space + 1), {})[SPECIES_IDS[species]] = why
    return found


def ready_spaces(pyramid: pens.Pyramid, herd: Herd) -> list[int]:
    """The free spaces of the row that is being filled."""
    return [space for space in range(pyramid.holds) if pyramid.is_ready(herd, space)]


def why_closed(
    state: DraftosaurusState, seat: int, pen: pens.Pen, offered: int, space: int | None = None
) -> WhyNot | None:
    """Why a pen takes none of a set of species now, counting the die. None if it takes one."""
    zoo = state.zoos[seat]
    herd = zoo.herds[pen.number]
    if not on_land(offered):
        return _not_for_a_pen(offered)
    if state.step == RELEASING and pen.number == zoo.board.quarantine:
        return WhyNot("leaving_quarantine", "the dinosaur has to leave it")
    if herd.size < pen.holds and not pen.fits_the_die(herd, state.die_for(seat)):
        return WhyNot("die", f"the die asks for {die_asks_for(state.die)}")
    return pen_refusal(pen, herd, offered, space)


def pen_refusal(pen: pens.Pen, herd: Herd, offered: int, space: int | None = None) -> WhyNot | None:
    """Why the pen's own rule lets in none of a set of species, at one space or at any."""
    allowed = 0
    for choice in range(pen.choices) if space is None else [space]:
        allowed |= pen.allowed_species(herd, choice)
    if allowed & offered:
        return None
    if not on_land(offered):
        return _not_for_a_pen(offered)
    if herd.size == pen.holds:
        return WhyNot("full", "it is full")
    if isinstance(pen, pens.Pyramid):
        if space is not None and herd.at(space) != NO_DINOSAUR:
            return WhyNot("space_taken", "that space is taken")
        if space is not None and not pen.is_ready(herd, space):
            return WhyNot("row_below", "the row below must be filled first")
        return WhyNot("touching", f"{_names(offered, 'or')} would touch its own species")
    if isinstance(pen, pens.Sameness):
        return WhyNot("other_species", f"it takes only {_names(allowed, 'or')}")
    if isinstance(pen, pens.WellOrdered):
        if herd.size == 1:
            first = species_name(herd.at(0))
            return WhyNot("second_must_differ", f"the second must be another species than {first}")
        return WhyNot("out_of_order", f"it needs a {_names(allowed, 'or')} next")
    return WhyNot("species_present", f"it already has {_names(offered, 'and')}")


def _not_for_a_pen(offered: int) -> WhyNot:
    if offered == only_species(PLESIOSAUR):
        return WhyNot("plesiosaur", "no pen takes a Plesiosaur, which goes in the river")
    if offered == only_species(PTERODACTYL):
        text = "no pen takes a Pterodactyl, which goes on a mountain or in the river"
        return WhyNot("pterodactyl", text)
    return WhyNot("no_land_species", "no pen takes a Pterodactyl or a Plesiosaur")


def perch_refusal(aviary: Aviary, perch: Perch) -> WhyNot | None:
    """Why a Pterodactyl cannot land on a perch, or None if it can."""
    if aviary.can_land(perch):
        return None
    if aviary.is_taken(perch):
        return PERCH_TAKEN
    text = f"mountain {perch.mountain + 1} needs a Pterodactyl on a mountain bridged to it"
    return WhyNot("mountain_closed", text)


def _names(species_set: int, last: str) -> str:
    species = (n for n in range(LAND_SPECIES) if has_species(species_set, n))
    return listed(map(species_name, species), last)
