"""Another package's options and pack may use any of pydantic's everyday types."""

import json

import pytest

import gamenight
from tests.helpers import flat, python, refused, run
from tests.served import UNHURRIED, Served
from tests.server.clients import Browser

pytestmark = pytest.mark.slow

GAME = """
import enum
from typing import Literal
from beachcombers.game import Beachcombers
from beachcombers.schema import BeachOptions, BeachPack

class Moon(enum.Enum):
    NEW = "new"
    FULL = "full"

class Options(BeachOptions):
    tides: Literal[1, 2, 3] = 1
    moon: Moon = Moon.NEW
    calm: bool | None = None
    bonus: int | None = None

class Box(BeachPack):
    moon: Moon = Moon.FULL

class Tidal(Beachcombers):
    id, options_form, pack_form = "tidal", Options, Box

    @staticmethod
    def shipped(file):
        return Beachcombers.shipped(file).replace('"beachcombers"', '"tidal"')
"""
CHOSEN = {"rounds": 1, "tides": 2, "moon": "full", "calm": True, "bonus": 0}


@pytest.fixture(autouse=True)
def _tidal(example, install):
    install({"gamenight.games": {"tidal": "tidal:Tidal"}}, tidal=GAME)


def test_they_are_listed():
    told = flat(run("games").out)
    for line in ("tides=1|2|3 (default 1)", "moon=new|full (default new)", "calm=true|false"):
        assert f"--set {line}" in told


def test_they_are_set_saved_and_studied():
    flags = [f"--set={name}={value}" for name, value in CHOSEN.items()]
    assert run("play", "tidal", *flags, "--save", "game.json", typed="1\n" * 99).code == 0
    game = gamenight.resume("game.json").game
    assert (game.options, game.pack.moon.name) == (CHOSEN, "FULL")
    assert 'Use "1", "2" or "3"' in refused("play", "tidal", "--set", "tides=4")
    words = ["--sweep", "tides=1..2", "--games", 10, "--players", 2, "--workers", 1]
    assert run("balance", "tidal", *words, "--set", "rounds=1").code == 0


def test_they_have_menus_that_start_a_table(tmp_path):
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        host = Browser(client)
        form = host.get("/new/tidal").text
        assert all(f'name="option-{name}"' in form for name in ("tides", "moon"))
        chosen = {"option-tides": "2", "option-moon": "full"}
        assert "data-move" in host.get(host.new_table("tidal", ["me", "greedy"], **chosen)).text
        assert "Ready to play" in host.get(host.post("/packs/new/tidal").headers["location"]).text


def test_they_are_openspiels_parameters():
    code = f"""
import json, pyspiel, gamenight.adapters.openspiel
game = pyspiel.load_game("gamenight_tidal", {CHOSEN | {"calm": "true", "bonus": "0"}})
print(json.dumps(game.ours.options))"""
    assert json.loads(python("-c", code)) == CHOSEN
