"""A newcomer's tips, and the verdict on a finished night."""

import pytest

from gamenight.games.drop_bears.web.tips import tips_for
from tests.games.drop_bears.positions import LINE, camper, play, position
from tests.pages import drawn, values_of


def tips(match):
    """The tips' texts by their keys. Each must be short, and point at something on the board."""
    view = match.view(match.waiting[0])
    names = " ".join(values_of(drawn(match.game, view), "data-tip")).split()
    found = list(tips_for(view))
    assert [tip for tip in found if tip.piece not in names or len(tip.text) > 110] == []
    return {tip.key: tip.text for tip in found}


def test_a_calm_first_turn_teaches_only_the_actions_and_the_goal():
    assert list(tips(position(tiles=LINE))) == ["actions", "goal"]


@pytest.mark.parametrize(
    ("key", "match"),
    [
        ("hr", lambda: position(camper(hr=2))),
        ("cards", lambda: position(camper(cards="snack"))),
        ("endeavour", lambda: position(camper("shed"), tiles={"n": "shed"})),
        ("trees", lambda: position(bears={"brute": "trees"})),
        ("claws", lambda: position(tiles=LINE, bears={"brute": "heath"})),
        ("lay", lambda: play(position(tiles=LINE, chance="shed"), "scout", "explore")),
        ("program", lambda: position(solo=True, expert=1)),
        ("companion", lambda: position(solo=True, expert=1)),
        ("sleeper", lambda: position(tiles=LINE, sleepers=[camper("flat")])),
        ("trade", lambda: play(position(camper(cards="snack"), camper(cards="tonic")), "trade")),
        (
            "escape",
            lambda: position(
                camper(sp=2), camper("flat"), tiles=LINE, bears={"brute": "home"}, phase=2
            ),
        ),
        (
            "reroll",
            lambda: play(
                position(camper(sp=2), tiles={"n": "nest"}, chance="wound wound"), "scout", "go n"
            ),
        ),
    ],
)
def test_a_rule_is_taught_when_it_matters(key, match):
    assert key in tips(match())


def test_a_tip_follows_the_tables_options():
    assert "You die at 7 wounds." in tips(position(camper(wounds=1), lethal_wounds=7))["wounds"]


def verdict(match):
    assert match.over
    return match.game.wording.verdict(match.state, 0)


def test_the_verdict_gives_the_margin_and_who_held_the_points():
    match = position(camper(sp=9), camper(sp=20), phase=16)
    view = match.view(0)
    first, second = (each["name"] for each in view["campers"])
    spare = 29 - view["target"]
    assert verdict(match) == f"You had {spare} SP to spare: {second} held 20 and {first} held 9."


def test_the_verdict_counts_the_points_that_were_missing():
    match = position(phase=16)
    assert verdict(match).startswith(f"You were {match.view(0)['target']} SP short. Only unspent")


def test_the_verdict_says_where_and_when_a_companion_died():
    match = position(
        camper("flat"),
        camper(),
        tiles=LINE,
        bears={"brute": "home"},
        phase=2,
        solo=True,
        chance="critical " * 6,
    )
    while not match.over:
        play(match, "pass")
    (name,) = match.view(0)["dead"]
    assert verdict(match).startswith(f"{name} died of ")
    assert verdict(match).endswith(" wounds at Home, in phase 2 of 16.")


def test_the_verdict_names_the_companion_when_one_blow_kills_its_camper_too():
    both = camper(wounds=5), camper(wounds=3)
    for expert in (0, 1):  # who is hit first
        match = position(
            *both, bears={"brute": "home"}, phase=2, expert=expert, solo=True, chance="wound " * 6
        )
        while not match.over:
            play(match, "pass")
        assert len(match.view(0)["dead"]) == 2
        assert verdict(match) == "Pup died of 4 wounds at Home, in phase 2 of 16."
