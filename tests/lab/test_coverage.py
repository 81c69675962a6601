"""The intervals hold the truth. `benchmarks/coverage.py` has the whole grid."""

import runpy

import numpy as np
import pytest
from scipy import stats

from gamenight.lab.statistics import rate_interval
from tests.helpers import ROOT


@pytest.mark.parametrize("games", [10, 17, 40, 100, 1000, 10_000])
def test_a_win_rates_interval_holds_at_every_rate_by_exact_sums(games):
    wins, rates = np.arange(games + 1), np.geomspace(0.001, 0.5, 100)[:, None]
    low, high = np.transpose([rate_interval(each / games, games) for each in wins])
    held = stats.binom.pmf(wins, games, rates) * ((low <= rates) & (rates <= high))
    assert 0.945 < held.sum(axis=1).min() < 0.97


@pytest.mark.parametrize(("rate", "games"), [(0.001, 100), (0.02, 10), (0.02, 40), (0.5, 300)])
def test_every_kind_of_interval_holds(rate, games, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "coverage.py"))
    held = {kind: benchmark["coverage"](kind, rate, games, 400)[0] for kind in benchmark["KINDS"]}
    assert {kind: share for kind, share in held.items() if share < 0.93} == {}
