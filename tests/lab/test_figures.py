"""The intervals and tests, on made-up games whose truth is known."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from gamenight.engine.facts import Topic
from gamenight.lab.figures import Figure, _figure, chance_of_noise, typical_of
from gamenight.lab.reports.numbers import plus_or_minus, shift
from gamenight.lab.reports.readouts import COMPONENTS, Readout, Row, Source
from gamenight.lab.reports.verdicts import judged
from gamenight.lab.runs.series import GROUPS, Sums


def figure(totals, counts=None, is_share=True):
    """From each game's total and count."""
    groups = np.arange(len(totals)) % GROUPS
    counts = np.ones(len(totals)) if counts is None else counts
    noted = np.stack([np.bincount(groups, each, GROUPS) for each in (totals, counts)], axis=1)
    return _figure(Sums(len(totals), noted[:, :, None], Counter(), Counter()), 0, is_share)


def test_a_few_games_get_students_interval():
    scores = np.array([31.0, 40, 35, 52, 28, 44])
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert figure(scores, is_share=False).interval == pytest.approx(tuple(expected))


def test_a_paired_difference_gets_the_paired_t_test():
    luck = np.random.default_rng(1)
    before = luck.normal(40, 10, 60)
    after = before + luck.normal(0.5, 1, 60)
    chance = chance_of_noise(figure(after, is_share=False), figure(before, is_share=False))
    assert chance == pytest.approx(stats.ttest_rel(after, before).pvalue)
    assert chance < 0.01 < stats.ttest_ind(after, before).pvalue


@pytest.mark.parametrize(
    ("rate", "games", "together"), [(0.3, 40, 1), (0.02, 900, 1), (0.4, 900, 4)]
)
def test_an_interval_holds_the_truth_nineteen_times_in_twenty(rate, games, together):
    """Even where a game is noted several times, which makes its observations dependent."""
    luck, counts = np.random.default_rng(2), np.full(games, together)
    intervals = [figure(counts * (luck.random(games) < rate), counts).interval for _ in range(1000)]
    assert 0.93 < np.mean([low <= rate <= high for low, high in intervals]) < 0.98


def test_no_wins_at_all_still_leaves_doubt():
    assert figure(np.zeros(200)).interval == pytest.approx((0, 0.0188), abs=1e-4)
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
        rows = [Row(str(n), each, Source("", "", 400), typical) for n, each in enumerate(figures)]
        [grid] = judged([[Readout(COMPONENTS, Topic("cards", "", (), ""), rows)]])
        alarms += any(cell.stands_out for cell in grid.cells)
        outside_their_intervals += sum(not f.interval[0] <= 0.1 <= f.interval[1] for f in figures)
    assert alarms <= reports // 100
    assert outside_their_intervals > reports // 10


def test_figures_are_worded_to_the_digits_that_they_bear():
    wins = figure(np.arange(100) < 31)
    assert plus_or_minus(wins, True) == "31.0% ± 9.8"
    assert plus_or_minus(Figure.known(0.25), True) == "25%"
    assert plus_or_minus(figure(np.arange(100.0), is_share=False), False) == "50 ± 6"
    assert shift(Figure.known(0.25) - wins, True) == "down 6.0 ± 9.2 points"
