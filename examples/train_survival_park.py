"""Learn Survival Park with MaskablePPO, and see how far that is from perfect play.

    pip install sb3-contrib
    python train_survival_park.py
    gamenight simulate survival-park --seats train_survival_park:Trained

It takes under ten minutes on a CPU, and writes survival-park-ppo.zip in the current folder.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from typing import Any

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import gamenight
import gamenight.adapters.gymnasium  # noqa: F401 (it registers the games)

MODEL = "survival-park-ppo.zip"
DISCOUNT = 0.995
torch.set_num_threads(1)  # the network is too small to gain from more


class Trained:
    """The saved model, as a bot."""

    def choose(self, seat: gamenight.Seat) -> int:
        action, _ = model().predict(seat.tensor(), action_masks=seat.mask(), deterministic=True)
        return int(action)


@cache
def model() -> MaskablePPO:
    return MaskablePPO.load(MODEL)


class ShapedReward(gymnasium.Wrapper):
    """Adds small rewards for reaching a new area and for health, since random play never wins."""

    def __init__(self, env: gymnasium.Env) -> None:
        super().__init__(env)
        self.parts, start = {}, 0
        for name, shape in env.unwrapped.game.tensor_parts.items():
            self.parts[name] = slice(start, start + math.prod(shape))
            start += math.prod(shape)

    def reset(self, **named: Any) -> tuple[Any, dict[str, Any]]:  # noqa: ANN401
        self.before, info = self.env.reset(**named)
        return self.before, info

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        after, reward, *rest = self.env.step(action)
        area, health = self.parts["area"], self.parts["health"]
        if after[area].argmax() != self.before[area].argmax():
            reward += 0.1
        reward += 0.5 * (after[health].item() - self.before[health].item())
        self.before = after
        return after, reward, *rest


def train(steps: int, seed: int) -> None:
    envs = make_vec_env(
        "gamenight/survival-park-v0",
        128,
        seed,
        wrapper_class=ShapedReward,
        env_kwargs={"render_mode": None},
    )
    learner = MaskablePPO(
        "MlpPolicy",
        envs,
        learning_rate=lambda left: 2e-3 * left,
        n_steps=32,
        batch_size=1024,
        n_epochs=3,
        gamma=DISCOUNT,
        gae_lambda=0.8,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=seed,
    )
    learner.learn(steps).save(MODEL)


def ask_gamenight(*words: str) -> dict[str, Any]:
    """Run a `gamenight` command on Survival Park, and return the JSON that it prints."""
    command = [sys.executable, "-m", "gamenight", *words, "survival-park", "--json"]
    folders = os.pathsep.join([str(Path(__file__).parent), os.environ.get("PYTHONPATH", "")])
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": folders}))


def percent(share: float) -> str:
    """A share as a percentage. One that is short of 0% or 100% is never rounded to it."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=2_000_000)
    parser.add_argument("--games", type=int, default=2000, help="how many to measure it by")
    parser.add_argument("--seed", type=int, default=1)
    asked, began = parser.parse_args(), time.monotonic()
    print(f"Training for {asked.steps:,} steps...", flush=True)
    train(asked.steps, asked.seed)
    print(f"That took {time.monotonic() - began:.0f} s.", flush=True)

    best = ask_gamenight("solve")["win_chance"]
    print(f"Perfect play wins {percent(best)}.")
    for bot in (f"{Path(__file__).stem}:Trained", "greedy"):
        flags = ["--seats", bot, "--games", str(asked.games), "--seed", str(asked.seed)]
        (figures,) = ask_gamenight("simulate", *flags)["seats"]
        rate, (low, high) = figures["win_rate"], figures["win_rate_interval"]
        gap = 100 * (best - rate)
        interval = f"{percent(low)} to {percent(high)}"
        print(f"{bot} wins {percent(rate)} ({interval}), {gap:.1f} points less.")


if __name__ == "__main__":
    main()
