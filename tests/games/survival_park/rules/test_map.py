"""Set-up, areas, roads, gates, the end of the game and difficulty."""

import pytest

import gamenight
from gamenight.lab.simulate import simulate
from tests.games.survival_park.positions import area, names, numbers, play, position
from tests.helpers import SMALL_PARK, rigged, run

GAUGES = ("health", "hideouts", "ammo", "fuel")


def leaving(roads, *more_areas, row=("",), hand=("escape",), **gauges):
    """One move from the end of the first area."""
    return position(row, hand, areas=[area("start", roads), *more_areas], **gauges)


def test_the_game_starts_in_the_first_area_with_full_gauges_a_row_and_two_cards():
    view = rigged(gamenight.load("survival-park", pack=SMALL_PARK), names([5, 1, 2, 6, 3])).view(0)
    assert [view[gauge] for gauge in GAUGES] == [12, 6, 6, 6]
    assert (view["area"], view["objectives"], view["deck"]) == ("jetty", [], 1)
    assert (numbers(view["row"]), numbers(view["hand"])) == ([5, 1, None], [6, 3])


@pytest.mark.parametrize("sectors", [3, 4, 5])
def test_a_new_area_reshuffles_every_card_and_the_hand_at_no_cost(sectors):
    match = leaving(
        [{"to": "next"}], area("next", sectors=sectors), hand=["escape", "hide"], ammo=2
    )
    view = play(match, "escape", draws=[3, 2, 1, 8, 7, 6, 5][: sectors + 2])
    assert numbers(view["row"]) == [*[3, 2, 1, 8][: sectors - 1], None]
    assert (len(view["hand"]), view["deck"], view["discards"]) == (2, 6 - sectors, [])
    assert (view["area"], view["health"], view["ammo"]) == ("next", 12, 2)


def test_the_areas_side_chooses_the_half_for_the_row_the_hand_and_the_deck():
    match = leaving([{"to": "lab"}], area("lab", side="inside"))
    view = play(match, "escape", draws=[1, 2, 3, 4, 5])
    assert (view["side"], view["row"][0]["dinosaur"]) == ("inside", "dilophosaurus")
    assert [card["action"] for card in view["hand"]] == ["escape", "escape"]
    assert play(match, "escape card 4", draws=[6])["row"][0]["dinosaur"] == "dilophosaurus"


def test_where_several_roads_leave_the_player_chooses_and_cannot_go_back():
    match = leaving([{"to": "left"}, {"to": "right"}], area("left"), area("right"))
    with pytest.raises(gamenight.IllegalMove, match="not cleared yet"):
        match.play(0, "go left")
    play(match, "escape")
    assert match.moves(0) == ["go left", "go right"]
    with pytest.raises(gamenight.IllegalMove, match="no road from here"):
        match.play(0, "go start")
    assert play(match, "go right", draws=[1, 2, 3, 4, 5])["area"] == "right"


@pytest.mark.parametrize(
    ("gate", "held", "health", "objectives"),
    [
        ("energy", 0, 6, ["energy"]),
        ("energy", 1, 12, ["energy"]),
        ("energy", 2, 12, ["energy", "phone"]),
        ("phone", 1, 6, ["energy", "phone"]),
        ("phone", 2, 12, ["energy", "phone"]),
    ],
)
def test_a_gate_costs_six_health_for_a_missing_objective_and_gives_it(
    gate, held, health, objectives
):
    match = leaving([{"to": "next", "gate": gate}], area("next"), objectives=held)
    view = play(match, "escape", draws=[1, 2, 3, 4, 5])
    assert (view["health"], view["objectives"]) == (health, objectives)


def test_a_phone_gate_costs_twelve_with_neither_objective():
    match = leaving([{"to": "next", "gate": "phone"}], area("next"))
    assert match.view(0)["moves"][0]["label"].endswith("costs 12 health. This kills you.")
    assert play(match, "escape")["health"] == 0


def test_an_objective_picked_up_at_the_last_sector_opens_the_gate_behind_it():
    match = leaving([{"to": "heliport", "gate": "energy"}], row=["energy"], hand=["pick-up"])
    assert "Forcing" not in match.view(0)["moves"][0]["label"]
    assert play(match, "pick-up")["health"] == 12


@pytest.mark.parametrize(("health", "scores", "winners"), [(7, [1], [0]), (6, [0], [])])
def test_the_heliport_wins_only_with_some_health_left(health, scores, winners):
    match = leaving([{"to": "heliport", "gate": "phone"}], objectives=1, health=health)
    play(match, "escape")
    assert (match.result.scores, match.result.winners) == (scores, winners)


def test_a_map_that_skips_the_gates_plays_as_drawn():
    match = leaving([{"to": "heliport"}])
    assert play(match, "escape")["objectives"] == []
    assert match.result.winners == [0]


@pytest.mark.parametrize("health", range(1, 13))
@pytest.mark.parametrize(("difficulty", "supplies"), [("easy", 6), ("normal", 6), ("hard", 3)])
def test_difficulty_and_starting_health_combine_freely(difficulty, supplies, health):
    view = gamenight.load("survival-park", difficulty=difficulty, health=health).start().view(0)
    assert [view[gauge] for gauge in GAUGES] == [health, 6, supplies, supplies]


def test_the_defaults_are_normal_and_twelve_health():
    assert gamenight.load("survival-park").options == {"difficulty": "normal", "health": 12}


def test_a_medkit_never_heals_above_the_starting_health():
    match = position(["medkit", ""], ["pick-up"], options={"health": 8}, health=7)
    assert play(match, "pick-up")["health"] == 8


def test_on_hard_items_still_fill_the_gauges_to_six():
    match = position(["weapon pick-up", "weapon", ""], ["pick-up"], options={"difficulty": "hard"})
    assert [play(match, "pick-up")["ammo"] for _ in range(2)] == [5, 6]


@pytest.fixture
def treadmill(tmp_path):
    """Every card is Escape, so a player who will not be hurt never gets anywhere."""
    path = tmp_path / "treadmill.toml"
    half = '{ dinosaur = "tyrannosaurus", action = "escape" }'
    path.write_text(
        'game = "survival-park"\nname = "Treadmill"\n'
        '[[areas]]\nid = "a"\nside = "outside"\nsectors = 3\nroads = [{ to = "heliport" }]\n'
        + f"[[cards]]\noutside = {half}\ninside = {half}\n"
        * 6,
        encoding="utf-8",
    )
    return path


def test_circling_on_easy_is_no_win_and_a_simulation_stops_and_counts_it(treadmill):
    game = gamenight.load("survival-park", pack=treadmill, difficulty="easy")
    figures = simulate(game, ["greedy"], games=3, seed=1, workers=1)
    assert (figures.stopped, figures.seats[0].win_rate) == (3, 0)
    assert figures.decisions == 3 * figures.move_limit


def test_the_commands_say_that_they_stopped_a_circling_game(treadmill):
    words = ("survival-park", "--pack", treadmill, "--set", "difficulty=easy", "--seats", "greedy")
    assert "Stopped at the limit of 154 moves" in run("simulate", *words, "--games", 1).out
    assert "going in circles" in run("play", *words).out


def test_on_normal_the_same_circling_ends_in_death(treadmill):
    game = gamenight.load("survival-park", pack=treadmill)
    assert simulate(game, ["greedy"], games=3, seed=1, workers=1).stopped == 0


@pytest.mark.parametrize(("health", "is_warned"), [(6, True), (7, False)])
def test_a_move_warns_when_every_road_beyond_it_is_fatal(health, is_warned):
    roads = [{"to": "heliport", "gate": "energy"}, {"to": "next", "gate": "phone"}]
    label = leaving(roads, area("next"), health=health).view(0)["moves"][0]["label"]
    assert label.endswith("Every gate ahead would kill you.") == is_warned
