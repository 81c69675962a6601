"""The same figures on any workers, and after any interruption."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest

from gamenight.lab.runs import cluster, journal
from gamenight.terminal import progress
from tests.helpers import ROOT, SMALL_PREPPERS, edited, refused, run
from tests.lab.studies import QUICK, after_some_batches, ctrl_c, studied

pytestmark = pytest.mark.slow

PROGRESS = Path("preppers-balance.html.progress")
ALONE = ["--workers", 1]


def interrupted(monkeypatch, *words, batches=20):
    with monkeypatch.context() as patch:
        after_some_batches(patch, batches, ctrl_c)
        ran = run("balance", *words, *ALONE)
    assert ran.code == 130
    assert f"The same command carries on, from {PROGRESS}" in ran.err


def test_a_seed_gives_the_same_figures_on_one_worker_and_on_two():
    assert studied(*QUICK) == studied(*QUICK, machines=["--workers", 2]) != studied(*QUICK, seed=2)


def test_an_interrupted_study_plays_only_what_is_left_and_keeps_its_own_seed(monkeypatch):
    interrupted(monkeypatch, *QUICK)
    interrupted(monkeypatch, *QUICK, batches=3)
    batches = after_some_batches(monkeypatch, None)
    resumed = studied(*QUICK, seed=None)
    left = len(batches)
    assert not PROGRESS.exists()
    assert resumed == studied(*QUICK, seed=resumed["seed"])
    assert len(batches) - left == 20 + 3 + left


def test_a_study_that_is_killed_loses_only_its_last_moments(monkeypatch):
    script = (
        "import os, pytest; from gamenight.cli.main import main\n"
        "from gamenight.lab.runs import journal; journal._SAVED_EVERY = -1\n"
        "from tests.lab.studies import after_some_batches\n"
        "after_some_batches(pytest.MonkeyPatch(), 30, lambda: os._exit(9)); main()"
    )
    words = map(str, ["balance", *QUICK, *ALONE, "--seed", 1])
    paths = os.pathsep.join(sys.path)
    killed = subprocess.run(
        [sys.executable, "-c", script, *words], env=os.environ | {"PYTHONPATH": paths}
    )
    assert killed.returncode == 9
    batches = after_some_batches(monkeypatch, None)
    resumed = studied(*QUICK)
    assert len(batches) == 3 * 12 - 30
    assert resumed == studied(*QUICK)


@pytest.mark.parametrize(
    ("words", "difference"),
    [
        (["--games", 300], "--games (was 240)"),
        (["--seed", 2], "--seed (was 1)"),
        (["--set", "cards=5"], "--set (not given)"),
        (["--players", 2], "--players (was 2 3)"),
        (["--pack", "edited.toml"], "its pack"),
        (["--against", "shipped"], "its pack"),
    ],
)
def test_a_resume_with_other_settings_is_refused(words, difference, monkeypatch, tmp_path):
    edited(SMALL_PREPPERS, tmp_path, ("food = 4", "food = 5"))
    interrupted(monkeypatch, *QUICK, "--seed", 1, batches=2)
    kept = PROGRESS.read_bytes()
    assert f"differs in {difference}. " in refused("balance", *QUICK, *ALONE, "--seed", 1, *words)
    assert PROGRESS.read_bytes() == kept


def test_another_version_cannot_carry_a_study_on_but_can_start_it_again(monkeypatch):
    interrupted(monkeypatch, *QUICK, batches=2)
    monkeypatch.setattr(journal, "code_version", lambda: "9.9")
    assert "differs in its version of Gamenight" in refused("balance", *QUICK, *ALONE)
    assert studied(*QUICK, "--restart") == studied(*QUICK)


def test_a_restart_that_is_refused_keeps_the_earlier_progress(monkeypatch):
    interrupted(monkeypatch, *QUICK, batches=2)
    kept = PROGRESS.read_bytes()
    assert "--cluster" in refused("balance", *QUICK, "--restart", "--cluster", "")
    assert PROGRESS.read_bytes() == kept


def test_a_file_that_is_no_progress_is_left_alone():
    PROGRESS.write_text("My notes. " * 100, encoding="utf-8")
    assert "not a study's progress" in refused("balance", *QUICK, *ALONE, "--restart")
    assert PROGRESS.read_text(encoding="utf-8").startswith("My notes.")


def test_somebody_elses_database_is_left_alone():
    with closing(sqlite3.connect(PROGRESS)) as database:
        database.execute("CREATE TABLE recipes (name TEXT)")
    kept = PROGRESS.read_bytes()
    assert "not a study's progress" in refused("balance", *QUICK, *ALONE, "--restart")
    assert PROGRESS.read_bytes() == kept


def test_two_studies_cannot_share_a_file():
    with journal.journal_for(Path("preppers-balance.html"), {}, 1, restart=False):
        assert "another study is running" in refused("balance", *QUICK, *ALONE)


def test_progress_gives_the_time_left(monkeypatch):
    monkeypatch.setattr(progress, "_LONGEST_SILENCE", -1)
    lines = run("balance", *QUICK, *ALONE).err.splitlines()
    shares = [re.fullmatch(r"Playing: (\d+)%, \d:\d\d:\d\d left", line) for line in lines[-36:]]
    assert [int(share[1]) for share in shares] == [round(100 * n / 36) for n in range(1, 37)]


# A cluster, on loopback


def test_a_cluster_gives_the_same_figures_though_a_worker_is_killed(dask, monkeypatch):
    words = ["draftosaurus", "--players", 3, "--games", 60]
    alone = studied(*words)
    doomed, survivor = dask.add_worker(), dask.add_worker()
    batches = after_some_batches(monkeypatch, 10, doomed.kill)
    assert studied(*words, machines=["--cluster", dask.address]) == alone
    assert len(batches) > 50
    assert (doomed.poll() is None, survivor.poll() is None) == (False, True)


def test_a_study_outlives_its_cluster(dask, monkeypatch):
    words = ["draftosaurus", "--players", 3, "--games", 60, "--seed", 1]
    dask.add_worker()
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "_TO_CONNECT", 2)
        after_some_batches(patch, 10, dask.scheduler.kill)
        assert "Its progress is kept" in refused("balance", *words, "--cluster", dask.address)
    assert studied(*words) == studied(*words)


def test_a_cluster_with_no_worker_or_with_another_version_is_refused(dask, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "_FOR_A_FIRST_WORKER", 0.2)
        assert "it has no worker" in refused("balance", *QUICK, "--cluster", dask.address)
    (other := tmp_path / "other" / "gamenight-9.9.dist-info").mkdir(parents=True)
    (other / "METADATA").write_text("Name: gamenight\nVersion: 9.9\n", encoding="utf-8")
    dask.add_worker(PYTHONPATH=str(other.parent))
    message = refused("balance", *QUICK, "--cluster", dask.address)
    assert re.search(r"the worker at tcp://127\S+ has Gamenight 9\.9, and this is 0\.", message)
    assert not PROGRESS.exists()


def test_a_worker_with_other_code_plays_nothing():
    with pytest.raises(ValueError, match=r"has Gamenight .*, and this is 0\.1\.0 \(other\)"):
        cluster.play_if_same_version("0.1.0 (other)", None)


def test_an_unreachable_cluster_is_refused(monkeypatch):
    monkeypatch.setattr(cluster, "_TO_CONNECT", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "", "pigeon://127.0.0.1:x"):
            assert "no Dask scheduler answers" in refused("balance", *QUICK, "--cluster", address)


def test_the_documented_cluster_listens_on_loopback_only(tmp_path):
    """With a free port in place of the usual one."""
    docs = (ROOT / "docs" / "lab.md").read_text(encoding="utf-8").replace("\\\n", "")
    scheduler, worker = (line.split()[1:] for line in docs.splitlines() if line.startswith("dask "))
    with ExitStack() as stack:

        def started(words, when_ready):
            for flag in ("--host", "--dashboard-address"):  # before anything listens
                assert words[words.index(flag) + 1].partition(":")[0] == "127.0.0.1"
            command = [sys.executable, "-m", "dask", *words]
            process = stack.enter_context(psutil.Popen(command, stderr=subprocess.PIPE, text=True))
            stack.callback(process.send_signal, signal.SIGINT)
            return process, next(line for line in process.stderr if when_ready in line)

        first, line = started([*scheduler, "--port", "0"], "Scheduler at")
        second, _ = started([worker[0], line.split()[-1], *worker[2:]], "Registered to")
        family = [first, second, *second.children(recursive=True)]
        sockets = [each for process in family for each in process.net_connections()]
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
