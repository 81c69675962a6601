"""The player's tensor in Survival Park."""

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.encoding import Encoding, Tensor
from gamenight.engine.state import State
from gamenight.games.survival_park.rules.components import (
    ALL_TERRAIN,
    DRIVE,
    FULL_GAUGE,
    INSIDE,
    PHONE,
    Park,
)
from gamenight.games.survival_park.rules.state import ParkState

_ACTIONS: Final = DRIVE + 1
_HOLDINGS: Final = ALL_TERRAIN + 1


@final
class ParkEncoding(Encoding):
    def __init__(self, park: Park) -> None:
        super().__init__()
        sectors, cards = max([area.sectors for area in park.areas]), park.cards
        faces = [park.face(side, card) for side in range(INSIDE + 1) for card in range(cards)]
        damage = max([park.amounts.provoked_damage] + [face.damage for face in faces])
        self.health = self.part("health", most=park.most_health)
        self.supplies = self.part("supplies", 3, most=FULL_GAUGE)
        self.objectives = self.part("objectives", PHONE + 1)
        self.area = self.part("area", park.heliport + 1)
        self.side = self.part("side", INSIDE + 1)
        self.sectors = self.part("sectors_left", sectors + 1)
        self.row = self.part("row", sectors, cards)
        self.row_damage = self.part("row_damage", sectors, most=damage)
        self.row_holds = self.part("row_holds", sectors, _HOLDINGS)
        self.row_actions = self.part("row_actions", sectors, _ACTIONS)
        self.may_be = self.part("last_sector_may_be", cards)
        self.hand = self.part("hand", cards)
        self.hand_actions = self.part("hand_actions", _ACTIONS)
        self.deck = self.part("deck", most=cards)
        self.deck_may_hold = self.part("deck_may_hold", cards)
        self.discards = self.part("discards", cards)

    def write(self, state: State, seat: i64, out: Tensor) -> None:
        trip = cast(ParkState, state)
        out.add(self.health, amount=trip.health)
        out.add(self.supplies, 0, trip.hideouts)
        out.add(self.supplies, 1, trip.ammo)
        out.add(self.supplies, 2, trip.fuel)
        out.add(self.objectives, trip.objectives)
        out.add(self.area, trip.area)
        out.add(self.side, trip.side)
        self._write_the_row(trip, out)
        out.add_each(self.hand, trip.hand)
        for place in range(trip.hand.size):
            out.add(self.hand_actions, trip.face(trip.hand.at(place)).action)
        out.add(self.deck, amount=trip.deck.size)
        out.add_pile(self.deck_may_hold, trip.deck_may_hold())
        out.add_pile(self.discards, trip.discards)

    def _write_the_row(self, trip: ParkState, out: Tensor) -> None:
        out.add(self.sectors, trip.row.size)
        for place in range(trip.row.size - i64(trip.face_down)):
            face = trip.face(trip.row.at(place))
            out.add(self.row, trip.row.at(place), row=place)
            out.add(self.row_damage, place, face.damage if place else trip.damage())
            out.add(self.row_holds, face.holds, row=place)
            out.add(self.row_actions, face.action, row=place)
        if trip.face_down:
            out.add_pile(self.may_be, trip.last_sector_may_be())
