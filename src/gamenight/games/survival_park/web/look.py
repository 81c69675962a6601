"""Survival Park in a browser."""

from functools import partial
from typing import Any

from gamenight.engine.view import View
from gamenight.games.survival_park.rules import events
from gamenight.games.survival_park.rules.components import FULL_HEALTH
from gamenight.games.survival_park.web import captions
from gamenight.games.survival_park.web import hand as choices
from gamenight.games.survival_park.web.map import journey
from gamenight.hooks.board import Look, QuickStart, Setting
from gamenight.packs.schema import Pack


class ParkLook(Look):
    length = "10 minutes"
    quick_starts = (QuickStart("Play", 1, {}),)

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        difficulties = {
            "normal": "Normal",
            "easy": "Easy: reshuffling does no damage",
            "hard": "Hard: only 3 ammo and 3 fuel",
        }
        healths = {str(health): str(health) for health in range(FULL_HEALTH, 0, -1)}
        extra = "Start with less for Extra Difficulty. You never heal above it."
        return [
            Setting("difficulty", "Difficulty", difficulties),
            Setting("health", "Health", healths, extra),
        ]

    def layout(self, view: View) -> dict[str, Any]:
        cards = [card[view["side"]] for card in view["cards"]]
        last_step = [line["kind"] for line in view["log"] if line["step"] == view["step"]]
        return {
            "cards": {card["card"]: card for card in cards},
            "describe": partial(captions.card, view["item_amounts"]),
            "caption": captions.card,
            "unseen": captions.unseen(view["row"], cards),
            "hand": choices.hand(view),
            "no_action": choices.no_action(view),
            "map": journey(view),
            "was_reshuffled": events.EXHAUSTED in last_step,
        }

    def standing(self, view: View, seat: int) -> str:
        return f"{view['health']} health"
