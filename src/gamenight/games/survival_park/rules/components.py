"""The cards, the map and the numbers of Survival Park, as the rules read them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

# Sides, dinosaurs, holdings and actions are numbered in the order of their names in pack/parts.py.
OUTSIDE: Final = 0
INSIDE: Final = 1

COMPSOGNATHUS: Final = 0

# What a sector holds. NOTHING, ENERGY and PHONE also count objectives: how many the player has,
# or how many a gate asks for.
NOTHING: Final = 0
ENERGY: Final = 1
PHONE: Final = 2
MEDKIT: Final = 3
WEAPON: Final = 4
ALL_TERRAIN: Final = 5

RUN: Final = 0
ESCAPE: Final = 1
PICK_UP: Final = 2
HIDE: Final = 3
SHOOT: Final = 4
DRIVE: Final = 5

# What can take the player's last point of health.
STILL_ALIVE: Final = 0
BY_DINOSAUR: Final = 1
BY_EXHAUSTION: Final = 2
BY_ENERGY_GATE: Final = 3
BY_PHONE_GATE: Final = 4

HAND_SIZE: Final = 2
FULL_HEALTH: Final = 12
FULL_GAUGE: Final = 6
HARD_GAUGE: Final = 3  # ammo and fuel at the start of a Hard game


@final
class Amounts:
    """The rulebook's numbers that a pack may change."""

    def __init__(
        self,
        *,
        medkit: i64,
        weapon: i64,
        all_terrain: i64,
        provoked_damage: i64,
        exhaustion_damage: i64,
        gate_cost: i64,
        hideouts: i64,
        ammo: i64,
        fuel: i64,
    ) -> None:
        self.medkit = medkit
        self.weapon = weapon
        self.all_terrain = all_terrain
        self.provoked_damage = provoked_damage  # of a Compsognathus
        self.exhaustion_damage = exhaustion_damage
        self.gate_cost = gate_cost
        # The supplies at the start, before Hard limits them.
        self.hideouts = hideouts
        self.ammo = ammo
        self.fuel = fuel


@final
class CardHalf:
    """One half of a card: a sector in the row, and an action in the hand."""

    def __init__(self, dinosaur: i64, damage: i64, holds: i64, action: i64) -> None:
        self.dinosaur = dinosaur
        self.damage = damage
        self.holds = holds
        self.action = action


@final
class Road:
    """A one-way road, which may have a gate."""

    def __init__(self, to: i64, gate: i64, gate_cost: i64) -> None:
        self.to = to  # the number of an area, or of the heliport
        self.gate = gate  # NOTHING, ENERGY or PHONE
        self._gate_cost = gate_cost  # for each missing objective

    def cost(self, objectives: i64) -> i64:
        """The health that the gate takes from a player who has that many objectives."""
        return self._gate_cost * max(self.gate - objectives, 0)


@final
class Area:
    """A place on the map: its side, the length of its row, and the roads that leave it."""

    def __init__(self, side: i64, sectors: i64, roads: list[Road]) -> None:
        self.side = side
        self.sectors = sectors
        self.roads = roads

    def road_to(self, destination: i64) -> Road | None:
        for road in self.roads:
            if road.to == destination:
                return road
        return None


@final
class Park:
    """The map, the cards and the numbers of one game, which play never changes.

    Area 0 is the start. The heliport has the number after the last area's.
    """

    def __init__(
        self,
        *,
        areas: list[Area],
        outside: list[CardHalf],
        inside: list[CardHalf],
        amounts: Amounts,
        difficulty: str,
        health: i64,
    ) -> None:
        self.areas = areas
        self.heliport: i64 = len(areas)
        self.cards: i64 = len(outside)
        self.card_names = [f"card {card + 1}" for card in range(len(outside))]
        self._halves = vec[CardHalf](outside + inside)
        self._difficulty = difficulty
        self.most_health = health
        self.amounts = amounts
        most_at_the_start: i64 = HARD_GAUGE if difficulty == "hard" else FULL_GAUGE
        self.starting_ammo: i64 = min(amounts.ammo, most_at_the_start)
        self.starting_fuel: i64 = min(amounts.fuel, most_at_the_start)
        self.exhaustion_damage: i64 = i64(0) if difficulty == "easy" else amounts.exhaustion_damage

    def half(self, side: i64, card: i64) -> CardHalf:
        return self._halves[self.half_number(side, card)]

    def half_number(self, side: i64, card: i64) -> i64:
        """One number for a half of a card. The outside halves come first, and then the inside."""
        return side * self.cards + card

    def half_numbered(self, number: i64) -> CardHalf:
        return self._halves[number]

    def card_of_half(self, number: i64) -> i64:
        return number % self.cards

    def with_only(self, area: i64) -> "Park":
        """A park with just one of the areas. It has no road out, so play stops at its end."""
        return Park(
            areas=[Area(self.areas[area].side, self.areas[area].sectors, [])],
            outside=list(self._halves[: self.cards]),
            inside=list(self._halves[self.cards :]),
            amounts=self.amounts,
            difficulty=self._difficulty,
            health=self.most_health,
        )
