"""The cards in the hand, and No action beside them, each with the moves that it makes."""

from typing import NamedTuple

from gamenight.common.text import titled
from gamenight.games.survival_park.view.types import HeldCardView, ParkView
from gamenight.games.survival_park.web.move_buttons import ParkButton, button_for
from gamenight.packs.printed import with_wording

# What is written on a card that cannot be played now, or that a spectator sees.
_IN_GENERAL = {
    "run": "Get past, and take the sector into your hand.",
    "escape": "Take the sector into your hand. Another replaces it, unless it is the last.",
    "pick-up": "Gain what the sector holds, and take it into your hand.",
    "hide": "Spend 1 hideout to draw a card unharmed.",
    "shoot": "Spend ammo equal to the damage to clear the sector.",
    "drive": "Pass one sector or more, for 1 fuel each.",
}


class HandSlot(NamedTuple):
    """One card in the hand."""

    card: HeldCardView
    name: str
    discard_name: str  # its number if the other card has the same action, and otherwise `name`
    effect: str  # what playing it does
    label: str  # the same, and then any wording
    play: ParkButton | None
    drives: dict[int, ParkButton]  # for Drive, in place of `play`: by the last sector passed
    discard: ParkButton | None  # No action, discarding this card


class NoActionSlot(NamedTuple):
    """The plate for No action. With a full hand it has no `play`, but each card's `discard`."""

    damage: int  # from the dinosaur, and from any reshuffle
    effect: str
    play: ParkButton | None = None
    is_offered: bool = False
    is_fatal: bool = False


def hand_slots(view: ParkView) -> list[HandSlot]:
    return [_hand_slot(view, card) for card in view["hand"]]


def _hand_slot(view: ParkView, card: HeldCardView) -> HandSlot:
    play, discard = None, None
    drives = {}
    for move in view["moves"]:
        if move["verb"] == "go" or move["card"] != card["card"]:
            continue
        if move["verb"] == "no-action":
            discard = button_for(move)
        elif move["verb"] == "drive":
            drives[move["target"]] = button_for(move)
        else:
            play = button_for(move)
    effect = play.label if play else _IN_GENERAL[card["action"]]
    name = titled(card["action"])
    is_one_of_a_pair = [each["action"] for each in view["hand"]].count(card["action"]) > 1
    discard_name = f"card {card['card']}" if is_one_of_a_pair else name
    label = with_wording(effect, card.get("wording"))
    return HandSlot(card, name, discard_name, effect, label, play, drives, discard)


def no_action_slot(view: ParkView) -> NoActionSlot | None:
    """The plate for No action; None when there is no dinosaur to face."""
    if not view["row"] or view["over"]:
        return None
    first = view["row"][0]
    damage = 0 if first["card"] is None else first["damage"]
    for move in view["moves"]:
        if move["verb"] == "no-action":
            button = button_for(move)
            play = button if move["card"] is None else None
            return NoActionSlot(button.harm, button.label, play, True, button.is_fatal)
    return NoActionSlot(damage, "Take the damage, and draw a card.")
