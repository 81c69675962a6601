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


AWKWARD = """
from beachcombers.schema import BeachOptions
from tidal import Tidal

class Options(BeachOptions):
    motto: str = "calm"
    tag: str | None = None
    limit: int | None = 5
    drift: float = 1
    flag: bool | None = None

class Awkward(Tidal):
    id, options_form = "awkward", Options
"""
COPY_EACH = """
import copy, json, pickle, sys, gamenight, pyspiel
from gamenight.adapters import openspiel
for options in json.load(sys.stdin):
    match = gamenight.load("awkward", **options).start(1)
    states = [openspiel.state_for(match.seat(0))]
    if "motto" in options:
        states.append(pyspiel.load_game("gamenight_awkward", options).new_initial_state())
    for state in states:
        text = pyspiel.serialize_game_and_state(state.get_game(), state)
        for twin in pickle.loads(pickle.dumps(state)), pyspiel.deserialize_game_and_state(text)[1]:
            assert twin.get_game().ours.options == match.game.options, options
    print("same")
"""


def test_any_value_of_theirs_survives_openspiels_text(install):
    install({"gamenight.games": {"awkward": "awkward:Awkward"}}, awkward=AWKWARD)
    mottos = ["a,b", "(", "f(x)", "a=b", "12", "1.5", "-", "true", "", "a\n[State]\n#", "würfel"]
    cases = [{"motto": motto} for motto in mottos]
    cases += [{"tag": ""}, {"limit": None}, {"limit": 2**40}, {"drift": 1e-20}, {"flag": False}]
    assert python("-c", COPY_EACH, typed=json.dumps(cases)).split() == ["same"] * len(cases)
