"""Programs that follow the docs of release 0.1.0 keep working."""

import json
import subprocess
import sys

import pytest

from gamenight.plugins.records import open_replay
from tests.helpers import FIXTURES
from tests.surface import PARTS, keys_in, view_keys

pytestmark = pytest.mark.slow

RELEASED = FIXTURES / "released"
UPGRADE_STEP = ("drop-bears-v0", "drop-bears-v1")  # the one change that the changelog asks for


def keys_of_the_released_night():
    """Some keys are the names of cards and moves, and the same seed now deals another night.

    So this plays again the very night from which the release's keys were taken.
    """
    found = set()
    for match in open_replay(RELEASED / "surface-night.json").steps():
        found.update(keys_in(match.view(match.waiting[0] if match.waiting else None)))
    return found


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_every_released_flag_key_and_route_is_still_there(part, tmp_path):
    released = json.loads((RELEASED / "surface-0.1.0.json").read_text(encoding="utf-8"))
    now = part(tmp_path)
    if part is view_keys:
        now["drop-bears"] = keys_of_the_released_night()
    lost = {where: set(names) - now[where] for where, names in released[part.__name__].items()}
    assert {where: names for where, names in lost.items() if names} == {}


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*.py.txt")), ids=lambda file: file.name)
def test_a_program_from_the_released_docs_runs(file, tmp_path):
    program = tmp_path / "program.py"
    program.write_text(file.read_text(encoding="utf-8").replace(*UPGRADE_STEP), encoding="utf-8")
    ran = subprocess.run([sys.executable, program], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
