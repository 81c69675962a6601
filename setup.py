"""Compiles the core with mypyc. Everything else about the package is in pyproject.toml."""

import os
import sys
import tempfile
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

CORE = [
    "engine/chance.py",
    "engine/encoding.py",
    "engine/events.py",
    "engine/guide.py",
    "engine/network.py",
    "engine/pieces.py",
    "engine/seat.py",
    "engine/state.py",
    "bots/players.py",
    "bots/search.py",
    "bots/tree.py",
    "lab/playout.py",
    "games/*/components.py",
    "games/*/encoding.py",
    "games/*/guide.py",
    "games/*/happenings.py",
    "games/*/heuristic.py",
    "games/*/moves.py",
    "games/*/rules.py",
    "games/draftosaurus/aviary.py",
    "games/draftosaurus/dinosaurs.py",
    "games/draftosaurus/guessing.py",
    "games/draftosaurus/instinct.py",
    "games/draftosaurus/marina.py",
    "games/draftosaurus/outlook.py",
    "games/draftosaurus/pens.py",
    "games/draftosaurus/zoo.py",
    "games/drop_bears/bot/[a-z]*.py",
    "games/drop_bears/rules/[a-z]*.py",
    "games/preppers/endgame.py",
    "games/survival_park/solver/graph.py",
    "games/survival_park/solver/positions.py",
]


class CompileIfPossible(build_ext):
    """Builds the whole core or none of it, and never beside the source."""

    def run(self) -> None:
        # An extension module in src/ would shadow the .py beside it after every edit.
        if self.inplace or self.editable_mode:
            self.extensions = []
            return
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            print(f"gamenight: no compiled core, so it will run slower: {error}", file=sys.stderr)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


def core(scratch: str) -> list[Extension]:
    if os.environ.get("GAMENIGHT_INTERPRETED"):
        return []
    modules = sorted(str(path) for name in CORE for path in Path("src/gamenight").glob(name))
    # The run-time dependencies are absent while building, and the core calls none of them.
    flags = ["--ignore-missing-imports", "--follow-imports=silent", f"--cache-dir={scratch}/mypy"]
    return mypycify(
        [*flags, *modules],
        opt_level="3",
        debug_level="0",
        group_name="gamenight._core",
        target_dir=f"{scratch}/c",
    )


# A new folder for each build, so that nothing of an earlier one can reach the wheel.
with tempfile.TemporaryDirectory(prefix="gamenight-") as scratch:
    setup(
        ext_modules=core(scratch),
        cmdclass={"build_ext": CompileIfPossible},
        options={"build": {"build_base": scratch}},
    )
