"""A night that began under version 1 of the rules keeps it. Any new night takes the latest."""

import json
import shutil

import pytest

import gamenight
from tests.games.drop_bears.positions import FOUR_CARDS, game_of, play, tracks
from tests.helpers import FIXTURES, flat, rigged, run
from tests.served import UNHURRIED, Served
from tests.server import released
from tests.server.clients import ApiSeat, Browser, api_table

UNFINISHED = ["drop-bears-unfinished-v1.json", "drop-bears-solo-unfinished-v1.json"]
OLD_RULING, NEW_RULING = "you must discard a card first", "or draw nothing"


def saved_version(path):
    return json.loads(path.read_text(encoding="utf-8"))["rules"]


@pytest.mark.parametrize(("version", "wounds"), [(1, 2), (2, 0)])
def test_a_saved_night_is_resumed_and_saved_again_under_its_own_rulings(version, wounds, tmp_path):
    deal, path = f"alpha {FOUR_CARDS} bravo {FOUR_CARDS} critic 1 rocks 4 flat", tmp_path / "n.json"
    rigged(game_of(2, version=version), deal.split()).save(path)
    resumed = play(gamenight.resume(path).copy(), "rest")
    resumed.save(path)
    assert (saved_version(path), tracks(resumed)[0]) == (version, wounds)


@pytest.mark.parametrize("name", UNFINISHED)
def test_the_terminal_finishes_a_released_save_under_version_one(name, tmp_path):
    path = tmp_path / name
    shutil.copy(FIXTURES / "records" / name, path)
    shown = flat(run("play", "--resume", path, typed="rules\nquit\n").out)
    assert (OLD_RULING in shown, NEW_RULING in shown) == (True, False)
    seats = ",".join(["greedy"] * gamenight.resume(path).game.players)
    assert run("play", "--resume", path, "--seats", seats).code == 0
    assert (saved_version(path), gamenight.resume(path).over) == (1, True)


def test_a_new_night_takes_version_two_in_the_api_and_the_terminal(tmp_path):
    path = tmp_path / "new.json"
    assert gamenight.load("drop-bears").start(1).record().rules == 2
    assert run("play", "drop-bears", "--seats", "random,random", "--save", path).code == 0
    assert saved_version(path) == 2


@pytest.mark.slow
def test_a_released_table_keeps_version_one_and_its_rematch_takes_two(tmp_path):
    released.put_in(tmp_path / "data")
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        host, old = Browser(client, released.ANA), released.TABLES["drop-bears-solo"]
        assert OLD_RULING in host.get(f"/t/{old}/rules").text
        seat = ApiSeat(client, {"table": old, "token": released.ANA}, 0)
        seat.finish()
        assert client.get(f"{seat.table}/record", headers=seat.headers).json()["rules"] == 1
        rematch = host.post(f"/t/{old}/rematch").headers["location"]
        (new,) = api_table(client, "drop-bears")
        for table in (rematch, f"/t/{new.id}"):
            assert NEW_RULING in host.get(f"{table}/rules").text
