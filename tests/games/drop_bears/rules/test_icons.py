"""What happens on entering a tile."""

import pytest

from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    camper,
    deciding,
    moves,
    play,
    position,
    tile,
    told,
    tracks,
    who,
)


def test_a_backpack_gives_a_card_even_on_the_run_and_then_expires():
    match = play(position(tiles={"n": "bag"}, chance="net"), "run", "go n", "go s", "scout", "go n")
    assert (who(match)["cards"], tile(match, "Bag")["icons"]) == (["Net"], {})


def test_a_full_inventory_forfeits_the_draw_and_leaves_the_backpack():
    match = play(position(camper(cards="pebble " * 5), tiles={"n": "bag"}), "scout", "go n")
    assert (len(who(match)["cards"]), tile(match, "Bag")["icons"]) == (5, {"backpack": 1})


def test_heart_rate_icons_count_once_a_turn_for_each_camper():
    match = position(tiles={"n": "fright"})
    play(match, "run", "go n", "go s", "scout", "go n", "scout", "go n")
    assert (tracks(match)[1], tracks(match, 1)[1]) == (2, 1)
    play(match, "rest", "run", "go s", "go n")  # the second Camper's next turn
    assert tracks(match, 1)[1] == 2


@pytest.mark.parametrize(("steps", "wounds"), [(["scout", "go n"], 0), (["run", "go n"], 2)])
def test_terrain_wounds_a_runner_but_not_a_scout(steps, wounds):
    assert tracks(play(position(tiles={"n": "rocks"}), *steps))[0] == wounds


@pytest.mark.parametrize(
    ("dice", "harm"), [("blank blank", (0, 0)), ("hr wound", (1, 1)), ("critical blank", (2, 0))]
)
def test_a_hostile_environment_rolls_an_attack_die_for_each_icon(dice, harm):
    match = play(position(tiles={"n": "nest"}, chance=dice), "scout", "go n")
    assert tracks(match)[:2] == harm


def test_a_hazards_dice_can_each_be_rerolled_once():
    match = position(camper(sp=3), tiles={"n": "nest"}, chance="critical hr wound")
    assert moves(play(match, "scout", "go n")) == ["reroll heart", "reroll critical", "pass"]
    assert moves(play(match, "reroll critical")) == ["reroll heart", "pass"]
    assert tracks(play(match, "pass")) == (1, 1, 2)


@pytest.mark.parametrize(
    ("move", "hr", "icons"), [("reprieve", 1, {}), ("pass", 3, {"reprieve": 1})]
)
def test_a_reprieve_is_optional_and_expires_only_if_used(move, hr, icons):
    match = play(position(camper(hr=3), tiles={"n": "calm"}), "scout", "go n", move)
    assert (tracks(match)[1], tile(match, "Calm")["icons"]) == (hr, icons)


def test_icons_apply_in_order():
    match = play(position(tiles={"n": "lot"}, chance="net wound"), "run", "go n", "reprieve")
    met = [entry["text"] for entry in match.view(0)["log"] if entry["kind"] == "met-icon"]
    assert met == [
        "Alpha finds a Backpack.",
        "Alpha takes a Reprieve.",
        "Alpha meets 1 Heart Rate icon.",
        "Alpha meets 1 Dangerous Terrain icon.",
        "Alpha meets 1 Hostile Environment icon.",
    ]
    assert tracks(match) == (2, 1, 0)


def test_death_on_an_icon_ends_the_icons_the_action_and_the_turn():
    match = position(camper(wounds=5), tiles={"n": "lot"}, chance=f"net echo {FOUR_CARDS} 4 flat")
    play(match, "run", "go n", "pass")
    assert "Hostile" not in told(match)
    assert (who(match)["name"], deciding(match), match.view(0)["tiles_left"]) == ("Echo", 1, 14)
