import pytest

from tests.helpers import SMALL_BEARS, SMALL_DRAFTOSAURUS, SMALL_PARK, SMALL_PREPPERS

SETUPS = [
    ("survival-park", {}),
    ("survival-park", {"difficulty": "easy", "pack": str(SMALL_PARK)}),
    ("preppers", {}),
    ("preppers", {"players": 6, "open_stockpiles": True, "pack": str(SMALL_PREPPERS)}),
    ("draftosaurus", {}),
    ("draftosaurus", {"players": 2, "marina": "a", "aviary": "a"}),
    ("draftosaurus", {"players": 5, "side": "year", "marina": "b", "aviary": "b"}),
    ("draftosaurus", {"aviary": "b", "open_eggs": True, "pack": str(SMALL_DRAFTOSAURUS)}),
    ("drop-bears", {}),
    ("drop-bears", {"players": 1}),
    ("drop-bears", {"players": 1, "companion": "child"}),
    ("drop-bears", {"players": 2, "pack": str(SMALL_BEARS)}),
]

every_setup = pytest.mark.parametrize(
    ("name", "options"), SETUPS, ids=[f"{name} {n}" for n, (name, _) in enumerate(SETUPS)]
)
