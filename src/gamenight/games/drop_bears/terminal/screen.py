"""The fixed screen: the clock, the Map beside the figures, what is happening, and the moves.

The moves and the figures are always there. Further lines go to the Map and then to the notes.
"""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from gamenight.common.text import counted, listed
from gamenight.games.drop_bears.rules.terms import LAST_EARLY_PHASE
from gamenight.games.drop_bears.terminal.components import (
    effects_on_tiles,
    icons_in_words,
    sleeper_in_full,
    whose_hand,
)
from gamenight.games.drop_bears.terminal.figures import NARROWEST, Figures
from gamenight.games.drop_bears.terminal.framing import Framing
from gamenight.games.drop_bears.terminal.happening import attack_line, dice_and_harm, program_lines
from gamenight.games.drop_bears.terminal.hexes import SMALL
from gamenight.games.drop_bears.terminal.moves import last_part, wording_by_hand
from gamenight.games.drop_bears.terminal.short_moves import ShortMoves, dangerous_first_steps
from gamenight.games.drop_bears.view.types import (
    DropBearsView,
    campers_in_play,
    incomes_and_arrivals,
)
from gamenight.hooks.lines import (
    Lines,
    as_text,
    clipped,
    cut_short,
    first_that_fits,
    flowed,
    rendered,
    side_by_side,
    wrapped,
)

_NEIGHBOURHOOD = 7  # the lines that a small hex takes with all six around it
_GAP = 2
_TALL = 24
_SHARE_FOR_THE_LOG = 8  # one line in so many is left over, since much happens between turns
_ABOUT_THE_TILE = ("turn", "program", "free-action", "place", "reprieve", "endeavour")
_KEY = "P pack S search R reprieve F fire E endeavour ! HR ^ terrain * hostile ~ effect"


def draw_screen(view: DropBearsView, width: int, height: int) -> RenderableType:
    framing = Framing(view)
    side = min(max(NARROWEST, width * 2 // 5), width)
    figures = Figures(view, framing, side)
    top, under = _status(view, width), [*_happening(view, width), *_hand(view, width)]
    free = height - len(top) - len(under)
    least = max(figures.height, _NEIGHBOURHOOD)
    for_the_log = height // _SHARE_FOR_THE_LOG
    # A tall screen keeps half of its lines for the Map.
    comfortable = free - for_the_log - max(least, height // 2 if height > _TALL else 0)
    warnings = dangerous_first_steps(view, width)
    moves = ShortMoves(view, framing, width).lines(comfortable - len(warnings), free - least)
    free -= len(moves)
    if len(warnings) <= free - least:
        moves += warnings
        free -= len(warnings)
    free -= max(min(for_the_log, free - least), 0)

    # The notes and the Map share what is left, and each takes what the other cannot use.
    notes = list(_notes(view, framing, width))
    for_notes = sum(map(len, _those_that_fit(notes, (free - least + 1) // 2)))
    middle = _middle(framing, figures, width, side, free - for_notes)
    kept = [line for note in _those_that_fit(notes, free - len(middle)) for line in note]
    gap = [Text()] if free - len(middle) > len(kept) and moves else []
    return as_text([*top, *middle, *kept, *under, *gap, *moves])


def _those_that_fit(notes: list[Lines], height: int) -> Iterator[Lines]:
    for note in notes:
        if len(note) <= height:
            height -= len(note)
            yield note


def _middle(framing: Framing, figures: Figures, width: int, side: int, height: int) -> Lines:
    room = width - side - _GAP
    if height < figures.height and room >= NARROWEST - _GAP * 2:  # a flood of moves
        bears = [clipped(line, room) for line in figures.bears]
        return side_by_side([figures.campers, [Text(), *bears]], _GAP)
    hexes = framing.lines(room, height) if SMALL.columns_in(room) > 0 else []
    margin = [Text.assemble(line, " " * (room - line.cell_len)) for line in hexes]
    return side_by_side([margin, figures.lines(height)], _GAP)


def _status(view: DropBearsView, width: int) -> Lines:
    """The clock, where a number is income and B a new Bear, and how near the game is to its end."""

    def clock(gap: str) -> Text:
        track = Text("Dusk ", "dim")
        for phase, (income, spawns) in enumerate(incomes_and_arrivals(view), 1):
            sign = str(income) if income else "B" if spawns else "."
            style = "not dim red" if phase > LAST_EARLY_PHASE else "not dim"
            is_now = phase == view["phase"]
            track.append(f"[{sign}]" if is_now else sign, f"{style} bold" if is_now else style)
            track.append(gap)
        return track.append("Dawn" if gap else " Dawn")

    phase = Text(f"{view['stage'].title()} {view['phase']}/{len(view['clock'])}")
    points = Text.assemble("SP ", (f"{view['points']} of {view['target']}", "bold green"))
    deaths = Text(f"Deaths {view['toll']}, at most {view['toll_limit']}")
    piles = Text(f"Stack {view['tiles_left']}, deck {view['deck']}", "dim")
    choices = (
        [clock(" "), phase, points, deaths, piles],
        [clock(" "), phase, points, deaths],
        [clock(""), phase, points, deaths],
    )
    return first_that_fits((flowed(parts, width, "   ") for parts in choices), width, 1)


def _happening(view: DropBearsView, width: int) -> Lines:
    """What the question is about. An attack that the question itself tells of is not repeated."""
    question, roll = view["question"], view["roll"]
    is_told = bool(view["moves"] and question and "brief" in question)
    parts: list[RenderableType] = []
    if view["attack"] and not is_told:
        parts.append(attack_line(view, view["attack"]))
    parts += dice_and_harm(view)
    is_about_a_roll = question and (question["kind"] == "reroll" or "reroll_cost" in question)
    if is_about_a_roll and view["dice"] and roll and roll["purpose"] not in ("attack", "hostile"):
        faces = " ".join(f"[{face}]" for face in view["dice"])
        needed = f", and {roll['needed']} or more is needed" if roll["needed"] else ""
        parts.append(Text.assemble("Rolled: ", (faces, "bold"), f"{needed}."))
    lines = rendered([*parts, *program_lines(view)], width)
    if view["by_hand"] and not (view["moves"] and question and "menu" in question):
        lines += cut_short(wrapped(wording_by_hand(view["by_hand"]), width), 2, width)
    return lines


def _hand(view: DropBearsView, width: int) -> Lines:
    place = whose_hand(view)
    if place is None:
        return []
    camper = campers_in_play(view)[place]
    cards = [
        Text.assemble(
            name,
            f" ×{count}" if count > 1 else "",
            (f" ({counted(uses, 'use')})" if (uses := camper["charges"].get(name)) else "", "dim"),
        )
        for name, count in Counter(camper["cards"]).items()
    ]
    first, *rest = cards or [Text("no cards", "dim")]
    lead = Text.assemble((f"@{place + 1} holds: ", "bold"), first)
    return flowed([lead, *rest], width, ", ", indent=2)


def _notes(view: DropBearsView, framing: Framing, width: int) -> Iterator[Lines]:
    """What is good to know, the most useful first."""
    if view["over"]:
        yield wrapped(Text(f"Dead: {listed(view['dead']) or 'nobody'}."), width)
        return
    for ability in view["attack"]["abilities"] if view["attack"] else []:
        yield wrapped(Text(f"{ability['name']}. {ability['rules']}", "red"), width, 2)
    if view["question"] and view["question"]["kind"] in _ABOUT_THE_TILE:
        tile = view["revealed"] or framing.tiles[framing.centre]
        lead = ("Drawn: " if view["revealed"] else "Here: ", "bold")
        about = f"{tile['name']}, with {icons_in_words(tile)}."
        yield wrapped(Text.assemble(lead, about), width, 2)
    yield wrapped(Text(_KEY, "dim"), width)
    if view["moves"] and (part := last_part(view)):
        yield wrapped(Text(f"To take one back, name it, as in: undo {part}", "dim"), width)
    if view["peeked"]:
        yield wrapped(Text(f"Next on the stack: {listed(view['peeked'])}."), width, 2)
    for sleeper in view["sleepers"]:
        yield wrapped(sleeper_in_full(sleeper), width, 3)
    for effect in effects_on_tiles(view):
        yield rendered([effect], width)
    if (place := whose_hand(view)) is not None:
        offered = {move["target"] for move in view["moves"]}
        held = dict.fromkeys(campers_in_play(view)[place]["cards"])
        texts = [
            Text.assemble((f"{name}. ", "bold"), view["cards"][name]["rules"], style="dim")
            for name in held
            if name not in offered
        ]
        yield [line for text in texts for line in wrapped(text, width, 2)]
