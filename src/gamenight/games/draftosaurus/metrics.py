"""What the lab counts in Draftosaurus."""

from collections import Counter
from typing import cast

from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.impact import PlaceRanking
from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.rules.marina import RIVER
from gamenight.games.draftosaurus.rules.state import DraftosaurusState
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS, Zoo
from gamenight.hooks.impact import Ranking
from gamenight.hooks.metrics import Metrics, Reading, SetUp, Sheet, Topic

_POINTS = "{row} gives a zoo {figure} points"
_NOTES = {
    "bank": "A pair across the bridge is counted on one bank only.",
    "quarantine": "A dinosaur in quarantine scores where it moves to.",
}


class DraftosaurusMetrics(Metrics):
    """Counts the points from each pen, each segment of the Marina and each space of the Aviary."""

    main_games = 3000
    other_games = 1500

    def __init__(self, game: Draftosaurus) -> None:
        self._game = game
        self._printed = printed = game.printed
        self._marina = f"marina-{printed.in_use.marina}"
        self._aviary = f"aviary-{printed.in_use.aviary}"
        self._branches = _branches(printed)

    def set_ups(self) -> list[SetUp]:
        return [
            SetUp("Winter", {"side": "winter"}),
            *(SetUp(f"Marina {face}", {"marina": face}) for face in "ab"),
            *(SetUp(f"Aviary {face}", {"aviary": face}) for face in "ab"),
        ]

    def rankings(self) -> list[Ranking]:
        return [PlaceRanking(self._game)]

    def topics(self) -> list[Topic]:
        printed, topics = self._printed, []
        for season, pens in zip(printed.seasons, printed.pens, strict=True):
            topics += [
                Topic(
                    f"{season}-pens",
                    f"Points from each {season} pen",
                    [*(pen.name for pen in pens), "The T-Rex bonus", "The river"],
                    _POINTS,
                    is_share=False,
                    reading=Reading.EVERY_ROW | Reading.DOMINANT,
                    note=" ".join(_NOTES[pen.rule] for pen in pens if pen.rule in _NOTES),
                ),
                Topic(
                    f"{season}-dinosaurs",
                    f"Points for a dinosaur in each {season} pen",
                    [pen.name for pen in pens],
                    "a dinosaur in {row} earns {figure} points",
                    is_share=False,
                    note="The pen's points, shared among those that end the game in it.",
                ),
            ]
        return topics + self._marina_topics() + self._aviary_topics()

    def _marina_topics(self) -> list[Topic]:
        names, board = self._printed.segment_names, f"Marina {self._printed.in_use.marina}"
        branches = [" and ".join(names[segment] for segment in each) for each in self._branches]
        topics = [
            Topic(
                f"{self._marina}-branches",
                f"Points from each branch of {board}",
                branches,
                f"on {board}, the branch of {_POINTS}",
                is_share=False,
                reading=Reading.OUTLIERS,
                note="A branch runs from the last fork, or from the river, to an end.",
            ),
            Topic(
                f"{self._marina}-segments",
                f"Points from each segment of {board}",
                names,
                f"on {board}, {_POINTS}",
                is_share=False,
                reading=Reading.EVERY_ROW | Reading.DOMINANT,
            ),
            Topic(
                f"{self._marina}-plesiosaurs",
                f"Where Plesiosaurs end up on {board}",
                names,
                f"on {board}, {{figure}} of Plesiosaurs end in {{row}}",
            ),
        ]
        return topics if self._printed.segments else []

    def _aviary_topics(self) -> list[Topic]:
        names = [space.name for space in self._printed.spaces]
        board = f"Aviary {self._printed.in_use.aviary}"
        topics = [
            Topic(
                f"{self._aviary}-points",
                f"Points from each space of {board}",
                names,
                f"on {board}, {_POINTS}",
                is_share=False,
                reading=Reading.EVERY_ROW | Reading.DOMINANT,
                note="An Egg, or freedom from the die, scores in the pens and not here.",
            ),
            Topic(
                f"{self._aviary}-landings",
                f"Zoos that land on each space of {board}",
                names,
                f"on {board}, {{figure}} of zoos land on {{row}}",
                reading=Reading.UNUSED,
            ),
        ]
        return topics if names else []

    def observe(self, state: State, events: list[Event], sheet: Sheet) -> None:
        seasons = cast(DraftosaurusState, state).seasons()
        for season, zoos in zip(self._printed.seasons, seasons, strict=True):
            for zoo in zoos:
                _observe_pens(season, zoo, zoos, sheet)
                if self._printed.segments:
                    self._observe_marina(zoo, sheet)
                if self._printed.spaces:
                    self._observe_aviary(zoo, zoos, sheet)

    def _observe_marina(self, zoo: Zoo, sheet: Sheet) -> None:
        segments = range(len(self._printed.segment_names))
        points = [int(zoo.marina.segment_points(segment)) for segment in segments]
        sheet.note_each(f"{self._marina}-segments", points)
        by_branch = (sum(points[segment] for segment in branch) for branch in self._branches)
        sheet.note_each(f"{self._marina}-branches", by_branch)
        for segment in segments:
            for _ in range(zoo.marina.plesiosaurs[segment]):
                sheet.note_which(f"{self._marina}-plesiosaurs", segment)

    def _observe_aviary(self, zoo: Zoo, zoos: list[Zoo], sheet: Sheet) -> None:
        for row, perch in enumerate(zoo.aviary.perches):
            is_taken = zoo.aviary.is_taken(perch)
            sheet.note(f"{self._aviary}-landings", row, is_taken)
            points = int(perch.points(zoo, zoos)) if is_taken else 0
            sheet.note(f"{self._aviary}-points", row, points)


def _observe_pens(season: str, zoo: Zoo, zoos: list[Zoo], sheet: Sheet) -> None:
    points = [int(zoo.pen_points(pen, zoos)) for pen in zoo.board.pens]
    bonus = sum(int(zoo.trex_bonus(pen)) for pen in zoo.board.pens)
    sheet.note_each(f"{season}-pens", [*points, bonus, int(zoo.river.size) * RIVER_POINTS])
    for row, herd in enumerate(zoo.herds):
        for _ in range(herd.size):
            sheet.note(f"{season}-dinosaurs", row, points[row] / int(herd.size))


def _branches(printed: PrintedBoards) -> list[list[int]]:
    """For each end of the Marina, the segments that lead to it and to no other end."""
    upstream = {at: printed.upstream_of(segment) for at, segment in enumerate(printed.segments, 1)}
    ways_on = Counter(upstream.values())
    branches = [[end] for end in upstream if not ways_on[end]]
    for branch in branches:
        while (before := upstream[branch[0]]) != RIVER and ways_on[before] == 1:
            branch.insert(0, before)
    return branches
