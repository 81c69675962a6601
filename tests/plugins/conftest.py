import os
import sys
import tomllib

import pytest

from gamenight.plugins import bots, games
from tests.helpers import EXAMPLE


def forget():
    games.game_entry_points.cache_clear()
    games.load_game_class.cache_clear()
    bots.bot_entry_points.cache_clear()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """As pip would: modules and their entry points, for this process and those that it starts."""
    site, before = tmp_path / "site", set(sys.modules)
    site.mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def put(entry_points, folder=site, **modules):
        for name, code in modules.items():
            (site / f"{name}.py").write_text(code, encoding="utf-8")
        info = site / f"package{len(list(site.iterdir()))}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {info.name.split('-')[0]}\n", encoding="utf-8")
        groups = (
            f"[{group}]\n" + "".join(f"{name} = {path}\n" for name, path in entries.items())
            for group, entries in entry_points.items()
        )
        (info / "entry_points.txt").write_text("".join(groups), encoding="utf-8")
        for place in {str(site), str(folder)}:
            monkeypatch.syspath_prepend(place)
            monkeypatch.setenv("PYTHONPATH", place, prepend=os.pathsep)
        forget()

    put({})
    yield put
    forget()
    for name in set(sys.modules) - before:
        if str(tmp_path) in (getattr(sys.modules[name], "__file__", "") or ""):
            del sys.modules[name]


@pytest.fixture
def example(install):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    install(project["entry-points"], EXAMPLE)
