import gc
from pathlib import Path

import pytest
from hypothesis import settings

import gamenight
from tests.helpers import SOURCE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_SOURCE_SUFFIXES = (".py", ".toml", ".md", ".html", ".css", ".js", ".svg", ".json", ".npz", ".typ")


def _contents(package):
    files = (path for path in package.rglob("*") if path.suffix in _SOURCE_SUFFIXES)
    return {path.relative_to(package): path.read_bytes() for path in files}


def pytest_sessionstart():
    if _contents(Path(gamenight.__file__).parent) != _contents(SOURCE / "gamenight"):
        pytest.exit(
            "The installed gamenight is not what src/ holds. Run `make test`, which rebuilds it, "
            "or test the source uncompiled with PYTHONPATH=src.",
            returncode=1,
        )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    """Walking the imported libraries again and again took a twelfth of the run."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """No test saves a game or a solved pack among the user's own."""
    home = tmp_path_factory.mktemp("home")
    for variable in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("COLUMNS", "80")
    for variable in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(variable, raising=False)
