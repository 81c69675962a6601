"""The words for each species: what it is called, and what people may type for it."""

from typing import Annotated, Literal, NamedTuple, cast

from pydantic import BeforeValidator

from gamenight.common.text import nearest, one_of, quoted, slug
from gamenight.games.draftosaurus.rules.dinosaurs import LAND_SPECIES, SPECIES
from gamenight.packs.faults import FaultError

Species = Literal[
    "trex",
    "triceratops",
    "stegosaurus",
    "spinosaurus",
    "parasaurolophus",
    "brachiosaurus",
    "plesiosaur",
    "pterodactyl",
]
SPECIES_IDS = cast(list[Species], SPECIES)  # by the numbers that the rules use


class SpeciesWords(NamedTuple):
    """A species' name, its abbreviation, the colour of its pieces, and other names for it."""

    name: str
    short: str
    colour: str = ""
    also: tuple[str, ...] = ()


SPECIES_WORDS: dict[str, SpeciesWords] = {
    "trex": SpeciesWords("T-Rex", "Rex", "red", ("tyrannosaurus", "tyrannosaurus rex")),
    "triceratops": SpeciesWords("Triceratops", "Tri", "yellow"),
    "stegosaurus": SpeciesWords("Stegosaurus", "Ste", "blue"),
    "spinosaurus": SpeciesWords("Spinosaurus", "Spi", "orange"),
    "parasaurolophus": SpeciesWords("Parasaurolophus", "Par", "green"),
    "brachiosaurus": SpeciesWords("Brachiosaurus", "Bra", "pink"),
    "plesiosaur": SpeciesWords("Plesiosaur", "Ple", also=("plesiosaurus",)),
    "pterodactyl": SpeciesWords("Pterodactyl", "Pte", also=("pterodactylus",)),
}


def species_name(species: int) -> str:
    return SPECIES_WORDS[SPECIES[species]].name


def _letters_of(word: str) -> str:
    return slug(word).replace("-", "")


_MEANT_BY = {
    _letters_of(word): species
    for species, words in SPECIES_WORDS.items()
    for word in (words.name, words.short, words.colour, *words.also)
    if word
}


def species_meant(typed: object, choices: list[str] = SPECIES) -> str:
    """The id of a species given by name or by colour. Raises `FaultError`."""
    species = _MEANT_BY.get(_letters_of(typed)) if isinstance(typed, str) else None
    if species is not None and species in choices:
        return species
    if species is not None:
        raise FaultError(
            f"a {SPECIES_WORDS[species].name} cannot be used here. Use {one_of(choices)}.",
            "wrong-choice",
        )
    colours = [SPECIES_WORDS[choice].colour for choice in choices if SPECIES_WORDS[choice].colour]
    likely = nearest(_letters_of(typed), choices + colours) if isinstance(typed, str) else None
    fix = f"Did you mean {quoted(likely)}?" if likely else f"Use a colour, or {one_of(choices)}."
    raise FaultError(f"unknown species {quoted(typed)}. {fix}", "unknown-choice")


LandSpecies = Annotated[
    Literal[
        "trex", "triceratops", "stegosaurus", "spinosaurus", "parasaurolophus", "brachiosaurus"
    ],
    BeforeValidator(lambda typed: species_meant(typed, SPECIES[:LAND_SPECIES])),
]
