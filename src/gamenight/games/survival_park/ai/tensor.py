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
    """Writes what the player knows as a tensor. docs/games/survival-park.md lists its parts."""

    def __init__(self, park: Park) -> None:
        super().__init__()
        sectors, cards = max([area.sectors for area in park.areas]), park.cards
        halves = [park.half(side, card) for side in range(INSIDE + 1) for card in range(cards)]
        damage = max([park.amounts.provoked_damage] + [half.damage for half in halves])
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
        position = cast(ParkState, state)
        out.add(self.health, amount=position.health)
        out.add(self.supplies, 0, position.hideouts)
        out.add(self.supplies, 1, position.ammo)
        out.add(self.supplies, 2, position.fuel)
        out.add(self.objectives, position.objectives)
        out.add(self.area, position.area)
        out.add(self.side, position.side)
        self._write_the_row(position, out)
        out.add_each(self.hand, position.hand)
        for place in range(position.hand.size):
            out.add(self.hand_actions, position.half(position.hand.at(place)).action)
        out.add(self.deck, amount=position.deck.size)
        out.add_pile(self.deck_may_hold, position.deck_may_hold())
        out.add_pile(self.discards, position.discards)

    def _write_the_row(self, position: ParkState, out: Tensor) -> None:
        out.add(self.sectors, position.row.size)
        face_up = position.row.size - 1 if position.face_down else position.row.size
        for place in range(face_up):
            half = position.half(position.row.at(place))
            out.add(self.row, position.row.at(place), row=place)
            out.add(self.row_damage, place, position.damage() if place == 0 else half.damage)
            out.add(self.row_holds, half.holds, row=place)
            out.add(self.row_actions, half.action, row=place)
        if position.face_down:
            out.add_pile(self.may_be, position.last_sector_may_be())
