"""The words for each species: what it is called, and what people may type for it."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, cast

from pydantic import BeforeValidator, Field

from gamenight.common.text import listed, nearest, one_of, quoted, slug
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


def any_of(species: Iterable[str]) -> str:
    """The names of some species as alternatives: `T-Rex or Spinosaurus`."""
    return listed((SPECIES_WORDS[each].name for each in species), "or")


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


def _one_or_more_meant(typed: object) -> object:
    """Check a species or a list of them here, since a union would report each fault twice."""
    on_land = SPECIES[:LAND_SPECIES]
    if not isinstance(typed, list):
        return species_meant(typed, on_land)
    if not 1 <= len(typed) <= LAND_SPECIES:
        raise FaultError(f"{len(typed):,} given. Give 1 to {LAND_SPECIES} species.", "wrong-count")
    meant = []
    for at, each in enumerate(typed):
        try:
            meant.append(species_meant(each, on_land))
        except FaultError as error:
            raise error.at((at,)) from None
    return meant


OneOrMoreSpecies = Annotated[
    LandSpecies | Annotated[list[LandSpecies], Field(min_length=1, max_length=LAND_SPECIES)],
    BeforeValidator(_one_or_more_meant),
]
