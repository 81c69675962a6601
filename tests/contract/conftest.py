from importlib.metadata import EntryPoint

import pytest

from gamenight.engine import registry


@pytest.fixture(autouse=True, scope="module")
def _install_hush():
    entry = EntryPoint("hush", "tests.contract.hush:Hush", "gamenight.games")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(registry._entry_points(), "hush", entry)
        yield
