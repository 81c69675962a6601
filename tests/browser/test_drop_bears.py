import random

import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.hands import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TABLET
from tests.games.drop_bears.positions import game_of, parts_in, play, small_pack_with
from tests.games.drop_bears.random_packs import random_game
from tests.helpers import in_full_only, play_on

DEVICES = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


def first(players, suits):
    """The first position of some greedy games in which seat 0 decides, and whose view suits."""
    game = gamenight.load("drop-bears", players)
    nights = (match for seed in range(50) for match in play_on(game.start(seed), "greedy", seed))
    return next(match for match in nights if 0 in match.waiting and suits(match.view(0)))


def asked(kind):
    return lambda view: view["question"]["kind"] == kind


def piece(hands, move):
    return hands.page.locator(f'#board [data-move="{move}"]:visible').first


@pytest.mark.parametrize(
    ("device", "seats"),
    [in_full_only(PHONE, ["me", "me"]), (PHONE, ["me"])],
    ids=["several seats", "solo"],
)
def test_every_decision_of_a_night_fits_a_phone(person, device, seats):
    ana = person(device)
    ana.new_table("drop-bears", seats)
    assert ana.faults() == []
    played = {ana.turn()[0]}
    while ana.move(check_fit=True):
        played.add(ana.turn()[0])
    assert played >= set(map(str, range(len(seats))))
    expect(ana.page.locator("#ending")).to_contain_text("Death Toll")
    assert ana.faults() == []


def resize(hands, device):
    hands.page.set_viewport_size(device["viewport"])
    hands.page.evaluate("new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))")


def is_warned_against_passing(view):
    passes = (move for move in view["moves"] if move["name"] == "pass")
    return any(risk["kind"] == "panic" for move in passes for risk in move["risks"])


def with_at_least(moves, kind):
    return lambda view: asked(kind)(view) and len(view["moves"]) >= moves


@pytest.mark.parametrize(
    ("players", "suits"),
    [
        (4, lambda view: view["phase"] > 10 and view["ways"]),
        (4, lambda view: view["attack"] and with_at_least(4, "react")(view)),
        (4, with_at_least(5, "discard")),
        (1, lambda view: view["phase"] > 10 and asked("program")(view)),
    ],
    ids=["a late turn", "an attack", "a full hand", "a program"],
)
def test_a_crowded_decision_fits_every_screen(person, players, suits):
    ana = person(PHONE)
    ana.open_match(first(players, suits))
    for device in (SMALL_PHONE, SIDEWAYS, TABLET, DESKTOP):
        resize(ana, device)
        ana.check_fit()


def test_with_large_text_the_lit_hexes_and_the_tabs_stay_in_view(person):
    ana = person(PHONE)
    ana.open_match(first(4, lambda view: view["phase"] > 10 and view["ways"]))
    ana.page.evaluate("document.documentElement.style.fontSize = '150%'")
    resize(ana, PHONE)
    for part in ana.page.locator(".lit[data-move]:visible, [data-tab]").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_with_large_text_a_warning_does_not_cover_its_answers_title(person):
    ana = person(PHONE)
    ana.open_match(first(4, lambda view: asked("react")(view) and is_warned_against_passing(view)))
    ana.page.evaluate("document.documentElement.style.fontSize = '150%'")
    warning, title = (ana.page.locator(f".decline > {tag}").bounding_box() for tag in ("em", "b"))
    assert warning["y"] + warning["height"] <= title["y"] + 1


def test_a_long_rule_beside_a_die_has_the_whole_width_of_a_phone(person):
    ana, match = person(PHONE), random_game(3).start(3)
    play(match, random.Random(3).choice(match.moves(match.waiting[0])))
    ana.open_match(match, ["you"] * match.game.players)
    assert ana.page.locator("#dice + .tell.wordy").bounding_box()["width"] > 350
    ana.check_fit()


def test_a_replayed_mistakes_board_does_not_ask_for_a_touch(person):
    ana = person(PHONE)
    ana.open_match(first(2, asked("place")))
    told = ana.page.get_by_text("Touch a lit side")
    expect(told).to_be_visible()
    ana.check_fit()
    # A replay draws a mistake's board as it was asked. A real review would take too long here.
    ana.page.locator("#table").evaluate("table => table.classList.add('replay')")
    expect(told).to_be_hidden()
    expect(ana.page.locator(".tell span:visible")).to_have_count(1)  # what the new tile does


def test_the_other_campers_and_the_bears_are_one_tap_away_on_a_phone(person):
    ana = person(PHONE)
    ana.open_match(first(4, lambda view: view["phase"] > 10 and view["ways"]))
    ana.press("Zoom in")
    for tab, sheet in (("campers", ".camper-board"), ("bears", ".bear-card"), ("hand", ".piles")):
        expect(ana.page.locator(sheet).first).to_be_hidden()
        ana.touch(ana.page.locator(f"[data-tab={tab}]"))
        expect(ana.page.locator(sheet).first).to_be_in_viewport()
        assert ana.faults() == []
    ana.touch(ana.page.locator("[data-tab=hand]"))
    resize(ana, SIDEWAYS)  # which frames the map again, though it was zoomed
    ana.check_fit()


@DEVICES
def test_late_in_the_night_the_map_frames_whoever_is_acting(person, device):
    ana = person(device)
    ana.open_match(first(4, lambda view: view["phase"] > 10 and view["ways"]))
    expect(ana.page.locator(".figure.acting")).to_be_in_viewport(ratio=1)
    # Safari ignores a filter on the children of an SVG.
    filters = "parts => parts.map(part => getComputedStyle(part).filter)"
    assert set(ana.page.locator("#board svg *").evaluate_all(filters)) == {"none"}
    assert ana.faults() == []


@DEVICES
def test_a_ghost_hex_draws_a_tile_and_a_side_lays_it(person, device):
    ana = person(device)
    ana.open_match(first(2, lambda view: len(view["ways"]) == 2 and len(view["map"]) < 6))
    tiles = ana.page.locator("#tiles > g")
    before = tiles.count()
    ana.play(piece(ana, "scout|explore"))
    expect(ana.page.locator("#drawn")).to_be_in_viewport()
    ana.play(ana.page.locator(".lit.place").first)
    expect(tiles.nth(before)).to_be_attached()


def test_run_is_picked_and_then_a_hex_by_keyboard(person):
    ana = person(DESKTOP)
    ana.open_match(first(2, lambda view: len(view["ways"]) == 2))
    runs = ana.page.locator('[data-move^="run|"]').first
    expect(runs).to_be_hidden()
    ana.page.locator("[data-pick=run]").press("Enter")
    expect(runs).to_be_focused()
    expect(ana.page.locator('[data-move^="scout|"]').first).to_be_hidden()
    ana.page.keyboard.press("Enter")
    expect(ana.page.locator("#log .step").filter(has_text=" runs.").last).to_be_attached()


def test_the_keyboard_reaches_every_piece_through_a_phones_sheets(person):
    ana = person(PHONE)
    ana.open_match(first(2, lambda view: len(view["ways"]) == 2))
    pieces = "#board :is([data-help], [data-why], [data-move]):not(#lit-run *)"
    labels = set(ana.page.locator(pieces).evaluate_all("all => all.map(each => each.ariaLabel)"))
    ana.page.evaluate("seen = []; addEventListener('focusin', e => seen.push(e.target.ariaLabel))")
    for _ in range(ana.page.locator("#board [aria-label]").count()):
        ana.page.keyboard.press("Shift+ArrowRight")
    assert labels - set(ana.page.evaluate("seen")) == set()


def test_the_map_zooms_and_a_drag_plays_nothing(person):
    ana = person(DESKTOP)
    ana.open_match(first(2, lambda view: view["phase"] > 6 and "scout" in view["ways"]))
    turn, step = ana.turn(), ana.page.locator(".lit[data-move]:visible").first
    width = step.bounding_box()["width"]
    ana.press("Zoom in")
    assert step.bounding_box()["width"] > width
    ana.press("Go to the action")
    step.hover()
    before = step.bounding_box()
    ana.page.mouse.down()
    ana.page.mouse.move(before["x"] + 120, before["y"] + 90, steps=4)
    ana.page.mouse.up()
    assert step.bounding_box() != before
    assert ana.turn() == turn


def test_a_die_is_touched_to_reroll_it_and_a_price_to_escape(person):
    ana = person(PHONE)
    ana.open_match(first(2, lambda view: any(m["name"] == "reroll wound" for m in view["moves"])))
    assert ana.faults() == []
    ana.play(ana.page.locator(".die[data-move]").first)
    expect(ana.page.locator("#log")).to_contain_text("re-rolls")
    ana.open_match(first(2, asked("escape")))
    ana.play(ana.page.locator('#answers [data-move^="escape"]').first)
    expect(ana.page.locator("#log")).to_contain_text("escapes from")


def test_tokens_program_the_companion(person):
    ana = person(PHONE)
    ana.open_match(first(1, asked("program")))
    for token in ("rest", "ability b", "scout"):
        ana.play(piece(ana, token))
    expect(ana.page.locator(".program i")).to_have_count(3)
    assert ana.faults() == []
    ana.play(piece(ana, "done"))
    expect(ana.page.locator("#log")).to_contain_text("plans ability B")


@DEVICES
def test_one_touch_lays_the_last_token_and_runs_the_program(person, device):
    ana = person(device)
    ana.open_match(play(first(1, asked("program")), "scout"))
    expect(piece(ana, "rest|done")).to_be_in_viewport(ratio=1)
    assert ana.faults() == []
    ana.play(piece(ana, "rest|done"))
    expect(ana.page.locator("#log")).to_contain_text("plans Rest")


def test_three_badges_on_a_phone_show_each_bots_whole_name(person):
    ana = person(PHONE)
    ana.page.set_viewport_size({"width": 390, "height": 664})
    ana.new_table("drop-bears", ["me", "greedy", "greedy"])
    are_cut = "names => names.some(name => name.scrollWidth > name.clientWidth)"
    assert not ana.page.locator("#players .who").evaluate_all(are_cut)


def test_the_lobbys_difficulty_reaches_the_tables_rules(person):
    ana = person(DESKTOP)
    ana.new_table("drop-bears", ["me"], difficulty="hard")
    ana.press("Rules")
    expect(ana.page.get_by_text("It has 1 player, on Hard.")).to_be_attached()


def test_a_laid_token_is_tapped_off_and_a_double_tap_takes_only_one(person):
    ana = person(PHONE)
    ana.open_match(first(1, asked("program")))
    for token in ("ability a", "ability b", "scout"):
        ana.play(piece(ana, token))
    turn = ana.turn()
    ana.press_twice(ana.page.locator("[data-withdraws]").first, lambda: ana.wait_past(turn))
    ana.page.reload()
    expect(ana.page.get_by_label("in order: ability B and Scout.")).to_be_visible()


def test_a_card_in_a_trade_shows_its_rules_on_a_phone_and_is_tapped_out(person):
    ana = person(PHONE)
    match = first(3, lambda view: any(move["name"] == "trade" for move in view["moves"]))
    match.play(0, "trade")
    while not asked("propose")(match.view(0)):
        match.play(0, match.moves(0)[0])
    ana.open_match(match)
    ana.play(ana.page.locator("#spread [data-move]").first, check_fit=True)
    expect(ana.page.locator("#spread .promised p")).to_be_visible()
    assert ana.faults() == []
    ana.touch(ana.page.locator("#spread .promised"))
    expect(ana.page.locator("#spread .promised")).to_have_count(0)


def test_a_card_is_settled_by_hand_on_a_phone(person):
    ana, game = person(PHONE), game_of(2, small_pack_with(**parts_in("table")))
    match = next(each for each in map(game.start, range(200)) if "play riddle" in each.moves(0))
    ana.open_match(play(match, "play riddle"))
    expect(piece(ana, "hand roll")).to_have_count(0)
    for group in ("tracks", "dice"):
        ana.touch(ana.page.locator(f"[data-pick={group}]"))
    assert ana.faults() == []
    ana.play(piece(ana, "hand roll"), check_fit=True)
    expect(ana.page.locator("#by-hand")).to_contain_text("19 steps left")
    expect(ana.page.locator("#by-hand")).to_be_in_viewport()


def test_a_trackpads_sideways_swipe_does_not_zoom_the_map(person):
    ana = person(DESKTOP)
    ana.open_match(first(2, lambda view: view["phase"] > 6))
    tile = ana.page.locator("#tiles > g").first
    width = tile.bounding_box()["width"]
    ana.page.locator("[data-map]").hover()
    for _ in range(20):
        ana.page.mouse.wheel(2, 0)
    assert tile.bounding_box()["width"] == pytest.approx(width, abs=1)
