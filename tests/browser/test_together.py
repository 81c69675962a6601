"""Several people at one table, each in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import DESKTOP, PHONE
from tests.served import SEEDED, UNHURRIED, Served


def join(guest, link, name):
    guest.go(link)
    guest.page.get_by_label("Your name").fill(name)
    guest.press("Take seat 2")
    expect(guest.page.locator("#player-1")).to_contain_text(re.compile(rf"{name}\s+you"))


def step_of(person):
    return int(person.page.locator("#table").get_attribute("data-step"))


@pytest.fixture
def own_server(tmp_path):
    with Served(tmp_path, before=UNHURRIED + SEEDED) as served:
        yield served


def test_two_browsers_share_a_table_through_a_restart(own_server, person):
    host, guest = person(DESKTOP, at=own_server.url), person(PHONE, at=own_server.url)
    host.new_table("draftosaurus", ["me", "friend", "greedy"], names=["Ana"])
    assert host.faults() == []
    join(guest, host.page.get_by_label("Anybody with this link").input_value(), "Bo")
    expect(host.page.locator("#lobby")).to_have_count(0)
    host.move()
    expect(host.page.locator("#question")).to_have_text("Waiting for Bo.")
    expect(guest.page).to_have_title("Your turn · Draftosaurus · Gamenight")
    expect(host.page).to_have_title("Draftosaurus · Gamenight")

    own_server.kill()
    for each in (host, guest):
        expect(each.page.locator("#connection")).to_contain_text("The connection is lost")
    host.press("Change my pick")
    expect(host.page.locator("#unsent")).to_contain_text("Not saved yet")
    own_server.start()
    for each in (host, guest):
        expect(each.page.locator("#connection")).to_be_empty()
        each.forgive_the_connection()

    expect(host.page.locator("#table.my-turn")).to_be_visible()
    while host.move() | guest.move():
        pass
    scores = [
        each.page.locator("#ending .sheet").inner_text().split()[-3:] for each in (host, guest)
    ]
    assert scores[0] == scores[1]
    host.press("Rematch")
    guest.press("Join the rematch")
    expect(guest.page.locator("#table.my-turn")).to_be_visible()
    expect(host.page).to_have_url(guest.page.url)


def test_all_works_over_plain_http_under_a_name_that_the_browser_does_not_trust(tmp_path, person):
    with Served(tmp_path) as first:
        url = f"http://gamenight.test:{first.port}"
    served = Served(tmp_path, "--public-url", url)
    served.port = first.port
    with served:
        host, guest = person(DESKTOP, at=url), person(PHONE, at=url)
        host.new_table("preppers", ["me", "friend"], cards=24)
        assert not host.page.evaluate("isSecureContext")
        host.press("Alerts")
        expect(host.page.get_by_text("does not use HTTPS")).to_be_visible()
        host.press("Close")
        expect(host.page.get_by_role("img", name="QR code")).to_be_visible()
        host.press("Copy the link")
        expect(host.page.get_by_role("button", name="Copied")).to_be_visible()
        join(guest, host.page.get_by_label("Anybody with this link").input_value(), "Bo")
        assert guest.page.url.startswith(url)
        host.move()
        guest.move()
        expect(host.page.locator("#log")).to_contain_text("Bo takes")
        for each in (host, guest):
            each.page.close()


def test_a_lost_seat_goes_to_a_bot_and_then_to_a_new_device(person):
    host, lost, found = person(), person(), person(PHONE)
    table, seat = host.new_table("preppers", ["me", "friend"]), host.page.locator("#manage-1")
    host.move()
    host.press("Seats")
    expect(seat).to_contain_text("open")
    expect(host.page.locator(".qr")).to_have_count(0)
    join(lost, table, "Bo")
    expect(seat).to_contain_text("Bo")
    seat.get_by_role("button", name="Hand to a bot").click()
    expect(host.page.locator("#log")).to_contain_text("Bo takes")
    assert host.faults() == []
    seat.get_by_role("button", name="Take it back").click()
    expect(seat.get_by_role("button", name="Hand to a bot")).to_be_visible()
    seat.get_by_role("button", name="Fresh link").click()
    found.go(host.page.get_by_label("This link works once").input_value())
    assert found.faults() == []
    found.press("Carry on here")
    expect(found.page.locator("#player-1")).to_contain_text(re.compile(r"Bo\s+you"))
    expect(lost.page.locator("#players")).to_contain_text("You are watching")


def test_one_device_goes_round_with_its_secrets_covered(person):
    all_of_us = person(PHONE)
    page = all_of_us.page
    all_of_us.new_table("draftosaurus", ["me", "me", "me"], names=["Ana", "Bo", "Cy"])
    for name in ("Ana", "Bo", "Cy"):
        expect(page.locator("#cover")).to_contain_text(f"Pass the device to {name}")
        expect(page.locator("[data-pick]")).to_have_count(0)
        all_of_us.move()
    expect(page.locator("#cover")).to_contain_text("Pass the device to Ana")
    all_of_us.press("I am Cy")
    expect(page.locator("#question")).to_contain_text("Cy")
    all_of_us.press("Cover")
    expect(page.locator("#cover")).to_be_visible()
    assert all_of_us.faults() == []


def test_a_finished_game_is_replayed_downloaded_opened_again_and_deleted(person):
    me = person()
    page = me.page
    me.new_table("survival-park", ["me"])
    while me.move():
        pass
    last = step_of(me)
    with page.expect_download() as download:
        me.press("Download the record", "link")
    record = download.value.path()
    assert len(json.loads(record.read_bytes())["moves"]) == last
    me.press("Replay", "link")
    me.press("One move on")
    expect(page.locator("#question")).to_have_text(f"Move 1 of {last}")
    me.press("Play through")
    expect(page.locator("#question")).not_to_have_text(f"Move 1 of {last}")
    me.press("Play through")
    page.get_by_role("slider").press("End")
    expect(page.locator("#question")).to_contain_text(f"Move {last} of {last}. You")
    assert me.faults() == []
    me.go("/")
    page.locator("[name=record]").set_input_files(record)
    me.press("Open")
    expect(page.locator("#ending")).to_be_visible()
    me.go("/")
    assert me.faults() == []
    me.press("Delete")
    expect(page.locator(".tables li")).to_have_count(1)
