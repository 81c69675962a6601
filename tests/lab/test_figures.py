"""The intervals and tests, on made-up games whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from gamenight.hooks.metrics import Topic
from gamenight.lab.figures import Figure, chance_of_noise, figures_in, typical_of
from gamenight.lab.reports.comparisons import compare_tables
from gamenight.lab.reports.numbers import change_in_words, plus_or_minus
from gamenight.lab.reports.rows import (
    BaselineKind,
    FigureSource,
    ReportRow,
    ReportSection,
    VariantTable,
)
from gamenight.lab.runs.series import Sums


def figure(totals, counts=None, is_share=True):
    """From each game's total and count."""
    counts = np.ones(len(totals)) if counts is None else counts
    return figures_in(Sums.of(0, totals[:, None], counts[:, None]), range(1), is_share)[0]


@pytest.mark.parametrize(("games", "widest"), [(6, 1.8), (300, 1.4), (10_000, 1.2)])
def test_a_means_interval_is_not_much_wider_than_students(games, widest):
    scores = np.random.default_rng(1).normal(40, 10, games)
    low, high = figure(scores, is_share=False).interval
    students = stats.ttest_1samp(scores, 0).confidence_interval()
    assert 0.9 < (high - low) / (students.high - students.low) < widest


def test_a_paired_difference_shows_what_an_unpaired_one_cannot():
    luck = np.random.default_rng(1)
    before = luck.normal(40, 10, 2000)
    after = before + luck.normal(0.4, 1, 2000)
    chance = chance_of_noise(figure(after, is_share=False), figure(before, is_share=False))
    assert chance < 0.01 < stats.ttest_ind(after, before).pvalue


def test_the_test_and_the_interval_agree():
    deals = np.random.default_rng(1).random(500)
    change = figure(deals < 0.33) - figure(deals < 0.3)
    for end in change.interval:
        assert chance_of_noise(change, Figure.known(end)) == pytest.approx(0.05)


def test_games_that_did_not_differ_leave_doubt():
    wins = np.arange(40) < 1
    change = figure(wins) - figure(wins)
    assert change.interval == pytest.approx((-0.13, 0.13), abs=0.005)
    assert change_in_words(change, True) == "a change of 0.0 ± 13.4 points"


def test_a_number_that_never_varied_keeps_its_value_and_has_no_interval():
    steady, varied = (figure(np.arange(200) % n + 420, is_share=False) for n in (1, 2))
    assert (steady.value, steady.interval) == (420, None)
    assert plus_or_minus(steady, False) == "420 (no interval)"
    assert change_in_words(steady - varied, False) == "down 0.5 (no interval)"
    assert typical_of([steady, varied]).interval is None
    assert chance_of_noise(steady, varied) == 1


@pytest.mark.parametrize(
    ("rate", "games", "together"), [(0.3, 40, 1), (0.02, 900, 1), (0.4, 900, 4)]
)
def test_an_interval_holds_the_truth_nineteen_times_in_twenty(rate, games, together):
    """Even where a game is noted several times, which makes its observations dependent."""
    luck, counts = np.random.default_rng(2), np.full(games, together)
    intervals = [figure(counts * (luck.random(games) < rate), counts).interval for _ in range(1000)]
    assert 0.93 < np.mean([low <= rate <= high for low, high in intervals]) < 0.985


def test_no_wins_at_all_still_leaves_doubt():
    assert figure(np.zeros(200)).interval == pytest.approx((0, 0.0235), abs=1e-4)
    assert chance_of_noise(figure(np.zeros(40)), Figure.known(0.05)) > 0.1


def test_a_handful_of_games_proves_nothing():
    assert chance_of_noise(figure(np.ones(20)), Figure.known(0.25)) == 1


def test_one_outlier_does_not_move_the_typical_row():
    assert typical_of([Figure.known(value) for value in (0.9, 0.2, 0.2, 0.2)]).value == 0.2


@pytest.mark.parametrize(("components", "reports"), [(3, 400), (300, 30)])
def test_noise_is_no_finding_however_many_components_are_compared(components, reports):
    luck, alarms, outside_their_intervals = np.random.default_rng(3), 0, 0
    for _ in range(reports):
        figures = [figure(luck.random(400) < 0.1) for _ in range(components)]
        typical = typical_of(figures)
        rows = [
            ReportRow(str(n), each, FigureSource("", "", 400)).against(
                typical, BaselineKind.TYPICAL_ROW
            )
            for n, each in enumerate(figures)
        ]
        [table] = compare_tables(
            [[VariantTable(ReportSection.COMPONENTS, Topic("cards", "", (), ""), rows)]]
        )
        alarms += any(cell.stands_out for cell in table.cells)
        outside_their_intervals += sum(not f.interval[0] <= 0.1 <= f.interval[1] for f in figures)
    assert alarms <= reports // 100
    assert outside_their_intervals > reports // 10


def test_figures_are_worded_to_the_digits_that_they_bear():
    wins = figure(np.arange(100) < 31)
    assert plus_or_minus(wins, True) == "31.0% ± 10.2"
    assert plus_or_minus(Figure.known(0.25), True) == "25%"
    assert plus_or_minus(figure(np.arange(100.0), is_share=False), False) == "50 ± 8"
    assert change_in_words(Figure.known(0.25) - wins, True) == "down 6.0 ± 10.4 points"


def test_only_what_cannot_go_otherwise_is_worded_as_all_or_none():
    sampled = [
        figure(np.arange(games) < wins) for wins, games in ((300, 300), (0, 300), (9996, 10_000))
    ]
    assert [plus_or_minus(each, True) for each in sampled] == [
        "over 98.4%",
        "under 1.6%",
        "over 99.8%",
    ]
    known = [plus_or_minus(Figure.known(chance), True) for chance in (0, 0.0004, 0.9996, 1)]
    assert known == ["0%", "0.1%", "99.9%", "100%"]
