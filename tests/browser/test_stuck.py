"""Getting unstuck, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.browser.test_together import join
from tests.served import SEEDED, UNHURRIED, Served

_QUICKLY_GONE = "limits.SECONDS_TO_CHANGE_PAGE = 0\n"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    before = UNHURRIED + SEEDED + _QUICKLY_GONE
    with Served(tmp_path_factory.mktemp("stuck"), before=before) as served:
        yield served


@pytest.fixture
def two_phones(person, served):
    def seat_them(game):
        ann, ben = person(PHONE, at=served.url), person(PHONE, at=served.url)
        join(ben, ann.new_table(game, ["me", "friend"], names=["Ann"]), "Ben")
        ben.page.locator("[data-outbox=saved]").wait_for()  # or a reload would send it again
        return ann, ben

    return seat_them


def test_somebody_who_loses_their_cookies_is_back_in_three_taps(two_phones):
    ann, ben = two_phones("draftosaurus")
    ben.context.clear_cookies()
    ben.page.reload()
    ben.press("Ask for my place back", role="link")
    ben.press("I am Ben")
    word = ben.page.locator("#word").text_content()
    expect(ann.page.locator("#agreement b")).to_have_text(word)
    ann.check_fit()
    assert ann.faults() == ben.faults() == []
    ann.press("Let them in")
    expect(ben.page.locator("#table")).to_have_attribute("data-seat", "1")
    for each in (ann, ben):
        expect(each.page.locator("#agreement")).to_contain_text("Ann let a new device in as Ben")
    ben.move()


@pytest.mark.parametrize("game", ["preppers", "drop-bears"])
def test_a_proposal_covers_no_piece_and_outlasts_a_reload(two_phones, game):
    ann, ben = two_phones(game)
    ben.press("Stuck?")
    ben.press("Ask to stop")
    expect(ben.page.locator("#dialog")).to_be_hidden()
    ann.page.reload()
    expect(ann.page.locator("#agreement")).to_contain_text("Ben asks to stop the game")
    expect(ben.page.locator("#agreement")).to_contain_text("Waiting for Ann")
    ann.check_fit(), ben.check_fit()
    expect(ann.page.get_by_role("button", name="Stop it")).to_be_enabled()
    ann.press_twice(ann.page.get_by_role("button", name="Stop it"))
    for each in (ann, ben):
        expect(each.page.locator("#ending")).to_contain_text("The game was stopped")
        expect(each.page.locator("#agreement")).to_be_hidden()


def test_a_tap_that_lands_as_a_proposal_appears_casts_no_vote(two_phones):
    ann, ben = two_phones("preppers")
    ann.page.evaluate("""() => new MutationObserver((_, observer) => {
      observer.disconnect();
      document.querySelector("#agreement .main").click();
      window.hasVoted = Boolean(document.querySelector("#agreement [data-unsent]"));
    }).observe(document.querySelector("#agreement div"), { childList: true })""")
    ben.press("Stuck?")
    ben.press("Ask to stop")
    expect(ann.page.locator("#agreement")).to_contain_text("Ben asks to stop the game")
    assert ann.page.evaluate("hasVoted") is False
    ann.press("Play on")
    expect(ben.page.locator("#agreement")).to_contain_text("Ann did not agree")


def test_a_misspelt_name_is_let_in_from_the_rooms_page_once_a_place_is_chosen(person, served):
    ann, ben = person(PHONE, at=served.url), person(PHONE, at=served.url)
    ann.go("/"), ben.go("/")
    room = ann.context.request.post(f"{served.url}/rooms", form={"name": "Ann"}).url
    ben.context.request.post(f"{room}/join", form={"name": "Ben"})
    ben.context.clear_cookies()
    ann.go(room), ben.go(room)
    ben.press("Ask for your place back", role="link")
    ben.page.get_by_label("The name that you had").fill("<b>Benny")
    ben.press("Ask to be let in")
    expect(ann.page.locator("#agreement")).to_contain_text("as “<b>Benny”")
    assert ann.faults() == []
    ann.page.get_by_label("Whose place").select_option(label="As Ben")
    ann.press("Let them in")
    expect(ben.page.locator("#people")).to_contain_text("Ben")
