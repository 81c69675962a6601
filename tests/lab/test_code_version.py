"""The digest by which a study, and each machine of a cluster, knows its Gamenight."""

from pathlib import Path

import gamenight
from gamenight.lab import code_version as module


def test_the_version_follows_our_own_code_and_no_other_package(monkeypatch, tmp_path):
    ours = tmp_path / Path(module.__file__).relative_to(Path(gamenight.__file__).parents[1])
    ours.parent.mkdir(parents=True)
    monkeypatch.setattr(module, "__file__", str(ours))
    uncached = module.code_version.__wrapped__
    before = uncached()

    (tmp_path / "another_package.py").write_bytes(b"# caf\xe9, in Latin-1")
    assert uncached() == before

    (tmp_path / "gamenight" / "game.py").write_text("# edited", encoding="utf-8")
    assert uncached() != before
