"""The boards round the map: the clock, each Camper's, and each Bear's card."""

from typing import NamedTuple

from gamenight.engine.view import View
from gamenight.games.drop_bears.web.spotlight import Spotlight
from gamenight.games.drop_bears.web.touches import Touch, ViewerMoves, portrait

Power = tuple[str, str]  # its name and its rules


class Clock(NamedTuple):
    phase: int
    hours: tuple[tuple[int, int], ...]  # each phase's income and spawns


class CamperBoard(NamedTuple):
    name: str
    art: str
    seat: int
    touch: Touch
    wounds: int
    lethal_wounds: int
    hr: int
    panic_at: int
    faint_at: int
    sp: int
    ap: int | None
    is_companion: bool
    is_expert: bool
    is_acting: bool
    abilities: tuple[tuple[Power, ...], ...]
    effects: tuple[str, ...]
    cards: tuple[tuple[str, str, str], ...]  # name, type and rules
    has_drawn: bool


class BearBoard(NamedTuple):
    name: str
    art: str
    touch: Touch
    dice: int
    priorities: tuple[str, ...]
    prices: tuple[tuple[str, Touch], ...]
    abilities: tuple[Power, ...]
    is_late: bool
    is_hunting: bool


def clock(view: View) -> Clock:
    """A Bear that there will be no room for is left off."""
    room, hours = view["players"] - 1, []
    for hour in view["clock"]:
        spawns = min(hour["spawns"], room)
        room -= spawns
        hours.append((hour["income"], spawns))
    return Clock(view["phase"], tuple(hours))


def _powers(powers: list[View]) -> tuple[Power, ...]:
    return tuple([(power["name"], power["rules"]) for power in powers])


def camper_board(
    view: View, place: int, choices: ViewerMoves, light: Spotlight
) -> CamperBoard | None:
    camper, turn, designs = view["campers"][place], view["turn"], view["cards"]
    if not (name := camper["name"]):
        return None
    has_turn = turn and turn["camper"] == place and view["phase"] % 2
    about = Touch(f"{name}, at {camper['tile']}. {camper['text'] or ''}".strip())
    return CamperBoard(
        name=name,
        art=portrait("camper", name),
        seat=camper["seat"],
        touch=choices.target("camper", name) or about,
        wounds=camper["wounds"],
        lethal_wounds=camper["lethal_wounds"],
        hr=camper["hr"],
        panic_at=camper["panic_at"],
        faint_at=camper["faint_at"],
        sp=camper["sp"],
        ap=(view["question"] or {}).get("ap", turn["ap"]) if has_turn else None,
        is_companion=camper["is_companion"],
        is_expert=view["expert"] == place,
        is_acting=light.camper == place,
        abilities=tuple(map(_powers, camper["abilities"])),
        effects=tuple(camper["effects"]),
        cards=tuple([(c, designs[c]["type"], designs[c]["rules"]) for c in camper["cards"]]),
        has_drawn=camper["seat"] in light.drawers,
    )


def bear_card(view: View, place: int, choices: ViewerMoves, light: Spotlight) -> BearBoard:
    bear, is_hunting = view["bears"][place], light.bear == place
    name = bear["name"]
    where = f"at {bear['tile']}" if bear["tile"] else "in the trees"
    about = Touch(f"{name}, {where}. {bear['text'] or ''}".strip())
    prices = []
    for number, price in enumerate(bear["escape"], 1):
        touch = Touch(f"Before {name} attacks you, you may pay {price} to step away.")
        if is_hunting and choices.kind == "escape":
            too_dear = Touch(f"Escape for {price}", why="you cannot pay that")
            touch = choices.take(f"escape {number}", "Escape") or too_dear
        prices.append((price, touch))
    return BearBoard(
        name=name,
        art=portrait("bear", name),
        touch=choices.target("bear", name) or about,
        dice=bear["dice"],
        priorities=tuple(bear["priorities"]),
        prices=tuple(prices),
        abilities=_powers(bear["abilities"]),
        is_late=view["stage"] == "late",
        is_hunting=is_hunting,
    )
