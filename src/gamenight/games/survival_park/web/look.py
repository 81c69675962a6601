"""Survival Park's `Look`: its settings, and the variables of its templates."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from gamenight.games.survival_park.rules import events
from gamenight.games.survival_park.rules.components import FULL_HEALTH
from gamenight.games.survival_park.view.ending import cause_of_death
from gamenight.games.survival_park.view.names import sentence_case
from gamenight.games.survival_park.view.types import ParkView
from gamenight.games.survival_park.view.wordings import wordings_in_play
from gamenight.games.survival_park.web.ahead import what_lies_ahead
from gamenight.games.survival_park.web.captions import card_caption, face_down_summary
from gamenight.games.survival_park.web.hand import hand_slots, no_action_slot
from gamenight.games.survival_park.web.map import island_map
from gamenight.games.survival_park.web.tips import tips_for
from gamenight.hooks.board import Look, QuickStart, Setting, Tip
from gamenight.packs.schema import Pack


class ParkLook(Look[ParkView]):
    """The table in a browser: the gauges, the row, the hand, the piles and the map."""

    length = "10 minutes"
    quick_starts = (QuickStart("Play", 1, {}),)

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        difficulties = {
            "normal": "Normal",
            "easy": "Easy: reshuffling does no damage",
            "hard": "Hard: at most 3 ammo and 3 fuel",
        }
        healths = {str(health): str(health) for health in range(FULL_HEALTH, 0, -1)}
        extra = "Start with less for Extra Difficulty. You never heal above it."
        return [
            Setting("difficulty", "Difficulty", difficulties),
            Setting("health", "Health", healths, extra),
        ]

    def layout(self, view: ParkView) -> dict[str, Any]:
        halves = [card[view["side"]] for card in view["cards"]]
        latest_events = [line["kind"] for line in view["log"] if line["step"] == view["step"]]
        cause = cause_of_death(view)
        draws = {halves[card - 1]["action"] for card in view["deck_may_hold"]}
        return {
            "halves": {half["card"]: half for half in halves},
            "draws": tuple(sorted(draws)),
            "describe": partial(card_caption, view["item_amounts"]),
            "caption": card_caption,
            "face_down": face_down_summary(view),
            "wordings": wordings_in_play(view),
            "hand": hand_slots(view),
            "no_action": no_action_slot(view),
            "map": island_map(view),
            "ahead": what_lies_ahead(view),
            "cause_of_death": sentence_case(cause) if cause else None,
            "was_reshuffled": events.EXHAUSTED in latest_events,
        }

    def tips(self, view: ParkView) -> Iterable[Tip]:
        return tips_for(view)

    def standing(self, view: ParkView, seat: int) -> str:
        return f"{view['health']} health"
