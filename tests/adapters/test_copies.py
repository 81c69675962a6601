"""Copies and pickles of environments and of OpenSpiel's games, states and bots."""

import copy
import pickle
import shutil
from itertools import islice

import gymnasium
import numpy as np
import pyspiel
import pytest
from pettingzoo.utils import turn_based_aec_to_parallel

import gamenight
import gamenight.adapters.gymnasium  # noqa: F401
from gamenight.adapters import openspiel
from gamenight.adapters.pettingzoo import env, raw_env
from tests.adapters.streams import gymnasium_id
from tests.helpers import (
    FIXTURES,
    GAMES,
    SMALL_PREPPERS,
    edited,
    every_way_to_copy,
    history,
    pickled,
    played,
    python,
)

pytestmark = pytest.mark.slow
every_deep_way = pytest.mark.parametrize("copied", [copy.deepcopy, pickled])


def aec_steps(aec, steps):
    """What the agents see in so many steps, going on into further matches."""
    seen = []
    for _ in range(steps):
        if not aec.agents:
            aec.reset()
        observation, reward, is_over, is_cut_short, _ = aec.last()
        seen.append((aec.agent_selection, observation["observation"].tobytes(), reward, is_over))
        aec.step(None if is_over or is_cut_short else observation["action_mask"].argmax())
    return seen


def solo_steps(solo, steps):
    seen = []
    for _ in range(steps):
        observation, reward, is_over, is_cut_short, _ = solo.step(
            solo.unwrapped.action_masks().argmax()
        )
        seen.append((observation.tobytes(), reward, is_over, is_cut_short))
        if is_over or is_cut_short:
            solo.reset()
    return seen


def plays_on_alone(original, copied, steps_of):
    original.reset(seed=1)
    steps_of(original, 3)
    view, twin = original.unwrapped.match.view(0), copied(original)
    assert twin.unwrapped.match.view(0) == view
    seen = steps_of(twin, 30)
    assert original.unwrapped.match.view(0) == view
    assert steps_of(original, 30) == seen
    assert history(twin.unwrapped.match) == history(original.unwrapped.match)


@every_way_to_copy
@pytest.mark.parametrize("make", [env, raw_env])
@pytest.mark.parametrize("name", GAMES)
def test_pettingzoo_plays_on_from_a_copy(name, make, copied):
    plays_on_alone(make(name, max_moves=15), copied, aec_steps)


@every_way_to_copy
@pytest.mark.parametrize("name", GAMES)
def test_gymnasium_plays_on_from_a_copy_and_so_do_its_bots(name, copied):
    solo = gymnasium.make(gymnasium_id(name), bots="random", max_moves=40)
    plays_on_alone(solo.unwrapped, copied, solo_steps)


@every_deep_way
def test_gymnasiums_wrappers_are_copied_with_it(copied):
    solo = gymnasium.make("gamenight/preppers-v0", max_episode_steps=7)
    plays_on_alone(gymnasium.wrappers.RecordEpisodeStatistics(solo), copied, solo_steps)


@every_deep_way
def test_pettingzoos_parallel_wrapper_is_copied_with_it(copied):
    def steps_of(parallel, steps):
        seen = []
        for _ in range(steps):
            agent = parallel.unwrapped.agent_selection
            action = parallel.unwrapped.observe(agent)["action_mask"].argmax()
            seen.append(parallel.step({agent: action})[0][agent]["observation"].tobytes())
        return seen

    plays_on_alone(turn_based_aec_to_parallel(env("draftosaurus")), copied, steps_of)


@pytest.mark.parametrize(
    "make", [lambda: env("draftosaurus"), lambda: gymnasium.make("gamenight/draftosaurus-v0")]
)
def test_copies_of_an_environment_that_was_never_reset_deal_differently(make):
    new = make()
    one, other = pickled(new), pickled(new)
    one.reset()
    other.reset()
    assert history(one.unwrapped.match) != history(other.unwrapped.match)


def test_a_copy_of_an_environments_match_is_played_without_touching_it():
    aec = raw_env("preppers")
    aec.reset(seed=1)
    view = aec.match.view(0)
    assert played(aec.match.copy()).over
    assert aec.match.view(0) == view


def test_environments_play_on_in_another_process_with_their_pack_gone(tmp_path):
    pack = shutil.copy(SMALL_PREPPERS, tmp_path / "mine.toml")
    aec, solo = env("preppers", 2, pack), gymnasium.make("gamenight/preppers-v0", pack=pack)
    for each in (aec, solo):
        each.reset(seed=1)
    (tmp_path / "sent").write_bytes(pickle.dumps([aec, solo]))
    pack.unlink()
    script = """
import pickle, sys
aec, solo = pickle.load(open(sys.argv[1], "rb"))
aec.step(aec.last()[0]["action_mask"].argmax())
mask = solo.unwrapped.action_masks()
print(aec.last()[0]["observation"].tolist(), solo.step(mask.argmax())[0].tolist())"""
    aec_steps(aec, 1)
    seen = aec.last()[0]["observation"], solo.step(solo.unwrapped.action_masks().argmax())[0]
    assert python("-c", script, tmp_path / "sent") == f"{seen[0].tolist()} {seen[1].tolist()}\n"


def through_its_text(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


def with_the_oldest_protocol(state):
    return pickle.loads(pickle.dumps(state, 0))


every_way_to_copy_a_state = pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, pickled, with_the_oldest_protocol, through_its_text]
)


def positions(state):
    while not state.is_terminal():
        yield str(state), state.history(), state.observation_tensor(0)
        state.apply_action(state.legal_actions()[0])
    yield state.returns()


def is_copied_whole(state, copied):
    before, twin = str(state), copied(state)
    assert twin.get_game() == state.get_game()
    assert twin.num_distinct_actions() == state.num_distinct_actions()
    later = list(islice(positions(twin), 20))
    assert str(state) == before
    assert list(islice(positions(state), 20)) == later


@every_way_to_copy_a_state
@pytest.mark.parametrize("name", GAMES)
def test_a_state_for_a_seat_is_copied_with_its_own_pack(name, copied, tmp_path):
    pack = shutil.copy(FIXTURES / "packs" / f"{name}-small.toml", tmp_path / "mine.toml")
    match = gamenight.load(name, pack=pack).start(1)
    pack.unlink()
    state = openspiel.state_for(match.seat(match.waiting[0]), seed=1)
    assert copied(state).get_game().ours.pack == match.game.pack
    is_copied_whole(state, copied)


@every_way_to_copy_a_state
@pytest.mark.parametrize("file", ["a.toml", "a,b.toml", "a=(b.toml", "c (2)", "12", "true", "é#\n"])
def test_a_state_is_copied_whatever_its_pack_is_called_and_after_it_changes(
    file, copied, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SMALL_PREPPERS, file)
    state = pyspiel.load_game("gamenight_preppers", {"pack": file}).new_initial_state()
    state.apply_action(state.legal_actions()[-1])
    (tmp_path / file).write_text(gamenight.load("preppers").shipped_pack_text(), encoding="utf-8")
    assert copied(state).num_distinct_actions() == 15
    is_copied_whole(state, copied)


def test_a_state_for_a_seat_is_sent_to_another_process_with_its_pack(tmp_path):
    state = openspiel.state_for(gamenight.load("preppers", pack=SMALL_PREPPERS).start(1).seat(0))
    (tmp_path / "sent").write_bytes(pickle.dumps(state))
    script = """
import pickle, sys
state = pickle.load(open(sys.argv[1], "rb"))
print(state.num_distinct_actions(), state)"""
    assert python("-c", script, tmp_path / "sent") == f"15 {state}\n"


def test_a_games_parameters_load_it_again_or_are_changed_to_load_another(tmp_path):
    def load(parameters):
        return pyspiel.load_game("gamenight_preppers", parameters)

    shipped = "gamenight_preppers(cards=9,open_stockpiles=False,pack=,players=2)"
    assert str(load({"players": 2, "cards": 9})) == shipped
    game = load({"pack": str(SMALL_PREPPERS)})
    parameters = game.get_parameters()
    assert (parameters["pack"], load(parameters)) == (str(SMALL_PREPPERS), game)
    other = edited(SMALL_PREPPERS, tmp_path, (game.ours.pack.name, "Another"))
    assert load(parameters | {"pack": str(other)}).ours.pack.name == "Another"
    with pytest.raises(gamenight.GamenightError, match="packed_setup: it is damaged or cut short"):
        load(parameters | {"packed_setup": parameters["packed_setup"][:-9]})


@every_way_to_copy
def test_a_copy_of_a_bot_in_openspiel_chooses_alike_in_this_game_and_the_next(copied):
    def choices(bot):
        now = [bot.step(state) for _ in range(9)]
        bot.restart()
        return now + [bot.step(state) for _ in range(9)]

    state = openspiel.state_for(gamenight.load("draftosaurus").start(1).seat(0))
    bot = openspiel.bot("random")
    bot.restart()
    bot.step(state)
    twin = copied(bot)
    assert choices(twin) == choices(bot)


@every_way_to_copy
def test_a_copy_of_an_observer_fills_its_own_tensor_and_its_parts(copied):
    state = openspiel.state_for(gamenight.load("preppers").start(1).seat(0))
    observer = state.get_game().make_py_observer()
    twin = copied(observer)
    twin.set_from(state, 0)
    parts = np.concatenate([part.ravel() for part in twin.dict.values()])
    assert parts.tolist() == state.observation_tensor(0)
    assert not observer.tensor.any()
