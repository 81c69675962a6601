"""Cards in words, for tooltips and screen readers."""

from functools import cache
from typing import NamedTuple

from gamenight.common.text import listed, titled
from gamenight.games.survival_park.pack.parts import Dinosaur, Holds, Item
from gamenight.games.survival_park.view.names import holding_name
from gamenight.games.survival_park.view.types import HalfView, ParkView
from gamenight.packs.printed import with_wording

_GUARDING = {
    None: "",
    "medkit": ", guarding a Medkit (+{medkit} health)",
    "weapon": ", guarding a Weapon (+{weapon} ammo)",
    "all-terrain": ", guarding an All-Terrain (+{all-terrain} fuel)",
    "energy": ", guarding the Energy objective",
    "phone": ", guarding the Phone objective",
}


class FaceDownSummary(NamedTuple):
    """What the face-down sector may be."""

    dinosaurs: tuple[Dinosaur, ...]
    holdings: tuple[Holds, ...]
    damage: str  # a number, or a range
    caption: str


def card_caption(item_amounts: dict[Item, int], half: HalfView) -> str:
    """What the rules read on one half of a card, and then any wording."""
    guarding = _GUARDING[half["holds"]].format(**item_amounts)
    caption = _caption(half["dinosaur"], half["damage"], guarding, half["action"])
    return with_wording(caption, half.get("wording"))


@cache
def _caption(dinosaur: str, damage: int, guarding: str, action: str) -> str:
    harm = f"{damage} damage" if damage else "no damage until provoked"
    return f"{titled(dinosaur)}, {harm}{guarding}. In your hand it is {titled(action)}."


def face_down_summary(view: ParkView) -> FaceDownSummary | None:
    """What the face-down sector may be; None if no sector is face down."""
    if not view["row"]:
        return None
    last = view["row"][-1]
    if last["card"] is not None:
        return None
    halves = [view["cards"][card - 1][view["side"]] for card in last["may_be"]]
    halves.sort(key=lambda half: half["damage"])
    least, most = halves[0]["damage"], halves[-1]["damage"]
    names = listed(dict.fromkeys(map(_sector_name, halves)), "or")
    return FaceDownSummary(
        dinosaurs=tuple(dict.fromkeys(half["dinosaur"] for half in halves)),
        holdings=tuple(dict.fromkeys(half["holds"] for half in halves if half["holds"])),
        damage=str(most) if least == most else f"{least}\N{EN DASH}{most}",
        caption=f"The last sector, face down until you reach it. It may be: {names}.",
    )


def _sector_name(half: HalfView) -> str:
    dinosaur = titled(half["dinosaur"])
    return f"{dinosaur} with the {holding_name(half['holds'])}" if half["holds"] else dinosaur
