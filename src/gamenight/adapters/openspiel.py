"""Importing this registers `gamenight_GAME` with `pyspiel`, for every installed game."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping
from copy import copy, deepcopy
from functools import cache, cached_property
from typing import Any, ClassVar

from gamenight.common.extras import need

need("openspiel")

import numpy as np
import pyspiel

from gamenight.adapters._nodes import Moved, Node, first_node, node_after, seat_at
from gamenight.adapters._observations import Observations
from gamenight.adapters._parameters import Parameters, game_from, parameters_of, usual_parameters
from gamenight.bots.builtin import BaseBot
from gamenight.bots.plugin_bot import PluginBot
from gamenight.bots.registry import make_bot
from gamenight.bots.search import game_of
from gamenight.common.errors import GamenightError, IllegalMove
from gamenight.common.text import quoted
from gamenight.engine.chance import seed_or_random
from gamenight.engine.events import NO_SEAT
from gamenight.engine.pieces import empty_row
from gamenight.engine.seat import Seat, true_steps
from gamenight.game import Game
from gamenight.plugins.errors import BrokenGame, catch_loading_errors
from gamenight.plugins.games import installed_games

__all__ = ["bot", "state_for"]

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_SEEDS = 2**53
_MOST_DRAWS_A_MOVE = 100  # on average over the longest game


def bot(name: str, seed: int | None = None) -> pyspiel.Bot:
    """Make one of our bots, or a plugin bot, to play on these games' states."""
    return _SpielBot(make_bot(name, seed))


def state_for(seat: Seat, seed: int | None = None) -> pyspiel.State:
    """A state that the seat cannot tell from its own, for an OpenSpiel agent at one of our tables.

    It is the seat's turn there, even if others are picking at the same time.
    """
    game, steps = game_of(seat), true_steps(seat)
    if not seat.moves():
        raise GamenightError(f"seat {seat.index} has no move to make. Ask a waiting seat.")
    if not steps:
        raise GamenightError("this seat's state was resampled, and has no history to start from.")
    node = node_after(game, steps).resampled(seat.index, seed_or_random(seed))
    node.mover = seat.index
    return _State(_GAME_CLASSES[game.id](game=game), node)


@cache
def _type_of(kind: type[Game]) -> pyspiel.GameType:
    """How OpenSpiel describes a game, whatever its parameters."""
    types = pyspiel.GameType
    if kind.has_perfect_information:
        information = types.Information.PERFECT_INFORMATION
    else:
        information = types.Information.IMPERFECT_INFORMATION
    if _has_rivals(kind):
        utility = types.Utility.ZERO_SUM
    else:
        utility = types.Utility.IDENTICAL if kind.cooperative else types.Utility.GENERAL_SUM
    return types(
        short_name=f"gamenight_{kind.id.replace('-', '_')}",
        long_name=kind.title,
        dynamics=types.Dynamics.SEQUENTIAL,
        chance_mode=types.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information,
        utility=utility,
        reward_model=types.RewardModel.TERMINAL,
        max_num_players=kind.player_counts[-1],
        min_num_players=kind.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=usual_parameters(kind),
    )


def _has_rivals(kind: type[Game]) -> bool:
    """Whether the players always compete, so that the game can be scored as zero-sum."""
    return not kind.cooperative and kind.player_counts[0] > 1


class _SpielGame(pyspiel.Game):
    """One of our games as OpenSpiel's. Each installed game gets a subclass, which sets `kind`."""

    kind: ClassVar[type[Game]]

    def __init__(self, parameters: Parameters | None = None, game: Game | None = None) -> None:
        kind, given = self.kind, parameters or {}
        if game is None:
            game = game_from(kind, given)
        else:
            given = game.options | {"players": game.players}
        self.ours = game
        info = pyspiel.GameInfo(
            num_distinct_actions=game.move_count,
            max_chance_outcomes=game.most_outcomes,
            num_players=game.players,
            min_utility=-1 / (game.players - 1) if _has_rivals(kind) else 0.0,
            max_utility=1.0,
            utility_sum=0.0 if _has_rivals(kind) else None,
            max_game_length=game.longest_game,
        )
        super().__init__(_type_of(kind), info, parameters_of(game, given))

    @cached_property
    def observations(self) -> Observations:
        return Observations(self.ours)

    @cached_property
    def _first_node(self) -> Node:
        return first_node(self.ours)

    def __reduce__(self) -> tuple[object, ...]:
        return _load, (self.get_type().short_name, self.get_parameters())

    def new_initial_state(self) -> _State:
        return _State(self, self._first_node)

    def max_chance_nodes_in_history(self) -> int:
        return _MOST_DRAWS_A_MOVE * self.ours.longest_game

    def make_py_observer(self, wanted: Any = None, parameters: Any = None) -> _SpielObserver:  # noqa: ANN401
        if isinstance(wanted, dict):  # OpenSpiel leaves out the first when it has none
            wanted, parameters = None, wanted
        one_seat = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if parameters or (wanted and not (wanted.public_info and wanted.private_info == one_seat)):
            raise GamenightError("an observer sees what one seat does, and takes no parameters.")
        return _SpielObserver(
            self.ours, self.observations, wanted is not None and wanted.perfect_recall
        )


class _State(pyspiel.State):
    """OpenSpiel's state, which moves from one `Node` to the next.

    Pickles hold the names of this class and of `_node`, so neither can change.
    """

    def __init__(self, spiel: _SpielGame, node: Node) -> None:
        super().__init__(spiel)
        self._node = node

    @property
    def node(self) -> Node:
        return self._node

    def __copy__(self) -> _State:
        twin: _State = self.clone()
        return twin

    def __deepcopy__(self, memo: object) -> _State:
        return self.__copy__()

    def __reduce__(self) -> tuple[object, ...]:
        return _deserialized, (self.get_game(), self.serialize())

    def current_player(self) -> int:
        node = self._node
        if node.request is not None:
            return _CHANCE
        return _TERMINAL if node.mover == NO_SEAT else node.mover

    def is_terminal(self) -> bool:
        node = self._node
        return node.request is None and node.mover == NO_SEAT

    def _legal_actions(self, player: int) -> list[int]:
        moves = empty_row()
        self._node.state.add_legal_moves(player, moves)
        return sorted(moves.to_list())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        pile = self._node.request
        if pile is None:
            return []
        return [(kind, int(left) / int(pile.size)) for kind, left in enumerate(pile.counts) if left]

    def _apply_action(self, action: int) -> None:
        node = self._node
        if node.request is None:
            is_legal = not self.is_terminal() and action in self._legal_actions(node.mover)
        else:
            is_legal = 0 <= action < len(node.request.names) and node.request.counts[action] > 0
        if not is_legal:
            raise IllegalMove(f"action {quoted(action)} is not one of legal_actions().")
        self._node = node.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        """The name of a move, or of a chance outcome's piece in the pile being drawn from."""
        node = self._node
        if player != _CHANCE:
            return node.game.move_names[action]
        names = [] if node.request is None else node.request.names
        return names[action] if action < len(names) else f"outcome {action}"

    def returns(self) -> list[float]:
        game = self._node.game
        if not self.is_terminal():
            return [0.0] * game.players
        wins = game.wins(self._node.state)
        if not _has_rivals(type(game)) or not any(wins):
            return wins
        return [(share * game.players - 1) / (game.players - 1) for share in wins]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        node = self._node
        if node.game.has_perfect_information:
            return copy(self)
        if node.request is not None:
            raise GamenightError("a chance node cannot be resampled. Apply its outcomes first.")
        return _State(self.get_game(), node.resampled(player, int(sampler() * _SEEDS)))

    def __str__(self) -> str:
        node, observations = self._node, self.get_game().observations
        seen = [observations.observation(node, seat) for seat in range(node.game.players)]
        if isinstance(node.cause, Moved) and node.cause.outcomes:
            seen.append(f"outcomes: {' '.join(map(str, node.cause.outcomes))}")
        return "\n".join(seen)


class _SpielObserver:
    """OpenSpiel's observer, which gives what one seat sees as a tensor and as text."""

    def __init__(self, game: Game, observations: Observations, has_perfect_recall: bool) -> None:
        self._game = game
        self._observations = observations
        self._describe = (
            observations.information_state if has_perfect_recall else observations.observation
        )
        self.tensor = np.zeros(game.encoding.size, np.float32)
        self.dict = game.arrays.parts_of(self.tensor)

    def __copy__(self) -> _SpielObserver:
        return deepcopy(self)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        """Make `dict` a view of the copied tensor, since copying has parted the two."""
        vars(self).update(state)
        self.dict = self._game.arrays.parts_of(self.tensor)

    def set_from(self, state: _State, player: int) -> None:
        self.tensor[:] = self._observations.tensor(state.node, player)

    def string_from(self, state: _State, player: int) -> str:
        return self._describe(state.node, player)


class _SpielBot(pyspiel.Bot):
    """One of our bots as OpenSpiel's."""

    def __init__(self, bot: BaseBot, games: int = 0) -> None:
        super().__init__()
        self._bot = bot
        self._games = games

    def __copy__(self) -> _SpielBot:
        return deepcopy(self)

    def __reduce__(self) -> tuple[object, ...]:
        return _SpielBot, (self._bot, self._games)

    def restart(self) -> None:
        self._games += 1
        self._bot.begin(self._games)

    def restart_at(self, state: _State) -> None:
        self.restart()

    def step(self, state: _State) -> int:
        node = state.node
        if state.current_player() < 0:
            raise GamenightError("no player has a move to make in this state.")
        may_read_the_log = isinstance(self._bot, PluginBot)  # ours never do, and it is slow to make
        return self._bot.pick(seat_at(node, may_read_the_log))


def _register_games() -> dict[str, type[_SpielGame]]:
    """Register each installed game. A plugin that OpenSpiel refuses only causes a warning."""
    classes = {}
    for kind in installed_games(_warn):
        classes[kind.id] = type(kind.__name__, (_SpielGame,), {"kind": kind})
        try:
            with catch_loading_errors(kind.id, kind.__module__):
                pyspiel.register_game(_type_of(kind), classes[kind.id])
        except BrokenGame as fault:
            _warn(fault)
    return classes


def _warn(fault: BrokenGame) -> None:
    warnings.warn(str(fault), stacklevel=1)


def _load(name: str, parameters: Parameters) -> pyspiel.Game:
    """Unpickle a game. That imports this module, and so registers the games in a new process."""
    return pyspiel.load_game(name, parameters)


def _deserialized(spiel: _SpielGame, text: str) -> pyspiel.State:
    return spiel.deserialize_state(text)


_GAME_CLASSES = _register_games()
