"""The board that a browser is sent."""

import re
from itertools import combinations
from random import Random

import pytest

import gamenight
from gamenight.games.survival_park.web.island import island
from gamenight.games.survival_park.web.map import island_map
from tests.games.survival_park.islands import CHAIN, FAN, TANGLE, game_on
from tests.games.survival_park.positions import area, play, position
from tests.helpers import play_on, state_of
from tests.pages import drawn, elements, labels, values_of

FORK = [
    area("start", [{"to": "lab", "gate": "energy"}, {"to": "beach"}]),
    area("lab", side="inside"),
    area("beach"),
]
FAR_GATE = [area("start", [{"to": "pier"}]), area("pier", [{"to": "heliport", "gate": "phone"}])]


def board(match, seat=0):
    return drawn(match.game, match.view(seat))


def having(match, attribute):
    return [each for each in elements(board(match)) if attribute in each]


def fatal_pieces(match):
    classes = [each.split() for each in values_of(board(match), "class")]
    return [each[:-1] for each in classes if each[-1:] == ["fatal"]]


def test_a_playable_card_is_lit_and_another_says_why_not():
    match = position(["velociraptor hide", "", ""], hand=["run", "shoot"], ammo=2)
    lit = {each["data-move"]: each["aria-label"] for each in having(match, "data-move")}
    assert lit["run"] == "Run: Run past, and take its Hide card."
    assert "shoot" not in lit
    assert [each["aria-label"] for each in having(match, "data-why")] == [
        "Shoot: you have too little ammo."
    ]
    assert "Not now: you have too little ammo." in board(match)


def test_drive_is_picked_and_then_played_on_the_row():
    match = position(["", "", "", ""], hand=["drive"], fuel=2)
    assert values_of(board(match), "data-pick") == ["drive-5"]
    shown = [each for each in having(match, "data-when") if "role" in each]
    assert [each.get("data-move") or each["aria-label"] for each in shown] == [
        "drive 1",
        "drive 2",
        "Drive past sector 3: you have too little fuel.",
        "Drive past sector 4: you cannot drive past the last sector.",
    ]


def test_two_cards_with_one_action_each_make_their_own_move():
    moves = values_of(board(position(["", "", ""], hand=["drive", "drive"])), "data-move")
    assert {"drive 2 card 4", "drive 2 card 5"} <= set(moves)


def test_no_action_asks_for_a_card_only_when_the_hand_is_full():
    assert "no-action" in values_of(board(position(["", ""], hand=["run"])), "data-move")
    match = position(["", ""], hand=["hide", "run"])
    lit = {each["data-move"]: each["aria-label"] for each in having(match, "data-move")}
    assert list(lit) == ["hide", "run", "no-action discard 3", "no-action discard 4"]
    assert lit["no-action discard 4"] == "No action: Lose 1 health, discard Run and draw a card."


@pytest.mark.parametrize(
    ("hand", "names"),
    [(["hide", "pick-up"], ["Hide", "Pick Up"]), (["pick-up", "pick-up"], ["card 3", "card 4"])],
)
def test_the_two_discard_buttons_never_read_the_same(hand, names):
    assert re.findall(r">Discard <b>([^<]*)</b>", board(position(["", ""], hand=hand))) == names


@pytest.mark.parametrize(("health", "marked"), [(4, [["slot", "stand"]]), (5, [])])
def test_no_action_looks_dangerous_when_it_would_kill(health, marked):
    assert fatal_pieces(position(["tyrannosaurus", ""], hand=["run"], health=health)) == marked


def test_a_card_that_leads_to_a_fatal_gate_looks_dangerous():
    areas = [area("start", [{"to": "heliport", "gate": "energy"}])]
    assert fatal_pieces(position([""], hand=["escape"], areas=areas, health=6)) == [["slot"]]


def test_a_fork_lights_its_areas_roads_and_signposts_and_marks_the_fatal_way():
    match = position([""], hand=["escape"], areas=FORK, health=6)
    assert "at-a-fork" not in board(match)
    play(match, "escape")
    assert "at-a-fork" in board(match)
    assert sorted(values_of(board(match), "data-move")) == ["go beach"] * 3 + ["go lab"] * 3
    assert fatal_pieces(match) == [["signpost"], ["onward"], ["place", "inside"]]


@pytest.mark.parametrize(("found", "told"), [(0, "forcing it costs 6 health"), (1, "open to you")])
def test_a_gate_tells_its_present_cost(found, told):
    assert f"Energy gate: {told}." in labels(board(position([""], areas=FORK, objectives=found)))


@pytest.mark.parametrize(
    ("areas", "found", "told"),
    [
        (FORK, 0, "is on a road ahead: the Energy gate, which costs 6 health to force."),
        (FORK, 1, "By the shortest way, the Heliport is after 1 more area."),
        (FAR_GATE, 0, "is after 1 more area: the Phone gate, which costs 12 health to force."),
        (FAR_GATE[1:], 1, "is just ahead: the Phone gate, which costs 6 health to force."),
    ],
)
def test_the_row_names_the_nearest_locked_gate_or_else_the_heliport(areas, found, told):
    (sign,) = [
        each
        for each in having(position([""], areas=areas, objectives=found), "data-tip")
        if each["data-tip"] == "ahead"
    ]
    assert sign["aria-label"].endswith(told)


def test_no_action_shows_its_whole_cost_with_the_reshuffle():
    assert "<span>\N{MINUS SIGN}4</span>" in board(position(["velociraptor", ""], deck=[]))


def test_the_decks_button_shows_each_action_that_may_be_drawn():
    match = position(["", "shoot"], hand=["drive"], deck=["hide", "hide"])
    assert "which may hold Hide or Shoot" in labels(board(match))


def test_the_face_down_sector_tells_what_it_may_be_and_not_what_it_is():
    match = position(["", "tyrannosaurus"], deck=["compsognathus medkit"])
    before = board(match)
    assert "It may be: Compsognathus with the Medkit or Tyrannosaurus." in before
    state = state_of(match)
    state.deck.remove(2)
    state.deck.add(1)
    state.row.put(1, 2)
    assert board(match) == before


def test_a_card_keeps_its_key_from_the_row_to_the_hand_and_the_discards():
    match = position(["hide", "", ""], hand=["run"])
    keys = {key for key in values_of(board(match), "data-piece") if key[-1].isdigit()}
    play(match, "run")
    assert keys == {key for key in values_of(board(match), "data-piece") if key[-1].isdigit()}


def test_a_spectator_sees_the_hand_and_can_touch_nothing():
    markup = board(position(["", ""], hand=["hide", "drive"]), None)
    assert "Hide: Spend 1 hideout to draw a card unharmed." in labels(markup)
    assert "button" not in values_of(markup, "role")


def test_the_shipped_islands_areas_have_landmarks():
    match = gamenight.load("survival-park", 1).start(1)
    markup = board(match)
    assert all(f'#place-{each["id"]}"' in markup for each in match.view(0)["map"])


@pytest.mark.parametrize("areas", [CHAIN, TANGLE, FAN], ids=["chain", "tangle", "fan"])
def test_a_pack_at_its_limits_is_laid_out_and_its_names_stay_text(areas):
    game = game_on(areas)
    land = island_map(game.start(1).view(0)).island
    assert len(land.places) == 51
    assert all(0 < x < land.width and 0 < y < land.height for x, y in land.places.values())
    for (x, y), (other_x, other_y) in combinations(land.places.values(), 2):
        assert abs(x - other_x) >= 110 or abs(y - other_y) >= 60
    assert all(land.places[start][1] < land.places[end][1] for start, end in land.tracks)
    for match in play_on(game.start(1), "greedy", moves=12):
        found = elements(board(match))
        assert not [each for each in found if each["tag"] == "i" and "x" in each]
        assert {each["data-move"] for each in found if "data-move" in each} == set(match.moves(0))


@pytest.mark.parametrize("size", [1, 2, 3, 4, 6, 10, 20])
def test_any_roads_make_an_island(size):
    lots = Random(size)
    ids = [*map(str, range(size)), "heliport"]

    def roads(onward):
        ends = lots.sample(onward, lots.randint(1, min(3, len(onward))))
        return tuple((to, lots.choice([None, "energy"])) for to in ends)

    for _ in range(8):
        land = island(tuple((ids[n], roads(ids[n + 1 :])) for n in range(size)))
        assert len(set(land.places.values())) == size + 1
        assert land.coast


def test_an_island_of_one_area_and_one_that_no_road_reaches_is_drawn():
    match = position([""], areas=[area("start"), area("far", [{"to": "start"}])])
    told = "Far: 3 sectors outside, then Start. You cannot reach it from here."
    assert told in labels(board(match))


def test_dying_in_the_middle_of_an_escape_leaves_a_board_to_look_at():
    *_, match = play_on(gamenight.load("survival-park").start(361))
    assert match.view(0)["row"][0]["card"] is None
    assert values_of(board(match), "data-move") == []
