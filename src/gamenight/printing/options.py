"""The options of a print, and how a file is recognised as one of ours."""

import re
from pathlib import Path
from typing import NamedTuple

from gamenight.common.files import FileKind

KEYWORD = "gamenight-print"  # by which a PDF or a .zip is known to be ours
PAPERS: dict[str, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
BLEED = 3  # millimetres
DOTS_PER_MM = 300 / 25.4
MOST_PIXELS = 4096  # on a side of a picture, which is all that some graphics cards can hold
SMALLEST_POINTS = 6.0  # text below this size is warned of
# Some writers of PDF spell a hyphen by its number.
_OUR_KEYWORDS = re.compile(rb"/Keywords ?\(gamenight(-|\\055)print\)")


def _is_a_print(path: Path) -> bool:
    content = path.read_bytes()
    return content.startswith(b"%PDF-") and _OUR_KEYWORDS.search(content) is not None


def _is_a_zip_of_pictures(path: Path) -> bool:
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(path) as archive:
            return archive.comment == KEYWORD.encode()
    except BadZipFile:
        return False


PRINT_FILE = FileKind("Gamenight print", (".pdf",), _is_a_print, needs_suffix=True)
PICTURES_FILE = FileKind("print in PNG", (".zip",), _is_a_zip_of_pictures, needs_suffix=True)
FORMATS = {"pdf": PRINT_FILE, "png": PICTURES_FILE}


class PrintOptions(NamedTuple):
    """What the flags of `gamenight print` and the editor's Print form choose."""

    paper: str = "a4"
    bleed: bool = False
    backs: bool = True
    low_ink: bool = False
    rules: bool = True
    format: str = "pdf"

    @property
    def bleed_width(self) -> float:
        """How many millimetres the colour runs past each cut."""
        return BLEED if self.bleed else 0
