"""Which piece makes each of the view's moves, and what is written on it."""

from typing import NamedTuple

from gamenight.common.text import titled
from gamenight.engine.view import View
from gamenight.games.survival_park.view.wording import FATAL, TRAPPED

_IN_GENERAL = {
    "run": "Get past, and take the sector into your hand.",
    "escape": "Take the sector into your hand. Another replaces it, unless it is the last.",
    "pick-up": "Gain what the sector holds, and take it into your hand.",
    "hide": "Spend 1 hideout to draw a card unharmed.",
    "shoot": "Spend ammo equal to the damage to clear the sector.",
    "drive": "Pass one sector or more, for 1 fuel each.",
}


class Choice(NamedTuple):
    move: str
    effect: str
    is_fatal: bool


def offered(view: View) -> dict[str, Choice]:
    return {
        move["name"]: Choice(move["name"], move["label"], move["label"].endswith((FATAL, TRAPPED)))
        for move in view["moves"]
    }


def hand(view: View) -> list[View]:
    moves = offered(view)
    return [_held(card, view, moves) for card in view["hand"]]


def _held(card: View, view: View, moves: dict[str, Choice]) -> View:
    def choice(name: str) -> Choice | None:
        return moves.get(name) or moves.get(f"{name} card {card['card']}")

    action = card["action"]
    play = choice(action)
    drives = [choice(f"drive {n + 1}") for n in range(len(view["row"])) if action == "drive"]
    return {
        "card": card,
        "name": titled(action),
        "effect": play.effect if play else _IN_GENERAL[action],
        "play": play,
        "drives": drives if any(drives) else [],
        "discard": moves.get(f"no-action discard {card['card']}"),
    }


def no_action(view: View) -> View | None:
    """With a full hand there is no `play`: the move is made on the card to discard."""
    if not view["row"] or view["over"]:
        return None
    moves = offered(view)
    ways = [choice for name, choice in moves.items() if name.startswith("no-action")]
    effect = ways[0].effect if ways else "Take the damage, and draw a card."
    for card in view["hand"]:
        effect = effect.replace(f"discard {titled(card['action'])}", "discard a card")
    return {
        "damage": view["row"][0]["damage"],
        "effect": effect,
        "play": moves.get("no-action"),
        "is_offered": bool(ways),
        "is_fatal": any(way.is_fatal for way in ways),
    }
