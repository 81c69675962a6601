"""Importing this registers `gamenight/GAME-vN` for every installed game: one seat, among bots."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from gamenight.common.extras import need

need("rl", only="gymnasium")

import gymnasium
import numpy as np
from gymnasium import spaces

from gamenight.adapters._episodes import ILLEGAL_REWARD, RENDER_MODES, DeepCopied, Episodes
from gamenight.adapters._versions import environment_version
from gamenight.bots.builtin import BaseBot
from gamenight.bots.registry import USUAL_BOT, make_bot
from gamenight.common.errors import GamenightError, IllegalMove
from gamenight.common.files import FilePath
from gamenight.common.text import counted, listed, quoted
from gamenight.engine.arrays import Mask, Observation
from gamenight.engine.chance import RandomChance
from gamenight.engine.match import Match
from gamenight.game import Game
from gamenight.plugins.game_setup import load_game
from gamenight.plugins.games import game_ids

__all__: list[str] = []

_MOST_DEALS = 100
Info = dict[str, Any]


class _SeatEnv(DeepCopied, gymnasium.Env[Observation, SupportsIndex]):
    """One seat of a game as an environment. Bots play the other seats."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        players: int | None = None,
        pack: FilePath | None = None,
        *,
        seat: int = 0,
        bots: str | Sequence[str] = USUAL_BOT,
        reward: str = "win",
        max_moves: int | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        if not isinstance(bots, Sequence):
            raise GamenightError(f"bots is {quoted(bots)}. Give a bot's name, or a list of names.")
        if players is None and not isinstance(bots, str):
            players = len(bots) + 1
        self.game = load_game(game, players, pack, options)
        seats = range(self.game.players)
        if seat not in seats:
            raise GamenightError(f"there is no seat {quoted(seat)}. Use {listed(seats, 'or')}.")
        others = [other for other in seats if other != seat]
        names = [bots] * len(others) if isinstance(bots, str) else list(bots)
        if len(names) != len(others):
            raise GamenightError(
                f"bots: {len(names)} named for {counted(len(others), 'other seat')}. "
                "Name one for each, or give one name for all."
            )
        self._seat = seat
        self._names = dict(zip(others, names, strict=True))
        self._bots = self._make_bots(0)
        self._episodes = Episodes(self.game, reward, max_moves, render_mode)
        self._is_running = False
        # A user may replace `np_random`. These tell it from the one that a seed made, and from the
        # one that the current game follows.
        self._rng_from_seed: np.random.Generator | None = None
        self._rng_in_use: np.random.Generator | None = None
        self.render_mode = render_mode
        self.observation_space = self._episodes.tensor_space()
        self.action_space = spaces.Discrete(self.game.move_count)

    @property
    def match(self) -> Match[Game]:
        return self._episodes.match

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal a game. One that ends before the seat has a decision is dealt again."""
        super().reset(seed=seed)
        self._rng_in_use = self.np_random
        if seed is not None:
            self._rng_from_seed = self.np_random
        elif self.np_random is not self._rng_from_seed:
            seed = self._seed_from_np_random()
        for deal in range(_MOST_DEALS):
            self._episodes.begin(seed if deal == 0 else None)
            self._bots = self._make_bots(self._episodes.next_seed())
            self._is_running = self._bots_play_up_to_the_seat()
            if self._is_running:
                return self._observe(), {"action_mask": self.action_masks()}
        raise GamenightError(f"seat {self._seat} never gets a decision. Play another seat.")

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Make a move, and let the bots answer. An illegal action ends the episode, and costs 1."""
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("No episode is running. Call reset first.")
        if self.np_random is not self._rng_in_use:
            self._reseed()
        try:
            self._episodes.play(self._seat, action)
        except IllegalMove as refusal:
            self._is_running = False
            info = {"action_mask": self.action_masks(), "illegal": str(refusal)}
            return self._observe(), ILLEGAL_REWARD, True, False, info
        self._is_running = self._bots_play_up_to_the_seat() and not self._episodes.is_truncated()
        info, result = {"action_mask": self.action_masks()}, self.match.result
        if result is None:
            return self._observe(), 0.0, False, not self._is_running, info
        info |= {"is_success": self._seat in result.winners, "score": result.scores[self._seat]}
        return self._observe(), self._episodes.rewards()[self._seat], True, False, info

    def action_masks(self) -> Mask:
        """The mask of legal actions, under the name that sb3-contrib looks for."""
        return self.match.seat(self._seat).mask()

    def render(self) -> Any:  # noqa: ANN401
        return self._episodes.render(self._seat)

    def _make_bots(self, seed: int) -> dict[int, BaseBot]:
        return {seat: make_bot(name, seed, seat) for seat, name in self._names.items()}

    def _reseed(self) -> None:
        """Make the rest of the game follow from `np_random`, which was replaced in mid-game."""
        self._rng_in_use = self.np_random
        self.match.chance = RandomChance(self._seed_from_np_random())
        for bot in self._bots.values():
            bot.use_chance(RandomChance(self._seed_from_np_random()))

    def _seed_from_np_random(self) -> int:
        return int(self.np_random.integers(2**63))

    def _bots_play_up_to_the_seat(self) -> bool:
        """Let the bots play, and return whether the seat then has a decision.

        They play past `max_moves`, so that a truncated episode ends with a mask to learn from.
        """
        match = self.match
        for _ in range(self.game.longest_game):
            waiting = match.waiting
            if not waiting or self._seat in waiting:
                break
            move = self._bots[waiting[0]].pick(match.seat(waiting[0]))
            match.play(waiting[0], move)
        return self._seat in match.waiting

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self.match.seat(self._seat).tensor()


def _register() -> None:
    for game in game_ids():
        name = f"gamenight/{game}-{environment_version(game)}"
        gymnasium.register(name, f"{__name__}:_SeatEnv", kwargs={"game": game})


_register()
