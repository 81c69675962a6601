import json
import shlex
import time
from pathlib import Path

import pytest

import gamenight
from gamenight.adapters.pettingzoo import raw_env
from gamenight.engine.record import read_record
from tests.helpers import flat, played, python, refused, run
from tests.served import UNHURRIED, Served
from tests.server.clients import ApiSeat, Browser, refusal

pytestmark = pytest.mark.slow

BOTS = """
import asyncio, os, random, sys, time
import gamenight

class First:
    def choose(self, seat):
        print("thinking")
        return seat.moves()[0]

class ByNumber(gamenight.Bot):
    def choose(self, seat):
        assert seat.tensor().shape and seat.view()["log"]
        return seat.mask().argmax()

class Seeded:
    def __init__(self, seed):
        self.lots, self.step = random.Random(seed), -1

    def choose(self, seat):
        assert seat.view()["step"] > self.step
        self.step = seat.view()["step"]
        return self.lots.choice(seat.moves())

class Raises:
    def choose(self, seat):
        return seat.moves()[0] if seat.view()["step"] < 3 else {}["my secret"]

class Cheats:
    def choose(self, seat):
        return seat.moves()[0] if seat.view()["step"] < 3 else "discard pandemic"

class Leaves:
    def choose(self, seat):
        sys.exit(0)

class Cancels:
    def choose(self, seat):
        raise asyncio.CancelledError

class Crashes:
    def choose(self, seat):
        os._exit(1)

class Hangs:
    def choose(self, seat):
        time.sleep(600)

class Needy:
    def __init__(self, model):
        pass

    choose = First.choose

class Answers:
    def choose(self, seat):
        return ANSWER

def function(seat):
    pass
"""
INSTALLED = {name.lower(): f"mine:{name}" for name in ("First", "Raises", "Crashes", "Hangs")}
SHORT = ["--set", "cards=12", "--seed", 1]


@pytest.fixture(autouse=True)
def _mine(install):
    groups = {
        "gamenight.bots": INSTALLED | {"greedy": "mine:Raises", "lost": "nowhere:Bot"},
        "gamenight.bots.survival_park": {"Park_Only": "mine:ByNumber"},
    }
    install(groups, mine=BOTS, unparsable="def (", explosive="raise SystemExit('no licence')")


def simulated(seats, *flags):
    ran = run("simulate", "preppers", "--seats", seats, "--games", 12, "--json", *SHORT, *flags)
    assert ran.code == 0, ran.err
    return [(seat["win_rate"], seat["mean_score"]) for seat in json.loads(ran.out)["seats"]]


def test_a_class_an_entry_point_and_a_move_by_number_all_play_alike():
    bots = ("mine:First", "First", "mine:ByNumber")
    one, *others = (simulated(f"{bot},greedy", "--workers", 1, "--rotate") for bot in bots)
    assert others == [one, one]


def test_a_seeded_bot_is_new_for_each_game_and_the_same_on_any_workers():
    assert simulated("mine:Seeded,casual", "--workers", 1) == simulated(
        "mine:Seeded,casual", "--workers", 2
    )


def test_a_module_in_the_current_folder_is_found():
    Path("here.py").write_text(BOTS, encoding="utf-8")
    assert simulated("here:First,greedy", "--workers", 2)


def test_a_plugin_bot_meets_the_same_deals_as_our_own_bots(monkeypatch):
    ours = simulated("casual,greedy", "--workers", 1, "--rotate")
    monkeypatch.setattr("gamenight.lab.batches.is_plugin_bot", lambda name: True)
    assert simulated("casual,greedy", "--workers", 1, "--rotate") == ours


def test_it_plays_in_the_terminal_and_in_the_api():
    ran = run("play", "preppers", "--seats", "you,mine:ByNumber,first", *SHORT, typed="1\n" * 40)
    assert (ran.code, "Preppers: the end" in ran.out) == (0, True)
    assert played(gamenight.load("survival-park").start(1), "park-only").over


def test_it_joins_a_balance_study():
    ran = run("balance", "preppers", "--bots", "mine:First", "--games", 20, "--workers", 1, *SHORT)
    assert ran.code == 0
    assert "mine:First" in Path("preppers-balance.html").read_text(encoding="utf-8")


def test_its_tensor_is_the_one_that_it_was_trained_on():
    env = raw_env("draftosaurus", 3, marina="a")
    env.reset(seed=5)
    match = gamenight.load("draftosaurus", 3, marina="a").start(5)
    trained_on = [env.observe(agent)["observation"] for agent in env.agents]
    for seat in (2, 0, 1):  # at a table the picks come in any order
        assert (match.seat(seat).tensor() == trained_on[seat]).all()
        match.play(seat, match.moves(seat)[0])


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("raises", "failed as Player 2, at move 4: KeyError: 'my secret' (mine.py, line 26)."),
        ("mine:Cheats", 'chose "discard pandemic" as Player 2, at move 4, which is not legal.'),
    ],
)
@pytest.mark.parametrize("command", ["play", "simulate", "balance"])
def test_a_fault_names_the_bot_and_leaves_a_record_that_shows_it(command, bot, told):
    flags = {"play": [], "simulate": ["--workers", 2], "balance": ["--workers", 1]}[command]
    ran = run(command, "preppers", "--seats", f"{bot},{bot}", *SHORT, *flags)
    assert ran.code == 2
    assert f'the bot "{bot}" {told}' in ran.err
    assert "Traceback" not in ran.err
    line = next(line for line in (ran.out + ran.err).splitlines() if "--resume" in line)
    again = shlex.split(line[line.index(" play ") :])
    assert len(read_record(again[2]).moves) == 3
    assert told in run(*again).err


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        ("nowhere:Bot", "cannot be loaded: ModuleNotFoundError: No module named 'nowhere'."),
        ("lost", "cannot be loaded: ModuleNotFoundError"),
        ("mine:Frist", "cannot be loaded: AttributeError: module 'mine' has no attribute 'Frist'"),
        ("unparsable:Bot", "cannot be loaded: SyntaxError"),
        ("explosive:Bot", "cannot be loaded: SystemExit: no licence (explosive.py, line 1)."),
        ("mine:function", "is not a class with a method choose(seat)."),
        ("mine:Needy", "failed as Player 1, at move 1: TypeError"),
        ("mine:Cancels", "failed as Player 1, at move 1: CancelledError"),
        ("mine:Leaves", "failed as Player 1, at move 1: SystemExit: 0"),
    ],
)
def test_a_broken_bot_is_reported_by_name(bot, told):
    words = ("simulate", "preppers", "--seats", f"{bot},greedy", "--workers", 1)
    assert f'the bot "{bot}" {told}' in refused(*words)


@pytest.mark.parametrize("answer", [None, -1, 10**6, True, 1.0, ["take"], "", "\x1b[2J"])
def test_an_answer_that_is_no_move_is_refused(answer, monkeypatch):
    bot, match = gamenight.bot("mine:Answers"), gamenight.load("preppers").start(1)
    monkeypatch.setattr("mine.ANSWER", answer, raising=False)
    with pytest.raises(gamenight.GamenightError, match=r'^the bot "mine:Answers" chose [^\x1b]*$'):
        bot.choose(match.seat(0))


def test_a_bot_keeps_to_its_game_and_cannot_take_one_of_our_names():
    assert "unknown bot" in refused("simulate", "preppers", "--seats", "park-only,greedy")
    with pytest.raises(gamenight.GamenightError, match='plays only "survival-park"'):
        played(gamenight.load("preppers").start(), "park-only")
    assert simulated("greedy,greedy", "--workers", 1)
    assert "crashes, first, hangs, lost, park-only and raises." in flat(run("games").out)


def test_a_bot_that_kills_its_worker_is_named():
    told = refused("simulate", "preppers", "--seats", "greedy,crashes", "--workers", 2)
    assert 'It was running the bot "crashes"' in told


def test_a_record_cannot_have_a_class_loaded(tmp_path):
    run("play", "preppers", "--seats", "you,mine:First", "--save", "game.json")
    text = Path("game.json").read_text(encoding="utf-8").replace("mine:First", "explosive:Bot")
    Path("game.json").write_text(text, encoding="utf-8")
    assert "a file cannot choose what code is run" in refused("play", "--resume", "game.json")
    assert run("play", "--resume", "game.json", "--seats", "you,mine:First").code == 0


def seated(client, *seats):
    asked = {"game": "preppers", "seats": seats, "pace": "instant", "options": {"cards": 12}}
    return client.post("/api/tables", json=asked)


def test_the_server_seats_installed_bots_and_never_a_class(tmp_path, install):
    install({}, marking="open('was-imported', 'w')\nclass Bot:\n    choose = print")
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        games = {game["id"]: game["bots"] for game in client.get("/api/games").json()}
        assert set(games["survival-park"]) - set(games["preppers"]) == {"park-only"}
        assert ApiSeat(client, seated(client, "me", "first").json(), 0).finish()["view"]["over"]
        host = Browser(client)
        assert 'value="first"' in host.get("/new/preppers").text
        assert "never a class" in refusal(seated(client, "me", "marking:Bot"))[1]
        table = host.new_table("preppers", ["me", "friend"])
        assert host.post(f"{table}/seats/1/bot", bot="marking:Bot").status_code == 422
        match = gamenight.load("preppers", 3).start(1)
        uploaded = host.upload(match, ["marking:Bot", "you", "first"]).replace("/t/", "")
        seats = client.get(f"/api/tables/{uploaded}").json()["seats"]
        assert [seat["bot"] for seat in seats] == [None, None, "first"]
    assert not list(tmp_path.rglob("was-imported"))


IN_OPENSPIEL = """
import pyspiel
from gamenight.adapters import openspiel

class Borrower:
    def choose(self, seat):
        return openspiel.state_for(seat, 1).legal_actions()[0]

game = pyspiel.load_game("gamenight_draftosaurus")
names = ["mine:Seeded", "mine:ByNumber", "__main__:Borrower", "greedy"]
bots = [openspiel.bot(name, 1) for name in names]
for seed in range(2):
    print(len(pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)))
"""


def test_a_bot_in_openspiel_has_the_log_and_a_new_object_for_each_game():
    assert python("-c", IN_OPENSPIEL).split() == ["4", "4"]


def test_a_bot_that_fails_at_the_server_holds_up_only_its_own_seat(tmp_path):
    hasty = UNHURRIED + "limits.SECONDS_FOR_A_PLUGIN_MOVE = 1\n"
    with Served(tmp_path, before=hasty) as served, served.client() as client:
        host = Browser(client)
        bots = ("hangs", "crashes", "lost", "raises")
        tables = {bot: host.new_table("preppers", [bot, bot, bot, bot, "me"]) for bot in bots}
        assert ApiSeat(client, seated(client, "me", "greedy").json(), 0).finish()
        deadline = time.monotonic() + 60
        for bot, table in tables.items():
            while f"The bot &#34;{bot}&#34; has failed" not in (page := host.get(table).text):
                assert time.monotonic() < deadline
                time.sleep(0.1)
            assert "my secret" not in page
            assert f'the bot "{bot}"' in served.log()
        record = served.data / "faults" / f"{tables['raises'].removeprefix('/t/')}.json"
        assert "my secret" in run("play", "--resume", record).err
        assert served.log().count("my secret") == 1
        host.post(f"{tables['raises']}/seats/3/bot", bot="greedy")
        while "data-move" not in (page := host.get(tables["raises"]).text):
            assert time.monotonic() < deadline
        assert "has failed" not in page
