import json
import os

import pytest

import gamenight
from gamenight.engine import record
from tests.helpers import SMALL_PARK, SMALL_PREPPERS, edited, history, played, refused


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.json"
    played(gamenight.load("preppers", 2, SMALL_PREPPERS).start(1)).save(path)
    return path


def test_a_record_names_everything_and_holds_no_seed(saved):
    data = json.loads(saved.read_text(encoding="utf-8"))
    assert list(data) == [
        *["format", "version", "game", "rules", "players", "seats", "options", "pack"],
        *["set_up", "moves", "result"],
    ]
    assert (data["version"], data["rules"], data["pack"]["name"]) == (1, 1, "Weekend drill")
    assert data["moves"][0]["move"].removeprefix("take ") in data["set_up"]


def test_a_record_outlives_its_pack_file(tmp_path):
    pack, path = edited(SMALL_PARK, tmp_path, ("Short walk", "Rövid séta")), tmp_path / "game.json"
    match = played(gamenight.load("survival-park", pack=pack).start(1), moves=2)
    match.save(path)
    pack.unlink()
    assert gamenight.resume(path).view(0) == match.view(0)


def test_a_resumed_game_draws_afresh_unless_it_is_given_a_seed(tmp_path):
    path = tmp_path / "game.json"
    gamenight.load("preppers").start(1).save(path)
    endings = [history(played(gamenight.resume(path, seed))) for seed in (None, None, 5, 5)]
    assert endings[0] != endings[1]
    assert endings[2] == endings[3]


def test_a_record_saved_again_by_an_editor_still_opens(saved):
    result = gamenight.resume(saved).result
    text = json.dumps(json.loads(saved.read_text(encoding="utf-8")), indent=4, sort_keys=True)
    saved.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert gamenight.resume(saved).result == result


def test_a_failed_save_leaves_the_old_file_and_no_litter(saved, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(gamenight.GamenightError, match=r"game\.json: cannot write it: No space"):
        gamenight.load("preppers").start().save(saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_folder_is_not_saved_over(tmp_path):
    with pytest.raises(gamenight.GamenightError, match="not an ordinary file"):
        gamenight.load("preppers").start().save(tmp_path)


def test_a_match_too_long_to_open_again_is_not_saved(saved, monkeypatch):
    match = gamenight.resume(saved)
    monkeypatch.setattr(record, "MOST_MOVES", 5)
    with pytest.raises(gamenight.GamenightError, match="a record holds 5 moves"):
        match.save(saved)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda r: r.update(version=3, new_key=1), "saved by a newer version of Gamenight"),
        (lambda r: r.update(rules=2), "saved by a newer version of Gamenight"),
        (lambda r: r.update(version="1"), 'version: must be a whole number, not "1".'),
        (lambda r: r.update(game="chess"), 'unknown game "chess".'),
        (lambda r: r.update(players=9), "Preppers is for 2 to 6 players, not 9."),
        (lambda r: r.update(seats=["you"]), "seats: 1 are named for 2 players."),
        (lambda r: r.update(options={"cards": 0}), "preppers options: cards: 0 is too small."),
        (lambda r: r.pop("set_up"), '"set_up" is missing.'),
        (lambda r: r.update(dict.fromkeys(map(str, range(2000)))), "2,011 keys, and the limit"),
        (lambda r: r["pack"].update(categories=["a" * 10**7]), "pack: category 1: too long."),
        (lambda r: r.pop("format"), "not a Gamenight record."),
        (lambda r: r["pack"].update(values=[]), "pack: values: only 0 given."),
        (lambda r: r["set_up"].pop(), "set-up: a draw or roll is missing."),
        (lambda r: r["set_up"].append("food 3"), 'set-up: "food 3" is a draw or roll too many.'),
        (lambda r: r["moves"][1].update(chance=["gold 9"]), 'move 2: "gold 9" cannot come up'),
        (lambda r: r["moves"][2].update(move="dance"), 'move 3: unknown move "dance".'),
        (lambda r: r["moves"][2].update(seat=1), "move 3: seat 1 has no move to make"),
        (lambda r: r["moves"][2].update(seat=None), "move 3, seat: must be a whole number"),
        (lambda r: r["moves"].append(r["moves"][0]), "move 19: "),
        (lambda r: r["result"].update(scores=[1, 2]), "result: not what the moves lead to."),
        (lambda r: r.update(moves=r["moves"][:1] * 100_001), "moves: over the limit of 100,000."),
    ],
)
def test_a_damaged_record_is_refused_with_its_place_and_left_alone(saved, damage, message):
    data = json.loads(saved.read_text(encoding="utf-8"))
    damage(data)
    saved.write_text(json.dumps(data), encoding="utf-8")
    for command in (["replay"], ["play", "--resume"]):
        assert refused(*command, saved).startswith(f"{saved}: {message}")
    assert json.loads(saved.read_text(encoding="utf-8")) == data


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1, column 1: not valid JSON"),
        (b'{"format": "gamenight-record",\n "ver', "line 2, column 2: not valid JSON"),
        (b"[1, 2]", "not a Gamenight record."),
        (b"[" * 100_000, "not a Gamenight record."),
        (b"\x80\x04pickle", "line 1: not UTF-8 text."),
        (b" " * (20 * 2**20 + 1), "over the limit of 20 MB for a record."),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_record_gets_one_line(tmp_path, content, message):
    path = tmp_path / "game.json"
    path.write_bytes(content)
    (line,) = refused("replay", path).splitlines()
    assert line.startswith(f"{path}: {message}")


@pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions")
def test_a_private_save_stays_private(saved):
    saved.chmod(0o600)
    gamenight.resume(saved).save(saved)
    assert saved.stat().st_mode & 0o777 == 0o600
