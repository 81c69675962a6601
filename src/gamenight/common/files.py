"""Reading and writing users' files. `Output` is the one rule of what may be written where."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable

MEGABYTE = 2**20
BEYOND_PARSING = (
    "a number is far too long, or brackets are nested far too deep. Is it the right file?"
)

_OWNER_ONLY, _AS_THE_UMASK_ALLOWS = 0o600, 0o666
# Suffixes that promise a format. No suffix, or one such as .sav, .bak or .v2, promises none.
_FORMATS = """
    .csv .ini .json .jsonl .ndjson .toml .tsv .xml .yaml .yml .htm .html .md .rst .tex .txt .typ
    .doc .docx .epub .numbers .odp .ods .odt .pages .pdf .ppt .pptx .ps .rtf .xls .xlsm .xlsx
    .avif .bmp .gif .heic .ico .jpeg .jpg .png .psd .svg .tif .tiff .webp .mov .mp3 .mp4 .wav .webm
    .7z .bz2 .gz .rar .tar .tgz .xz .zip .zst .db .sql .sqlite .sqlite3
    .h5 .npy .npz .parquet .pickle .pkl .pt .bat .css .exe .ipynb .js .ps1 .py .sh
"""

FilePath = str | os.PathLike[str]


def data_folder() -> Path:
    """Where this user's saved games and server data are kept by default."""
    from platformdirs import user_data_path

    return user_data_path("gamenight", appauthor=False)


def cache_folder() -> Path:
    """Where files that can be made again, such as solved tables, are kept."""
    from platformdirs import user_cache_path

    return user_cache_path("gamenight", appauthor=False)


def shown(path: FilePath) -> str:
    """A path as a message shows it."""
    return printable(os.fspath(path))


@contextmanager
def reporting(path: FilePath, doing: str) -> Iterator[None]:
    """Turn the system's refusals into a message that names the file."""
    try:
        yield
    except OSError as error:
        fix = "Check the path." if doing == "read" else "Check the folder, or name another file."
        raise GamenightError(f"{shown(path)}: cannot {doing} it: {error.strerror}. {fix}") from None


def read_text(path: FilePath, what: str, megabytes: int) -> str:
    """The text of a user's file. `what` names it in a refusal, such as `pack`."""
    with reporting(path, "read"), Path(path).open("rb") as file:
        content = file.read(megabytes * MEGABYTE + 1)
    return as_text(content, path, what, megabytes)


def as_text(content: bytes, path: FilePath, what: str, megabytes: int) -> str:
    """Decode a file's bytes as UTF-8. Refuse it if it is not that, or is over the size limit."""
    if len(content) > megabytes * MEGABYTE:
        raise GamenightError(
            f"{shown(path)}: over the limit of {megabytes} MB for a {what}. Is it the right file?"
        )
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise GamenightError(
            f"{shown(path)}: line {line}: not UTF-8 text. Save the {what} again as UTF-8."
        ) from None


class FileKind(NamedTuple):
    """A kind of file that we write, such as a pack or a report."""

    name: str  # as in "is no balance report"
    suffixes: tuple[str, ...]  # that are true of it, the usual one first
    # Whether a file holds one, judged by its content. With None, only an empty file is replaced.
    is_one: Callable[[Path], bool] | None = None
    is_private: bool = False  # it holds secrets, so only its user may read it
    needs_suffix: bool = False  # the programs that open it go by its name


def first_bytes(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


class Output(NamedTuple):
    """A file to be written in one step, so that a crash leaves the old content or the new.

    A default name never replaces a file: if it is taken, `report.html` becomes `report-2.html`.
    A file that the user named is replaced only if it is empty, or holds the same kind of thing.

        out = Output(REPORT, named or "report.html", is_default=named is None)
        out.check()  # before the long work
        print(f"Wrote {out.write(text)}.")
    """

    kind: FileKind
    path: FilePath
    is_default: bool = False
    fix: str = "Give --out another file."  # what to do if the name is taken

    def check(self) -> None:
        """Refuse now what writing would refuse. Nothing is changed."""
        with reporting(self.path, "write"):
            self._check_the_target()
            with self._draft():
                pass

    def write(self, content: str | bytes) -> Path:
        """Write the file, and return the name that it got. Text keeps its own line ends."""
        data = content.encode() if isinstance(content, str) else content
        return self.make(lambda draft: draft.write_bytes(data))

    def make(self, fill: Callable[[Path], object]) -> Path:
        """Write a large file. `fill` writes into an empty draft, which is then moved into place."""
        with reporting(self.path, "write"):
            self._check_the_target()
            with self._draft() as draft:
                fill(draft)
                _sync(draft, os.O_RDWR)
                path = self._put_in_place(draft)
            # The new name is in the folder. Windows and some disks cannot sync one.
            with suppress(OSError):
                _sync(draft.parent, os.O_RDONLY)
        return path

    @property
    def _target(self) -> Path:
        """The file to replace. A link that the user named is followed, and so stays a link."""
        return Path(self.path if self.is_default else os.path.realpath(self.path))

    def _check_the_target(self) -> None:
        """Refuse a named file that must not be replaced."""
        if self.is_default:
            return
        kind, target, name = self.kind, self._target, shown(self.path)
        if os.path.lexists(target) and not target.is_file():
            raise GamenightError(f"{name}: not an ordinary file. Name a file to write.")
        if not (target.exists() and target.stat().st_size):
            self._check_the_suffix()
        elif kind.is_one is None:
            raise GamenightError(f"{name}: already exists, and is left as it is. {self.fix}")
        elif not kind.is_one(target):
            raise GamenightError(
                f"{name}: already exists and is no {kind.name}, so it is left as it is. {self.fix}"
            )

    def _check_the_suffix(self) -> None:
        """Refuse a name whose suffix promises another format."""
        kind = self.kind
        for path in (Path(self.path), self._target):
            _, dot, ending = path.name.rstrip(". ").lower().rpartition(".")
            suffix = dot + ending if dot else ""
            if suffix not in kind.suffixes and (kind.needs_suffix or suffix in _FORMATS.split()):
                untrue = f"is no {shown(suffix)} file" if suffix else "is opened by its name"
                raise GamenightError(
                    f"{shown(path)}: a {kind.name} {untrue}, so end its name with "
                    f'"{kind.suffixes[0]}".'
                )

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        """An empty temporary file beside the target, which is removed afterwards."""
        draft = self._target.with_name(f".gamenight-{os.urandom(8).hex()}.tmp")
        try:
            draft.touch(self._mode() | _OWNER_ONLY, exist_ok=False)
            yield draft
        finally:
            draft.unlink(missing_ok=True)

    def _is_replacing(self) -> bool:
        return not self.is_default and self._target.exists()

    def _mode(self) -> int:
        """The permissions to give. A private file stays so, and one with secrets becomes so."""
        if not self._is_replacing():
            return _OWNER_ONLY if self.kind.is_private else _AS_THE_UMASK_ALLOWS
        return self._target.stat().st_mode & (_OWNER_ONLY if self.kind.is_private else 0o777)

    def _put_in_place(self, draft: Path) -> Path:
        self._check_the_target()  # again, since filling the draft can take long
        if not self.is_default:
            if self._is_replacing():
                draft.chmod(self._mode())
            draft.replace(self._target)
            return Path(self.path)
        claimed = _claim_a_name(Path(self.path))
        try:
            return draft.replace(claimed)
        except OSError:
            claimed.unlink()
            raise


def _claim_a_name(wanted: Path) -> Path:
    """Create an empty file under the first free name, so that two commands never get the same."""
    path, numbers = wanted, count(2)
    while True:
        try:
            path.touch(_OWNER_ONLY, exist_ok=False)
            return path
        except OSError:  # Windows calls a folder of that name a matter of permission
            if not os.path.lexists(path):
                raise
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")


def _sync(path: Path, flags: int) -> None:
    """Wait until a file or a folder is really on the disk."""
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync stops at the drive's own cache
            import fcntl

            with suppress(OSError):  # a network disk has no such call
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
