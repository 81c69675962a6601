"""An impact study in words and tables, ready for the terminal, the editor or a file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gamenight.common import percents
from gamenight.common.text import counted
from gamenight.hooks.impact import Measure
from gamenight.lab.impact.study import ImpactStudy, RankingResult
from gamenight.lab.impact.worth import Worth
from gamenight.lab.reports.findings import Sentence, some_of
from gamenight.lab.reports.report import TOO_FEW, VariantSummary
from gamenight.lab.statistics import FEWEST_FOR_A_MEAN
from gamenight.lab.study import budget_in_words

_LOPSIDED = 0.05  # a win rate this near to 0 or 1 leaves a component little to change
_UNITS = {
    Measure.WIN_RATE: "points of win rate",
    Measure.MEAN_SCORE: "points of the average score",
    Measure.WINNERS_SCORE: "points of the winner's score",
}


@dataclass(frozen=True)
class ImpactRow:
    """One design, with its figures as they are shown."""

    worth: Worth
    rank: int | None  # None if the bots never played it
    in_all: str
    for_each_copy: str

    @property
    def name(self) -> str:
        return self.worth.design.name

    @property
    def offered(self) -> str:
        return percents.percent(self.worth.offered, 0)

    @property
    def played(self) -> str:
        return percents.percent(self.worth.played, 0)

    @property
    def why_unranked(self) -> str | None:
        if self.rank:
            return None
        if self.worth.design.is_by_hand:
            return "settled by hand"
        return "never played" if self.worth.offered else "never offered"


class ImpactTable:
    """One ranking. Its rows have the highest worth first, whether or not they are ranked."""

    def __init__(self, result: RankingResult, is_the_main_one: bool) -> None:
        ranking = result.ranking
        self.id = "impact" if is_the_main_one else f"impact-{ranking.plural.lower()}"
        self.noun, self.plural = ranking.noun, ranking.plural
        self.title = f"What each {ranking.noun} is worth"
        self.is_share = ranking.measure is Measure.WIN_RATE
        self.unit = _UNITS[ranking.measure]
        self.as_it_is, self.games = result.as_it_is, result.games
        ranked = [worth.number for worth in result.worths if worth.is_ranked]
        self.rows = [
            ImpactRow(
                worth,
                ranked.index(worth.number) + 1 if worth.is_ranked else None,
                self._in_words(worth, 1),
                self._in_words(worth, worth.design.copies),
            )
            for worth in result.worths
        ]
        self.ranked = [row for row in self.rows if row.rank]
        self.unranked = [row for row in self.rows if not row.rank]
        self.has_copies = any(row.worth.design.copies > 1 for row in self.rows)
        of_what = f"a {self.noun} adds, compared with a blank, in {self.unit}."
        copies = " It is for all its copies together, and Each copy divides it among them."
        self.note = f"Worth is what {of_what}{copies if self.has_copies else ''} {ranking.note}"

    def _in_words(self, worth: Worth, shared_by: int) -> str:
        scale = (100 if self.is_share else 1) / shared_by
        if worth.interval is None:
            return f"{worth.value * scale:z,.1f} (no interval)"
        low, high = worth.interval
        digits = 1 if (high - low) * scale >= 1 else 2
        return percents.plus_or_minus(worth.value * scale, (low * scale, high * scale), digits)


@dataclass(frozen=True)
class ImpactReport:
    """All that a report of `--impact` shows."""

    game: str
    title: str
    seed: int
    games: int
    caveat: str
    variant: VariantSummary
    set_up: str
    bots: str
    findings: list[Sentence]  # the first is about the strongest
    tables: list[ImpactTable]


def impact_report(
    study: ImpactStudy, results: Sequence[RankingResult], label: str, seed: int
) -> ImpactReport:
    """Build the report. `label` names the pack."""
    game, set_up = study.game, counted(study.game.players, "player")
    tables = [ImpactTable(result, at == 0) for at, result in enumerate(results)]
    is_short = any(row.worth.deals < FEWEST_FOR_A_MEAN for table in tables for row in table.rows)
    caveats = [TOO_FEW if is_short else "", budget_in_words(study.bot, game)]
    return ImpactReport(
        game=game.id,
        title=game.title,
        seed=seed,
        games=sum(table.games for table in tables),
        caveat=" ".join(filter(None, [*caveats, game.metrics().caveat()])),
        variant=VariantSummary(label, game.pack.name, game.options, []),
        set_up=set_up,
        bots=study.bot,
        findings=[
            Sentence(table.id, text, f"{set_up}, {study.bot}, {counted(table.games, 'game')}")
            for table in tables
            for text in _findings(table)
        ],
        tables=tables,
    )


def _findings(table: ImpactTable) -> Iterator[str]:
    if table.ranked:
        yield from _about_the_ranked(table)
    else:
        yield f"The bots played none of the {table.plural}, so none can be called the strongest."
    if by_hand := [row for row in table.unranked if row.worth.design.is_by_hand]:
        which = "it" if len(by_hand) == 1 else "them"
        yield (
            f"Bots cannot read a wording, so they pass on {_named(by_hand, 'and')}. That is no "
            f"verdict on {which}. To have {which} ranked, give {which} effects."
        )
    if unplayed := [row for row in table.unranked if not row.worth.design.is_by_hand]:
        which = "it" if len(unplayed) == 1 else "them"
        yield (
            f"The bots never played {_named(unplayed, 'or')}. That is no verdict on {which}, "
            f"so the ranking leaves {which} out."
        )


def _about_the_ranked(table: ImpactTable) -> Iterator[str]:
    yield _the_strongest(table)
    is_lopsided = table.is_share and not _LOPSIDED < table.as_it_is < 1 - _LOPSIDED
    if is_lopsided and _rivals(table):
        yield (
            f"The bots win {percents.percent(table.as_it_is, 0)} of games with this pack, so one "
            f"{table.noun} seldom changes the result. A closer game would tell them apart better."
        )
    best = max(table.ranked, key=lambda row: row.worth.value / row.worth.design.copies)
    if best is not table.ranked[0] and best.worth.interval and best.worth.interval[0] > 0:
        yield f"Copy for copy, the highest figure is that of {best.name}: {best.for_each_copy}."
    if harmful := [row for row in table.ranked if row.worth.does_harm(len(table.ranked))]:
        yield f"These bots do better with a blank than with {_named(harmful[::-1], 'or')}."


def _the_strongest(table: ImpactTable) -> str:
    first, *others = table.ranked
    copies = first.worth.design.copies
    for_all = f", for its {copies} copies together" if copies > 1 else ""
    worth = f"{first.in_all} {table.unit}{for_all}"
    if not others:
        return (
            f"The strongest {table.noun} is {first.name}, but the bots played no other. "
            f"It is worth {worth}."
        )
    rivals = _rivals(table)
    if not rivals:
        return f"The strongest {table.noun} is {first.name}. It is worth {worth}."
    return (
        f"No {table.noun} is clearly the strongest: {_named([first, *rivals], 'and')} cannot be "
        f"told apart. The highest figure is that of {first.name}: {worth}."
    )


def _rivals(table: ImpactTable) -> list[ImpactRow]:
    """The rows that cannot be told from the first."""
    first, *others = table.ranked
    return [row for row in others if not first.worth.differs_from(row.worth)]


def _named(rows: Sequence[ImpactRow], last: str) -> str:
    return some_of([row.name for row in rows], last)
