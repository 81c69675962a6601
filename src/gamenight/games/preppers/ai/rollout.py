"""Tells the search how to play ahead in Preppers."""

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import Game
from gamenight.games.preppers.ai.endgame import Endgame
from gamenight.games.preppers.ai.heuristic import PreppersHeuristic
from gamenight.games.preppers.rules.state import PREPPING, PreppersState
from gamenight.hooks.neural_network import chance_from
from gamenight.hooks.rollout import NOT_SURE, Guide

_MARGIN_SCALE: Final = 10.0  # a lead of this many points is worth about a 73% chance of winning


@final
class PreppersGuide(Guide):
    """Takes cards greedily to the end of prepping, and then solves the scenario stage exactly."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.heuristic, cooperative=False)
        self._card_rater = cast(PreppersHeuristic, game.heuristic)
        self.usual_sims = 6000
        self.breadth = 4
        self.trust = 0.1
        self.exploration = 0.2
        self.visits_to_expand = 40
        self.supposes_perfect_rivals = True

    def own_move(self, world: State, seat: i64) -> i64:
        state = cast(PreppersState, world)
        if state.stage == PREPPING:
            return NO_MOVE
        return state.components.discard_move(Endgame(state).best_discard())

    def safest_first(self, world: State, seat: i64) -> list[int]:
        state = cast(PreppersState, world)
        if state.stage == PREPPING:
            return []
        return [state.components.discard_move(each) for each in Endgame(state).safest_discards()]

    def sure_share(self, world: State, seat: i64, move: i64) -> float:
        state = cast(PreppersState, world)
        if state.stage == PREPPING:
            return NOT_SURE
        least, most = Endgame(state).win_share_range(state.components.scenario_discarded_by(move))
        return least if least == most else NOT_SURE

    def quick_move(self, world: State, seat: i64, moves: Row, chance: RandomChance) -> i64:
        stockpile = cast(PreppersState, world).stockpiles[seat]
        best, most = moves.at(0), -1.0
        for place in range(moves.size):
            gain = self._card_rater.average_gain(stockpile, moves.at(place))
            if gain > most:
                best, most = moves.at(place), gain
        return best

    def is_at(self, world: State, horizon: i64) -> bool:
        return cast(PreppersState, world).stage != PREPPING

    def estimate(self, world: State, seat: i64) -> float:
        endgame = Endgame(cast(PreppersState, world))
        return endgame.win_share(endgame.survivor(), seat)

    def worth(self, world: State, seat: i64, win_chance: float) -> float:
        """Mix the win chance with the margin, so that a near miss counts for more than a rout."""
        endgame = Endgame(cast(PreppersState, world))
        margin = endgame.margin(endgame.survivor(), seat)
        return 0.2 * win_chance + 0.8 * chance_from(float(margin) / _MARGIN_SCALE)
