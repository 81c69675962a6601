"""Fits Draftosaurus' `instinct.json` by policy gradients in self-play. `make weights` runs it.

Every seat draws its moves by lot, weighted by their ratings. Then each move is made likelier in
proportion to how far its seat finished ahead of the others.
"""

import numpy as np
import weights as fitting
from librt.vecs import vec

import gamenight
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import State, seats_in
from gamenight.games.draftosaurus.instinct import COLUMNS, ROWS
from gamenight.games.draftosaurus.rules import DISCARDING

STEPS = 1200
GAMES_A_SET_UP = 60  # in each step
BOTH = {"marina": "a", "aviary": "a"}
SET_UPS = [
    *[(4, {}), (4, BOTH)] * 3,
    (2, {}),
    (3, {}),
    (5, {}),
    (3, {"marina": "b", "aviary": "b"}),
    (4, {"side": "winter"}),
    (4, {"side": "winter"}),
    (3, {"side": "winter", **BOTH}),
    (4, {"side": "winter", "marina": "b", "aviary": "b"}),
]


class Practice:
    """Some games of one set-up, played side by side so that NumPy can draw all their moves."""

    def __init__(self, game: gamenight.Game, deal: RandomChance, lots: np.random.Generator) -> None:
        self._game, self._deal, self._lots = game, deal, lots
        self._instinct = game.guide.instinct

    def gradient(self, weights: np.ndarray) -> np.ndarray:
        self._instinct.weights = vec[float](weights.tolist())
        states = [self._game.unplayed.copy() for _ in range(GAMES_A_SET_UP)]
        for state in states:
            state.set_up(self._deal)
        turns = []
        while any(state.waiting() for state in states):
            turns += self._play_a_step(states)
        players = self._game.players
        scores = np.array([[state.score(seat) for seat in range(players)] for state in states])
        leads = (scores - scores.mean(axis=1, keepdims=True)).ravel()
        used, pulls, movers = map(np.concatenate, zip(*turns, strict=True))
        return np.bincount(used, pulls * leads[movers], len(weights))

    def _play_a_step(self, states: list[State]) -> list[tuple[np.ndarray, ...]]:
        """For each weight used: how raising it favours the move that was made, and by whom."""
        instinct, legal = self._instinct, empty_row()
        decisions, moves, ratings, note_ends, firsts = [], [], [], [], []
        notes = empty_row()
        for number, state in enumerate(states):
            instinct.notes = None if state.step == DISCARDING else notes
            for seat in seats_in(state.waiting()):
                legal.clear()
                state.add_legal_moves(seat, legal)
                if state.step == DISCARDING:
                    discard = self._game.guide.quick_move(state, seat, legal, self._deal)
                    state.apply(seat, discard, self._deal)
                    continue
                instinct.look(state, seat)
                decisions.append((number, seat))
                firsts.append(len(moves))
                for move in legal.to_list():
                    moves.append(move)
                    ratings.append(instinct.rate(move))
                    note_ends.append(notes.size // 2)
        if not decisions:
            return []
        decision_of = np.repeat(np.arange(len(firsts)), np.diff([*firsts, len(moves)]))
        odds = np.exp(ratings - np.maximum.reduceat(ratings, firsts)[decision_of])
        odds /= np.add.reduceat(odds, firsts)[decision_of]
        drawn = np.searchsorted(
            np.cumsum(odds),
            np.arange(len(firsts)) + self._lots.uniform(1e-9, 1 - 1e-9, len(firsts)),
        )
        for (number, seat), place in zip(decisions, drawn.tolist(), strict=True):
            states[number].apply(seat, moves[place], self._deal)
        surprise = np.bincount(drawn, minlength=len(moves)) - odds
        move_of = np.repeat(np.arange(len(moves)), np.diff([0, *note_ends]))
        used, times = np.asarray(notes._slots)[: notes.size].reshape(-1, 2).T
        movers = np.array(decisions) @ [self._game.players, 1]
        return [(used, times * surprise[move_of], movers[decision_of[move_of]])]


def main() -> None:
    deal, lots, weights = RandomChance(1), np.random.default_rng(1), np.zeros(ROWS * COLUMNS)
    games = [gamenight.load("draftosaurus", players, **options) for players, options in SET_UPS]
    practices, adam = [Practice(game, deal, lots) for game in games], fitting.Adam(weights)
    for step in range(STEPS):
        gradient = sum(practice.gradient(weights) for practice in practices)
        adam.climb(gradient, rate=0.06 * (1 - step / STEPS), caution=10)
        if (step + 1) % 50 == 0:
            print(f"step {step + 1} of {STEPS}", flush=True)
            hundredths = np.round(100 * weights).astype(int).reshape(ROWS, COLUMNS)
            fitting.write(fitting.GAMES / "draftosaurus" / "instinct.json", hundredths.tolist())


if __name__ == "__main__":
    main()
