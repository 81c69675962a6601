"""Checks on another package's game, so that a slip in it is found where it can still be named."""

from __future__ import annotations

import json

from gamenight.common.text import listed
from gamenight.engine.pieces import empty_row
from gamenight.engine.seat_sets import seats_in
from gamenight.engine.state import State
from gamenight.engine.view import SHARED_KEYS
from gamenight.game import Game
from gamenight.plugins.errors import BrokenGame, broken_game


def check_position(game: Game, state: State) -> None:
    """Ask now all that will be asked of it later. Call this where the game is blamed."""
    for seat in _seats(game, "waiting", state.waiting()):
        moves = empty_row()
        state.add_legal_moves(seat, moves)
        if not moves.size:
            raise _fault(game, f"seat {seat} is waiting, but has no legal move")
        if not all(0 <= move < game.move_count for move in moves.to_list()):
            raise _fault(game, f"seat {seat} has a legal move that name_moves did not name")
    if state.waiting():
        return
    winners = _seats(game, "winners", state.winners())
    if game.cooperative and 0 < len(winners) < game.players:
        raise _fault(game, "it is cooperative, so winners() must give every seat or none")
    if not all(isinstance(state.score(seat), int) for seat in range(game.players)):
        raise _fault(game, "score() must give an int")


def check_table(game: Game, state: State) -> None:
    table = game.wording.table(state, 0)
    json.dumps(table, allow_nan=False)
    if taken := sorted(table.keys() & SHARED_KEYS):
        raise _fault(game, f"table() must leave {listed(taken)} to the engine")


def _seats(game: Game, method: str, bits: object) -> list[int]:
    if not (isinstance(bits, int) and 0 <= bits < 1 << game.players):
        raise _fault(game, f"{method}() must give an int with a bit for each seat, 1 << seat")
    return seats_in(bits)


def _fault(game: Game, cause: str) -> BrokenGame:
    return broken_game(game.id, type(game).__module__, cause)
