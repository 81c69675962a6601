"""Refits Draftosaurus' rollout policy by policy gradients in self-play. `make weights` runs it.

Every seat draws its moves by lot, weighted by their ratings. Then each move is made likelier in
proportion to how far its seat finished ahead of the others. It starts from the present weights,
which must have a row for each of the policy's. Zeros will do, given a second run.
"""

import numpy as np
import weights as fitting
from librt.vecs import vec

import gamenight
from gamenight.engine.bit_sets import lowest_in
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import empty_row
from gamenight.games.draftosaurus.ai.rollout_policy import COLUMNS
from gamenight.games.draftosaurus.rules.state import DISCARDING

STEPS = 1000
GAMES_A_SET_UP = 80  # in each step
BOTH = {"marina": "a", "aviary": "a"}
SET_UPS = [
    *[(4, {})] * 9,
    *[(4, BOTH)] * 2,
    (2, {}),
    (3, {}),
    (5, {"marina": "b", "aviary": "b"}),
    (4, {"side": "winter"}),
    (3, {"side": "winter", **BOTH}),
]


class SelfPlay:
    """Plays games of one set-up, to find how the weights should change."""

    def __init__(self, game: gamenight.Game, chance: RandomChance) -> None:
        self._game, self._chance = game, chance
        # Each seat's gradient adds up in one vec, since a vec that Python hands in is never freed.
        zeros = [0.0] * len(game.guide.policy.weights)
        self._gradients = [vec[float](zeros) for _ in range(game.players)]

    def gradient(self, weights: np.ndarray) -> np.ndarray:
        self._game.guide.policy.weights = vec[float](weights.tolist())
        views = [np.asarray(each) for each in self._gradients]
        gradient, before = np.zeros_like(weights), np.array(views)
        for _ in range(GAMES_A_SET_UP):
            scores, after = np.array(self._play(), float), np.array(views)
            gradient += (scores - scores.mean()) @ (after - before)
            before = after
        return gradient

    def _play(self) -> list[int]:
        guide, chance, legal = self._game.guide, self._chance, empty_row()
        state, policy = self._game.unplayed.copy(), guide.policy
        state.set_up(chance)
        while waiting := state.waiting():
            seat = lowest_in(waiting)
            legal.clear()
            state.add_legal_moves(seat, legal)
            if state.step == DISCARDING:
                state.apply(seat, guide.quick_move(state, seat, legal, chance), chance)
            else:
                policy.focus_on(state, seat)
                state.apply(
                    seat, policy.draw_for_training(legal, chance, self._gradients[seat]), chance
                )
        return [state.score(seat) for seat in range(self._game.players)]


def main() -> None:
    games = [gamenight.load("draftosaurus", players, **options) for players, options in SET_UPS]
    chance, weights = RandomChance(1), np.array(games[0].guide.policy.weights)
    trainers, adam = [SelfPlay(game, chance) for game in games], fitting.Adam(weights)
    for step in range(STEPS):
        gradient = sum(trainer.gradient(weights) for trainer in trainers)
        adam.climb(gradient, rate=0.04 * (1 - step / STEPS), caution=20)
        if (step + 1) % 50 == 0:
            print(f"step {step + 1} of {STEPS}", flush=True)
            hundredths = np.round(100 * weights).astype(int).reshape(-1, COLUMNS)
            fitting.write(
                fitting.GAMES / "draftosaurus" / "ai" / "weights.json", hundredths.tolist()
            )


if __name__ == "__main__":
    main()
