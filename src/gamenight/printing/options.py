"""What a user may choose of a print."""

from typing import Literal, NamedTuple

PaperName = Literal["a4", "letter"]
PAPERS: dict[PaperName, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
BLEED = 3


class Options(NamedTuple):
    paper: PaperName = "a4"
    bleed: bool = False
    backs: bool = True
    low_ink: bool = False
    rules: bool = True
