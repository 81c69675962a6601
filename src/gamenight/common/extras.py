"""Checking that the libraries of an optional extra, such as `lab`, are installed."""

import sys
from importlib import invalidate_caches
from importlib.util import find_spec

from gamenight.common.errors import GamenightError
from gamenight.common.shell import command_line

_MODULES = {
    "lab": ("scipy", "optuna"),
    "cluster": ("distributed",),
    "print": ("pypdf", "typst"),
    "rl": ("gymnasium", "pettingzoo"),
    "openspiel": ("pyspiel",),
}
_NOT_ON_PYTHON_3_15 = {"pettingzoo": "PettingZoo", "pyspiel": "OpenSpiel"}  # as in pyproject.toml


class MissingExtra(GamenightError, ImportError):
    """An extra is not installed. A command raises this, and so does importing an adapter."""


def need(extra: str, only: str | None = None) -> None:
    """Raise `MissingExtra` unless the extra's modules are installed, or just the one in `only`."""
    invalidate_caches()  # it may have been installed since a server started
    for module in [only] if only else _MODULES[extra]:
        if find_spec(module):
            continue
        if module in _NOT_ON_PYTHON_3_15 and sys.version_info >= (3, 15):
            raise MissingExtra(
                f"{_NOT_ON_PYTHON_3_15[module]} has no release for Python 3.15. Install Gamenight "
                f'and its extra "{extra}" with Python 3.11 to 3.14.'
            )
        raise MissingExtra(
            f'this needs the extra "{extra}". In your clone of Gamenight, run:\n'
            f'  {command_line(sys.executable)} -m pip install ".[{extra}]"'
        )
