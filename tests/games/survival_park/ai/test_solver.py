import json
from collections import Counter
from math import sqrt
from statistics import NormalDist, fmean

import numpy as np
import pytest

import gamenight
from gamenight.common.files import cache_folder
from gamenight.engine.chance import EveryOutcome, RandomChance
from gamenight.games.survival_park.ai.solver import cache, size
from gamenight.games.survival_park.ai.solver.area import AreaPlanner, AreaSolver
from gamenight.games.survival_park.ai.solver.gauges import OBJECTIVES
from gamenight.games.survival_park.ai.solver.whole_map import WholeMap
from gamenight.games.survival_park.game import SurvivalPark
from gamenight.lab.simulate import simulate
from tests.games.survival_park.islands import CHAIN, game_on
from tests.games.survival_park.positions import area, position
from tests.helpers import (
    IN_FULL,
    SMALL_PARK,
    edited,
    flat,
    in_full_only,
    play_on,
    played,
    refused,
    run,
    state_of,
)

pytestmark = pytest.mark.slow

FORKED = (
    (
        '{ to = "hatchery", gate = "energy" }',
        '{ to = "hatchery", gate = "energy" }, { to = "dunes" }',
    ),
    (
        "[[cards]]",
        '[[areas]]\nid = "dunes"\nside = "outside"\nsectors = 3\n'
        'roads = [{ to = "hatchery", gate = "energy" }]\n[[cards]]',
    ),
)
# Two Escapes and two harmless dinosaurs on each side, which on Easy allow circling.
CIRCLING = (
    ('"dilophosaurus", action = "pick-up"', '"compsognathus", action = "escape"'),
    ('"dilophosaurus", action = "pick-up"', '"compsognathus", action = "escape"'),
    ('action = "drive"', 'action = "pick-up"'),
)
OTHER_NUMBERS = (
    "name =",
    "gate_cost = 3\nexhaustion_damage = 2\nitems = { medkit = 5, weapon = 4, all-terrain = 1 }\n"
    "damage = { compsognathus = 3, triceratops = 2, tyrannosaurus = 8 }\n"
    "supplies = { hideouts = 2, ammo = 4, fuel = 1 }\nname =",
)


def small(pack=SMALL_PARK, **options):
    return gamenight.load("survival-park", pack=pack, **options)


def solved(*flags, pack=SMALL_PARK):
    ran = run("solve", "survival-park", "--pack", pack, *flags, "--json")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def chances(match):
    names = match.game.move_names
    return {names[move]: each for move, each in match.game.solver.chances(state_of(match)).items()}


@pytest.mark.parametrize(
    ("difficulty", "health", "win_chance"),
    [
        ("normal", 12, 0.956566),
        ("normal", 8, 0.793476),
        ("normal", 4, 0.395718),
        ("hard", 4, 0.388033),
        ("easy", 4, 0.500823),
    ],
)
def test_the_reference_values(difficulty, health, win_chance):
    found = solved("--set", f"difficulty={difficulty}", "--set", f"health={health}")
    assert found["win_chance"] == pytest.approx(win_chance, abs=1e-6)


def by_playing_the_rules(game, state, move):
    """The mean, over every hidden card and every draw, of the best that can be done next."""
    outcomes, values, solver = EveryOutcome(), [], game.solver
    while outcomes.has_more():
        after = state.sample(0, outcomes)
        after.apply(0, move, outcomes)
        if after.area != state.area and after.waiting():
            return None  # every deal would take too long
        values.append(max(solver.chances(after).values()) if after.waiting() else after.winners())
    return fmean(values)


@pytest.mark.parametrize(
    ("changes", "options"),
    [
        (FORKED, {"health": 9}),
        ((), {"difficulty": "hard", "health": 7}),
        (CIRCLING, {"difficulty": "easy", "health": 3}),
        ((*FORKED, OTHER_NUMBERS), {"health": 10}),
    ],
)
def test_each_move_is_worth_what_the_rules_lead_to(changes, options, tmp_path):
    game, checked = small(edited(SMALL_PARK, tmp_path, *changes), **options), set()
    for seed in range(8):
        for match in play_on(game.start(seed), ["random", "greedy"][seed % 2], seed, moves=25):
            for name, chance in ({} if match.over else chances(match)).items():
                expected = by_playing_the_rules(game, state_of(match), game.move_numbers[name])
                if expected is not None:
                    assert chance == pytest.approx(expected, abs=2e-6)
                    checked.add(name.split()[0])
    assert checked >= {"run", "escape", "pick-up", "hide", "shoot", "no-action"}


def test_the_face_down_sector_is_not_peeked_at():
    match = small(health=4).start(1)
    solver, worlds = (
        match.game.solver,
        [match.seat(0).sample(RandomChance(n)).state for n in range(9)],
    )
    assert len({world.row.at(2) for world in worlds}) > 1
    assert all(solver.chances(world) == solver.chances(worlds[0]) for world in worlds)


@pytest.mark.parametrize(("changes", "difficulty"), [((), "normal"), (CIRCLING, "easy")])
def test_perfect_wins_as_often_as_the_solver_says(changes, difficulty, tmp_path):
    game = small(edited(SMALL_PARK, tmp_path, *changes), difficulty=difficulty, health=4)
    games = 300 if IN_FULL else 100
    exact, figures = game.solver.win_chance(), simulate(game, ["perfect"], games, 1, workers=1)
    reach = NormalDist().inv_cdf(0.995) * sqrt(exact * (1 - exact) / games)
    assert figures.seats[0].win_rate == pytest.approx(exact, abs=reach)
    assert simulate(game, ["greedy"], 4000, 1, workers=1).seats[0].win_rate < exact - reach


def test_circling_for_ever_is_worth_nothing():
    stuck = [area("start", [{"to": "heliport", "gate": "phone"}])]
    cards = {"hand": ["escape"] * 2, "deck": ["escape"] * 3, "options": {"difficulty": "easy"}}
    assert set(chances(position(["escape"] * 3, areas=stuck, **cards)).values()) == {0}


def test_perfect_gets_on_when_circling_would_be_as_safe():
    cards = {"hand": ["escape", "run"], "deck": ["escape"] * 3, "options": {"difficulty": "easy"}}
    match = position(["escape"] * 3, **cards)
    assert chances(match)["escape"] == pytest.approx(chances(match)["run"]) == 1
    assert {gamenight.bot("perfect", n).choose(match.seat(0)) for n in range(9)} == {"run"}


def test_solve_shows_progress_the_best_roads_and_the_chances_by_health(tmp_path):
    pack = edited(SMALL_PARK, tmp_path, *FORKED)
    ran, found = run("solve", "survival-park", "--pack", pack), solved(pack=pack)
    assert ran.err.splitlines()[-1] == "Solving: 100%"
    jetty = found["areas"][0]
    [arriving] = jetty["arriving"]
    assert arriving["win_chance"] == sorted(arriving["win_chance"])
    assert arriving["win_chance"][-1] == found["win_chance"]
    assert [way["best_road"][-1] for way in jetty["leaving"]] == ["dunes", "hatchery"]
    assert f"the win chance is {found['win_chance']:.3%}" in ran.out
    percents = " ".join(f"{100 * min(chance, 0.99):.0f}" for chance in arriving["win_chance"])
    assert f"jetty nothing {percents}" in flat(ran.out)
    assert "jetty nothing dunes" in flat(ran.out)


def test_only_a_game_with_a_solver_is_solved():
    assert refused("solve", "preppers") == (
        'Preppers has no exact solution. Simulate it, or solve "survival-park".'
    )
    with pytest.raises(gamenight.GamenightError, match="no exact solution"):
        gamenight.bot("perfect").choose(gamenight.load("preppers").start().seat(0))


# Size


def test_a_pack_that_is_too_large_is_refused_with_its_size_and_the_limit(tmp_path):
    spare = SMALL_PARK.read_text(encoding="utf-8").partition("[[cards]]")[2]
    pack = edited(SMALL_PARK, tmp_path, ("[[cards]]", f"[[cards]]{spare}\n[[cards]]"))
    for command in (["solve"], ["simulate", "--seats", "perfect"], ["play", "--seats", "perfect"]):
        message = refused(*command, "survival-park", "--pack", pack)
        assert "12 cards, its longest area has about 8,780,000 card positions" in message
        assert "the limit is 600,000" in message


def test_eight_cards_always_fit():
    assert 50 * size.positions_in(8, 5) < size.MOST_IN_ALL
    assert size.positions_in(8, 5) < size.MOST_IN_AN_AREA
    with pytest.raises(gamenight.GamenightError, match="too large"):
        game_on(CHAIN).solver.check_size()


def test_the_estimated_size_is_near_the_true_one():
    planner = AreaPlanner(small().unplayed.park, 0)
    found = len(planner.plan(planner.sandbox.deals()).graph.node_of)
    assert size.positions_in(6, 3) == pytest.approx(found, rel=0.3)


# The cache


def cached():
    return sorted(cache_folder().rglob("*.npz"))


def test_tables_are_cached_by_content_and_options(tmp_path):
    small(health=4).solver.solve()
    assert small(health=4).solver.is_solved()
    assert small(health=4, difficulty="hard").solver.is_solved()
    assert small(
        edited(SMALL_PARK, tmp_path, ("Short walk", "Stroll")), health=4
    ).solver.is_solved()
    assert not small(health=5).solver.is_solved()
    assert not small(health=4, difficulty="easy").solver.is_solved()
    changed = edited(SMALL_PARK, tmp_path, ("tyrannosaurus", "triceratops"))
    assert not small(changed, health=4).solver.is_solved()
    assert not small(edited(SMALL_PARK, tmp_path, OTHER_NUMBERS), health=4).solver.is_solved()


def flipped(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize(
    "damage", [lambda content: b"", lambda content: content[:-99], lambda content: b"no", flipped]
)
def test_a_damaged_cache_is_rebuilt(damage):
    first = solved("--set", "health=4")
    [file] = cached()
    file.write_bytes(damage(file.read_bytes()))
    assert not small(health=4).solver.is_solved()
    assert solved("--set", "health=4") == first
    assert small(health=4).solver.is_solved()


def test_an_outdated_or_misplaced_table_is_not_believed(monkeypatch):
    small(health=4).solver.solve()
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    [file], solver = cached(), small(health=4).solver
    assert not solver.is_solved()
    file.rename(file.with_name(solver.file_name))
    assert not solver.is_solved()


def test_a_cache_that_cannot_be_written_is_done_without():
    cache_folder().parent.mkdir(parents=True, exist_ok=True)
    cache_folder().write_text("in the way", encoding="utf-8")
    assert solved("--set", "health=4")["win_chance"] == pytest.approx(0.395718, abs=1e-6)


def test_the_cache_keeps_only_the_latest(monkeypatch):
    monkeypatch.setattr(cache, "_MOST_FILES", 2)
    for health in (1, 2, 3):
        small(health=health).solver.solve()
    assert [small(health=health).solver.is_solved() for health in (1, 2, 3)] == [
        False,
        True,
        True,
    ]


# The shipped pack


def shipped(**options):
    return gamenight.load("survival-park", **options)


def test_a_table_ships_for_each_preset_and_no_other():
    names = {shipped(**way.options).solver.file_name for way in SurvivalPark.presets}
    assert {file.name for file in cache.SHIPPED.iterdir()} == names, "run `make tables`"


@pytest.mark.parametrize(
    "options", [{}, in_full_only({"difficulty": "easy"}), in_full_only({"health": 8})], ids=str
)
def test_the_shipped_tables_are_what_the_solver_gives(options, monkeypatch):
    """Outside CI, only for a player with no hideout left, which is a seventh of the work."""
    game, layers = shipped(**options), slice(None if IN_FULL else OBJECTIVES)
    on_entering = AreaSolver.on_entering

    def in_those_layers(whole, reach, *more):
        wanted = frozenset(range(99)[layers])
        return on_entering(whole, reach._replace(layers=reach.layers & wanted), *more)

    monkeypatch.setattr(AreaSolver, "on_entering", in_those_layers)
    afresh = WholeMap(game.unplayed.park)
    afresh.solve(lambda share: None)
    kept = cache.read(game.solver.file_name)
    np.testing.assert_allclose(kept[:, layers], afresh.on_entering[:, layers], atol=1e-6)


def test_the_shipped_pack_is_tuned():
    easy, normal, hard = (
        shipped(difficulty=level).solver.win_chance() for level in ("easy", "normal", "hard")
    )
    assert hard + 0.1 < normal < easy - 0.05
    assert 0.75 < normal < 0.9
    assert simulate(shipped(), ["greedy"], 1000, 1, workers=1).seats[0].win_rate < normal - 0.2


def test_each_road_is_clearly_the_best_in_games_that_really_occur():
    game, best = shipped(), Counter()
    for seed in range(150):
        for match in play_on(game.start(seed), "greedy", seed):
            if not match.over and state_of(match).row.size == 0:
                (worse, _), (better, road) = sorted((c, m) for m, c in chances(match).items())
                best[match.view(0)["area"], road] += better > worse + 0.01
    forks = [each for each in game.pack.areas if len(each.roads) > 1]
    assert len(best) == sum(len(fork.roads) for fork in forks)
    assert min(best.values()) >= 3


def test_perfect_plays_the_shipped_pack_without_solving_it():
    assert played(shipped(difficulty="easy").start(2), "perfect").over
    assert cached() == []
