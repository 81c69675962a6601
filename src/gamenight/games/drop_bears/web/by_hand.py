"""Settling a card by hand: its wording, the steps taken so far, and the menu in its groups."""

from typing import NamedTuple

from gamenight.common.text import capitalised, slug
from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.view.types import DropBearsView
from gamenight.games.drop_bears.web.touches import Touch, ViewerMoves
from gamenight.games.drop_bears.web.tray import TrayButton


class MenuGroup(NamedTuple):
    """A button that opens some of the steps."""

    key: str
    button: TrayButton
    steps: list[TrayButton]


class Settling(NamedTuple):
    """A card that is being settled, which everybody sees. Only who settles it has a menu."""

    name: str
    wording: str
    steps_left: int
    last_step: str
    menu: list[MenuGroup]


def settling(view: DropBearsView, moves: ViewerMoves) -> Settling | None:
    by_hand = view["by_hand"]
    if by_hand is None:
        return None
    groups: dict[str, list[TrayButton]] = {}
    for step in moves.question.get("menu", []) if moves.question else []:
        touch = moves.touch_of(moves.offered[step["move"]])
        button = TrayButton(capitalised(step["text"]), "", touch, classes="step")
        groups.setdefault(step["group"], []).append(button)
    menu = [MenuGroup(slug(group), _opener(group), steps) for group, steps in groups.items()]
    power = by_hand["power"]
    return Settling(power["name"], power["rules"], by_hand["steps_left"], _last_step(view), menu)


def _opener(group: str) -> TrayButton:
    return TrayButton(group, "", Touch(f"Show the steps for: {group}", pick=slug(group)), "", "tab")


def _last_step(view: DropBearsView) -> str:
    """The lines of the log since the latest step of this card began, if it has had one."""
    lines: list[str] = []
    for line in reversed(view["log"]):
        if line["power"]:
            break
        lines.append(line["text"])
        if line["kind"] == events.BY_HAND:
            return " ".join(reversed(lines))
    return ""
