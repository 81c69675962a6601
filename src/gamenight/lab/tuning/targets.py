"""The target that tuning aims at, as `--target` gives it."""

import re
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted, slug, unknown
from gamenight.game import Game
from gamenight.hooks.metrics import Reading
from gamenight.lab.figures import Figure, figures_of, mean_of
from gamenight.lab.reports.rows import seat_name
from gamenight.lab.runs import series
from gamenight.lab.runs.journal import HopelessStudy
from gamenight.lab.runs.series import Series, Sums
from gamenight.lab.study import has_rivals

_TOPIC_OF = {"win-rate": series.WINS, "score": series.MEAN_SCORE, "moves": series.MOVES}
_EQUAL_SEATS = "equal-seats"
# The default tolerances.
_USUAL_POINTS = 3.0  # percentage points, for a rate
_USUAL_PART = 0.05  # of the goal, for a score or a length
_PART_OF_A_SHARE = 0.2  # of an equal share, if that is less than the usual points


class NothingToMeasure(HopelessStudy):
    """A pack's games do not show the figure that is aimed at."""


class TargetFigure(NamedTuple):
    """One measured figure, and what it should be."""

    label: str
    figure: Figure
    goal: Figure
    stopped: int  # how many of its games were stopped at the move limit

    @property
    def miss(self) -> Figure:
        """How far the figure is from its goal."""
        return self.figure - self.goal


class TuningTarget(NamedTuple):
    """The topic to measure, its goal, and how near to that is near enough."""

    name: str
    topic: str
    goal: float | None  # None if the topic's rows should all be equal
    tolerance: float
    is_share: bool

    @property
    def needs_detail(self) -> bool:
        """Whether it is one of the game's own topics, which are slower to count."""
        return self.topic not in _TOPIC_OF.values()

    def measure(self, played: Series, sums: Sums) -> list[TargetFigure]:
        """The figures that this target is about, from the sums of a series."""
        game, figures = played.recipe.shared_game(), figures_of(played, sums)[self.topic]
        stopped = sums.games - sums.moves.total()
        if self.goal is not None:
            if figures[0] is None:
                raise NothingToMeasure(
                    f"--target {self.name}: these games were stopped at the move limit. "
                    "Check the pack, or choose other --seats."
                )
            return [
                TargetFigure(
                    self.name.replace("-", " ").capitalize(),
                    figures[0],
                    Figure.known(self.goal),
                    stopped,
                )
            ]
        if self.name == _EQUAL_SEATS:
            fair = Figure.known(1 / game.players)
            return [
                TargetFigure(seat_name(seat), each, fair, stopped)
                for seat, each in enumerate(figures)
                if each
            ]
        [topic] = (topic for topic in played.topics() if topic.id == self.topic)
        rows = [(label, each) for label, each in zip(topic.rows, figures, strict=True) if each]
        if len(rows) < 2:
            raise NothingToMeasure(
                f"--target {self.name}: these games show fewer than two of them, so there is "
                "nothing to make equal. Check the options, or give more --games."
            )
        mean = mean_of([figure for _, figure in rows])
        return [TargetFigure(label, figure, mean, stopped) for label, figure in rows]


def _usual_points(game: Game, topic_id: str | None) -> float:
    """The default tolerance in points. Three would be most of an equal share among many rows."""
    for topic in game.metrics().topics():
        if topic.id == topic_id and topic.adds_up_to_one:
            return min(_USUAL_POINTS, round(100 * _PART_OF_A_SHARE / len(topic.rows), 1))
    return _USUAL_POINTS


def parse_target(typed: str, game: Game, tolerance: float | None) -> TuningTarget:
    """Read `win-rate=40%`, `score=50`, `moves=120`, `equal-seats`, or `equal-` and a topic's id."""
    word, equals, number = typed.partition("=")
    name, where = slug(word), f"--target {quoted(typed)}"
    is_a_contest = has_rivals(game)
    to_equal = {_EQUAL_SEATS: series.WINS} if is_a_contest else {}
    for topic in game.metrics().topics():
        if Reading.OUTLIERS in topic.reading and topic.is_share:
            to_equal[f"equal-{topic.id}"] = topic.id
    if name == "win-rate" and is_a_contest:
        raise GamenightError(f'{where}: somebody always wins {game.title}. Try "{_EQUAL_SEATS}".')
    if name == _EQUAL_SEATS and not is_a_contest:
        raise GamenightError(f'{where}: {game.title} has no rival seats. Try "win-rate=40%".')
    if name not in to_equal | _TOPIC_OF:
        choices = [choice for choice in _TOPIC_OF if choice != "win-rate" or not is_a_contest]
        raise GamenightError(f"{where}: {unknown('target', word, [*choices, *to_equal])}")
    points = (tolerance or _usual_points(game, to_equal.get(name))) / 100
    if name in to_equal:
        if equals:
            raise GamenightError(f"{where}: it takes no number. Write --target {name}.")
        return TuningTarget(name, to_equal[name], None, points, True)
    given = re.fullmatch(r"\s*(-?\d{1,9}(?:\.\d*)?|\.\d+)\s*(%?)\s*", number, re.ASCII)
    if name == "win-rate":
        # 0.4 and 40 can only mean 40%, but 1 could mean either end.
        if not given or not 0 <= float(given[1]) <= 100 or (float(given[1]), given[2]) == (1, ""):
            raise GamenightError(f"{where}: give a rate from 0% to 100%, as in win-rate=40%.")
        rate = float(given[1])
        return TuningTarget(
            name, series.WINS, rate / 100 if given[2] or rate > 1 else rate, points, True
        )
    if not given or given[2]:
        raise GamenightError(f"{where}: give a number, as in {name}=50.")
    goal = float(given[1])
    return TuningTarget(
        name, _TOPIC_OF[name], goal, tolerance or abs(goal) * _USUAL_PART or 1, False
    )
