"""Draftosaurus in a browser."""

from gamenight.engine.look import Look, QuickStart, Setting
from gamenight.engine.schema import Pack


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
