"""A seat's knowledge and its legal moves, as the arrays that learning libraries take."""

import numpy as np
from numpy.typing import NDArray

from gamenight.engine.encoding import Encoding
from gamenight.engine.state import State

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]


def tensor_of(encoding: Encoding, state: State, seat: int) -> Observation:
    return np.array(encoding.tensor(state, seat).values, np.float32)


def mask_of(moves: list[int], move_count: int) -> Mask:
    mask = np.zeros(move_count, np.int8)
    mask[moves] = 1
    return mask


def parts_of(encoding: Encoding, tensor: Observation) -> dict[str, Observation]:
    """Views, which share the tensor's memory."""
    return {
        part.name: tensor[part.start : part.start + part.size].reshape(part.shape)
        for part in encoding.parts
    }
