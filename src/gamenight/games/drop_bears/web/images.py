"""Which of a pack's pictures stands in place of which of our drawings."""

from collections.abc import Callable, Iterator

from gamenight.games.drop_bears.view.types import DropBearsView, campers_in_play
from gamenight.games.drop_bears.web.cards import art_for
from gamenight.games.drop_bears.web.touches import portrait


def picture_urls(view: DropBearsView, url_of: Callable[[str], str]) -> dict[str, str]:
    """The URL of each picture that is in sight and at hand, by the `art` of its piece."""
    return {art: url for art, name in _images(view) if (url := url_of(name))}


def _images(view: DropBearsView) -> Iterator[tuple[str, str]]:
    for camper in (*campers_in_play(view).values(), *view["sleepers"]):
        if "image" in camper:
            yield portrait("camper", camper["name"]), camper["image"]
    for bear in view["bears"]:
        if "image" in bear:
            yield portrait("bear", bear["name"]), bear["image"]
    for tile in (*view["map"], *view["next_tiles"], view["revealed"]):
        if tile and "image" in tile:
            yield portrait("tile", tile["name"]), tile["image"]
    on_offer = view["question"].get("cards", {}) if view["question"] else {}
    for name, card in (view["cards"] | on_offer).items():
        if "image" in card:
            yield art_for(name), card["image"]
    for name, combination in view.get("printed_combinations", {}).items():
        if "image" in combination:
            yield portrait("combination", name), combination["image"]
