"""A table is shown only when its player asks, and only for that decision."""

import io
import random
import re
import sys

import pytest

from gamenight.terminal import screen
from tests.helpers import SMALL_PREPPERS, run

WIPE = "\x1b[2J\x1b[H\x1b[3J"
ASKING = re.compile(r"Player (\d), who presses Enter\. \S*$")


@pytest.fixture(autouse=True)
def _a_terminal(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(screen, "DOUBLE_PRESS", 0)


class Onlooker(io.StringIO):
    """Types each line, and checks at every prompt whose tables can be scrolled back to."""

    def __init__(self, lines):
        super().__init__("".join(f"{line}\n" for line in lines))
        self._asked = None  # who last pressed Enter for their table
        self.prompts = []

    def isatty(self):
        return True

    def readline(self, size=-1):
        visible = sys.stdout.getvalue().split(WIPE)[-1]
        tables = set(re.findall(r"move (\d+): Player (\d)'s turn", visible))
        line = super().readline(size)
        if asking := ASKING.search(visible):
            assert tables == set()
            self._asked = asking[1] if line == "\n" else None
            self.prompts.append(f"cover {asking[1]}")
        else:
            [(_, whose)] = tables
            assert whose == self._asked
            self.prompts.append(f"table {whose}")
        return line


def prompts(*words, typed):
    onlooker = Onlooker(typed)
    ran = run("play", *words, typed=onlooker)
    assert ran.code == 0
    assert "'s turn" not in ran.out.split(WIPE)[-1]
    return onlooker.prompts


def test_the_last_to_pick_is_not_shown_their_next_hand_unasked():
    seen = prompts("draftosaurus", "--seats", "you,you,you", typed=["", "1"] * 3)
    assert seen[-3:] == ["cover 3", "table 3", "cover 3"]


def test_an_undo_at_the_cover_shows_nobodys_hand():
    seen = prompts("draftosaurus", "--seats", "you,you,you", typed=["", "1", "undo", ""])
    assert seen == ["cover 1", "table 1", "cover 2", "cover 1", "table 1"]


def test_the_table_is_covered_before_a_bot_thinks(monkeypatch):
    from gamenight.terminal import session

    class Peeking:
        def choose(self, seat):
            visible.append(sys.stdout.getvalue().split(WIPE)[-1])
            return seat.moves()[0]

    visible = []
    monkeypatch.setattr(session, "make_bot", lambda *_: Peeking())
    prompts("preppers", "--seats", "you,greedy,you", typed=["", "1"])
    assert visible == [""]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "game",
    [
        ["draftosaurus", "--seats", "you,you"],
        ["draftosaurus", "--seats", "you,random,you,you"],
        ["preppers", "--pack", SMALL_PREPPERS, "--seats", "you,you,random"],
    ],
)
def test_no_run_of_picks_undos_hints_and_resumes_uncovers_a_hand(game, seed):
    chance = random.Random(seed)
    keys = ["", "", "", "1", "1", "2", "undo", "hint", "table", "log", "nonsense"]
    seen = prompts(*game, "--seed", seed, "--save", "h", typed=chance.choices(keys, k=25))
    seen += prompts("--resume", "h", "--seed", seed, typed=chance.choices(keys, k=25))
    assert len({prompt for prompt in seen if prompt.startswith("table")}) > 1


@pytest.mark.slow
def test_a_hint_is_wiped_with_its_table():
    words = ("preppers", "--pack", SMALL_PREPPERS, "--seats", "you,you", "--hints", "all")
    with_hint, *later = run("play", *words, typed=Onlooker(["", "hint", "1", ""])).out.split(WIPE)
    assert ("%" in with_hint, "%" in "".join(later)) == (True, False)
