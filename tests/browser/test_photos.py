"""Pictures in the pack editor: choosing, cropping, dropping, and a batch."""

import io
from zipfile import ZIP_STORED

import pillow_heif
import pytest
from PIL import Image
from playwright.sync_api import expect

import gamenight
from tests.browser.editing import field, new_pack, saved
from tests.browser.hands import PHONE
from tests.pictures import pack_showing, zipped

COLOURS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255), "white": (255,) * 3}
_DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) dataTransfer.items.add(new File([new Uint8Array(data)], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def quarters(form="JPEG", size=(600, 400), **options):
    """Red and green above, and blue and white below."""
    picture, file = Image.new("RGB", (2, 2)), io.BytesIO()
    picture.putdata(list(COLOURS.values()))
    picture = picture.resize(size, Image.Resampling.NEAREST)
    if form == "HEIF":
        pillow_heif.from_pillow(picture).save(file)
    else:
        picture.save(file, form, **options)
    return file.getvalue()


def a_file(name="photo.jpg", content=None):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content or quarters()}


def open_part(owner, title, at):
    page = new_pack(owner, title)
    owner.go(f"{page.url}?at={at}")
    return page


def choose(owner, button, files):
    with owner.page.expect_file_chooser() as choosing:
        owner.press(button)
    choosing.value.set_files(files)


def frame_of(page):
    frame = page.get_by_label("The part to keep")
    expect(frame).to_be_focused()
    return frame


def stored(page):
    """The shape of the open part's picture, and the colours near its four corners."""
    saved(page)
    url = page.get_by_role("button", name="Crop", exact=True).get_attribute("data-crops")
    content = page.request.get(page.url.partition("/packs")[0] + url).body()
    picture = Image.open(io.BytesIO(content)).convert("RGB")
    points = [(x * picture.width, y * picture.height) for y in (0.1, 0.9) for x in (0.1, 0.9)]
    names = {colour: name for name, colour in COLOURS.items()}
    pixels = (tuple(255 * (part > 127) for part in picture.getpixel(at)) for at in points)
    return round(picture.width / picture.height, 1), " ".join(names[each] for each in pixels)


def test_a_picture_is_cropped_with_the_mouse_shown_removed_and_brought_back(person):
    owner = person()
    page = open_part(owner, "Drop Bears", "cards.0")
    choose(owner, "Choose a picture", a_file())
    box = frame_of(page).bounding_box()
    assert owner.faults() == []
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 3)
    page.mouse.up()
    page.mouse.move(box["x"] + box["width"] / 6, box["y"] + box["height"] / 6)
    page.mouse.down()
    page.mouse.move(box["x"] + 1.2 * box["width"], box["y"])
    page.mouse.up()
    owner.press_twice(page.get_by_role("button", name="Use this part"))
    assert stored(page) == (1.3, "green green green green")
    expect(page.locator("#editor")).to_have_attribute("data-revision", "1")
    expect(page.locator("#e-parts [aria-current] img")).to_be_visible()
    expect(page.locator("#board :is(img, image)")).to_be_visible()
    owner.press("Remove the picture")
    expect(page.get_by_alt_text("Its picture")).to_have_count(0)
    owner.press("Undo")
    assert stored(page) == (1.3, "green green green green")
    assert owner.faults() == []


def test_a_sideways_photo_is_turned_and_cropped_by_the_keyboard_as_it_is_shown(person):
    owner, sideways = person(), Image.Exif()
    sideways[0x0112] = 6  # so it is shown after a quarter turn, with blue and red above
    page = open_part(owner, "Drop Bears", "bears.0")
    choose(owner, "Choose a picture", a_file(content=quarters(exif=sideways)))
    frame = frame_of(page)
    page.get_by_role("button", name="Turn", exact=True).press("Enter")  # white and blue above
    for key in ["-"] * 12 + ["ArrowRight"] * 25 + ["ArrowUp"] * 20 + ["Enter"]:
        frame.press(key)
    assert stored(page) == (1.0, "blue blue blue blue")


def test_a_phones_heic_is_cropped_by_touch_and_can_be_cropped_again(person):
    owner = person(PHONE)
    page = open_part(owner, "Preppers", "scenarios.1")
    choose(owner, "Take a photo", a_file("IMG_1.HEIC", quarters("HEIF", (192, 128))))
    box, session = frame_of(page).bounding_box(), owner.context.new_cdp_session(page)
    assert owner.faults() == []

    def swipe(*fingers):
        for kind, end in (("touchStart", 0), ("touchMove", 1)):
            shares = (finger[end] for finger in fingers)
            at = [
                {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
                for x, y in shares
            ]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
        page.wait_for_timeout(200)  # or it is a fling, which the next tap only stops
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe([(0.1, 0.5), (0.35, 0.5)], [(0.9, 0.5), (0.65, 0.5)])
    swipe([(0.5, 0.5), (0.5, 0)])
    owner.press("Use this part")
    assert stored(page) == (1.5, "red green red green")
    owner.press("Crop")
    frame_of(page)
    owner.touch(page.get_by_role("button", name="Turn", exact=True))
    owner.press("Use all of it")
    expect(page.locator("#editor")).to_have_attribute("data-revision", "2")
    assert stored(page) == (0.7, "red red green green")


def test_a_dropped_picture_outlasts_a_lost_connection_and_another_tabs_removal(far_away, proxy):
    owner = far_away()
    page = open_part(owner, "Preppers", "scenarios.3")
    name = field(page, "Name").input_value()
    page.locator("#e-head").evaluate(_DROP, [["dropped.jpg", list(quarters(size=(60, 40)))]])
    frame_of(page)
    other = owner.context.new_page()
    other.goto(page.url.replace("scenarios.3", "scenarios.1"))
    other.get_by_role("button", name="Remove this scenario").click()
    expect(other.locator("#e-part-scenarios\\.1")).to_have_count(0)
    proxy.drop()
    owner.press("Use this part")
    expect(page.get_by_text("The picture is not saved yet")).to_be_visible()
    proxy.mend()
    proxy.lose_replies()
    assert stored(page) == (1.5, "red green blue white")
    expect(page.locator("#e-parts li:has(img) bdi")).to_have_text([name])
    expect(page.locator("#editor")).to_have_attribute("data-revision", "2")


@pytest.mark.parametrize(("size", "words"), [(20, "notes.jpg"), (31 * 2**20, "over the limit")])
def test_a_file_that_cannot_be_used_is_refused_in_the_cropper(person, tmp_path, size, words):
    owner, file = person(), tmp_path / "notes.jpg"
    file.write_bytes(b"x" * size)
    page = open_part(owner, "Survival Park", "areas.0")
    choose(owner, "Choose a picture", file)
    expect(page.locator("#e-crop .fault")).to_contain_text(words)
    expect(page.get_by_role("button", name="Use this part")).to_be_hidden()
    owner.errors[:] = [error for error in owner.errors if "status of 4" not in error]


def test_a_hundred_pictures_are_placed_through_a_lost_reply_and_undone_at_once(far_away, proxy):
    owner = far_away()
    page = new_pack(owner, "Preppers")
    scenarios = "".join(
        f'[[scenarios]]\nname = "End {n}"\nmultipliers = {{}}\n' for n in range(100)
    )
    pack = f'game = "preppers"\nname = "Big"\ncategories = ["food"]\nvalues = [1]\n{scenarios}'
    file = {"name": "big.toml", "mimeType": "text/plain", "buffer": pack.encode()}
    owner.go(page.request.post(f"{proxy.url}/packs/import", multipart={"pack": file}).url)
    owner.press("Pictures")
    proxy.lose_replies()
    files = [a_file(f"end_{n}.jpg", quarters(size=(8 + n, 8))) for n in range(100)]
    choose(owner, "Choose files", files)
    expect(page.locator("#e-batch-status")).to_contain_text("Placed 100 of 100", timeout=90_000)
    expect(page.locator("#e-parts img")).to_have_count(100)
    expect(page.locator("#editor")).to_have_attribute("data-revision", "100")
    owner.press("Close")
    owner.press("Undo")
    expect(page.locator("#e-parts img")).to_have_count(0)


def test_a_folder_is_matched_by_name_and_the_rest_is_placed_by_hand(person, tmp_path):
    for name in ("Food.JPG", "02 weapons.jpg", "IMG_7.jpg", "IMG_8.jpg", ".hidden.jpg"):
        (tmp_path / name).write_bytes(quarters())
    (tmp_path / "vehicles.jpg").write_text("Not a picture")
    (tmp_path / "cards.csv").write_text("name")
    owner = person()
    page = new_pack(owner, "Preppers")
    owner.press("Pictures")
    choose(owner, "Choose a folder", tmp_path)
    expect(page.locator("#e-batch-status")).to_contain_text("Placed 2 of 5 pictures.")
    expect(page.locator("#e-batch-skipped li")).to_have_text([f"{tmp_path.name}/cards.csv"])
    left, with_a_picture = page.locator("#e-batch-left li"), page.locator("#e-parts li:has(img)")
    expect(left).to_contain_text(["Nothing has this name", "IMG_8.jpg", "vehicles.jpg"])
    assert owner.faults() == []
    for title, button in (("Zombie Apocalypse", "Place"), ("Cold", "Crop and place")):
        left.first.get_by_role("combobox").focus()
        left.first.get_by_role("combobox").select_option(label=title)
        left.first.get_by_role("button", name=button, exact=True).click()
        if button != "Place":
            frame_of(page).press("Enter")
        expect(page.locator("#e-batch-status")).to_contain_text(f"went to “{title}”")
    expect(left).to_have_count(1)
    owner.press("Close")
    for count in (4, 3, 2):
        expect(with_a_picture).to_have_count(count)
        owner.press("Undo")
    expect(with_a_picture).to_have_count(0)
    owner.errors[:] = [error for error in owner.errors if "status of 4" not in error]


def drop_from_the_disk(owner, path):
    session = owner.context.new_cdp_session(owner.page)
    dragged = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 500, "y": 300, "data": dragged})


def test_a_dropped_folder_is_a_batch_even_with_one_picture_or_none(person, tmp_path):
    owner = person()
    page = open_part(owner, "Preppers", "scenarios.0")
    (tmp_path / "inner").mkdir()
    drop_from_the_disk(owner, tmp_path)
    expect(page.locator("#e-batch-status")).to_have_text("There is no picture among those files.")
    owner.press("Close")
    (tmp_path / "inner" / "food.jpg").write_bytes(quarters())
    drop_from_the_disk(owner, tmp_path)
    expect(page.locator("#e-batch-placed li")).to_contain_text(
        ["inner/food.jpg went to “Food”"], ignore_case=True
    )


def test_a_stopped_batch_lists_what_was_not_sent(person):
    owner, held = person(), []
    page = new_pack(owner, "Preppers")
    page.route("**/photos", lambda route: held.append(route), times=1)
    owner.press("Pictures")
    names = gamenight.load("preppers").pack.category_names()[:4]
    with page.expect_request("**/photos"):
        choose(owner, "Choose files", [a_file(f"{name}.jpg") for name in names])
    owner.press("Stop")
    held[0].continue_()
    expect(page.locator("#e-batch-status")).to_contain_text("Placed 2 of 4 pictures.")
    left = page.locator("#e-batch-left li")
    expect(left).to_contain_text(["You stopped before it was sent."] * 2)
    left.first.get_by_role("button", name="Place", exact=True).click()
    expect(page.locator("#e-parts img")).to_have_count(3)


def test_the_form_for_a_new_table_sends_a_zip_once_for_its_options(person):
    owner = person()
    page, pack = owner.page, pack_showing(*["a.jpg"] * 20).replace("\n", "\r\n")
    files = {"pack.toml": pack, "a.jpg": quarters(), "spare": bytes(500_000)}
    owner.go("/new/preppers")
    with page.expect_response("**/settings"):
        page.get_by_label("Your own pack").set_input_files(
            a_file("a.zip", zipped(files, ZIP_STORED))
        )
    page.locator("[data-unzipped]").wait_for()
    with page.expect_response("**/settings") as again:
        page.get_by_label("Players").select_option("2")
    assert again.value.ok
    assert int(again.value.request.all_headers()["content-length"]) < 100_000
    page.get_by_label("Who sits in seat 2").select_option("me")
    owner.press("Start the game")
    expect(page.locator("#board [src*='/pictures/']").first).to_be_attached()
