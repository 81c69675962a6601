"""A seat's knowledge and its legal moves, as the arrays that learning libraries take."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gamenight.engine.encoding import Encoding
from gamenight.engine.pieces import Row
from gamenight.engine.state import State

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]
_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)


class _Encoded(Protocol):
    @property
    def encoding(self) -> Encoding: ...
    @property
    def move_count(self) -> int: ...


class Arrays:
    """Makes one game's tensors and masks. Each is new, and shares its memory with no other."""

    def __init__(self, game: _Encoded) -> None:
        self._game = game
        self._move_count = game.move_count

    def tensor(self, state: State, seat: int) -> Observation:
        # To mypy, a vec is a buffer only from Python 3.12.
        values: Any = self._game.encoding.tensor(state, seat).values
        return np.frombuffer(values).astype(_FLOAT32)

    def mask(self, moves: Row) -> Mask:
        return np.frombuffer(moves.as_flags(self._move_count), _INT8)

    def parts_of(self, tensor: Observation) -> dict[str, Observation]:
        """Each named part of a tensor, as a NumPy view that shares its memory."""
        return {
            part.name: tensor[part.start : part.start + part.size].reshape(part.shape)
            for part in self._game.encoding.parts
        }
