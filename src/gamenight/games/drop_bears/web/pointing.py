"""The tiles and cards that a player may point at. All of them lie face up."""

from gamenight.games.drop_bears.view.types import DropBearsView, campers_in_play
from gamenight.games.drop_bears.web.touches import portrait


def pointable(view: DropBearsView) -> dict[str, str]:
    """Each piece's words, by the key that the templates give it in `data-pointable`."""
    tiles = [*view["map"], *view["next_tiles"], *filter(None, [view["revealed"]])]
    on_offer = view["question"].get("cards", {}) if view["question"] else {}
    names = {
        "tile": [tile["name"] for tile in tiles],
        "card": [*view["cards"], *on_offer],
        "camper": [camper["name"] for camper in campers_in_play(view).values()],
        "bear": [bear["name"] for bear in view["bears"]],
    }
    words = {"tile": "the tile {}", "card": "the card {}", "camper": "{}", "bear": "{}"}
    return {
        portrait(kind, name): words[kind].format(name) for kind in names for name in names[kind]
    }
