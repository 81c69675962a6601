"""The pictures of an import: a folder that is matched by file name, and those that rows name."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from gamenight.common.errors import GamenightError
from gamenight.common.files import reporting, shown
from gamenight.common.text import counted, listed, quoted
from gamenight.packs.archives import Archive
from gamenight.packs.components import PictureName
from gamenight.packs.faults import Place
from gamenight.packs.loading import is_zipped
from gamenight.packs.picture_folders import pictures_in
from gamenight.packs.picture_matching import components_of, matched, names_in, with_images
from gamenight.packs.pictures import SUFFIXES, Pictures
from gamenight.packs.schema import Pack
from gamenight.packs.sheets.results import Table

MOST_FILES = 5000  # of any kind, in the folder and those inside it
_MOST_NAMED = 10  # in one warning
_PICTURE_NAME: TypeAdapter[str] = TypeAdapter(PictureName)


class Found(NamedTuple):
    """A component, and the name that its new picture has in the pack."""

    place: Place
    component: str
    image: str


@dataclass
class Batch:
    found: list[Found] = field(default_factory=list)
    pictures: Pictures = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def added_to(self, draft: Table) -> Table:
        return with_images(draft, {each.place: each.image for each in self.found})


def batch_from(folder: Path, draft: Table, form: type[Pack], out: Path | None) -> Batch:
    """Match a folder's pictures to a draft's components, and clean those that match."""
    matches = matched(_pictures_under(folder), draft, form)
    components = {each.place: each.name for each in components_of(draft, form)}
    images = {file: _name_in_the_pack(folder, file, out) for file in matches.found.values()}
    cleaned = pictures_in(folder, images)
    batch = Batch(
        [
            Found(at, name, images[matches.found[at]])
            for at, name in components.items()
            if at in matches.found
        ],
        {images[file]: picture for file, picture in cleaned.items()},
    )
    if not (matches.found or matches.unmatched or matches.ambiguous):
        batch.warnings.append(f"{shown(folder)} has no pictures. Use {listed(SUFFIXES, 'or')}.")
    if unmatched := [quoted(file) for file in matches.unmatched]:
        if len(unmatched) > _MOST_NAMED:
            unmatched[_MOST_NAMED:] = [counted(len(unmatched) - _MOST_NAMED, "other file")]
        batch.warnings.append(f"no component is named like {listed(unmatched)}.")
    for file, places in matches.ambiguous.items():
        why = "fits several components" if len(places) > 1 else "is one of several for a component"
        batch.warnings.append(
            f'{quoted(file)} {why}, so it is left out. Name it in the column "image" to use it.'
        )
    return batch


def named_pictures(
    draft: Table, form: type[Pack], sheet: Path, base: Path | None, known: Pictures
) -> Pictures:
    """Every picture that a draft names: one that is known, beside its sheet, or in its base."""
    pictures = dict(known)

    def lacking() -> list[str]:
        return [name for name in names_in(draft, form) if name not in pictures]

    pictures |= pictures_in(sheet.parent, lacking())
    if base and is_zipped(base):
        with reporting(base, "read"), base.open("rb") as file:
            pictures |= Archive(file, shown(base)).pictures(lacking())
    elif base:
        pictures |= pictures_in(base.parent, lacking())
    return pictures


def _pictures_under(folder: Path) -> list[str]:
    if not folder.is_dir():
        raise GamenightError(f"{shown(folder)}: not a folder. Give --pictures one with pictures.")
    found, seen = [], 0
    for inside, folders, files in os.walk(folder):
        seen += len(folders) + len(files)
        if seen > MOST_FILES:
            raise GamenightError(
                f"{shown(folder)}: over the limit of {MOST_FILES:,} files. "
                "Put the pictures in a folder of their own."
            )
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        found += [
            Path(inside, name).relative_to(folder).as_posix()
            for name in files
            if name.lower().endswith(SUFFIXES) and not name.startswith(".")
        ]
    return sorted(found)


def _name_in_the_pack(folder: Path, file: str, out: Path | None) -> str:
    """A .toml file holds no pictures, so it names each by the way there from its own folder."""
    name, path = file, folder.resolve() / file
    if out and not is_zipped(out) and path.is_relative_to(out.parent.resolve()):
        name = path.relative_to(out.parent.resolve()).as_posix()
    try:
        return _PICTURE_NAME.validate_python(name)
    except ValidationError:
        raise GamenightError(
            f"{shown(folder / file)}: a pack cannot name this file. Give it a plainer name."
        ) from None
