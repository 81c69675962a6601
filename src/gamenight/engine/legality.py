"""Reading the seat and the move that a caller gives, and saying why a move is refused."""

from operator import index
from typing import SupportsIndex

from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, one_of, quoted, unknown
from gamenight.engine.bit_sets import members_of
from gamenight.engine.ruleset import Ruleset
from gamenight.engine.state import State

_MOST_LISTED = 5  # a longer list of legal moves would bury the reason
_WHOLE_NUMBER = (int, SupportsIndex)  # the first is far quicker to check


def seat_number(game: Ruleset, seat: object, error: type[GamenightError] = GamenightError) -> int:
    """A seat as a plain `int`. Raises `error` if the game has no such seat."""
    if isinstance(seat, _WHOLE_NUMBER) and 0 <= index(seat) < game.players:
        return index(seat)
    seats = listed(range(game.players), "or")
    raise error(f"there is no seat {quoted(seat)} in this match. Use {seats}.")


def move_number(game: Ruleset, move: object) -> int | None:
    """The number of a move that is given by name or number; None if the game has no such move."""
    if isinstance(move, str):
        return game.move_numbers.get(move)
    if isinstance(move, bool):
        return None
    try:
        number = index(move)  # type: ignore[arg-type]
    except TypeError:
        return None
    return number if 0 <= number < len(game.move_names) else None


def why_illegal(game: Ruleset, state: State, seat: int, move: object, legal: list[str]) -> str:
    """Why a seat may not make a move, and what it can do instead."""
    number = move_number(game, move)
    name = move if number is None else game.move_names[number]
    if not state.waiting():
        return f"{quoted(name)} cannot be played: the game is over."
    if not legal:
        waiting = listed(f"seat {other}" for other in members_of(state.waiting()))
        return f"seat {seat} has no move to make: the game is waiting for {waiting}."
    if number is None and isinstance(move, str):
        return unknown("move", move, legal)
    if number is None:
        numbers = f"its number, from 0 to {game.move_count - 1}"
        return f"unknown move {quoted(move)}. Use a move's name, or {numbers}."
    reason = game.wording.why_not(state, seat, number)
    others = one_of(legal) if len(legal) <= _MOST_LISTED else f"one of the {len(legal)} on offer"
    return f"{quoted(name)} cannot be played: {reason}. Use {others}."
