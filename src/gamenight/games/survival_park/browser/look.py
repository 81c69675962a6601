"""Survival Park in a browser."""

from gamenight.engine.look import Look, QuickStart, Setting
from gamenight.engine.schema import Pack
from gamenight.games.survival_park.components import FULL_HEALTH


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
