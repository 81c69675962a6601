"""What holds for every game, at every player count and with every option."""

import json
import os
import random
from collections import Counter

import pytest

import gamenight
from gamenight.engine import state as core
from gamenight.engine.chance import RandomChance
from gamenight.engine.registry import game_ids
from gamenight.engine.text import slug
from gamenight.engine.view import build_view
from tests.contract.kits import KITS
from tests.contract.setups import KINDS, SETUPS, layout, tried, twins
from tests.digest import digest
from tests.helpers import QUICK_BOTS, SOURCE, history, on_screen, play_on, played, python, state_of
from tests.pages import drawn


@pytest.fixture
def bot(seed):
    return random.Random(seed).choice(["random", "greedy"])


def pieces(game, state):
    return Counter(piece for zone in layout(game, state).values() for piece in zone)


def everyone(game):
    return [None, *range(game.players)]


def views(match):
    return [match.view(seat) for seat in everyone(match.game)]


@pytest.mark.parametrize("name", KINDS)
def test_the_suite_plays_every_option(name):
    played_with = {option for setup in SETUPS if setup.name == name for option in setup.options}
    assert played_with - {"pack"} == set(KINDS[name].options_form.model_fields)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_move_names_are_distinct_however_they_are_typed(game):
    assert len({slug(name) for name in game.move_names}) == game.move_count


@tried(12)
def test_pieces_are_conserved_and_an_unfinished_game_has_a_move(game, seed):
    match, lots = game.start(seed), random.Random(seed)
    box = pieces(game, game.unplayed)
    for _ in range(game.longest_game):
        assert pieces(game, state_of(match)) == box
        for seat in range(game.players):
            moves = match.moves(seat)
            assert bool(moves) == (seat in match.waiting)
            assert len(set(moves)) == len(moves)
        if match.over:
            break
        assert match.result is None
        seat = lots.choice(match.waiting)
        match.play(seat, lots.choice(match.moves(seat)))
    assert match.over or game.options.get("difficulty") == "easy"
    if match.over:
        assert len(match.result.scores) == game.players
        assert set(match.result.winners) <= set(range(game.players))


@tried(3)
def test_an_illegal_move_is_explained_and_changes_nothing(game, seed, bot, now_and_then):
    match = game.start(seed)
    for _ in now_and_then(play_on(match, bot, seed)):
        before = views(match), layout(game, state_of(match))
        for seat in range(game.players):
            tried = game.move_names if seat in match.waiting else game.move_names[:1]
            for move in {*tried, "dance", ""} - set(match.moves(seat)):
                with pytest.raises(gamenight.IllegalMove, match=r"\w.*[.?]$"):
                    match.play(seat, move)
        assert (views(match), layout(game, state_of(match))) == before
    assert history(match) == history(played(game.start(seed), bot, seed))


@tried(3)
def test_a_copy_is_equal_and_independent(game, seed, bot, now_and_then):
    def described(state):
        return layout(game, state), [build_view(game, state, [], s, []) for s in everyone(game)]

    for match in now_and_then(play_on(game.start(seed), bot, seed)):
        state = state_of(match)
        before, told, copy = described(state), views(match), state.copy()
        assert described(copy) == before
        if not match.over:
            seat = match.waiting[0]
            copy.apply(seat, game.move_numbers[match.moves(seat)[0]], RandomChance(seed))
        assert described(state) == before
        assert views(match) == told


@tried(1)
def test_a_record_resumes_to_the_same_view_at_every_step(game, seed, setup, now_and_then, tmp_path):
    path, positions = tmp_path / "game.json", play_on(game.start(seed), "greedy", seed)
    for step, match in enumerate(now_and_then(positions) if setup.is_brief() else positions):
        match.save(path)
        resumed = gamenight.resume(path)
        for seat in {*match.waiting, everyone(game)[step % (game.players + 1)]}:
            assert resumed.view(seat) == match.view(seat)
        assert layout(game, state_of(resumed)) == layout(game, state_of(match))
    assert resumed.result == match.result


@tried(3)
def test_undo_is_offered_exactly_when_it_works_and_restores_everything(game, seed, bot):
    match, player = game.start(seed), gamenight.bot(bot, seed)
    for _ in range(game.longest_game):
        if match.over:
            break
        seat = match.waiting[0]
        move, before = player.choose(match.seat(seat)), match.view(seat)
        match.play(seat, move)
        after = match.view(seat)
        if after["can_undo"]:
            assert history(match)[-1][2] == []
            match.undo(seat)
            assert match.view(seat) == before
            match.play(seat, move)
        else:
            with pytest.raises(gamenight.IllegalMove):
                match.undo(seat)
        assert match.view(seat) == after


@tried(1)
def test_views_are_plain_json_and_draw_whole_in_80_columns(game, seed, now_and_then):
    for match in now_and_then(play_on(game.start(seed), "greedy", seed)):
        for seat in {None, 0, *match.waiting}:
            view = match.view(seat)
            assert json.loads(json.dumps(view)) == view
            assert view["prompt"]
            assert all(move["label"] for move in view["moves"])
            assert [m["name"] for m in view["moves"]] == ([] if seat is None else match.moves(seat))
            text = on_screen(game, view)
            assert max(map(len, text.splitlines())) <= 80
            assert "\N{HORIZONTAL ELLIPSIS}" not in text


@tried(2)
def test_two_worlds_look_the_same_to_a_seat_that_cannot_tell_them_apart(game, seed, now_and_then):
    compared = 0
    for match, twin, seat in twins(game, seed, now_and_then):
        compared += 1
        assert json.dumps(twin.view(seat)) == json.dumps(match.view(seat))
        if compared % 4 == 1:
            assert on_screen(game, twin.view(seat)) == on_screen(game, match.view(seat))
            assert drawn(game, twin.view(seat)) == drawn(game, match.view(seat))
        if seat in match.waiting and KITS[game.id].has_true_secrets:
            worlds = [each.seat(seat)._sample(RandomChance(seed)) for each in (match, twin)]
            assert layout(game, worlds[0]) == layout(game, worlds[1])
            for name in QUICK_BOTS:
                moves = {gamenight.bot(name, seed).choose(m.seat(seat)) for m in (match, twin)}
                assert len(moves) == 1
    # The small Preppers pack shows every kind of card too soon to have a twin for a large table.
    # Drop Bears has no secrets.
    assert (
        compared
        or game.id == "drop-bears"
        or game.options.get("open_stockpiles")
        or game.pack.name == "Weekend drill"
    )


@tried(3)
def test_samples_vary_conserve_the_pieces_and_keep_the_view(game, seed, now_and_then):
    chance, kit = RandomChance(seed), KITS[game.id]
    for match in now_and_then(play_on(game.start(seed), "random", seed)):
        for seat in match.waiting:
            worlds = [match.seat(seat)._sample(chance) for _ in range(30)]
            assert all(pieces(game, world) == pieces(game, state_of(match)) for world in worlds)
            for world in worlds[:3]:
                view = build_view(game, world, match._table.steps, seat, match.moves(seat))
                assert view == match.view(seat)
            layouts = {repr(layout(game, world)) for world in worlds}
            if kit.has_true_secrets and kit.twin(match, seat):
                assert len(layouts) > 1
            else:  # all that the seat has seen or can deduce is kept
                assert layouts == {repr(layout(game, state_of(match)))}


@tried(3)
def test_thinking_never_changes_the_deal(game, seed):
    quiet = played(game.start(seed), "random", seed)
    busy = game.start(seed)
    for step, (seat, move, _) in enumerate(history(quiet)[1:]):
        for name in QUICK_BOTS if step % 10 == 0 else ["greedy"]:
            gamenight.bot(name).choose(busy.seat(seat))
        busy.play(seat, move)
    assert history(busy) == history(quiet)


@pytest.mark.parametrize("name", game_ids())
def test_a_hundred_unseeded_matches_all_differ(name):
    game = gamenight.load(name)
    assert len({repr(history(played(game.start(), "greedy"))) for _ in range(100)}) == 100


def test_compiled_and_interpreted_runs_agree():
    if core.__file__.endswith(".py"):
        assert not os.environ.get("CI"), "CI must test the compiled core"
        pytest.skip("the core is not compiled here, so there is nothing to compare")
    interpreted = {"PYTHONPATH": str(SOURCE), "PYTHONDONTWRITEBYTECODE": "1"}
    assert "(interpreted)" in python("-m", "gamenight", "--version", **interpreted)
    assert python("-m", "tests.digest", **interpreted).splitlines() == list(digest())
