"""Why a game was won or lost."""

import pytest

from tests.games.survival_park.positions import area, play, position
from tests.helpers import state_of


def verdict(match, move):
    play(match, move)
    return match.game.wording.verdict(state_of(match), 0)


def test_a_rescue_gives_the_health_kept_and_the_supplies_left():
    match = position([""], hand=["escape"], health=7, hideouts=1, ammo=0)
    assert verdict(match, "escape") == (
        "You crossed the island with 7 of your 12 health, which is your score."
        " You had 1 hideout and 6 fuel to spare."
    )


@pytest.mark.parametrize(
    ("hand", "told"),
    [
        (["hide"], "You could have played Hide."),
        (["run"], "Run was no help, since you cannot run past the last sector."),
        ([], "Your hand was empty."),
    ],
)
def test_death_by_a_dinosaur_says_what_the_hand_offered(hand, told):
    assert verdict(position(["velociraptor"], hand, health=2), "no-action") == (
        f"You took no action, and its 3 damage was more than you could survive. {told}"
        " The Heliport was just beyond this area."
    )


def test_death_by_exhaustion_names_the_empty_deck():
    match = position(["", ""], hand=["escape"], deck=[], health=1)
    assert verdict(match, "escape").startswith("You had to draw from an empty deck")


@pytest.mark.parametrize(
    ("found", "missing", "cost"), [(0, "the Energy or the Phone", 12), (1, "the Phone", 6)]
)
def test_death_at_a_gate_names_what_was_missing_and_the_way_left(found, missing, cost):
    areas = [area("start", [{"to": "pier", "gate": "phone"}]), area("pier")]
    match = position([""], hand=["escape"], areas=areas, health=6, objectives=found)
    assert verdict(match, "escape") == (
        f"You had not picked up {missing}, so the gate cost {cost} health, which was more than you"
        " could survive. The shortest way to the Heliport led through 1 more area."
    )
