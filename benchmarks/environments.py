"""Steps a second of each PettingZoo `raw_env`, beside that of PettingZoo's own Connect Four.

One loop drives both: `last` for the observation and its mask, a random legal action, and `step`.
Each round times Connect Four and then ours. Resets are timed too, and only real moves are counted.
"""

import random
import time
from statistics import median

from pettingzoo import AECEnv
from pettingzoo.classic.connect_four import connect_four

from gamenight.adapters.pettingzoo import raw_env
from reporting import verdict

ROUNDS = 9
STEPS = 20_000  # a round, rounded up to whole games

# Game, players, options, and the ratio to reach.
CASES: list[tuple[str, int, dict[str, str], float]] = [
    ("survival-park", 1, {}, 2),
    ("preppers", 3, {}, 2),
    ("preppers", 6, {}, 2),
    ("draftosaurus", 4, {}, 2),
    ("draftosaurus", 5, {"marina": "a", "aviary": "a"}, 2),
    ("drop-bears", 1, {}, 1),
    ("drop-bears", 4, {}, 1),
]


def steps_a_second(env: AECEnv, seed: int) -> float:
    rng, steps, began = random.Random(seed), 0, time.perf_counter()
    env.reset(seed=seed)
    while steps < STEPS:
        for _ in env.agent_iter():
            observation, _, is_over, is_truncated, _ = env.last()
            if is_over or is_truncated:
                env.step(None)
            else:
                legal = observation["action_mask"].nonzero()[0]
                env.step(int(legal[rng.randrange(len(legal))]))
                steps += 1
        env.reset()
    return steps / (time.perf_counter() - began)


def main() -> None:
    for game, players, options, target in CASES:
        pair = connect_four.raw_env(), raw_env(game, players, **options)
        rounds = [[steps_a_second(env, seed) for env in pair] for seed in range(ROUNDS)]
        theirs, ours = map(median, zip(*rounds, strict=True))
        ratios = [our_speed / their_speed for their_speed, our_speed in rounds]
        print(
            f"{' '.join([game, *options.values()])} for {players}: {ours:,.0f} steps/s, "
            f"Connect Four {theirs:,.0f}, ratio {median(ratios):.1f} ({min(ratios):.1f} to "
            f"{max(ratios):.1f}); target {target} {verdict(median(ratios) >= target)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
