"""Where draws and rolls come from. A state holds none of them in advance."""

import secrets
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from gamenight.common.errors import GamenightError, WrongOutcomes
from gamenight.common.text import one_of, quoted
from gamenight.engine.pieces import Pile, empty_row

_32_BITS: Final = 0xFFFF_FFFF
_WARM_UP: Final = 15

# One seed feeds independent streams, so that a bot's thinking never touches the deal.
DEAL_STREAM: Final = 0
FIRST_BOT_STREAM: Final = 1
WORLD_STREAM: Final = 255  # the last one, for a world that is sampled with a seed


@mypyc_attr(allow_interpreted_subclasses=True)
class Chance:
    """The source of a game's draws and rolls. The rules ask it for each one as it happens."""

    def pick(self, pile: Pile) -> i64:
        """Choose a piece from a pile that is not empty, and leave it there, as in a roll."""
        raise NotImplementedError

    def draw(self, pile: Pile) -> i64:
        """Choose a piece, and take it out of the pile."""
        kind = self.pick(pile)
        pile.remove(kind)
        return kind


def seed_or_random(seed: object) -> int:
    """A user's seed as an `int`, or a random one if it is None."""
    if seed is None:
        return secrets.randbits(63)
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise GamenightError(f"the seed is {quoted(seed)}. Give a whole number.")
    return int(seed.__index__())


@final
class RandomChance(Chance):
    """Random outcomes from a seed, by the sfc32 generator.

    No value in it reaches 2**63, so compiled and interpreted runs agree.
    """

    def __init__(self, seed: int, stream: i64 = DEAL_STREAM) -> None:
        self._seed_low: i64 = seed & _32_BITS
        self._seed_high: i64 = (seed >> 32) & _32_BITS
        self._stream = stream
        self._a: i64 = 0
        self._b: i64 = 0
        self._c: i64 = 0
        self._counter: i64 = 0
        self.restart(0)

    def restart(self, game_number: i64) -> None:
        """Go to the numbers of one game in a series, whichever games were played before."""
        self._a = game_number & _32_BITS
        self._b = self._seed_low
        self._c = self._seed_high
        self._counter = (self._stream << 24) + 1
        for _ in range(_WARM_UP):
            self._next()

    def _next(self) -> i64:
        """One step of sfc32, which gives 32 random bits."""
        b = self._b
        c = self._c
        result = (self._a + b + self._counter) & _32_BITS
        self._counter = (self._counter + 1) & _32_BITS
        self._a = b ^ (b >> 9)
        self._b = (c + (c << 3)) & _32_BITS
        self._c = (((c << 21) | (c >> 11)) + result) & _32_BITS
        return result

    def below(self, limit: i64) -> i64:
        """A number from 0 up to, but not including, a limit under 2**31."""
        return (self._next() * limit) >> 32

    def pick(self, pile: Pile) -> i64:
        return pile.kind_at(self.below(pile.size))

    def __reduce__(self) -> tuple[object, ...]:
        """A copy goes on from the same place in the same numbers."""
        seed = int(self._seed_high) << 32 | int(self._seed_low)
        return RandomChance, (seed, self._stream), (self._a, self._b, self._c, self._counter)

    def __setstate__(self, place: tuple[int, int, int, int]) -> None:
        self._a, self._b, self._c, self._counter = place


@final
class EveryOutcome(Chance):
    """Goes through every way that a move's draws can fall, for a solver.

    Make the move on a fresh copy for as long as `has_more` is true.
    """

    def __init__(self) -> None:
        self._tickets = empty_row()  # counting down, the latest request fastest
        self._used: i64 = 0
        self._has_begun = False

    def start_again(self) -> None:
        self._tickets.clear()
        self._used = 0
        self._has_begun = False

    def has_more(self) -> bool:
        """Go on to the next sequence of draws. False if all have been given."""
        tickets = self._tickets
        self._used = 0
        if not self._has_begun:
            self._has_begun = True
            return True
        while tickets.size > 0:
            ticket = tickets.take(tickets.size - 1)
            if ticket > 0:
                tickets.add(ticket - 1)
                return True
        return False

    def pick(self, pile: Pile) -> i64:
        if self._used == self._tickets.size:
            self._tickets.add(pile.size - 1)
        self._used += 1
        return pile.kind_at(self._tickets.at(self._used - 1))


@final
class ScriptedChance(Chance):
    """Gives the named outcomes in order: for records, and for tests that rig the deal."""

    def __init__(self, outcomes: list[str]) -> None:
        self._outcomes = outcomes
        self._used = 0

    def pick(self, pile: Pile) -> i64:
        if self._used == len(self._outcomes):
            raise WrongOutcomes("a draw or roll is missing.")
        name = self._outcomes[self._used]
        self._used += 1
        if name not in pile.names or pile.counts[pile.names.index(name)] == 0:
            possible = [pile.names[kind] for kind in sorted(set(pile.to_list()))]
            raise WrongOutcomes(f"{quoted(name)} cannot come up here, only {one_of(possible)}.")
        return pile.names.index(name)

    def unused(self) -> list[str]:
        return self._outcomes[self._used :]

    def __reduce__(self) -> tuple[object, ...]:
        return ScriptedChance, (self.unused(),)


class ShortOfOutcomes(Exception):
    """A `ShortChance` was asked for one more outcome than it was given."""


@final
class ShortChance(Chance):
    """Gives these kinds in order. If it is asked for more, it keeps the `request` and raises.

    That is how the OpenSpiel adapter finds the next chance node inside a move.
    """

    def __init__(self, kinds: tuple[int, ...]) -> None:
        self._kinds = kinds
        self._used: i64 = 0
        self.request: Pile | None = None

    def pick(self, pile: Pile) -> i64:
        if self._used == len(self._kinds):
            self.request = pile.copy()
            raise ShortOfOutcomes
        self._used += 1
        return self._kinds[self._used - 1]


@final
class RecordingChance(Chance):
    """Passes on another chance's outcomes, and keeps their names."""

    def __init__(self, source: Chance) -> None:
        self._source = source
        self.outcomes: list[str] = []

    def pick(self, pile: Pile) -> i64:
        kind = self._source.pick(pile)
        self.outcomes.append(pile.names[kind])
        return kind
