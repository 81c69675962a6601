"""Importing a pack beside one of the same name, or in its place."""

from gamenight.server.storage.picture_store import digest_of
from tests.editor.drafts import EVERY_PACK, pack_in
from tests.pictures import GREEN, RED, zipped
from tests.server.clients import refusal
from tests.server.tabs import Tab, imported, new_pack
from tests.server.test_pictures import PACK, PICTURES

PREPPERS = EVERY_PACK["preppers"]


def replace(tab, content, name="mine.toml", by=None):
    client = (by or tab.browser).client
    return client.post("/packs/import", files={"pack": (name, content)}, data={"into": tab.id})


def test_a_second_import_of_one_name_gets_a_number_and_keeps_it_when_it_is_replaced(browser):
    owner, name = browser(), pack_in(PREPPERS).name
    first, second = (Tab(owner, imported(owner, PREPPERS).headers["location"]) for _ in range(2))
    for tab in (first, second):
        assert replace(tab, PREPPERS).headers["location"] == tab.address
    assert (first.pack.name, second.pack.name) == (name, f"{name} 2")
    assert f'<option value="{second.id}">In place of' in owner.get("/packs").text


def test_an_import_replaces_a_pack_as_one_step_of_undo(browser):
    tab = new_pack(browser(), "preppers")
    tab.set("face_up", "6")
    before, text = tab.pack, "# My own comment\n" + PREPPERS
    replace(tab, text)
    assert tab.text == text
    tab.reload().send("undo")
    assert tab.pack == before


def test_an_import_that_changes_only_a_picture_replaces_it_and_undo_brings_it_back(browser):
    tab = new_pack(browser(), "preppers")

    def shown():
        page = tab.reload().markup
        return [colour for colour, picture in PICTURES.items() if digest_of(picture) in page]

    for colour in (RED, GREEN):
        replace(tab, zipped({"pack.toml": PACK, "a.jpg": PICTURES[colour]}), "mine.zip")
        assert shown() == [colour]
    tab.send("undo")
    assert shown() == [RED]
    tab.send("redo")
    assert shown() == [GREEN]


def test_an_import_replaces_only_ones_own_pack_for_the_same_game(browser):
    tab = new_pack(browser(), "preppers")
    tab.share()
    before = tab.text
    assert (
        "cannot replace one for Preppers" in refusal(replace(tab, EVERY_PACK["survival-park"]))[1]
    )
    assert replace(tab, PREPPERS, by=browser()).status_code == 403
    assert tab.text == before


def test_a_spreadsheet_for_a_chosen_pack_goes_to_its_preview(browser):
    tab = new_pack(browser(), "preppers")
    assert replace(tab, "a,b", "cards.csv").headers["location"] == f"{tab.address}/sheets?chosen"
