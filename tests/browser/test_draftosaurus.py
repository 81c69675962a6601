"""Draftosaurus in Chromium."""

import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.hands import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TABLET
from tests.games.draftosaurus.big_pack import write_big_pack
from tests.helpers import in_full_only, play_on

BOTH = {"marina": "b", "aviary": "b"}


def at_stage(stage, players=3, **options):
    """The first position of these seeded games in which seat 0 decides at that stage."""
    game = gamenight.load("draftosaurus", players, **options)
    return next(
        match
        for seed in range(1, 20)
        for match in play_on(game.start(seed), "greedy", seed)
        if 0 in match.waiting and match.view(0)["stage"] == stage
    )


@pytest.mark.parametrize(
    ("device", "players", "options"),
    [
        (PHONE, 5, BOTH | {"side": "winter"}),
        in_full_only(PHONE, 2, {"marina": "a", "aviary": "a"}),
    ],
    ids=["winter", "two-players"],
)
def test_every_turn_of_a_game_with_both_expansions_fits_a_phone(person, device, players, options):
    me = person(device)
    me.open_match(gamenight.load("draftosaurus", players, **options).start(1))
    assert me.faults() == []
    for _ in range(12):
        assert me.move(check_fit=True)
    assert me.faults() == []
    while me.move(check_fit=True):
        pass
    expect(me.page.locator(".sheet tfoot td")).to_have_count(players)
    assert me.faults() == []


def crowded_year():
    """Five players in the winter of a full year, with the Pyramid open above its bottom row."""
    game = gamenight.load("draftosaurus", 5, side="year", **BOTH)
    return next(
        match
        for seed in range(1, 20)
        for match in play_on(game.start(seed), "random", seed)
        if 0 in match.waiting and any(move.endswith("pyramid 4") for move in match.moves(0))
    )


@pytest.mark.parametrize(
    "find",
    [
        crowded_year,
        lambda: at_stage("swimming", 2, side="winter", **BOTH),
        lambda: at_stage("hatching", **BOTH),
        lambda: at_stage("discarding", 2, **BOTH),
    ],
    ids=["pyramid", "swimming", "hatching", "discarding"],
)
def test_a_hard_position_fits_every_screen_with_all_its_boards(person, find):
    me = person(PHONE)
    me.open_match(find())
    page = me.page
    screens = [each["viewport"] for each in (SMALL_PHONE, SIDEWAYS, TABLET, DESKTOP)]
    larger_text = [(PHONE["viewport"], "125%")]
    for size, text in [*((size, "100%") for size in screens), *larger_text]:
        page.set_viewport_size(size)
        page.evaluate("text => { document.documentElement.style.fontSize = text }", text)
        me.check_fit()
        for pick in page.locator("[data-pick]:not([data-pick-at-once])").all():
            me.touch(pick)
            me.check_fit()
        for part in (".die", ".aviary", ".zoo", ".marina"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.98)


def test_the_pyramids_score_leaves_its_rule_whole_on_a_phone(person):
    game = gamenight.load("draftosaurus", 3, side="winter", **BOTH)
    me = person(PHONE)
    me.open_match(
        next(
            match
            for seed in range(1, 20)
            for match in play_on(game.start(seed), "greedy", seed)
            if 0 in match.waiting and match.view(0)["zoos"][0]["pens"]["pyramid"]["trex_bonus"]
        )
    )
    rule, score = (me.page.locator(f".rule-pyramid > {part}") for part in (".line span", ".score"))
    assert rule.evaluate("words => words.scrollHeight < 1.5 * words.clientHeight")
    box = score.bounding_box()
    assert box["y"] + box["height"] <= rule.bounding_box()["y"]


def test_rivals_and_summers_zoos_are_one_tap_away(person):
    me = person(PHONE)
    me.open_match(crowded_year())
    page = me.page
    expect(page.locator(".clock")).to_contain_text("Winter")
    for tab, zoos in (("Rivals", 4), ("Summer", 5)):
        me.press(tab)
        expect(page.locator(".small-zoo:visible")).to_have_count(zoos)
        expect(page.locator(".small-zoo:visible").last).to_be_in_viewport(ratio=0.98)
    assert me.faults() == []
    me.press("Summer")
    me.check_fit()


def test_a_hint_leaves_the_whole_of_every_other_pen_a_target(person):
    me = person(PHONE)
    me.open_match(gamenight.load("draftosaurus", 3).start(1))
    me.press("Pick up a")
    # As a hint marks its move, without the wait for a bot to think.
    me.page.locator(".river .go[data-shown]").evaluate("go => go.toggleAttribute('data-hinted')")
    me.touch(me.page.locator(".rule-same"))
    expect(me.page.locator("#confirm")).to_contain_text("in Forest of Sameness")


def test_a_pick_is_previewed_then_a_ghost_and_can_be_changed(person):
    me = person(PHONE)
    me.new_table("draftosaurus", ["me", "friend"])
    page = me.page
    expect(page.locator("[data-move]:visible")).to_have_count(0)
    me.touch(page.locator("#lobby [data-hides-card]"))
    me.touch(page.locator(".rule-any .spaces"))
    expect(page.locator("#remark")).to_contain_text("First pick up")
    me.press("Pick up a")
    me.press("in Woody Trio")
    expect(page.locator(".rule-any [data-chosen]")).to_be_visible()
    me.press("Confirm")
    expect(page.locator(".rule-any .secret")).to_be_visible()
    me.press("Change my pick")
    expect(page.locator(".secret")).to_have_count(0)


def test_a_shut_pen_says_why_and_the_hand_stays_in_reach_on_a_phone(person):
    me = person(PHONE)
    me.open_match(at_stage("hatching", **BOTH))
    expect(me.page.get_by_role("button", name="The hatchling", pressed=True)).to_be_in_viewport()
    me.open_match(at_stage("quarantine", side="winter"))
    me.page.get_by_role("button", name="Quarantine Zone:").tap(force=True)
    expect(me.page.get_by_text("Quarantine Zone: the dinosaur has to leave it.")).to_be_visible()


def test_plesiosaurs_swim_by_a_touch_below_the_marina(person):
    me = person(PHONE)
    me.open_match(at_stage("swimming", **BOTH))
    swim = me.page.locator(".swims [data-move='swim 1']")
    expect(swim).to_be_in_viewport()
    me.play(swim)
    expect(me.page.locator(".marina .dino")).to_have_count(1)


def test_all_that_a_turn_needs_fits_a_desktop_and_a_rival_can_be_enlarged(person):
    me = person(DESKTOP)
    me.open_match(at_stage("placing", 5, side="winter", **BOTH))
    for part in (".hand", ".die", ".aviary", ".marina"):
        expect(me.page.locator(part)).to_be_in_viewport(ratio=0.99)
    name = me.page.locator("#zoo-1").get_by_text("Lookout")
    expect(name).to_be_hidden()
    me.touch(me.page.locator("#zoo-1 summary"))
    expect(name).to_be_visible()


def test_a_pack_at_its_limits_fits_a_phone(person, tmp_path):
    me = person(PHONE)
    me.open_match(at_stage("placing", pack=write_big_pack(tmp_path), **BOTH))
    assert me.move()
    assert me.faults() == []


def test_a_crowded_pen_of_a_rival_leaves_its_score_clear(person):
    match = gamenight.load("draftosaurus", 4).start(1)
    while len(match.view(0)["zoos"][1]["pens"]["love"]["dinosaurs"]) < 6:
        seat = match.waiting[0]
        moves = match.view(seat)["moves"]
        to_love = [move for move in moves if move["target"]["place"] == "love"]
        match.play(seat, (to_love or moves)[-1]["name"])
    me = person({"viewport": {"width": 1280, "height": 800}})
    me.open_match(match)
    pen = me.page.locator("#zoo-1 [aria-label^='Prairie of Love']")
    dinosaurs = [each.bounding_box() for each in pen.locator("[data-piece] .picture").all()]
    assert len(dinosaurs) == 6
    assert max(box["x"] + box["width"] for box in dinosaurs) <= pen.locator("b").bounding_box()["x"]
