"""What a user may choose of a print."""

from pathlib import Path
from typing import NamedTuple

from gamenight.engine.files import FileKind

KEYWORD = "gamenight-print"  # by which a PDF is known to be ours
PAPERS: dict[str, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
BLEED = 3


def _is_a_print(path: Path) -> bool:
    content = path.read_bytes()
    return content.startswith(b"%PDF-") and KEYWORD.encode() in content


PRINT_FILE = FileKind("print of Gamenight's", (".pdf",), _is_a_print, needs_suffix=True)


class Options(NamedTuple):
    paper: str = "a4"
    bleed: bool = False
    backs: bool = True
    low_ink: bool = False
    rules: bool = True
