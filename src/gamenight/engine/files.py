"""Reading and writing users' files."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gamenight.engine.errors import GamenightError
from gamenight.engine.text import printable

MEGABYTE = 2**20
BEYOND_PARSING = (
    "a number is far too long, or brackets are nested far too deep. Is it the right file?"
)

FilePath = str | os.PathLike[str]


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("gamenight", appauthor=False)


def cache_folder() -> Path:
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
    with reporting(path, "read"), Path(path).open("rb") as file:
        content = file.read(megabytes * MEGABYTE + 1)
    return as_text(content, path, what, megabytes)


def as_text(content: bytes, path: FilePath, what: str, megabytes: int) -> str:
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


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: FilePath, content: bytes) -> None:
    """Replace the file in one step, so that a crash leaves the old content or the new."""
    with reporting(path, "write"):
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            raise GamenightError(f"{shown(path)}: not an ordinary file. Name a file to write.")
        draft = target.with_name(f".gamenight-{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():  # a file that its owner made private stays so
                    draft.chmod(target.stat().st_mode)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def refuse_to_overwrite(path: FilePath, fix: str) -> None:
    with reporting(path, "write"):
        if Path(path).exists():
            raise GamenightError(f"{shown(path)}: already exists, and is left as it is. {fix}")
