"""Drop Bears in a browser."""

from typing import cast

from gamenight.engine.look import Look, QuickStart, Setting
from gamenight.engine.schema import Pack
from gamenight.games.drop_bears.schema import DropBearsPack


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
