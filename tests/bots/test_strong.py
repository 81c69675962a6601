import json
from collections import Counter

import pytest

import gamenight
from gamenight.bots import search
from gamenight.bots.tree import PairedChance
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import pile_of
from gamenight.lab.simulate import simulate
from tests.bots.toys import CallIt, Nim, Pennies, ToyGame
from tests.games.survival_park.positions import position
from tests.helpers import GAMES, SMALL_PREPPERS, history, played, refused, run

pytestmark = pytest.mark.slow


def choices(match, name="strong:sims=3000"):
    return {gamenight.bot(name, seed).choose(match.seat(match.waiting[0])) for seed in range(5)}


def test_it_expects_a_rivals_best_reply():
    assert choices(ToyGame(Nim(), 2).start(1)) == {"1"}


def test_it_plans_to_act_on_what_it_will_have_seen():
    assert "0" not in choices(ToyGame(CallIt()).start(1))


def test_it_knows_that_a_rival_cannot_see_a_secret_pick():
    assert "2" not in choices(ToyGame(Pennies(), 2).start(1))


def test_it_hides_rather_than_die():
    assert choices(position(["tyrannosaurus"], ["hide", "run"], ["escape"], health=4)) == {"hide"}


@pytest.mark.parametrize("name", GAMES)
def test_with_a_sims_budget_it_is_repeatable(name):
    game = gamenight.load(name)
    games = [history(played(game.start(1), "strong:sims=40", seed, moves=30)) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_its_figures_do_not_depend_on_the_workers():
    game, bots = gamenight.load("draftosaurus", 2), ["strong:sims=20", "greedy"]
    assert (
        simulate(game, bots, 6, 1, workers=1).seats == simulate(game, bots, 6, 1, workers=2).seats
    )


@pytest.mark.parametrize(
    "options",
    [{"side": "year", "marina": "b", "aviary": "b"}, {"side": "winter", "marina": "a"}],
    ids=str,
)
@pytest.mark.parametrize("players", [2, 5])
def test_it_finishes_draftosaurus_in_every_form(players, options):
    assert played(gamenight.load("draftosaurus", players, **options).start(1), "strong:sims=8").over


def test_a_search_keeps_to_its_budget():
    seat = gamenight.load("draftosaurus").start(1).seat(0)
    for budget, sims in ((search.Budget(100, 1e9), range(100, 104)), (search.Budget(100, 0), [0])):
        thinking = search.Search(seat, RandomChance(1))
        assert sorted(thinking.ranked(budget)) == sorted(seat.legal_moves().to_list())
        assert thinking.sims in sims


@pytest.mark.parametrize("name", ["strong", "strong:ms=5", " Strong : SIMS = 5 "])
def test_each_kind_of_budget_gives_a_move(name):
    match = gamenight.load("preppers", pack=SMALL_PREPPERS).start(1)
    assert gamenight.bot(name).choose(match.seat(0)) in match.moves(0)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("strong:sims=0", "give sims from 1 to 1,000,000"),
        ("strong:ms=60001", "give ms from 1 to 60,000"),
        ("strong:sims=-5", "no budget. Write strong:sims=2000 or strong:ms=200"),
        ("strong:ms=0.5", "no budget"),
        ("strong:depth=3", "no budget"),
        ("strong:", "no budget"),
        ("greedy:sims=5", 'only "strong" takes a budget'),
        ("strnog:sims=5", 'Did you mean "strong"'),
    ],
)
def test_a_bad_budget_is_explained(name, message):
    with pytest.raises(gamenight.GamenightError, match=message):
        gamenight.bot(name)
    assert message in refused("simulate", "preppers", "--seats", f"greedy,{name}")


def test_seats_name_a_budget_however_it_is_spaced():
    ran = run("simulate", "preppers", "--seats", "Strong: sims = 3, casual", "--games", 1, "--json")
    assert [seat["bot"] for seat in json.loads(ran.out)["seats"]] == ["strong:sims=3", "casual"]


def test_perfect_is_refused_a_seat_at_a_game_with_no_solver():
    assert "only a game that can be solved" in refused("play", "preppers", "--seats", "you,perfect")


def test_casual_lies_between_random_and_greedy():
    game = gamenight.load("draftosaurus", 3)
    seats = simulate(game, ["random", "casual", "greedy"], 300, 1, 1, rotate=True).seats
    assert seats[0].mean_score + 3 < seats[1].mean_score < seats[2].mean_score - 3


def test_paired_luck_is_fair_and_the_same_whatever_another_pile_gave():
    luck, die, coin = PairedChance(), pile_of(list("abc"), [1, 2, 3]), pile_of(list("ht"), [1, 1])
    pairs = Counter()
    for seed in range(7200):
        luck.begin(seed)
        rolls = luck.pick(die), luck.pick(die)
        luck.begin(seed)
        assert [luck.pick(pile) for pile in (coin, die, coin, die)][1::2] == list(rolls)
        pairs[rolls] += 1
    assert pairs == pytest.approx(
        {(a, b): 200 * (a + 1) * (b + 1) for a in range(3) for b in range(3)}, rel=0.15
    )


def test_the_browsers_levels_name_bots_too():
    ran = run("simulate", "preppers", "--seats", "Easy,normal,hard:sims=2", "--games", 1, "--json")
    named = [seat["bot"] for seat in json.loads(ran.out)["seats"]]
    assert named == ["casual", "greedy", "strong:sims=2"]
