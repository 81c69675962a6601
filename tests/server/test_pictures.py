import asyncio
import io
import json
import re
import zipfile

import pytest

import gamenight
from gamenight.common.files import MEGABYTE
from gamenight.editor.history import EditRequest, replacement
from gamenight.editor.toml_files import draft_from
from gamenight.packs.picture_matching import with_images
from gamenight.packs.pictures import cleaned, key_for
from gamenight.plugins.games import find_game
from gamenight.server import limits
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import StateConflict, TooMany
from gamenight.server.library import Library
from gamenight.server.pages.picture_urls import pack_pictures, table_pictures
from gamenight.server.pages.templating import Templates
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_file import FILE_NAME
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.storage.picture_store import digest_of
from tests.helpers import run
from tests.pictures import BLUE, GREEN, RED, colour_of, opened, pack_showing, plain, zipped
from tests.server.clients import refusal
from tests.server.released import database, put_in
from tests.server.tabs import Tab

PICTURES = {colour: cleaned(plain(colour, (900, 600)), "") for colour in (RED, GREEN, BLUE)}
PACK = pack_showing(*["a.jpg"] * 20)
ZIP = zipped({"pack.toml": PACK, "a.jpg": PICTURES[RED]})
RED_ONE = f"/pictures/{digest_of(PICTURES[RED])}"


def imported(owner):
    reply = owner.client.post("/packs/import", files={"pack": ("mine.zip", ZIP)})
    return Tab(owner, reply.headers["location"], "scenarios.0")


def test_a_pack_comes_out_with_the_pictures_that_went_in(browser):
    tab = imported(owner := browser())
    assert f'href="{tab.address}/zip"' in tab.markup
    copy = owner.post(f"{tab.address}/copy").headers["location"]
    owner.post(f"{tab.address}/delete")
    archive = zipfile.ZipFile(io.BytesIO(owner.get(f"{copy}/zip").content))
    assert archive.namelist() == ["a.jpg", "pack.toml"]
    assert archive.read("a.jpg") == PICTURES[RED]


def test_a_private_packs_pictures_are_private(browser):
    owner, guest = browser(), browser()
    tab, url = (tab := imported(owner)), tab.address + RED_ONE
    small, large = owner.get(url), owner.get(f"{url}?large=true")
    assert (opened(small.content).width, large.content) == (640, PICTURES[RED])
    wanted = ("content-type", "x-content-type-options", "cache-control")
    assert [small.headers[key] for key in wanted] == ["image/jpeg", "nosniff", "private, no-cache"]
    again = {"if-none-match": small.headers["etag"]}
    own_pack = guest.post("/packs/new/preppers").headers["location"]
    own_table = guest.new_table("preppers", ["me", "me"])
    for address in (url, own_pack + RED_ONE, own_table + RED_ONE, f"{tab.address}/zip"):
        assert guest.get(address, headers=again).status_code == 404
    tab.share()
    assert guest.get(url, headers=again).status_code == 304
    owner.post(f"{tab.address}/sharing", shared=False)
    assert guest.get(url, headers=again).status_code == 404


def test_a_table_keeps_its_pictures_when_its_pack_has_gone(browser):
    tab = imported(owner := browser())
    form = {"players": 2, "seat": ["me", "me"]}
    uploaded = owner.client.post("/new/preppers", data=form, files={"pack": ("a.zip", ZIP)})
    tables = [
        owner.new_table("preppers", ["me", "me"], library=tab.id),
        owner.post(f"{tab.address}/try").headers["location"],
        uploaded.headers["location"],
    ]
    owner.post(f"{tab.address}/delete")
    for table in tables:
        assert table + RED_ONE in owner.get(table).text
        assert colour_of(browser().get(table + RED_ONE).content) == RED


def test_the_pictures_at_a_rooms_tables_count_against_its_host(browser, own_server):
    served, _ = own_server(PICTURE_MEGABYTES_FOR_AN_OWNER=1.5 * len(PICTURES[RED]) / MEGABYTE)
    host, guest = browser(served), browser(served)
    room = host.post("/rooms", name="Ann").headers["location"]
    guest.post(f"{room}/join", name="Ben")
    tab = imported(host)
    host.new_table("preppers", ["greedy"] * 2, library=tab.id, room=room.removeprefix("/r/"))
    host.post(f"{tab.address}/delete")

    def upload(owner, colour):
        archive = zipped({"pack.toml": PACK, "a.jpg": PICTURES[colour]})
        return owner.client.post("/packs/import", files={"pack": ("mine.zip", archive)})

    assert [upload(each, GREEN).status_code for each in (host, guest)] == [429, 303]
    host.post(f"{room}/delete")
    assert upload(host, BLUE).status_code == 303


def test_a_record_opens_without_its_pictures_and_finds_them_in_the_library(browser, tmp_path):
    (tmp_path / "a.zip").write_bytes(ZIP)
    match = gamenight.load("preppers", 2, tmp_path / "a.zip").start(seed=1)
    while not match.over:
        match.play(match.waiting[0], match.moves(match.waiting[0])[0])
    owner, stranger = browser(), browser()
    imported(owner)
    bare = stranger.upload(match)
    assert "/pictures/" not in stranger.get(f"{bare}/replay").raise_for_status().text
    table = owner.upload(match)
    assert table + RED_ONE in owner.get(f"{table}/replay").text
    rematch = owner.post(f"{table}/rematch").headers["location"]
    assert rematch + RED_ONE in owner.get(rematch).text


def test_only_the_routes_for_pictures_take_large_uploads(browser):
    owner, large = browser(), bytes(limits.UPLOAD_BYTES)
    files = {"pack": ("a.zip", zipped({"pack.toml": PACK, "b": large}, zipfile.ZIP_STORED))}
    assert owner.client.post("/packs/import", files=files).status_code == 303
    for reply in (
        owner.client.post("/records", files=files),
        owner.client.post("/packs/any/edits", files=files),
        owner.client.post("/packs/import", data={"pack": "x" * (len(large) + 1)}),
    ):
        assert refusal(reply) == (413, "That is over the limit of 2 MB.")


def test_a_cached_drawing_never_shows_another_pages_picture():
    source = "{% cached macro card(name) %}{{ picture_url(name) }}{% endmacro %}{{ card('a') }}"
    template, drawn = Templates().from_string(source), []
    for showing in (
        table_pictures("one", {}),
        table_pictures("one", {"a": "1"}),
        table_pictures("two", {"a": "1"}),
        pack_pictures("two", {"a": "1"}),
        pack_pictures("two", {"a": "2"}),
    ):
        with showing:
            drawn.append(template.render())
    places = ["/t/one/pictures/1", "/t/two/pictures/1", "/packs/two/pictures/1"]
    assert drawn == ["", *places, "/packs/two/pictures/2"]


class Shelf:
    """One owner's library, with no server round it."""

    def __init__(self, folder, runner):
        self.folder, self._run = folder, runner.run
        self.database = Database(folder)
        self.library = Library(DatabaseThread(self.database))

    def add(self):
        change, kind = ChangeId.of("token", None), find_game("preppers")
        draft = draft_from(kind, pack_showing(), "")
        self._run(self.library.add("key", change, kind, draft, ""))
        return change.new_id

    def give(self, pack, colour, name=None):
        name, change = name or f"{colour}.jpg", ChangeId.of("token", None)
        draft = self._run(self.library.open(pack, "key")).document.draft
        request = replacement(change.new_id, draft, with_images(draft, {("scenarios", 0): name}))
        self.edit(pack, change, request, {name: PICTURES[colour]})

    def edit(self, pack, change, request, pictures):
        self._run(self.library.edit(pack, "key", change, request, pictures))

    def press(self, pack, verb):
        change = ChangeId.of("token", None)
        request = EditRequest(change.new_id, verb, "", "", "", "", 0)
        self._run(self.library.edit(pack, "key", change, request))

    def delete(self, pack):
        self._run(self.library.delete(pack, "key", ChangeId.of("token", None)))

    def shown(self, pack):
        return list(map(colour_of, self._run(self.library.pictures(pack, "key")).values()))

    def stored(self):
        with database(self.folder) as db:
            return sorted(colour_of(each) for (each,) in db.execute("SELECT content FROM pictures"))

    def data(self, *words, code=0):
        """Run a `data` command with the database closed."""
        self.database.close()
        ran = run("data", *words, "--data", self.folder)
        assert (ran.code, ran.err) == (code, "")
        self.database = Database(self.folder)
        self.library = Library(DatabaseThread(self.database))
        return ran.out


@pytest.fixture
def shelf(tmp_path):
    with asyncio.Runner() as runner:
        shelf = Shelf(tmp_path, runner)
        yield shelf
        shelf.database.close()


def test_undo_and_redo_bring_pictures_back(shelf):
    pack = shelf.add()
    shelf.give(pack, RED)
    shelf.give(pack, GREEN)
    for verb, colours in (("undo", [RED]), ("undo", []), ("redo", [RED]), ("redo", [GREEN])):
        shelf.press(pack, verb)
        assert shelf.shown(pack) == colours


def test_a_picture_is_stored_once_and_goes_when_nothing_needs_it(shelf, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 1)
    first, second = shelf.add(), shelf.add()
    for colour in (RED, GREEN, BLUE):
        shelf.give(first, colour)
    shelf.give(second, BLUE)
    assert shelf.stored() == [BLUE, GREEN]
    shelf.delete(first)
    assert shelf.stored() == [BLUE]
    shelf.delete(second)
    assert shelf.stored() == []


def test_a_picture_that_kept_its_name_outlasts_damage_to_the_notes(shelf):
    shelf.give(pack := shelf.add(), RED, "a.jpg")
    key, changes = key_for("a.jpg", PICTURES[GREEN]), [ChangeId.of("token", None) for _ in "ab"]
    for change, verb, target in zip(changes, ("picture", "remove"), ("0.image", "1"), strict=True):
        request = EditRequest(change.new_id, verb, f"scenarios.{target}", key, "", "", 9)
        shelf.edit(pack, change, request, {key: PICTURES[GREEN]})
        with database(shelf.folder) as db:
            db.execute("DELETE FROM pack_notes")
        assert shelf.shown(pack) == [GREEN]


def test_a_key_never_changes_its_picture(shelf):
    shelf.give(pack := shelf.add(), RED, "a.jpg")
    with pytest.raises(StateConflict):
        shelf.give(pack, GREEN, "a.jpg")
    assert shelf.shown(pack) == [RED]


@pytest.mark.parametrize("quota", ["PICTURE_MEGABYTES", "PICTURE_MEGABYTES_FOR_AN_OWNER"])
def test_past_a_quota_undo_gives_way_first_and_then_nothing_is_stored(shelf, monkeypatch, quota):
    monkeypatch.setattr(limits, quota, 1.5 * len(PICTURES[RED]) / MEGABYTE)
    first, second = shelf.add(), shelf.add()
    shelf.give(first, RED)
    shelf.give(first, GREEN)
    with pytest.raises(TooMany, match="MB of pictures"):
        shelf.give(second, BLUE)
    assert (shelf.stored(), shelf.shown(second)) == ([GREEN], [])


def test_list_prune_and_merge_know_pictures(shelf):
    shelf.give(pack := shelf.add(), RED)
    assert "(1 picture, 0.1 MB)" in shelf.data("list")
    saved = json.loads(shelf.data("prune", pack, "--json"))["saved"]
    assert shelf.stored() == []
    shelf.data("restore", saved, "--merge")
    assert shelf.shown(pack) == [RED]


def test_a_damaged_picture_costs_only_itself_and_a_backup_brings_it_back(shelf):
    harmed, whole, backup = shelf.add(), shelf.add(), shelf.folder / "backup.sqlite3"
    shelf.give(harmed, RED)
    shelf.give(whole, GREEN)
    shelf.data("backup", "--out", backup)
    with database(shelf.folder) as db:
        db.execute("UPDATE pictures SET content = x'00' WHERE content = ?", [PICTURES[RED]])
    assert re.findall(r"pack (\S+): .*1 damaged picture", shelf.data("check", code=1)) == [harmed]
    assert "lack 1 picture" in shelf.data("check", "--repair")
    assert (shelf.shown(harmed), shelf.shown(whole)) == ([], [GREEN])
    assert "1 lost picture" in shelf.data("restore", backup, "--merge")
    assert shelf.shown(harmed) == [RED]
    shelf.delete(whole)
    shelf.data("restore", backup)
    assert shelf.shown(whole) == [GREEN]


def test_pictures_are_saved_though_the_page_that_leads_to_them_is_lost(shelf):
    packs = {colour: shelf.add() for colour in PICTURES}
    for colour, pack in packs.items():
        shelf.give(pack, colour)
    shelf.database.close()
    with database(shelf.folder) as db:
        (root,) = db.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = 'pictures'"
        ).fetchone()
    with (shelf.folder / FILE_NAME).open("r+b") as file:
        file.seek((root - 1) * 4096)
        file.write(b"\xff" * 4096)
    shelf.data("check", "--repair")
    assert all(shelf.shown(pack) == [colour] for colour, pack in packs.items())


def test_a_large_upload_waits_while_there_is_no_room_for_it(own_server, browser):
    owner = browser(own_server(UPLOAD_MEGABYTES_AT_ONCE=3)[0])

    def reply_to(megabytes):
        files = {"pack.toml": PACK, "b": bytes(megabytes * MEGABYTE)}
        upload = {"pack": ("a.zip", zipped(files, zipfile.ZIP_STORED))}
        return owner.client.post("/packs/import", files=upload)

    assert [reply_to(megabytes).status_code for megabytes in (2, 3, 2)] == [303, 429, 303]


def test_the_first_releases_database_is_upgraded_to_hold_pictures(tmp_path):
    with asyncio.Runner() as runner:
        shelf = Shelf(put_in(tmp_path), runner)
        shelf.give(pack := shelf.add(), RED)
        shelf.data("backup", "--out", tmp_path / "backup.sqlite3")
        shelf.delete(pack)
        assert shelf.stored() == []
        shelf.data("restore", tmp_path / "backup.sqlite3")
        assert shelf.shown(pack) == [RED]
        shelf.database.close()
