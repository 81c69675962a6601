"""Survival Park's `Wording`, through which the engine gets its views and its text."""

from gamenight.engine.events import Event
from gamenight.engine.wording import Wording
from gamenight.games.survival_park.pack.compile import place_ids
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.components import Park
from gamenight.games.survival_park.rules.state import ParkState
from gamenight.games.survival_park.view.ending import ending_text
from gamenight.games.survival_park.view.labels import move_label
from gamenight.games.survival_park.view.log import log_text
from gamenight.games.survival_park.view.move_details import move_details
from gamenight.games.survival_park.view.names import dinosaur_name, place_names
from gamenight.games.survival_park.view.refusals import why_not
from gamenight.games.survival_park.view.table import ParkTableBuilder
from gamenight.games.survival_park.view.types import (
    ParkEventDetails,
    ParkTable,
    RoadMoveDetails,
    RowMoveDetails,
)
from gamenight.games.survival_park.view.verdict import verdict_text


class ParkWording(Wording[ParkState]):
    """Words the prompt, and leaves the rest to the modules beside it."""

    def __init__(self, pack: ParkPack, park: Park) -> None:
        self._pack = pack
        self._park = park
        self._ids = place_ids(pack)
        self._names = place_names(pack)
        self._builder = ParkTableBuilder(pack, park)

    def table(self, state: ParkState, seat: int | None) -> ParkTable:
        return self._builder.table(state)

    def prompt(self, state: ParkState, seat: int) -> str:
        if state.row.size == 0:
            return "Choose your road."
        return f"A {dinosaur_name(state.first_sector())} is in your way. What do you do?"

    def label(self, state: ParkState, seat: int, move: int) -> str:
        return move_label(state, move, self._names)

    def move_details(
        self, state: ParkState, seat: int, move: int
    ) -> RowMoveDetails | RoadMoveDetails:
        return move_details(state, move, self._ids)

    def why_not(self, state: ParkState, seat: int, move: int) -> str:
        return why_not(state, move)

    def ending(self, state: ParkState, seat: int | None) -> str:
        return ending_text(self._builder.table(state))

    def verdict(self, state: ParkState, seat: int | None) -> str:
        return verdict_text(state, self._builder.table(state))

    def tell(self, event: Event, seat: int | None) -> str:
        return log_text(event, self._pack, self._park, self._names)

    def event_details(self, event: Event) -> ParkEventDetails:
        return {"area": self._ids[event.place]}
