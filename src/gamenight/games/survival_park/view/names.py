"""What players call the places, dinosaurs, actions, items and objectives of Survival Park."""

from gamenight.common.text import capitalised, shown_name, titled
from gamenight.games.survival_park.pack.parts import (
    ACTIONS,
    DINOSAURS,
    HELIPORT,
    HOLDINGS,
    Holds,
    Objective,
)
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.components import CardHalf

HELIPORT_NAME = titled(HELIPORT)


def place_names(pack: ParkPack) -> list[str]:
    """The name of each area, and then of the heliport."""
    return [*(shown_name(area.id) for area in pack.areas), HELIPORT_NAME]


def the_place(name: str) -> str:
    """A place as a sentence names it: `the Lagoon`. `The Old Mill` gets no second article."""
    return name if name.lower().startswith("the ") else f"the {name}"


def sentence_case(words: str) -> str:
    """Words with the capital that begins a sentence. Any other capitals stay as they are."""
    return capitalised(words)


def holding_name(holds: Holds) -> str:
    """The name of an item or an objective, such as `All-Terrain`."""
    return holds.title()


def holding_name_of(holds: int) -> str:
    """The same as `holding_name`, from the number by which the rules know it."""
    holding = HOLDINGS[holds]
    return holding_name(holding) if holding else "nothing"


def dinosaur_name(half: CardHalf) -> str:
    return titled(DINOSAURS[half.dinosaur])


def action_name(half: CardHalf) -> str:
    return titled(ACTIONS[half.action])


def missing_objectives(held: list[Objective], gate: Objective) -> list[str]:
    """The names of those that a gate asks for and the player lacks, in the order of finding."""
    needed = ["energy", "phone"] if gate == "phone" else ["energy"]
    return [f"the {titled(each)}" for each in needed if each not in held]
