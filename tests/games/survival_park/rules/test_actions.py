"""Dinosaurs, items, the six actions and exhaustion."""

import pytest

import gamenight
from gamenight.engine.chance import RandomChance
from tests.games.survival_park.positions import numbers, play, position


def label(match, move):
    return next(each["label"] for each in match.view(0)["moves"] if each["name"] == move)


def why_not(match, move):
    with pytest.raises(gamenight.IllegalMove) as error:
        match.play(0, move)
    return str(error.value)


# Taking no action


@pytest.mark.parametrize(
    ("dinosaur", "damage"),
    [
        ("compsognathus", 0),
        ("triceratops", 1),
        ("dilophosaurus", 2),
        ("velociraptor", 3),
        ("tyrannosaurus", 4),
    ],
)
def test_no_action_takes_the_first_sectors_damage_and_draws(dinosaur, damage):
    view = play(position(row=[dinosaur, "tyrannosaurus"]), "no-action", draws=[3])
    assert view["health"] == 12 - damage
    assert numbers(view["hand"]) == [3]
    assert numbers(view["row"]) == [1, None]


def test_no_action_with_two_cards_discards_the_one_chosen():
    match = position(row=["", ""], hand=["hide", "shoot"])
    assert match.moves(0) == ["hide", "shoot", "no-action discard 3", "no-action discard 4"]
    view = play(match, "no-action discard 4", draws=[5])
    assert numbers(view["hand"]) == [3, 5]
    assert 4 in view["discards"]


def test_no_action_with_one_card_discards_nothing():
    match = position(row=["", ""], hand=["hide"])
    assert match.moves(0) == ["hide", "no-action"]
    assert numbers(play(match, "no-action", draws=[4])["hand"]) == [3, 4]


def test_at_no_health_the_game_is_lost_before_any_discard_or_draw():
    match = position(row=["tyrannosaurus"], hand=["", ""], health=3)
    assert label(match, "no-action discard 2") == (
        "Lose 4 health before you can discard card 2 (Triceratops). This kills you."
    )
    view = play(match, "no-action discard 2")
    assert (view["health"], numbers(view["hand"])) == (0, [2, 3])
    assert (match.result.scores, match.result.winners) == ([0], [])


def test_a_played_card_goes_to_the_discards():
    assert 3 in play(position(row=["", ""], hand=["run"]), "run")["discards"]


def test_with_two_cards_of_one_action_the_player_says_which():
    match = position(row=["", "", ""], hand=["run", "tyrannosaurus run"])
    assert {"run card 4", "run card 5"} <= set(match.moves(0))
    assert "both have the action" in why_not(match, "run")
    assert numbers(play(match, "run card 5")["hand"]) == [4, 1]


def test_an_action_needs_its_card():
    assert "you hold no Shoot card" in why_not(position(row=["", ""], hand=["run"]), "shoot")


# The Compsognathus


def test_a_compsognathus_does_no_damage_the_first_time_and_one_after():
    match = position(row=["compsognathus", ""], deck=["", "", ""])
    assert play(match, "no-action", draws=[3])["health"] == 12
    assert match.view(0)["row"][0]["damage"] == 1
    assert play(match, "no-action", draws=[4])["health"] == 11
    assert play(match, "no-action discard 3", draws=[5])["health"] == 10


def test_hiding_neither_provokes_nor_calms_a_compsognathus():
    match = position(row=["compsognathus", ""], hand=["hide"], deck=["hide", "", ""])
    assert play(match, "hide", draws=[4])["row"][0]["damage"] == 0
    play(match, "no-action", draws=[5])
    assert play(match, "hide", draws=[6])["row"][0]["damage"] == 1


@pytest.mark.parametrize(
    ("move", "draws"),
    [("run", []), ("pick-up", []), ("shoot", []), ("drive 1", []), ("escape", [5])],
)
def test_the_next_compsognathus_starts_harmless(move, draws):
    row = ["compsognathus medkit", "compsognathus", ""]
    match = position(row, deck=[move.split()[0], "compsognathus"])
    play(match, "no-action", draws=[4])
    assert play(match, move, draws)["row"][0]["damage"] == 0


def test_a_compsognathus_that_comes_back_to_the_front_is_harmless_again():
    match = position(row=["compsognathus", ""], hand=["escape"], deck=["escape", "", ""])
    play(match, "no-action", draws=[4])
    play(match, "escape card 3", draws=[5])
    play(match, "no-action discard 1", draws=[6])
    first = play(match, "escape", draws=[1])["row"][0]
    assert (first["card"], first["damage"]) == (1, 0)


# Exhaustion


def test_drawing_the_last_card_is_not_exhaustion():
    view = play(position(row=["", ""], deck=[""]), "no-action", draws=[3])
    assert (view["health"], view["deck"]) == (11, 0)


def test_exhaustion_after_no_action_costs_one_health_and_includes_the_card_just_discarded():
    match = position(row=["", ""], hand=["", ""], deck=[])
    assert label(match, "no-action discard 3").endswith("The reshuffle costs 1 health.")
    view = play(match, "no-action discard 3", draws=[3])
    assert (view["health"], numbers(view["hand"]), view["discards"]) == (10, [4, 3], [])


def test_exhaustion_after_escape_costs_one_health_and_includes_the_card_just_played():
    view = play(position(row=["", ""], hand=["escape"], deck=[]), "escape", draws=[3])
    assert (view["health"], numbers(view["row"])) == (11, [3, None])


def test_hiding_through_a_reshuffle_costs_no_health():
    view = play(position(row=["", ""], hand=["hide"], deck=[], health=5), "hide", draws=[3])
    assert view["health"] == 5


@pytest.mark.parametrize(("move", "health"), [("escape", 12), ("no-action", 11)])
def test_on_easy_exhaustion_costs_nothing(move, health):
    match = position(row=["", ""], hand=["escape"], deck=[], options={"difficulty": "easy"})
    assert play(match, move, draws=[4])["health"] == health


def test_exhaustion_can_kill_and_the_last_sector_then_stays_face_down():
    match = position(row=["", ""], hand=["escape"], deck=[], health=1)
    assert label(match, "escape").endswith("This kills you.")
    assert numbers(play(match, "escape")["row"]) == [None]
    assert match.result.winners == []


def test_the_face_down_sector_is_never_drawn():
    match = position(row=["", ""], deck=[])
    with pytest.raises(gamenight.GamenightError, match="cannot come up"):
        play(match, "no-action", draws=[2])


# Run and Escape


def test_run_takes_the_first_sector_into_the_hand_but_not_its_item():
    view = play(position(row=["medkit", "", ""], hand=["run"], health=5), "run")
    assert (numbers(view["hand"]), numbers(view["row"]), view["health"]) == ([1], [2, None], 5)


def test_there_is_no_running_from_the_last_sector():
    match = position(row=[""], hand=["run"])
    assert "cannot run past the last sector" in why_not(match, "run")
    assert match.view(0)["hand"][0]["obstacle"] == "you cannot run past the last sector"


def test_escape_takes_the_first_sector_and_a_drawn_card_takes_its_place_face_up():
    match = position(row=["energy", "", ""], hand=["escape"], deck=["velociraptor"])
    view = play(match, "escape", draws=[5])
    assert (numbers(view["hand"]), numbers(view["row"])) == ([1], [5, 2, None])
    assert (view["row"][0]["dinosaur"], view["objectives"]) == ("velociraptor", [])


def test_escape_from_the_last_sector_ends_the_area_with_no_draw():
    match = position(row=["tyrannosaurus"], hand=["escape"], deck=[])
    assert play(match, "escape")["health"] == 12
    assert match.result.winners == [0]


# Pick Up


@pytest.mark.parametrize(
    ("item", "gauge", "before", "after"),
    [
        ("medkit", "health", 5, 7),
        ("medkit", "health", 11, 12),
        ("medkit", "health", 12, 12),
        ("weapon", "ammo", 0, 2),
        ("weapon", "ammo", 5, 6),
        ("weapon", "ammo", 6, 6),
        ("all-terrain", "fuel", 1, 3),
        ("all-terrain", "fuel", 5, 6),
        ("all-terrain", "fuel", 6, 6),
    ],
)
def test_an_item_adds_two_up_to_the_top_and_may_be_taken_at_a_full_gauge(
    item, gauge, before, after
):
    view = play(position(row=[item, ""], hand=["pick-up"], **{gauge: before}), "pick-up")
    assert (view[gauge], numbers(view["hand"])) == (after, [1])


def test_pick_up_needs_something_to_pick_up():
    assert "nothing here" in why_not(position(row=["", ""], hand=["pick-up"]), "pick-up")


def test_the_objectives_are_picked_up_in_order():
    match = position(row=["energy pick-up", "phone", ""], hand=["pick-up"])
    assert play(match, "pick-up")["objectives"] == ["energy"]
    assert play(match, "pick-up")["objectives"] == ["energy", "phone"]


@pytest.mark.parametrize(
    ("holds", "held", "reason"),
    [
        ("phone", 0, "Energy must come first"),
        ("energy", 1, "already"),
        ("energy", 2, "already"),
        ("phone", 2, "already"),
    ],
)
def test_only_the_next_objective_can_be_picked_up(holds, held, reason):
    match = position(row=[holds, ""], hand=["pick-up"], objectives=held)
    assert reason in why_not(match, "pick-up")


def test_picking_up_the_last_sector_ends_the_area():
    match = position(row=["medkit"], hand=["pick-up"], health=3)
    play(match, "pick-up")
    assert (match.result.scores, match.result.winners) == ([5], [0])


# The limited actions


def test_hide_draws_a_card_unharmed_for_one_hideout():
    view = play(position(row=["tyrannosaurus", ""], hand=["hide"]), "hide", draws=[4])
    assert (view["health"], view["hideouts"]) == (12, 5)
    assert (numbers(view["hand"]), numbers(view["row"])) == ([4], [1, None])


def test_hide_needs_a_hideout():
    assert "no hideouts" in why_not(position(row=[""], hand=["hide"], hideouts=0), "hide")


def test_shoot_discards_the_first_sector_for_its_damage_in_ammo():
    view = play(position(row=["velociraptor", "", ""], hand=["shoot"], ammo=3), "shoot")
    assert (view["ammo"], view["hand"], numbers(view["row"])) == (0, [], [2, None])
    assert 1 in view["discards"]


def test_shoot_needs_enough_ammo():
    match = position(row=["velociraptor"], hand=["shoot"], ammo=2)
    assert "too little ammo" in why_not(match, "shoot")


def test_a_compsognathus_can_be_shot_only_once_provoked():
    match = position(row=["compsognathus", ""], hand=["shoot"])
    assert "harmless" in why_not(match, "shoot")
    play(match, "no-action", draws=[4])
    assert play(match, "shoot")["ammo"] == 5


def test_shooting_the_last_sector_ends_the_area():
    match = position(row=[""], hand=["shoot"])
    play(match, "shoot")
    assert match.result.winners == [0]


def test_drive_discards_sectors_from_the_left_for_one_fuel_each():
    view = play(position(row=[""] * 5, hand=["drive"]), "drive 3")
    assert (view["fuel"], view["hand"], numbers(view["row"])) == (3, [], [4, None])
    assert {1, 2, 3} <= set(view["discards"])


@pytest.mark.parametrize(
    ("sectors", "fuel", "furthest"), [(5, 6, 4), (5, 2, 2), (3, 6, 2), (1, 6, 0), (5, 0, 0)]
)
def test_a_drive_is_at_least_one_sector_within_the_fuel_and_never_the_last(sectors, fuel, furthest):
    match = position(row=[""] * sectors, hand=["drive"], fuel=fuel)
    assert match.moves(0) == [*(f"drive {n + 1}" for n in range(furthest)), "no-action"]


# The face-down sector


@pytest.mark.parametrize("move", ["run", "pick-up", "shoot", "drive 1"])
def test_the_last_sector_turns_up_when_it_is_first_and_that_cannot_be_undone(move):
    match = position(row=["medkit", "tyrannosaurus"], hand=[move.split()[0]])
    view = play(match, move)
    assert (view["row"][0]["dinosaur"], view["can_undo"]) == ("tyrannosaurus", False)


def test_escape_from_the_sector_before_it_does_not_turn_it_up():
    match = position(row=["", "tyrannosaurus"], hand=["escape"], deck=["", ""])
    view = play(match, "escape", draws=[4])
    assert view["row"][1] == {"card": None, "may_be": [2, 5]}
    assert "Tyrannosaurus" not in str(view["log"][-2:])


def test_the_face_down_sector_may_be_any_card_not_yet_seen():
    match = position(row=["", ""], deck=["", ""])
    assert match.view(0)["row"][1]["may_be"] == match.view(0)["deck_may_hold"] == [2, 3, 4]
    assert play(match, "no-action", draws=[3])["row"][1]["may_be"] == [2, 4]


def test_a_reshuffle_does_not_make_the_player_forget_what_it_must_be():
    match = position(row=["", ""], deck=[])
    view = play(match, "no-action", draws=[3])
    assert (view["row"][1]["may_be"], view["deck_may_hold"]) == ([2], [4, 5, 6, 7, 8])
    chance = RandomChance(0)
    assert {match.seat(0).sample(chance).state.row.at(1) + 1 for _ in range(50)} == {2}
