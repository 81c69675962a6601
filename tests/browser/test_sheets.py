"""From an empty box and a spreadsheet to one's own cards, at the table and on paper."""

import io

import pypdfium2
import pypdfium2.raw
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.editing import new_pack, saved
from tests.browser.hands import PHONE
from tests.served import UNHURRIED, Served

NAMES = [f"{size} {thing}" for size in ("Small", "Large") for thing in (
    "Tarp", "Kettle", "Mallet", "Lantern", "Hammock", "Shovel", "Ladder", "Bucket", "Rope", "Pillow"
)]  # fmt: skip
CARDS = "name,type,copies,wording\n" + "".join(
    f"{name},gear,2,Wave the {name} about.\n" for name in NAMES
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With real luck, since Try it deals until it finds the part."""
    with Served(tmp_path_factory.mktemp("server"), before=UNHURRIED) as served:
        yield served


@pytest.fixture
def owner(person):
    """Somebody with a small phone."""
    someone = person(PHONE)
    someone.page.set_viewport_size({"width": 390, "height": 664})
    return someone


def a_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def a_picture(name, number):
    file = io.BytesIO()
    Image.new("RGB", (240, 160), (12 * number, 90, 250 - 12 * number)).save(file, "JPEG")
    return a_file(f"{name.lower().replace(' ', '-')}.jpg", file.getvalue())


def empty_box(owner, title):
    owner.go("/packs")
    owner.press(f"An empty {title} box")
    expect(owner.page.get_by_role("heading", name="Checklist")).to_be_visible()
    owner.page.wait_for_load_state()
    return owner.page


def line(page, title):
    return page.get_by_role("listitem").filter(has=page.locator("a > b", has_text=title))


def test_twenty_cards_are_imported_given_pictures_played_and_printed(owner):
    page = empty_box(owner, "Drop Bears")
    owner.press("import a spreadsheet", "link")
    page.get_by_label("A workbook or a CSV").set_input_files(a_file("mine.csv", CARDS.encode()))
    expect(page.get_by_role("dialog")).to_contain_text("20 added")
    owner.press("Confirm")
    expect(page.get_by_text("40 entered, 8 missing.")).to_be_visible()
    owner.press("Checklist", "link")
    owner.press("Fill the rest with our stand-ins")
    expect(page.locator("#e-state")).to_contain_text("Ready to play")
    owner.press("Remove stand-ins : Utility cards")
    expect(line(page, "Utility cards")).to_contain_text("40 entered, 8 missing.")

    owner.press("Pictures")
    with page.expect_file_chooser() as choosing:
        owner.press("Choose files")
    choosing.value.set_files([a_picture(name, at) for at, name in enumerate(NAMES)])
    expect(page.locator("#e-batch-placed li")).to_have_count(20)
    saved(page)
    owner.press("Close")

    owner.press("Print")
    page.get_by_label("Only what differs").check()
    with page.expect_download(timeout=120_000) as download:
        owner.press("Make the PDF")
    sheets = list(pypdfium2.PdfDocument(download.value.path()))
    printed = " ".join(" ".join(each.get_textpage().get_text_range().split()) for each in sheets)
    assert all(f"Wave the {name} about." in printed for name in NAMES)
    kinds = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    assert sum(len(list(each.get_objects(kinds))) for each in sheets) == 40
    owner.press("Close")

    owner.touch(line(page, "Utility cards").get_by_role("link"))
    owner.touch(page.locator("#e-part").get_by_role("link", name="Small Kettle"))
    expect(page.locator("#e-title")).to_have_text("Small Kettle")
    page.wait_for_load_state()
    owner.press("Try it")
    owner.wait_for_the_table()
    card = page.locator("[data-move='play small-kettle']").first
    while not card.count():
        page.locator("#table.my-turn").wait_for()
        if not card.count():
            owner.move()
    expect(card).to_contain_text("Wave the Small Kettle about.")
    picture = card.locator("img, image").first
    address = picture.get_attribute("src") or picture.get_attribute("href")
    shown = Image.open(io.BytesIO(page.request.get(owner.url + address).body()))
    assert shown.getpixel((0, 0)) == pytest.approx((12, 90, 238), abs=5)
    owner.play(card)
    expect(page.locator("#log")).to_contain_text("Small Kettle")


def test_an_empty_box_is_a_list_of_things_to_do_and_each_tap_can_be_undone(owner):
    page = empty_box(owner, "Survival Park")
    expect(page.locator(".fault:visible, .e-wrong, #e-faults")).to_have_count(0)
    expect(page.get_by_role("button", name="Try it")).to_have_count(0)
    assert owner.faults() == []
    fill = line(page, "Sector cards").get_by_role("button", name="Fill with ours")
    # Remove takes its place, and must not be pressed by the second half of a double tap.
    owner.press_twice(fill, lambda: expect(fill).to_have_count(0))
    saved(page)
    expect(line(page, "Sector cards")).to_contain_text("8 stand-ins.")
    owner.press("Undo")
    expect(line(page, "Sector cards")).to_contain_text("8 missing.")
    owner.press("Sector cards", "link")
    expect(page.locator("#e-title")).to_have_text("Cards")  # a link waits for unsaved edits
    page.wait_for_load_state()
    owner.press("Add a card")
    expect(page.locator("#e-title")).to_have_text("Card 1")
    owner.press("Checklist", "link")
    expect(line(page, "Sector cards")).to_contain_text("1 entered, 7 missing.")


def test_a_sheet_with_a_fault_is_mended_chosen_again_and_imported_once(owner, tmp_path):
    page = new_pack(owner, "Preppers")
    owner.press("Spreadsheets", "link")
    file, panel = tmp_path / "mine.csv", page.get_by_role("dialog")
    file.write_text("name;water;Price\nDrought;lots;2\n", encoding="utf-8")
    page.get_by_label("A workbook or a CSV").set_input_files(file)
    expect(panel).to_contain_text("row 2, column B")
    expect(panel).to_contain_text("Price")
    assert owner.faults() == []
    owner.press("Back")
    file.write_text("name;water;Price\nDrought;3;2\n", encoding="utf-8")
    page.get_by_label("A workbook or a CSV").set_input_files(file)
    expect(panel).to_contain_text("20 removed")
    owner.press_twice(page.get_by_role("button", name="Confirm"))
    expect(page.get_by_text("1 entered, 19 missing.")).to_be_visible()
    page.wait_for_load_state()
    owner.press("Undo")
    expect(page.get_by_text("1 from the rulebook, 19 stand-ins.")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_pasted_rows_are_not_imported_over_another_tabs_change(owner):
    page = new_pack(owner, "Preppers")
    editor = page.url
    owner.press("Spreadsheets", "link")
    owner.touch(page.get_by_text("Or paste rows"))
    page.get_by_label("Rows copied").fill("Name\tWater\nDrought\t3")
    owner.press("Preview the rows")
    expect(page.get_by_role("dialog")).to_contain_text("1 added")
    other = owner.context.new_page()
    other.goto(f"{editor}?at=scenarios")
    other.get_by_role("button", name="Remove stand-ins").tap()
    expect(other.get_by_text("19 missing")).to_be_visible()
    owner.press("Confirm")
    expect(page.get_by_role("dialog")).to_contain_text("changed since this preview")
    owner.errors.remove(next(error for error in owner.errors if "409" in error))
    owner.press("Cancel")
    owner.press("Preview the rows")
    expect(page.get_by_role("dialog")).to_contain_text("1 removed")
    owner.press("Confirm")
    expect(page.get_by_text("1 entered, 19 missing.")).to_be_visible()


def test_the_librarys_import_takes_a_spreadsheet_to_its_preview(owner):
    owner.go("/packs")
    page = owner.page
    page.locator("[name=pack]").set_input_files(a_file("mine.csv", CARDS.encode()))
    owner.press("Import")
    owner.press("With our stand-ins for Drop Bears")
    expect(page.get_by_role("dialog")).to_contain_text("Lost as a result")
    expect(page.get_by_role("button", name="Confirm")).to_be_in_viewport()
    owner.press("Confirm")
    expect(page.get_by_text("40 entered, 8 missing.")).to_be_visible()
