"""Survival Park's forms in plain words, and what is drawn beside them."""

from functools import partial
from typing import Any, ClassVar, cast

from gamenight.common.text import slug
from gamenight.engine.view import View
from gamenight.game import make_game, shipped_pack
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.games.survival_park.pack.schema import HELIPORT, Card, Damage, Items, ParkPack
from gamenight.games.survival_park.web import captions
from gamenight.games.survival_park.web.map import journey
from gamenight.hooks.editor import EditorHooks, Names, Table, Trial
from gamenight.packs.loading import check_pack
from gamenight.packs.schema import Pack, Place


class ParkEditor(EditorHooks):
    labels: ClassVar = {
        "areas": "The map",
        "id": "Name",
        "text": "Flavour",
        "to": "Leads to",
        "outside": "The outside half",
        "inside": "The inside half",
        "all_terrain": "All-Terrain",
    }
    help: ClassVar = {"to": "", "side": "Which half of every card counts here."}
    item_names: ClassVar = {"areas": "area"}
    menus: ClassVar = {"holds": {"all-terrain": "All-Terrain"}, "action": {"pick-up": "Pick Up"}}
    references: ClassVar = {"to": Names("areas", "id", (HELIPORT,))}
    from_the_rulebook = (("damage",), ("items",), ("supplies",))

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        match place:
            case ("cards", int(number)):
                return _card(draft, Card.model_validate(draft["cards"][number]))
            case ("areas", int(number)):
                return _map(draft["areas"], number)
        return {}

    def trial(self, pack: Pack, place: Place) -> Trial:
        match place:
            case ("cards", int(number)):
                return Trial(shows_it=lambda view: view["row"][0]["card"] == number + 1)
        return Trial()


def _card(draft: Table, card: Card) -> dict[str, Any]:
    damage = Damage.model_validate(draft.get("damage", {}))
    items = Items.model_validate(draft.get("items", {}))
    halves = {
        side: half.model_dump() | {"damage": damage.unprovoked(half.dinosaur)}
        for side, half in card
    }
    amounts = {slug(item): amount for item, amount in items}
    return {"halves": halves, "describe": partial(captions.card, amounts)}


def _map(areas: list[Table], number: int) -> dict[str, Any]:
    """With the shipped cards, so that a fault in the draft's own does not hide it."""
    shipped = cast(ParkPack, shipped_pack(SurvivalPark))
    pack = check_pack(ParkPack, shipped.model_dump() | {"areas": areas}, "")
    view: View = make_game(SurvivalPark, 1, pack, {}).start(seed=0).view(None)
    view["area"] = view["map"][number]["id"]
    return {"halves": None, "view": view, "journey": journey(view, may_pan=False)}
