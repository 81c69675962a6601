"""What players call the places, dinosaurs, actions, items and objectives of Survival Park."""

from gamenight.common.text import titled
from gamenight.games.survival_park.pack.parts import ACTIONS, DINOSAURS, HELIPORT, HOLDINGS, Holds
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.components import CardHalf

HELIPORT_NAME = titled(HELIPORT)


def area_name(typed: str) -> str:
    """An area's name as its author typed it. Only one with no capitals is given some.

    `T-Rex Paddock` stays as it is, and `fern-valley` and `fern valley` both give `Fern Valley`.
    """
    if not typed.islower():
        return typed
    if " " in typed:
        return " ".join(word[:1].upper() + word[1:] for word in typed.split())
    return titled(typed)


def place_names(pack: ParkPack) -> list[str]:
    """The name of each area, and then of the heliport."""
    return [*(area_name(area.id) for area in pack.areas), HELIPORT_NAME]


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
