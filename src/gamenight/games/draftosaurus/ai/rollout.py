"""How the search plays ahead in Draftosaurus."""

import math
from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row, empty_row
from gamenight.engine.state import NO_MOVE, Heuristic, State
from gamenight.game import Game
from gamenight.games.draftosaurus.ai.rollout_policy import DraftosaurusPolicy
from gamenight.games.draftosaurus.rules.pens import NO_DIE
from gamenight.games.draftosaurus.rules.state import DISCARDING, DraftosaurusState
from gamenight.hooks.rollout import Guide

_SCORE_NOISE: Final = 5.0  # points


@final
class DraftosaurusGuide(Guide):
    """Plays every seat by the rollout policy, to the end of the game."""

    def __init__(self, heuristic: Heuristic, policy: DraftosaurusPolicy) -> None:
        super().__init__(heuristic, False)
        self.policy = policy
        self._placements = empty_row()
        self.usual_sims = 5000
        self.breadth = 4
        self.trust = 2.0
        self.exploration = 0.2
        self.visits_to_expand = 16

    def prepare(self, world: State, seat: i64) -> None:
        """Take back the rivals' sampled picks, which are random, so that they pick well."""
        state = cast(DraftosaurusState, world)
        for rival in range(state.box.players):
            if rival != seat and state.picks[rival] != NO_MOVE:
                state.picks[rival] = NO_MOVE
                state.undecided |= set_of(rival)

    def rate(self, world: State, seat: i64, move: i64, chance: RandomChance) -> float:
        state = cast(DraftosaurusState, world)
        evaluated = self.heuristic.rate(world, seat, move, chance)
        if state.step == DISCARDING:
            return evaluated
        self.policy.focus_on(state, seat)
        return (evaluated + self.policy.rate(move)) / 2.0

    def quick_move(self, world: State, seat: i64, moves: Row, chance: RandomChance) -> i64:
        state = cast(DraftosaurusState, world)
        if state.step != DISCARDING:
            return self.policy.best(state, seat, moves)
        rival, placements = 1 - seat, self._placements
        placements.clear()
        state.add_placements(state.zoos[rival], state.hands[seat].kinds(), NO_DIE, placements)
        most_wanted = state.box.moves.by_number[self.policy.best(state, rival, placements)].species
        return state.box.moves.discard[most_wanted]

    def worth(self, world: State, seat: i64, win_chance: float) -> float:
        """The chance of winning if each score were some points either way."""
        own, total = world.score(seat), 1.0
        for rival in range(cast(DraftosaurusState, world).box.players):
            if rival != seat:
                total += math.exp(min(float(world.score(rival) - own) / _SCORE_NOISE, 30.0))
        return 1.0 / total


def make_guide(game: Game) -> DraftosaurusGuide:
    """The game's guide, with the shipped weights."""
    weights = [hundredths / 100 for row in game.fitted("ai/weights.json") for hundredths in row]
    policy = DraftosaurusPolicy(cast(DraftosaurusState, game.unplayed), weights)
    return DraftosaurusGuide(game.heuristic, policy)
