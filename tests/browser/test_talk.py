import pytest
from playwright.sync_api import expect

from tests.browser.hands import DESKTOP, PHONE, SMALL_PHONE, posts_of

LINES = "#talk-lines li:not(.when)"


def sit_down_together(ana, ben, game="drop-bears"):
    """Ana has the first turn in Drop Bears."""
    address = ana.new_table(game, ["me", "friend"], names=["Ana"])
    ben.go(address)
    ben.page.request.post(f"{address}/seats/1/sit", form={"name": "Ben"})
    ben.go(address)
    expect(ana.page.locator("#lobby")).to_have_count(0)


def write(hands, text):
    hands.page.locator("#talk-text").fill(text)
    hands.page.keyboard.press("Enter")


def middle_of(piece):
    box = piece.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_there_is_no_chat_alone_with_bots_or_on_one_shared_device(person):
    ana = person(PHONE)
    for seats, buttons in ((["me", "greedy"], 0), (["me", "me"], 0), (["me", "friend"], 1)):
        ana.new_table("preppers", seats)
        expect(ana.page.get_by_role("button", name="Chat")).to_have_count(buttons)


def test_a_desktops_invitation_keeps_its_room_and_a_message_still_gets_through(person):
    ana = person(DESKTOP)
    address = ana.new_table("preppers", ["me", "friend", "friend"])
    ben = person(DESKTOP).context.request
    ben.get(address)
    ben.post(f"{address}/seats/1/sit", form={"name": "Ben"})
    expect(ana.page.locator("#talk")).to_be_hidden()
    ben.post(f"{address}/say", form={"text": "Cy is late"})
    ana.press("Ben: Cy is late")
    expect(ana.page.locator("#talk-text")).to_be_focused()
    ana.page.keyboard.press("Escape")
    ana.press("Later")
    expect(ana.page.locator(LINES)).to_be_in_viewport()


def test_a_phone_glimpses_a_message_counts_it_and_answers_above_its_keyboard(person):
    ana, ben = person(SMALL_PHONE), person(DESKTOP)
    sit_down_together(ana, ben)
    board = ana.page.locator("#board").bounding_box()
    write(ben, "<img src=x> & <b>go north</b>")
    expect(ana.page.locator("#glimpse")).to_have_text("Ben: <img src=x> & <b>go north</b>")
    expect(ana.page.locator("body > [data-talk-told]")).to_contain_text("Ben: <img")
    ana.check_fit()
    assert ana.page.locator("#board").bounding_box() == board
    ana.page.reload()
    ana.press("Chat, 1 unread")
    assert ana.faults() == []
    ana.page.evaluate(
        """() => {
          Object.defineProperty(visualViewport, "height", { value: 280 });
          visualViewport.dispatchEvent(new Event("resize"));
        }"""
    )
    for part in ("#talk-text", LINES, "[data-closes-talk]"):
        box = ana.page.locator(part).bounding_box()
        assert 0 <= box["y"] <= 280 - box["height"]
    ana.press_twice(ana.page.get_by_role("button", name="Nice!"))
    write(ana, "שלום!")
    expect(ben.page.locator(LINES).last).to_have_text("Ana: שלום!")
    expect(ben.page.locator(LINES)).to_have_count(3)
    ana.press("Close the chat")
    expect(ana.page.get_by_role("button", name="Chat", exact=True)).to_be_focused()
    assert ben.faults() == []


def test_a_refused_message_comes_back_and_a_draft_outlasts_a_redraw(person):
    ana, ben = person(DESKTOP), person(DESKTOP)
    sit_down_together(ana, ben)
    write(ben, "a" * 301)
    expect(ben.page.locator("#talk [role=alert]")).to_contain_text("the limit is 300")
    expect(ben.page.locator("#talk-text")).to_have_value("a" * 301)
    ben.errors[:] = [error for error in ben.errors if "422" not in error]
    ben.page.locator("#talk-text").fill("half a")
    step = ben.page.locator("#table").get_attribute("data-step")
    ana.move()
    expect(ben.page.locator("#table")).not_to_have_attribute("data-step", step)
    ben.page.keyboard.type(" thought")
    ben.page.keyboard.press("Enter")
    expect(ana.page.locator(LINES)).to_have_text(["Ben: half a thought"])


def test_a_draft_and_an_unsent_message_go_along_to_the_rooms_next_page(person):
    ana, ben = person(DESKTOP), person(PHONE)
    ana.go("/")
    room = ana.page.request.post(f"{ana.url}/rooms", form={"name": "Ana"}).url
    ben.go(room)
    ben.page.request.post(f"{room}/join", form={"name": "Ben"})
    for each in (ana, ben):
        each.go(room)
        each.wait_for_the_table()
    write(ana, "What shall we play?")
    expect(ben.page.locator(LINES)).to_have_text(["Ana: What shall we play?"])
    ben.touch(ben.page.locator("#glimpse"))  # since the chat is further down a phone's page
    expect(ben.page.locator(LINES)).to_be_in_viewport()
    ben.page.locator("#talk-text").fill("Anything but")
    ana.press("Play Preppers")
    ben.page.wait_for_url("**/t/*")
    expect(ben.page.locator("#talk-text")).to_be_focused()
    ben.page.reload()
    expect(ben.page.locator("#talk-text")).to_be_focused()
    ben.page.route("**/say", lambda route: route.abort())
    ben.page.keyboard.type(" this")
    ben.page.keyboard.press("Enter")
    expect(ben.page.locator(LINES).last).to_have_text("Sending: Anything but this")
    ben.go(room)
    ben.page.unroute("**/say")
    for each in (ana, ben):
        expect(each.page.locator(LINES).last).to_have_text("Ben: Anything but this")
        expect(each.page.locator(LINES)).to_have_count(2)
    ben.forgive_the_connection()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_while_pointing_a_touch_on_a_lit_piece_shows_it_and_plays_nothing(person, device):
    ana, ben = person(device), person(PHONE)
    sit_down_together(ana, ben)
    posts = posts_of(ana.page)
    if ana.touches:
        ana.press("Chat")
    ana.press("Point at a piece")
    ana.touch(ana.page.locator("#tray [data-move]").first)
    ability = middle_of(ana.page.locator(".hand [data-pointable]").first)
    ana.double_tap(*ability)
    expect(ana.page.locator("#pointing")).to_contain_text("You pointed at")
    expect(ben.page.locator("#glimpse")).to_contain_text("Ana points at")
    expect(ben.page.locator(".camper-board[data-pointed]")).to_be_visible()  # its pane has opened
    ana.press("Done")
    assert [url.rpartition("/")[2] for url in posts] == ["point"]
    expect(ana.page.locator("#confirm")).to_be_hidden()
    ana.move(check_fit=True)


def test_a_long_press_a_right_click_and_the_keyboard_all_point(person):
    ana, ben = person(PHONE), person(DESKTOP)
    sit_down_together(ana, ben)
    posts, finger = posts_of(ana.page), ana.context.new_cdp_session(ana.page)
    tile = ana.page.locator("#tiles > g").first
    x, y = middle_of(tile)
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    finger.send("Input.dispatchTouchEvent", touch)
    expect(ben.page.locator(LINES)).to_contain_text(["Ana points at the tile"])
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(ana.page.locator("#confirm")).to_be_hidden()

    # It is Ana's turn, so her pane stays as it is until she asks.
    ben.page.locator(".bear-card").first.click(button="right")
    expect(ana.page.locator("#tab-bears[data-pointed]")).to_be_visible()
    ana.check_fit()
    ana.touch(ana.page.locator("#glimpse"))
    expect(ana.page.locator(".bear-card[data-pointed]")).to_be_visible()

    ben.page.get_by_role("button", name="Point at a piece").press("Enter")
    for key in ("ArrowRight", "Enter", "Escape"):
        ben.page.keyboard.press(key)
    expect(ana.page.locator("body > [data-talk-told]")).to_contain_text("Ben points at the tile")
    expect(ben.page.locator("#prompt")).to_be_focused()
    assert [url.rpartition("/")[2] for url in posts] == ["point"]


def test_a_tile_outside_the_frame_is_brought_into_it(person):
    ana, ben = person(DESKTOP), person(PHONE)
    sit_down_together(ana, ben)
    tile = ben.page.locator("#tiles > g").first
    ben.page.locator("#map").focus()
    for _ in range(6):
        ben.page.locator("[data-zoom=in]").dispatch_event("click")
    for _ in range(8):
        ben.page.keyboard.press("ArrowRight")
    expect(tile).not_to_be_in_viewport(ratio=0.5)
    ana.page.locator("#tiles > g").first.evaluate("t => (t.tabIndex = -1, t.focus())")
    ana.page.keyboard.press("p")
    expect(tile).to_have_attribute("data-pointed", "")
    expect(tile).to_be_in_viewport(ratio=0.9)
