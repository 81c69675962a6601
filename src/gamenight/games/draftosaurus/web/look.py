"""Draftosaurus in a browser."""

from collections.abc import Iterator
from typing import Any

from gamenight.common.text import counted
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.view.refusals import DIE_ASKS_FOR
from gamenight.games.draftosaurus.view.types import DraftosaurusView, FinishedSeasonView
from gamenight.games.draftosaurus.web import captions
from gamenight.games.draftosaurus.web.board_layout import board_layout
from gamenight.games.draftosaurus.web.choices import choices_in
from gamenight.games.draftosaurus.web.hands import discards_in, hands_in
from gamenight.games.draftosaurus.web.tallies import tallies_in
from gamenight.games.draftosaurus.web.tips import tips_for
from gamenight.games.draftosaurus.web.zoo_layout import SeatZoo
from gamenight.hooks.board import Look, QuickStart, Setting, Tip
from gamenight.packs.schema import Pack


class DraftosaurusLook(Look[DraftosaurusView]):
    """The set-up menus, and the variables of `table.html` and `sheet.html`."""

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

    river_points = RIVER_POINTS  # for the templates

    def layout(self, view: DraftosaurusView) -> dict[str, Any]:
        board = board_layout(view["season"], view["board"], view["aviary_values"], view["faces"])
        near, players = view["seat"] or 0, view["players"]  # a spectator sits behind seat 0
        zoos = [SeatZoo(board, zoo, seat, view["over"]) for seat, zoo in enumerate(view["zoos"])]
        if view["seat"] is not None:
            zoos[near] = zoos[near]._replace(
                choices=choices_in(view), tallies=tallies_in(view, near)
            )
        return {
            "board": board,
            "near": near,
            "others": [(near + step) % players for step in range(1, players)],
            "zoos": zoos,
            "earlier": [_finished(view, season) for season in view["earlier_seasons"]],
            "hands": hands_in(view, board),
            "discards": discards_in(view),
            "discard_moves": {
                move["target"]["species"]: move
                for move in view["moves"]
                if move["verb"] == "discard"
            },
            "captions": captions,
            "die_asks_for": DIE_ASKS_FOR,
        }

    def tips(self, view: DraftosaurusView) -> Iterator[Tip]:
        return tips_for(view)

    def standing(self, view: DraftosaurusView, seat: int) -> str:
        return counted(view["scores"][seat], "pt")


def _finished(view: DraftosaurusView, past: FinishedSeasonView) -> list[SeatZoo]:
    """Each seat's zoo as an earlier season left it."""
    board = board_layout(past["season"], past["board"], view["aviary_values"], past["faces"])
    return [SeatZoo(board, zoo, seat, is_past=True) for seat, zoo in enumerate(past["zoos"])]
