"""Hints and reviews."""

from statistics import fmean, stdev

import pytest

import gamenight
from gamenight.bots import hints
from gamenight.bots.hints import hint_for, percent
from gamenight.bots.review import review
from gamenight.lab.simulate import simulate
from tests.bots.toys import AllAlike, CallIt, ToyGame
from tests.contract.setups import twins
from tests.games.preppers.rules.test_rules import drill, take
from tests.games.survival_park.islands import CHAIN, game_on
from tests.helpers import GAMES, SMALL_BEARS, SMALL_PARK, history, played

pytestmark = pytest.mark.slow


def hint(match, seat=0):
    return hint_for(match.game, match.seat(seat))


def reviewed(match, seats=(0,)):
    return review(match.game, match.history(), list(seats))


def hasty(game, sims=40):
    game.guide.usual_sims = sims
    return game


def solved_park(**options):
    game = gamenight.load("survival-park", pack=SMALL_PARK, **options)
    game.solver.solve()
    return game


def test_a_hint_is_estimated_until_the_pack_is_solved_and_then_exact():
    match = gamenight.load("survival-park", pack=SMALL_PARK, health=4).start(1)
    before = hint(match)
    assert (before.is_exact, before.wants_solving) == (False, True)
    assert "Estimated" in before.basis()
    assert all(each.interval[0] < each.win_chance < each.interval[1] for each in before.options)
    match.game.solver.solve()
    after = hint(match)
    assert (after.is_exact, after.wants_solving) == (True, False)
    chances = sorted(match.game.solver.chances(match.state).values(), reverse=True)
    assert [option.win_chance for option in after.options] == chances[:3]
    assert after.options[0].move == gamenight.bot("perfect").choose(match.seat(0))


def test_a_pack_too_large_to_solve_gets_estimates_and_says_why():
    match = hasty(game_on(CHAIN)).start(1)
    for found in (hint(match), reviewed(played(match, moves=3))):
        assert not found.is_exact
        assert "too large to solve" in found.basis()
    assert not hint(match).wants_solving


def test_an_estimate_is_true_within_its_noise():
    game, sims = hasty(ToyGame(CallIt()), 1800 * hints.INTERPRETED_SLOWDOWN), 600
    options = {option.move: option for option in hint(game.start(1)).options}
    low, high = options["0"].interval
    assert options["0"].win_chance == pytest.approx(0.75, abs=high - low)
    assert high - low == pytest.approx(4 * (0.75 * 0.25 / sims) ** 0.5, rel=0.15)


def test_in_the_scenario_stage_a_hint_knows_who_wins():
    match = drill(["food 7", "weapons 3"])
    take(match, "food 7", "weapons 3")
    found = hint(match)
    assert found.is_exact
    assert (found.options[0].move, found.options[0].win_chance) == ("discard zombie-apocalypse", 1)


@pytest.mark.parametrize("name", ["draftosaurus", "survival-park"])
def test_two_worlds_get_the_same_hint(name):
    options = {"aviary": "a"} if name == "draftosaurus" else {"pack": SMALL_PARK}
    game, compared = hasty(gamenight.load(name, **options)), 0
    for is_solved in {False, game.hooks.solver}:
        if is_solved:
            game.solver.solve()
        for seed in range(2):
            for match, twin, seat in twins(game, seed, iter):
                if seat in match.waiting:
                    assert hint(match, seat) == hint(twin, seat)
                    compared += 1
    assert compared > 5


@pytest.mark.parametrize("name", GAMES)
def test_a_hint_offers_legal_moves_changes_nothing_and_repeats(name):
    match = played(hasty(gamenight.load(name)).start(1), "greedy", moves=5)
    seat, before = match.waiting[0], history(match)
    found = hint(match, seat)
    assert len(found.options) == min(3, len(match.moves(seat)))
    assert {option.move for option in found.options} <= set(match.moves(seat))
    assert (history(match), hint(match, seat)) == (before, found)


def test_only_a_certainty_reads_as_one():
    shown = [percent(chance) for chance in (0, 0.0002, 0.5, 0.9998, 1)]
    assert shown == ["0%", "0.1%", "50.0%", "99.9%", "100%"]


@pytest.mark.parametrize("seed", range(8))
def test_luck_and_skill_add_up_to_the_result(seed):
    game = solved_park(health=6)
    match = played(game.start(seed), ["random", "greedy"][seed % 2], seed)
    found = reviewed(match)
    start, luck, skill = vars(found.split).values()
    assert start == game.solver.win_chance()
    assert start + luck + skill == pytest.approx(len(match.result.winners), abs=1e-9)
    assert skill == pytest.approx(-sum(decision.cost for decision in found.decisions))
    *terms, total = (float(shown.rstrip("% points")) for _, shown in found.luck_and_skill())
    assert sum(terms) == pytest.approx(total) == 100 * len(match.result.winners)
    assert [step for step, _ in found.chart()] == list(range(found.moves + 1))
    costs = [mistake.cost for mistake in found.mistakes]
    assert costs == sorted((d.cost for d in found.decisions), reverse=True)[: len(costs)]


def test_a_better_move_never_reads_as_the_one_that_was_played():
    game = solved_park(health=6)
    reviews = [reviewed(played(game.start(seed), "random", seed)) for seed in range(20)]
    mistakes = [each for found in reviews for each in found.decisions if each.is_a_mistake]
    assert len(mistakes) > 20
    assert [each for each in mistakes if each.played.label == each.best.label] == []


def test_perfect_play_is_all_luck():
    for seed in range(5):
        found = reviewed(played(solved_park(health=4).start(seed), "perfect", seed))
        assert found.mistakes == []
        assert found.split.skill == pytest.approx(0, abs=1e-5)


def test_a_blunder_is_found_with_its_cost_and_the_better_move():
    match = played(solved_park(health=4).start(1), "perfect", moves=1)
    best, *_, worse = hint(match).options
    match.play(0, worse.move)
    for found in (reviewed(match), reviewed(played(match, "perfect"))):
        [mistake] = found.mistakes
        assert (mistake.step, mistake.played.move, mistake.best.move) == (2, worse.move, best.move)
        assert mistake.cost == pytest.approx(best.win_chance - worse.win_chance, abs=1e-6)
        assert found.split.skill == pytest.approx(-mistake.cost, abs=1e-5)


def test_a_search_finds_a_clear_mistake():
    match = ToyGame(CallIt()).start(1)
    match.play(0, "0")
    [mistake] = reviewed(match).mistakes
    assert mistake.cost == pytest.approx(0.25, abs=0.1)


def test_noise_is_never_called_a_mistake():
    game = hasty(ToyGame(AllAlike()), 200)
    reviews = [reviewed(played(game.start(seed), "random", seed)) for seed in range(3)]
    assert max(decision.cost for each in reviews for decision in each.decisions) > 0.1
    assert [each.mistakes for each in reviews] == [[]] * 3


@pytest.mark.parametrize("name", ["draftosaurus", "drop-bears", "preppers"])
def test_a_review_judges_each_decision_of_its_seat(name):
    match = played(hasty(gamenight.load(name), 8).start(1), "greedy")
    found = reviewed(match, [1])
    own = [step for step, (seat, _, _) in enumerate(history(match)) if seat == 1]
    assert [decision.step for decision in found.decisions] == own
    assert (found.outcome > 0) == (1 in match.result.winners)
    assert (found.is_exact, found.split, found.mistakes) == (False, None, [])


def test_luck_evens_out():
    game = solved_park(health=3)
    luck = [reviewed(played(game.start(seed), "greedy", seed)).split.luck for seed in range(100)]
    assert abs(fmean(luck)) < 2.6 * stdev(luck) / 10


def test_a_models_error_is_never_called_a_mistake(monkeypatch):
    game = solved_park(health=8)
    matches = [played(game.start(seed), "perfect", seed) for seed in range(8)]
    monkeypatch.setattr(type(game.solver), "is_solved", lambda solver: False)
    reviews = [reviewed(match) for match in matches]
    assert not any(each.is_exact for each in reviews)
    assert max(decision.cost for each in reviews for decision in each.decisions) > 0.02
    assert [each.mistakes for each in reviews] == [[]] * 8


def test_a_hint_knows_that_a_pack_is_easier_than_the_one_its_model_met():
    game = hasty(gamenight.load("drop-bears", 3, SMALL_BEARS), 100)
    greedy = simulate(game, ["greedy"] * 3, 300, 1, workers=1).seats[0].win_rate
    matches = [game.start(seed) for seed in range(5)]
    hinted = fmean(hint(match, match.waiting[0]).options[0].win_chance for match in matches)
    assert hinted == pytest.approx(greedy, abs=0.07)


def test_only_processor_time_cuts_a_hint_short(monkeypatch):
    match = hasty(gamenight.load("draftosaurus"), 200).start(1)
    whole = hint(match)
    monkeypatch.setattr(hints, "_SECONDS", 1e-6)
    assert hint(match) != whole
    monkeypatch.setattr(hints, "process_time", lambda: 0.0)  # others have the processor
    assert hint(match) == whole
