import json

import pytest

import gamenight
from tests.helpers import FIXTURES, GAMES, played
from tests.playthrough import path_of, playthrough


@pytest.mark.parametrize("name", GAMES)
def test_the_playthrough_is_unchanged(name):
    """If a change to it is meant, run `make fixtures` and read the diff."""
    assert playthrough(name) == path_of(name).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("records/*.json")), ids=lambda p: p.name)
def test_a_released_record_opens_whole_and_plays_on(path):
    """These files stand for users' saves. Never edit or regenerate them."""
    stored = json.loads(path.read_text(encoding="utf-8"))
    match = gamenight.resume(path)
    assert match.over == ("unfinished" not in path.name)
    assert match.view(None)["step"] == len(stored["moves"])
    assert match.view(None)["result"] == stored["result"]
    assert played(match).over
