"""What surrounds every board: the bar, the prompt, tips, hints, cards and the focus."""

import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.fit import fit_faults
from tests.browser.hands import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TABLET, posts_of
from tests.helpers import SMALL_PARK, played
from tests.plugins.conftest import example, install  # noqa: F401
from tests.served import SEEDED, UNHURRIED, Served

SIZES = [each["viewport"] for each in (SMALL_PHONE, SIDEWAYS, TABLET, DESKTOP, PHONE)]
ON_SCREEN = """(parts) => parts.every((part) => {
  const box = part.getBoundingClientRect();
  const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return part.contains(hit) && box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1;
})"""
COVERS = """(cover, selector) => [...document.querySelectorAll(selector)].some((part) => {
  const [a, b] = [cover, part].map((each) => each.getBoundingClientRect());
  return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
})"""
IS_CUT = "names => names.some(name => name.scrollWidth > name.clientWidth)"
NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error('full') }"


def at_the_park(someone):
    someone.open_match(gamenight.load("survival-park", pack=SMALL_PARK).start(1))
    return someone.page


def at_the_zoo(someone):
    someone.open_match(gamenight.load("draftosaurus", 3).start(1), ["you", "random", "random"])
    return someone.page


def at_the_end(someone):
    someone.open_match(played(gamenight.load("draftosaurus", 3).start(1)))
    return someone.page


def test_six_players_are_told_apart_and_confirm_is_off_the_board_at_every_size(person):
    me = person(PHONE)
    me.open_match(gamenight.load("preppers", 6, cards=24).start(1), ["you"] + ["greedy"] * 5)
    page = me.page
    me.touch(page.locator("[data-move]").first)
    for size in SIZES:
        page.set_viewport_size(size)
        assert not page.locator("#players .who").evaluate_all(IS_CUT), size
        assert page.locator("#players li, #confirm button").evaluate_all(ON_SCREEN), size
        assert not page.locator("#confirm").evaluate(COVERS, "#board"), size
        board = page.locator("#board").bounding_box()
        assert board["width"] * board["height"] > 0.6 * size["width"] * size["height"], size


@pytest.mark.parametrize(("players", "last"), [(4, "Player 4"), (6, "P6")])
def test_a_badge_calls_an_unnamed_person_what_the_question_does(person, players, last):
    me = person(PHONE)
    me.open_match(gamenight.load("preppers", players, cards=24).start(1), ["you"] * players)
    names = me.page.locator("#players .who")
    assert names.last.evaluate("name => name.dataset.short ?? name.textContent") == last
    for size in SIZES:
        me.page.set_viewport_size(size)
        assert not names.evaluate_all(IS_CUT), size


def test_large_text_leaves_most_of_the_screen_to_the_board(person):
    me = person(PHONE)
    page = at_the_zoo(me)
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert page.locator("#menu-button, #prompt, #hint, #players li").evaluate_all(ON_SCREEN)
    assert page.locator("#board").bounding_box()["height"] > 664 * 0.6
    me.touch(page.locator("[data-pick]").first)
    me.touch(page.locator("[data-move]:visible").first)
    assert page.locator("#confirm button").evaluate_all(ON_SCREEN)
    assert page.locator("#board").bounding_box()["height"] > 664 * 0.6


def test_the_log_is_one_tap_away_and_the_tap_that_shuts_it_plays_nothing(person):
    me = person(PHONE)
    page = at_the_park(me)
    me.press("Got it")
    me.press("No more tips")
    me.move()
    page.locator("#table.my-turn").wait_for()
    expect(page.locator(".ticker")).to_have_text(page.locator("#log p").last.text_content())
    me.press("Open the log")
    expect(page.get_by_role("button", name="The whole log")).to_be_in_viewport()
    me.press("Hide the log")
    me.press("Menu")
    box = page.locator("[data-move]:visible").last.bounding_box()
    page.touchscreen.tap(box["x"] + 5, box["y"] + box["height"] - 9)
    expect(page.locator("#menu")).to_be_hidden()
    expect(page.locator("#confirm")).to_be_hidden()


def test_a_double_tap_on_confirm_touches_nothing_beneath_it(person):
    me = person(PHONE)
    page = at_the_park(me)
    turn, requests = me.turn(), []
    page.on("request", lambda request: "/t/" in request.url and requests.append(request.url))
    me.touch(page.locator("[data-move]:visible").first)
    me.press_twice(page.locator("[data-confirm]"), lambda: me.wait_past(turn))
    expect(page.locator("#confirm")).to_be_hidden()
    assert [url.rpartition("/")[2] for url in requests] == ["move"]


def test_a_place_that_is_tapped_before_a_piece_says_what_to_do(person):
    me = person(PHONE)
    page = at_the_zoo(me)
    me.touch(page.locator("[data-pick]").first)
    box = page.locator("[data-move]:visible").first.bounding_box()
    me.touch(page.locator("[data-pick][aria-pressed=true]"))
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#remark")).to_contain_text("irst pick up")
    expect(page.locator("#tip")).to_be_hidden()
    me.touch(page.locator("[data-pick]").first)
    expect(page.locator("#remark")).to_be_empty()


def test_a_tooltip_covers_no_lit_piece(person):
    page = at_the_park(person())
    for piece in page.locator("#board :is([data-move], [data-why]):visible").all():
        piece.hover(force=True)
        expect(page.locator("#tip")).to_have_text(piece.get_attribute("aria-label"))
        assert not page.locator("#tip").evaluate(COVERS, "[data-move], [data-pick]")


@pytest.mark.parametrize("stores", [True, False], ids=["stored", "with no storage"])
def test_each_tip_is_shown_once_and_tips_can_be_stopped_and_brought_back(person, stores):
    me = person(PHONE)
    if not stores:
        me.context.add_init_script(NO_STORAGE)
    page = at_the_park(me)
    lesson, told = page.locator("#lesson"), page.locator("[role=status][data-tip-text]")
    first, second, *_ = page.locator("#tips p").all_text_contents()
    expect(told).to_have_text(first)
    assert not lesson.evaluate(COVERS, "#board")
    me.press("Got it")
    expect(lesson).to_contain_text(second)
    expect(page.locator("[data-tipped]").first).to_be_visible()
    me.press("No more tips")
    expect(lesson).to_be_hidden()
    expect(page.locator("[data-tipped]")).to_have_count(0)
    me.press("Tips")
    expect(lesson).to_contain_text(first)
    me.move()
    if stores:
        page.reload()
    page.locator("#table.my-turn").wait_for()
    expect(told).not_to_have_text(first)


def test_a_tips_ring_goes_from_a_tab_to_its_piece_and_back_by_keyboard(person):
    page = at_the_park(person({"viewport": PHONE["viewport"]}))
    piece = page.locator("[data-pane]:not([data-showing]) [data-help]").first.element_handle()
    key = piece.evaluate("piece => piece.closest('[data-pane]').dataset.pane")
    piece.evaluate("piece => piece.dataset.tip = 'tucked-away'")
    page.locator("#tips p").first.evaluate("tip => tip.dataset.points = 'tucked-away'")
    page.locator(f"[data-tab={key}]:visible").first.press("Enter")
    expect(page.locator("[data-tipped]")).to_have_attribute("data-tip", "tucked-away")
    page.keyboard.press("Escape")
    expect(page.locator("[data-tipped]")).to_have_attribute("data-tab", key)


def test_a_hint_lights_its_piece_and_its_place_and_covers_neither(person):
    me = person(PHONE)
    page = at_the_zoo(me)
    me.press("Hint")
    best = page.locator("#advice [data-plays]").get_attribute("data-plays")
    assert not page.locator("#advice").evaluate(COVERS, "#board")
    me.touch(page.locator("[data-pick][data-hinted]"))
    place = page.locator("[data-move][data-hinted]:visible")
    expect(place).to_have_attribute("data-move", best)
    assert me.faults() == []
    me.play(place)
    expect(page.locator("#advice")).to_be_hidden()
    expect(page.locator("[data-hinted]")).to_have_count(0)


def test_the_ending_says_why_and_fits_and_can_be_put_aside_to_see_the_board(person):
    me = person(PHONE)
    page, match = me.page, played(gamenight.load("draftosaurus", 3).start(1))
    me.open_match(match, ["you", "random", "random"])
    expect(page.locator("#verdict")).to_contain_text("point")
    for size in SIZES:
        page.set_viewport_size(size)
        assert page.locator("#ending :is(h2, button, .button)").evaluate_all(ON_SCREEN), size
    assert me.faults() == []
    me.press("See the board")
    expect(page.locator("#ending")).to_be_hidden()
    assert page.locator("#board").evaluate_all(ON_SCREEN)
    me.press("Result")
    expect(page.locator("#ending .sheet").first).to_be_visible()


def test_a_stray_enter_neither_plays_nor_starts_a_rematch(person):
    me = person()
    page = at_the_park(me)
    posts, turn = posts_of(page), me.turn()
    expect(page.locator("#prompt")).to_be_focused()
    me.enter_twice(lambda: None)
    expect(page.locator(":is([data-move], [data-pick]):focus")).to_have_count(1)
    assert posts == []
    page.keyboard.press("ArrowRight")
    page.locator("[data-move]:visible").first.press("Enter")
    me.wait_past(turn)
    expect(page.locator("#prompt")).to_be_focused()
    at_the_end(me)
    posts.clear()
    expect(page.locator("#ending-title")).to_be_focused()
    page.keyboard.press("Enter")
    assert posts == []


def test_the_focus_comes_back_from_a_panel_that_the_menu_opened(person):
    page = at_the_park(person({"viewport": PHONE["viewport"]}))
    page.locator("#menu-button").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("How to play")
    page.keyboard.press("Escape")
    expect(page.locator("#menu-button")).to_be_focused()


def test_shift_and_an_arrow_visit_every_piece_even_in_a_shut_pane(person):
    page = at_the_park(person({"viewport": PHONE["viewport"]}))
    in_panes = page.locator("[data-pane]:not([data-showing]) [data-help]")
    wanted = page.locator("#board :is([data-why], [data-help]):visible").or_(in_panes)
    labels = set(wanted.evaluate_all("all => all.map(each => each.ariaLabel)"))
    assert in_panes.count()
    page.evaluate("seen = []; addEventListener('focusin', e => seen.push(e.target.ariaLabel))")
    for _ in range(page.locator("#board [aria-label]").count()):
        page.keyboard.press("Shift+ArrowRight")
    assert labels <= set(page.evaluate("seen"))


def test_a_deleted_tables_page_asks_nothing(person):
    me = person(PHONE)
    page = at_the_park(me)
    me.touch(page.locator("[data-move]:visible").first)
    assert page.request.post(f"{page.url}/delete").ok
    expect(page.get_by_role("link", name="Go to the home page")).to_be_visible()
    expect(page.locator("#question")).to_contain_text("deleted")
    expect(page.locator("#confirm:visible, #lesson:visible, #hint, [data-tipped]")).to_have_count(0)


@pytest.mark.usefixtures("example")
def test_a_game_with_no_look_of_its_own_fits_too(person, tmp_path):
    with Served(tmp_path, before=UNHURRIED + SEEDED) as served:
        me = person(SMALL_PHONE, at=served.url)
        me.new_table("beachcombers", ["me", "casual"])
        for size in SIZES:
            me.page.set_viewport_size(size)
            me.page.locator("#table.my-turn").wait_for()
            assert fit_faults(me.page) == [], size
        while me.move(check_fit=True):
            pass
        me.page.close()
