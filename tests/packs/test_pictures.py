import random
import struct
import zlib
from contextlib import suppress

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageChops, ImageCms, ImageOps, ImageStat, PngImagePlugin

from gamenight.common.errors import GamenightError
from gamenight.packs import pictures
from gamenight.packs.picture_matching import with_images
from gamenight.packs.pictures import Crop, cleaned, for_a_screen, matched
from gamenight.plugins.games import find_game
from tests.pictures import BLUE, GREEN, RED, WHITE, colour_of, opened, plain, saved

pillow_heif.register_heif_opener()
SECRET = "12 Wattle Street"
CORNERS = [(0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9)]


def quarters():
    image = Image.new("RGB", (96, 64), WHITE)
    for colour, box in ((RED, (0, 0, 48, 32)), (GREEN, (48, 0, 96, 32)), (BLUE, (0, 32, 48, 64))):
        image.paste(colour, box)
    return image


def noise(size=(64, 64)):
    return Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))


def exif(orientation=1):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    tags[ExifTags.Base.ImageDescription] = SECRET
    tags.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (33.0, 52.0, 4.0)
    return tags.tobytes()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF", "HEIF"])
def test_no_metadata_survives(format):
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", SECRET)
    extras = {"exif": exif(), "xmp": SECRET.encode(), "comment": SECRET, "pnginfo": text}
    photo = saved(quarters(), format, **extras)
    assert SECRET.encode() in photo
    picture = cleaned(photo, "a")
    assert SECRET.encode() not in picture
    assert all(key.startswith("jfif") for key in opened(picture).info)
    assert [colour_of(picture, *at) for at in CORNERS] == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("turns", range(4))
def test_a_crop_is_of_the_picture_as_it_is_seen(orientation, turns):
    photo = saved(quarters(), exif=exif(orientation))
    seen = ImageOps.exif_transpose(opened(photo)).rotate(-90 * turns, expand=True)
    whole = cleaned(photo, "a", Crop(turns=turns))
    assert opened(whole).size == seen.size
    assert all(colour_of(whole, *at) == colour_of(saved(seen), *at) for at in CORNERS)
    part = cleaned(photo, "a", Crop(0.5, 0, 1, 0.25, turns))
    assert opened(part).size == (seen.width // 2, seen.height // 4)
    assert colour_of(part) == colour_of(saved(seen), 0.9, 0.1)


def test_a_phones_heic_is_turned_upright_only_once():
    picture = cleaned(saved(quarters(), "HEIF", exif=exif(6)), "a")
    assert [colour_of(picture, *at) for at in CORNERS] == [BLUE, RED, WHITE, GREEN]


def test_a_large_picture_is_scaled_down_and_a_crop_of_it_keeps_its_detail():
    photo = plain(size=(8000, 400))
    assert opened(cleaned(photo, "a")).size == (2000, 100)
    assert opened(cleaned(photo, "a", Crop(0, 0, 0.2, 1))).size == (1600, 400)
    assert opened(for_a_screen(cleaned(photo, "a"))).size == (640, 32)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_cleaning_twenty_times_more_changes_nothing_that_could_be_seen(format):
    first = last = cleaned(saved(noise((12, 12)).resize((96, 96)), format), "a")
    for _ in range(20):
        last = cleaned(last, "a")
    assert max(ImageStat.Stat(ImageChops.difference(opened(first), opened(last))).mean) < 1


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_what_is_added_anywhere_in_a_clean_picture_does_not_survive(format):
    picture, secret = cleaned(saved(noise(), format), "a"), SECRET.encode()
    comment = b"\xff\xfe" + (len(secret) + 2).to_bytes(2) + secret
    for at in (2, 20, len(picture) // 2, len(picture) - 2, len(picture)):
        for added in (comment, secret):
            with suppress(GamenightError):  # in some places it damages the picture
                assert secret not in cleaned(picture[:at] + added + picture[at:], "a")
    assert secret not in cleaned(picture[:-2] + secret + picture[-2:], "a")


@pytest.mark.parametrize("format", ["PNG", "WEBP", "GIF"])
def test_transparency_is_kept(format):
    image = Image.new("RGBA", (40, 40), (0, 0, 0, 0))
    image.paste((*RED, 255), (20, 0, 40, 40))
    picture = opened(cleaned(saved(image, format, lossless=True), "a"))
    assert (picture.getpixel((5, 5))[3], picture.getpixel((30, 5))) == (0, (*RED, 255))


def test_print_colours_and_deep_greys_come_out_as_they_look():
    assert colour_of(cleaned(saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0))), "a")) == RED
    grey = saved(Image.new("I;16", (8, 8), 100 * 257), "PNG")
    assert opened(cleaned(grey, "a")).getpixel((0, 0)) == (100, 100, 100)


def test_a_colour_profile_is_applied_before_it_is_dropped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    assert colour_of(cleaned(plain(RED, icc_profile=swapped), "a")) == BLUE
    assert colour_of(cleaned(plain(RED, icc_profile=b"damaged"), "a")) == RED


def claiming(side):
    """A tiny PNG whose header says that it is huge."""
    png = plain(format="PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (plain(format="TIFF"), "not a picture"),
        (saved(noise())[:-900], "damaged or cut short"),
        (claiming(8000), "limit of 52 megapixels"),
        (claiming(10_000), "limit of 52 megapixels"),
        (claiming(60_000), "limit of 52 megapixels"),
    ],
    ids=range(7),
)
def test_a_bad_picture_is_refused_by_name(content, cause):
    with pytest.raises(GamenightError, match=rf"^card\.jpg: .*{cause}"):
        cleaned(content, "card.jpg")


def test_too_many_bytes_are_refused():
    with pytest.raises(GamenightError, match="limit of 30 MB"):
        cleaned(bytes(pictures.MOST_MEGABYTES * 2**20 + 1), "a")


@pytest.mark.parametrize("crop", [Crop(0.5, 0, 0.5, 1), Crop(-1), Crop(float("nan"))])
def test_a_crop_that_is_no_part_of_the_picture_is_refused(crop):
    with pytest.raises(GamenightError, match="the crop must be"):
        cleaned(plain(), "a", crop)


FORM = find_game("drop-bears").pack_form
DRAFT = {
    "cards": [
        {"name": "Tin Whistle"},
        {"name": "Fire"},
        {"name": "Café", "image": "art\\IMG_7.HEIC"},
        {"name": "Rope"},
        {"name": "Rope 2"},
    ],
    "tiles": [{"name": "Fire"}, "not a table"],
}


@pytest.mark.parametrize(
    ("file", "place"),
    [
        ("tin_whistle.JPG", ("cards", 0)),
        ("TinWhistle.png", ("cards", 0)),
        ("photos\\07 Tin-Whistle (1).jpg", ("cards", 0)),
        ("cafe\u0301.jpg", ("cards", 2)),
        ("img_7.jpg", ("cards", 2)),
        ("rope 2.jpg", ("cards", 4)),
        ("tiles/fire.jpg", ("tiles", 0)),
        ("card-fire.jpg", ("cards", 1)),
    ],
)
def test_a_file_is_matched_however_its_name_is_written(file, place):
    assert matched([file], DRAFT, FORM) == ({place: file}, [], {})


def test_what_cannot_be_matched_is_reported_and_never_guessed():
    files = ["fire.jpg", "rope.jpg", "Rope.png", "emu.jpg", "tin whistle.jpg", "tin whistle 2.jpg"]
    found, unmatched, ambiguous = matched(files, DRAFT, FORM)
    assert found == {("cards", 0): "tin whistle.jpg"}
    assert unmatched == ["emu.jpg", "tin whistle 2.jpg"]
    rope = [("cards", 3)]
    assert ambiguous == {"fire.jpg": [("cards", 1), ("tiles", 0)], files[1]: rope, files[2]: rope}


def test_a_bare_name_becomes_a_table_when_it_gets_a_picture():
    draft = {"categories": ["food", "water"]}
    found = matched(["Water.png"], draft, find_game("preppers").pack_form).found
    water = {"name": "water", "image": "Water.png"}
    assert with_images(draft, found) == {"categories": ["food", water]}


def test_components_with_no_name_go_by_their_id_or_their_number():
    draft = {"areas": [{"id": "lagoon"}], "cards": [{}, {}]}
    files = ["Lagoon.jpg", "card 2.jpg", "cards/1.jpg"]
    found = matched(files, draft, find_game("survival-park").pack_form).found
    assert found == dict(zip([("areas", 0), ("cards", 1), ("cards", 0)], files, strict=True))
