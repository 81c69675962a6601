"""The one rule of what may be written where."""

import os
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from gamenight import GamenightError
from gamenight.common import files
from gamenight.common.files import FileKind, Output, first_bytes

NOTE = FileKind("note", (".json", ".txt"), lambda path: first_bytes(path, 4) == b"note")
SECRET = NOTE._replace(is_private=True)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = os.umask(0o022)
    yield
    os.umask(before)


def contents():
    return {path.name: path.read_text("utf-8") for path in Path().iterdir() if path.is_file()}


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def test_a_default_name_that_is_taken_by_anything_gets_a_number():
    out = Output(NOTE, "a.json", is_default=True)
    assert out.write("note 1") == Path("a.json")
    Path("a-2.json").touch()
    Path("a-3.json").mkdir()
    Path("a-4.json").symlink_to("nowhere")
    assert out.write("note 2") == Path("a-5.json")
    assert contents() == {"a.json": "note 1", "a-2.json": "", "a-5.json": "note 2"}
    assert mode_of("a-5.json") == 0o644


def test_commands_that_finish_together_each_get_a_name():
    notes = [f"note {n}" for n in range(24)]
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(Output(NOTE, "a.json", is_default=True).write, notes))
    assert contents() == {path.name: note for path, note in zip(paths, notes, strict=True)}
    assert len(set(paths)) == len(notes)


@pytest.mark.parametrize("before", ["note 1", ""])
def test_a_named_file_is_replaced_if_it_is_of_the_kind_or_empty(before):
    Path("a.json").write_text(before, "utf-8")
    assert Output(NOTE, "a.json").write("note 2") == Path("a.json")
    assert contents() == {"a.json": "note 2"}


@pytest.mark.parametrize(
    ("kind", "before", "message"),
    [
        (NOTE, "mine", "a.json: already exists and is no note, so it is left as it is."),
        (NOTE._replace(is_one=None), "note", "a.json: already exists, and is left as it is."),
    ],
)
def test_any_other_file_is_refused_before_the_work_and_after_it(kind, before, message):
    out = Output(kind, "a.json")
    with pytest.raises(GamenightError, match=message):
        out.make(lambda draft: Path("a.json").write_text(before, "utf-8"))
    with pytest.raises(GamenightError, match=message):
        out.check()
    assert contents() == {"a.json": before}


@pytest.mark.parametrize("name", ["a.csv", "a.CSV", "a.json.gz", "a.toml", "a.pdf ", ".xlsx"])
def test_a_name_that_promises_another_format_is_refused(name):
    with pytest.raises(
        GamenightError, match=r'a note is no \.\w+ file, so end its name with ".json"'
    ):
        Output(NOTE, name).write("note")
    assert contents() == {}


@pytest.mark.parametrize("name", ["a", "csv", "a.JSON", "a.txt", "a.sav", "a.json.bak", "lr0.01"])
def test_a_name_that_is_true_or_promises_nothing_will_do(name):
    Output(NOTE, name).write("note")
    assert contents() == {name: "note"}


def test_a_kind_that_is_opened_by_its_name_needs_its_suffix():
    with pytest.raises(GamenightError, match=r'end its name with "\.json"'):
        Output(NOTE._replace(needs_suffix=True), "a").check()


def test_a_file_that_already_has_a_misleading_name_can_still_be_brought_up_to_date():
    Path("a.csv").write_text("note 1", "utf-8")
    Output(NOTE, "a.csv").write("note 2")
    assert contents() == {"a.csv": "note 2"}


def test_a_link_is_judged_by_what_it_leads_to_and_stays_a_link():
    Path("mine.json").write_text("mine", "utf-8")
    for link, target in (("a", "mine.json"), ("b", "new.csv"), ("c", "c"), ("d", "new.json")):
        Path(link).symlink_to(target)
    for link, message in (("a", "is no note"), ("b", "no .csv file"), ("c", "not an ordinary")):
        with pytest.raises(GamenightError, match=message):
            Output(NOTE, link).write("note")
    Output(NOTE, "d").write("note")
    assert Path("d").is_symlink()
    assert contents() == {"a": "mine", "mine.json": "mine", "d": "note", "new.json": "note"}


@pytest.mark.parametrize("is_default", [False, True])
def test_the_check_finds_a_missing_folder_and_changes_nothing(is_default):
    with pytest.raises(GamenightError, match="cannot write it: No such file"):
        Output(NOTE, "missing/a.json", is_default).check()
    Output(NOTE, "a.json", is_default).check()
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("is_default", [False, True])
@pytest.mark.parametrize("exists", [False, True])
def test_secrets_are_private_from_the_first_byte(is_default, exists):
    if exists:
        Path("a.json").write_text("note", "utf-8")
    modes = []
    path = Output(SECRET, "a.json", is_default).make(lambda draft: modes.append(mode_of(draft)))
    assert [*modes, mode_of(path)] == [0o600, 0o600]


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_file_with_no_secrets_keeps_the_mode_that_its_owner_gave_it(mode):
    Output(NOTE, "a.json").write("note").chmod(mode)
    assert mode_of(Output(NOTE, "a.json").write("note")) == mode


def test_another_library_can_fill_the_draft():
    def back_up(draft):
        with closing(sqlite3.connect(":memory:")) as database:
            database.execute("CREATE TABLE t (a)")
            database.execute("VACUUM INTO ?", [str(draft)])

    path = Output(FileKind("backup", (".db",), is_private=True), "a.db").make(back_up)
    assert (first_bytes(path, 6), mode_of(path)) == (b"SQLite", 0o600)


def test_an_interruption_leaves_the_old_file_and_no_litter():
    def half(draft):
        draft.write_text("no", "utf-8")
        raise KeyboardInterrupt

    Output(NOTE, "a.json").write("note")
    for is_default in (False, True):
        with pytest.raises(KeyboardInterrupt):
            Output(NOTE, "a.json", is_default).make(half)
    assert contents() == {"a.json": "note"}


def test_on_macos_the_content_and_then_its_name_are_pushed_through_the_drives_cache(monkeypatch):
    synced = []

    def fcntl(descriptor, request):
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        synced.append((request, "folder" if is_folder else "file", Path("a.json").exists()))

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    Output(NOTE, "a.json").write("note")
    assert synced == [("full", "file", False), ("full", "folder", True)]
