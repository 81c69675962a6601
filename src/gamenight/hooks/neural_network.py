"""A small neural network that turns facts about a position into a win chance."""

import math
from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64


def chance_from(log_odds: float) -> float:
    """The logistic function, which turns log odds into a chance from 0 to 1."""
    return 1.0 / (1.0 + math.exp(-max(log_odds, -30.0)))


@final
class Network:
    """A network with one hidden layer of rectified units.

    To judge a position, call `begin`, give each input with a `tell` method, and ask `win_chance`.
    The first of `rows` holds the output weights. Each later one holds the weights of one input.
    """

    def __init__(self, rows: list[list[float]]) -> None:
        self._output_weights = vec[float](rows[0])
        self._input_weights = vec[float]([weight for row in rows[1:] for weight in row])
        self._hidden = vec[float](rows[0])
        self.facts = vec[float]()  # the inputs of the latest position
        self._facts_given: i64 = 0

    def begin(self) -> None:
        """Start on a new position. Its first input is always 1, which gives the bias."""
        self._facts_given = 0
        self.tell(1.0)

    def tell(self, fact: float) -> None:
        """Give the next input. Inputs always come in the same order, and lie near 0 to 1."""
        if self._facts_given == len(self.facts):
            self.facts = append(self.facts, 0.0)
        self.facts[self._facts_given] = fact
        self._facts_given += 1

    def tell_whether(self, is_so: bool) -> None:
        """Give a yes or no as the next input."""
        self.tell(1.0 if is_so else 0.0)

    def tell_share(self, part: i64, whole: i64) -> None:
        """Give a fraction, of at most 1, as the next input."""
        self.tell(float(min(part, whole)) / float(max(whole, 1)))

    def win_chance(self) -> float:
        """The network's output for the inputs since `begin`. Any that were left out count as 0."""
        facts, hidden = self.facts, self._hidden
        input_weights, output_weights = self._input_weights, self._output_weights
        units = i64(len(hidden))
        for unit in range(units):
            hidden[unit] = 0.0
        for number in range(len(facts)):
            if number >= self._facts_given:
                facts[number] = 0.0
            fact, first = facts[number], number * units
            if fact != 0.0:
                for unit in range(units):
                    hidden[unit] += fact * input_weights[first + unit]
        log_odds = 0.0
        for unit in range(units):
            log_odds += output_weights[unit] * max(hidden[unit], 0.0)
        return chance_from(log_odds)
