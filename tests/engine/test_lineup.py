import json

import pytest

import gamenight
from gamenight.common.player_names import told_apart, visible
from gamenight.engine.record import write_record
from tests.helpers import FIXTURES

UNFINISHED = FIXTURES / "records" / "preppers-unfinished-v1.json"


def saved(match, folder, seats=None):
    write_record(folder / "game.json", match.record(seats))
    return json.loads((folder / "game.json").read_bytes())


def with_names(folder, **keys):
    record = json.loads(UNFINISHED.read_bytes()) | {"version": 2, "names": ["Ann", "", ""]} | keys
    (folder / "named.json").write_text(json.dumps(record), encoding="utf-8")
    return folder / "named.json"


def test_a_record_that_is_opened_and_saved_is_the_same(tmp_path):
    assert saved(gamenight.resume(UNFINISHED), tmp_path) == json.loads(UNFINISHED.read_bytes())
    named = with_names(tmp_path)
    assert saved(gamenight.resume(named), tmp_path) == json.loads(named.read_bytes())


@pytest.mark.parametrize(
    ("seats", "by"), [(["strong", "greedy", "greedy"], "strong"), (None, None)]
)
def test_moves_after_a_change_of_player_are_the_new_players(tmp_path, seats, by):
    match = gamenight.resume(UNFINISHED)
    match.play(0, match.moves(0)[0])
    record = saved(match, tmp_path, seats)
    assert record["played_by"][0] == [{"by": "you", "moves": 25}, {"by": by, "moves": 1}]
    assert record["played_by"][1] == [{"by": "greedy", "moves": 25}]
    assert record["version"] == 2


def test_a_name_for_each_seat_is_demanded(tmp_path):
    with pytest.raises(gamenight.GamenightError, match="names: 1 are named for 3 players"):
        gamenight.resume(with_names(tmp_path, names=["Ann"]))


@pytest.mark.parametrize(
    "twin", ["Sam", "SAM", "S\u0430m", "Sa\u200bm", "S a m", "\uff33am", "Sám", "Sam\u3164"]
)
def test_names_that_look_alike_get_their_seats_numbers(twin):
    assert told_apart(["Sam", "Ann", twin]) == ["Sam (1)", "Ann", f"{twin} (3)"]


def test_a_typed_number_makes_no_new_twin():
    assert told_apart(["Sam", "Sam", "Sam (1)"]) == ["Sam (1) (1)", "Sam (2)", "Sam (1) (3)"]


def test_names_that_differ_are_left_alone():
    names = ["Ann", "Anna", "🦕", "🦖", "美咲", "Аня"]
    assert told_apart(names) == names


@pytest.mark.parametrize("blank", ["\u200b", " \u2060 ", "\u3164", "\u2800", "\ufe0f", "\u00ad"])
def test_a_name_that_cannot_be_seen_is_no_name(blank):
    assert visible(blank) == ""
