import pickle
import random
from itertools import pairwise

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts, outcome_sampling_mccfr

import gamenight
from gamenight.adapters import openspiel
from tests.adapters.setups import every_setup
from tests.contract.setups import twins
from tests.helpers import history, play_on, played, python

pytestmark = pytest.mark.slow


def load(name, **options):
    return pyspiel.load_game(f"gamenight_{name.replace('-', '_')}", options)


def by_name(state, name):
    (action,) = [each for each in state.legal_actions() if state.action_to_string(each) == name]
    state.apply_action(action)


def following(game, match):
    """The state that the same moves and draws lead to."""
    state = game.new_initial_state()
    for _, move, outcomes in history(match):
        for name in [move] * bool(move) + outcomes:
            by_name(state, name)
    return state


def through(game, seed, choose=None):
    """Each decision of a game, and its end."""
    state, lots = game.new_initial_state(), random.Random(seed)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(lots.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            yield state
            state.apply_action(choose(state) if choose else lots.choice(state.legal_actions()))
    yield state


def sampler(seed):
    return pyspiel.UniformProbabilitySampler(seed, 0, 1)


@every_setup
def test_openspiel_accepts_it(name, options):
    pyspiel.random_sim_test(load(name, **options), num_sims=1, serialize=True, verbose=False)


@every_setup
def test_it_plays_the_same_game_as_a_match(name, options):
    match = played(gamenight.load(name, **options).start(4), "greedy")
    state, players = following(load(name, **options), match), match.game.players
    assert state.is_terminal()
    assert [seat for seat in range(players) if state.returns()[seat] > 0] == match.result.winners
    assert match.game.cooperative or sum(state.returns()) == pytest.approx(0)
    assert state.observation_tensor(0) == match.seat(0).tensor().tolist()


def test_a_chance_node_has_the_weights_of_its_pile():
    state = load("draftosaurus", players=3).new_initial_state()
    by_name(state, "trex")
    chances = {state.action_to_string(kind): chance for kind, chance in state.chance_outcomes()}
    assert (len(chances), chances["trex"], chances["triceratops"]) == (6, 5 / 35, 6 / 35)


def test_an_illegal_action_changes_nothing():
    start = load("preppers").new_initial_state()
    for state in (start, next(through(load("preppers"), 1))):
        before = state.history(), str(state)
        with pytest.raises(gamenight.IllegalMove):
            state.apply_action(84)
        assert (state.history(), str(state)) == before


@pytest.mark.parametrize(
    ("name", "options"), [("survival-park", {}), ("draftosaurus", {"players": 3, "aviary": "a"})]
)
class TestSecrets:
    def test_two_worlds_have_one_information_state_and_are_resampled_alike(self, name, options):
        game, compared = load(name, **options), 0
        for match, twin, seat in twins(gamenight.load(name, **options), 1, iter):
            if seat is None or match.view(None)["step"] > 12:
                continue
            one, other = following(game, match), following(game, twin)
            assert one.history() != other.history()
            assert one.information_state_string(seat) == other.information_state_string(seat)
            assert one.observation_string(seat) == other.observation_string(seat)
            assert one.information_state_tensor(seat) == other.information_state_tensor(seat)
            worlds = [each.resample_from_infostate(seat, sampler(1)) for each in (one, other)]
            for anybody in range(game.num_players()):
                assert len({each.information_state_string(anybody) for each in worlds}) == 1
            assert worlds[0].history() == worlds[1].history()
            compared += 1
        assert compared > 3

    def test_a_resampled_world_keeps_what_the_seat_knows(self, name, options):
        for state in through(load(name, **options), 2):
            for seat in range(state.num_players()):
                world = pickle.loads(pickle.dumps(state.resample_from_infostate(seat, sampler(2))))
                assert world.information_state_string(seat) == state.information_state_string(seat)
                assert world.current_player() == state.current_player()
                assert world.legal_actions(seat) == state.legal_actions(seat)

    def test_its_own_is_mcts_plays(self, name, options):
        game, lots = load(name, **options), np.random.RandomState(1)
        bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, lots), 2, 8, random_state=lots)
        *_, end = through(game, 1, bot.step)
        assert max(end.returns()) >= 0


def test_resampled_worlds_vary():
    state = next(through(load("draftosaurus"), 1))
    worlds = [state.resample_from_infostate(0, sampler(seed)) for seed in range(20)]
    assert len({world.observation_string(1) for world in worlds}) > 10


def test_an_information_state_forgets_nothing():
    seen = [state.information_state_string(1) for state in through(load("draftosaurus"), 3)]
    assert all(later.startswith(earlier) for earlier, later in pairwise(seen))
    assert seen[-1].count("\n> ") == 12


@pytest.mark.parametrize(("name", "options"), [("preppers", {"cards": 9}), ("drop-bears", {})])
def test_its_own_mcts_plays_the_games_with_no_secrets(name, options):
    game, lots = load(name, **options), np.random.RandomState(1)
    assert game.get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION
    bot = mcts.MCTSBot(game, 2, 3, mcts.RandomRolloutEvaluator(1, lots), random_state=lots)
    state = next(through(game, 1))
    assert bot.step(state) in state.legal_actions()


def test_its_learning_tools_run():
    game = load("draftosaurus", players=2)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    solver.iteration()
    state = next(through(game, 1))
    policy = solver.average_policy().action_probabilities(state)
    assert sorted(policy) == state.legal_actions()
    assert sum(policy.values()) == pytest.approx(1)
    learning = rl_environment.Environment(game)
    step = learning.reset()
    while not step.last():
        step = learning.step([step.observations["legal_actions"][step.current_player()][0]])
    assert sum(step.rewards) == 0


def test_our_bots_play_there():
    game, bots = (
        load("draftosaurus", players=2),
        [openspiel.bot(n, 1) for n in ("greedy", "random")],
    )
    assert pyspiel.evaluate_bots(game.new_initial_state(), bots, 1) == [1, -1]


def test_an_agent_of_theirs_is_given_a_state_for_its_seat():
    game = load("draftosaurus", players=3, marina="a")
    for match in play_on(gamenight.load("draftosaurus", 3, marina="a").start(1), moves=8):
        seat = match.waiting[-1]
        state = openspiel.state_for(match.seat(seat))
        assert state.current_player() == seat
        assert [state.action_to_string(move) for move in state.legal_actions()] == match.moves(seat)
        truth = following(game, match)
        assert state.information_state_string(seat) == truth.information_state_string(seat)


def test_a_game_and_a_state_are_sent_to_another_process(tmp_path):
    state = next(through(load("preppers", players=4, cards=9), 1))
    (tmp_path / "sent").write_bytes(pickle.dumps([state.get_game(), state]))
    script = "import pickle, sys; print(*pickle.load(open(sys.argv[1], 'rb')), sep='\\n')"
    assert python("-c", script, tmp_path / "sent") == f"{state.get_game()}\n{state}\n"
