"""What is playable in a pack, but is probably a slip in typing."""

from collections.abc import Iterator

from gamenight.common.text import quoted
from gamenight.games.draftosaurus.pack.checks import (
    FACES,
    SEASONS,
    THE_RIVER,
    typed_pens,
    typed_segments,
)
from gamenight.games.draftosaurus.pack.species import SPECIES_WORDS
from gamenight.games.draftosaurus.rules.dinosaurs import LAND_SPECIES
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.packs.schema import Draft, Fault


def warnings_about(pack: Draft) -> Iterator[Fault]:
    for season in SEASONS:
        for pen in typed_pens(pack, season):
            if pen["rule"].word == "different" and len(pen["points"].value) > LAND_SPECIES:
                yield pen["points"].fault(
                    f"there are only {LAND_SPECIES} species, so this pen can never fill.",
                    "never-full",
                )
    for face in FACES:
        segments = typed_segments(pack, face)
        worth = {THE_RIVER: RIVER_POINTS} | {
            each["name"].word: each["points"].value for each in segments
        }
        for segment in segments:
            if segment["points"].value <= worth[segment["after"].word]:
                yield segment["points"].fault(
                    f"no more than in {quoted(segment['after'].value)}, just upstream. "
                    "On a Marina the points rise.",
                    "points-fall",
                )
            yield from _repeated_species(segment["bridge"].items(LAND_SPECIES))


def _repeated_species(on_a_bridge: list[Draft]) -> Iterator[Fault]:
    for at, species in enumerate(on_a_bridge):
        if species.value in (earlier.value for earlier in on_a_bridge[:at]):
            yield species.fault(
                f"the bridge already shows a {SPECIES_WORDS[species.value].name}. "
                "Choose another species, or remove this one.",
                "repeated-name",
            )
