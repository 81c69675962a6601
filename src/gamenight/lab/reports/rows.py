"""The data in a report's tables: each row's figure, its source, and what it is compared with."""

from enum import Enum, auto
from typing import NamedTuple

from gamenight.common.text import counted
from gamenight.hooks.metrics import Topic
from gamenight.lab.figures import Figure
from gamenight.lab.study import Matchup

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class ReportSection(Enum):
    """The sections of a report, in their order, with their headings."""

    WIN_RATES = "Win rates"
    COMPONENTS = "The components"
    SKILL = "Skill"
    SCORES = "Scores"
    LENGTH = "Length"


class BaselineKind(Enum):
    """What a row's figure is compared with."""

    FAIR_SHARE = auto()
    TYPICAL_ROW = auto()
    OTHER_ROW = auto()  # in a table of two
    USUAL_PLAYERS = auto()
    WEAKER_BOT = auto()
    # These are thresholds. A row is compared with one only if its figure lies beyond it.
    ALMOST_NEVER = auto()
    HALF_OF_ALL = auto()
    THIRD_OF_THE_SCORE = auto()

    @property
    def is_a_threshold(self) -> bool:
        return self in (
            BaselineKind.ALMOST_NEVER,
            BaselineKind.HALF_OF_ALL,
            BaselineKind.THIRD_OF_THE_SCORE,
        )


class Baseline(NamedTuple):
    """The figure with which a row is compared, to see whether it stands out."""

    figure: Figure
    kind: BaselineKind
    row: str = ""  # the label of the row that it comes from, if it comes from one


class FigureSource(NamedTuple):
    """The games that a figure comes from."""

    set_up: str
    bots: str
    games: int | None  # an exact figure needs none

    def __str__(self) -> str:
        games = counted(self.games, "game") if self.games else "solved exactly"
        return f"{self.set_up}, {self.bots}, {games}"


class ReportRow(NamedTuple):
    """One row of a table, in one variant."""

    label: str
    figure: Figure | None  # None if too few games showed it
    source: FigureSource
    baseline: Baseline | None = None
    is_a_repeat: bool = False  # of a row in another table
    is_unplayed: bool = False  # which is why it has no figure

    @property
    def expected(self) -> Figure | None:
        """The figure of its baseline, if it has one."""
        return self.baseline.figure if self.baseline else None

    def against(self, figure: Figure | None, kind: BaselineKind, row: str = "") -> "ReportRow":
        """The same row, with a baseline."""
        return self._replace(baseline=Baseline(figure, kind, row) if figure else None)


class VariantTable(NamedTuple):
    """One table of a report, for one variant."""

    section: ReportSection
    topic: Topic
    rows: list[ReportRow]
    lead: int | None = None  # the row that a comparison reports even if it has not changed


def seat_name(seat: int) -> str:
    """A seat's row label, such as `The first seat`."""
    return f"The {_ORDINALS[seat]} seat" if seat < len(_ORDINALS) else f"Seat {seat + 1}"


def source_of(matchup: Matchup) -> FigureSource:
    return FigureSource(matchup.label, " against ".join(dict.fromkeys(matchup.bots)), matchup.games)
