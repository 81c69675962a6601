"""The search tree, and the chance that steers a simulation through it."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Pile

_32_BITS: Final = 0xFFFF_FFFF
_40_BITS: Final = 0xFF_FFFF_FFFF
_STREAMS: Final = 32


@final
class Branch:
    """A move, and the decisions that have followed it, by what was seen in between."""

    def __init__(self, move: i64, prior: float) -> None:
        self.move = move
        self.prior = prior  # in won simulations, so that it fades as real ones come in
        self.visits = 0.0
        self.worth = 0.0  # in all, to whoever makes the move
        self._next: dict[int, TreeNode] = {}

    def decision_after(self, seen: i64) -> "TreeNode":
        decision = self._next.get(seen)
        if decision is None:
            self._next[seen] = decision = TreeNode()
        return decision


@final
class TreeNode:
    """An information set: all the worlds in which the same was seen, and the same is legal."""

    def __init__(self) -> None:
        self.visits: i64 = 0
        self.branches: list[Branch] = []

    def most_promising(self, exploration: float) -> i64:
        """The branch with the highest upper confidence bound. Each is tried once first."""
        best: i64 = 0
        highest = -math.inf
        doubt = exploration * math.sqrt(math.log(float(self.visits)))
        for place in range(i64(len(self.branches))):
            branch = self.branches[place]
            if branch.visits == 0.0:
                bound = 1e6 + branch.prior
            else:
                bound = (branch.worth + branch.prior) / branch.visits
                bound += doubt / math.sqrt(branch.visits)
            if bound > highest:
                best, highest = place, bound
        return best


@final
class PairedChance(Chance):
    """With one seed, each pile gives the same luck whatever is drawn from the others.

    So two moves can be compared on like terms, and far fewer simulations tell them apart.
    """

    def __init__(self) -> None:
        self._seed: i64 = 0
        self._used = vec[i64]([0] * _STREAMS)
        self.seen: i64 = 0  # a digest of what has happened

    def begin(self, seed: i64) -> None:
        self._seed = seed
        self.seen = 0
        used = self._used
        for stream in range(len(used)):
            used[stream] = 0

    def note(self, number: i64) -> None:
        self.seen = (self.seen * 1_000_003 + number + 1) & _40_BITS

    def pick(self, pile: Pile) -> i64:
        stream = len(pile.counts) % _STREAMS  # piles seldom have equally many kinds
        self._used[stream] += 1
        luck = _stirred(self._seed + _stirred(self._used[stream] * _STREAMS + stream))
        # Like luck gives like pieces, even from piles that differ a little.
        place = (luck * pile.size) >> 32
        kind = pile.kind_at(min(2 * place, 2 * (pile.size - place) - 1))
        self.note(kind)
        return kind


def _stirred(number: i64) -> i64:
    number &= _32_BITS
    number = ((number ^ (number >> 16)) * 0x21F0_AAAD) & _32_BITS
    number = ((number ^ (number >> 15)) * 0x735A_2D97) & _32_BITS
    return number ^ (number >> 15)
