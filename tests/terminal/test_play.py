import io
import json
import os
import re
import shlex
import sys

import pytest

import gamenight
from gamenight.terminal import save_file
from gamenight.terminal.choice_matching import meant
from tests.helpers import (
    SMALL_BEARS,
    SMALL_DRAFTOSAURUS,
    SMALL_PARK,
    SMALL_PREPPERS,
    edited,
    flat,
    played,
    python,
    refused,
    run,
)

ALWAYS_THE_FIRST = "1\n" * 400
WIPE = "\x1b[2J\x1b[H\x1b[3J"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "my game.json"


def saved(path):
    return json.loads(path.read_text(encoding="utf-8"))


def moves_in(path):
    return [move["move"] for move in saved(path)["moves"]]


def park(save, typed):
    """A game of the small pack that opens with a move which can be undone."""
    game = gamenight.load("survival-park", pack=SMALL_PARK)
    seed = next(seed for seed in range(99) if "run" in game.start(seed).moves(0))
    words = ("survival-park", "--pack", SMALL_PARK, "--seed", seed, "--save", save)
    return run("play", *words, typed=typed)


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        ("survival-park", "you"),
        ("survival-park", "greedy"),
        ("draftosaurus", "you,you"),
        ("draftosaurus", "greedy,you,random,you,greedy"),
        ("drop-bears", "you"),
        ("drop-bears", "you,greedy,you,random"),
        ("preppers", "you,greedy"),
        ("preppers", "random, You,you"),
        ("preppers", "greedy,random,greedy,random,greedy,random"),
    ],
)
@pytest.mark.slow
def test_any_mix_finishes_from_a_pipe_in_80_columns_without_colour(game, seats, save):
    ran = run("play", game, "--seats", seats, "--seed", 1, "--save", save, typed=ALWAYS_THE_FIRST)
    assert (ran.code, ran.err) == (0, "")
    assert gamenight.resume(save).over
    assert ": the end" in ran.out
    assert "\x1b" not in ran.out
    assert max(len(line) for line in ran.out.splitlines() if save.name not in line) <= 80


@pytest.mark.parametrize(
    ("answers", "game", "seats", "options"),
    [
        ("survival\nhard\n", "survival-park", ["you"], {"difficulty": "hard"}),
        ("\n\n\n\n", "draftosaurus", ["you", *["greedy"] * 3], {"side": "summer"}),
        ("draft\n2\n0\nboth\n", "draftosaurus", ["you", "you"], {"marina": "a", "aviary": "a"}),
        ("drop\n1\n0\nchild\nnormal\n", "drop-bears", ["you"], {"companion": "lost-child"}),
        ("drop\n2\n1\n\n", "drop-bears", ["you", "you", "greedy"], {"first_game": True}),
        ("prep\n\n\n\n", "preppers", ["you", "greedy", "greedy"], {"cards": None}),
        ("9\nchess\n3\n7\n2\n1\nshort\n", "preppers", ["you", "you", "greedy"], {"cards": 48}),
    ],
)
def test_with_no_game_named_a_menu_sets_one_up(answers, game, seats, options, save):
    assert run("play", "--save", save, typed=answers).code == 0
    assert (saved(save)["game"], saved(save)["seats"]) == (game, seats)
    assert options.items() <= saved(save)["options"].items()


def test_the_menu_offers_an_unfinished_game():
    run("play", "preppers", typed="1\n")
    ran = run("play", typed="resume\n")
    assert "Preppers, 3 moves in" in ran.out
    assert "move 4: your turn" in ran.out


def test_leaving_the_menu_starts_nothing(save):
    assert "No game was started." in run("play", "--save", save, typed="q\n").out
    assert not save.exists()


@pytest.mark.parametrize("typed", ["1", "run", " RUN ", "ru"])
def test_a_move_is_taken_by_number_or_name(typed, save):
    park(save, f"{typed}\n")
    assert moves_in(save) == ["run"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Food 3", "take food 3"),
        ("f 30", "take food 30"),
        ("wea", "take weapons 3"),
        ("x", None),
        ("take 30", None),
        ("take w 3", "take weapons 3"),
    ],
)
def test_part_of_a_name_will_do(typed, name):
    assert meant(typed, ["take food 3", "take food 30", "take weapons 3"]) == name


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("0", 'There is no choice "0". Type 1 to'),
        ("-1", 'There is no choice "-1".'),
        ("99", 'There is no choice "99".'),
        ("\x1b[1~", 'Unknown move "\ufffd[1~".'),
        ("rnu", 'Unknown move "rnu". Use "run"'),
        ("no action", 'could be "no-action discard'),
        ("go hatchery", "this area is not cleared yet"),
        ("undo", "There is no move of yours to undo."),
        ("[/red]\x1b[2J", 'Unknown move "[/red]\ufffd[2J".'),
    ],
)
def test_a_bad_move_is_explained_and_the_game_goes_on(typed, complaint, save):
    assert complaint in flat(park(save, f"{typed}\nrun\n").err)
    assert moves_in(save) == ["run"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("help", "take back your last move"),
        ("?", "take back your last move"),
        ("look", "Outside"),
        ("rules", "Our rulings"),
        ("log", "You reach the Jetty."),
        ("table", "move 1: your turn"),
    ],
)
def test_a_command_shows_something_and_makes_no_move(typed, shown, save):
    assert shown in park(save, f"{typed}\n").out.split("Or: help", 1)[1]
    assert moves_in(save) == []


def test_undo_is_offered_and_reaches_the_save(save):
    out = park(save, "run\nundo\n").out
    assert re.findall(r"move (\d+): your turn", out) == ["1", "2", "1"]
    assert out.count("undo, quit\n") == 1
    assert moves_in(save) == []


class Interrupted(io.StringIO):
    def readline(self, size=-1):
        line = super().readline(size)
        if not line:
            raise KeyboardInterrupt
        return line


@pytest.mark.parametrize(
    ("typed", "code"), [("1\nquit\n1\n", 0), ("1\nsave\n", 0), ("1\n", 0), (None, 130)]
)
def test_leaving_loses_nothing_and_the_command_shown_resumes(typed, code, save):
    words = ("preppers", "--seats", "you,random", "--save", save)
    ran = run("play", *words, typed=typed or Interrupted("1\n"))
    assert (ran.code, len(moves_in(save))) == (code, 2)
    before = moves_in(save)
    resumed = run(*shlex.split(ran.out.splitlines()[-1])[1:], typed="1\n")
    assert "Player 2: random" in resumed.out
    assert (moves_in(save)[:2], len(moves_in(save))) == (before, 4)


def test_the_game_is_on_disk_before_each_question(save):
    class Watching(io.StringIO):
        def readline(self, size=-1):
            on_disk.append(len(moves_in(save)))
            return super().readline(size)

    on_disk = []
    run("play", "preppers", "--save", save, typed=Watching("1\n1\n"))
    assert on_disk == [0, 3, 6]


def test_a_save_that_fails_is_reported_and_tried_again(save, monkeypatch):
    write, calls = save_file.write_locked_record, []

    def fail_once(path, record):
        calls.append(path)
        if len(calls) == 2:
            raise gamenight.GamenightError("disk full.")
        write(path, record)

    monkeypatch.setattr(save_file, "write_locked_record", fail_once)
    assert "Not saved! disk full." in run("play", "preppers", "--save", save, typed="1\n").out
    assert len(moves_in(save)) == 3


def test_an_existing_file_is_never_saved_over(save):
    save.write_text("my notes", encoding="utf-8")
    assert "already exists" in refused("play", "preppers", "--save", save)
    assert save.read_text(encoding="utf-8") == "my notes"


def test_a_resumed_game_can_change_seats_and_file_but_not_its_rules(save, tmp_path):
    gamenight.load("preppers", 2).start(1).save(save)
    assert "this is a game of preppers" in refused("play", "survival-park", "--resume", save)
    assert "keeps its own pack" in refused("play", "--resume", save, "--set", "cards=9")
    assert "game for 2 players" in refused("play", "--resume", save, "--seats", "you,you,you")
    run("play", "--resume", save, "--seats", "greedy,random", "--save", tmp_path / "new.json")
    assert (moves_in(save), len(moves_in(tmp_path / "new.json"))) == ([], 149)


def test_with_json_only_the_result_is_on_standard_output(save):
    ran = run("play", "survival-park", "--seats", "greedy", "--save", save, "--json")
    assert json.loads(ran.out) == {"record": str(save), "result": saved(save)["result"]}


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")


@pytest.mark.usefixtures("terminal")
def test_people_at_one_keyboard_never_share_a_screen(save):
    words = ("preppers", "--seats", "you,greedy,you", "--save", save)
    *turns, last = run("play", *words, typed="\n1\n" * 4 + "\nquit\n", keyboard=True).out.split(
        WIPE
    )
    for number, screen in enumerate(turns):
        before, after = screen.split("presses Enter.")
        assert "Your stockpile" not in before
        assert re.findall(r"Player (\d)'s turn", after) == ["13"[number % 2]]
    assert len(turns) == 5
    assert "stockpile" not in last


@pytest.mark.parametrize("stray", ["1", "help", "undo"])
def test_a_stray_word_at_the_handover_neither_moves_nor_uncovers_the_table(stray, save):
    words = ("preppers", "--seats", "you,you", "--save", save)
    ran = run("play", *words, typed=f"\n1\n{stray}\n", keyboard=True)
    assert len(moves_in(save)) == 1
    assert "Player 2's turn" not in ran.out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_double_enter_does_not_answer_the_handover(save):
    class TypesAtEachPrompt(io.TextIOWrapper):
        def readline(self, size=-1):
            os.write(keys, script.pop(0))
            return super().readline(size)

    keys, line = os.openpty()
    script = [b"\n", b"1\n\n", b"quit\n"]
    with TypesAtEachPrompt(io.FileIO(line), encoding="utf-8") as keyboard:
        ran = run("play", "preppers", "--seats", "you,you", "--save", save, typed=keyboard)
    os.close(keys)
    assert len(moves_in(save)) == 1
    assert "Player 2's turn" not in ran.out


@pytest.mark.parametrize("is_open", [False, True])
def test_at_a_shared_keyboard_the_last_to_move_can_undo(is_open, save):
    options = ("--set", "cards=4", "--set", f"open_stockpiles={is_open}")
    ran = run(
        "play", "preppers", "--seats", "you,you", *options, "--save", save, typed="1\n1\nundo\n\n"
    )
    assert re.findall(r"Player (\d)'s turn", ran.out) == list("1212" if is_open else "122")
    assert (len(moves_in(save)), ran.err) == (1, "")


def test_open_stockpiles_need_no_handover():
    ran = run(
        "play", "preppers", "--seats", "you,you", "--set", "open_stockpiles=true", typed="1\n"
    )
    assert "Pass the keyboard" not in ran.out
    assert "Player 2's turn" in ran.out


HOSTILE = r"[/b][red]:smile:\u001b]0;x\u0007\u009b2J"
HARMLESS = "[/b][red]:smile:\ufffd]0;x\ufffd\ufffd2J"


@pytest.mark.parametrize(
    ("game", "pack", "texts"),
    [
        ("preppers", SMALL_PREPPERS, ["Weekend drill", "Crop Blight", "Nothing grows", "vehicles"]),
        ("survival-park", SMALL_PARK, ["Short walk", "hatchery", "hatchery"]),
        ("drop-bears", SMALL_BEARS, ["Test bush", "Home", "Alpha", "Brute", "Snack"]),
        ("draftosaurus", SMALL_DRAFTOSAURUS, ["Odd boards", "Pair Park"]),
    ],
)
@pytest.mark.slow
def test_a_packs_text_is_never_markup_or_an_escape(game, pack, texts, tmp_path, save):
    changes = [(text, HOSTILE) for text in texts] + [("vehicles =", f'"{HOSTILE}" =')] * (
        game == "preppers"
    )
    path = edited(pack, tmp_path, *changes)
    for ran in (
        run("play", game, "--pack", path, "--save", save, typed="look\nlog\n" + ALWAYS_THE_FIRST),
        run("replay", save),
        run("simulate", game, "--pack", path, "--games", 1),
        run("pack", "check", path),
    ):
        assert ran.code == 0
        assert not re.search(
            "[\x1b\x07\x9b\N{SMILING FACE WITH OPEN MOUTH AND SMILING EYES}]", ran.out
        )
        assert HARMLESS in ran.out


def test_a_fault_quotes_a_packs_text_harmlessly(tmp_path):
    path = edited(
        SMALL_PARK, tmp_path, ('"run"', f'"{HOSTILE}"'), ("name", f'"{HOSTILE}" = 1\nname')
    )
    assert refused("pack", "check", path).count(HARMLESS) == 2


def test_a_narrow_encoding_does_not_end_the_game(save):
    words = ("-m", "gamenight", "play", "preppers", "--set", "cards=9", "--save", save)
    assert ": the end" in python(*words, typed="é\n" + ALWAYS_THE_FIRST, PYTHONIOENCODING="ascii")


def test_replay_from_a_pipe_tells_every_move_and_the_ending(save):
    match = played(gamenight.load("preppers", 2, SMALL_PREPPERS).start(1))
    match.save(save)
    out = flat(run("replay", save).out)
    assert all(entry["text"] in out for entry in match.view(None)["log"])
    assert out.endswith(match.view(None)["prompt"])
    assert json.loads(run("replay", save, "--json", "--player", 2).out) == match.view(1)
    assert "has no Player 3" in refused("replay", save, "--player", 3)


def test_replay_at_a_keyboard_steps_forward_back_and_jumps(save):
    played(gamenight.load("preppers", 2, SMALL_PREPPERS).start(1)).save(save)
    ran = run("replay", save, typed="\n\nb\n99\n7\ne\n\n", keyboard=True)
    assert re.findall(r"after move (\d+) of 18", ran.out) == ["0", "1", "2", "1", "7", "18"]
    assert "a move from 0 to 18" in ran.err


def test_replay_passes_over_secret_picks(save):
    played(gamenight.load("draftosaurus", 3).start(1)).save(save)
    ran = run("replay", save, typed="\n\nb\n4\nb\nq\n", keyboard=True)
    assert re.findall(r"after move (\d+) of 36", ran.out) == ["0", "3", "6", "3", "4", "3"]
    assert re.findall(r"^(\d+)\. ", run("replay", save).out, re.M)[:3] == ["0", "3", "6"]
