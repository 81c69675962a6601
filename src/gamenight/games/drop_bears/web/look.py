"""Drop Bears in a browser."""

from typing import Any, cast

from gamenight.engine.view import View
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.web import boards, cards, tray
from gamenight.games.drop_bears.web.map import bush
from gamenight.games.drop_bears.web.spotlight import spotlight_on
from gamenight.games.drop_bears.web.tiles import face_of
from gamenight.games.drop_bears.web.touches import Touch, ViewerMoves
from gamenight.hooks.board import Look, QuickStart, Setting
from gamenight.packs.schema import Pack


class DropBearsLook(Look):
    length = "45 minutes"
    quick_starts = (
        QuickStart("Play", 2, {"first_game": True}),
        QuickStart("Solo, with a Companion", 1, {"first_game": True}),
    )

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        printed = cast(DropBearsPack, pack)
        bears = {"true": f"The gentlest, {printed.bears[0].name}", "false": "Any, at random"}
        companions = {companion.name: companion.name for companion in printed.companions}
        seats = {str(number): f"Seat {number}" for number in range(1, players + 1)}
        walking = {"false": "Any Camper in reach", "true": "Only the nearest Campers"}
        return [
            Setting("companion", "Your Companion", companions)
            if players == 1
            else Setting("first_expert", "Who last went camping?", seats, "They go first."),
            Setting("first_game", "The first Bear", bears),
            Setting(
                "lethal_wounds",
                "A Camper dies at",
                {"6": "Six wounds", "7": "Seven wounds"},
                "The rulebook says six twice, and seven once.",
            ),
            Setting("start_distance", "At dusk, scatter", {"1": "One tile", "2": "Two tiles"}),
            Setting("nearest_first", "A walking Bear considers", walking),
        ]

    def layout(self, view: View) -> dict[str, Any]:
        choices, light = ViewerMoves(view), spotlight_on(view)
        place = cards.viewed_place(view, light.camper)
        places, hand = range(len(view["campers"])), cards.hand(view, place, choices)
        dice = tray.dice(view, choices)
        shows_actions = choices.kind in ("turn", "program") or not (
            choices.kind or dice or light.event or view["revealed"] or view["phase"] % 2 == 0
        )
        peeked = [
            (face, choices.target("tile", tile["name"]) or Touch(f"On the stack: {face.help}"))
            for tile in view["next_tiles"]
            for face in [face_of(tile)]
        ]
        return {
            "asked": choices.kind,
            "light": light,
            "clock": boards.clock(view),
            "bush": bush(view, choices, light),
            "campers": [boards.camper_board(view, n, choices, light) for n in places],
            "bears": [boards.bear_card(view, n, choices, light) for n in range(len(view["bears"]))],
            "place": place,
            "discards": tuple(view["discards"]),
            "hand": hand,
            "spread": cards.spread(view, choices),
            "drawn": view["revealed"] and face_of(view["revealed"]),
            "peeked": peeked,
            "dice": dice,
            "program": tray.program(view),
            "hint": tray.hint(view, choices),
            "actions": tray.actions(view, choices) if shows_actions else [],
            "answers": tray.answers(view, choices, hand),
        }

    def standing(self, view: View, seat: int) -> str:
        return f"{sum(c.get('sp', 0) for c in view['campers'] if c['seat'] == seat)} SP"
