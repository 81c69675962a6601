"""The gauges as the axes of a table, and what moves do to them.

A table of win chances has three axes: the layer, the health, and the supplies. A layer is the
hideouts with the objectives, numbered so that no move leads to a higher one. The supplies are the
ammo with the fuel.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamenight.engine.pieces import empty_row
from gamenight.games.survival_park.ai.solver.graph import AreaSandbox
from gamenight.games.survival_park.rules.components import FULL_GAUGE, PHONE, Park
from gamenight.games.survival_park.rules.state import PLAYER, ParkState

Chances = NDArray[np.float32]
Numbers = NDArray[np.int64]

LEVELS = FULL_GAUGE + 1
OBJECTIVES = PHONE + 1
LAYERS = LEVELS * OBJECTIVES
SUPPLIES = LEVELS * LEVELS
ILLEGAL = -1  # as the setting after a move that the gauges do not allow
ALL_BUT_SURE = np.nextafter(np.float32(1), np.float32(0))  # the highest chance below 1


def layer_for(hideouts: int, objectives: int) -> int:
    """The layer for these hideouts and objectives. Using one or finding one lowers it."""
    return hideouts * OBJECTIVES + PHONE - objectives


def layer_of(state: ParkState) -> int:
    return layer_for(state.hideouts, state.objectives)


def supplies_of(state: ParkState) -> int:
    """The place of a state's ammo and fuel on the supplies axis."""
    return state.ammo * LEVELS + state.fuel


def gauges_of(state: ParkState) -> tuple[int, int, int]:
    """A state's index into a table of win chances."""
    return layer_of(state), state.health, supplies_of(state)


def empty_table(park: Park) -> Chances:
    return np.zeros((LAYERS, park.most_health + 1, SUPPLIES), np.float32)


class GaugeEffect(NamedTuple):
    """What a move does to the gauges: the new setting for each old setting of each axis."""

    layers: tuple[int, ...]
    health: tuple[int, ...]
    supplies: tuple[int, ...]

    def keeps_the_layer(self) -> bool:
        return self.layers == tuple(range(LAYERS))

    def only_hurts(self) -> bool:
        """Whether it changes nothing but the health."""
        return self.keeps_the_layer() and self.supplies == tuple(range(SUPPLIES))

    def damage(self) -> int:
        """The most health that it takes."""
        return max(before - after for before, after in enumerate(self.health))


def no_effect(park: Park) -> GaugeEffect:
    axes = (LAYERS, park.most_health + 1, SUPPLIES)
    return GaugeEffect(*(tuple(range(settings)) for settings in axes))


def effect_of(sandbox: AreaSandbox, position: int, move: int) -> GaugeEffect:
    """Find a move's effect, by making it at each setting of one axis after another."""

    def tried(**gauges: int) -> ParkState | None:
        """The state after the move, or None if it is illegal with these gauges."""
        sandbox.outcomes.start_again()
        state, legal = sandbox.lay_out(position), empty_row()
        for gauge, setting in gauges.items():
            setattr(state, gauge, setting)
        state.add_legal_moves(PLAYER, legal)
        if legal.place_of(move) < 0:
            return None
        state.apply(PLAYER, move, sandbox.outcomes)
        return state

    levels, most_health = range(LEVELS), sandbox.park.most_health
    layers = (tried(hideouts=h, objectives=PHONE - o) for h in levels for o in range(OBJECTIVES))
    health = (tried(health=points) for points in range(1, most_health + 1))
    supplies = (tried(ammo=ammo, fuel=fuel) for ammo in levels for fuel in levels)
    return GaugeEffect(
        tuple(layer_of(after) if after else ILLEGAL for after in layers),
        (0, *(after.health if after else 0 for after in health)),
        tuple(supplies_of(after) if after else ILLEGAL for after in supplies),
    )


class GaugeSettings(NamedTuple):
    """Some settings of each axis, taken in every combination. Only these need solving."""

    layers: frozenset[int] = frozenset()
    health: int = 0  # the highest; every lower one is included
    supplies: frozenset[int] = frozenset()

    def after(self, effect: GaugeEffect) -> "GaugeSettings":
        """The settings that these lead to by a move."""
        layers = frozenset(effect.layers[layer] for layer in self.layers) - {ILLEGAL}
        supplies = frozenset(effect.supplies[each] for each in self.supplies) - {ILLEGAL}
        if not (layers and supplies):
            return GaugeSettings()
        return GaugeSettings(layers, effect.health[self.health], supplies)

    def including(self, other: "GaugeSettings") -> "GaugeSettings":
        """The settings that are in either."""
        health = max(self.health, other.health)
        return GaugeSettings(self.layers | other.layers, health, self.supplies | other.supplies)


def settings_of(state: ParkState) -> GaugeSettings:
    """Just the settings of one state, with every health up to its own."""
    return GaugeSettings(
        frozenset([layer_of(state)]), state.health, frozenset([supplies_of(state)])
    )
