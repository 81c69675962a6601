"""A pack's spreadsheets in the editor, and the checklist's buttons, with no script."""

import csv
import io
import json

import pytest

from gamenight.packs.sheets.reading import MOST_MEGABYTES
from gamenight.server import limits
from tests.helpers import GAMES
from tests.pages import elements
from tests.server.clients import refusal
from tests.server.tabs import Tab, new_pack

ROWS = "name,weapons,Price\nZombie Apocalypse,5,1\n<b>Rats</b>,2,3\n"


def empty_box(browser, game):
    address, _, at = (
        browser.post(f"/packs/new/{game}", empty=True).headers["location"].partition("?at=")
    )
    return Tab(browser, address, at)


def preview(tab, content, name="mine.csv"):
    reply = tab.browser.client.post(
        f"{tab.address}/sheets/preview", files={"sheet": (name, content)}
    )
    return reply.raise_for_status().text


def confirm(tab, shown, change=None, **instead):
    fields = {each["name"]: each["value"] for each in elements(shown) if each["tag"] == "input"}
    return tab.browser.post(f"{tab.address}/sheets/confirm", change, **fields | instead)


def scenarios(tab):
    return [each.name for each in tab.pack.scenarios]


def test_an_import_changes_nothing_until_it_is_confirmed_and_is_then_one_step(browser):
    tab = new_pack(browser(), "preppers")
    before, shown = tab.text, preview(tab, ROWS)
    for words in ("1 added", "1 changed", "19 removed", "Price", "&lt;b&gt;Rats"):
        assert words in shown
    assert tab.text == before
    for _ in range(2):
        assert confirm(tab, shown, "once").headers["location"] == f"{tab.address}?at=scenarios"
    assert scenarios(tab) == ["Zombie Apocalypse", "<b>Rats</b>"]
    tab.reload().send("undo")
    assert tab.text == before
    assert refusal(tab.send("undo"))[1] == "There is nothing more to undo."


def test_a_preview_cannot_be_confirmed_once_the_pack_has_changed(browser):
    tab = new_pack(browser(), "preppers")
    shown = preview(tab, ROWS)
    tab.set("face_up", "7")
    status, reason = refusal(confirm(tab, shown))
    assert (status, "changed since this preview" in reason) == (409, True)
    assert (len(scenarios(tab)), tab.pack.face_up) == (20, 7)


@pytest.mark.parametrize(
    ("content", "name", "says"),
    [
        ("name,weapons\nRats,lots\n", "mine.csv", "row 2, column B"),
        ("name,weapons\nGrêle,2\n".encode("cp1252"), "mine.csv", "UTF-8"),
        (b"not a workbook", "mine.xlsx", "Nothing was imported"),
        (b"", "mine.csv", "Nothing was imported"),
    ],
)
def test_a_sheet_with_a_fault_offers_nothing_to_confirm(browser, content, name, says):
    shown = preview(new_pack(browser(), "preppers"), content, name)
    assert says in shown
    assert "Confirm" not in shown


@pytest.mark.parametrize("draft", ["[]", "{", json.dumps({"scenarios": [{}] * 101}), '{"x": 1}'])
def test_only_a_draft_that_the_editor_can_show_is_confirmed(browser, draft):
    tab = new_pack(browser(), "preppers")
    assert confirm(tab, preview(tab, ROWS), draft=draft).is_client_error
    assert len(scenarios(tab)) == 20


def test_others_may_download_only_a_shared_packs_sheets_and_never_change_it(browser):
    tab, other = new_pack(browser(), "preppers"), browser()
    for page in ("sheets", "xlsx", "csv?part=scenarios"):
        assert other.get(f"{tab.address}/{page}").status_code == 404
    tab.share()
    theirs = Tab(other, tab.address, "scenarios")
    text = other.get(f"{tab.address}/csv?part=scenarios").content.decode("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(io.StringIO(text))] == scenarios(tab)
    assert confirm(theirs, preview(theirs, ROWS)).status_code == 403
    assert theirs.send("clear", "scenarios").status_code == 403
    assert "data-edit" not in theirs.markup


@pytest.mark.parametrize("game", GAMES)
def test_an_empty_box_takes_its_own_workbook_and_a_full_one(browser, game):
    owner = browser()
    box, ours = empty_box(owner, game), new_pack(owner, game)
    assert "Nothing would change" in preview(
        box, owner.get(f"{box.address}/xlsx").content, "a.xlsx"
    )
    shown = preview(box, owner.get(f"{ours.address}/xlsx").content, "ours.xlsx")
    assert confirm(box, shown).is_redirect
    assert box.pack == ours.pack
    assert " entered" not in box.reload().markup  # they are known for our stand-ins


def test_filling_and_clearing_leave_the_same_page_open(browser):
    tab = empty_box(browser(), "survival-park").another("cards")
    assert "Try it" not in tab.markup
    tab.send("fill")
    assert (tab.at, len(tab.pack.cards), "Try it" in tab.markup) == ("cards", 8, True)
    tab.send(
        "remove",
        next(e["id"] for e in elements(tab.markup) if e.get("id", "").startswith("e-item-"))[7:],
    )
    assert "an area of 5 sectors needs 8" in tab.another("cards").markup


def test_the_server_takes_as_large_a_sheet_as_the_command_does():
    assert MOST_MEGABYTES <= limits.UPLOAD_MEGABYTES


@pytest.mark.parametrize("at", ["cards.{}", "combinations.0"])
def test_try_it_says_when_a_card_is_never_dealt(browser, at):
    tab = new_pack(browser(), "drop-bears")
    number = [card.name for card in tab.pack.cards].index("Fly Spray")
    tab.another(f"cards.{number}").set(f"cards.{number}.copies", "0")
    _, reason = refusal(tab.browser.post(f"{tab.address}/try", at=at.format(number)))
    assert reason.startswith('"Fly Spray" has no copies, so it is never dealt.')
