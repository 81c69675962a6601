"""What a game measures of its own components for the lab, and the sheet on which it counts them."""

from collections.abc import Iterable, Sequence
from enum import Flag, auto
from itertools import accumulate
from typing import ClassVar, NamedTuple

from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.hooks.impact import Ranking


class Reading(Flag):
    """What a report says of a topic, besides showing its table."""

    NOTHING = 0
    EVERY_ROW = auto()  # one sentence with each figure, which claims no difference
    OUTLIERS = auto()  # a finding for each row that differs from the typical one
    UNUSED = auto()  # a finding for each share that is next to nothing
    DOMINANT = auto()  # a finding for a share over a half, or for over a third of the score


class Topic(NamedTuple):
    """One table of a report. Each row's figure is the mean of all that was noted for it."""

    id: str
    title: str
    rows: Sequence[str]
    phrase: str  # as in "{row} is the scenario left in {figure} of games"
    is_share: bool = True  # then every amount noted lies from 0 to 1
    reading: Reading = Reading.NOTHING
    note: str = ""
    at_every_count: bool = False  # report it for each count of players, and not only the main one
    adds_up_to_one: bool = False
    # Another topic, with the same rows, that counts whether each was played. It gets no table. A
    # row that was never played gets no figure, which would be taken for a verdict on it.
    if_played: str = ""


class SetUp(NamedTuple):
    """Options that a report also plays, unless its user has set one of them."""

    label: str
    options: dict[str, object]
    players: int | None = None


class Sheet:
    """The total and the count of what was noted in each row of some topics."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        ends = list(accumulate((len(topic.rows) for topic in topics), initial=0))
        self.places = {t.id: range(ends[at], ends[at + 1]) for at, t in enumerate(topics)}
        self.totals = [0.0] * ends[-1]
        self.counts = [0] * ends[-1]

    def note(self, topic: str, row: int, amount: float) -> None:
        """Add one amount to a row of a topic."""
        place = self.places[topic][row]
        self.totals[place] += amount
        self.counts[place] += 1

    def note_each(self, topic: str, amounts: Iterable[float]) -> None:
        """Add one amount to every row of a topic."""
        for place, amount in zip(self.places[topic], amounts, strict=True):
            self.totals[place] += amount
            self.counts[place] += 1

    def note_which(self, topic: str, row: int) -> None:
        """Add 1 to one row of a topic, and 0 to each of its other rows."""
        self.note_each(topic, (other == row for other in range(len(self.places[topic]))))


class Metrics:
    """A game's own measurements. Without any, the lab still reports wins, scores and length."""

    # Choose these so that a report takes about half a minute on two cores.
    main_games: ClassVar[int] = 2000  # at the usual count of players
    other_games: ClassVar[int] = 1000  # at each other player count and set-up

    def topics(self) -> list[Topic]:
        """The tables that the game adds to a report."""
        return []

    def set_ups(self) -> list[SetUp]:
        """The other options that a report should play, such as a harder level."""
        return []

    def rankings(self) -> list[Ranking]:
        """The kinds of component that `--impact` ranks, with the main one first."""
        return []

    def caveat(self) -> str:
        """What a reader must know of this pack before trusting the figures, in whole sentences."""
        return ""

    def score_span(self) -> tuple[int, int] | None:
        """The least and the most that a seat can score. Give it if a rare win scores far more."""
        return None

    def observe(self, state: State, events: list[Event], sheet: Sheet) -> None:
        """Note what one finished game shows."""
