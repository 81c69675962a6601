"""The pack editor with a second tab, a slip of the finger and a bad connection."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.editing import field, new_pack, open_section, saved
from tests.browser.hands import DESKTOP, PHONE


def open_part(someone, section, title):
    open_section(someone, section)
    someone.press(title, "link")
    expect(someone.page.locator("#e-title")).to_have_text(title)
    someone.page.wait_for_load_state()


def a_scenario(someone):
    page = new_pack(someone, "Preppers")
    title = page.locator("[id='e-part-scenarios.5'] bdi").text_content()
    open_part(someone, "Scenarios", title)
    return page, title


def count_of(page, key):
    return page.locator(f"[id^='e-part-{key}.']")


def second_tab(someone, server, at=None):
    """It has a sound connection, and the first tab hears nothing from it, being at another port."""
    page = someone.context.new_page()
    address = someone.page.url.replace(someone.url, server.url)
    page.goto(address if at is None else f"{address.partition('?')[0]}?at={at}")
    return page


def test_text_typed_while_the_database_is_locked_stays_marked_and_then_lands(far_away, server):
    owner = far_away()
    page = new_pack(owner, "Preppers")
    with closing(sqlite3.connect(server.data / "tables.sqlite3")) as db:
        db.execute("BEGIN IMMEDIATE")
        with page.expect_response(lambda reply: reply.status == 503):
            field(page, "Name").fill("Typed under lock")
        field(page, "Penalty").fill("9")
        page.reload()
        expect(page.locator("#e-saved")).to_have_text("Not saved yet")
        for label, text in (("Name", "Typed under lock"), ("Penalty", "9")):
            expect(field(page, label)).to_have_value(text)
            expect(page.locator(".e-field", has=field(page, label))).to_contain_text(
                "Not saved yet"
            )
    saved(page)
    page.reload()
    expect(field(page, "Name")).to_have_value("Typed under lock")
    expect(field(page, "Penalty")).to_have_value("9")


def test_each_tab_shows_what_another_undoes_redoes_and_shares(person):
    owner = person()
    first = new_pack(owner, "Preppers")
    second, name = owner.context.new_page(), field(first, "Name").input_value()
    second.goto(first.url)
    field(first, "Name").fill("From the first")
    expect(field(second, "Name")).to_have_value("From the first")
    second.get_by_role("button", name="Undo").click()
    expect(field(first, "Name")).to_have_value(name)
    owner.press("Redo")
    expect(field(second, "Name")).to_have_value("From the first")
    expect(second.locator("#e-sharing")).to_have_text("Private")
    owner.press("Share")
    for page in (first, second):
        expect(page.locator("#e-sharing")).to_contain_text("Shared with everybody")


def test_refused_text_stays_in_its_field_until_its_typist_chooses(far_away, server):
    owner = far_away()
    page = new_pack(owner, "Preppers")
    other = second_tab(owner, server)
    for label, text in (("Name", "Theirs"), ("Penalty", "8")):
        field(other, label).fill(text)
        saved(other)
    field(page, "Name").fill("Mine")
    expect(page.get_by_text("The pack has “Theirs”.")).to_be_visible()
    field(page, "Face-up cards").fill("7")
    expect(field(page, "Face-up cards")).to_have_attribute("data-value", "7")
    page.reload()
    expect(field(page, "Name")).to_have_value("Mine")
    expect(field(page, "Penalty")).to_have_value("8")
    expect(page.locator("#e-saved")).to_have_text("Not saved")
    assert owner.faults() == []
    owner.press("Save mine")
    saved(page)
    field(other, "Name").fill("Theirs again")
    other.get_by_role("button", name="Discard mine").click()
    expect(field(other, "Name")).to_have_value("Mine")
    saved(other)
    owner.errors[:] = [error for error in owner.errors if "status of 409" not in error]


def test_a_scenario_keeps_its_text_through_another_tabs_renaming_and_removing(far_away, server):
    owner = far_away()
    page, title = a_scenario(owner)
    other = second_tab(owner, server, "categories.1")
    field(other, "Name").fill("rations")
    saved(other)
    other.goto(other.url.replace("categories.1", "scenarios.1"))
    other.get_by_role("button", name="Remove this scenario").click()
    expect(count_of(other, "scenarios")).to_have_count(19)
    field(page, "Food").fill("7")
    expect(field(page, "Rations")).to_be_focused()
    page.reload()
    expect(page.locator("#e-title")).to_have_text(title)
    expect(field(page, "Rations")).to_have_value("7")
    saved(page)


def test_text_typed_in_a_part_that_was_removed_is_kept_for_when_it_is_back(far_away, server):
    owner = far_away()
    page, title = a_scenario(owner)
    other = second_tab(owner, server)
    other.get_by_role("button", name="Remove this scenario").click()
    expect(count_of(other, "scenarios")).to_have_count(19)
    field(page, "Flavour").fill("A long story")
    expect(page.get_by_text("This part has been removed")).to_be_visible()
    expect(field(page, "Flavour")).to_have_value("A long story")
    page.reload()
    expect(page.get_by_label(f"{title}: Flavour")).to_have_value("A long story")
    assert owner.faults() == []
    owner.press("Undo")
    owner.press("Save mine")
    saved(page)
    expect(page.locator("#board")).to_contain_text("A long story")
    owner.errors[:] = [error for error in owner.errors if "status of 409" not in error]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_double_click_removes_one_and_undoes_one(person, device):
    owner = person(device)
    page, _ = a_scenario(owner)

    def press_twice(name, things, left):
        button = page.get_by_role("button", name=name, exact=True)
        owner.press_twice(button, lambda: expect(things).to_have_count(left))
        saved(page)
        expect(things).to_have_count(left)

    press_twice("Remove this scenario", count_of(page, "scenarios"), 19)
    page.goto(f"{page.url.partition('?')[0]}?at=values")
    values = page.locator("#e-form input")
    count = values.count()
    press_twice("Remove Value 1", values, count - 1)
    press_twice("Undo", values, count)
    expect(count_of(page, "scenarios")).to_have_count(19)


@pytest.mark.parametrize("trouble", ["drop", "go_silent", "lose_replies"])
def test_duplicate_is_sent_until_it_is_answered_and_makes_one_copy(far_away, proxy, trouble):
    owner = far_away()
    page, title = a_scenario(owner)
    getattr(proxy, trouble)()
    owner.press("Duplicate")
    if trouble != "lose_replies":
        expect(page.locator("#e-saved")).to_have_text("Not saved yet")
        expect(page.get_by_role("button", name="Duplicate")).to_be_disabled()
        proxy.mend()
    expect(page.locator("#e-title")).to_have_text(f"{title} 2")
    saved(page)
    expect(count_of(page, "scenarios")).to_have_count(21)


@pytest.mark.parametrize("is_offline", [False, True])
def test_undo_and_redo_go_through_the_same_texts_on_any_connection(far_away, proxy, is_offline):
    owner = far_away()
    page = new_pack(owner, "Preppers")
    name, first = field(page, "Name"), field(page, "Name").input_value()
    if is_offline:
        proxy.drop()
    for keys in (["Control+a", *"My text"], ["Backspace"] * 2, ["Control+a", "x"]):
        for key in keys:
            name.press(key)
            if not is_offline:
                saved(page)
    if is_offline:  # the letters of a run wait as one change
        assert page.evaluate("localStorage.length") == 4
    page.locator("#e-undo").press("Enter")
    proxy.mend()
    expect(name).to_have_value("My te")
    for verb, texts in (("undo", ["My text", first]), ("redo", ["My text", "My te", "x"])):
        for text in texts:
            page.locator(f"#e-{verb}").press("Enter")
            expect(name).to_have_value(text)


def test_each_choice_and_undo_made_offline_is_a_step_of_its_own(far_away, proxy):
    owner = far_away()
    page = new_pack(owner, "Drop Bears")
    page.goto(f"{page.url}?at=cards.0")
    proxy.drop()
    for choice in ("gear", "combination", "gear"):
        field(page, "Type").select_option(choice)
    for verb in ("undo", "undo", "redo"):
        page.locator(f"#e-{verb}").click()
    proxy.mend()
    saved(page)
    expect(field(page, "Type")).to_have_value("combination")


@pytest.mark.parametrize(
    ("button", "device"), [("Duplicate", DESKTOP), ("Duplicate", PHONE), ("Add a", DESKTOP)]
)
def test_what_is_typed_while_a_new_part_is_on_its_way_names_it(far_away, proxy, button, device):
    owner = far_away(device)
    page, title = a_scenario(owner)
    proxy.drop()
    owner.press(button)
    page.keyboard.type("Meant for")
    expect(field(page, "Name")).to_be_disabled()
    # At its very edge, since the box that asks for the name may lie over its middle.
    field(page, "Name").click(force=True, position={"x": 3, "y": 3})
    page.keyboard.type(" th")
    page.locator("#e-naming").get_by_role("status").click()
    page.keyboard.type("e")
    assert owner.faults() == []
    proxy.mend()
    expect(field(page, "Name")).to_be_focused()
    page.keyboard.type(" new one")
    expect(page.locator("#e-title")).to_have_text("Meant for the new one")
    expect(page.locator("[id='e-part-scenarios.5'] bdi")).to_have_text(title)


def test_a_second_tab_shows_and_sends_what_a_closed_tab_had_not(far_away, proxy):
    owner = far_away()
    page, title = a_scenario(owner)
    second = owner.context.new_page()
    second.goto(page.url)
    proxy.drop()
    field(page, "Flavour").fill("Typed in the first")
    owner.press("Duplicate")
    page.keyboard.type("The copy")
    page.close()
    second.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(field(second, "Flavour")).to_have_value("Typed in the first")
    expect(second.locator("#e-saved")).to_have_text("Not saved yet")
    proxy.mend()
    saved(second)
    second.reload()
    expect(field(second, "Flavour")).to_have_value("Typed in the first")
    expect(second.locator("#e-title")).to_have_text(title)
    expect(count_of(second, "scenarios").nth(6)).to_contain_text("The copy")


def test_typing_and_removing_ahead_of_a_slow_server_all_lands_where_it_was_aimed(far_away, proxy):
    owner = far_away()
    page = new_pack(owner, "Preppers")
    owner.press("Card values", "link")
    expect(field(page, "Value 1")).to_be_visible()
    page.wait_for_load_state()
    third, fourth = (page.locator(f"[data-value][data-target='values.{n}']") for n in (2, 3))
    proxy.delay(0.3)
    owner.press("Remove Value 1")
    third.fill("")
    third.press_sequentially("12", delay=60)
    fourth.fill("34")
    third.fill("21")
    saved(page)
    proxy.mend()
    page.reload()
    expect(field(page, "Value 2")).to_have_value("21")
    expect(field(page, "Value 3")).to_have_value("34")


def test_download_waits_for_unsent_text_and_says_so(far_away, proxy):
    owner = far_away()
    page = new_pack(owner, "Preppers")
    proxy.drop()
    field(page, "Name").fill("Typed offline")
    owner.press("Download", "link")
    expect(page.get_by_text("“Download” will open once your changes are saved.")).to_be_visible()
    with page.expect_download() as download:
        proxy.mend()
    assert 'name = "Typed offline"' in Path(download.value.path()).read_text(encoding="utf-8")


def test_try_it_says_when_a_refused_edit_stops_it(far_away, proxy, server):
    owner = far_away()
    page = new_pack(owner, "Preppers")
    other = second_tab(owner, server)
    field(other, "Name").fill("Theirs")
    saved(other)
    proxy.drop()
    field(page, "Name").fill("Mine")
    owner.press("Try it")
    proxy.mend()
    expect(page.locator("#notice")).to_contain_text("“Try it” was not opened")
    owner.press("Try it")
    owner.wait_for_the_table()
    owner.errors[:] = [error for error in owner.errors if "status of 409" not in error]


def test_enter_pressed_twice_on_remove_does_not_undo_it(person):
    owner = person()
    page, _ = a_scenario(owner)
    page.get_by_role("button", name="Remove this scenario").focus()
    owner.enter_twice(lambda: expect(count_of(page, "scenarios")).to_have_count(19))
    saved(page)
    expect(count_of(page, "scenarios")).to_have_count(19)
