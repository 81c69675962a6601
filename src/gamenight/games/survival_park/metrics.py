"""What the lab counts in Survival Park."""

from collections import Counter
from itertools import pairwise
from typing import cast

from gamenight.common.text import titled
from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.games.survival_park.pack.schema import DINOSAURS, HELIPORT, ParkPack
from gamenight.games.survival_park.rules import events as kinds
from gamenight.games.survival_park.rules.components import Park
from gamenight.games.survival_park.rules.state import ParkState
from gamenight.hooks.metrics import Metrics, Reading, SetUp, Sheet, Topic

_ACTIONS = {
    kinds.RAN: "Run",
    kinds.ESCAPED: "Escape",
    kinds.PICKED_UP: "Pick Up",
    kinds.HID: "Hide",
    kinds.SHOT: "Shoot",
    kinds.DROVE: "Drive",
    kinds.STOOD: "No action",
}
_OTHER_HARM = {kinds.EXHAUSTED: "Exhaustion", kinds.FORCED_GATE: "A gate"}
_HARMS = [*map(titled, DINOSAURS), *_OTHER_HARM.values()]


class ParkMetrics(Metrics):
    main_games = 16_000
    other_games = 6000

    def __init__(self, pack: ParkPack, park: Park) -> None:
        self._park = park
        self._places = [*(titled(area.id) for area in pack.areas), titled(HELIPORT)]
        self._roads = [(at, road.to) for at, area in enumerate(park.areas) for road in area.roads]
        self._at_forks = [road for road in self._roads if len(park.areas[road[0]].roads) > 1]

    def set_ups(self) -> list[SetUp]:
        return [SetUp(level.title(), {"difficulty": level}) for level in ("easy", "hard")]

    def score_span(self) -> tuple[int, int]:
        return 0, int(self._park.most_health)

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
                self._named(self._at_forks),
                "the road from {row} is taken by {figure} of those at its fork",
                reading=Reading.EVERY_ROW | Reading.UNUSED,
                note="Of those who reach its fork.",
            ),
            Topic(
                "roads",
                "Wins after each road",
                self._named(self._roads),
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

    def _named(self, roads: list[tuple[int, int]]) -> list[str]:
        return [f"{self._places[start]} to {self._places[end]}" for start, end in roads]

    def observe(self, state: State, events: list[Event], sheet: Sheet) -> None:
        died_in = None if state.winners() else cast(ParkState, state).area
        route = [0, *(event.subject for event in events if event.kind == kinds.HEADED_FOR)]
        for road in pairwise(route):
            sheet.note("roads", self._roads.index(road), died_in is None)
            for row, other in enumerate(self._at_forks):
                if other[0] == road[0]:
                    sheet.note("forks", row, other == road)

        harm, last_blow = [0] * len(_HARMS), 0
        for event in events:
            if event.kind == kinds.ENTERED:
                sheet.note("danger", event.subject, event.subject == died_in)
            elif event.kind == kinds.STOOD or event.kind in _OTHER_HARM:
                last_blow = self._source_of(event)
                harm[last_blow] += event.amount
        sheet.note_each("harm", harm)
        if died_in is not None:
            sheet.note_which("deaths", died_in)
            sheet.note_which("last-blows", last_blow)
        kinds = Counter(event.kind for event in events)
        sheet.note_each("actions", (kinds[kind] for kind in _ACTIONS))

    def _source_of(self, harm: Event) -> int:
        if harm.kind in _OTHER_HARM:
            return _HARMS.index(_OTHER_HARM[harm.kind])
        return self._park.face(*divmod(int(harm.subject), int(self._park.cards))).dinosaur
