"""The pack editor, with no file touched."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gamenight.games.drop_bears.pack.words import priority_text
from tests.browser.editing import field, new_pack, open_section, saved
from tests.browser.hands import DESKTOP, PHONE
from tests.served import UNHURRIED, Served


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With real luck, since Try it deals until it finds the part."""
    with Served(tmp_path_factory.mktemp("server"), before=UNHURRIED) as served:
        yield served


def type_slowly(page, text):
    """Into whatever has the focus, with the editor drawn afresh after each key."""
    for key in text:
        page.keyboard.type(key)
        saved(page)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_new_card_is_put_together_from_menus_and_played(person, device):
    owner = person(device)
    page = new_pack(owner, "Drop Bears")
    open_section(owner, "Utility cards")
    owner.press("Add a card")
    expect(field(page, "Name")).to_be_focused()
    page.keyboard.type("Pavlova à gogo")
    field(page, "What happens").select_option(label="Gain or lose Action Points")
    expect(page.locator(".e-sentence")).to_contain_text("Action Points by")
    field(page, "How much").select_option(label="+2")
    owner.press("Add an effect")
    field(page, "Which track", 0).select_option(label="Survival Points")
    field(page, "How much", 1).select_option(label="+3")
    expect(page.locator("#board")).to_contain_text(
        re.compile(r"Pavlova à gogo.*2 Action Points.*3 Survival Points")
    )
    assert owner.faults() == []
    owner.press("Try it")
    owner.wait_for_the_table()
    card = page.locator("[data-move='play pavlova-a-gogo']").first
    while not card.count():
        page.locator("#table.my-turn").wait_for()
        if not card.count():
            owner.move()
    owner.play(card)
    expect(page.locator("#log")).to_contain_text("Pavlova à gogo")


def test_a_new_bear_survives_a_reload_with_its_fault_and_is_then_met(person):
    owner = person()
    page = new_pack(owner, "Drop Bears")
    open_section(owner, "Drop Bears")
    owner.press("Add a Bear")
    expect(field(page, "Name")).to_have_value("New Bear")
    field(page, "Name").fill("Big Kev")
    field(page, "First").select_option("most-hr")
    field(page, "Attack dice").fill("7")
    saved(page)
    page.reload()
    expect(field(page, "Attack dice")).to_have_accessible_description(
        "7 is too large. Use 4 or less."
    )
    assert owner.faults() == []
    field(page, "Attack dice").fill("3")
    owner.press("Try it")
    owner.wait_for_the_table()
    expect(page.locator(".bear-card").first).to_contain_text("Big Kev")
    expect(page.locator(".bear-card").first).to_contain_text(priority_text("most-hr"))


def test_a_marina_face_is_entered_and_offered_when_a_table_is_made(person):
    owner = person()
    page = new_pack(owner, "Draftosaurus")
    field(page, "Name").fill("Our box")
    open_section(owner, "Marina")
    owner.press("Marina, Face A", "link")
    expect(page.get_by_text("This is still Gamenight's stand-in")).to_be_visible()
    field(page, "Name").select_text()
    type_slowly(page, "Mill Pond")
    owner.press("Remove Segment 3")
    owner.press("Add a segment")
    expect(field(page, "Name", 2)).to_have_value("New segment")
    type_slowly(page, "Weir")
    field(page, "Comes after", 2).select_option(label="Mill Pond")
    field(page, "Species on its bridge", 2).select_option(label="Triceratops (yellow)")
    field(page, "Points", 2).fill("9")
    expect(page.locator("#board")).to_contain_text("Weir 9 each")
    expect(page.get_by_text("This is still Gamenight's stand-in")).to_have_count(0)
    assert owner.faults() == []
    owner.press("Packs", "link")
    assert owner.faults() == []
    owner.go("/new/draftosaurus")
    page.get_by_label("Components").select_option(label="Our box")
    expect(page.locator("#settings")).to_contain_text("Our box")
    page.locator("[name=option-marina]").select_option("a")
    owner.press("Start the game")
    owner.wait_for_the_table()
    expect(page.locator(".marina")).to_contain_text("Mill Pond 2 each")
    expect(page.locator(".marina")).to_contain_text("Weir 9 each")


def test_removing_and_undoing_shows_each_value_in_its_new_place(person):
    owner = person()
    page = new_pack(owner, "Preppers")
    owner.press("Card values", "link")
    field(page, "Value 1").fill("40")
    field(page, "Value 2").fill("41")
    owner.press("Remove Value 1")
    expect(field(page, "Value 1")).to_have_value("41")
    owner.press("Undo")
    expect(field(page, "Value 1")).to_have_value("40")
    expect(field(page, "Value 2")).to_have_value("41")


def test_what_is_typed_while_the_server_is_away_is_saved_when_it_is_back(person, server):
    owner = person()
    page = new_pack(owner, "Survival Park")
    server.kill()
    field(page, "Name").fill("Typed in the dark")
    expect(page.locator("#e-saved")).to_contain_text("Not saved yet")
    server.start()
    saved(page)
    page.reload()
    expect(field(page, "Name")).to_have_value("Typed in the dark")
    owner.errors[:] = [error for error in owner.errors if "ERR_" not in error]


def test_a_print_names_the_card_that_cannot_be_read(person):
    owner = person()
    page = new_pack(owner, "Preppers")
    page.goto(f"{page.url.partition('?')[0]}?at=scenarios.1")
    field(page, "Name").fill("Grêle \ue000")
    owner.press("Print")
    page.get_by_label("Only what differs").check()
    with page.expect_download():
        owner.press("Make the PDF")
    warning = page.locator("dialog .fault").filter(has_text="Grêle")
    expect(warning).to_contain_text("no font on this computer can print, U+E000.")


def test_the_editor_prints_and_checks_balance(person):
    owner = person()
    page = new_pack(owner, "Survival Park")
    field(page, "Gate cost").fill("12")
    owner.press("Print")
    page.get_by_label("Low ink").check()
    assert owner.faults() == []
    with page.expect_download() as download:
        owner.press("Make the PDF")
    assert re.fullmatch(r"my-survival-park(-\d)?\.pdf", download.value.suggested_filename)
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")
    page.get_by_label("Only what differs").check()
    with page.expect_download() as download:
        owner.press("Make PNG pictures")
    assert download.value.suggested_filename.endswith("-png.zip")
    assert Path(download.value.path()).read_bytes().startswith(b"PK")
    owner.press("Close")
    owner.press("Check balance", "link")
    expect(page.get_by_text("The win rate is").first).to_contain_text(
        "more than noise", timeout=90_000
    )
    assert owner.faults() == []
    owner.press("The whole report", "link")
    expect(page.locator("header")).to_have_css("background-color", "rgb(23, 48, 43)")


# A copy of a menu, with nothing to squeeze it, is as wide as its longest choice.
_CUT_OFF = """menus => menus.filter((menu) => {
  const copy = document.body.appendChild(menu.cloneNode(true));
  const needed = copy.offsetWidth;
  copy.remove();
  return menu.offsetWidth < needed;
}).map((menu) => menu.id)"""


def test_the_aviarys_menus_show_each_choice_whole(person):
    owner = person()
    owner.go("/packs")
    owner.press("A new Draftosaurus pack")
    expect(owner.page.locator("#editor")).to_be_visible()
    owner.go(f"{owner.page.url}?at=aviary.b")
    menus = owner.page.locator("#e-form select:visible")
    for device in (DESKTOP, PHONE):
        owner.page.set_viewport_size(device["viewport"])
        assert menus.count() > 3
        assert menus.evaluate_all(_CUT_OFF) == []
