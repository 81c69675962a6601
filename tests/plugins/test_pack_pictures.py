import os
import stat
import zipfile

import pytest

import gamenight
from gamenight.common.errors import GamenightError
from gamenight.packs import archives, pictures
from gamenight.packs.pictures import missing_pictures
from gamenight.plugins.pack_files import open_pack, pack_pictures, write_pack
from tests.helpers import refused, run
from tests.pictures import BLUE, RED, colour_of, pack_showing, plain, zipped

PACK = pack_showing("art/café.jpg", "gone.jpg")


def colours_in(path):
    return {name: colour_of(each) for name, each in pack_pictures(path, open_pack(path)).items()}


def zip_of(folder, files, **options):
    path = folder / "mine.ZIP"
    path.write_bytes(zipped(files, **options))
    return path


@pytest.mark.parametrize(
    "files",
    [
        {"pack.toml": PACK, "art/café.jpg": plain()},
        {"Mine/": "", "Mine/mine.toml": PACK, "Mine/art/café.jpg": plain(), "art/café.jpg": b""},
        {
            "__MACOSX/a.toml": "x",
            "._a.toml": "x",
            "b/a.toml": PACK,
            "b/art/cafe\u0301.jpg": plain(),
        },
        {"Mine\\Mine.TOML": PACK, "Mine\\ART\\CAFÉ.JPG": plain()},
        {"./pack.toml": PACK, "old.toml": "x", "./art/café.jpg": plain(), "notes.pdf": "x"},
    ],
    ids=["plain", "in a folder", "from macOS", "from Windows", "with other files"],
)
def test_a_zip_is_read_as_people_make_it(tmp_path, files):
    assert colours_in(zip_of(tmp_path, files)) == {"art/café.jpg": RED}


def test_a_name_in_utf8_that_is_not_marked_so_is_found(tmp_path):
    path = zip_of(tmp_path, {"pack.toml": PACK, "art/cafXX.jpg": plain()})
    path.write_bytes(path.read_bytes().replace(b"cafXX", "café".encode()))
    assert colours_in(path) == {"art/café.jpg": RED}


def test_a_zip_plays_and_a_missing_picture_is_only_a_warning(tmp_path):
    path = zip_of(tmp_path, {"pack.toml": PACK, "art/café.jpg": plain()})
    pack = gamenight.load("preppers", pack=path).pack
    (warning,) = missing_pictures(pack, pack_pictures(path, pack))
    assert warning.place == ("scenarios", 1, "image")
    assert run("rules", "preppers", "--pack", path).code == 0


def test_pictures_go_from_a_folder_to_a_zip_and_on_to_another_unchanged(tmp_path):
    (tmp_path / "Art").mkdir()
    (tmp_path / "Art" / "Café.JPG").write_bytes(plain(BLUE))
    source, first, second = (tmp_path / name for name in ("a.toml", "b.zip", "c.zip"))
    source.write_text(PACK, encoding="utf-8")
    for old, new in ((source, first), (first, second)):
        assert write_pack(new, PACK, pack_pictures(old, open_pack(old))) == []
    assert colours_in(second) == {"art/café.jpg": BLUE}
    assert first.read_bytes() == second.read_bytes()
    with pytest.raises(GamenightError, match="already exists"):
        write_pack(first, PACK, {})


def test_toml_that_is_parted_from_its_pictures_is_warned_of(tmp_path):
    (tmp_path / "here.jpg").write_bytes(plain())
    (warning,) = write_pack(tmp_path / "a.toml", PACK, {"here.jpg": plain(), "not.jpg": plain()})
    assert "lacks 1 picture," in warning


@pytest.mark.parametrize("name", ["../a.jpg", "/a.jpg", "C:\\a.jpg", "art/../../a.jpg"])
def test_a_pack_cannot_name_a_file_outside_its_folder(tmp_path, name):
    path = zip_of(tmp_path, {"pack.toml": pack_showing(name), name: plain()})
    assert "not a file in the pack's own folder" in refused("rules", "preppers", "--pack", path)


@pytest.mark.skipif(os.name != "posix", reason="Windows makes links only for administrators")
@pytest.mark.parametrize(("link", "target"), [("a.jpg", "../a.jpg"), ("art", "..")])
def test_no_link_leads_out_of_a_packs_folder(tmp_path, link, target):
    (tmp_path / "a.jpg").write_bytes(plain())
    path = tmp_path / "mine" / "pack.toml"
    path.parent.mkdir()
    path.write_text(pack_showing("a.jpg", "art/a.jpg"), encoding="utf-8")
    (path.parent / link).symlink_to(target)
    with pytest.raises(GamenightError, match="a link that leads out"):
        colours_in(path)


def test_links_and_ways_out_in_a_zip_are_ignored(tmp_path):
    (tmp_path / "a.jpg").write_bytes(plain())
    link = zipfile.ZipInfo("gone.jpg")
    link.external_attr = stat.S_IFLNK << 16
    files = {"pack.toml": PACK, link: str(tmp_path / "a.jpg"), "../art/café.jpg": plain()}
    assert colours_in(zip_of(tmp_path, files)) == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"game = 1", "not a .zip"),
        (zipped({"pack.toml": PACK})[:-30], "not a .zip"),
        (zipped({"a.jpg": b""}), "no pack in it"),
        (zipped({"a.toml": PACK, "b.toml": PACK}), "several packs"),
        (zipped({"pack.toml": PACK}, zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({"pack.toml": " " * 2**21}), "limit of 1 MB"),
        (zipped({"pack.toml": PACK.encode("utf-16")}), "pack.toml: line 1: not UTF-8"),
        (zipped(dict.fromkeys(map(str, range(2001)), "")), "limit of 2,000 files"),
        (zipped({f"{n}{'x' * 60_000}": "" for n in range(40)}), "limit of 2,000 files"),
    ],
    ids=range(9),
)
def test_a_bad_zip_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "a.zip").write_bytes(content)
    assert cause in refused("rules", "preppers", "--pack", tmp_path / "a.zip")


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (archives, "MOST_UNPACKED_MEGABYTES", "once it is unpacked"),
        (pictures, "MOST_MEGABYTES", "café.jpg: over the limit of 0 MB for a picture"),
        (pictures, "MOST_PICTURES", "limit of 0 pictures"),
        (pictures, "MOST_MEGABYTES_IN_ALL", "limit of 0 MB of pictures"),
    ],
)
def test_each_limit_is_held(tmp_path, monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(GamenightError, match=cause):
        colours_in(zip_of(tmp_path, {"pack.toml": PACK, "art/café.jpg": plain()}))
