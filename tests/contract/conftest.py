from importlib.metadata import EntryPoint

import pytest

from gamenight.plugins import games


@pytest.fixture(autouse=True, scope="module")
def _install_hush():
    entry = EntryPoint("hush", "tests.contract.hush:Hush", "gamenight.games")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(games.game_entry_points(), "hush", entry)
        yield
