"""Cards in words, for help and for screen readers."""

from functools import cache

from gamenight.common.text import listed, titled
from gamenight.engine.view import View

_HOLDINGS = {
    None: "",
    "medkit": ", guarding a Medkit (+{} health)",
    "weapon": ", guarding a Weapon (+{} ammo)",
    "all-terrain": ", guarding an All-Terrain (+{} fuel)",
    "energy": ", guarding the Energy objective",
    "phone": ", guarding the Phone objective",
}


def card(item_amounts: dict[str, int], half: View) -> str:
    holding = _HOLDINGS[half["holds"]].format(item_amounts.get(half["holds"]))
    return _card(half["dinosaur"], half["damage"], holding, half["action"])


@cache
def _card(dinosaur: str, damage: int, holding: str, action: str) -> str:
    harm = f"{damage} damage" if damage else "no damage until provoked"
    return f"{titled(dinosaur)}, {harm}{holding}. In your hand it is {titled(action)}."


def unseen(row: list[View], cards: list[View]) -> View | None:
    """What the face-down sector may be, if there is one."""
    if not row or row[-1]["card"]:
        return None
    halves = sorted((cards[n - 1] for n in row[-1]["may_be"]), key=lambda half: half["damage"])
    least, most = halves[0]["damage"], halves[-1]["damage"]
    names = dict.fromkeys(
        titled(half["dinosaur"]) + (f" with the {half['holds'].title()}" if half["holds"] else "")
        for half in halves
    )
    return {
        "dinosaurs": list(dict.fromkeys(half["dinosaur"] for half in halves)),
        "holdings": list(dict.fromkeys(half["holds"] for half in halves if half["holds"])),
        "damage": str(most) if least == most else f"{least}\N{EN DASH}{most}",
        "text": f"The last sector, face down until you reach it. It may be: {listed(names, 'or')}.",
    }
