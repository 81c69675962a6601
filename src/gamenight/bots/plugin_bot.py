"""The wrapper through which somebody else's bot plays."""

import inspect
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from operator import index
from typing import Any, SupportsIndex

from gamenight.bots.builtin import BaseBot
from gamenight.common.text import one_of, quoted
from gamenight.engine.chance import RandomChance
from gamenight.engine.seat import Seat
from gamenight.plugins.bots import bot_class_path, catch_bot_errors, load_bot_class
from gamenight.plugins.errors import BrokenBot
from gamenight.plugins.seeding import seeded

_SEEDS = 2**31 - 1
_ANOTHER_STREAM = 2**31  # than the bot's own generator has, if it makes one from its seed


class PluginBot(BaseBot):
    """Makes an object of the class at its first move, and checks each of its answers."""

    def __init__(self, name: str, chance: RandomChance, is_seeded: bool = False) -> None:
        super().__init__(chance)
        self._is_seeded = is_seeded
        self._name = name
        self._kind: type[Any] | None = None
        self._choose: Callable[[Seat], object] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """With the object that it has made, and all that this remembers."""
        return PluginBot, (self._name, self._chance), vars(self)

    def begin(self, game_number: int) -> None:
        super().begin(game_number)
        self._choose = None

    def pick(self, seat: Seat) -> int:
        game, name = seat.game, self._name
        when = f"as Player {seat.index + 1}, at move {seat.moves_made + 1}"
        if self._kind is None or self._choose is None:
            self._kind = load_bot_class(name, game.id, self._is_seeded)
        seed = self._chance.below(_SEEDS)
        with (
            _seeded_for(self._kind, seed) if self._is_seeded else nullcontext(),
            catch_bot_errors(name, bot_class_path(name, game.id), f"failed {when}"),
        ):
            self._choose = self._choose or _made(self._kind, seed).choose
            answer = self._choose(seat)
            if isinstance(answer, SupportsIndex) and not isinstance(answer, bool):
                answer = index(answer)
        move = answer
        if type(answer) is int and 0 <= answer < game.move_count:
            move = game.move_names[answer]
        if not isinstance(move, str) or move not in seat.moves():
            raise BrokenBot(
                f"the bot {quoted(name)} chose {quoted(move)} {when}, which is not legal. "
                f"It could choose {one_of(seat.moves())}."
            )
        return game.move_numbers[move]


def _seeded_for(kind: type[Any], seed: int) -> AbstractContextManager[None]:
    classes = [each for each in kind.__mro__ if each.__module__ not in sys.stdlib_module_names]
    return seeded(seed ^ _ANOTHER_STREAM, [each.__module__ for each in classes], classes)


def _made(kind: Any, seed: int) -> Any:  # noqa: ANN401
    return kind(seed=seed) if "seed" in inspect.signature(kind).parameters else kind()
