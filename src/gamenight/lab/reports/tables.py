"""One variant's figures, sorted into tables, each row beside what it would be if all were even."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gamenight.bots.registry import PERFECT
from gamenight.common.text import counted
from gamenight.hooks.metrics import Reading, Topic
from gamenight.lab.figures import Figure, Figures, typical_of
from gamenight.lab.runs import series
from gamenight.lab.runs.series import Series
from gamenight.lab.study import Matchup, VariantPlan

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


class FigureSource(NamedTuple):
    """Where a figure comes from."""

    set_up: str
    bots: str
    games: int | None  # an exact figure needs none

    def __str__(self) -> str:
        games = counted(self.games, "game") if self.games else "solved exactly"
        return f"{self.set_up}, {self.bots}, {games}"


class TableRow(NamedTuple):
    label: str
    figure: Figure | None
    source: FigureSource
    expected: Figure | None = None
    expectation: str = ""  # in words, around that figure
    is_a_repeat: bool = False  # of a row in another table


class VariantTable(NamedTuple):
    section: str
    topic: Topic
    rows: list[TableRow]
    lead: int | None = None  # the row that a comparison speaks of even if it has not changed


def seat_name(seat: int) -> str:
    return f"The {_ORDINALS[seat]} seat" if seat < len(_ORDINALS) else f"Seat {seat + 1}"


def source_of(matchup: Matchup) -> FigureSource:
    return FigureSource(matchup.label, " against ".join(dict.fromkeys(matchup.bots)), matchup.games)


class TableBuilder:
    def __init__(self, plan: VariantPlan, figures: Mapping[Series, Figures], seed: int) -> None:
        self._arm = plan
        self._is_a_contest = plan.main.game.players > 1 and not plan.main.game.cooperative
        self._everywhere = [*plan.by_count, *plan.set_ups]
        self._figures = {matchup: figures[matchup.series(seed)] for matchup in plan.matchups}

    def readouts(self, is_exact: bool) -> list[VariantTable]:
        wins = self._wins_by_seat() if self._is_a_contest else [self._wins_by_set_up()]
        exact = [self._exact()] if is_exact else []
        every = [*wins, *exact, *self._components(), self._skill(), *self._scores_and_length()]
        return [each for each in every if any(row.figure for row in each.rows)]

    def _rows(self, matchup: Matchup, topic: str, labels: Sequence[str]) -> list[TableRow]:
        figures = zip(labels, self._figures[matchup][topic], strict=True)
        return [TableRow(label, figure, source_of(matchup)) for label, figure in figures]

    def _by_set_up(self, topic: str) -> list[TableRow]:
        return [
            TableRow(s.label, self._figures[s][topic][0], source_of(s)) for s in self._everywhere
        ]

    def _seats(self, matchup: Matchup, topic: str) -> list[TableRow]:
        return self._rows(matchup, topic, [seat_name(n) for n in range(matchup.game.players)])

    def _wins_by_seat(self) -> Iterator[VariantTable]:
        for matchup in self._arm.by_count:
            players = matchup.game.players
            topic = Topic(
                f"seats-{players}",
                f"Wins by seat, with {matchup.label}",
                (),
                "{row} wins {figure}",
                note="A shared win is split.",
            )
            rows = [_fairly(row, players) for row in self._seats(matchup, series.WINS)]
            yield VariantTable(WIN_RATES, topic, rows, 0 if matchup is self._arm.main else None)

    def _wins_by_set_up(self) -> VariantTable:
        topic = Topic("wins", "Games won", (), "the win rate is {figure}", True, Reading.EVERY_ROW)
        rows, lead = self._by_set_up(series.WINS), self._everywhere.index(self._arm.main)
        usual, words = rows[lead].figure, f"against {{}} with {rows[lead].label}"
        for at in set(range(len(self._arm.by_count))) - {lead}:
            rows[at] = rows[at]._replace(expected=usual, expectation=words)
        return VariantTable(WIN_RATES, topic, rows, lead)

    def _exact(self) -> VariantTable:
        main, phrase = self._arm.main, "perfect play wins {figure}"
        topic = Topic("exact", "The exact win chance", (), phrase, True, Reading.EVERY_ROW)
        chance = Figure.known(main.game.solver.win_chance())
        return VariantTable(
            WIN_RATES,
            topic,
            [TableRow("Perfect play", chance, FigureSource(main.label, PERFECT, None))],
            0,
        )

    def _components(self) -> Iterator[VariantTable]:
        """A topic is read from the first set-up that has it."""
        plan, seen = self._arm, set()
        for matchup in [plan.main, *plan.set_ups]:
            for topic in matchup.game.metrics().topics():
                if topic.id not in seen and not topic.at_every_count:
                    seen.add(topic.id)
                    yield self._component(matchup, topic)
        for matchup in plan.by_count:
            for topic in matchup.game.metrics().topics():
                if topic.at_every_count:
                    readout = self._component(matchup, topic)
                    yield readout._replace(
                        topic=_at_one_count(topic, matchup, matchup is plan.main)
                    )

    def _component(self, matchup: Matchup, topic: Topic) -> VariantTable:
        rows = self._rows(matchup, topic.id, topic.rows)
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
            [score] = self._figures[matchup][series.MEAN_SCORE]
            if topic.is_share:
                rows = [_if_above(row, Figure.known(0.5), MOST_CASES) for row in rows]
            elif score and score.interval:
                rows = [_if_above(row, score.times(1 / 3), MUCH_OF_THE_SCORE) for row in rows]
        return VariantTable(COMPONENTS, topic, rows)

    def _skill(self) -> VariantTable:
        rows: list[TableRow] = []
        for matchup in self._arm.skill:
            source = source_of(matchup)
            wins = self._figures[matchup][series.WINS][0]
            row = TableRow(source.bots, wins, source, is_a_repeat=matchup is self._arm.main)
            if self._is_a_contest:
                row = _fairly(row, matchup.game.players)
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
        return VariantTable(
            SKILL, Topic("skill", "How much skill matters", (), phrase, note=note), rows
        )

    def _scores_and_length(self) -> Iterator[VariantTable]:
        def by_set_up(section: str, counted: str, topic: Topic) -> VariantTable:
            return VariantTable(section, topic, self._by_set_up(counted))

        def number(name: str, title: str, phrase: str, reading: Reading = Reading.NOTHING) -> Topic:
            return Topic(name, title, (), phrase, False, reading)

        scores = number("scores", "Mean score", "the mean score is {figure}", Reading.EVERY_ROW)
        yield by_set_up(SCORES, series.MEAN_SCORE, scores)
        if self._is_a_contest:
            by_seat = number("seat-scores", "Mean score by seat", "{row} scores {figure}")
            yield VariantTable(SCORES, by_seat, self._seats(self._arm.main, series.SCORES))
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


def _fairly(row: TableRow, players: int) -> TableRow:
    return row._replace(expected=Figure.known(1 / players), expectation=FAIR)


def _if_unused(row: TableRow) -> TableRow:
    if row.figure and row.figure.value < _NEXT_TO_NEVER:
        return row._replace(expected=Figure.known(_NEXT_TO_NEVER), expectation=UNUSED)
    return row


def _if_above(row: TableRow, bound: Figure, words: str) -> TableRow:
    is_above = row.figure and row.figure.value > bound.value
    return row._replace(expected=bound, expectation=words) if is_above else row


def _at_one_count(topic: Topic, matchup: Matchup, is_main: bool) -> Topic:
    return topic._replace(
        id=f"{topic.id}-{matchup.game.players}",
        title=f"{topic.title}, with {matchup.label}",
        reading=topic.reading if is_main else topic.reading & ~Reading.EVERY_ROW,
    )
