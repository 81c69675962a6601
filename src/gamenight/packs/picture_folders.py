"""Reading the pictures that lie beside a pack's file."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.common.files import MEGABYTE, reporting, shown
from gamenight.packs.archives import folded
from gamenight.packs.components import inside_its_folder
from gamenight.packs.pictures import MOST_MEGABYTES, Pictures, all_cleaned, check_size, cleaned


def files_in(folder: Path, names: Iterable[str]) -> dict[str, Path]:
    """The file for each name that has one, in any letter case. No link may lead out."""

    @cache
    def spellings(inner: Path) -> dict[str, str]:
        try:
            return {folded(path.name): path.name for path in inner.iterdir()}
        except OSError:
            return {}

    found, top = {}, os.path.realpath(folder)
    for name in names:
        path = folder
        for part in inside_its_folder(name).split("/"):
            is_exact = os.path.lexists(path / part)
            path /= part if is_exact else spellings(path).get(folded(part), part)
            if not Path(os.path.realpath(path)).is_relative_to(top):
                raise GamenightError(
                    f"{shown(path)}: a link that leads out of the pack's folder. Put a copy of "
                    "the picture there instead."
                )
        if os.path.isfile(path):  # noqa: PTH113 (which is False for a name that is too long)
            found[name] = path
    return found


def pictures_in(folder: Path, names: Iterable[str]) -> Pictures:
    """Those of the named pictures that are in a folder, cleaned."""
    files = files_in(folder, names)
    for path in files.values():
        with reporting(path, "read"):
            check_size(path.stat().st_size, shown(path))

    def clean(name: str) -> bytes:
        path = files[name]
        with reporting(path, "read"), path.open("rb") as file:
            return cleaned(file.read(MOST_MEGABYTES * MEGABYTE + 1), shown(path))

    return all_cleaned(files, clean, shown(folder))
