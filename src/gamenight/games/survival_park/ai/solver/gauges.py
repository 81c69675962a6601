"""The gauges as the axes of a table, and what moves do to them.

A table of win chances has three axes: the layer, the health, and the supplies. A layer is the
hideouts with the objectives, numbered so that no move leads to a higher one. The supplies are the
ammo with the fuel.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamenight.engine.pieces import empty_row
from gamenight.games.survival_park.ai.solver.graph import Workbench
from gamenight.games.survival_park.rules.components import FULL_GAUGE, PHONE, Park
from gamenight.games.survival_park.rules.state import PLAYER, ParkState

Chances = NDArray[np.float32]
Numbers = NDArray[np.int64]

LEVELS = FULL_GAUGE + 1
OBJECTIVES = PHONE + 1
LAYERS = LEVELS * OBJECTIVES
SUPPLIES = LEVELS * LEVELS
ILLEGAL = -1
ALL_BUT_SURE = np.nextafter(np.float32(1), np.float32(0))


def layer_for(hideouts: int, objectives: int) -> int:
    return hideouts * OBJECTIVES + PHONE - objectives


def layer_of(state: ParkState) -> int:
    return layer_for(state.hideouts, state.objectives)


def supplies_of(state: ParkState) -> int:
    return state.ammo * LEVELS + state.fuel


def gauges_of(state: ParkState) -> tuple[int, int, int]:
    return layer_of(state), state.health, supplies_of(state)


def empty_table(park: Park) -> Chances:
    return np.zeros((LAYERS, park.most_health + 1, SUPPLIES), np.float32)


class Effect(NamedTuple):
    """Where a move leads from each setting of each axis."""

    layers: tuple[int, ...]
    health: tuple[int, ...]
    supplies: tuple[int, ...]

    def keeps_the_layer(self) -> bool:
        return self.layers == tuple(range(LAYERS))

    def only_hurts(self) -> bool:
        return self.keeps_the_layer() and self.supplies == tuple(range(SUPPLIES))

    def damage(self) -> int:
        return max(before - after for before, after in enumerate(self.health))


def no_effect(park: Park) -> Effect:
    axes = (LAYERS, park.most_health + 1, SUPPLIES)
    return Effect(*(tuple(range(settings)) for settings in axes))


def effect_of(bench: Workbench, position: int, move: int) -> Effect:
    """Found by making the move at each setting of one axis after another."""

    def tried(**gauges: int) -> ParkState | None:
        bench.outcomes.start_again()
        state, legal = bench.lay_out(position), empty_row()
        for gauge, setting in gauges.items():
            setattr(state, gauge, setting)
        state.add_legal_moves(PLAYER, legal)
        if legal.place_of(move) < 0:
            return None
        state.apply(PLAYER, move, bench.outcomes)
        return state

    levels, most_health = range(LEVELS), bench.park.most_health
    layers = (tried(hideouts=h, objectives=PHONE - o) for h in levels for o in range(OBJECTIVES))
    health = (tried(health=points) for points in range(1, most_health + 1))
    supplies = (tried(ammo=ammo, fuel=fuel) for ammo in levels for fuel in levels)
    return Effect(
        tuple(layer_of(after) if after else ILLEGAL for after in layers),
        (0, *(after.health if after else 0 for after in health)),
        tuple(supplies_of(after) if after else ILLEGAL for after in supplies),
    )


class Reach(NamedTuple):
    """Some settings of each axis, in every combination."""

    layers: frozenset[int] = frozenset()
    health: int = 0  # and all below
    supplies: frozenset[int] = frozenset()

    def after(self, effect: Effect) -> "Reach":
        layers = frozenset(effect.layers[layer] for layer in self.layers) - {ILLEGAL}
        supplies = frozenset(effect.supplies[each] for each in self.supplies) - {ILLEGAL}
        if not (layers and supplies):
            return Reach()
        return Reach(layers, effect.health[self.health], supplies)

    def including(self, other: "Reach") -> "Reach":
        health = max(self.health, other.health)
        return Reach(self.layers | other.layers, health, self.supplies | other.supplies)


def only_those_of(state: ParkState) -> Reach:
    return Reach(frozenset([layer_of(state)]), state.health, frozenset([supplies_of(state)]))
