"""Writing fitted weights, and the step that fits them."""

import json
from pathlib import Path

import numpy as np

GAMES = Path(__file__).parents[1] / "src" / "gamenight" / "games"


def write(path: Path, rows: list[list[float]] | list[list[int]]) -> None:
    lines = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


class Adam:
    """Steps of like size for each weight, however large its gradient (Kingma and Ba, 2015)."""

    def __init__(self, weights: np.ndarray) -> None:
        self._weights = weights
        self._mean, self._square, self._steps = np.zeros_like(weights), np.zeros_like(weights), 0

    def climb(self, gradient: np.ndarray, rate: float, caution: float = 1e-8) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.99**self._steps))
        self._weights += rate * self._mean / (1 - 0.9**self._steps) / (spread + caution)
