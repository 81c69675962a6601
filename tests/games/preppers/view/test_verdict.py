"""Why a game was won or lost."""

from tests.games.preppers.rules.test_rules import finished
from tests.games.preppers.web.test_board import CARDS


def test_each_reader_is_told_the_margin_and_the_widest_gap():
    match = finished(CARDS, "crop-blight")
    gap = "The widest gap was in Food ×4: 40 against 12."
    assert [match.verdict(seat) for seat in (0, 1, None)] == [
        f"Under Crop Blight, you finished 32 points ahead of Player 2. {gap}",
        f"Under Crop Blight, you finished 32 points behind Player 1. {gap}",
        f"Under Crop Blight, Player 1 finished 32 points ahead of Player 2. {gap}",
    ]


def test_a_loser_is_told_which_scenario_would_have_won():
    assert finished(["weapons 7", "food 3"], "crop-blight").verdict(0) == (
        "Under Crop Blight, you finished 5 points behind Player 2. "
        "The widest gap was in Food ×4: 12 against an empty shelf. "
        "You would have won under Zombie Apocalypse."
    )


def test_empty_shelves_are_named_if_they_cost_more_than_any_category():
    cards = ["food 3", "weapons 3", "weapons 3", "weapons 5", "vehicles 3", "weapons 7"]
    match = finished([*cards, "medicine 3"], "fever-season")
    assert match.verdict(1).startswith(
        "Under Fever Season, you finished 21 points behind Player 1. "
        "The widest gap was in empty shelves: you lost 15 points to them, and Player 1 lost none."
    )


def test_a_shared_win_names_whoever_is_level():
    match = finished(["food 3", "food 3", "weapons 3"], "crop-blight", players=3)
    assert match.verdict(0) == "Under Crop Blight, you finished level with Player 2."
