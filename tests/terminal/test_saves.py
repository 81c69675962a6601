"""No command and no second terminal loses a game, and nobody else can read one."""

import io
import json
import os
import shlex
import shutil
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import gamenight
from gamenight.cli import play
from gamenight.common import shell
from gamenight.common.files import data_folder
from gamenight.engine import record
from gamenight.terminal import save_file
from gamenight.terminal.save_folder import save_failed_game
from tests.helpers import FIXTURES, SMALL_PREPPERS, played, refused, run

IN_PLAY = "this game is being played in another terminal"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = os.umask(0o022)
    yield
    os.umask(before)


def small():
    return gamenight.load("preppers", 2, SMALL_PREPPERS).start(1)


def saved(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def offered(ran):
    return shlex.split(ran.out.splitlines()[-1])[1:]


class Meanwhile(io.StringIO):
    """One move is typed, then something else happens, and then the rest is typed."""

    def __init__(self, happen, then=""):
        super().__init__(f"1\n{then}")
        self._events = [lambda: None, happen]

    def readline(self, size=-1):
        if self._events:
            self._events.pop(0)()
        return super().readline(size)


@pytest.mark.parametrize("first", [["--resume", "h.json"], ["preppers", "--save", "h.json"]])
@pytest.mark.parametrize("name", ["h.json", "sub/../h.json", "link.json", "here/h.json"])
def test_a_game_in_play_is_kept_from_a_second_terminal_and_from_python(first, name):
    def intrude():
        before = Path("h.json").read_bytes()
        assert IN_PLAY in refused("play", "--resume", name)
        assert IN_PLAY in refused("play", "--resume", name, "--save", "h.json")
        assert "already exists" in refused("play", "preppers", "--save", name)
        with pytest.raises(gamenight.GamenightError, match=IN_PLAY):
            small().save(name)
        assert run("replay", name).code == 0
        assert Path("h.json").read_bytes() == before

    Path("sub").mkdir()
    Path("link.json").symlink_to("h.json")
    Path("here").symlink_to(".")
    if "--resume" in first:
        small().save("h.json")
    run("play", *first, "--seats", "you,greedy", typed=Meanwhile(intrude, then="1\n"))
    assert len(saved("h.json")["moves"]) == 4
    assert run("play", "--resume", name).code == 0
    assert sorted(os.listdir()) == ["h.json", "here", "link.json", "sub"]  # noqa: PTH208


def test_the_menu_does_not_resume_a_game_that_is_in_play():
    second = []
    run("play", "preppers", typed=Meanwhile(lambda: second.append(run("play", typed="resume\n"))))
    assert (second[0].code, IN_PLAY in second[0].err) == (2, True)


def test_a_name_that_is_taken_while_the_menu_waits_is_not_saved_over():
    ran = run("play", "--save", "h.json", typed=Meanwhile(lambda: small().save("h.json"), "\n" * 5))
    assert (ran.code, saved("h.json")["game"]) == (2, "preppers")


@pytest.mark.slow
def test_a_terminal_that_is_killed_leaves_its_game_free():
    small().save("h.json")
    command = [sys.executable, "-u", "-m", "gamenight", "play", "--resume", "h.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        assert any(b"Or: help" in line for line in first.stdout)
        assert IN_PLAY in refused("play", "--resume", "h.json")
        first.kill()
    assert run("play", "--resume", "h.json", typed="1\n").code == 0
    assert [path.name for path in Path().iterdir()] == ["h.json"]


@pytest.mark.parametrize(
    "content",
    [
        SMALL_PREPPERS.read_text(encoding="utf-8"),
        '{"format": "gamenight-balance"}',
        '[{"format": "gamenight-record"}]',
        '{"format": "gamenight-record"}\n{"format": "gamenight-record"}',
    ],
    ids=["pack", "report", "list of records", "lines of records"],
)
@pytest.mark.parametrize("name", ["my-pack.toml", "mine.json"])
def test_a_match_is_saved_over_nothing_but_a_record(name, content):
    Path(name).write_text(content, encoding="utf-8")
    with pytest.raises(gamenight.GamenightError, match="is no saved game, so it is left as it is"):
        small().save(name)
    assert Path(name).read_text(encoding="utf-8") == content


def test_a_record_is_known_however_an_editor_has_saved_it():
    small().save("h.json")
    resaved = json.dumps(saved("h.json"), indent=4, sort_keys=True)
    Path("h.json").write_text(resaved, encoding="utf-8-sig", newline="\r\n")
    played(small()).save("h.json")
    assert gamenight.resume("h.json").over


def test_no_writer_gives_a_file_a_name_that_belies_it():
    assert 'end its name with ".toml"' in refused("pack", "export", "preppers", "--out", "x.pdf")
    assert 'end its name with ".json"' in refused("play", "preppers", "--save", "x.toml")
    with pytest.raises(gamenight.GamenightError, match=r"a saved game is no \.toml file"):
        small().save("my-pack.toml")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("name", ["mine", "mine.v2", "mine.txt", "m" * 255])
@pytest.mark.parametrize(
    "words", [["pack", "export", "preppers", "--out"], ["play", "preppers", "--save"]]
)
def test_a_command_that_wants_a_new_file_takes_an_empty_one_and_no_other(words, name):
    Path(name).touch()
    assert run(*words, name).code == 0
    assert "already exists" in refused(*words, name)


def test_a_game_that_was_saved_under_a_misleading_name_plays_on():
    shutil.copy(FIXTURES / "records" / "preppers-unfinished-v1.json", "old.csv")
    before = len(saved("old.csv")["moves"])
    assert run("play", "--resume", "old.csv", typed="1\n").code == 0
    assert len(saved("old.csv")["moves"]) > before


def test_a_mistyped_folder_is_not_made():
    with pytest.raises(gamenight.GamenightError, match="No such file"):
        small().save("svaes/h.json")
    assert list(Path().iterdir()) == []


def test_a_game_whose_file_is_taken_away_is_kept_in_the_data_folder():
    def take():
        Path("h.json").write_text("my notes", encoding="utf-8")

    ran = run("play", "preppers", "--save", "h.json", typed=Meanwhile(take, then="1\n"))
    assert Path("h.json").read_text(encoding="utf-8") == "my notes"
    assert len(saved(offered(ran)[-1])["moves"]) == 6


@pytest.mark.parametrize("first", [["--resume", "h.json"], ["preppers", "--save", "h.json"]])
@pytest.mark.parametrize(("then", "moves"), [("quit\n", 2), ("1\n", 4)])
def test_another_game_that_is_copied_over_the_file_stays(first, then, moves):
    played(small()).save("other.json")
    if "--resume" in first:
        small().save("h.json")
    typed = Meanwhile(lambda: shutil.copy("other.json", "h.json"), then)
    ran = run("play", *first, "--seats", "you,greedy", typed=typed)
    assert saved("h.json") == saved("other.json")
    assert ran.out.count("h.json: another program has changed it") == 1
    assert len(saved(offered(ran)[-1])["moves"]) == moves


def test_a_file_that_is_replaced_before_the_first_save_stays(monkeypatch):
    def resumed_slowly(*given):
        shutil.copy("other.json", "h.json")
        return resumed(*given)

    small().save("h.json")
    played(small()).save("other.json")
    resumed = play.resumed_match
    monkeypatch.setattr(play, "resumed_match", resumed_slowly)
    ran = run("play", "--resume", "h.json", typed="1\n")
    assert saved("h.json") == saved("other.json")
    assert len(saved(offered(ran)[-1])["moves"]) == 2


def test_a_file_that_is_deleted_is_written_again():
    run("play", "preppers", "--save", "h.json", typed=Meanwhile(Path("h.json").unlink))
    assert len(saved("h.json")["moves"]) == 3


def test_ctrl_c_just_after_a_save_is_no_change_by_another_program(monkeypatch):
    def interrupted(path, content):
        record.write_locked_record(path, content)
        writes.append(path)
        if len(writes) == 2:
            raise KeyboardInterrupt

    writes = []
    monkeypatch.setattr(save_file, "write_locked_record", interrupted)
    ran = run("play", "preppers", "--save", "h.json", typed="1\n")
    assert (ran.code, offered(ran)[-1]) == (130, "h.json")


@pytest.mark.slow
def test_saves_wait_for_each_other_however_slow_the_disk(monkeypatch):
    def slow_at_first(path, content):
        if not began.is_set():
            began.set()
            time.sleep(1.5)
        write(path, content)

    write, began, match = record.write_locked_record, threading.Event(), small()
    monkeypatch.setattr(record, "write_locked_record", slow_at_first)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(match.save, ["h.json"] * 100))
    assert [path.name for path in Path().iterdir()] == ["h.json"]


def test_every_record_is_for_its_user_alone():
    small().save("python.json")
    run("play", "preppers", "--save", "named.json")
    run("play", "preppers")
    save_failed_game(Path("python.json").read_text(encoding="utf-8"))
    shutil.copyfile(FIXTURES / "records" / "preppers-unfinished-v1.json", "released.json")
    run("play", "--resume", "released.json")
    folder = data_folder() / "saves"
    assert [mode_of(path) for path in (*Path().iterdir(), *folder.iterdir())] == [0o600] * 5
    assert mode_of(folder) == 0o700


@pytest.mark.parametrize("flags", [[], ["--seats", "random,random"], ["--save", "./h.json"]])
def test_a_finished_record_is_never_written_again(flags):
    played(small()).save("h.json")
    Path("h.json").write_text(json.dumps(saved("h.json") | {"seats": ["you", "a:B"]}), "utf-8")
    before = Path("h.json").read_bytes(), Path("h.json").stat().st_ino
    ran = run("play", "--resume", "h.json", *flags)
    assert (ran.code, ": the end" in ran.out) == (0, True)
    assert (Path("h.json").read_bytes(), Path("h.json").stat().st_ino) == before


def test_a_copy_of_a_finished_game_keeps_who_played_it():
    run("play", "preppers", "--pack", SMALL_PREPPERS, "--seats", "random,greedy", "--save", "h")
    run("play", "--resume", "h", "--seats", "you,you", "--save", "copy")
    assert Path("copy").read_bytes() == Path("h").read_bytes()


def test_the_command_that_resumes_is_quoted_for_powershell(monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(shutil, "which", lambda name: "gamenight")
    last = run("play", "preppers", "--save", "my $5 game.json").out.splitlines()[-1]
    assert last == "  gamenight play --resume 'my $5 game.json'"


def test_a_file_whose_name_begins_with_a_dash_is_not_offered_as_a_flag():
    ran = run("play", "survival-park", "--seats", "random", "--save=-h.json")
    assert offered(ran) == ["review", f".{os.sep}-h.json"]
