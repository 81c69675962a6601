import json
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import gamenight
import gamenight.adapters.gymnasium  # noqa: F401
from gamenight.adapters.pettingzoo import env, raw_env
from tests.adapters.setups import every_setup
from tests.adapters.streams import STILL_V0, gymnasium_id, streams
from tests.helpers import FIXTURES, GAMES, history, python

pytestmark = pytest.mark.slow


def any_legal(mask, lots):
    return lots.choice(np.flatnonzero(mask).tolist())


def episode(aec, seed=None):
    """Each agent's last reward, whether it ended and whether it was cut short."""
    lots, ends = random.Random(0), {}
    aec.reset(seed=seed)
    for agent in aec.agent_iter():
        observation, reward, is_over, is_cut_short, _ = aec.last()
        if is_over or is_cut_short:
            ends[agent] = reward, is_over, is_cut_short
        else:
            assert reward == 0
        aec.step(None if agent in ends else any_legal(observation["action_mask"], lots))
    return [ends[agent] for agent in aec.possible_agents]


def solo_episode(seat_env, seed):
    lots, (_, info) = random.Random(0), seat_env.reset(seed=seed)
    while True:
        assert (info["action_mask"] == seat_env.get_wrapper_attr("action_masks")()).all()
        _, reward, is_over, is_cut_short, info = seat_env.step(any_legal(info["action_mask"], lots))
        if is_over or is_cut_short:
            return reward, is_over, is_cut_short, info


# The second is said of a finished game.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@every_setup
def test_pettingzoo_accepts_it(name, options):
    api_test(env(name, **options), num_cycles=150)
    seed_test(lambda: env(name, **options), num_cycles=150)


@every_setup
def test_gymnasium_accepts_it(name, options):
    check_env(gymnasium.make(gymnasium_id(name), **options).unwrapped)


@every_setup
def test_a_seed_deals_as_in_the_api_and_the_rewards_are_the_result(name, options):
    wins, scores = raw_env(name, **options), raw_env(name, **options, reward="score")
    ends = episode(wins, seed=3)
    match = gamenight.load(name, **options).start(3)
    for seat, move, _ in history(wins.match)[1:]:
        match.play(seat, move)
    assert history(match) == history(wins.match)
    winners = match.result.winners
    share = 1 if match.game.cooperative else 1 / len(winners)
    assert ends == [(share * (seat in winners), True, False) for seat in range(match.game.players)]
    assert [reward for reward, _, _ in episode(scores, seed=3)] == match.result.scores


def test_a_seed_settles_the_episodes_after_it_and_they_differ():
    def deals():
        aec = raw_env("draftosaurus")
        return [(aec.reset(seed), history(aec.match))[1] for seed in (9, None, None)]

    first, second, third = deals()
    assert deals() == [first, second, third]
    assert first != second != third


@pytest.mark.parametrize("name", STILL_V0)
def test_a_seed_gives_the_games_that_it_gave_in_the_first_release(name):
    released = json.loads((FIXTURES / "streams" / "environments-0.1.0.json").read_bytes())
    assert streams(name) == released[name]


def test_only_drop_bears_has_left_its_first_version():
    names = [raw_env(name).metadata["name"].removeprefix("gamenight_") for name in GAMES]
    assert names == ["draftosaurus_v0", "drop_bears_v1", "preppers_v0", "survival_park_v0"]


@pytest.mark.filterwarnings("ignore:.*is out of date")
def test_asking_for_the_first_drop_bears_names_the_one_to_use():
    with pytest.raises(gymnasium.error.DeprecatedEnv, match="use `gamenight/drop-bears-v1`"):
        gymnasium.make("gamenight/drop-bears-v0")


def test_a_long_game_is_truncated():
    aec = env("preppers", 2, max_moves=5)
    assert episode(aec) == [(0, False, True)] * 2
    assert aec.unwrapped.match.view(None)["step"] == 5
    assert solo_episode(gymnasium.make("gamenight/preppers-v0", max_moves=5), 1)[:3] == (0, 0, 1)


def test_only_the_agent_that_is_asked_has_moves_in_its_mask():
    aec = raw_env("draftosaurus", 2)
    aec.reset(seed=1)
    legal = np.flatnonzero(aec.observe("player_0")["action_mask"])
    assert [aec.game.move_names[move] for move in legal] == aec.match.moves(0)
    assert not aec.observe("player_1")["action_mask"].any()


@pytest.mark.parametrize(
    "action",
    [84, np.array([84]), -1, 85, None, "take food 7", 1.0, [1], np.array([1.0]), np.array([1, 2])],
    ids=repr,
)
def test_an_action_that_is_masked_out_or_is_none(action):
    raw, solo = raw_env("preppers"), gymnasium.make("gamenight/preppers-v0").unwrapped
    raw.reset(seed=1)
    with pytest.raises(gamenight.IllegalMove):
        raw.step(action)
    assert raw.match.view(None)["step"] == 0
    solo.reset(seed=1)
    _, reward, is_over, is_cut_short, info = solo.step(action)
    assert (reward, is_over, is_cut_short, bool(info["illegal"])) == (-1, True, False, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        solo.step(0)


def test_the_wrapped_environment_ends_on_an_illegal_move():
    aec = env("preppers", 2)
    aec.reset(seed=1)
    aec.step(84)
    assert aec.rewards == {"player_0": -1, "player_1": 0}


def test_one_seat_plays_among_the_bots_that_are_named():
    solo = gymnasium.make(
        "gamenight/preppers-v0", seat=1, bots=["greedy", "random"], reward="score"
    )
    reward, is_over, _, info = solo_episode(solo, 2)
    result = solo.unwrapped.match.result
    assert (reward, info["score"], is_over) == (result.scores[1], result.scores[1], True)
    assert (result.winners, info["is_success"]) == ([0], False)
    solo_episode(solo, 2)
    assert solo.unwrapped.match.result == result


def test_a_table_is_rendered_as_text_for_one_seat(capsys):
    aec = env("draftosaurus", 2, render_mode="ansi")
    aec.reset(seed=1)
    assert aec.unwrapped.match.view(0)["prompt"] in aec.render()
    gymnasium.make("gamenight/survival-park-v0", render_mode="human").reset(seed=1)
    assert "is in your way" in capsys.readouterr().out


def test_an_environment_is_sent_to_other_processes():
    sent = pickle.loads(pickle.dumps(raw_env("draftosaurus", 3, marina="a", max_moves=4)))
    assert (sent.game.options["marina"], episode(sent)) == ("a", [(0, False, True)] * 3)
    seated = gymnasium.make("gamenight/preppers-v0", bots=["random"], seat=1, cards=12)
    sent = pickle.loads(pickle.dumps(seated))
    assert np.array_equal(sent.reset(seed=1)[0], seated.reset(seed=1)[0])
    script = (
        "import gymnasium; many = gymnasium.make_vec("
        "'gamenight.adapters.gymnasium:gamenight/preppers-v0', 2, 'async', {'context': 'spawn'})\n"
        "print(many.reset(seed=1)[1]['action_mask'].shape); many.close()"
    )
    assert python("-c", script).strip() == "(2, 85)"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reward": "scor"}, 'unknown reward "scor". Did you mean "score"?'),
        ({"render_mode": "rgb"}, 'unknown render_mode "rgb"'),
        ({"max_moves": 0}, "max_moves is 0. Give a whole number above 0."),
        ({"seat": 3}, "there is no seat 3. Use 0, 1 or 2."),
        ({"bots": "gredy"}, 'Did you mean "greedy"?'),
        ({"bots": ["greedy"], "players": 3}, "bots: 1 named for 2 other seats."),
        ({"card": 9}, 'unknown option "card"'),
    ],
)
@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
def test_bad_settings_are_refused(options, message):
    with pytest.raises(gamenight.GamenightError) as refusal:
        gymnasium.make("gamenight/preppers-v0", **options)
    assert message in str(refusal.value)


def test_a_missing_extra_is_named_on_import():
    script = (
        "import gamenight.common.extras; gamenight.common.extras.find_spec = lambda name: None\n"
        "try: gamenight.adapters.pettingzoo\n"
        "except ImportError as error: print(error)"
    )
    assert 'pip install ".[rl]"' in python("-c", script)


def test_an_episode_is_saved_like_any_match_and_takes_nothing_back(tmp_path):
    aec = raw_env("draftosaurus", 2)
    episode(aec, seed=1)
    aec.match.save(tmp_path / "episode.json")
    assert gamenight.resume(tmp_path / "episode.json").result == aec.match.result
    aec.reset()
    aec.step(any_legal(aec.last()[0]["action_mask"], random.Random(0)))
    assert not aec.match.view(0)["can_undo"]
    with pytest.raises(gamenight.IllegalMove, match="cannot be undone"):
        aec.match.undo(0)


@pytest.mark.parametrize("shape", [(), (1,), (1, 1)])
def test_an_array_of_one_number_is_that_action(shape):
    solo, raw = gymnasium.make("gamenight/preppers-v0"), raw_env("preppers")
    action = solo.reset(seed=1)[1]["action_mask"].argmax()
    raw.reset(seed=1)
    raw.step(np.full(shape, action))
    assert solo.step(np.full(shape, action))[1:4] == (0, False, False)
    for match in (solo.unwrapped.match, raw.match):
        assert history(match)[1][1] == match.game.move_names[action]


@pytest.mark.parametrize("max_moves", range(1, 8))
@pytest.mark.parametrize("name", ["preppers", "draftosaurus", "drop-bears"])
def test_a_truncated_episode_ends_at_a_decision_of_the_seat(name, max_moves):
    solo = gymnasium.make(gymnasium_id(name), seat=1, max_moves=max_moves)
    reward, is_over, is_cut_short, info = solo_episode(solo, 1)
    assert (reward, is_over, is_cut_short) == (0, False, True)
    legal = [solo.unwrapped.game.move_names[move] for move in np.flatnonzero(info["action_mask"])]
    assert legal == solo.unwrapped.match.moves(1) != []


def test_np_random_settles_the_deal_and_the_bots():
    solo = gymnasium.make("gamenight/preppers-v0", bots="random", cards=12)

    def game_from(seed):
        solo.np_random = np.random.default_rng(seed)
        solo_episode(solo, None)
        return history(solo.unwrapped.match)

    assert game_from(1) == game_from(1) != game_from(2)


@pytest.mark.parametrize("name", ["survival-park", "draftosaurus"])
def test_np_random_settles_the_rest_of_a_game_that_has_begun(name):
    def game_from(seed):
        solo, is_over = gymnasium.make(gymnasium_id(name), bots="random"), False
        solo.reset(seed=1)
        solo.np_random = np.random.default_rng(seed)
        while not is_over:
            is_over = solo.step(solo.unwrapped.action_masks().argmax())[2]
        return history(solo.unwrapped.match)

    one, again, other = game_from(1), game_from(1), game_from(2)
    assert one == again != other
    assert one[0] == other[0]


def test_np_random_is_obeyed_after_a_seed_and_a_seed_after_np_random():
    solo = gymnasium.make("gamenight/draftosaurus-v0")

    def deal(seed=None):
        return solo.reset(seed=seed)[0].tobytes()

    seeded = deal(7), deal()
    solo.np_random = own = np.random.default_rng(1)
    before, first, second = own.bit_generator.state, deal(), deal()
    own.bit_generator.state = before
    assert deal() == first != second
    assert (deal(7), deal()) == seeded


def test_make_adds_gymnasiums_usual_wrappers():
    solo = gymnasium.make("gamenight/preppers-v0")
    assert (solo.has_reset, solo.env.env) == (False, solo.unwrapped)


def test_gymnasium_asks_for_a_reset_first():
    solo = gymnasium.make("gamenight/preppers-v0", render_mode="ansi")
    for call in (solo.render, lambda: solo.step(0)):
        with pytest.raises(gymnasium.error.ResetNeeded):
            call()


@pytest.mark.parametrize("bots", [None, gamenight.bot("greedy")], ids=["none", "object"])
def test_bots_are_given_by_name(bots):
    with pytest.raises(gamenight.GamenightError, match="Give a bot's name"):
        gymnasium.make("gamenight/preppers-v0", bots=bots)
