"""The rules for players: `rules.md`, with the boards of a pack written into it."""

from itertools import accumulate
from string import Template
from typing import Literal

from gamenight.common.text import counted, listed, markdown_escaped
from gamenight.games.draftosaurus.pack.compile import PrintedBoards, room_in
from gamenight.games.draftosaurus.pack.schema import (
    BoardsInUse,
    DraftosaurusPack,
    PrintedPen,
    PrintedSegment,
    ZooSide,
)
from gamenight.games.draftosaurus.pack.species import any_of
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.view.boards import SIDE_NAMES, ZONE_NAMES, space_effect
from gamenight.games.draftosaurus.view.table import mountains
from gamenight.packs.components import Component

_BY_COUNT = "The whole pen scores {points}, by how many it holds."
_RULES = {
    "any": "takes {room} of any species. " + _BY_COUNT,
    "same": "takes {room}, all of one species. " + _BY_COUNT,
    "different": "takes {room}, all of different species. " + _BY_COUNT,
    "alternating": "takes {room}, in two species that alternate. " + _BY_COUNT,
    "pairs": "takes {room} of any species. It scores {points} for each pair of one species.",
    "king": "takes one dinosaur. It scores {points} unless another zoo has more of that species.",
    "island": "takes one dinosaur. It scores {points} if your zoo has no other of that species.",
    "lookout": "takes one dinosaur. It scores {points} for each of that species in the zoo on your "
    "right.",
    "bridge": "takes {room} of any species. It scores {points} for each pair of one species that "
    "has a dinosaur here and one on the other bank.",
    "bank": "takes {room} of any species. It is the other bank of the bridge, and its pairs are "
    "scored there.",
    "pyramid": "takes {room}, in rows. Each dinosaur scores {points} by its row, from the bottom "
    "up. Fill each row before the one above. Spaces that touch, side by side or one resting on "
    "another, must hold different species.",
    "quarantine": "takes one dinosaur. After the last turn you must move it to the river, or to "
    "another pen whose rule lets it in.",
}


def rules_with_boards(template: str, pack: DraftosaurusPack) -> str:
    """Fill in the parts of the rules that depend on the pack."""
    return Template(template).substitute(
        river_points=counted(RIVER_POINTS, "point"),
        summer=_pens(pack.summer),
        winter=_pens(pack.winter),
        marina_a=_marina(pack, "a"),
        marina_b=_marina(pack, "b"),
        aviary_a=_aviary(pack, "a"),
        aviary_b=_aviary(pack, "b"),
        about=f"**About these boards.** {markdown_escaped(pack.about)}" if pack.about else "",
    )


def _as_printed(component: Component | None, lead: str = " It reads:") -> str:
    """A component's own wording, to follow the rule as the game plays it."""
    if component is None or not component.wording:
        return ""
    return f"{lead} “{markdown_escaped(component.wording)}”"


def _with_the_boards_wording(rules: str, board: Component | None) -> str:
    return rules + _as_printed(board, "\n\nThe board reads:")


def _pens(side: ZooSide) -> str:
    pens = side.pens
    lines = "\n".join(
        f"- **{markdown_escaped(pen.name)}** ({ZONE_NAMES[pen.zone]}, {SIDE_NAMES[pen.side]} side) "
        f"{whole_pen_rule(pen)}{_as_printed(pen)}"
        for pen in pens
    )
    lines = _with_the_boards_wording(lines, side)
    return "\n\n".join([lines, *(_pyramid(pen) for pen in pens if pen.rule == "pyramid")])


def whole_pen_rule(pen: PrintedPen) -> str:
    """All of a pen's rule, in sentences that follow its name."""
    room = room_in(pen)
    holds = f"up to {room}" if room else "any number"
    if pen.rule == "any" and not any(pen.points[:-1]):
        return f"takes {holds} of any species. It scores {pen.points[-1]} when it is full."
    return _RULES[pen.rule].format(room=holds, points=listed(pen.points, "or"))


def _pyramid(pen: PrintedPen) -> str:
    """A diagram of the numbers of a pyramid's spaces."""
    lengths = range(len(pen.points), 0, -1)
    rows = [
        "  " * height + "   ".join(str(end - length + n + 1) for n in range(length))
        for height, (length, end) in enumerate(zip(lengths, accumulate(lengths), strict=True))
    ]
    heading = f"The spaces of {markdown_escaped(pen.name)} are numbered from the bottom:"
    return "\n".join([heading, "", "```", *reversed(rows), "```"])


def segment_rule(segment: PrintedSegment, upstream: str) -> str:
    """All of a segment's rule, in sentences that follow its name."""
    return (
        f"scores {segment.points} for each Plesiosaur. "
        f"A {any_of(segment.bridge_species)} opens its bridge from {upstream}."
    )


def _marina(pack: DraftosaurusPack, face: Literal["a", "b"]) -> str:
    printed = PrintedBoards(pack, BoardsInUse(marina=face))
    names = ["the river", *(markdown_escaped(segment.name) for segment in printed.segments)]
    lines = "\n".join(
        f"- **{markdown_escaped(segment.name)}** "
        f"{segment_rule(segment, names[printed.upstream_of(segment)])}{_as_printed(segment)}"
        for segment in printed.segments
    )
    return _with_the_boards_wording(lines, printed.marina)


def _aviary(pack: DraftosaurusPack, face: Literal["a", "b"]) -> str:
    printed = PrintedBoards(pack, BoardsInUse(aviary=face))
    lines = []
    for number, mountain in enumerate(printed.mountains):
        spaces = (
            f"{markdown_escaped(space.name)} ({space_effect(space)})" for space in mountain.spaces
        )
        line = f"- **Mountain {number + 1}** has {listed(spaces)}."
        if bridged := [other + 1 for other in printed.bridged_to(number)]:
            line += f" It is bridged to {mountains(bridged)}."
        line += _as_printed(mountain)
        for space in mountain.spaces:
            line += _as_printed(space, f" {markdown_escaped(space.name)} reads:")
        lines.append(line)
    return _with_the_boards_wording("\n".join(lines), printed.aviary)
