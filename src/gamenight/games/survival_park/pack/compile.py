"""Turns a pack and the options into the fixed numbers that the rules read."""

from gamenight.common.text import slug
from gamenight.games.survival_park.pack.parts import (
    ACTIONS,
    DINOSAURS,
    GATES,
    HELIPORT,
    HOLDINGS,
    SIDES,
    AreaForm,
    DamageForm,
    HalfForm,
)
from gamenight.games.survival_park.pack.schema import ParkOptions, ParkPack
from gamenight.games.survival_park.rules.components import Amounts, Area, CardHalf, Park, Road


def place_ids(pack: ParkPack) -> list[str]:
    """The id of each area and then of the heliport, as moves and views give them."""
    return [*(slug(area.id) for area in pack.areas), HELIPORT]


def compile_park(pack: ParkPack, options: ParkOptions) -> Park:
    places = place_ids(pack)
    return Park(
        areas=[_area(area, places, pack.gate_cost) for area in pack.areas],
        outside=[_half(card.outside, pack.damage) for card in pack.cards],
        inside=[_half(card.inside, pack.damage) for card in pack.cards],
        amounts=Amounts(
            **pack.items.model_dump(),
            **pack.supplies.model_dump(),
            provoked_damage=pack.damage.compsognathus,
            exhaustion_damage=pack.exhaustion_damage,
            gate_cost=pack.gate_cost,
        ),
        difficulty=options.difficulty,
        health=options.health,
    )


def _area(area: AreaForm, places: list[str], gate_cost: int) -> Area:
    roads = [
        Road(places.index(slug(road.to)), GATES.index(road.gate), gate_cost) for road in area.roads
    ]
    return Area(SIDES.index(area.side), area.sectors, roads)


def _half(half: HalfForm, damage: DamageForm) -> CardHalf:
    return CardHalf(
        dinosaur=DINOSAURS.index(half.dinosaur),
        damage=damage.unprovoked(half.dinosaur),
        holds=HOLDINGS.index(half.holds),
        action=ACTIONS.index(half.action),
    )
