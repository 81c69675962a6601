"""The Dusk Till Dawn boards in print. Counts of players that have the same track share a board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamenight.common.text import counted, listed
from gamenight.games.drop_bears.pack.board import DIFFICULTIES, MOST_PLAYERS, DifficultyName, SetUp
from gamenight.games.drop_bears.pack.card_text import attack_dice_text
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.pack.words import FACE_NAMES
from gamenight.games.drop_bears.print.colours import GOLD, NIGHT, PAPER, RED_ZONE
from gamenight.games.drop_bears.rules.terms import is_campers_phase
from gamenight.hooks.printing import (
    Box,
    Face,
    Line,
    Mark,
    OwnPicture,
    Panel,
    Picture,
    Piece,
    Size,
    Words,
    title,
)
from gamenight.packs.components import Component

_BOARD = Size(180, 120)
_REAL_DICE = (4, 6, 8, 10, 12, 20)

_Track = tuple[tuple[int, int], ...]


class _Table(NamedTuple):
    """Who is playing, and the numbers of their night."""

    players: int
    companions: list[str]  # empty, if it is the same with any
    set_up: SetUp


def boards(pack: DropBearsPack) -> Iterator[Piece]:
    """A board for each difficulty and track."""
    levels = {level: tables for level in DIFFICULTIES if (tables := list(_tables(pack, level)))}
    for level, tables in levels.items():
        by_track: dict[_Track, list[_Table]] = {}
        for table in tables:
            by_track.setdefault(tuple(table.set_up.phases()), []).append(table)
        for track, sharing in by_track.items():
            about = [level.title()] if len(levels) > 1 else []
            about += [_who(sharing)] if len(sharing) < len(tables) else []
            which = f": {', '.join(about)}" if about else ""
            face = Face(NIGHT, tuple(_board(pack.board, f"Dusk Till Dawn{which}", track, sharing)))
            yield Piece(f"The Dusk Till Dawn board{which}", _BOARD, face, None)


def _tables(pack: DropBearsPack, level: DifficultyName) -> Iterator[_Table]:
    for players in range(1, MOST_PLAYERS + 1):
        set_ups = {name: pack.set_up(players, level, name) for name in pack.companions_for(players)}
        seen: list[SetUp] = []
        for set_up in set_ups.values():
            if set_up and set_up not in seen:
                seen.append(set_up)
                names = [name for name, own in set_ups.items() if name and own == set_up]
                yield _Table(players, names if len(names) < len(set_ups) else [], set_up)


def _who(tables: Sequence[_Table]) -> str:
    """Such as `2 or 3 players`, or `1 player with Bluey`."""
    solo = [name for table in tables for name in table.companions]
    counts = [table.players for table in tables if not table.companions]
    parts = [f"1 player with {listed(solo, 'or')}"] if solo else []
    if counts:
        parts.append(f"{listed(counts, 'or')} {'player' if counts == [1] else 'players'}")
    return ", or ".join(parts)


def _board(
    board: Component, heading: str, track: _Track, tables: Sequence[_Table]
) -> Iterator[Mark]:
    yield OwnPicture(
        board.image,
        Box(87, 3, 88, 11),
        "scenery",
        instead=(title(heading, Box(5, 4, 170, 10), 20, PAPER),),
        along=(title(heading, Box(5, 3.5, 80, 10.5), 20, PAPER),),
    )
    yield from _track(track)
    yield title("Death Toll: you lose above the number of players", Box(5, 73, 38, 10), 9, PAPER)
    boxes = [box for row in Box(5, 84, 38, 31).rows(2, 1.5) for box in row.columns(3, 1.5)]
    for toll, box in enumerate(boxes):
        yield Panel(box, PAPER)
        yield title(toll, box, 18, NIGHT)
    yield Panel(Box(46, 73, 129, 42), GOLD)
    lines = [Line(plain=board.wording)] if board.wording else []
    lines += [Line(f"{_who([table])}:", _numbers(table.set_up)) for table in tables]
    yield Words(tuple(lines), Box(48, 74, 125, 40), 12, NIGHT, "left")


def _numbers(set_up: SetUp) -> str:
    sentences = [f"you need {set_up.target} SP at dawn."]
    if change := set_up.bear_dice:
        how = "more, up to 4" if change > 0 else "fewer, down to 1"
        sentences.append(f"Each Bear has {attack_dice_text(abs(change))} {how}.")
    if set_up.escape_sp:
        sentences.append(f"An Escape costs {set_up.escape_sp} SP more.")
    faces = set_up.attack_die
    die = f"a D{len(faces)}" if len(faces) in _REAL_DICE else f"lots from 1 to {len(faces)}"
    results = (
        f"{FACE_NAMES[face]} on {_runs([n for n, each in enumerate(faces, 1) if each == face])}"
        for face in dict.fromkeys(faces)
    )
    return " ".join([*sentences, f"Attack die ({die}): {', '.join(results)}."])


def _runs(numbers: list[int]) -> str:
    """Rising numbers, with each unbroken run as a range: `1-3 or 5`."""
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    runs = zip(starts, ends, strict=True)
    return listed((f"{a}\N{EN DASH}{b}" if a < b else str(a) for a, b in runs), "or")


def _track(track: _Track) -> Iterator[Mark]:
    boxes = [box for row in Box(17, 15, 158, 56).rows(2, 2) for box in row.columns(8, 1.5)]
    yield title("Early", Box(3, 15, 13, 27), 12, PAPER)
    yield title("Late", Box(3, 44, 13, 27), 12, RED_ZONE)
    for phase, (box, (income, spawns)) in enumerate(zip(boxes, track, strict=True), 1):
        yield Panel(box, PAPER if is_campers_phase(phase) else RED_ZONE)
        yield title(phase, box._replace(height=7), 14, NIGHT)
        symbol, news = _what_happens(phase, income, spawns)
        yield Picture(symbol, Box.around(box.x + box.width / 2, box.y + 12, 10))
        lines = (Line(plain="Campers" if is_campers_phase(phase) else "Bears"), Line(news))
        yield Words(lines, box._replace(y=box.y + 17.3, height=9.5), 9, NIGHT)


def _what_happens(phase: int, income: int, spawns: int) -> tuple[str, str]:
    """The picture and the words on one phase's space of the board."""
    if income:
        return "sp", f"+{income} SP"
    if spawns:
        return "bear", f"+{counted(spawns, 'Bear')}"
    return "moon" if is_campers_phase(phase) else "claw", ""
