"""A whole report, from the games of a study."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gamenight.lab.figures import figures_of
from gamenight.lab.pack_values import differences
from gamenight.lab.reports import findings
from gamenight.lab.reports.comparisons import ReportTable, compare_tables
from gamenight.lab.reports.findings import Sentence
from gamenight.lab.reports.tables import (
    BOUNDS,
    LENGTH,
    SCORES,
    FigureSource,
    TableBuilder,
    source_of,
)
from gamenight.lab.runs.series import Series, Sums
from gamenight.lab.statistics import FEWEST_FOR_A_MEAN
from gamenight.lab.study import VariantPlan, budget_in_words

_MOST_DIFFERENCES = 20
_TOO_FEW = f"Under {FEWEST_FOR_A_MEAN} games are too few to judge, so nothing is marked in those."


@dataclass(frozen=True)
class VariantSummary:
    label: str
    pack: str
    options: dict[str, Any]
    differences: list[str]  # from the first one's pack


@dataclass(frozen=True)
class Distribution:
    """How often each score, or each length, came up in each variant."""

    section: str
    title: str
    source: FigureSource
    counts: list[Counter[int]]
    games: list[int]  # that ended


@dataclass(frozen=True)
class Report:
    game: str
    title: str
    seed: int
    games: int
    caveat: str
    variants: list[VariantSummary]
    changes: list[Sentence]
    subject: int | None  # the variant of which the next three speak; a sweep has none
    findings: list[Sentence]
    even: list[str]  # the titles of the tables in which nothing stands out
    summary: list[Sentence]
    grids: list[ReportTable]
    spreads: list[Distribution]


def report_on(
    plans: Sequence[VariantPlan],
    played: Mapping[Series, Sums],
    seed: int,
    is_exact: bool,
    is_sweep: bool,
) -> Report:
    figures = {series: figures_of(series, sums) for series, sums in played.items()}
    grids = compare_tables([TableBuilder(plan, figures, seed).readouts(is_exact) for plan in plans])
    labels, last = [plan.variant.label for plan in plans], len(plans) - 1
    leads_first = sorted(grids, key=lambda grid: not findings.has_a_lead(grid))
    spoken_of = [] if is_sweep else grids
    main, sums = plans[0].main, [played[plan.main.series(seed)] for plan in plans]
    return Report(
        game=main.game.id,
        title=main.game.title,
        seed=seed,
        games=sum(each.games for each in played.values()),
        caveat=" ".join(_caveats(plans)),
        variants=[_version(plan, plans[0]) for plan in plans],
        changes=[each for grid in leads_first for each in findings.changes(grid, labels)],
        subject=None if is_sweep else last,
        findings=[each for grid in spoken_of for each in findings.outliers(grid, last)],
        even=[grid.topic.title for grid in spoken_of if _is_even(grid, last)],
        summary=[each for grid in spoken_of for each in findings.summary(grid, last)],
        grids=grids,
        spreads=_spreads(source_of(main), sums),
    )


def _caveats(plans: Sequence[VariantPlan]) -> list[str]:
    matchups = [matchup for plan in plans for matchup in plan.matchups]
    budgets = (budget_in_words(bot, each.game) for each in matchups for bot in each.bots)
    too_few = [_TOO_FEW] if any(each.games < FEWEST_FOR_A_MEAN for each in matchups) else []
    return [*too_few, *dict.fromkeys(filter(None, budgets))]


def _spreads(source: FigureSource, sums: list[Sums]) -> list[Distribution]:
    ended = [each.moves.total() for each in sums]
    if not all(ended):
        return []
    return [
        Distribution(SCORES, "How scores spread", source, [each.scores for each in sums], ended),
        Distribution(LENGTH, "How lengths spread", source, [each.moves for each in sums], ended),
    ]


def _version(plan: VariantPlan, first: VariantPlan) -> VariantSummary:
    changed = list(differences(first.variant.pack, plan.variant.pack))
    if len(changed) > _MOST_DIFFERENCES:
        changed[_MOST_DIFFERENCES - 1 :] = [f"and {len(changed) - _MOST_DIFFERENCES + 1:,} more"]
    return VariantSummary(
        plan.variant.label, plan.variant.pack.name, plan.main.game.options, changed
    )


def _is_even(grid: ReportTable, variant: int) -> bool:
    cells = [cell for cell in grid.cells if cell.variant == variant]
    was_tested = any(
        cell.gap
        and cell.gap.interval
        and cell.gap.groups >= FEWEST_FOR_A_MEAN
        and cell.row.expectation not in BOUNDS
        for cell in cells
    )
    return was_tested and not any(cell.stands_out for cell in cells)
