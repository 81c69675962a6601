"""Compiles the core with mypyc. Everything else about the package is in pyproject.toml."""

import os
import sys
import tempfile
from pathlib import Path

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

RULES = ("games/*/rules.py", "games/*/rules/[a-z]*.py", "games/*/rules/*/[a-z]*.py")


def is_compiled(module: Path) -> bool:
    """A game's rules are compiled, and so is any other module that uses mypyc's own types."""
    is_rules = any(map(module.match, RULES))
    return is_rules or "\nfrom mypy_extensions import " in module.read_text(encoding="utf-8")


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
    modules = sorted(str(path) for path in Path("src/gamenight").rglob("*.py") if is_compiled(path))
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
