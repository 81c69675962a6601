"""Sorting one variant's figures into a report's tables, and giving each row its baseline."""

from collections.abc import Iterator, Mapping, Sequence

from gamenight.bots.registry import PERFECT
from gamenight.hooks.metrics import Reading, Topic
from gamenight.lab.figures import Figure, Figures, typical_of
from gamenight.lab.reports.rows import (
    BaselineKind,
    FigureSource,
    ReportRow,
    ReportSection,
    VariantTable,
    seat_name,
    source_of,
)
from gamenight.lab.runs import series
from gamenight.lab.runs.series import Series
from gamenight.lab.study import Matchup, VariantPlan, has_rivals

_ALMOST_NEVER = 0.02


class TableBuilder:
    """Makes the tables of one variant from the figures of its games."""

    def __init__(self, plan: VariantPlan, figures: Mapping[Series, Figures], seed: int) -> None:
        self._plan = plan
        self._has_rivals = has_rivals(plan.main.game)
        self._set_ups = [*plan.by_count, *plan.set_ups]
        self._figures = {matchup: figures[matchup.series(seed)] for matchup in plan.matchups}

    def tables(self, is_exact: bool) -> list[VariantTable]:
        """Every table that has a figure in it. `is_exact` adds the solver's win chance."""
        tables = list(self._wins_by_seat()) if self._has_rivals else [self._wins_by_set_up()]
        if is_exact:
            tables.append(self._exact())
        tables += [*self._components(), self._skill(), *self._scores(), *self._lengths()]
        return [
            table for table in tables if any(row.figure or row.is_unplayed for row in table.rows)
        ]

    def _rows(self, matchup: Matchup, topic: str, labels: Sequence[str]) -> list[ReportRow]:
        figures = zip(labels, self._figures[matchup][topic], strict=True)
        return [ReportRow(label, figure, source_of(matchup)) for label, figure in figures]

    def _rows_by_set_up(self, topic: str) -> list[ReportRow]:
        return [
            ReportRow(each.label, self._figures[each][topic][0], source_of(each))
            for each in self._set_ups
        ]

    def _rows_by_seat(self, matchup: Matchup, topic: str) -> list[ReportRow]:
        return self._rows(matchup, topic, [seat_name(n) for n in range(matchup.game.players)])

    def _wins_by_seat(self) -> Iterator[VariantTable]:
        for matchup in self._plan.by_count:
            players = matchup.game.players
            topic = Topic(
                f"seats-{players}",
                f"Wins by seat, with {matchup.label}",
                (),
                "{row} wins {figure}",
                note="A shared win is split between the winners.",
            )
            rows = self._rows_by_seat(matchup, series.WINS)
            rows = [_against_a_fair_share(row, players) for row in rows]
            lead = 0 if matchup is self._plan.main else None
            yield VariantTable(ReportSection.WIN_RATES, topic, rows, lead)

    def _wins_by_set_up(self) -> VariantTable:
        topic = Topic("wins", "Games won", (), "the win rate is {figure}", True, Reading.EVERY_ROW)
        rows, lead = self._rows_by_set_up(series.WINS), self._set_ups.index(self._plan.main)
        usual = rows[lead]
        for at in range(len(self._plan.by_count)):
            if at != lead:
                rows[at] = rows[at].against(usual.figure, BaselineKind.USUAL_PLAYERS, usual.label)
        return VariantTable(ReportSection.WIN_RATES, topic, rows, lead)

    def _exact(self) -> VariantTable:
        main, phrase = self._plan.main, "perfect play wins {figure}"
        topic = Topic("exact", "The exact win chance", (), phrase, True, Reading.EVERY_ROW)
        chance = Figure.known(main.game.solver.win_chance())
        row = ReportRow("Perfect play", chance, FigureSource(main.label, PERFECT, None))
        return VariantTable(ReportSection.WIN_RATES, topic, [row], 0)

    def _components(self) -> Iterator[VariantTable]:
        """The tables of the game's own topics. Most come from the first set-up that has them."""
        plan, seen = self._plan, set[str]()
        for matchup in [plan.main, *plan.set_ups]:
            topics = matchup.game.metrics().topics()
            seen |= {topic.if_played for topic in topics}
            for topic in topics:
                if topic.id not in seen and not topic.at_every_count:
                    seen.add(topic.id)
                    yield self._component(matchup, topic)
        for matchup in plan.by_count:
            for topic in matchup.game.metrics().topics():
                if topic.at_every_count:
                    table = self._component(matchup, topic)
                    yield table._replace(topic=_at_one_count(topic, matchup, matchup is plan.main))

    def _component(self, matchup: Matchup, topic: Topic) -> VariantTable:
        rows = self._rows(matchup, topic.id, topic.rows)
        if topic.if_played:
            rows = [
                row._replace(figure=None, is_unplayed=True) if plays and not plays.value else row
                for row, plays in zip(rows, self._figures[matchup][topic.if_played], strict=True)
            ]
        if Reading.OUTLIERS in topic.reading:
            rows = _against_their_peers(rows)
        if Reading.UNUSED in topic.reading:
            rows = list(map(_against_almost_never, rows))
        if Reading.DOMINANT in topic.reading and len(rows) > 2:
            [score] = self._figures[matchup][series.MEAN_SCORE]
            if topic.is_share:
                rows = _against_a_ceiling(rows, Figure.known(0.5), BaselineKind.HALF_OF_ALL)
            elif score and score.interval:
                rows = _against_a_ceiling(rows, score.times(1 / 3), BaselineKind.THIRD_OF_THE_SCORE)
        return VariantTable(ReportSection.COMPONENTS, topic, rows)

    def _skill(self) -> VariantTable:
        rows: list[ReportRow] = []
        for matchup in self._plan.skill:
            source = source_of(matchup)
            wins = self._figures[matchup][series.WINS][0]
            row = ReportRow(source.bots, wins, source, is_a_repeat=matchup is self._plan.main)
            if self._has_rivals:
                row = _against_a_fair_share(row, matchup.game.players)
            elif rows:
                row = row.against(rows[-1].figure, BaselineKind.WEAKER_BOT, rows[-1].label)
            rows.append(row)
        if self._has_rivals:
            note = "The first bot takes each seat in turn, and the second takes all the others."
        else:
            note = "Each bot plays every seat, on the same deals."
        phrase = "the bot {row} wins {figure}"
        topic = Topic("skill", "How much skill matters", (), phrase, note=note)
        return VariantTable(ReportSection.SKILL, topic, rows)

    def _scores(self) -> Iterator[VariantTable]:
        section = ReportSection.SCORES
        phrase = "the mean score is {figure}"
        mean = Topic("scores", "Mean score", (), phrase, False, Reading.EVERY_ROW)
        yield VariantTable(section, mean, self._rows_by_set_up(series.MEAN_SCORE))
        if not self._has_rivals:
            return
        by_seat = Topic("seat-scores", "Mean score by seat", (), "{row} scores {figure}", False)
        yield VariantTable(section, by_seat, self._rows_by_seat(self._plan.main, series.SCORES))
        phrase = "the winner leads by {figure} points"
        margin = Topic("margins", "The winner's lead", (), phrase, False)
        yield VariantTable(section, margin, self._rows_by_set_up(series.MARGIN))
        ties = Topic("ties", "Shared wins", (), "{figure} of wins are shared")
        yield VariantTable(section, ties, self._rows_by_set_up(series.TIES))

    def _lengths(self) -> Iterator[VariantTable]:
        moves = Topic(
            "moves",
            "Moves in a game",
            (),
            "a game takes {figure} moves",
            is_share=False,
            reading=Reading.EVERY_ROW,
            note="The moves of all the seats are counted together.",
        )
        yield VariantTable(ReportSection.LENGTH, moves, self._rows_by_set_up(series.MOVES))
        rows = self._rows_by_set_up(series.STOPPED)
        was_any_stopped = any(row.figure.value > 0 for row in rows if row.figure)
        stopped = Topic(
            "stopped",
            "Games stopped at the move limit",
            (),
            "{figure} of games never end, and those are left out of the scores and lengths",
            reading=Reading.EVERY_ROW if was_any_stopped else Reading.NOTHING,
            note="They count as no win, and are left out of the scores, lengths and components.",
        )
        yield VariantTable(ReportSection.LENGTH, stopped, rows)


def _against_a_fair_share(row: ReportRow, players: int) -> ReportRow:
    return row.against(Figure.known(1 / players), BaselineKind.FAIR_SHARE)


def _against_their_peers(rows: list[ReportRow]) -> list[ReportRow]:
    figures = [row.figure for row in rows if row.figure]
    if len(figures) < 2:
        return rows
    if len(rows) == 2:
        first, second = rows
        kind = BaselineKind.OTHER_ROW
        return [first.against(second.figure, kind), second.against(first.figure, kind)]
    typical = typical_of(figures)
    return [row.against(typical, BaselineKind.TYPICAL_ROW) for row in rows]


def _against_almost_never(row: ReportRow) -> ReportRow:
    if row.figure and row.figure.value < _ALMOST_NEVER:
        return row.against(Figure.known(_ALMOST_NEVER), BaselineKind.ALMOST_NEVER)
    return row


def _against_a_ceiling(
    rows: list[ReportRow], ceiling: Figure, kind: BaselineKind
) -> list[ReportRow]:
    """Give the ceiling as a baseline to the rows that lie above it."""
    return [
        row.against(ceiling, kind) if row.figure and row.figure.value > ceiling.value else row
        for row in rows
    ]


def _at_one_count(topic: Topic, matchup: Matchup, is_main: bool) -> Topic:
    """A topic as it is shown for one count of players. Only the main count is summarised."""
    return topic._replace(
        id=f"{topic.id}-{matchup.game.players}",
        title=f"{topic.title}, with {matchup.label}",
        reading=topic.reading if is_main else topic.reading & ~Reading.EVERY_ROW,
    )
