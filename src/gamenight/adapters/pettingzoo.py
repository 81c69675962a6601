"""Every installed game as a PettingZoo environment, in which the agents take turns."""

from typing import Any

from gamenight.common.extras import need
from gamenight.game import Game

need("rl")

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from gamenight.adapters._episodes import ILLEGAL_REWARD, RENDER_MODES, DeepCopied, Episodes
from gamenight.adapters._versions import environment_version
from gamenight.common.files import FilePath
from gamenight.engine.match import Match
from gamenight.plugins.game_setup import load_game

__all__ = ["env", "raw_env"]


def env(game: str, *given: Any, **named: Any) -> AECEnv:  # noqa: ANN401
    """Make a `raw_env` in the usual wrappers. An illegal move ends the game, and costs 1."""
    checked = wrappers.TerminateIllegalWrapper(raw_env(game, *given, **named), ILLEGAL_REWARD)
    return _OuterWrapper(wrappers.AssertOutOfBoundsWrapper(checked))


class _OuterWrapper(DeepCopied, wrappers.OrderEnforcingWrapper):
    """PettingZoo's usual outer wrapper, made safe to copy."""

    def __str__(self) -> str:
        return str(self.env)


class raw_env(DeepCopied, AECEnv):
    """A game as an AEC environment, with no wrappers.

    Seats that pick at the same time are asked in order, and see none of the others' picks.
    """

    def __init__(
        self,
        game: str,
        players: int | None = None,
        pack: FilePath | None = None,
        *,
        reward: str = "win",
        max_moves: int | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self.game = load_game(game, players, pack, options)
        self._episodes = episodes = Episodes(self.game, reward, max_moves, render_mode)
        self.render_mode = render_mode
        name = self.game.id.replace("-", "_")
        self.metadata = {
            "name": f"gamenight_{name}_{environment_version(self.game.id)}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        moves = self.game.move_count
        self.action_spaces = {agent: spaces.Discrete(moves) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episodes.tensor_space(), action_mask=spaces.Box(0, 1, (moves,), np.int8)
            )
            for agent in self.possible_agents
        }

    @property
    def match(self) -> Match[Game]:
        return self._episodes.match

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episodes.begin(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._select_agent_or_finish()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._episodes.match.seat(self._seats[agent])
        mask = seat.mask() if agent == self.agent_selection else self._episodes.no_moves()
        return {"observation": seat.tensor(), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        else:
            self._episodes.play(self._seats[agent], action)
            self._select_agent_or_finish()

    def _select_agent_or_finish(self) -> None:
        episodes = self._episodes
        if waiting := episodes.match.waiting:
            self.agent_selection = self.possible_agents[waiting[0]]
            if episodes.is_truncated():
                self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, episodes.rewards(), strict=True))
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._episodes.render(self._seats[self.agent_selection])

    def close(self) -> None:
        """Nothing is held open."""
