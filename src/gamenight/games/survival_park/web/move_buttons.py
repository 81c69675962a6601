"""What a piece on the board needs to know of the move that it makes."""

from typing import NamedTuple

from gamenight.games.survival_park.view.types import ParkMove


class ParkButton(NamedTuple):
    """A button that makes one move."""

    move: str
    label: str
    is_fatal: bool
    harm: int  # the health that it is sure to cost


def button_for(move: ParkMove) -> ParkButton:
    is_fatal = any(risk["is_fatal"] for risk in move["risks"])
    harm = sum(risk["health"] for risk in move["risks"])
    return ParkButton(move["name"], move["label"], is_fatal, harm)
