"""The search tree, and the `Chance` that gives the moves being compared the same luck."""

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
    """A move in the tree, with its statistics and the nodes that have followed it."""

    def __init__(self, move: i64, prior: float) -> None:
        self.move = move
        self.prior = prior  # in won simulations, so that it fades as real ones come in
        self.visits = 0.0
        self.worth = 0.0  # the total over its visits, to whoever makes the move
        self._next: dict[int, TreeNode] = {}

    def node_after(self, seen: i64) -> "TreeNode":
        """The node reached when this has been seen since the move. It is added if it is new."""
        node = self._next.get(seen)
        if node is None:
            self._next[seen] = node = TreeNode()
        return node


@final
class TreeNode:
    """A decision in the tree. It stands for all worlds in which the same was seen and is legal."""

    def __init__(self) -> None:
        self.visits: i64 = 0
        self.branches: list[Branch] = []

    def most_promising(self, exploration: float) -> i64:
        """The index of an untried branch, or else the one with the best upper confidence bound."""
        best: i64 = 0
        highest = -math.inf
        bonus = exploration * math.sqrt(math.log(float(self.visits)))
        for place in range(i64(len(self.branches))):
            branch = self.branches[place]
            if branch.visits == 0.0:
                bound = 1e6 + branch.prior
            else:
                bound = (branch.worth + branch.prior) / branch.visits
                bound += bonus / math.sqrt(branch.visits)
            if bound > highest:
                best, highest = place, bound
        return best


@final
class PairedChance(Chance):
    """A `Chance` that, for one seed, gives each pile the same luck whatever the others give.

    So two moves can be compared on like terms, and far fewer simulations tell them apart.
    """

    def __init__(self) -> None:
        self._seed: i64 = 0
        self._used = vec[i64]([0] * _STREAMS)
        self.seen: i64 = 0  # a hash of what has happened since the last node

    def begin(self, seed: i64) -> None:
        """Start a simulation. All those that start with one seed meet the same luck."""
        self._seed = seed
        self.seen = 0
        used = self._used
        for stream in range(len(used)):
            used[stream] = 0

    def note(self, number: i64) -> None:
        """Add a move or a draw to the hash of what has been seen."""
        self.seen = (self.seen * 1_000_003 + number + 1) & _40_BITS

    def pick(self, pile: Pile) -> i64:
        stream = len(pile.counts) % _STREAMS  # piles seldom have equally many kinds
        self._used[stream] += 1
        luck = _hashed(self._seed + _hashed(self._used[stream] * _STREAMS + stream))
        # Going out through the even places and back through the odd ones makes like luck give
        # like pieces, even from piles that differ a little.
        place = _scaled_to(luck, pile.size)
        kind = pile.kind_at(min(2 * place, 2 * (pile.size - place) - 1))
        self.note(kind)
        return kind


def _scaled_to(hashed: i64, size: i64) -> i64:
    """A 32-bit hash as a number from 0 up to but not including `size`."""
    return (hashed * size) >> 32


def _hashed(number: i64) -> i64:
    """A 32-bit hash of a number, in which each bit of the input affects every bit of the result."""
    number &= _32_BITS
    number = ((number ^ (number >> 16)) * 0x21F0_AAAD) & _32_BITS
    number = ((number ^ (number >> 15)) * 0x735A_2D97) & _32_BITS
    return number ^ (number >> 15)
