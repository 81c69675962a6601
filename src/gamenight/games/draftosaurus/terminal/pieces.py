"""Dinosaurs as coloured text."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from rich.console import Console, ConsoleOptions
from rich.text import Text

from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, SPECIES_WORDS, Species

Item = TypeVar("Item")

STYLE_OF = {
    "trex": "red",
    "triceratops": "yellow",
    "stegosaurus": "bright_blue",
    "spinosaurus": "dark_orange",
    "parasaurolophus": "green",
    "brachiosaurus": "hot_pink",
    "plesiosaur": "cyan",
    "pterodactyl": "medium_purple",
}


def dinosaur(species: str | None) -> Text:
    """A species' abbreviation in its colour, or a dash for an empty space."""
    return Text("-") if species is None else Text(SPECIES_WORDS[species].short, STYLE_OF[species])


def herd_text(dinosaurs: Iterable[str | None]) -> Text:
    return Text(" ").join(map(dinosaur, dinosaurs))


def so_many(species: str | None, count: int) -> Text:
    """`Rex×3`, or `Rex` for only one."""
    return dinosaur(species).append(f"×{count}" if count > 1 else "")


def tally(counts: Mapping[Species, int]) -> Text:
    """Some dinosaurs counted by species, always in the same order."""
    return Text(" ").join(so_many(each, counts[each]) for each in SPECIES_IDS if counts.get(each))


def pyramid_rows(spaces: list[Item], height: int) -> list[list[Item]]:
    """A pyramid's spaces split into rows, from the bottom."""
    each = iter(spaces)
    return [list(islice(each, length)) for length in range(height, 0, -1)]


class FlowingList:
    """A list in running text, which breaks its lines between items."""

    def __init__(self, items: list[Text]) -> None:
        self._items = items

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        line, *rest = self._items
        for item in rest:
            if line.cell_len + item.cell_len + len(", ,") > options.max_width:
                yield Text.assemble(line, ",")
                line = item
            else:
                line = Text.assemble(line, ", ", item)
        yield line
