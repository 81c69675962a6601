"""A small neural network that turns facts about a position into a win chance."""

import math
from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64


def chance_from(log_odds: float) -> float:
    return 1.0 / (1.0 + math.exp(-max(log_odds, -30.0)))


@final
class Network:
    """One hidden layer. The rows are its output weights, and then its weights for each fact."""

    def __init__(self, rows: list[list[float]]) -> None:
        self._outputs = vec[float](rows[0])
        self._inputs = vec[float]([weight for row in rows[1:] for weight in row])
        self._hidden = vec[float](rows[0])
        self.facts = vec[float]()
        self._told: i64 = 0

    def begin(self) -> None:
        self._told = 0
        self.tell(1.0)

    def tell(self, fact: float) -> None:
        """The next fact, always in the same order. It should lie near 0 to 1."""
        if self._told == len(self.facts):
            self.facts = append(self.facts, 0.0)
        self.facts[self._told] = fact
        self._told += 1

    def tell_whether(self, is_so: bool) -> None:
        self.tell(1.0 if is_so else 0.0)

    def tell_share(self, part: i64, whole: i64) -> None:
        self.tell(float(min(part, whole)) / float(max(whole, 1)))

    def win_chance(self) -> float:
        """Metrics that were not told count as 0."""
        facts, inputs, hidden, outputs = self.facts, self._inputs, self._hidden, self._outputs
        units = i64(len(hidden))
        for unit in range(units):
            hidden[unit] = 0.0
        for number in range(len(facts)):
            if number >= self._told:
                facts[number] = 0.0
            fact, first = facts[number], number * units
            if fact != 0.0:
                for unit in range(units):
                    hidden[unit] += fact * inputs[first + unit]
        log_odds = 0.0
        for unit in range(units):
            log_odds += outputs[unit] * max(hidden[unit], 0.0)
        return chance_from(log_odds)
