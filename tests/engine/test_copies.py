"""Copies and pickles of matches, and of what is held beside them."""

import copy
import json
import pickle
import shutil

import pytest

import gamenight
from tests.helpers import (
    FIXTURES,
    GAMES,
    QUICK_BOTS,
    SMALL_BEARS,
    SMALL_DRAFTOSAURUS,
    SMALL_PREPPERS,
    SOURCE,
    every_way_to_copy,
    history,
    pickled,
    play_on,
    played,
    python,
)

SETUPS = {
    "draftosaurus": {"players": 3, "pack": SMALL_DRAFTOSAURUS, "aviary": "b"},
    "drop-bears": {"players": 2, "pack": SMALL_BEARS},
    "preppers": {"players": 2, "pack": SMALL_PREPPERS, "open_stockpiles": True},
    "survival-park": {"difficulty": "easy", "health": 11},
}
every_way_to_copy_a_match = pytest.mark.parametrize(
    "copied", [gamenight.Match.copy, copy.copy, copy.deepcopy, pickled]
)


def begun(name, moves=3):
    match = played(gamenight.load(name, **SETUPS[name]).start(2), moves=moves)
    assert not match.over
    return match


def all_of(match):
    views = [match.view(seat) for seat in (None, *range(match.game.players))]
    return views, match.record().model_dump()


@every_way_to_copy_a_match
@pytest.mark.parametrize("name", GAMES)
def test_a_copy_is_whole_and_independent_and_draws_the_same(name, copied):
    match = begun(name)
    before, twin, spare = all_of(match), copied(match), copied(match)
    assert all_of(twin) == before
    played(twin, moves=40)
    assert all_of(match) == before != all_of(twin)
    assert all_of(played(match, moves=40)) == all_of(twin)
    assert all_of(spare) == before


@every_way_to_copy_a_match
@pytest.mark.parametrize("name", GAMES)
def test_a_finished_match_is_copied_with_its_result(name, copied):
    match = gamenight.resume(FIXTURES / "records" / f"{name}-finished-v1.json")
    assert copied(match).result == match.result is not None


@every_way_to_copy_a_match
def test_a_copy_undoes_as_far_back_as_its_original_and_alone(copied):
    match = gamenight.load("draftosaurus", 4).start(1)
    earlier = [all_of(each) for each in play_on(match, moves=3)]
    twin = copied(match)
    for seat in (2, 1, 0):
        twin.undo(seat)
        assert all_of(twin) == earlier[seat]
    assert all_of(played(twin, seed=5, moves=2)) != earlier[2]
    assert all_of(match) == earlier[3]
    match.undo(2)
    assert all_of(match) == earlier[2]


@every_way_to_copy_a_match
def test_a_resumed_match_is_copied_with_who_played_it_and_its_fresh_draws(copied, tmp_path):
    record = json.loads((FIXTURES / "records" / "preppers-unfinished-v1.json").read_bytes())
    (tmp_path / "named.json").write_text(
        json.dumps(record | {"version": 2, "names": ["Ann", "", ""]}), encoding="utf-8"
    )
    match = gamenight.resume(tmp_path / "named.json")
    twin = played(copied(match), moves=6)
    assert all_of(twin) == all_of(played(match, moves=6))
    assert twin.record().names == ["Ann", "", ""]
    assert [spell.by for spell in twin.record().played_by[0]] == ["you", None]


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_a_pickle_holds_its_pack(tmp_path, protocol):
    pack = shutil.copy(SMALL_PREPPERS, tmp_path / "mine.toml")
    match = gamenight.load("preppers", 2, pack).start(1)
    sent = pickle.dumps(match, protocol)
    pack.unlink()
    assert all_of(pickle.loads(sent)) == all_of(match)


@every_way_to_copy
@pytest.mark.parametrize("name", GAMES)
def test_a_copy_of_a_game_deals_the_same_matches(name, copied):
    game = gamenight.load(name, **SETUPS[name])
    assert all_of(copied(game).start(1)) == all_of(game.start(1))


@every_way_to_copy
def test_a_copy_of_a_seat_stays_where_the_match_was(copied):
    match = begun("draftosaurus")
    seat, view = copied(match.seat(1)), match.view(1)
    played(match, moves=3)
    assert seat.view() == view != match.view(1)


@pytest.mark.parametrize("copied", [copy.deepcopy, pickled])
def test_a_seat_that_is_copied_with_its_match_follows_the_copy(copied):
    match = begun("preppers")
    seat, twin = copied([match.seat(1), match])
    played(twin, moves=2)
    assert seat.view() == twin.view(1) != match.view(1)


@every_way_to_copy
@pytest.mark.parametrize("name", QUICK_BOTS)
def test_a_copy_of_a_bot_makes_the_choices_that_the_bot_would(name, copied):
    seat, bot = gamenight.load("draftosaurus", 2).start(1).seat(0), gamenight.bot(name)
    bot.choose(seat)
    twin = copied(bot)
    assert [twin.choose(seat) for _ in range(6)] == [bot.choose(seat) for _ in range(6)]
    for each in (bot, twin):
        each.begin(7)
    assert pickle.dumps(twin) == pickle.dumps(bot)


PLAY_ON = """
import pickle, sys
pairs = pickle.load(open(sys.argv[1], "rb"))
for match, bot in pairs:
    while not match.over and match.view(None)["step"] < 30:
        match.play(match.waiting[0], bot.choose(match.seat(match.waiting[0])))
pickle.dump(pairs, open(sys.argv[1], "wb"))
"""


@pytest.mark.slow
def test_matches_and_bots_play_on_in_an_interpreted_process_and_come_back(tmp_path):
    pairs, file = [(begun(name), gamenight.bot("casual")) for name in GAMES], tmp_path / "sent"
    file.write_bytes(pickle.dumps(pairs))
    python("-c", PLAY_ON, file, PYTHONPATH=str(SOURCE))
    for (match, bot), (back, _) in zip(pairs, pickle.loads(file.read_bytes()), strict=True):
        while not match.over and len(history(match)) <= 30:
            match.play(match.waiting[0], bot.choose(match.seat(match.waiting[0])))
        assert all_of(played(back, moves=5)) == all_of(played(match, moves=5))
