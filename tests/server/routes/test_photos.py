"""Giving components their pictures in the editor."""

import io
import secrets
import tomllib
import zipfile

import pytest
from PIL import Image

from gamenight.common.files import MEGABYTE
from gamenight.packs.pictures import cleaned
from tests.pages import elements
from tests.server.tabs import Tab, new_pack

RED, BLUE = (255, 0, 0), (0, 0, 255)


def halves(left=RED, right=BLUE, form="PNG"):
    picture, file = Image.new("RGB", (80, 40), left), io.BytesIO()
    picture.paste(right, (40, 0, 80, 40))
    picture.save(file, form)
    return file.getvalue()


def upload(tab, part, content=None, name="photo.png", **fields):
    """Each call of what this gives is an attempt to send the same picture."""
    fields |= {"target": f"{part}.image", "tab": "uploads"}
    files, headers = {"file": (name, content or halves())}, {"idempotency-key": secrets.token_hex()}
    address = f"{tab.address}/photos"
    return lambda: tab.browser.client.post(address, data=fields, files=files, headers=headers)


def shown(tab, part):
    """The picture in a part's form, or None."""
    found = elements(tab.another(part).markup)
    url = next((each["data-crops"] for each in found if "data-crops" in each), None)
    return url and Image.open(io.BytesIO(tab.browser.get(url).raise_for_status().content))


def is_about(pixel, colour):
    return all(abs(got - wanted) < 12 for got, wanted in zip(pixel, colour, strict=False))


def images_in(tab):
    scenarios = tomllib.loads(tab.text)["scenarios"]
    return {each["name"]: each["image"] for each in scenarios if "image" in each}


def test_a_picture_is_turned_and_then_cropped(browser):
    tab = new_pack(browser(), "preppers")
    upload(tab, "scenarios.1", turns=1, top=0.5)().raise_for_status()
    picture = shown(tab, "scenarios.1")
    assert picture.size == (40, 40)
    assert is_about(picture.getpixel((20, 20)), BLUE)


def test_undo_brings_back_a_picture_that_was_replaced_and_one_that_was_removed(browser):
    tab = new_pack(browser(), "preppers")
    upload(tab, "categories.0")()
    upload(tab, "categories.0", halves(BLUE))()
    tab.reload().send("remove", "categories.0.image").raise_for_status()
    assert shown(tab, "categories.0") is None
    for colour in (BLUE, RED):
        tab.send("undo").raise_for_status()
        assert is_about(shown(tab, "categories.0").getpixel((5, 5)), colour)


def test_a_repeated_upload_does_not_overwrite_a_later_one(browser):
    tab = new_pack(browser(), "preppers")
    first = upload(tab, "scenarios.1")
    first()
    upload(tab, "scenarios.1", halves(BLUE))()
    first().raise_for_status()
    assert is_about(shown(tab, "scenarios.1").getpixel((5, 5)), BLUE)


def test_a_picture_follows_its_component_and_is_refused_once_that_is_gone(browser):
    tab = new_pack(browser(), "preppers")
    name = tab.pack.scenarios[5].name
    to_one_that_moves, to_one_that_goes = upload(tab, "scenarios.5"), upload(tab, "scenarios.2")
    tab.send("remove", "scenarios.2")
    tab.send("earlier", "scenarios.5")
    to_one_that_moves().raise_for_status()
    assert to_one_that_goes().status_code == 409
    assert list(images_in(tab)) == [name]


def test_a_batch_is_undone_and_redone_as_one_step(browser):
    tab = new_pack(browser(), "preppers")
    upload(tab, "scenarios.0", halves(BLUE))()
    before = images_in(tab)
    for number in range(3):
        upload(tab, f"scenarios.{number}", run="batch")().raise_for_status()
    after = images_in(tab)
    tab.reload().send("undo").raise_for_status()
    assert (len(after), images_in(tab)) == (3, before)
    assert is_about(shown(tab, "scenarios.0").getpixel((5, 5)), BLUE)
    tab.send("redo").raise_for_status()
    assert images_in(tab) == after
    assert all(is_about(shown(tab, f"scenarios.{n}").getpixel((5, 5)), RED) for n in range(3))


def test_undoing_a_batch_keeps_an_edit_that_was_made_in_the_middle_of_it(browser):
    tab = new_pack(browser(), "preppers")
    upload(tab, "scenarios.0", run="batch")()
    tab.reload().set("name", "Meanwhile")
    upload(tab, "scenarios.1", run="batch")()
    tab.reload().send("undo")
    assert (tab.pack.name, len(images_in(tab))) == ("Meanwhile", 1)


def test_a_file_that_the_pack_already_names_keeps_that_name(browser):
    tab = new_pack(browser(), "preppers")
    for number in (0, 1):
        tab.send("picture", f"scenarios.{number}.image", "art/doom.png").raise_for_status()
    assert "is missing" in tab.markup
    for number in (0, 1):
        upload(tab, f"scenarios.{number}", name="Doom.PNG")().raise_for_status()
    assert list(images_in(tab).values()) == ["art/doom.png"] * 2
    assert shown(tab, "scenarios.1").size == (80, 40)


def naming(browser, *names):
    tab = new_pack(browser(), "preppers")
    for number, name in enumerate(names):
        tab.send("picture", f"scenarios.{number}.image", name).raise_for_status()
    return tab


def colour_in(tab, part):
    picture = shown(tab, part)
    return picture and picture.getpixel((5, 5))


@pytest.mark.parametrize("run", ["", "batch"])
def test_new_art_keeps_its_name_and_undo_goes_back_through_each_picture(browser, run):
    tab = naming(browser, "art/doom.png", "gloom.png")
    for number, colour in enumerate((RED, BLUE)):
        upload(tab, "scenarios.0", halves(colour), "doom.png", run=run * number)()
    if run:
        upload(tab, "scenarios.1", name="gloom.png", run=run)().raise_for_status()
    for verb, colour in (("undo", RED), ("undo", None), ("redo", RED), ("redo", BLUE)):
        tab.reload().send(verb).raise_for_status()
        assert colour_in(tab, "scenarios.0") == colour
    assert list(images_in(tab).values()) == ["art/doom.png", "gloom.png"]
    copy = tab.browser.post(f"{tab.address}/copy").headers["location"]
    for address in (tab.address, copy):
        archive = zipfile.ZipFile(io.BytesIO(tab.browser.get(f"{address}/zip").content))
        assert Image.open(archive.open("art/doom.png")).getpixel((5, 5)) == BLUE


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_photo_can_be_given_again_once_its_pack_has_been_through_a_zip(browser, is_removed):
    tab, photo = new_pack(browser(), "preppers"), halves(form="JPEG")
    upload(tab, "scenarios.0", photo)().raise_for_status()
    archive = {"pack": ("a.zip", tab.browser.get(f"{tab.address}/zip").content)}
    imported = tab.browser.client.post("/packs/import", files=archive)
    tab = Tab(tab.browser, imported.headers["location"])
    if is_removed:
        tab.send("remove", "scenarios.0.image").raise_for_status()
    upload(tab, "scenarios.0", photo)().raise_for_status()
    assert shown(tab, "scenarios.0").size == (80, 40)


def test_undo_says_that_a_picture_which_gave_way_to_the_quota_is_missing(browser, own_server):
    room = 1.5 * len(cleaned(halves(), "")) / MEGABYTE
    tab = new_pack(browser(own_server(PICTURE_MEGABYTES_FOR_AN_OWNER=room)[0]), "preppers")
    for picture in (halves(), halves(BLUE, RED)):
        upload(tab, "scenarios.0", picture)().raise_for_status()
    tab.reload().send("undo").raise_for_status()
    assert shown(tab, "scenarios.0") is None
    assert "but that file is missing." in tab.another("scenarios.0").markup


def test_one_picture_changes_one_component_and_a_batch_all_that_name_its_file(browser):
    tab = naming(browser, *["doom.png"] * 3)
    upload(tab, "scenarios.0", name="doom.png")()
    upload(tab, "scenarios.0", name="doom.png", left=0.5)()
    assert [colour_in(tab, f"scenarios.{n}") for n in range(3)] == [BLUE, RED, RED]
    upload(tab, "scenarios.1", halves(BLUE), "doom.png", run="batch")()
    assert [colour_in(tab, f"scenarios.{n}") for n in range(3)] == [BLUE] * 3


@pytest.mark.parametrize("typed", ["art\\doom.png", " ./art//doom.png", "../doom.png"])
def test_a_picture_is_kept_however_its_name_was_typed(browser, typed):
    tab = naming(browser, typed)
    upload(tab, "scenarios.0", name="doom.png")().raise_for_status()
    assert colour_in(tab, "scenarios.0") == RED


@pytest.mark.parametrize(
    ("part", "sent", "words"),
    [
        ("scenarios.0", {"content": b"Not a picture", "name": "notes.jpg"}, "notes.jpg"),
        ("scenarios.0", {"left": 0.6, "right": 0.4}, "crop"),
        ("scenarios.0", {"left": "nan"}, "crop"),
        ("values.0", {}, "removed"),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause_and_changes_nothing(browser, part, sent, words):
    tab = new_pack(browser(), "preppers")
    reply = upload(tab, part, **sent)()
    assert reply.is_client_error
    assert words in reply.text
    assert tab.reload().state["data-revision"] == "0"


def test_only_the_owner_of_a_shared_pack_can_give_it_pictures(browser):
    tab = new_pack(browser(), "preppers")
    tab.share()
    assert 'id="e-pictures"' in tab.reload().markup
    tab.browser = browser()
    assert 'id="e-pictures"' not in tab.reload().markup
    assert upload(tab, "scenarios.0")().status_code == 403
