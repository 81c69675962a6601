import copy
import io
import os
import pickle
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from gamenight.cli.main import main
from gamenight.contract._playing import QUICK_BOTS, history, on_screen, play_on, played
from gamenight.engine.chance import ScriptedChance
from gamenight.engine.match import Match

__all__ = ["QUICK_BOTS", "history", "on_screen", "play_on", "played"]

GAMES = ["draftosaurus", "drop-bears", "preppers", "survival-park"]  # whatever else is installed
IN_FULL = bool(os.environ.get("CI"))  # otherwise the longest tests play fewer games
ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src"
FIXTURES = ROOT / "tests" / "fixtures"
EXAMPLE = ROOT / "examples" / "beachcombers"
SMALL_PARK = FIXTURES / "packs" / "survival-park-small.toml"
SMALL_DRAFTOSAURUS = FIXTURES / "packs" / "draftosaurus-small.toml"
SMALL_BEARS = FIXTURES / "packs" / "drop-bears-small.toml"
SMALL_PREPPERS = FIXTURES / "packs" / "preppers-small.toml"


def in_full_only(*values):
    """A further case of a long test."""
    return pytest.param(
        *values, marks=pytest.mark.skipif(not IN_FULL, reason="it runs with CI set")
    )


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


every_way_to_copy = pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, pickled])


def rigged(game, outcomes):
    """A match whose draws are these, in order."""
    return Match(game, ScriptedChance(list(outcomes)))


def state_of(match):
    return match.state


def log(match, seat=0):
    return [entry["text"] for entry in match.view(seat)["log"]]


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
