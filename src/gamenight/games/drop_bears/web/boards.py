"""The boards around the map: the clock, each Camper's board and each Bear's."""

from typing import NamedTuple

from gamenight.common.text import counted
from gamenight.games.drop_bears.rules.bears import walking_range
from gamenight.games.drop_bears.rules.cards import INVENTORY_LIMIT
from gamenight.games.drop_bears.rules.terms import is_campers_phase
from gamenight.games.drop_bears.view.lasting import lasting_text
from gamenight.games.drop_bears.view.types import (
    BearView,
    DropBearsView,
    PowerView,
    incomes_and_arrivals,
)
from gamenight.games.drop_bears.web.spotlight import Spotlight
from gamenight.games.drop_bears.web.touches import Touch, ViewerMoves, portrait

NameAndRules = tuple[str, str]


class Clock(NamedTuple):
    """The Dusk Till Dawn board."""

    phase: int
    phases: tuple[tuple[int, int], ...]  # each phase's income, and how many Bears arrive


class CamperBoard(NamedTuple):
    """What the board of a Camper or a Companion shows."""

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
    abilities: tuple[tuple[NameAndRules, ...], ...]
    effects: tuple[str, ...]
    cards: tuple[tuple[str, str, str], ...]  # name, type and rules
    has_drawn: bool
    card_limit: int = INVENTORY_LIMIT
    charges: tuple[tuple[str, int], ...] = ()  # the uses that are left of held cards
    wording: str | None = None


class BearBoard(NamedTuple):
    """What the card of a Bear shows. Each Escape Cost can be touched to pay it."""

    name: str
    art: str
    touch: Touch
    dice: int
    priorities: tuple[str, ...]
    prices: tuple[tuple[str, Touch], ...]
    abilities: tuple[NameAndRules, ...]
    is_late: bool
    is_hunting: bool
    drop: NameAndRules | None = None
    effects: tuple[str, ...] = ()
    wording: str | None = None


def clock(view: DropBearsView) -> Clock:
    return Clock(view["phase"], tuple(incomes_and_arrivals(view)))


def _powers(powers: list[PowerView]) -> tuple[NameAndRules, ...]:
    return tuple([(power["name"], power["rules"]) for power in powers])


def _action_points(view: DropBearsView, place: int) -> int | None:
    """What a Camper has left to spend or to program, if it is that Camper's turn."""
    turn, question = view["turn"], view["question"]
    if not turn or turn["camper"] != place or not is_campers_phase(view["phase"]):
        return None
    return question["ap"] if question and question["kind"] == "program" else turn["ap"]


def camper_board(view: DropBearsView, place: int, light: Spotlight) -> CamperBoard | None:
    """The board of the Camper in a place, or None if the place is empty."""
    camper, printed = view["campers"][place], view["cards"]
    if camper["name"] is None:
        return None
    name = camper["name"]
    about = Touch(f"{name}, at {camper['tile']}. {camper['text'] or ''}".strip())
    return CamperBoard(
        name=name,
        art=portrait("camper", name),
        seat=camper["seat"],
        touch=about,
        wounds=camper["wounds"],
        lethal_wounds=camper["lethal_wounds"],
        hr=camper["hr"],
        panic_at=camper["panic_at"],
        faint_at=camper["faint_at"],
        sp=camper["sp"],
        ap=_action_points(view, place),
        is_companion=camper["is_companion"],
        is_expert=view["expert"] == place,
        is_acting=light.camper == place,
        abilities=tuple(map(_powers, camper["abilities"])),
        effects=tuple(map(lasting_text, camper["lasting"])),
        cards=tuple([(c, printed[c]["type"], printed[c]["rules"]) for c in camper["cards"]]),
        has_drawn=camper["seat"] in light.drawers,
        card_limit=INVENTORY_LIMIT if camper["is_companion"] else camper["card_limit"],
        charges=tuple(camper["charges"].items()),
        wording=camper.get("wording"),
    )


def _changed_reach(view: DropBearsView, bear: BearView) -> list[str]:
    """A line on how far a Bear walks, if that is not what the rules say."""
    if bear["reach"] == walking_range(view["phase"]):
        return []
    return [f"It can walk {counted(bear['reach'], 'tile')}."]


def bear_board(view: DropBearsView, place: int, moves: ViewerMoves, light: Spotlight) -> BearBoard:
    bear, is_hunting = view["bears"][place], light.bear == place
    name = bear["name"]
    where = f"at {bear['tile']}" if bear["tile"] else "in the trees"
    about = Touch(f"{name}, {where}. {bear['text'] or ''}".strip())
    prices = []
    for number, price in enumerate(bear["escape"], 1):
        touch = Touch(f"Before {name} attacks you, you may pay {price} to step away.")
        if is_hunting and moves.kind == "escape":
            too_dear = Touch(f"Escape for {price}", why="you cannot pay that")
            touch = moves.touch("escape", str(number)) or too_dear
        prices.append((price, touch))
    return BearBoard(
        name=name,
        art=portrait("bear", name),
        touch=about,
        dice=bear["dice"],
        priorities=tuple(bear["priorities"]),
        prices=tuple(prices),
        abilities=_powers(bear["abilities"]),
        is_late=view["stage"] == "late",
        is_hunting=is_hunting,
        drop=_powers([bear["drop"]])[0] if bear["drop"] else None,
        effects=(*map(lasting_text, bear["lasting"]), *_changed_reach(view, bear)),
        wording=bear.get("wording"),
    )
