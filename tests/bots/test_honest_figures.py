"""What a hint or a review may call certain or exact."""

import re
from functools import cache

import numpy as np
import pytest

import gamenight
from gamenight.bots.hints import hint_for
from gamenight.bots.review import review
from gamenight.bots.review_result import LuckAndSkill, RatedMove, Review, ReviewedMove
from gamenight.common.percents import percent, percent_range, sampled_percent
from gamenight.games.survival_park.ai.solver.sweep import _settle
from gamenight.hooks.rollout import NOT_SURE
from gamenight.server.pages.chart import layout
from gamenight.terminal.coaching import text_chart
from tests.bots.toys import Nim, ToyGame
from tests.games.preppers.ai.test_endgame import at_the_scenario_stage
from tests.helpers import FIXTURES, SMALL_PARK, played, state_of

# The first seat is to discard. It would beat two perfect rivals, and can lose to `greedy`.
NOT_SO_SURE = FIXTURES / "positions" / "preppers-won-only-against-perfect-rivals.json"


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    monkeypatch.setattr("gamenight.bots.hints.INTERPRETED_SLOWDOWN", 10)


def top_hint(match, rival):
    return hint_for(match.game, match.seat(0), ["you", rival, rival]).options[0]


@pytest.mark.slow
def test_a_win_that_needs_perfect_rivals_is_neither_exact_nor_certain():
    match = gamenight.resume(NOT_SO_SURE)
    assert match.game.guide.estimate(state_of(match), 0) == 1
    hint = hint_for(match.game, match.seat(0))
    assert hint.basis().startswith("Estimated: your win chance with our bots playing")
    assert not any(each.is_exact or "100" in each.in_words() for each in hint.options)


@pytest.mark.slow
@pytest.mark.parametrize("rival", ["random", "casual", "greedy"])
def test_the_figure_holds_against_the_rivals_at_this_table(rival):
    start, games, wins = gamenight.resume(NOT_SO_SURE), 200, 0
    top = top_hint(start, rival)
    for seed in range(games):
        match, bot = start.copy(), gamenight.bot(rival, seed)
        match.play(0, top.move)
        while not match.over:
            [seat] = match.waiting
            safest = match.game.guide.safest_first(state_of(match), 0)[0] if seat == 0 else None
            match.play(seat, bot.choose(match.seat(seat)) if seat else safest)
        wins += match.game.wins(state_of(match))[0]
    assert top.interval[0] - 0.01 < wins / games < top.interval[1] + 0.01


@pytest.mark.parametrize("seed", range(40))
def test_a_share_is_called_sure_exactly_if_no_order_of_discards_changes_it(seed):
    match = at_the_scenario_stage(seed)
    state, game = state_of(match), match.game
    me = state.turn

    @cache
    def ends(left, seat):
        """The share that I can force, and the best that could come."""
        if len(left) == 1:
            scores = [stockpile.score(min(left)) for stockpile in state.stockpiles]
            return [(scores[me] == max(scores)) / scores.count(max(scores))] * 2
        after = [ends(left - {discard}, (seat + 1) % game.players) for discard in left]
        forced, best = zip(*after, strict=True)
        return max(forced) if seat == me else min(forced), max(best)

    row, shares = frozenset(state.scenarios.to_list()), {}
    for scenario in row:
        forced, best = ends(row - {scenario}, (me + 1) % game.players)
        move = state.components.discard_move(scenario)
        shares[move] = forced
        assert game.guide.sure_share(state, me, move) == (forced if forced == best else NOT_SURE)
    assert shares[game.guide.safest_first(state, me)[0]] == max(shares.values())


@pytest.mark.slow
def test_a_review_charts_no_certain_win_in_a_game_that_is_not_then_won():
    match = played(gamenight.resume(NOT_SO_SURE), "random", 1)
    match.game.guide.usual_sims = 8
    found = review(match.game, match.history(), [0], players=["you", "random", "random"])
    assert found.outcome < 1
    assert max(each.played.win_chance for each in found.decisions) < 1
    assert "against the bots at this table" in found.basis()


def test_simulations_that_all_won_are_no_certainty():
    game = ToyGame(Nim(), players=2)
    game.guide.usual_sims = 600
    match = game.start(1)
    for seat, move in ((0, "2"), (1, "2"), (0, "2")):
        match.play(seat, move)
    assert re.fullmatch(r"over \d\d%", hint_for(game, match.seat(1)).options[0].in_words())
    found = review(game, played(match).history(), [1])
    assert found.shown(found.decisions[-1].best.win_chance) == "99%"


def test_rounding_never_makes_a_certainty_or_narrows_an_interval():
    assert [percent(0.9999996, digits) for digits in (0, 1, 3)] == ["99%", "99.9%", "99.999%"]
    assert percent_range((0.25149, 0.51001)) == "25.1% to 51.1%"
    assert percent_range((0.9981, 0.9996)) == "over 99.8%"
    assert sampled_percent(0.504, (0.496, 0.512), digits=0) == "50% ± 2"


def reviewed_at(chance):
    choice = RatedMove("run", "Run", chance)
    decision = ReviewedMove(1, 0, choice, choice, 0, 0, False)
    return Review([0], 1, True, "", "", [decision], [], 1, LuckAndSkill(chance, 1 - chance, 0))


def test_only_a_certainty_touches_the_top_of_a_chart():
    nearly = reviewed_at(0.9996)
    assert [point.y for point in layout(nearly).points] == [1.5, 0]
    assert text_chart(nearly, 40).splitlines()[:2] == [" 100% |    *", "      |****."]
    amounts = [amount for _, amount in nearly.luck_and_skill()]
    assert amounts == ["99.9%", "+0.1 points", "+0.0 points", "100.0%"]


@pytest.mark.parametrize(
    ("split", "amounts", "sentences"),
    [
        (
            LuckAndSkill(0.697, 1.002, -1.699),
            ["69.7%", "+100.2 points", "-169.9 points", "0.0%"],
            "Over the whole game, the cards raised your win chance by 100.2 percentage points, and "
            "your decisions lowered it by 169.9. A total can pass 100, since a chance can be lost "
            "and regained many times.",
        ),
        (
            LuckAndSkill(0.697, -0.697, 0),
            ["69.7%", "-69.7 points", "+0.0 points", "0.0%"],
            "Over the whole game, the cards lowered your win chance by 69.7 percentage points, and "
            "your decisions cost nothing.",
        ),
    ],
)
def test_luck_and_skill_have_units_and_are_explained(split, amounts, sentences):
    lost = Review([0], 1, True, "", "", [], [], 0, split)
    assert [amount for _, amount in lost.luck_and_skill()] == amounts
    assert lost.luck_and_skill_in_words() == sentences


@pytest.mark.parametrize(("one_outcome", "is_sure"), [(1, True), (1 - 2**-24, False)])
def test_the_solvers_sums_do_not_round_up_to_a_certainty(one_outcome, is_sure):
    chances = np.ones((1, 5, 1), np.float32)
    chances[0, 0] = one_outcome
    _settle(chances, 0, [(slice(4, 5), True, np.arange(4)[:, None])])
    assert (chances[0, 4, 0] == 1) == is_sure


@pytest.mark.slow
def test_a_win_that_the_solver_calls_certain_is_won():
    game, promised = gamenight.load("survival-park", pack=SMALL_PARK), 0
    game.solver.solve()
    for seed in range(5):
        match, said = game.start(seed), []
        while not match.over:
            said.append(hint_for(game, match.seat(0)).options[0])
            match.play(0, said[-1].move)
        if "100%" in [each.in_words() for each in said]:
            promised += 1
            assert match.result.winners == [0]
    assert promised
