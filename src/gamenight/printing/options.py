"""The options of a print, and how a PDF is recognised as one of ours."""

import re
from pathlib import Path
from typing import NamedTuple

from gamenight.common.files import FileKind

KEYWORD = "gamenight-print"  # by which a PDF is known to be ours
PAPERS: dict[str, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
BLEED = 3  # millimetres
# Some writers of PDF spell a hyphen by its number.
_OUR_KEYWORDS = re.compile(rb"/Keywords ?\(gamenight(-|\\055)print\)")


def _is_a_print(path: Path) -> bool:
    content = path.read_bytes()
    return content.startswith(b"%PDF-") and _OUR_KEYWORDS.search(content) is not None


PRINT_FILE = FileKind("Gamenight print", (".pdf",), _is_a_print, needs_suffix=True)


class PrintOptions(NamedTuple):
    """What the flags of `gamenight print` and the editor's Print form choose."""

    paper: str = "a4"
    bleed: bool = False
    backs: bool = True
    low_ink: bool = False
    rules: bool = True

    @property
    def bleed_width(self) -> float:
        """How many millimetres the colour runs past each cut."""
        return BLEED if self.bleed else 0
