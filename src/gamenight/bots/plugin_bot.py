"""The wrapper that lets a plugin bot play wherever one of ours does."""

from gamenight.bots.builtin import BaseBot
from gamenight.engine.chance import RandomChance
from gamenight.engine.seat import Seat
from gamenight.plugins.bots import CheckedBot

_SEEDS = 2**31 - 1


class PluginBot(BaseBot):
    """Plays by asking a plugin bot, which gets a new object for each game and a seed each move."""

    def __init__(self, name: str, chance: RandomChance, is_seeded: bool = False) -> None:
        super().__init__(chance)
        self._name = name
        self._is_seeded = is_seeded
        self._bot: CheckedBot | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """A copy includes the plugin's own object, with all that it remembers."""
        return PluginBot, (self._name, self._chance), vars(self)

    def begin(self, game_number: int) -> None:
        super().begin(game_number)
        self._bot = None

    def pick(self, seat: Seat) -> int:
        if self._bot is None:
            self._bot = CheckedBot(self._name, seat.game.id, self._is_seeded)
        return self._bot.ask(seat, self._chance.below(_SEEDS))
