import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import gamenight
from gamenight.cli.main import main
from gamenight.engine.chance import ScriptedChance
from gamenight.engine.match import Match
from gamenight.terminal.screen import Screen

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"
FIXTURES = ROOT / "tests" / "fixtures"
SMALL_PARK = FIXTURES / "packs" / "survival-park-small.toml"
SMALL_DRAFTOSAURUS = FIXTURES / "packs" / "draftosaurus-small.toml"
SMALL_BEARS = FIXTURES / "packs" / "drop-bears-small.toml"
SMALL_PREPPERS = FIXTURES / "packs" / "preppers-small.toml"
QUICK_BOTS = ["random", "casual", "greedy", "strong:sims=12"]


def rigged(game, outcomes):
    """A match whose draws are these, in order."""
    return Match(game, ScriptedChance(list(outcomes)))


def state_of(match):
    return match._table.state


def history(match):
    return [[step.seat, step.move, list(step.outcomes)] for step in match._table.steps]


def play_on(match, bot="random", seed=0, moves=None):
    """Yield the match before each move of a bot, and at the end."""
    player = gamenight.bot(bot, seed)
    for _ in range(match.game.longest_game if moves is None else moves):
        if match.over:
            break
        yield match
        seat = match.waiting[0]
        match.play(seat, player.choose(match.seat(seat)))
    yield match


def played(match, bot="random", seed=0, moves=None):
    *_, match = play_on(match, bot, seed, moves)
    return match


def log(match, seat=0):
    return [entry["text"] for entry in match.view(seat)["log"]]


def on_screen(game, view):
    with redirect_stdout(io.StringIO()) as out:
        screen = Screen()
        screen.show_table(game, view, "", after_step=-1)
        screen.show_moves(game, view)
        screen.show(game.draw_components(view))
    return out.getvalue()


def edited(pack, folder, *replacements):
    """A copy of a pack file, with the first of each old text replaced."""
    text = pack.read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    path = folder / "edited.toml"
    path.write_text(text, encoding="utf-8")
    return path


class Ran(NamedTuple):
    code: int
    out: str
    err: str


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def run(*words, typed="", keyboard=False):
    """Run the command in this process, with its input from a pipe or a keyboard."""
    out, err = io.StringIO(), io.StringIO()
    stdin = (Keyboard if keyboard else io.StringIO)(typed) if isinstance(typed, str) else typed
    with (
        mock.patch.multiple(sys, argv=["gamenight", *map(str, words)], stdin=stdin),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as leaving:
            return Ran(leaving.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("the command did not exit")


def refused(*words):
    """The one message with which the command refuses bad input."""
    ran = run(*words)
    assert (ran.code, ran.out) == (2, "")
    return ran.err.strip()


def python(*words, typed="", **environment):
    """What a fresh interpreter prints."""
    return subprocess.run(
        [sys.executable, *map(str, words)],
        input=typed,
        env=os.environ | environment,
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout


def flat(text):
    """Text without its line wrapping."""
    return " ".join(text.split())
