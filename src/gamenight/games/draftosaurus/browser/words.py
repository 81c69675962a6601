"""What the board prints and explains."""

from collections import Counter
from collections.abc import Iterable

from gamenight.common.text import counted, listed
from gamenight.engine.view import View
from gamenight.games.draftosaurus.pack.species import WORDS
from gamenight.games.draftosaurus.rules.dinosaurs import LAND_SPECIES, SPECIES
from gamenight.games.draftosaurus.rules.pens import DIE_FACES
from gamenight.games.draftosaurus.view.refusals import DIE_ASKS_FOR

NAMES = {species: words.name for species, words in WORDS.items()}
ON_LAND = SPECIES[:LAND_SPECIES]
ASKS_FOR = dict(zip(DIE_FACES, DIE_ASKS_FOR, strict=True))
ZONES = {"wood": "woodland", "grass": "grassland"}
SIDES = {"left": "cafeteria", "right": "restrooms"}

_IN_BRIEF = {
    "the die asks": "shut by the die",
    "no pen takes": "not this species",
    "it takes only": "not its species",
    "it already has": "has one already",
    "would touch": "touches its like",
    "the second must": "needs another species",
}

# For each rule: its emblem, the line printed in the pen, and its help.
_RULES = {
    "any": ("herd", "Any species", "Any species. As it fills, it scores {}"),
    "same": ("same", "All one species", "All of one species. As it fills, it scores {}"),
    "different": ("different", "All different", "No species twice. As it fills, it scores {}"),
    "alternating": (
        "alternating",
        "Two species by turns",
        "Two species by turns. As it fills, it scores {}",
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


def of_a_pen(pen: View) -> tuple[str, str, str]:
    """Its emblem, its printed line and its help."""
    emblem, line, rule = _RULES[pen["rule"]]
    points = listed(pen["points"], "then")
    if pen["rule"] == "any" and not any(pen["points"][:-1]):
        line = f"{pen['points'][-1]} when it is full"
    where = f"{ZONES[pen['zone']].title()}, {SIDES[pen['side']]} side"
    return emblem, line.format(points), f"{where}. {rule.format(points)}."


def herd(dinosaurs: Iterable[str | None]) -> str:
    """Each species once, with its number if there are several."""
    counts = Counter(NAMES[species] for species in dinosaurs if species)
    times = "\N{MULTIPLICATION SIGN}"
    return listed(name if n == 1 else f"{n} {times} {name}" for name, n in counts.items())


def contents(name: str, dinosaurs: list[str | None], points: int, in_order: bool = False) -> str:
    if not any(dinosaurs):
        return f"{name}: empty."
    spaces = (NAMES[species] if species else "a gap" for species in dinosaurs)
    held = listed(spaces) if in_order else herd(dinosaurs)
    return f"{name}: {held}; {counted(points, 'point')}."


def in_brief(why: str) -> str:
    """A refusal that fits on a pen's gate. Its help has all of it."""
    return next((brief for part, brief in _IN_BRIEF.items() if part in why), why)


def gain(points: int) -> str:
    return f"{points:+} point{'s' * (abs(points) != 1)} now"
