"""Survival Park in the pack editor: the words on its forms, and the previews beside them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, cast

from gamenight.common.text import listed, shown_name, slug, titled
from gamenight.engine.view import View
from gamenight.game import make_game, shipped_pack
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.games.survival_park.pack.parts import (
    HELIPORT,
    SIDES,
    AreaForm,
    DamageForm,
    ItemsForm,
    SectorCardForm,
)
from gamenight.games.survival_park.pack.schema import GATE_COST, ParkPack
from gamenight.games.survival_park.pack.warnings import routes_from_the_start
from gamenight.games.survival_park.view.types import HalfView, ParkView
from gamenight.games.survival_park.web.captions import card_caption
from gamenight.games.survival_park.web.map import island_map
from gamenight.hooks.editor import EditorHooks, Names, PictureFrame, Table, Trial
from gamenight.packs.loading import check_pack
from gamenight.packs.printed import printed_on
from gamenight.packs.schema import Pack, Place


class ParkEditor(EditorHooks):
    """Previews a card with both its halves, and an area on the map."""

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
    frames: ClassVar = {"SectorCardForm": PictureFrame(3, 4), "AreaForm": PictureFrame(1, 1)}
    from_the_rulebook = (("damage",), ("items",), ("supplies",))

    def generated_text(self, form: str, table: Table, around: Sequence[Table]) -> str:
        if form == "AreaForm":
            return _area_text(AreaForm.model_validate(table))
        drawn = _card_preview(around[0] | {"cards": [table | {"wording": None}]}, 0)
        halves = drawn["halves"].items()
        return " ".join(f"{titled(side)}: {drawn['describe'](half)}" for side, half in halves)

    def preview(self, draft: Table, place: Place) -> dict[str, Any]:
        match place:
            case ("cards", int(index)):
                return _card_preview(draft, index)
            case ("areas", int(index)):
                return _map_preview(draft, index)
        return {}

    def trial(self, pack: Pack, place: Place) -> Trial:
        match place:
            case ("cards", int(index)):
                return Trial(shows_it=partial(_is_first_sector, index + 1))
            case ("areas", int(index)) if index:
                return Trial(pack=_starting_at(cast(ParkPack, pack), index))
        return Trial()


def _starting_at(pack: ParkPack, index: int) -> ParkPack:
    """The pack with only that area and those that lie beyond it."""
    areas = [pack.areas[index], *pack.areas[:index], *pack.areas[index + 1 :]]
    ahead = routes_from_the_start(areas)
    return pack.model_copy(update={"areas": [area for area in areas if slug(area.id) in ahead]})


def _area_text(area: AreaForm) -> str:
    roads = (
        shown_name(road.to) + (f" (with the {titled(road.gate)} objective)" if road.gate else "")
        for road in area.roads
    )
    return f"{titled(area.side)}, with {area.sectors} sectors. Leads to {listed(roads, 'or')}."


def _is_first_sector(card: int, view: View) -> bool:
    return cast(ParkView, view)["row"][0]["card"] == card


def _card_preview(draft: Table, index: int) -> dict[str, Any]:
    card = SectorCardForm.model_validate(draft["cards"][index])
    damage = DamageForm.model_validate(draft.get("damage", {}))
    items = ItemsForm.model_validate(draft.get("items", {}))
    halves: dict[str, HalfView] = {}
    for side in SIDES:
        half = card.half(side)
        halves[side] = {
            "card": index + 1,
            "dinosaur": half.dinosaur,
            "damage": damage.unprovoked(half.dinosaur),
            "holds": half.holds,
            "action": half.action,
            **printed_on(card),
        }
    describe = partial(card_caption, items.amounts())
    return {"halves": halves, "describe": describe, "wording": card.wording}


def _map_preview(draft: Table, index: int) -> dict[str, Any]:
    """The draft's map and its gates, with the player in one area.

    It is dealt with the shipped cards, so that a fault in the draft's own cards does not hide it.
    """
    own = {"areas": draft["areas"], "gate_cost": draft.get("gate_cost", GATE_COST)}
    pack = check_pack(ParkPack, shipped_pack(SurvivalPark).model_dump() | own, "")
    view = cast(ParkView, make_game(SurvivalPark, 1, pack, {}).start(seed=0).view(None))
    view["area"] = view["map"][index]["id"]
    wording = view["map"][index].get("wording")
    return {"halves": None, "island_map": island_map(view, may_pan=False), "wording": wording}
