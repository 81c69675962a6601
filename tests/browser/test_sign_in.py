"""The house password, as a guest meets it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.served import SEEDED, UNHURRIED, Served
from tests.server.clients import Browser, eventually
from tests.server.storage.test_data_commands import data


@pytest.fixture
def house(tmp_path):
    (tmp_path / "password").write_text("open sesame\n", encoding="utf-8")
    flags = ("--password-file", tmp_path / "password")
    with Served(tmp_path, *flags, before=UNHURRIED + SEEDED) as served:
        yield served


@pytest.fixture
def guest(person, house):
    someone = person(PHONE, at=house.url)
    yield someone
    someone.context.close()
    someone.errors[:] = [error for error in someone.errors if "status of 401" not in error]
    someone.forgive_the_connection()


def give(someone, password):
    someone.page.get_by_label("House password", exact=True).fill(password)
    someone.press("Come in")


def change_the_password(house, password):
    (house.folder / "password").write_text(password, encoding="utf-8")
    house.start()


def test_a_guest_lands_on_the_one_time_link_that_they_followed(guest, house):
    with house.client() as client:
        client.post("/sign-in", data={"password": "open sesame"})
        host = Browser(client)
        table = host.new_table("preppers", ["me", "friend"])
        link = f"{house.url}{table}/claim#{host.link(f'{table}/link')}"
    guest.go(link)
    other_tab = guest.context.new_page()
    other_tab.goto(house.url)
    give(guest, "open barley")
    expect(guest.page.get_by_role("alert")).to_contain_text("not the house password")
    give(guest, "open sesame")
    expect(guest.page.locator("#claim button")).to_be_visible()
    assert guest.page.url == link
    assert "sesame" not in str(guest.context.storage_state())
    other_tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(other_tab.get_by_text("Draftosaurus").first).to_be_visible()


def test_the_operators_link_leads_through_the_password_to_the_room(guest, house):
    with house.client() as client:
        client.post("/sign-in", data={"password": "open sesame"})
        room = Browser(client).post("/rooms", name="Ann").headers["location"]
    eventually(lambda: house.url in data(house.data, "let-in", room, "Ann"))
    guest.go(re.search(r"http\S+", data(house.data, "let-in", room, "Ann"))[0])
    give(guest, "open sesame")
    guest.page.locator("#claim button").click()
    expect(guest.page).to_have_url(house.url + room)
    expect(guest.page.locator("#code")).to_be_visible()


def test_a_guest_who_opens_the_sign_in_address_itself_goes_on_to_the_home_page(guest, house):
    guest.go("/sign-in")
    give(guest, "open sesame")
    expect(guest.page).to_have_url(f"{house.url}/")


def test_an_open_page_asks_for_a_new_password_and_then_sends_its_move(guest, house):
    page = guest.page
    guest.go("/")
    give(guest, "open sesame")
    expect(page.get_by_text("Draftosaurus").first).to_be_visible()
    guest.new_table("preppers", ["me", "friend"], names=["Ann"])
    house.kill()
    guest.touch(page.locator("#board [data-move]:visible").first)
    guest.press("Confirm")
    expect(page.locator("#unsent")).to_contain_text("Not saved yet")
    change_the_password(house, "open barley")
    asking = page.get_by_role("dialog", name="The house password has changed")
    expect(asking).to_be_visible()
    give(guest, "open barley")
    expect(page.locator('#table[data-step="1"]')).to_be_visible()
    expect(page.locator("#unsent")).to_be_empty()
    expect(asking).to_be_hidden()

    house.kill()  # with nothing to send, the page hears of it by its socket
    change_the_password(house, "open wheat")
    expect(asking).to_be_visible()
