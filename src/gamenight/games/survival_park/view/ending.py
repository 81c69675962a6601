"""How a game of Survival Park ended, in words. The prompt, the board and the sheet share them."""

from gamenight.common.text import titled
from gamenight.games.survival_park.view.names import the_place
from gamenight.games.survival_park.view.types import ParkTable

_CAUSES = {
    "exhaustion": "exhaustion",
    "energy-gate": "forcing the Energy gate",
    "phone-gate": "forcing the Phone gate",
}


def ending_text(table: ParkTable) -> str:
    cause = cause_of_death(table)
    if cause is None:
        return f"You win: rescued with {table['health']} health left."
    place = next(area["name"] for area in table["map"] if area["id"] == table["area"])
    return f"You lose: {cause} killed you at {the_place(place)}."


def cause_of_death(table: ParkTable) -> str | None:
    """What killed the player, such as `a Tyrannosaurus`; None if they are alive."""
    cause = table["cause_of_death"]
    if cause is None:
        return None
    if cause != "dinosaur":
        return _CAUSES[cause]
    first = table["row"][0]
    assert first["card"] is not None  # only a face-up dinosaur does damage
    return f"a {titled(first['dinosaur'])}"
