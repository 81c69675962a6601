"""Which Gamenight this is, exactly. Two that differ may count the same games differently."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path


@cache
def code_version() -> str:
    """The version number with a digest of the code, since many commits share one number."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    files = (path for path in package.rglob("*") if path.suffix in (".py", ".json"))
    for path in sorted(files, key=Path.as_posix):
        digest.update(path.read_text(encoding="utf-8").encode())
    return f"{metadata.version('gamenight')} ({digest.hexdigest()[:8]})"
