"""The type of a Preppers view. docs/games/preppers.md describes the same keys for users."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from gamenight.engine.view import LogLine, OfferedMove, SharedView
from gamenight.packs.printed import Printed

PreppersStage = Literal["prepping", "scenarios", "scoring"]
PreppersPlace = Literal["market", "stockpile", "discards", "scenarios"]


class StockpileCardView(TypedDict):
    """One stockpile card."""

    category: str  # its id
    value: int


class StockpileView(TypedDict):
    """One player's stockpile."""

    size: int
    cards: dict[str, list[int]] | None  # the values by category, or None if they lie face down


class ScenarioView(Printed):
    """One scenario, with what each player would score under it."""

    id: str
    name: str
    text: str | None
    multipliers: dict[str, int]  # by category, the highest first; those of 1 are left out
    scores: list[int | None]  # by seat, with None for a stockpile that lies face down


class CategoryScoreView(TypedDict):
    """One line of the score sheet. `cards` and `points` go by seat."""

    category: str
    multiplier: int
    cards: list[list[int]]
    points: list[int]


class PreppersTableView(TypedDict):
    """The keys that Preppers adds to those of every game."""

    stage: PreppersStage
    categories: dict[str, str]  # each name, by its id
    printed_categories: NotRequired[dict[str, Printed]]  # by id, if any has a picture or a wording
    missing_penalty: int
    deck: int  # the number of cards that are still to be turned up
    market: list[StockpileCardView]
    stockpiles: list[StockpileView]
    scenarios: list[ScenarioView]
    score_sheet: list[CategoryScoreView] | None  # None until the game is over


class ScenarioTarget(TypedDict):
    """The scenario that a move discards."""

    scenario: str  # its id


class BestScenarioRisk(TypedDict):
    """The move discards the scenario under which the player would score most."""

    kind: Literal["loses_best_scenario"]
    points: int  # how much less the next best one scores


class TakeDetails(TypedDict):
    """The data of a move that takes a card."""

    verb: Literal["take"]
    target: StockpileCardView
    risks: list[BestScenarioRisk]  # always empty, since no card lowers a score


class ScenarioDiscardDetails(TypedDict):
    """The data of a move that discards a scenario."""

    verb: Literal["discard"]
    target: ScenarioTarget
    risks: list[BestScenarioRisk]


class OfferedTake(OfferedMove, TakeDetails):
    """A legal move that takes a card from the market."""


class OfferedScenarioDiscard(OfferedMove, ScenarioDiscardDetails):
    """A legal move that discards a scenario."""


class PreppersEventDetails(TypedDict, total=False):
    """An event has its place, and the keys of either a stockpile card or a scenario."""

    place: PreppersPlace
    category: str
    value: int
    scenario: str  # its name
    scenario_id: str
    image: str  # of a scenario that has one


class PreppersLogLine(LogLine, PreppersEventDetails):
    """One event in the log."""


class PreppersView(
    SharedView[OfferedTake | OfferedScenarioDiscard, PreppersLogLine], PreppersTableView
):
    """All that one seat or a spectator is shown."""
