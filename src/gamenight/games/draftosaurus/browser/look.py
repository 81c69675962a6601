"""Draftosaurus in a browser."""

from typing import Any

from gamenight.common.text import counted
from gamenight.engine.view import View
from gamenight.games.draftosaurus.browser import words
from gamenight.games.draftosaurus.browser.choices import choices_in
from gamenight.games.draftosaurus.browser.hands import discards_in, hands_in
from gamenight.games.draftosaurus.browser.plan import plan_of
from gamenight.games.draftosaurus.browser.stock import SeatZoo
from gamenight.hooks.board import Look, QuickStart, Setting
from gamenight.packs.schema import Pack


class DraftosaurusLook(Look):
    length = "15 minutes"
    quick_starts = (
        QuickStart("Play", 4, {}),
        QuickStart("With Marina and Aerial Show", 4, {"marina": "a", "aviary": "a"}),
    )

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        sides = {
            "summer": "Summer: start here",
            "winter": "Winter: trickier pens",
            "year": "A full year: summer, then winter",
        }
        faces = {"off": "Without it", "a": "With it, face A", "b": "With it, face B"}
        return [
            Setting("side", "Season", sides),
            Setting("marina", "Marina", faces, "An expansion: Plesiosaurs swim under bridges."),
            Setting("aviary", "Aerial Show", faces, "An expansion: Pterodactyls and Eggs."),
            Setting("open_eggs", "Aerial Show's Eggs", {"false": "Face down", "true": "Face up"}),
        ]

    def layout(self, view: View) -> dict[str, Any]:
        plan = plan_of(view)
        near, players = view["seat"] or 0, view["players"]  # a spectator sits behind seat 0
        choices, is_over = choices_in(view), view["over"]
        return {
            "plan": plan,
            "near": near,
            "others": [(near + step) % players for step in range(1, players)],
            "zoos": [
                SeatZoo(plan, zoo, seat, is_over, choices if seat == view["seat"] else None)
                for seat, zoo in enumerate(view["zoos"])
            ],
            "hands": hands_in(view, plan),
            "discards": discards_in(view),
            "words": words,
        }

    def standing(self, view: View, seat: int) -> str:
        return counted(view["scores"][seat], "pt")
