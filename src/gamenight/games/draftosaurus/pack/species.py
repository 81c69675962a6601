"""The words for each species: what it is called, and what people may type for it."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from gamenight.common.text import nearest, one_of, quoted, slug
from gamenight.games.draftosaurus.rules.dinosaurs import LAND_SPECIES, SPECIES


class Words(NamedTuple):
    name: str
    short: str
    colour: str = ""
    also: tuple[str, ...] = ()


WORDS = dict(
    zip(
        SPECIES,
        [
            Words("T-Rex", "Rex", "red", ("tyrannosaurus", "tyrannosaurus rex")),
            Words("Triceratops", "Tri", "yellow"),
            Words("Stegosaurus", "Ste", "blue"),
            Words("Spinosaurus", "Spi", "orange"),
            Words("Parasaurolophus", "Par", "green"),
            Words("Brachiosaurus", "Bra", "pink"),
            Words("Plesiosaur", "Ple", also=("plesiosaurus",)),
            Words("Pterodactyl", "Pte", also=("pterodactylus",)),
        ],
        strict=True,
    )
)


def species_name(species: int) -> str:
    return WORDS[SPECIES[species]].name


def _joined(word: str) -> str:
    return slug(word).replace("-", "")


_MEANT_BY = {
    _joined(word): species
    for species, words in WORDS.items()
    for word in (words.name, words.short, words.colour, *words.also)
    if word
}


def species_meant(typed: object, choices: list[str] = SPECIES) -> str:
    """The id of a species given by name or by colour. Raises ValueError."""
    species = _MEANT_BY.get(_joined(typed)) if isinstance(typed, str) else None
    if species is not None and species in choices:
        return species
    if species is not None:
        raise ValueError(f"a {WORDS[species].name} cannot be used here. Use {one_of(choices)}.")
    colours = [WORDS[choice].colour for choice in choices if WORDS[choice].colour]
    likely = nearest(_joined(typed), choices + colours) if isinstance(typed, str) else None
    fix = f"Did you mean {quoted(likely)}?" if likely else f"Use a colour, or {one_of(choices)}."
    raise ValueError(f"unknown species {quoted(typed)}. {fix}")


LandSpecies = Annotated[
    Literal[
        "trex", "triceratops", "stegosaurus", "spinosaurus", "parasaurolophus", "brachiosaurus"
    ],
    BeforeValidator(lambda typed: species_meant(typed, SPECIES[:LAND_SPECIES])),
]
