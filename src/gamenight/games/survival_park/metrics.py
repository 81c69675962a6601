"""What the lab counts in Survival Park."""

from collections import Counter
from itertools import pairwise
from typing import cast

from gamenight.common.text import titled
from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.games.survival_park.impact import SectorCardRanking
from gamenight.games.survival_park.pack.parts import DINOSAURS
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules import events as kinds
from gamenight.games.survival_park.rules.state import ParkState
from gamenight.games.survival_park.view.names import place_names
from gamenight.hooks.impact import Ranking
from gamenight.hooks.metrics import Metrics, Reading, SetUp, Sheet, Topic

_ACTIONS = {
    kinds.RAN: "Run",
    kinds.ESCAPED: "Escape",
    kinds.PICKED_UP: "Pick Up",
    kinds.HID: "Hide",
    kinds.SHOT: "Shoot",
    kinds.DROVE: "Drive",
    kinds.TOOK_NO_ACTION: "No action",
}
_OTHER_HARM = {kinds.EXHAUSTED: "Exhaustion", kinds.FORCED_GATE: "A gate"}
_HARMS = [*map(titled, DINOSAURS), *_OTHER_HARM.values()]


class ParkMetrics(Metrics):
    """Counts where players die and of what, the roads that they take, and the actions they use."""

    main_games = 16_000
    other_games = 6000

    def __init__(self, game: SurvivalPark) -> None:
        self._game = game
        self._park = park = game.park
        self._places = place_names(cast(ParkPack, game.pack))
        # A road is the numbers of the places at its two ends.
        self._roads = [(at, road.to) for at, area in enumerate(park.areas) for road in area.roads]
        self._at_forks = [(at, to) for at, to in self._roads if len(park.areas[at].roads) > 1]

    def set_ups(self) -> list[SetUp]:
        return [SetUp(level.title(), {"difficulty": level}) for level in ("easy", "hard")]

    def score_span(self) -> tuple[int, int]:
        return 0, int(self._park.most_health)

    def rankings(self) -> list[Ranking]:
        return [SectorCardRanking(self._game)]

    def topics(self) -> list[Topic]:
        areas = self._places[:-1]
        return [
            Topic(
                "deaths",
                "Where players die",
                areas,
                "{row} sees {figure} of the deaths",
                reading=Reading.EVERY_ROW | Reading.DOMINANT,
                note="A death at a gate counts for the area before it.",
            ),
            Topic(
                "danger",
                "How deadly each area is",
                areas,
                "{row} kills {figure} of those who enter it",
                note="Of those who enter it, the share who die there or at its gate.",
            ),
            Topic(
                "last-blows",
                "What deals the last blow",
                _HARMS,
                "{row} deals {figure} of the last blows",
                reading=Reading.EVERY_ROW,
            ),
            Topic(
                "harm",
                "Health lost in a game",
                _HARMS,
                "{row} does {figure} damage a game",
                is_share=False,
            ),
            Topic(
                "forks",
                "Which road is taken",
                self._road_names(self._at_forks),
                "the road from {row} is taken by {figure} of those at its fork",
                reading=Reading.EVERY_ROW | Reading.UNUSED,
                note="Of those who reach its fork.",
            ),
            Topic(
                "roads",
                "Wins after each road",
                self._road_names(self._roads),
                "after the road from {row}, {figure} win",
                note="This is not the road's effect, since players choose by how they are doing. "
                "For that, compare with a pack that lacks the road.",
            ),
            Topic(
                "actions",
                "Uses of each action in a game",
                list(_ACTIONS.values()),
                "{row} is used {figure} times a game",
                is_share=False,
                reading=Reading.EVERY_ROW,
            ),
        ]

    def _road_names(self, roads: list[tuple[int, int]]) -> list[str]:
        return [f"{self._places[start]} to {self._places[end]}" for start, end in roads]

    def observe(self, state: State, events: list[Event], sheet: Sheet) -> None:
        died_in = None if state.winners() else cast(ParkState, state).area
        self._note_roads(events, died_in is None, sheet)
        self._note_harm(events, died_in, sheet)
        counts = Counter(event.kind for event in events)
        sheet.note_each("actions", (counts[kind] for kind in _ACTIONS))

    def _note_roads(self, events: list[Event], is_won: bool, sheet: Sheet) -> None:
        route = [0, *(event.subject for event in events if event.kind == kinds.HEADED_FOR)]
        for road in pairwise(route):
            sheet.note("roads", self._roads.index(road), is_won)
            for row, other in enumerate(self._at_forks):
                if other[0] == road[0]:
                    sheet.note("forks", row, other == road)

    def _note_harm(self, events: list[Event], died_in: int | None, sheet: Sheet) -> None:
        harm, last_blow = [0] * len(_HARMS), 0
        for event in events:
            if event.kind == kinds.ENTERED:
                sheet.note("danger", event.subject, event.subject == died_in)
            elif event.kind == kinds.TOOK_NO_ACTION or event.kind in _OTHER_HARM:
                last_blow = self._source_of(event)
                harm[last_blow] += event.amount
        sheet.note_each("harm", harm)
        if died_in is not None:
            sheet.note_which("deaths", died_in)
            sheet.note_which("last-blows", last_blow)

    def _source_of(self, harm: Event) -> int:
        """The place in `_HARMS` of what an event's damage came from."""
        if harm.kind in _OTHER_HARM:
            return _HARMS.index(_OTHER_HARM[harm.kind])
        return self._park.half_numbered(harm.subject).dinosaur
