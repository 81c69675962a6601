"""The captions on the boards, and the help that explains them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gamenight.common.text import counted, listed
from gamenight.games.draftosaurus.pack.species import SPECIES_WORDS
from gamenight.games.draftosaurus.view.boards import SIDE_NAMES, ZONE_NAMES
from gamenight.games.draftosaurus.view.types import PrintedPenView, RefusalCode

NAMES = {species: words.name for species, words in SPECIES_WORDS.items()}

# What a shut pen's gate says, where the whole reason would not fit. Its help has all of it.
BRIEF_REFUSALS: dict[RefusalCode, str] = {
    "die": "shut by the die",
    "plesiosaur": "river only",
    "pterodactyl": "mountain or river",
    "no_land_species": "not these species",
    "other_species": "not its species",
    "species_present": "has one already",
    "touching": "touches its like",
    "second_must_differ": "needs another species",
}

# For each rule: its emblem, the line printed in the pen, and its help.
_RULES = {
    "any": ("herd", "Any species", "Any species. The whole pen scores {}, by how many it holds"),
    "same": (
        "same",
        "All one species",
        "All of one species. The whole pen scores {}, by how many it holds",
    ),
    "different": (
        "different",
        "All different",
        "No species twice. The whole pen scores {}, by how many it holds",
    ),
    "alternating": (
        "alternating",
        "Two species by turns",
        "Two species by turns. The whole pen scores {}, by how many it holds",
    ),
    "pairs": ("heart", "{} for each pair", "Any species. Each pair of one species scores {}"),
    "king": (
        "crown",
        "{} if no rival has more",
        "One dinosaur. It scores {} unless another zoo has more of its species",
    ),
    "island": (
        "palm",
        "{} if it is your only one",
        "One dinosaur. It scores {} if the zoo has no other of its species",
    ),
    "lookout": (
        "binoculars",
        "{} for each like it on your right",
        "One dinosaur. It scores {} for each of its species in the zoo on your right",
    ),
    "bridge": (
        "heart",
        "{} a pair, one on each bank",
        "Any species. Each pair of one species, with one on each bank, scores {} here",
    ),
    "bank": (
        "heart",
        "Pairs with the other bank",
        "Any species. Its pairs with the other bank are scored there",
    ),
    "pyramid": (
        "pyramid",
        "No like species touch",
        "Fill it from the bottom row up, with no species touching its own. "
        "By row, each dinosaur scores {}",
    ),
    "quarantine": (
        "quarantine",
        "Moves on at the end",
        "One dinosaur. After the last turn it moves to another pen, or to the river",
    ),
}


def for_pen(pen: PrintedPenView) -> tuple[str, str, str]:
    """A pen's emblem, the line printed in it, and its help. A wording stands for our text."""
    emblem, line, rule = _RULES[pen["rule"]]
    points = listed(pen["points"], "or")
    if pen["rule"] == "any" and not any(pen["points"][:-1]):
        line = f"{pen['points'][-1]} when it is full"
    where = f"{ZONE_NAMES[pen['zone']].title()}, {SIDE_NAMES[pen['side']]} side"
    if pen["wording"]:
        return emblem, pen["wording"], f"{where}. {pen['wording']}"
    return emblem, line.format(points), f"{where}. {rule.format(points)}."


def herd(dinosaurs: Iterable[str | None]) -> str:
    """Dinosaurs in words: each species once, with its number if there are several."""
    counts = Counter(NAMES[species] for species in dinosaurs if species)
    times = "\N{MULTIPLICATION SIGN}"
    return listed(name if n == 1 else f"{n} {times} {name}" for name, n in counts.items())


def contents(
    name: str, dinosaurs: Sequence[str | None], points: int, in_order: bool = False, bonus: int = 0
) -> str:
    """What stands in a place, and what it scores."""
    if not any(dinosaurs):
        return f"{name}: empty."
    spaces = (NAMES[species] if species else "a gap" for species in dinosaurs)
    held = listed(spaces) if in_order else herd(dinosaurs)
    for_trex = f", and {bonus} for having a T-Rex" if bonus else ""
    return f"{name}: {held}; {counted(points, 'point')}{for_trex}."


def opening(segment: str | None) -> str:
    """What is added to the label of a dinosaur that would open the bridge to a segment."""
    return f", which opens the bridge to {segment}" if segment else ""


def gain(points: int) -> str:
    return f"{points:+} {'point' if abs(points) == 1 else 'points'} now"
