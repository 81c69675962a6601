import json

import pytest

import gamenight
from tests.helpers import FIXTURES, GAMES
from tests.playthrough import path_of, playthrough


@pytest.mark.parametrize("name", GAMES)
def test_the_playthrough_is_unchanged(name):
    """If a change to it is meant, run `make fixtures` and read the diff."""
    assert playthrough(name) == path_of(name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", GAMES)
def test_a_version_1_record_opens_whole(name):
    """These files stand for users' saves. Never edit or regenerate them."""
    path = FIXTURES / "records" / f"{name}-v1.json"
    stored = json.loads(path.read_text(encoding="utf-8"))
    match = gamenight.resume(path)
    assert stored["version"] == 1
    assert match.over
    assert match.view(None)["step"] == len(stored["moves"])
    assert match.view(None)["result"] == stored["result"]
