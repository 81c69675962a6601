"""A whole report, from the games of a study."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gamenight.common.text import listed
from gamenight.lab.figures import figures_of
from gamenight.lab.pack_values import differences, edited_components
from gamenight.lab.reports import findings
from gamenight.lab.reports.comparisons import ReportTable, TableCell, compare_tables
from gamenight.lab.reports.findings import Sentence
from gamenight.lab.reports.rows import FigureSource, ReportSection, source_of
from gamenight.lab.reports.tables import TableBuilder
from gamenight.lab.runs.series import Series, Sums
from gamenight.lab.statistics import FEWEST_FOR_A_MEAN
from gamenight.lab.study import Variant, VariantPlan, budget_in_words
from gamenight.packs.schema import Pack

_MOST_DIFFERENCES = 20
_MOST_EDITS_TOLD_FIRST = 3  # with more, the packs as a whole are what is being compared
TOO_FEW = (
    f"Some figures come from fewer than {FEWEST_FOR_A_MEAN} games. That is too few to judge, so "
    "none of those is marked."
)


@dataclass(frozen=True)
class VariantSummary:
    """What a report says of one variant under What was played."""

    label: str
    pack: str
    options: dict[str, Any]
    differences: list[str]  # between its pack and the first variant's


@dataclass(frozen=True)
class Distribution:
    """How often each score, or each length, came up in each variant."""

    section: ReportSection
    title: str
    source: FigureSource
    counts: list[Counter[int]]
    games: list[int]  # the number that ended, in each variant


@dataclass(frozen=True)
class Report:
    """All that a balance report shows, ready for the terminal or for a file."""

    game: str
    title: str
    seed: int
    games: int
    caveat: str
    variants: list[VariantSummary]
    edits: list[str]  # what was changed, from the first variant to the others
    changes: list[Sentence]
    subject: int | None  # the variant that the next three fields describe; a sweep has none
    findings: list[Sentence]
    even: list[str]  # the titles of the tables in which nothing stands out
    summary: list[Sentence]
    tables: list[ReportTable]
    distributions: list[Distribution]


def report_on(
    plans: Sequence[VariantPlan],
    played: Mapping[Series, Sums],
    seed: int,
    is_exact: bool,
    is_sweep: bool,
) -> Report:
    """Build the report from the sums of every series that the plans called for."""
    figures = {series: figures_of(series, sums) for series, sums in played.items()}
    edited = edited_components(plans[0].variant.pack, plans[-1].variant.pack)
    tables = compare_tables(
        [TableBuilder(plan, figures, seed).tables(is_exact) for plan in plans],
        () if is_sweep or len(edited) > _MOST_EDITS_TOLD_FIRST else edited,
    )
    labels, last = [plan.variant.label for plan in plans], len(plans) - 1
    described = [] if is_sweep else tables
    main, sums = plans[0].main, [played[plan.main.series(seed)] for plan in plans]
    return Report(
        game=main.game.id,
        title=main.game.title,
        seed=seed,
        games=sum(each.games for each in played.values()),
        caveat=" ".join(_caveats(plans)),
        variants=[_variant_summary(plan, plans[0]) for plan in plans],
        edits=_edits([plan.variant for plan in plans], is_sweep),
        changes=_changes(tables, labels),
        subject=None if is_sweep else last,
        findings=[] if is_sweep else _findings(tables, last),
        even=[table.topic.title for table in described if _is_even(table, last)],
        summary=[
            each
            for table in described
            for each in (*findings.summary(table, last), *findings.never_played(table, last))
        ],
        tables=tables,
        distributions=_distributions(source_of(main), sums),
    )


def _changes(tables: list[ReportTable], labels: list[str]) -> list[Sentence]:
    """What changed: first for the components that were edited, and then the headline figures."""

    def order(table: ReportTable) -> tuple[bool, bool]:
        moved = any(cell.is_edited and cell.changed_beside_its_peers for cell in table.cells)
        return not moved, not table.has_a_lead

    moved = [
        each for table in sorted(tables, key=order) for each in findings.changes(table, labels)
    ]
    return [*findings.unmoved_edits(tables, labels), *moved]


def _findings(tables: list[ReportTable], variant: int) -> list[Sentence]:
    """What stands out in a variant, starting with the components that were edited."""

    def order(table: ReportTable) -> bool:
        cells = (cell for cell in table.cells if cell.variant == variant)
        return not any(cell.is_edited and cell.stands_out for cell in cells)

    return [
        each for table in sorted(tables, key=order) for each in findings.outliers(table, variant)
    ]


def _caveats(plans: Sequence[VariantPlan]) -> list[str]:
    """The warnings that a reader needs before trusting the figures."""
    matchups = [matchup for plan in plans for matchup in plan.matchups]
    budgets = (budget_in_words(bot, each.game) for each in matchups for bot in each.bots)
    too_few = [TOO_FEW] if any(each.games < FEWEST_FOR_A_MEAN for each in matchups) else []
    return [*too_few, *dict.fromkeys(filter(None, budgets)), *_of_the_packs(plans)]


def _of_the_packs(plans: Sequence[VariantPlan]) -> list[str]:
    """What the game says of each variant's pack. If they differ, each names its variant."""
    said = {plan.variant.label: plan.main.game.metrics().caveat() for plan in plans}
    if len(set(said.values())) == 1:
        return list(filter(None, set(said.values())))
    return [f"{label}: {caveat}" for label, caveat in said.items() if caveat]


def _distributions(source: FigureSource, sums: list[Sums]) -> list[Distribution]:
    ended = [each.moves.total() for each in sums]
    if not all(ended):
        return []
    return [
        Distribution(
            ReportSection.SCORES,
            "How often each score came up",
            source,
            [each.scores for each in sums],
            ended,
        ),
        Distribution(
            ReportSection.LENGTH,
            "How often each length came up",
            source,
            [each.moves for each in sums],
            ended,
        ),
    ]


def _some_differences(old: Pack, new: Pack) -> list[str]:
    changed = list(differences(old, new))
    if len(changed) > _MOST_DIFFERENCES:
        changed[_MOST_DIFFERENCES - 1 :] = [f"and {len(changed) - _MOST_DIFFERENCES + 1:,} more"]
    return changed


def _variant_summary(plan: VariantPlan, first: VariantPlan) -> VariantSummary:
    changed = _some_differences(first.variant.pack, plan.variant.pack)
    return VariantSummary(
        plan.variant.label, plan.variant.pack.name, plan.main.game.options, changed
    )


def _edits(variants: Sequence[Variant], is_sweep: bool) -> list[str]:
    """What a comparison changed. A sweep's labels already name its value."""
    first, *others = variants
    if is_sweep:
        return [
            f"{first.label} was changed to {listed((each.label for each in others), 'and to')}."
        ]
    if not others:
        return []
    old, new = first.pack, others[-1].pack
    if old == new:
        return ["Nothing: the two packs are the same."]
    as_if_named_alike = new.model_copy(update={"name": old.name, "about": old.about})
    return _some_differences(old, as_if_named_alike) or ["Only the pack's name or description."]


def _is_even(table: ReportTable, variant: int) -> bool:
    """Whether a table's rows were compared with their baselines, and none stood out."""
    cells = [cell for cell in table.cells if cell.variant == variant]
    return any(map(_was_tested, cells)) and not any(cell.stands_out for cell in cells)


def _was_tested(cell: TableCell) -> bool:
    gap, baseline = cell.gap, cell.row.baseline
    if gap is None or baseline is None or baseline.kind.is_a_threshold:
        return False
    return gap.interval is not None and gap.groups >= FEWEST_FOR_A_MEAN
