"""The command in a pseudo-terminal, with the keys that a player would press."""

import json
import os
import re
import select
import signal
import subprocess
import sys

import pytest

import gamenight
from tests.helpers import ROOT, python

termios = pytest.importorskip("termios")

ENTER_SCREEN, LEAVE_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
UP, CTRL_C, CTRL_D, CTRL_U, CTRL_Y = "\x1b[A", "\x03", "\x04", "\x15", "\x19"
CODE_OR_CHARACTER = re.compile(r"\x1b\[([?\d;]*) ?([a-zA-Z])|([^\x1b])")
PATIENCE = 60  # seconds


class Terminal:
    """Runs the command, and follows the few codes with which its screen is drawn."""

    def __init__(self, *words):
        self.keys, self.line = os.openpty()
        self.resize(80, 24)
        self.received = b""
        command = [sys.executable, "-c", "from gamenight.cli.main import main; main()", *words]
        settings = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.line)
        self.process = subprocess.Popen(
            command, cwd=ROOT, env=settings | {"TERM": "xterm", "PYTHONUTF8": "1"}, **streams
        )

    def resize(self, columns, rows):
        termios.tcsetwinsize(self.line, (rows, columns))

    @property
    def output(self):
        return self.received.decode(errors="ignore")

    @property
    def scrollback(self):
        """All that was printed outside the alternate screen."""
        before, _, rest = self.output.partition(ENTER_SCREEN)
        return before + rest.partition(LEAVE_SCREEN)[2]

    @property
    def screen(self):
        cells, row, column = {}, 0, 0
        drawn = self.output.partition(ENTER_SCREEN)[2].partition(LEAVE_SCREEN)[0]
        for number, code, character in CODE_OR_CHARACTER.findall(drawn):
            count = int(number) if number.isdecimal() else 1
            if code in ("J", "K"):
                cells = {
                    at: cell
                    for at, cell in cells.items()
                    if at < (row, column) or (code == "K" and at[0] > row)
                }
            row += {"A": -count, "B": count}.get(code, character == "\n")
            column += {"C": count, "D": -count}.get(code, -(character == "\b"))
            if character == "\r":
                column = 0
            elif character >= " ":
                cells[row, column] = character
                column += 1
        rows = range(max((at[0] for at in cells), default=0) + 1)
        return "\n".join("".join(cells.get((r, c), " ") for c in range(200)).rstrip() for r in rows)

    def press(self, keys, until):
        """Press some keys, and wait for the screen to match a pattern."""
        os.write(self.keys, keys.encode())
        while not re.search(until, self.screen):
            assert select.select([self.keys], [], [], PATIENCE)[0], self.screen
            self.received += os.read(self.keys, 1 << 16)
        return self.screen

    def leave(self, keys):
        """Press some keys, and return the exit code."""
        os.write(self.keys, keys.encode())
        while not re.search("--resume|gamenight review|-c review", self.scrollback):
            assert select.select([self.keys], [], [], PATIENCE)[0], self.output
            self.received += os.read(self.keys, 1 << 16)
        code = self.process.wait(PATIENCE)
        assert termios.tcgetattr(self.line)[3] & termios.ECHO
        return code


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def start():
    started = []

    def start(*words):
        started.append(Terminal("play", *map(str, words)))
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.keys)
        os.close(terminal.line)


def moves_in(save):
    return [move["move"] for move in json.loads(save.read_text(encoding="utf-8"))["moves"]]


def test_a_player_completes_edits_reads_and_resizes_on_one_screen(start, save):
    terminal = start("survival-park", "--seed", 3, "--save", save)
    assert len(terminal.press("", r"What do you do\?\n>").splitlines()) == 24
    terminal.press("ru\t", "run card 2.*\n.*rules")
    terminal.press(f"{CTRL_U}look lagon\r", 'Did you mean "Lagoon"')
    terminal.press(f"{UP}\x7fon\r", "Lagoon, outside")
    terminal.press("rules\r", "lines 1 to 21")
    terminal.press(" ", "lines 21 to 41")
    terminal.press("q", "move 1: your turn")
    terminal.resize(160, 48)
    assert len(terminal.press("", r"(?s)Radio Mast.*\n>").splitlines()) == 48
    terminal.resize(30, 6)
    terminal.press("", "too small")
    terminal.resize(80, 24)
    terminal.press("run card 1, hide\r", "move 3: your turn")
    assert terminal.leave(CTRL_C) == 130
    assert moves_in(save) == ["run card 1", "hide"]
    assert "your turn" not in terminal.scrollback


def test_the_next_person_finds_nothing_of_a_secret_pick(start, save):
    terminal = start("draftosaurus", "--seats", "you,you", "--seed", 1, "--save", save)
    pick = gamenight.load("draftosaurus", 2).start(1).moves(0)[0]
    terminal.press("", "Player 1, who presses Enter")
    terminal.press("\r", "Player 1's turn")
    cover = terminal.press(f"{pick}{CTRL_U}{pick}\r\r", "Player 2, who presses Enter")
    assert len([line for line in cover.splitlines() if line]) == 4  # with the title, undo and >
    terminal.press("\r", "Player 2's turn")
    assert terminal.press(f"{UP}{CTRL_Y}!", "!$").endswith("Player 2> !")
    assert terminal.leave(CTRL_U + CTRL_D) == 0
    assert moves_in(save) == [pick]
    assert "turn" not in terminal.scrollback


def test_the_ending_and_its_verdict_stay_after_the_exit(start, save):
    match = gamenight.load("survival-park", health=1).start(3)
    match.save(save)
    match.play(0, "no-action discard 1")
    terminal = start("--resume", save)
    terminal.press("no-action discard 1\r", "Enter leaves>")
    assert terminal.leave("\r") == 0
    left = " ".join(re.sub(r"\x1b\[[\d;]*m", "", terminal.scrollback).split())
    assert f"{match.view(0)['prompt']} {match.verdict(0)}" in left


def test_pasted_lines_become_one_line_that_waits_for_enter(start, save):
    terminal = start("survival-park", "--seed", 3, "--save", save)
    terminal.press("", "move 1: your turn")
    terminal.press("\x1b[200~run card 1\r\n\thide\r\n\x1b[201~", "> run card 1, hide$")
    assert moves_in(save) == []
    terminal.press("\r", "move 3: your turn")


def test_a_screen_with_letters_of_doubtful_width_is_erased_before_the_next(start, save):
    terminal = start("survival-park", "--seed", 3, "--save", save)
    terminal.press("", "move 1: your turn")
    terminal.press("look रानी\r", "no component called")
    so_far = len(terminal.output)
    terminal.press("1\r", "move 2: your turn")
    assert "\x1b[J" in terminal.output[so_far:]


def test_ctrl_c_interrupts_a_game_whose_parent_ignores_that_signal(start, save):
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        terminal = start("survival-park", "--save", save)
    finally:
        signal.signal(signal.SIGINT, usual)
    terminal.press("", "move 1: your turn")
    assert terminal.leave(CTRL_C) == 130


def test_a_pipe_does_not_load_the_line_editor(save):
    program = (
        "import atexit, sys; from gamenight.cli.main import main\n"
        "atexit.register(lambda: print('prompt_toolkit' in sys.modules)); main()"
    )
    printed = python("-c", program, "play", "survival-park", "--save", save, typed="1\n")
    assert printed.endswith("False\n")
