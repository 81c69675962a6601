import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gamenight
from tests.helpers import EXAMPLE, GAMES, ROOT, flat, python, refused, run
from tests.pages import values_of
from tests.served import UNHURRIED, Served
from tests.server.clients import Browser, api_table, refusal

pytestmark = pytest.mark.slow

ADAPTED = """
import gamenight.adapters.gymnasium, gamenight.adapters.openspiel, gymnasium, pyspiel
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test
api_test(gamenight.adapters.pettingzoo.env("beachcombers", 2))
check_env(gymnasium.make("gamenight/beachcombers-v0", bots="careful").unwrapped)
pyspiel.random_sim_test(pyspiel.load_game("gamenight_beachcombers(rounds=2)"), 2, True, False)
"""


def contract(folder, *flags):
    words = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *flags]
    return subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.usefixtures("example")
class TestTheExample:
    def test_passes_the_contract(self):
        ran = contract(EXAMPLE, "-k", "rounds or every_option or title")
        assert ran.returncode == 0, ran.stdout
        assert re.search(r"\b\d\d passed, \d+ deselected in", ran.stdout)

    def test_is_listed_taught_and_played_in_the_terminal(self):
        assert "--set rounds=1..10 (default 4)" in run("games").out
        assert "secret favourite" in run("rules", "beachcombers").out
        seats = "you,careful,strong:sims=20"
        ran = run(
            "play", "beachcombers", "--seats", seats, "--seed", 1, typed="hint\n" + "1\n" * 99
        )
        assert (ran.code, "Beachcombers: the end" in ran.out) == (0, True)
        assert "Player 2 Bucket: none Favourite: ? Score: ?" in flat(ran.out)
        assert "Estimated" in ran.out

    def test_is_studied_in_the_lab(self):
        words = ["--seats", "greedy,random", "--games", 300, "--rotate", "--seed", 1, "--json"]
        assert json.loads(run("simulate", "beachcombers", *words).out)["seats"][0]["win_rate"] > 0.6
        assert run("pack", "export", "beachcombers", "--out", "mine.toml").code == 0
        words = ["--pack", "mine.toml", "--sweep", "waves=4..5", "--games", 20, "--workers", 1]
        assert run("balance", "beachcombers", *words).code == 0

    def test_is_behind_every_adapter(self):
        assert "Passed API test" in python("-c", ADAPTED)

    def test_is_played_and_edited_in_a_browser(self, tmp_path):
        with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
            host = Browser(client)
            assert 'action="/quick/beachcombers"' in host.get("/").text
            assert 'name="option-rounds"' in host.get("/new/beachcombers").text
            table = host.new_table("beachcombers", ["me", "careful"], **{"option-rounds": 1})
            assert "Careful bot 2</bdi></dt>" in host.get(table).text
            while "Rematch" not in (page := host.get(table).text):
                if values_of(page, "data-move"):
                    host.move(table, page).raise_for_status()
            editor = host.post("/packs/new/beachcombers").headers["location"]
            assert "Ready to play" in host.get(editor).text


DRAWN = """
from beachcombers.game import Beachcombers
from gamenight.kit import Look, QuickStart

class Sandy(Look):
    quick_starts = (QuickStart("For two", 2, {}),)

class Drawn(Beachcombers):
    id = "drawn"
    shipped = Beachcombers.shipped

    @classmethod
    def look(cls):
        return Sandy()
"""


@pytest.mark.usefixtures("example")
def test_a_game_draws_its_own_table_as_the_tutorial_shows(install, tmp_path):
    install({"gamenight.games": {"drawn": "drawn:Drawn"}}, drawn=DRAWN)
    tutorial = (ROOT / "docs" / "own-game.md").read_text(encoding="utf-8")
    template = tutorial.partition("```html")[2].partition("```")[0]
    (tmp_path / "site" / "table.html").write_text(template, encoding="utf-8")
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        host = Browser(client)
        assert "For two" in host.get("/").text
        assert 'name="option-rounds"' in host.get("/new/drawn").text
        page = host.get(host.new_table("drawn", ["me", "greedy"])).text
        assert "has an empty bucket." in page
        assert values_of(page, "data-move") == ["comb"]


IDLE = "seat and not state.waiting() >> seat & 1"  # neither the first seat nor the one to move


def mended(tmp_path, file, old, new):
    """A copy of the example, with one change."""
    shutil.copytree(EXAMPLE, tmp_path / "copy", ignore=shutil.ignore_patterns("build"))
    path = tmp_path / "copy" / "beachcombers" / file
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    return tmp_path / "copy"


@pytest.mark.usefixtures("example")
@pytest.mark.parametrize(
    ("file", "old", "new", "test"),
    [
        ("wording.py", "owner == seat or", "True or", "two_worlds"),
        ("wording.py", "owner == seat or", f"owner == seat or ({IDLE}) or", "two_worlds"),
        ("wording.py", '"your hand is empty"', "str(state.favourites)", "two_worlds"),
        ("rules.py", "whisper(1 << seat,", "whisper(1 << seat | (seat == 2),", "two_worlds"),
        ("game.py", "favourites[seat]", "favourites[0]", "two_worlds"),
        ("rules.py", "self.hand.copy()", "self.hand", "copy_is_equal"),
        ("rules.py", "if self.waiting():", "if False:", "samples_vary"),
    ],
)
def test_the_contract_catches_a_fault(file, old, new, test, tmp_path):
    ran = contract(mended(tmp_path, file, old, new), "-x", "-k", test)
    assert re.search(rf"FAILED \S+{test}", ran.stdout), ran.stdout


BROKEN = """
from beachcombers.game import Beachcombers
from beachcombers.rules import Beach
from gamenight.kit import Game

class Untitled(Game):
    id = "untitled"

class Unready(Beachcombers):
    id = "unready"

    def __init__(self, *given):
        Game.__init__(self, *given)

class Packless(Beachcombers):
    id = "packless"

class Lookless(Beachcombers):
    id = "lookless"

    @classmethod
    def look(cls):
        raise OSError("no art")

class Stormy(Beach):
    def apply(self, seat, move, chance):
        raise ZeroDivisionError("a storm")

    def copy(self):
        twin = Stormy(self.pack, self.players, self.rounds)
        twin.favourites, twin.cards = list(self.favourites), self.cards.copy()
        return twin

class Storm(Beachcombers):
    id = "storm"
    shipped = Beachcombers.shipped

    def __init__(self, players, pack, options):
        super().__init__(players, pack, options)
        self.unplayed = Stormy(pack, players, 1)

Unready.shipped = Beachcombers.shipped
"""
UNLOADABLE = {
    "gone": ("nowhere:Game", "ModuleNotFoundError: No module named 'nowhere'"),
    "exits": ("exits:Game", "SystemExit: 3 (exits.py, line 1)"),
    "no-game": ("json:loads", "json:loads is no subclass of Game"),
    "untitled": ("broken:Untitled", "it does not set title, summary"),
    "misnamed": ("broken:Storm", 'its id is "storm", not "misnamed": its entry point'),
}
UNPLAYABLE = {
    "unready": ("broken:Unready", "it does not set unplayed, wording"),
    "packless": ("broken:Packless", "FileNotFoundError"),
    "storm": ("broken:Storm", "ZeroDivisionError: a storm (broken.py, line 27)"),
}


@pytest.fixture
def _broken(example, install):
    games = {name: path for name, (path, _) in (UNLOADABLE | UNPLAYABLE).items()}
    games |= {"preppers": "nowhere:Game", "lookless": "broken:Lookless"}
    install({"gamenight.games": games}, broken=BROKEN, exits="raise SystemExit(3)")


@pytest.mark.usefixtures("_broken")
class TestABrokenGame:
    @pytest.mark.parametrize("name", UNLOADABLE | UNPLAYABLE)
    def test_is_reported_by_name(self, name):
        told = f'the game "{name}" is broken: {(UNLOADABLE | UNPLAYABLE)[name][1]}'
        assert told in refused("simulate", name, "--workers", 1)
        ran = run("play", name, typed="1\n")
        assert (ran.code, told in ran.err) == (2, True)

    def test_is_reported_from_a_worker(self):
        assert 'the game "storm" is broken' in refused("balance", "storm", "--workers", 2)

    def test_leaves_the_commands_working(self):
        ran = run("games", "--json")
        assert {*GAMES, "beachcombers"} <= {game["id"] for game in json.loads(ran.out)}
        assert all(f'game "{name}" is broken' in flat(ran.err) for name in UNLOADABLE)
        assert "Beachcombers" in run("play").out
        assert "draftosaurus" in refused("score", "preppers", "table.json")
        assert "survival-park" in refused("solve", "preppers")
        Path("mine.toml").write_text('name = "Mine"', encoding="utf-8")
        assert '"game" is missing' in run("pack", "check", "mine.toml").err
        assert gamenight.load("preppers").title == "Preppers"

    def test_leaves_the_adapters_working(self):
        assert "Passed API test" in python("-c", ADAPTED)

    def test_leaves_the_server_working(self, tmp_path):
        with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
            home = client.get("/").raise_for_status().text
            assert all(f"/quick/{name}" in home for name in GAMES)
            assert all(f"{name}&#34; is broken" in home for name in (*UNLOADABLE, "lookless"))
            client.get("/packs").raise_for_status()
            assert len(client.get("/api/games").json()) > len(GAMES)
            (seat,) = api_table(client, "storm", bots=1)
            told = refusal(seat.post("moves", **seat.first_move()))[1]
            assert told == 'The game "storm" has failed, and the server\'s log says how.'
            assert served.log().count("a storm") == 1
            (record,) = (served.data / "faults").iterdir()
            assert gamenight.resume(record).game.id == "storm"
            assert api_table(client, "survival-park")[0].finish()
