"""A pack as one .zip, with its pictures. Nothing is unpacked to disk, so no name can reach it."""

import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from threading import Lock
from typing import IO, cast

from gamenight.common.errors import GamenightError
from gamenight.common.files import MEGABYTE, as_text, shown
from gamenight.common.text import listed, quoted
from gamenight.packs.components import inside_its_folder
from gamenight.packs.faults import FaultError
from gamenight.packs.pictures import Pictures, all_cleaned, check_size, cleaned

MOST_FILES = 2000
MOST_UNPACKED_MEGABYTES = 1000
PACK_NAME = "pack.toml"

_MOST_INDEX_BYTES = 1000 * MOST_FILES
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # among an entry's flags
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ValueError)


def folded(name: str) -> str:
    """A file's name as Windows and macOS compare it, so that a pack made there works anywhere."""
    return unicodedata.normalize("NFC", name).casefold()


class _TooManyFiles(Exception):
    pass


class _IndexGuard:
    """A file that refuses one long read. `zipfile` takes in the whole list of files that way."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.is_on = True

    def read(self, size: int = -1) -> bytes:
        if self.is_on and size > _MOST_INDEX_BYTES:
            raise _TooManyFiles
        return self._file.read(size)

    def __getattr__(self, name: str) -> object:
        return getattr(self._file, name)


class Archive:
    """A .zip that is being read. `source` names it in messages. The caller closes the file."""

    def __init__(self, file: IO[bytes], source: str) -> None:
        self._source, self._reading = source, Lock()
        guarded = _IndexGuard(file)
        try:
            with self._explaining_damage():
                self._zip = zipfile.ZipFile(cast("IO[bytes]", guarded))
            entries = self._zip.infolist()
            if len(entries) > MOST_FILES:
                raise _TooManyFiles
        except _TooManyFiles:
            raise GamenightError(
                f"{source}: over the limit of {MOST_FILES:,} files in a .zip. Zip only the pack "
                "and its pictures."
            ) from None
        guarded.is_on = False
        if sum(entry.file_size for entry in entries) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
            raise GamenightError(
                f"{source}: over the limit of {MOST_UNPACKED_MEGABYTES:,} MB for a .zip once it is "
                "unpacked. Zip only the pack and its pictures, or scale them down."
            )
        self._files = {name: entry for entry in entries if (name := _name_of(entry))}

    def pack_text(self, megabytes: int) -> str:
        """The TOML of the pack, within a limit on its size."""
        name = self._pack_name()
        content = self._read(name, megabytes * MEGABYTE + 1)
        return as_text(content, f"{self._source}: {name}", "pack", megabytes)

    def pictures(self, names: Iterable[str]) -> Pictures:
        """Those of the named pictures that are beside the pack, cleaned."""
        folder = PurePosixPath(self._pack_name()).parent
        spellings = {folded(name): name for name in self._files}
        paths = {name: str(folder / name) for name in names}
        found = {
            name: path if path in self._files else spellings[folded(path)]
            for name, path in paths.items()
            if folded(path) in spellings
        }
        for path in found.values():
            check_size(self._files[path].file_size, f"{self._source}: {shown(path)}")

        def clean(name: str) -> bytes:
            path = found[name]
            content = self._read(path, self._files[path].file_size + 1)
            return cleaned(content, f"{self._source}: {shown(path)}")

        return all_cleaned(found, clean, self._source)

    def _pack_name(self) -> str:
        """The .toml file that is nearest to the top. Of several, it is `pack.toml`."""
        packs = [
            name
            for name in self._files
            if folded(name).endswith(".toml") and not PurePosixPath(name).name.startswith(".")
        ]
        if not packs:
            raise GamenightError(
                f"{self._source}: there is no pack in it. Zip the pack's .toml file together "
                "with its pictures."
            )
        top = min(name.count("/") for name in packs)
        packs = [name for name in packs if name.count("/") == top]
        packs = [name for name in packs if folded(PurePosixPath(name).name) == PACK_NAME] or packs
        if len(packs) > 1:
            raise GamenightError(
                f"{self._source}: it holds several packs, such as "
                f'{listed(map(quoted, packs[:2]))}. Keep one, or name it "{PACK_NAME}".'
            )
        return packs[0]

    def _read(self, name: str, most: int) -> bytes:
        entry = self._files[name]
        # Python sets no bound on what the rarer methods unpack at one go.
        is_usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if entry.flag_bits & _ENCRYPTED or not is_usual:
            raise GamenightError(
                f"{self._source}: {shown(name)} has a password or an unusual compression. Zip it "
                "again with the usual settings."
            )
        with self._reading, self._explaining_damage(), self._zip.open(entry) as file:
            return file.read(most)

    @contextmanager
    def _explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            raise GamenightError(
                f"{self._source}: not a .zip, or a damaged one. Zip or copy it again."
            ) from None


def _name_of(entry: zipfile.ZipInfo) -> str | None:
    """An entry's plain name. A folder, a link, macOS's extras and a way out all have none."""
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF8:  # macOS writes UTF-8, and does not say so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    is_a_file = not name.endswith(("/", "\\")) and not stat.S_ISLNK(entry.external_attr >> 16)
    with suppress(FaultError):
        name = inside_its_folder(name)
        return name if is_a_file and "__MACOSX" not in name.split("/") else None
    return None


def write_archive(file: IO[bytes], text: str | bytes, pictures: Pictures) -> None:
    """Write a pack and its pictures. No time is recorded, so the same pack gives the same file."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in {**pictures, PACK_NAME: text}.items():
            entry = zipfile.ZipInfo(inside_its_folder(name))
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            method = zipfile.ZIP_DEFLATED if name == PACK_NAME else zipfile.ZIP_STORED
            archive.writestr(entry, content, method)
