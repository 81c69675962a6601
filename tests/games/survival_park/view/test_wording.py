"""What a view says of its moves, its events and its ending, and the names that it uses."""

import pytest

from tests.editor.drafts import Editing, parts_of
from tests.games.survival_park.positions import area, play, position
from tests.helpers import on_screen
from tests.pages import drawn

TWO_GATES = [
    area("start", [{"to": "heliport", "gate": "energy"}, {"to": "lab", "gate": "phone"}]),
    area("lab"),
]


def offered(match, key):
    return {move["name"]: move[key] for move in match.view(0)["moves"]}


def risks(match, move):
    return [tuple(risk.values()) for risk in offered(match, "risks")[move]]


def test_a_move_carries_its_verb_its_target_and_its_card():
    match = position(["", "", ""], hand=["drive", "hide"])
    assert [(move["verb"], move["target"], move["card"]) for move in match.view(0)["moves"]] == [
        ("hide", 1, 5),
        ("drive", 1, 4),
        ("drive", 2, 4),
        ("no-action", 1, 4),
        ("no-action", 1, 5),
    ]


def test_a_road_carries_where_it_goes_and_what_its_gate_takes():
    match = position([""], ["escape"], areas=TWO_GATES)
    assert risks(match, "escape") == []
    play(match, "escape")
    assert offered(match, "target") == {"go lab": "lab", "go heliport": "heliport"}
    assert risks(match, "go heliport") == [("energy-gate", 6, False)]
    assert risks(match, "go lab") == [("phone-gate", 12, True)]


@pytest.mark.parametrize(
    ("dinosaur", "health", "expected"),
    [
        ("velociraptor", 5, [("dinosaur", 3, False), ("exhaustion", 1, False)]),
        ("velociraptor", 4, [("dinosaur", 3, False), ("exhaustion", 1, True)]),
        ("velociraptor", 3, [("dinosaur", 3, True)]),
        ("compsognathus", 1, [("provoked", 0, False), ("exhaustion", 1, True)]),
    ],
)
def test_the_risks_of_no_action_come_in_order(dinosaur, health, expected):
    assert risks(position([dinosaur, ""], deck=[], health=health), "no-action") == expected


def test_a_move_into_a_fork_of_fatal_gates_is_fatal():
    match = position([""], ["escape"], areas=TWO_GATES, health=6)
    assert risks(match, "escape") == [("every-gate", 6, True)]


def test_each_line_of_the_log_says_who_and_where():
    match = position([""], ["escape"], areas=[area("start", [{"to": "lab"}]), area("lab")])
    log = play(match, "escape", draws=[1, 2, 3, 4, 5])["log"]
    assert [(line["kind"], line["seat"], line["area"]) for line in log if line["step"] == 1] == [
        ("escaped", 0, "start"),
        ("cleared", 0, "start"),
        ("entered", 0, "lab"),
        ("drew", 0, "lab"),
        ("drew", 0, "lab"),
    ]


def test_two_cards_with_one_action_are_told_apart():
    match = position(["medkit", ""], hand=["pick-up", "dilophosaurus pick-up"], health=5)
    gain = "Gain the Medkit (+2 health), get past, and take its Run card."
    assert offered(match, "label") == {
        "pick-up card 3": f"Play card 3 (Triceratops). {gain}",
        "no-action discard 3": "Lose 1 health, discard card 3 (Triceratops) and draw a card.",
        "pick-up card 4": f"Play card 4 (Dilophosaurus). {gain}",
        "no-action discard 4": "Lose 1 health, discard card 4 (Dilophosaurus) and draw a card.",
    }


def test_two_fatal_discards_are_told_apart():
    labels = offered(position(["", ""], hand=["run", "hide"], health=1), "label")
    assert [labels["no-action discard 3"], labels["no-action discard 4"]] == [
        "Lose 1 health before you can discard Run. This kills you.",
        "Lose 1 health before you can discard Hide. This kills you.",
    ]


def test_two_roads_to_like_areas_are_told_apart():
    areas = [area("start", [{"to": "left"}, {"to": "right"}]), area("left"), area("right")]
    match = position([""], ["escape"], areas=areas)
    play(match, "escape")
    assert offered(match, "label") == {
        "go left": "The Left has 3 sectors outside, and leads to Heliport.",
        "go right": "The Right has 3 sectors outside, and leads to Heliport.",
    }


@pytest.mark.parametrize(
    ("move", "headline"),
    [
        ("pick-up card 3", "Pick Up"),
        ("drive 2 card 7", "Drive 2"),
        ("no-action discard 5", "No action"),
        ("go heliport", "Go to Heliport"),
    ],
)
def test_a_headline_keeps_the_capitals_of_its_names(move, headline):
    assert position([""]).game.headline(move) == headline


AREA_NAMES = [
    ("T-Rex Paddock", "T-Rex Paddock"),
    ("Valley of the DNA", "Valley of the DNA"),
    ("t-rex paddock", "T-rex Paddock"),
    ("fern-valley", "Fern Valley"),
]


@pytest.mark.parametrize(("typed", "shown"), AREA_NAMES)
def test_an_area_has_one_name_everywhere(typed, shown):
    areas = [area("start", [{"to": typed.upper()}, {"to": "heliport"}]), area(typed)]
    match = position([""], ["escape"], areas=areas)
    game, view = match.game, play(match, "escape")
    road = view["moves"][0]
    assert game.headline(road["name"]) == f"Go to {shown}"
    assert shown in road["label"]
    assert f"<b>{shown}</b>" in drawn(game, view)
    assert shown in on_screen(game, view)
    assert game.metrics().topics()[0].rows == ["Start", shown]
    printed = game.printing()(game.pack)
    assert f"'{shown}'" in repr(printed.pieces)
    first, second = list(printed.summary)[-1].lines
    assert (first.plain, second.bold) == (
        f"3 sectors outside, then {shown} or Heliport.",
        f"{shown}:",
    )
    log = play(match, road["name"], draws=[1, 2, 3, 4, 5])["log"]
    assert log[-3]["text"] == f"You reach the {shown}."


@pytest.mark.parametrize(("typed", "shown"), AREA_NAMES)
def test_the_editor_lists_an_area_by_that_name(typed, shown):
    editing = Editing("survival-park")
    editing.draft["areas"][0]["id"] = typed
    assert shown in [part.title for part in parts_of(editing)]


def test_a_name_that_has_its_own_article_gets_no_second_one():
    areas = [
        area("The Jetty", [{"to": "the-mill"}, {"to": "heliport"}]),
        area("the-mill", [{"to": "The Roof", "gate": "energy"}]),
        area("The Roof"),
    ]
    match = position([""], ["escape"], areas=areas, health=6)
    view = play(match, "escape")
    assert view["log"][0]["text"] == "You reach The Jetty."
    assert view["log"][-1]["text"] == "The Jetty is behind you."
    assert offered(match, "label")["go the-mill"].startswith("The Mill has 3 sectors")
    board = drawn(match.game, view)
    assert "Go to The Mill: " in board
    assert "the the" not in board.lower()

    match = position([""], ["escape"], areas=areas[1:], health=6)
    assert "On to The Roof." in offered(match, "label")["escape"]
    assert play(match, "escape")["prompt"].endswith("killed you at The Mill.")


def test_a_warning_names_an_area_as_it_was_typed():
    pack = position([""], areas=[area("T-Rex Paddock")]).game.pack
    assert "the way T-Rex Paddock > heliport skips" in next(pack.warnings()).worded()


@pytest.mark.parametrize(
    ("row", "move", "gate", "cause", "words"),
    [
        (["tyrannosaurus", ""], "no-action", None, "dinosaur", "a Tyrannosaurus"),
        (["compsognathus", ""], "no-action", None, "exhaustion", "exhaustion"),
        (["", ""], "escape", None, "exhaustion", "exhaustion"),
        ([""], "escape", "energy", "energy-gate", "forcing the Energy gate"),
        ([""], "escape", "phone", "phone-gate", "forcing the Phone gate"),
    ],
)
def test_the_ending_and_the_sheet_give_the_cause_of_death(row, move, gate, cause, words):
    areas = [area("jetty", [{"to": "heliport", "gate": gate}])]
    match = position(row, ["escape"], deck=[], areas=areas, health=1)
    view = play(match, move)
    assert view["cause_of_death"] == cause
    assert view["prompt"] == f"You lose: {words} killed you at the Jetty."
    cell = f"Cause of death</th><td>{words[0].upper()}{words[1:]}</td>"
    assert cell in drawn(match.game, view, "sheet.html")


def test_a_rescue_has_no_cause_of_death():
    match = position([""], ["escape"])
    view = play(match, "escape")
    assert view["cause_of_death"] is None
    assert "Cause of death" not in drawn(match.game, view, "sheet.html")


def test_the_board_and_the_log_tell_one_story_of_a_death_at_a_gate():
    areas = [area("jetty", [{"to": "heliport", "gate": "energy"}])]
    match = position([""], ["escape"], areas=areas, health=6)
    view = play(match, "escape")
    assert view["log"][-2]["text"] == "You force the Energy gate, which costs 6 health."
    assert "Forcing the Energy gate killed you." in drawn(match.game, view)
