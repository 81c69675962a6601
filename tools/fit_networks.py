"""Fits a game's `ai/weights.json` to the results of self-play. `make weights` runs it.

Usage: fit_networks.py survival-park|drop-bears [--games N] [--refine]

The network learns the win chance at the positions where the search asks for one. Its targets are
lambda-returns: each game's result, blended with the network's view of the positions on the way.
"""

import argparse
import json
import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import weights as fitting

import gamenight
from gamenight.engine.bit_sets import lowest_in
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import make_game, shipped_pack
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.games.survival_park.pack.parts import DINOSAURS
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.hooks.neural_network import Network
from gamenight.packs.loading import check_pack

UNITS = 32
LAMBDA = 0.7
MOST_FACTS = 128
BATCH = 512
GAMES_A_SET_UP = 50
GATES = {1: "energy", 2: "phone"}  # by how many gates have been passed once through it


def random_night(rng: random.Random) -> gamenight.Game:
    """A game of Drop Bears at a random difficulty, for a random number of players."""
    players = rng.choice([1, 1, 2, 3, 3, 4])
    friend = {"companion": rng.choice(["bluey", "child"])} if players == 1 else {}
    difficulty = rng.choice(["easy", "normal", "normal", "hard", "hard"])
    return gamenight.load("drop-bears", players, difficulty=difficulty, **friend)


def random_park(rng: random.Random) -> gamenight.Game:
    """A game of Survival Park.

    Half have the shipped pack. The rest have other cards and maps, so that the network learns to
    play any pack.
    """
    pack = shipped_pack(SurvivalPark).model_dump()
    if rng.random() < 0.5:
        cards = rng.choice([6, 7, 8, 8, 8, 9, 10])
        pack["cards"] = [{} for _ in range(cards)]
        for side in ("outside", "inside"):
            halves = [card[side] for card in shipped_pack(SurvivalPark).model_dump()["cards"]]
            for part in ("holds", "action", "dinosaur"):
                values = rng.sample([half[part] for half in halves], 8)
                for card, value in zip(pack["cards"], values * 2, strict=False):
                    card.setdefault(side, {})[part] = value
            rng.choice(pack["cards"])[side]["dinosaur"] = rng.choice(DINOSAURS)
        pack["areas"] = random_map(rng, min(cards - 3, 5)) if rng.random() < 0.7 else pack["areas"]
        for area in pack["areas"]:
            area["sectors"] = min(area["sectors"], cards - 3)
    difficulty = rng.choice(["easy", "normal", "normal", "hard"])
    options = {"difficulty": difficulty, "health": rng.choice([12, 12, 12, 12, 10, 8, 6, 4])}
    return make_game(SurvivalPark, 1, check_pack(ParkPack, pack, "a variant"), options)


def random_map(rng: random.Random, longest: int) -> list[dict[str, object]]:
    """A chain of areas with the two gates, where some roads skip an area."""
    outside, inside, final = rng.randint(1, 3), rng.randint(1, 3), rng.randint(0, 1)
    needs = [0] * outside + [1] * inside + [2] * (final + 1)
    names = [*(f"area {number}" for number in range(len(needs) - 1)), "heliport"]

    def road(start: int, end: int) -> dict[str, str | None]:
        gate = GATES[needs[end]] if needs[end] > needs[start] else None
        return {"to": names[end], "gate": gate}

    return [
        {
            "id": name,
            "side": "inside" if needs[at] == 1 else "outside",
            "sectors": rng.randint(3, longest),
            "roads": [road(at, end) for end in range(at + 1, len(names))][: rng.randint(1, 2)],
        }
        for at, name in enumerate(names[:-1])
    ]


class TrainingPlan(NamedTuple):
    """How one game's network is trained."""

    random_game: Callable[[random.Random], gamenight.Game]
    rounds: int  # of playing and then fitting
    games: int  # in each
    is_every_position_judged: bool


PLANS = {
    "drop-bears": TrainingPlan(random_night, 1, 100_000, False),
    "survival-park": TrainingPlan(random_park, 16, 20_000, True),
}


class Experience:
    """The positions of many self-played games, in order. Each game's last has its result."""

    def __init__(self, plan: TrainingPlan, rows: np.ndarray, rng: random.Random) -> None:
        self._plan, self._rng = plan, rng
        self._chance = RandomChance(rng.getrandbits(60))
        self._facts: list[np.ndarray] = []
        self._results: list[float] = []
        self.inputs = 0  # the most that the network was given for one position
        for _ in range(-(-plan.games // GAMES_A_SET_UP)):
            game = plan.random_game(rng)
            game.guide.network = Network(rows.tolist())
            for _ in range(GAMES_A_SET_UP):
                self._play(game)
        self.facts, self.results = np.array(self._facts), np.array(self._results, np.float32)

    def _play(self, game: gamenight.Game) -> None:
        guide, state, first = game.guide, game.unplayed.copy(), len(self._facts)
        state.set_up(self._chance)
        horizon = guide.horizon(state)
        for _ in range(game.longest_game):
            if not state.waiting():
                break
            if self._plan.is_every_position_judged or guide.is_at(state, horizon):
                self._note(game, state)
                horizon = guide.horizon(state)
            seat = lowest_in(state.waiting())
            state.apply(seat, self._move(game, state, seat), self._chance)
        if len(self._facts) > first:
            self._results[-1] = float(not state.waiting() and state.winners() != 0)

    def _note(self, game: gamenight.Game, state: State) -> None:
        if game.id == "survival-park" and state.row.size == 0:
            return  # a fork is judged by where its roads lead
        game.guide.estimate(state, 0)
        self.inputs = max(self.inputs, len(game.guide.network.facts))
        facts = np.zeros(MOST_FACTS, np.float32)
        facts[: len(game.guide.network.facts)] = game.guide.network.facts
        self._facts.append(facts)
        self._results.append(np.nan)

    def _move(self, game: gamenight.Game, state: State, seat: int) -> int:
        guide, legal = game.guide, empty_row()
        state.add_legal_moves(seat, legal)
        move = guide.quick_move(state, seat, legal, self._chance)
        if move == NO_MOVE and self._rng.random() < 0.01:
            return self._rng.choice(legal.to_list())
        if move == NO_MOVE:
            return max(legal.to_list(), key=lambda m: guide.rate(state, seat, m, self._chance))
        return move

    def targets(self, chances: np.ndarray) -> np.ndarray:
        """What the network should say of each position, given what it says now."""
        targets, is_last = np.nan_to_num(self.results), ~np.isnan(self.results)
        for _ in range(30):  # positions further ahead than this count for almost nothing
            blended = (1 - LAMBDA) * np.roll(chances, -1) + LAMBDA * np.roll(targets, -1)
            targets = np.where(is_last, self.results, blended)
        return targets


def win_chances(rows: np.ndarray, facts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The network's win chance for each position, and the values of its hidden units."""
    hidden = np.maximum(facts @ rows[1:], 0)
    return 1 / (1 + np.exp(-np.clip(hidden @ rows[0], -30, 30))), hidden


def fit(rows: np.ndarray, experience: Experience, rates: np.ndarray) -> None:
    """Improve the weights, with one pass through the positions for each learning rate."""
    adam, order = fitting.Adam(rows), np.random.default_rng(1)
    for rate in rates:
        targets = experience.targets(win_chances(rows, experience.facts)[0])
        for batch in np.array_split(order.permutation(len(targets)), len(targets) // BATCH or 1):
            facts = experience.facts[batch]
            chances, hidden = win_chances(rows, facts)
            errors = (targets[batch] - chances) / len(batch)
            to_hidden = np.outer(errors, rows[0]) * (hidden > 0)
            adam.climb(np.vstack([errors @ hidden, facts.T @ to_hidden]) - 1e-5 * rows, float(rate))


def main(name: str, games: int | None, is_refining: bool) -> None:
    plan, rng = PLANS[name]._replace(games=games or PLANS[name].games), random.Random(1)
    path = fitting.GAMES / name.replace("-", "_") / "ai" / "weights.json"
    rows = np.random.default_rng(1).normal(0, 0.1, (1 + MOST_FACTS, UNITS)).astype(np.float32)
    if is_refining:
        shipped = json.loads(path.read_text(encoding="utf-8"))
        rows[: len(shipped)], rows[len(shipped) :] = shipped, 0
    for done in range(plan.rounds):
        experience = Experience(plan, rows, rng)
        passes = 8 if plan.rounds > 1 or is_refining else 30
        first_rate = 0.001 if is_refining else 0.01 / (1 + done / 3)
        fit(rows, experience, np.geomspace(first_rate, 0.0003, passes))
        print(f"round {done + 1}: won {np.nanmean(experience.results):.1%}", flush=True)
        fitting.write(path, np.round(rows[: 1 + experience.inputs].astype(float), 3).tolist())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Fit a game's network to self-play.")
    parser.add_argument("game", choices=PLANS)
    parser.add_argument("--games", type=int, help="in each round, in place of the usual number")
    parser.add_argument("--refine", action="store_true", help="start from the present weights")
    asked = parser.parse_args()
    main(asked.game, asked.games, asked.refine)
