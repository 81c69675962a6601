"""What the PettingZoo and Gymnasium environments share: matches played by action numbers."""

import io
import random
from copy import deepcopy
from operator import index
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from gamenight.common.errors import GamenightError, IllegalMove
from gamenight.common.text import quoted, unknown
from gamenight.engine.arrays import Mask
from gamenight.engine.chance import RandomChance, seed_or_random
from gamenight.engine.match import Match
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import Game
from gamenight.terminal.screen import TerminalScreen, shared_view

RENDER_MODES = ["ansi", "human"]
ILLEGAL_REWARD = -1.0
_REWARDS = ["win", "score"]


class DeepCopied:
    """Makes `copy.copy` of an environment deep, since a shallow copy would share the match."""

    def __copy__(self) -> Self:
        return deepcopy(self)


class _Episode(Match[Game]):
    """A match with no undo, which saves copying the state at each move."""

    def undo(self, seat: int) -> None:
        raise IllegalMove("an environment's moves cannot be undone. Call reset to start again.")

    def _draft_of(self, state: State) -> State:
        return state if self.steps else state.copy()


class Episodes:
    """An environment's series of matches, with their seeds, rewards and move limit."""

    def __init__(
        self, game: Game, reward: str, max_moves: int | None, render_mode: str | None
    ) -> None:
        if reward not in _REWARDS:
            raise GamenightError(unknown("reward", reward, _REWARDS))
        if render_mode not in (None, *RENDER_MODES):
            raise GamenightError(unknown("render_mode", render_mode, RENDER_MODES))
        if max_moves is not None and not (
            isinstance(max_moves, int | np.integer) and max_moves > 0
        ):
            raise GamenightError(f"max_moves is {quoted(max_moves)}. Give a whole number above 0.")
        self.game = game
        self._move_count = game.move_count
        self._reward = reward
        self._max_moves = max_moves or game.longest_game
        self._render_mode = render_mode
        # Unset until the first reset, so that copies of a new environment deal differently.
        self._seeds: random.Random | None = None
        self._match: Match[Game] | None = None

    def tensor_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (self.game.encoding.size,), np.float32)

    def no_moves(self) -> Mask:
        """The mask of a seat that has no legal move."""
        return np.zeros(self.game.move_count, np.int8)

    @property
    def match(self) -> Match[Game]:
        if self._match is None:
            raise GamenightError("there is no match yet. Call reset first.")
        return self._match

    def begin(self, seed: int | None) -> None:
        """Deal a match as `Game.start` would. A seed also settles the unseeded matches after it."""
        if seed is None:
            seed = self.next_seed()
        else:
            seed = seed_or_random(seed)
            self._seeds = random.Random(seed)
        self._match = _Episode(self.game, RandomChance(seed))

    def next_seed(self) -> int:
        self._seeds = self._seeds or random.Random()
        return self._seeds.getrandbits(63)

    def play(self, seat: int, action: Any) -> None:  # noqa: ANN401
        """Play an action, or raise `IllegalMove`. An array of one number is that action."""
        try:
            move = index(action.squeeze() if isinstance(action, np.ndarray) else action)
        except TypeError:
            move = NO_MOVE
        if not 0 <= move < self._move_count:
            whole = f"one whole number from 0 to {self._move_count - 1}"
            raise IllegalMove(f"there is no action {quoted(action)}. Use {whole}.")
        self.match.play(seat, move)

    def is_truncated(self) -> bool:
        """Whether the match has reached the move limit without ending."""
        return len(self.match.steps) > self._max_moves and not self.match.over

    def rewards(self) -> list[float]:
        """Each seat's reward for a finished match."""
        state = self.match.state
        if self._reward == "win":
            return self.game.wins(state)
        return [float(state.score(seat)) for seat in range(self.game.players)]

    def render(self, seat: int) -> str | None:
        """Return or print the terminal's table as the seat sees it, by the render mode."""
        if self._render_mode is None:
            return None
        view, text = shared_view(self.match, seat), io.StringIO()
        screen = TerminalScreen.writing_to(text)
        title = f"{self.game.title}, after move {view['step']}"
        screen.show_table(self.game, view, title, view["step"] - self.game.players)
        if self._render_mode == "ansi":
            return text.getvalue()
        print(text.getvalue(), end="")
        return None
