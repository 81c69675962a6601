"""Reading a pack from its TOML."""

import re
import tomllib
from pathlib import Path
from typing import Any

from gamenight.common.errors import GamenightError
from gamenight.common.files import BEYOND_PARSING, FileKind, FilePath, read_text, reporting, shown
from gamenight.common.text import printable
from gamenight.packs.schema import Draft, Pack
from gamenight.packs.validation import validate

MOST_MEGABYTES = 1
# A pack is typed in by hand and cannot be made again, so not even another pack replaces it.
PACK_FILE = FileKind("pack", (".toml", ".txt"))
# tomllib takes minutes over one key of very many dotted parts. No pack's key has more than three.
_ENDLESS_KEY = re.compile(r"""(\.[ \t]*+([\w-]++|"([^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){40}""")


def is_zipped(path: FilePath) -> bool:
    """Whether a pack's file is a .zip, which holds its pictures too."""
    return Path(path).suffix.lower() == ".zip"


def read_pack_text(path: FilePath) -> str:
    """Read a pack's TOML, from its own file or from a .zip, within the limit on its size."""
    if not is_zipped(path):
        return read_text(path, "pack", MOST_MEGABYTES)
    from gamenight.packs.archives import Archive

    with reporting(path, "read"), Path(path).open("rb") as file:
        return Archive(file, shown(path)).pack_text(MOST_MEGABYTES)


def read_pack(path: FilePath) -> dict[str, Any]:
    """Read a pack's file as data, which is not yet checked against any game."""
    return parse_pack(read_pack_text(path), shown(path))


def parse_pack(text: str, source: str) -> dict[str, Any]:
    """Parse TOML. `source` names the text in an error's message."""
    if key := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise GamenightError(f"{source}: line {line}: a key has too many dots. Remove them.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise GamenightError(
            f"{source}: not valid TOML: {printable(str(error))[:200]}. Look there for text without "
            '"straight quotes", a missing comma or bracket, a key given twice, or a pasted '
            "no-break space."
        ) from None
    except (ValueError, RecursionError):
        raise GamenightError(f"{source}: {BEYOND_PARSING}") from None


def check_pack(form: type[Pack], data: dict[str, Any], source: str) -> Pack:
    """Return the data as a pack, or raise one error that lists all its faults."""
    return validate(form, data, source, also=form.faults_between_parts(Draft(data)))
