"""What a user may choose of a print."""

from typing import NamedTuple

KEYWORD = "gamenight-print"  # by which a PDF is known to be ours
PAPERS: dict[str, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
BLEED = 3


class Options(NamedTuple):
    paper: str = "a4"
    bleed: bool = False
    backs: bool = True
    low_ink: bool = False
    rules: bool = True
