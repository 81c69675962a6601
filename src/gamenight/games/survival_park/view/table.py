"""Builds Survival Park's part of a view from a state."""

from gamenight.engine.events import NO_ONE
from gamenight.games.survival_park.pack.compile import place_ids
from gamenight.games.survival_park.pack.parts import (
    ACTIONS,
    DINOSAURS,
    GATES,
    HOLDINGS,
    OBJECTIVES,
    SIDES,
)
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.components import (
    BY_DINOSAUR,
    BY_ENERGY_GATE,
    BY_EXHAUSTION,
    BY_PHONE_GATE,
    FULL_GAUGE,
    INSIDE,
    OUTSIDE,
    Park,
)
from gamenight.games.survival_park.rules.state import ParkState
from gamenight.games.survival_park.view.names import place_names
from gamenight.games.survival_park.view.refusals import obstacle_text
from gamenight.games.survival_park.view.types import (
    AreaView,
    HalfView,
    Harm,
    HeldCardView,
    ParkTable,
    SectorView,
)
from gamenight.packs.printed import printed_on

CAUSES_OF_DEATH: dict[int, Harm] = {
    BY_DINOSAUR: "dinosaur",
    BY_EXHAUSTION: "exhaustion",
    BY_ENERGY_GATE: "energy-gate",
    BY_PHONE_GATE: "phone-gate",
}


class ParkTableBuilder:
    """Describes a state as the player knows it. A spectator is shown the same."""

    def __init__(self, pack: ParkPack, park: Park) -> None:
        self._pack = pack
        self._park = park
        self._ids = place_ids(pack)
        self._names = place_names(pack)
        self._on_cards = list(map(printed_on, pack.cards))
        self._on_areas = list(map(printed_on, pack.areas))

    def table(self, state: ParkState) -> ParkTable:
        park = self._park
        return {
            "health": state.health,
            "most_health": park.most_health,
            "hideouts": state.hideouts,
            "ammo": state.ammo,
            "fuel": state.fuel,
            "full_gauge": FULL_GAUGE,
            "item_amounts": self._pack.items.amounts(),
            "provoked_damage": park.amounts.provoked_damage,
            "exhaustion_damage": park.exhaustion_damage,
            "objectives": list(OBJECTIVES[: state.objectives]),
            "cause_of_death": CAUSES_OF_DEATH.get(state.cause_of_death),
            "area": self._ids[state.area],
            "side": SIDES[state.side],
            "row": self._row(state),
            "hand": [self._held_card(state, card) for card in state.hand.to_list()],
            "deck": state.deck.size,
            "deck_may_hold": [card + 1 for card in state.deck_may_hold().to_list()],
            "discards": [card + 1 for card in state.discards.to_list()],
            "map": [self._area(state, area) for area in range(len(park.areas))],
            "cards": [
                {"outside": self._half(OUTSIDE, card), "inside": self._half(INSIDE, card)}
                for card in range(park.cards)
            ],
        }

    def _half(self, side: int, card: int) -> HalfView:
        half = self._park.half(side, card)
        return {
            "card": card + 1,
            "dinosaur": DINOSAURS[half.dinosaur],
            "damage": half.damage,
            "holds": HOLDINGS[half.holds],
            "action": ACTIONS[half.action],
            **self._on_cards[card],
        }

    def _row(self, state: ParkState) -> list[SectorView]:
        cards = state.row.to_list()
        if state.face_down:
            cards.pop()
        face_up = [self._half(state.side, card) for card in cards]
        if face_up:
            face_up[0]["damage"] = state.damage()  # which allows for a provoked Compsognathus
        if not state.face_down:
            return [*face_up]
        may_be = [card + 1 for card in state.last_sector_may_be().to_list()]
        return [*face_up, {"card": None, "may_be": may_be}]

    def _held_card(self, state: ParkState, card: int) -> HeldCardView:
        faces_a_sector = state.waiting() != NO_ONE and state.row.size > 0
        obstacle = obstacle_text(state, state.half(card).action) if faces_a_sector else None
        return {**self._half(state.side, card), "obstacle": obstacle}

    def _area(self, state: ParkState, number: int) -> AreaView:
        area = self._park.areas[number]
        return {
            "id": self._ids[number],
            "name": self._names[number],
            "side": SIDES[area.side],
            "sectors": area.sectors,
            "roads": [
                {
                    "to": self._ids[road.to],
                    "gate": GATES[road.gate],
                    "cost": road.cost(state.objectives),
                }
                for road in area.roads
            ],
            **self._on_areas[number],
        }
