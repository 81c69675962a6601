"""Set-up, the sixteen phases, and the sunrise."""

import pytest

import gamenight
from gamenight.engine.pieces import empty_pile
from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    LINE,
    all_rolled,
    bears,
    camper,
    moves,
    play,
    position,
    tracks,
    who,
)
from tests.helpers import SMALL_BEARS, play_on, rigged, state_of

DEAL = f"alpha {FOUR_CARDS} bravo {FOUR_CARDS}"


def set_up(chance, players=2, **options):
    return rigged(gamenight.load("drop-bears", players, SMALL_BEARS, **options), chance.split())


def test_campers_start_with_four_cards_and_scatter_from_a_bear_that_does_not_attack():
    match = set_up(f"{DEAL} critic 1 flat 3 rocks")
    view = match.view(None)
    assert [(each["name"], each["hex"]) for each in view["map"]] == [
        ("Home", [0, 0]),
        ("Flat", [0, -1]),
        ("Rocks", [1, 0]),
    ]
    assert (bears(match), view["phase"], view["toll"], all_rolled(match)) == (
        {"Critic": "Home"},
        1,
        0,
        True,
    )
    assert (who(match)["cards"], tracks(match), tracks(match, 1)) == (
        ["Pebble"] * 4,
        (0, 0, 1),
        (0, 0, 1),
    )


def test_whoever_last_camped_is_the_expert_and_goes_first():
    match = set_up(f"{DEAL} critic 1 flat 2 field", first_expert=2)
    assert (match.view(None)["expert"], match.waiting, who(match, 1)["tile"]) == (1, [1], "Flat")


def test_a_first_game_starts_with_the_packs_first_bear_which_is_the_mongrel():
    game = gamenight.load("drop-bears", first_game=True)
    assert {game.start(seed).view(None)["bears"][0]["name"] for seed in range(8)} == {"Mongrel"}


def test_campers_can_start_two_tiles_away():
    match = set_up(f"{DEAL} critic 1 flat field 1", start_distance=2)
    assert who(match)["tile"] == who(match, 1)["tile"] == "Field"


@pytest.mark.parametrize(("players", "target"), [(1, 5), (2, 8)])
def test_the_board_has_the_rulebooks_targets(players, target):
    view = gamenight.load("drop-bears", players).start(1).view(None)
    assert (view["target"], view["toll_limit"]) == (target, players)


def test_sixteen_phases_alternate_with_income_at_every_fourth_and_the_expert_going_round():
    match, seen = position(*[camper()] * 3), []
    state_of(match).bear_deck = empty_pile([])
    while not match.over:
        view = match.view(None)
        seen.append(
            (view["phase"], view["stage"], view["expert"], view["deciding"], tracks(match)[2])
        )
        play(match, "heal")
        if not match.over and "end" in moves(match):
            play(match, "end")
    assert [deciding for *_, deciding, _ in seen[:9]] == [0, 1, 2, 1, 2, 0, 2, 0, 1]
    assert [each[:3] for each in seen[::3]] == [
        (phase, "early" if phase < 9 else "late", phase // 2 % 3) for phase in range(1, 17, 2)
    ]
    assert [each[4] for each in seen[::3]] == [0, 0, 1, 1, 3, 3, 5, 5]
    assert match.view(None)["phase"] == 16


def test_a_spawn_space_adds_a_bear_in_the_trees_that_acts_at_once_after_the_older_ones():
    match = position(
        camper("flat"),
        camper(),
        tiles=LINE,
        bears={"critic": "flat"},
        phase=4,
        chance="plummet hr wound",
    )
    play(match, "pass")
    assert bears(match) == {"Critic": "Flat", "Plummet": "Home"}
    assert (tracks(match)[:2], tracks(match, 1)[:2]) == ((0, 1), (1, 0))


@pytest.mark.parametrize(("solo", "out"), [(False, 2), (True, 1)])
def test_there_are_never_more_bears_than_players(solo, out):
    out = dict(list({"brute": "lawn", "critic": "heath"}.items())[:out])
    assert len(bears(position(tiles=LINE, bears=out, phase=4, solo=solo))) == len(out)


def test_the_bears_still_act_at_dawn():
    match = position(camper(sp=9), bears={"plummet": "home"}, phase=16, chance="critical")
    play(match, "pass", "pass")
    assert (match.over, tracks(match)[0]) == (True, 2)


@pytest.mark.parametrize(("points", "ending"), [(3, "rescued"), (2, "too-few-points")])
def test_the_group_needs_its_target_in_unspent_points_together(points, ending):
    match = position(camper(sp=5), camper(sp=points), phase=16)
    assert match.view(None)["ending"] == ending
    assert (match.result.scores, match.result.winners) == ([5 + points] * 2, [0, 1] * (points == 3))


@pytest.mark.parametrize(("sleepers", "ending"), [(2, "rescued"), (3, "sleepers")])
def test_sleepers_die_at_dawn_and_the_toll_may_equal_the_players(sleepers, ending):
    view = position(camper(sp=8), sleepers=[camper()] * sleepers, phase=16).view(None)
    assert (view["ending"], view["toll"], view["sleepers"]) == (ending, sleepers, [])


def test_the_clock_and_the_toll_never_go_back_and_the_toll_counts_the_deaths():
    views = [m.view(None) for m in play_on(gamenight.load("drop-bears", 4).start(3))]
    for key in ("phase", "toll"):
        assert [view[key] for view in views] == sorted(view[key] for view in views)
    kinds = [entry["kind"] for entry in views[-1]["log"]]
    assert views[-1]["toll"] == sum(map(kinds.count, ("died", "eaten", "never-woke"))) > 0


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (5, {}, "for 1 to 4 players"),
        (2, {"companion": "bluey"}, "comes only with one player"),
        (1, {"companion": "blooey"}, 'Did you mean "bluey"'),
        (2, {"first_expert": 3}, "there is no Player 3 among 2 players"),
        (2, {"lethal_wounds": 8}, "8 is too large"),
    ],
)
def test_options_that_do_not_fit_are_refused(players, options, message):
    with pytest.raises(gamenight.GamenightError, match=message):
        gamenight.load("drop-bears", players, **options)


def test_survival_points_and_unconscious_cards_never_run_out():
    tiles, chance = {"n": "bone-pile"}, "drover damper damper damper lamington 4 claypan"
    campers = camper(hr=3), camper(sp=21)
    match = position(*campers, pack=None, tiles=tiles, sleepers=[camper()] * 4, chance=chance)
    assert len(play(match, "run", "go n").view(0)["sleepers"]) == 5
    rich = position(camper(sp=21), camper("flat"), tiles=LINE, phase=4, chance="plummet blank")
    assert rich.view(0)["points"] == 21 + 2  # after the next income
