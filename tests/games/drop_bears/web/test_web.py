"""The browser's table, read as markup."""

import itertools
import math
import re

import pytest

import gamenight
from gamenight.games.drop_bears.rules.questions import KINDS
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.web.scenery import scene_for
from gamenight.games.drop_bears.web.tiles import bearing
from gamenight.server.tables.hosted_match import draft_of
from tests.contract.test_boards import check_markup
from tests.games.drop_bears.positions import LINE, RING, camper, play, position
from tests.helpers import SMALL_BEARS, edited, play_on
from tests.pages import drawn, elements, labels, values_of


def board(match, seat=0):
    return drawn(match.game, match.view(seat))


def lit(match, seat=0):
    return set(values_of(board(match, seat), "data-move"))


def refusals(match):
    return " ".join(each["aria-label"] for each in elements(board(match)) if "data-why" in each)


def with_class(markup, name):
    return [each for each in elements(markup) if name in each.get("class", "").split()]


def scenes(match, move):
    hosted = draft_of(match)
    hosted.play(0, move)
    views = [hosted.scene_view(scene, 0, hosted.recent_log(0, 30)) for scene in hosted.scenes]
    return {view["log"][-1]["kind"]: drawn(match.game, view) for view in views}


def test_a_hex_scouts_in_one_touch_and_runs_once_run_is_picked():
    match = position(tiles=LINE)
    steps = {"go n", "go s", "explore"}
    assert lit(match) >= {f"{action}|{step}" for action in ("scout", "run") for step in steps}
    assert values_of(board(match), "data-pick") == ["run"]
    assert values_of(board(match), "data-move").count("scout|explore") == 4


def test_working_out_the_ways_leaves_the_night_alone():
    match = position(tiles=LINE)
    before = match.view(None)
    assert match.view(0)["ways"].keys() == {"scout", "run"}
    assert match.view(None) == before


def test_with_one_way_out_the_hex_plays_scout_alone():
    match = position(camper("flat"), tiles={"n": "flat"}, bears={"brute": "home"})
    assert {each["data-move"] for each in with_class(board(match), "unknown")} == {"scout"}
    assert "run" in lit(match)
    assert "Scout south to Home: a Bear is there." in refusals(match)


def test_a_run_whose_first_step_is_forced_has_no_shortcut():
    match = position(camper("lawn"), tiles=LINE, empty_stack=True)
    assert not [move for move in lit(match) if "|" in move]


def test_a_run_that_ends_in_fainting_has_no_shortcut_and_warns():
    match = position(camper(hr=5), tiles=RING)
    assert "run" in lit(match)
    assert "run|go n" not in lit(match)
    assert "Faint!" in board(match)


def test_a_hex_warns_of_panic_and_of_a_bear_in_reach():
    tiles = {"n": "fright", "s": "moor", "s s": "heath"}
    markup = board(position(camper(hr=3), tiles=tiles, bears={"brute": "heath"}))
    assert "Panic!" in markup
    assert len(with_class(markup, "reach")) == 2  # the Moor, by Scout and by Run


def test_the_drawn_tile_is_shown_and_each_free_side_lays_it():
    match = play(position(tiles=LINE, chance="shed"), "scout", "explore")
    assert lit(match) == {"place ne", "place se", "place sw", "place nw"}
    assert any(label.startswith("Just drawn: Shed.") for label in labels(board(match)))


def test_actions_and_cards_say_why_not():
    said = refusals(position(camper(cards="pebble shield"), camper("flat"), tiles=LINE))
    for why in (
        "this tile has no Search icon",
        "both Action Points must be spent first",
        "it takes another Camper on this tile",
        "it works only when combined",
        "it cannot be used at this moment",
        "you cannot pay for it",
    ):
        assert why in said


def test_either_part_plays_a_combination():
    markup = board(position(camper(cards="pebble string")))
    assert [each.get("data-move") for each in with_class(markup, "kit")[1:]] == [
        "combine sling"
    ] * 2


def test_nothing_is_lit_for_a_seat_that_waits_or_for_a_spectator():
    match = position(camper(cards="snack"), camper(cards="snack"), tiles=LINE)
    for seat in (1, None):
        assert lit(match, seat) == set()
        assert values_of(board(match, seat), "data-pick") == []


def test_a_bears_price_escapes_and_one_too_dear_says_so():
    match = position(camper(sp=2), camper("flat"), tiles=LINE, bears={"brute": "home"}, phase=2)
    assert lit(match) == {"escape 1", "pass"}
    assert "Escape for 1 wound to a tile-mate: you cannot pay that." in refusals(match)


def test_a_die_is_rerolled_once():
    match = position(camper(sp=2), tiles={"n": "nest"}, chance="wound wound wound")
    play(match, "scout", "go n")
    assert [die["data-move"] for die in with_class(board(match), "die")] == ["reroll wound"] * 2
    first, second = with_class(board(play(match, "reroll wound")), "die")
    assert "re-rolled already" in first["aria-label"]
    assert second["data-move"] == "reroll wound"


def test_a_sleeper_is_touched_to_wake_them_and_no_lit_hex_covers_them():
    sleepers = [camper("shed", name="echo")]
    match = play(position(camper("shed"), tiles={"n": "shed"}, sleepers=sleepers), "endeavour")
    assert lit(match) == {"wake echo", "tile shed"}
    assert [each["data-move"] for each in with_class(board(match), "ring")] == ["wake echo"]
    assert with_class(board(match), "lit") == []


def test_a_trade_shows_both_hands_and_what_is_promised():
    match = play(
        position(camper(cards="snack snack"), camper(cards="tonic")), "trade", "give snack"
    )
    assert lit(match) == {"give snack", "take tonic", "done", "pass"}
    play(match, "take tonic", "done")
    assert len(with_class(board(match, 1), "promised")) == 2
    assert lit(match, 1) == {"accept", "pass"}


def test_the_program_fills_its_slots_in_order():
    match = play(position(solo=True, expert=1), "rest", "ability b")
    assert any(label.endswith("in order: Rest and ability B.") for label in labels(board(match)))
    assert "on different actions" in refusals(match)
    assert {"scout", "ability a"} <= lit(match)


def programming(companion, *tokens, **options):
    return play(position(camper(), companion, tiles=LINE, solo=True, expert=1, **options), *tokens)


def laid_and_run(match):
    return {move.removesuffix("|done") for move in lit(match) if move.endswith("|done")}


@pytest.mark.parametrize(
    ("companion", "tokens", "actions"),
    [
        (camper(sp=1), [], {"heal"}),
        (camper(sp=1), ["rest"], {"scout", "run"}),  # a Search or an Endeavour would be skipped
        (camper(hr=3), ["scout"], {"rest"}),  # a Run would end in panic
        (camper(), ["search"], set()),  # the token that is laid will be skipped
        (camper(sp=1), ["rest", "scout"], set()),
    ],
)
def test_a_last_action_is_laid_and_run_in_one_touch_unless_it_has_a_warning(
    companion, tokens, actions
):
    assert laid_and_run(programming(companion, *tokens, empty_stack=True)) == actions


def test_a_fifth_token_needs_no_done_after_it():
    match = programming(camper(sp=9), "rest", "ability a", "ability a")
    assert "scout" in laid_and_run(match)
    assert laid_and_run(play(match, "ability a")) == set()


def test_the_scenes_of_a_hunt_mark_the_prey_and_follow_the_bear():
    campers = camper("flat"), camper("heath", wounds=2)
    match = position(*campers, tiles=LINE, bears={"brute": "trees"}, expert=1, chance="blank " * 2)
    shown = scenes(play(match, "heal"), "heal")
    (prey,) = with_class(shown["targeted"], "prey")
    assert prey["aria-label"].endswith("at Heath.")
    (perched,) = with_class(shown["targeted"], "perched")
    (landed,) = [each for each in with_class(shown["dropped"], "bear") if each["tag"] == "g"]
    assert landed["data-piece"] == perched["data-piece"]
    assert values_of(shown["dropped"], "data-focus") == ["0 208"]
    assert len(with_class(shown["rolled"], "die")) == 2


def test_every_kind_of_question_has_a_name():
    asking = {step for step in PendingStep.__subclasses__() if "offer" in vars(step)}
    assert asking == KINDS.keys()


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.slow
def test_aimless_play_finds_a_piece_for_every_move(players):
    game = gamenight.load("drop-bears", players)
    for seed in range(2):
        for match in play_on(game.start(seed), "random", seed):
            for seat in match.waiting:
                offered = {move.partition("|")[0] for move in lit(match, seat)}
                assert offered == set(match.moves(seat))


def test_a_pack_at_its_limits_is_drawn_and_its_text_stays_text(tmp_path):
    name = "<i x='1'>" + "W" * 51
    every_icon = "backpack = 4, reprieve = 4, hr = 4, terrain = 4, hostile = 4, search = true"
    task = "campfire = true, endeavour = { values = [3, 4, 5, 6], sp = 9, cards = 4 }"
    renamed = ("Alpha", "Bravo", "Brute", "Critic", "Plummet", "Mend", "Rend", "Snack", "Pup")
    pack = edited(
        SMALL_BEARS,
        tmp_path,
        ('"Home"', f'"{name}", {every_icon}, {task}'),
        *[(f'"{old}"', f'"{name[:-1]}{n}"') for n, old in enumerate(renamed)],
    )
    for players in (1, 4):
        game = gamenight.load("drop-bears", players, pack=pack)
        for match in play_on(game.start(1), "random", 1, moves=40):
            markup = board(match)
            check_markup(markup)
        assert any(label.startswith(name) and "Terrain ×4" in label for label in labels(markup))
        check_markup(drawn(game, match.view(0), "sheet.html"))


def test_scenery_goes_by_the_name_and_then_by_the_icons():
    assert scene_for("Fire Tower", ["terrain"], True) == "tower"
    assert scene_for("Somewhere", ["terrain"], False) == "rocks"
    assert scene_for("Somewhere", [], False) == "gums"


def test_a_tiles_place_is_put_in_words():
    assert bearing((0, -2)) == "2 north of the start"
    assert bearing((1, -3)) == "2 north and 1 north-east of the start"
    assert bearing((-2, 1)) == "1 south-west and 1 north-west of the start"


def test_a_comma_parts_a_bears_prices_since_one_of_them_may_hold_an_and():
    prices = re.search(r'<p class="prices">.*?</p>', board(position(bears={"brute": "trees"})))
    assert "</span>, or <span" in prices[0]


def test_a_crowd_to_choose_among_stands_apart_and_on_its_own_tile():
    match = play(
        position(*(camper(cards=card) for card in ("snack", "tonic", "pebble", "pebble"))), "trade"
    )
    figures = with_class(board(match), "figure")
    spots = [tuple(map(int, re.findall(r"-?\d+", each["transform"]))) for each in figures]
    assert len(spots) == 4
    assert max(math.hypot(*spot) for spot in spots) < 52  # the first tile's nearest edge
    assert min(math.dist(*pair) for pair in itertools.combinations(spots, 2)) >= 42
