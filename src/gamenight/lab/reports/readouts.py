"""One variant's figures, sorted into tables, each row beside what it would be if all were even."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gamenight.bots.registry import PERFECT
from gamenight.common.text import counted
from gamenight.hooks.metrics import Reading, Topic
from gamenight.lab.figures import Figure, Figures, typical_of
from gamenight.lab.runs import series
from gamenight.lab.runs.series import Series
from gamenight.lab.study import Arm, Sitting

WIN_RATES, COMPONENTS, SKILL, SCORES, LENGTH = SECTIONS = (
    "Win rates",
    "The components",
    "Skill",
    "Scores",
    "Length",
)
FAIR = "where a fair share is {}"
TYPICAL = "against a typical {}"
UNUSED = "and under {} is next to never"
MOST_CASES = "and over {} is most of them"
MUCH_OF_THE_SCORE = "where a third of the whole score is {}"
BOUNDS = (UNUSED, MOST_CASES, MUCH_OF_THE_SCORE)  # which only the rows beyond them are held against
_NEXT_TO_NEVER = 0.02
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Source(NamedTuple):
    """Where a figure comes from."""

    set_up: str
    bots: str
    games: int | None  # an exact figure needs none

    def __str__(self) -> str:
        games = counted(self.games, "game") if self.games else "solved exactly"
        return f"{self.set_up}, {self.bots}, {games}"


class Row(NamedTuple):
    label: str
    figure: Figure | None
    source: Source
    expected: Figure | None = None
    expectation: str = ""  # in words, around that figure
    is_a_repeat: bool = False  # of a row in another table


class Readout(NamedTuple):
    section: str
    topic: Topic
    rows: list[Row]
    lead: int | None = None  # the row that a comparison speaks of even if it has not changed


def seat_name(seat: int) -> str:
    return f"The {_ORDINALS[seat]} seat" if seat < len(_ORDINALS) else f"Seat {seat + 1}"


def source_of(sitting: Sitting) -> Source:
    return Source(sitting.label, " against ".join(dict.fromkeys(sitting.bots)), sitting.games)


class Reader:
    def __init__(self, arm: Arm, figures: Mapping[Series, Figures], seed: int) -> None:
        self._arm = arm
        self._is_a_contest = arm.main.game.players > 1 and not arm.main.game.cooperative
        self._everywhere = [*arm.by_count, *arm.set_ups]
        self._figures = {sitting: figures[sitting.series(seed)] for sitting in arm.sittings}

    def readouts(self, is_exact: bool) -> list[Readout]:
        wins = self._wins_by_seat() if self._is_a_contest else [self._wins_by_set_up()]
        exact = [self._exact()] if is_exact else []
        every = [*wins, *exact, *self._components(), self._skill(), *self._scores_and_length()]
        return [each for each in every if any(row.figure for row in each.rows)]

    def _rows(self, sitting: Sitting, topic: str, labels: Sequence[str]) -> list[Row]:
        figures = zip(labels, self._figures[sitting][topic], strict=True)
        return [Row(label, figure, source_of(sitting)) for label, figure in figures]

    def _by_set_up(self, topic: str) -> list[Row]:
        return [Row(s.label, self._figures[s][topic][0], source_of(s)) for s in self._everywhere]

    def _seats(self, sitting: Sitting, topic: str) -> list[Row]:
        return self._rows(sitting, topic, [seat_name(n) for n in range(sitting.game.players)])

    def _wins_by_seat(self) -> Iterator[Readout]:
        for sitting in self._arm.by_count:
            players = sitting.game.players
            topic = Topic(
                f"seats-{players}",
                f"Wins by seat, with {sitting.label}",
                (),
                "{row} wins {figure}",
                note="A shared win is split.",
            )
            rows = [_fairly(row, players) for row in self._seats(sitting, series.WINS)]
            yield Readout(WIN_RATES, topic, rows, 0 if sitting is self._arm.main else None)

    def _wins_by_set_up(self) -> Readout:
        topic = Topic("wins", "Games won", (), "the win rate is {figure}", True, Reading.EVERY_ROW)
        rows, lead = self._by_set_up(series.WINS), self._everywhere.index(self._arm.main)
        usual, words = rows[lead].figure, f"against {{}} with {rows[lead].label}"
        for at in set(range(len(self._arm.by_count))) - {lead}:
            rows[at] = rows[at]._replace(expected=usual, expectation=words)
        return Readout(WIN_RATES, topic, rows, lead)

    def _exact(self) -> Readout:
        main, phrase = self._arm.main, "perfect play wins {figure}"
        topic = Topic("exact", "The exact win chance", (), phrase, True, Reading.EVERY_ROW)
        chance = Figure.known(main.game.solver.win_chance())
        return Readout(
            WIN_RATES, topic, [Row("Perfect play", chance, Source(main.label, PERFECT, None))], 0
        )

    def _components(self) -> Iterator[Readout]:
        """A topic is read from the first set-up that has it."""
        arm, seen = self._arm, set()
        for sitting in [arm.main, *arm.set_ups]:
            for topic in sitting.game.metrics().topics():
                if topic.id not in seen and not topic.at_every_count:
                    seen.add(topic.id)
                    yield self._component(sitting, topic)
        for sitting in arm.by_count:
            for topic in sitting.game.metrics().topics():
                if topic.at_every_count:
                    readout = self._component(sitting, topic)
                    yield readout._replace(topic=_at_one_count(topic, sitting, sitting is arm.main))

    def _component(self, sitting: Sitting, topic: Topic) -> Readout:
        rows = self._rows(sitting, topic.id, topic.rows)
        peers = [row.figure for row in rows if row.figure]
        if Reading.OUTLIERS in topic.reading and len(peers) > 1:
            # Of two, each is simply held against the other.
            expected = peers[::-1] if len(rows) == 2 else [typical_of(peers)] * len(rows)
            words = "against {} for the other" if len(rows) == 2 else TYPICAL
            rows = [
                r._replace(expected=e, expectation=words)
                for r, e in zip(rows, expected, strict=True)
            ]
        if Reading.UNUSED in topic.reading:
            rows = list(map(_if_unused, rows))
        if Reading.DOMINANT in topic.reading and len(rows) > 2:
            [score] = self._figures[sitting][series.MEAN_SCORE]
            if topic.is_share:
                rows = [_if_above(row, Figure.known(0.5), MOST_CASES) for row in rows]
            elif score and score.interval:
                rows = [_if_above(row, score.times(1 / 3), MUCH_OF_THE_SCORE) for row in rows]
        return Readout(COMPONENTS, topic, rows)

    def _skill(self) -> Readout:
        rows: list[Row] = []
        for sitting in self._arm.skill:
            source = source_of(sitting)
            wins = self._figures[sitting][series.WINS][0]
            row = Row(source.bots, wins, source, is_a_repeat=sitting is self._arm.main)
            if self._is_a_contest:
                row = _fairly(row, sitting.game.players)
            elif rows:
                words = f"against {{}} for the bot {rows[-1].label}"
                row = row._replace(expected=rows[-1].figure, expectation=words)
            rows.append(row)
        note = (
            "The first bot takes each seat in turn, and the second takes all the others."
            if self._is_a_contest
            else "Each bot plays every seat, on the same deals."
        )
        phrase = "the bot {row} wins {figure}"
        return Readout(SKILL, Topic("skill", "How much skill matters", (), phrase, note=note), rows)

    def _scores_and_length(self) -> Iterator[Readout]:
        def by_set_up(section: str, counted: str, topic: Topic) -> Readout:
            return Readout(section, topic, self._by_set_up(counted))

        def number(name: str, title: str, phrase: str, reading: Reading = Reading.NOTHING) -> Topic:
            return Topic(name, title, (), phrase, False, reading)

        scores = number("scores", "Mean score", "the mean score is {figure}", Reading.EVERY_ROW)
        yield by_set_up(SCORES, series.MEAN_SCORE, scores)
        if self._is_a_contest:
            by_seat = number("seat-scores", "Mean score by seat", "{row} scores {figure}")
            yield Readout(SCORES, by_seat, self._seats(self._arm.main, series.SCORES))
            margin = number("margins", "The winner's lead", "the winner leads by {figure} points")
            yield by_set_up(SCORES, series.MARGIN, margin)
            ties = Topic("ties", "Shared wins", (), "{figure} of wins are shared")
            yield by_set_up(SCORES, series.TIES, ties)
        moves = number("moves", "Moves in a game", "a game takes {figure} moves", Reading.EVERY_ROW)
        yield by_set_up(LENGTH, series.MOVES, moves._replace(note="Of all the seats together."))
        is_endless = any(row.figure and row.figure.value for row in self._by_set_up(series.STOPPED))
        stopped = Topic(
            "stopped",
            "Games stopped at the move limit",
            (),
            "{figure} of games never end, and those are left out of the scores and lengths",
            reading=Reading.EVERY_ROW if is_endless else Reading.NOTHING,
            note="They count as no win, and are left out of the scores, lengths and components.",
        )
        yield by_set_up(LENGTH, series.STOPPED, stopped)


def _fairly(row: Row, players: int) -> Row:
    return row._replace(expected=Figure.known(1 / players), expectation=FAIR)


def _if_unused(row: Row) -> Row:
    if row.figure and row.figure.value < _NEXT_TO_NEVER:
        return row._replace(expected=Figure.known(_NEXT_TO_NEVER), expectation=UNUSED)
    return row


def _if_above(row: Row, bound: Figure, words: str) -> Row:
    is_above = row.figure and row.figure.value > bound.value
    return row._replace(expected=bound, expectation=words) if is_above else row


def _at_one_count(topic: Topic, sitting: Sitting, is_main: bool) -> Topic:
    return topic._replace(
        id=f"{topic.id}-{sitting.game.players}",
        title=f"{topic.title}, with {sitting.label}",
        reading=topic.reading if is_main else topic.reading & ~Reading.EVERY_ROW,
    )
