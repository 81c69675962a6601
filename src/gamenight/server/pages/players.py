"""What the list of players beside a board says of each seat."""

from collections import Counter
from typing import NamedTuple

from gamenight.common.direction import isolated
from gamenight.common.text import counted, listed
from gamenight.engine.lineup import PERSON
from gamenight.engine.view import SharedView
from gamenight.hooks.board import Look
from gamenight.server.tables.seating import Seating

_MOST_WHOLE_NAMES = 4  # how many times a small phone's bar has room for "Player 1"


class PlayerBadge(NamedTuple):
    """One seat in the list."""

    seat: int
    name: str
    short_name: str  # for a narrow badge, if there is one
    note: str  # such as `you` or `open seat`
    is_a_bot: bool
    standing: str  # such as the score so far
    is_awaited: bool
    has_won: bool
    is_open: bool


class _Label(NamedTuple):
    """What a badge says that does not come from the game."""

    name: str
    short_name: str
    note: str
    is_a_bot: bool
    is_open: bool


class SeatLabels:
    """What is said of each seat. For a finished game that is who played, and not who has it now."""

    def __init__(self, seating: Seating, is_finished: bool) -> None:
        self._seating = seating
        self._is_finished = is_finished or seating.is_stopped
        self._names = seating.names()
        self._to_others = [self._label(seat, []) for seat in range(len(self._names))]

    def badges(self, look: Look, view: SharedView, held: list[int]) -> tuple[PlayerBadge, ...]:
        """A badge for each seat. `held` are the viewer's own seats."""
        winners = view["result"]["winners"] if view["result"] else []
        awaited = [] if self._seating.is_stopped else view["waiting"]
        labels = self._to_others.copy()
        for seat in held:
            labels[seat] = self._label(seat, held)
        return tuple(
            PlayerBadge(
                seat,
                name,
                short_name,
                note,
                is_a_bot,
                look.standing(view, seat),
                seat in awaited,
                seat in winners,
                is_open,
            )
            for seat, (name, short_name, note, is_a_bot, is_open) in enumerate(labels)
        )

    def _label(self, seat: int, held: list[int]) -> _Label:
        seating, is_finished = self._seating, self._is_finished
        return _Label(
            self._names[seat],
            _short_name(seating, seat, held),
            _note(seating, seat, seat in held, is_finished),
            bool(seating.own_bot(seat) if is_finished else seating.places[seat].bot),
            not is_finished and seating.is_open(seat),
        )


def _short_name(seating: Seating, seat: int, held: list[int]) -> str:
    """Unnamed seats differ only in their last character, which a narrow badge would cut off."""
    if held == [seat]:
        return "You"
    if seating.places[seat].name:
        return ""
    if seating.own_bot(seat):
        return f"Bot {seat + 1}"
    return f"P{seat + 1}" if len(seating.places) > _MOST_WHOLE_NAMES else ""


def _note(seating: Seating, seat: int, is_held: bool, is_finished: bool) -> str:
    place = seating.places[seat]
    if place.has_resigned:
        return "resigned"
    if is_finished and (others := moves_by_others(seating, seat)):
        return others
    if place.bot:
        is_covering = bool(place.name) or seating.is_taken(seat)
        return "a bot is playing" if is_covering and not is_finished else ""
    if place.is_vacated and not place.holders:
        return "has left"
    notes = []
    if is_held:
        notes.append("you")
    elif seating.is_open(seat):
        notes.append("open seat")
    if place.let_in_by:
        notes.append("new device")
    if place.hints:
        notes.append("has hints")
    return ", ".join(notes)


def moves_by_others(seating: Seating, seat: int) -> str:
    """Who made a seat's moves besides its own player, as in `a bot made 3 moves of 20`."""
    place, others = seating.places[seat], Counter[str]()
    is_named_for_a_bot = bool(seating.own_bot(seat)) and not place.name
    for spell in place.spells:
        if spell.by == PERSON and (spell.name or is_named_for_a_bot):
            others[isolated(spell.name or "a person")] += spell.moves
        elif spell.by not in (PERSON, None) and not is_named_for_a_bot:
            others["a bot"] += spell.moves
    if not others:
        return ""
    made = listed(f"{who} made {counted(moves, 'move')}" for who, moves in others.items())
    return f"{made} of {place.moves}"
