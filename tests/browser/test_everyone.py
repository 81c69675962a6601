"""Newcomers, keyboards, fingers and motion."""

import pytest
from playwright.sync_api import expect

import gamenight
from gamenight.plugins.games import find_game
from tests.browser.hands import DESKTOP, PHONE
from tests.helpers import GAMES, SMALL_PREPPERS, play_on
from tests.served import SEEDED, UNHURRIED, Served

SEATS = {"survival-park": 1, "preppers": 2, "draftosaurus": 3, "drop-bears": 1}
KEEP_THE_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    window.socket = this;
    this.addEventListener("message", ({ data }) => {
      if (data.includes("data-hold")) setTimeout(() => (window.drawing = data));
    });
  }
}"""
# Hand the page several drawings at once, each with its hold, and list the steps that it shows.
STEPS_SHOWN = """holds => new Promise((done) => {
  const steps = [];
  document.addEventListener("swapped", () => {
    const { step } = document.querySelector("#table").dataset;
    if (step !== "0") steps.push(step);
    if (step === String(holds.length)) done(steps);
  });
  holds.forEach((hold, at) => {
    const marks = `data-step="${at + 1}" data-hold="${hold}"`;
    socket.onmessage({ data: drawing.replace('data-step="0" data-hold="0"', marks) });
  });
})"""


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_is_playing_after_one_click_with_the_rules_one_more_away(person, game):
    me = person(PHONE)
    me.go("/")
    me.touch(me.page.locator(f"#box-{game} button").first)
    me.wait_for_the_table()
    assert me.move()
    me.press("Rules")
    expect(me.page.get_by_role("dialog")).to_contain_text(f"How to play {find_game(game).title}")
    me.page.get_by_text("The full rules").click()
    expect(me.page.get_by_role("heading", name="Our rulings", exact=True)).to_be_visible()
    assert me.faults() == []


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_pages_before_a_game_have_no_serious_fault(person, device):
    me = person(device)
    for address in ("/", *(f"/new/{game}" for game in GAMES)):
        me.go(address)
        assert me.faults() == []


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_finished_by_keyboard_alone_with_no_colour(person, game):
    me = person(forced_colors="none")
    page, options = me.page, {"cards": 24} if game == "preppers" else {}
    me.new_table(game, ["me"] + ["greedy"] * (SEATS[game] - 1), **options)
    page.evaluate("document.documentElement.style.filter = 'grayscale(1)'")
    presses = 0
    while page.locator("#ending, #table.my-turn").first.wait_for() or not me.is_over():
        turn = me.turn()
        # The last lit piece is often the one that ends a question, so the game cannot circle.
        page.keyboard.press("ArrowLeft" if presses % 3 else "ArrowRight")
        assert page.locator(":focus").get_attribute("aria-label")
        is_a_move = page.locator("[data-move]:focus").count()
        page.keyboard.press("Enter")
        if not is_a_move and page.locator("[data-move]:focus").count():
            is_a_move = True
            page.keyboard.press("Enter")
        if is_a_move:
            me.wait_past(turn)
        presses += 1
        assert presses < 2000
    expect(page.locator("#ending-title")).to_be_focused()


def test_a_touch_is_only_a_preview_until_it_is_confirmed(person):
    me = person(PHONE)
    me.new_table("preppers", ["me", "me"], open_stockpiles="true")
    card, posts = me.page.locator("[data-move]").first, []
    me.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    card.tap()
    card.tap()
    expect(me.page.locator("#confirm-label")).to_have_text(card.get_attribute("aria-label"))
    me.press("Cancel")
    expect(me.page.locator("[data-chosen]")).to_have_count(0)
    me.play(me.page.locator("[data-move]").last)
    assert len(posts) == 1


def test_a_refused_pack_loses_nothing_that_was_typed(person, tmp_path):
    me, broken = person(), tmp_path / "mine.toml"
    broken.write_text(SMALL_PREPPERS.read_text("utf-8").replace("values", "valeus"), "utf-8")
    me.go("/new/preppers")
    me.page.get_by_label("The name for seat 1").fill("Ana")
    me.page.get_by_label("Your own pack").set_input_files(broken)
    expect(me.page.locator("form .fault")).to_contain_text('Did you mean "values"?')
    assert all("422" in error for error in me.errors)
    me.errors.clear()
    me.page.get_by_label("Your own pack").set_input_files(SMALL_PREPPERS)
    expect(me.page.locator("#settings")).to_contain_text("Weekend drill")
    me.press("Start the game")
    expect(me.page.locator("#player-0")).to_contain_text("Ana")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_pieces_move_unless_motion_is_reduced(person, motion, glides):
    me = person(reduced_motion=motion)
    me.context.add_init_script(
        "const animate = Element.prototype.animate; window.glides = 0;"
        "Element.prototype.animate = function (...how) {"
        "  window.glides += 'translate' in how[0]; return animate.apply(this, how) }"
    )
    me.new_table("preppers", ["me", "me"], open_stockpiles="true")
    me.move()
    assert (me.page.evaluate("glides") > 0) is glides


def test_questions_are_waved_off_for_a_phase_and_can_be_asked_for_again(person):
    me = person()
    me.open_match(before_a_quiet_pass())
    me.press("Pass for the rest of phase")
    me.press("Ask me again")
    expect(me.page.get_by_role("button", name="Ask me again")).to_have_count(0)


def before_a_quiet_pass():
    """A re-roll that is offered in mid-turn, so that declining it does not end the phase."""
    for match in play_on(gamenight.load("drop-bears", 1).start(1), "greedy"):
        view = match.view(0)
        if "reroll" in match.moves(0) and "needs" in view["prompt"] and view["turn"]["ap"]:
            return match
    raise AssertionError("this game has no such re-roll")


@pytest.fixture
def quick_heart(tmp_path):
    """A server whose heartbeats keep up with a page's clock that a test winds on."""
    with Served(tmp_path, before=UNHURRIED + SEEDED + "limits.HEARTBEAT_SECONDS = 0.005") as served:
        yield served


def test_a_page_that_is_behind_skips_old_drawings_but_no_scene(person):
    me = person()
    me.page.add_init_script(KEEP_THE_SOCKET)
    me.new_table("survival-park", ["me"])
    me.page.wait_for_function("() => window.drawing")
    assert me.page.evaluate(STEPS_SHOWN, [0, 0, 20, 0, 20, 0, 0]) == ["3", "5", "7"]


def test_a_bears_turn_unfolds_scene_by_scene(quick_heart, person):
    me = person(at=quick_heart.url)
    me.page.clock.install()
    me.page.clock.pause_at(me.page.evaluate("Date.now()") / 1000 + 60)
    me.new_table("drop-bears", ["me"], pace="slow")
    while not me.page.locator("#question", has_text="the Drop Bears").count():
        if me.page.locator("#skip").count():
            me.page.clock.run_for(1800)
        else:
            me.move()
    expect(me.page.locator("[data-move]")).to_have_count(0)
    me.page.clock.run_for(1700)
    expect(me.page.locator("#question")).to_have_text("Phase 2: the Drop Bears.")
    me.page.clock.run_for(200)
    expect(me.page.locator("#question")).not_to_contain_text("Phase 2")
