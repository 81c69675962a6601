"""A study with somebody's own bot or game: one version of it, and the same figures from a seed.

Each command has a process of its own, as a user's has.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import gamenight
from gamenight.lab.simulate import simulate
from gamenight.lab.versions import TwoVersions, Versions
from gamenight.plugins.file_digests import WRITTEN
from tests.helpers import EXAMPLE, SMALL_PREPPERS, played
from tests.lab.studies import written

BOT = """
import os, random
from pathlib import Path
import numpy as np
import helper

HERE = Path(__file__).parent
SHARED = np.random.default_rng()
TASTE = random.random() + np.random.random() + SHARED.random()

class Mine:
    moves = 0

    def choose(self, seat):
        Mine.moves += 1
        if Mine.moves == int(os.environ.get("CTRL_C", 0)):
            raise KeyboardInterrupt
        if Mine.moves == 40 and "EDIT" in os.environ:
            os.replace(os.environ["EDIT"], "place.txt")  # as an editor saves
        with open(HERE / "log.txt", "a+") as log:
            log.write("moved")
        return seat.moves()[helper.PLACE + int((HERE / "place.txt").read_text())]

class Lucky:
    def __init__(self):
        self.own = np.random.default_rng().integers(9) + random.Random().randrange(9)

    def choose(self, seat):
        moves = list(set(seat.moves()))
        drawn = random.randrange(9) + np.random.randint(9) + SHARED.integers(9) + self.own
        return moves[(drawn + int(99 * TASTE)) % len(moves)]
"""
SHORT = ["preppers", "--pack", SMALL_PREPPERS, "--set", "cards=4", "--seed", 1]
STUDY = ["balance", *SHORT, "--seats", "mybot:Mine,mybot:Mine", "--games", 20, "--json"]


@pytest.fixture(autouse=True)
def _mine(tmp_path):
    for name, text in {"mybot.py": BOT, "helper.py": "PLACE = 0", "place.txt": "0"}.items():
        written(tmp_path / name, text)


def command(*words, **environment):
    paths = os.pathsep.join(
        filter(None, [environment.pop("site", ""), os.environ.get("PYTHONPATH")])
    )
    return subprocess.run(
        [sys.executable, "-m", "gamenight", *map(str, words)],
        env=os.environ | environment | {"PYTHONPATH": paths},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.slow
def test_a_study_is_not_carried_on_with_an_edited_bot_helper_or_data_file():
    assert command(*STUDY, "--workers", 1, CTRL_C="40").returncode == 130
    for name, edit in {"mybot.py": BOT + "#", "helper.py": "PLACE = -1", "place.txt": "-1"}.items():
        before = Path(name).read_text(encoding="utf-8")
        written(Path(name), edit)
        ran = command(*STUDY, "--workers", 1)
        assert (ran.returncode, "Carrying on" in ran.stderr) == (2, False)
        assert f"differs in its version of {name}. " in ran.stderr
        written(Path(name), before)
    written(Path("notes.txt"), "A file that the bot does not read changes nothing.")
    resumed = command(*STUDY, "--workers", 2)
    assert "Carrying on" in resumed.stderr
    assert json.loads(resumed.stdout) == json.loads(command(*STUDY, "--workers", 1).stdout)


@pytest.mark.slow
@pytest.mark.parametrize(
    "reading",
    [
        'np.memmap("k.dat", dtype="u1")[0]',
        'open("k.dat", "r+b").read()[0]',
        'os.read(os.open("k.dat", os.O_RDWR), 1)[0]',
        'Path("k.dat").read_text() if os.path.exists("k.dat") else Path("k.dat").write_text("0")',
    ],
    ids=["memmap", "r+b", "O_RDWR", "written by the bot at first"],
)
def test_weights_are_part_of_a_bot_however_it_opens_them(reading):
    written(Path("mybot.py"), f"{BOT}\nK = {reading}")
    if "write_text" not in reading:
        written(Path("k.dat"), "0")
    assert command(*STUDY, "--workers", 1, CTRL_C="40").returncode == 130
    written(Path("k.dat"), "1")
    assert "differs in its version of k.dat. " in command(*STUDY, "--workers", 1).stderr
    written(Path("k.dat"), "0")
    Path("log.txt").unlink()
    resumed = command(*STUDY, "--workers", 1)
    assert (resumed.returncode, "Carrying on" in resumed.stderr) == (0, True)


@pytest.mark.slow
@pytest.mark.parametrize("words", [STUDY, ["simulate", *STUDY[1:]]], ids=lambda words: words[0])
def test_an_edit_while_the_games_are_played_stops_them(words):
    written(Path("saved.txt"), "-1")
    ran = command(*words, "--workers", 1, EDIT="saved.txt")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "place.txt changed while the games were played" in ran.stderr


@pytest.mark.slow
def test_a_study_is_not_carried_on_with_another_version_of_an_installed_game(tmp_path):
    site = tmp_path / "site"
    rules = shutil.copytree(EXAMPLE / "beachcombers", site / "beachcombers") / "rules.py"
    (info := site / "beachcombers-1.dist-info").mkdir()
    written(info / "METADATA", "Name: beachcombers\n")
    entry = "[gamenight.games]\nbeachcombers = beachcombers.game:Beachcombers\n"
    written(info / "entry_points.txt", entry)
    words = ["balance", "beachcombers", "--seats", "mybot:Mine,mybot:Mine", "--workers", 1]
    assert "carries on" in command(*words, site=str(site), CTRL_C="400").stderr
    written(rules, rules.read_text(encoding="utf-8") + "# A house rule\n")
    assert "its version of beachcombers/rules.py" in command(*words, site=str(site)).stderr


@pytest.mark.slow
def test_a_clusters_worker_that_has_imported_an_older_bot_plays_no_part(
    dask, tmp_path, monkeypatch
):
    elsewhere = tmp_path / "elsewhere"
    shutil.copytree(tmp_path, elsewhere, ignore=shutil.ignore_patterns("elsewhere"))
    with monkeypatch.context() as patch:
        patch.chdir(elsewhere)
        dask.add_worker()
    ran = command(*STUDY, "--cluster", dask.address)
    assert json.loads(ran.stdout) == json.loads(command(*STUDY, "--workers", 1).stdout)
    for folder in (tmp_path, elsewhere):
        written(folder / "helper.py", "PLACE = -1")
    ran = command(*STUDY, "--cluster", dask.address)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "helper.py changed while the games were played, or differs between" in ran.stderr


def test_a_file_that_a_bot_writes_is_no_version_of_it():
    versions = Versions({"table.json": "a", "bot.py": "a"})
    versions.require_same(frozenset([("table.json", "b"), ("table.json", WRITTEN)]), "")
    versions.require_same(frozenset([("table.json", "c")]), "")
    with pytest.raises(TwoVersions, match=r"^bot\.py changed"):
        versions.require_same(frozenset([("bot.py", "b"), ("new.py", "b")]), "")
    assert versions.digests == {"table.json": WRITTEN, "bot.py": "a"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "simulate --games 20",
        "balance --games 20",
        "tune --games 10 --vary face_up=3 --target equal-seats --tolerance 50 --out new.toml",
        "play --save new.json",
    ],
    ids=lambda words: words.split()[0],
)
def test_a_seed_repeats_a_bot_that_uses_global_random_numbers_and_sets(words):
    name, *flags = words.split()

    def outcome(times):
        workers = [] if name == "play" else ["--workers", times]
        seats = ["--seats", "mybot:Lucky,mybot:Lucky", *flags, *workers]
        ran = command(name, *SHORT, *seats, "--json", PYTHONHASHSEED=str(times))
        for path in Path().glob("new.*"):
            path.unlink()
        return json.loads(ran.stdout) | {"seconds": 0, "log": ran.stderr if name == "play" else ""}

    assert outcome(1) == outcome(2)


class Tosser:
    def choose(self, seat):
        moves = seat.moves()
        return moves[(random.randrange(99) + np.random.randint(99)) % len(moves)]


def test_a_seeded_bot_leaves_the_programs_own_random_numbers_alone():
    def game_and_next_numbers(own_seed, bots_seed):
        random.seed(own_seed)
        np.random.seed(own_seed)
        match = gamenight.load("preppers", cards=9).start(1)
        played(match, f"{__name__}:Tosser", bots_seed, moves=9 if bots_seed else 0)
        return match.view(0), random.random(), np.random.random()

    untouched, one, again, other = (
        game_and_next_numbers(*seeds) for seeds in ((5, 0), (5, 1), (6, 1), (5, 2))
    )
    assert one[0] == again[0] != other[0]
    assert one[1:] == untouched[1:]


PYTHONS, NUMPYS, OLDER = random.Random(5), np.random.default_rng(), np.random.RandomState()
SYSTEMS = random.SystemRandom()  # which has no state to lend


class Drawer:
    """Each subclass draws from one kind of generator."""

    def choose(self, seat):
        return seat.moves()[int(self.draw() * len(seat.moves()))]


class NewPythons(Drawer):
    def __init__(self):
        self.draw = random.Random().random


class NewNumpys(Drawer):
    def __init__(self):
        self.draw = np.random.default_rng().random


class NewEachMove(Drawer):
    def draw(self):
        return np.random.RandomState().random()


class OfTheModule(Drawer):
    def draw(self):
        return (PYTHONS.random() + NUMPYS.random() + OLDER.random()) % 1


class OfTheClass(Drawer):
    generator = np.random.Generator(np.random.Philox())

    def draw(self):
        return self.generator.random()


@pytest.mark.parametrize("kind", Drawer.__subclasses__())
def test_a_seed_repeats_a_bot_with_a_generator_of_its_own(kind):
    def moves(seed):
        bot = gamenight.bot(f"{__name__}:{kind.__name__}", seed)
        return [bot.choose(seat) for _ in range(20)]

    seat = gamenight.load("preppers").start(1).seat(0)
    first = moves(1)
    kind().draw()
    assert first == moves(1) != moves(2)
    assert len(set(first)) > 1


@pytest.mark.slow
def test_a_generator_that_outlives_its_game_plays_alike_on_any_workers():
    game, bots = gamenight.load("preppers", 2, cards=9), [f"{__name__}:OfTheModule", "random"]
    assert simulate(game, bots, 20, 1, 1).seats == simulate(game, bots, 20, 1, 2).seats


def temporary_name():
    with tempfile.TemporaryDirectory() as folder:
        return folder


class Onlooker:
    seen = None

    def choose(self, seat):
        with ThreadPoolExecutor(1) as other_thread:
            others = other_thread.submit(lambda: np.random.default_rng().random()).result()
        fixed = random.Random(5).random(), np.random.default_rng(5).random()
        PYTHONS.random()
        Onlooker.seen = fixed, others, temporary_name()
        return seat.moves()[0]


def test_a_seeded_bot_changes_no_generator_but_its_own():
    def drawn():
        gamenight.bot(f"{__name__}:Onlooker", 1).choose(gamenight.load("preppers").start(1).seat(0))
        return *Onlooker.seen, random.Random().random(), np.random.default_rng().random()

    before = PYTHONS.getstate()
    (fixed, *first), (_, *second) = drawn(), drawn()
    assert fixed == (random.Random(5).random(), np.random.default_rng(5).random())
    assert not set(first) & set(second)
    assert PYTHONS.getstate() == before
