"""The wordings that bear on the next move, for which their pieces have too little room."""

from gamenight.common.text import titled
from gamenight.games.survival_park.view.types import ParkView


def wordings_in_play(view: ParkView) -> list[tuple[str, str]]:
    """The wording of the first sector, of each card in hand and of the area, each with a name."""
    found = []
    for sector in view["row"][:1]:
        if sector["card"] is not None and "wording" in sector:
            found.append((f"In your way: {titled(sector['dinosaur'])}", sector["wording"]))
    for card in view["hand"]:
        if "wording" in card:
            found.append((f"In your hand: {titled(card['action'])}", card["wording"]))
    for area in view["map"]:
        if "wording" in area and area["id"] == view["area"]:
            found.append((area["name"], area["wording"]))
    return found
