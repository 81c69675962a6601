"""Moves, undos, and the questions that are not asked. Each function changes a draft of the table.

A seat's decisions are numbered, and each number takes one answer.
"""

from collections import Counter

from gamenight.common.errors import IllegalMove
from gamenight.engine.routine import next_routine_move
from gamenight.engine.whole_moves import withdraw_part
from gamenight.server import limits
from gamenight.server.errors import StateConflict
from gamenight.server.tables.position import Position
from gamenight.server.tables.token_checks import require_seat


def require_turn(position: Position, key: str, seat: int, decision: int) -> None:
    """Check that the token may answer for the seat, and that this is its current decision."""
    place = require_seat(position.seating, key, seat)
    if position.match.is_stopped:
        raise StateConflict("The game was stopped.")
    if place.has_resigned:
        raise StateConflict("You have resigned, so a bot has this seat.")
    if place.bot:
        raise StateConflict("A bot has this seat. The host can hand it back.")
    if decision != place.decision:
        raise StateConflict(
            f"The table has moved on: that was for decision {decision}, and this seat is at "
            f"{place.decision}. Nothing was changed."
        )


def play(draft: Position, seat: int, moves: list[str]) -> None:
    """Make one move, or the several that one click stands for. If one is illegal, none is made.

    The exception is a move that has drawn or shown something. It stands, since otherwise an illegal
    move after it would buy a free look and a new draw.
    """
    first = len(draft.match.steps)
    for move in moves:
        try:
            _play_one(draft, seat, move)
        except IllegalMove:
            can_be_undone = all(step.before is not None for step in draft.match.steps[first:])
            if can_be_undone:
                raise
            break
    answer_what_is_not_asked(draft)


def answer_what_is_not_asked(draft: Position) -> None:
    """Answer routine and waved-off questions, until somebody has a real choice."""
    while not is_at_the_move_limit(draft) and (unasked := _next_unasked_move(draft)):
        _play_one(draft, *unasked)


def can_take_back(position: Position, seat: int) -> bool:
    return position.match.can_take_back(seat, position.seating.spared())


def take_back(draft: Position, seat: int) -> None:
    """Go back to the seat's last real choice, or withdraw its secret pick."""
    match = draft.match
    # Whoever was asked because of the move is no longer asked that. Other secret picks go on.
    outdated = {seat} if match.secret_pick(seat) is not None else {seat, *match.waiting}
    made = match.moves_by_seat()
    match.take_back(seat, draft.seating.spared())
    _note_the_undoing(draft, seat, made, outdated)


def move_to_ask_back(position: Position, seat: int) -> int | None:
    """The step that the others could agree to take back. None if there is none, or Undo will do."""
    if position.seating.places[seat].bot or can_take_back(position, seat):
        return None
    return position.match.last_choice(seat, position.seating.spared())


def take_back_with_replies(draft: Position, seat: int, step: int) -> None:
    """Undo a seat's move together with all that followed it, secret picks and bots' moves too."""
    match = draft.match
    made, were_waiting = match.moves_by_seat(), match.waiting
    match.go_back_to(step)
    _note_the_undoing(draft, seat, made, {*were_waiting, *match.waiting})
    answer_what_is_not_asked(draft)


def _note_the_undoing(draft: Position, seat: int, made: Counter[int], outdated: set[int]) -> None:
    """Bring the seats up to date. `made` counts the moves that there were before."""
    places, undone = draft.seating.places, made - draft.match.moves_by_seat()
    for each in outdated | undone.keys():
        places[each].decision += 1
        places[each].set_move_count(places[each].moves - undone[each])
    places[seat].waved_off = None


def withdraw(draft: Position, seat: int, move: str, copies_after: int) -> None:
    """Take one part out of a move that the seat is still building."""
    place, before = draft.seating.places[seat], len(draft.match.steps)
    withdraw_part(draft.match, seat, move, copies_after)
    place.decision += 1
    place.set_move_count(place.moves + len(draft.match.steps) - before)


def wave_off(draft: Position, seat: int) -> None:
    """Say no to this optional question, and to all others like it for the rest of the period."""
    if draft.match.waving_off(seat) is None:
        raise StateConflict("This question cannot be waved off.")
    draft.seating.places[seat].waved_off = draft.match.period()
    answer_what_is_not_asked(draft)


def ask_again(draft: Position, key: str, seat: int) -> None:
    """Stop waving questions off."""
    require_seat(draft.seating, key, seat).waved_off = None


def stop(draft: Position) -> None:
    """End the game where it stands, with no winner."""
    for seat in draft.match.waiting:
        draft.seating.places[seat].decision += 1  # so that a bot which is thinking does not move
    draft.match.is_stopped = draft.seating.is_stopped = True


def is_at_the_move_limit(position: Position) -> bool:
    return len(position.match.steps) > limits.MOVES_AT_A_TABLE


def _play_one(draft: Position, seat: int, move: str) -> None:
    if is_at_the_move_limit(draft):
        limit = f"{limits.MOVES_AT_A_TABLE:,} moves"
        raise StateConflict(f"This table has reached the limit of {limit}.")
    draft.match.play(seat, move)
    place = draft.seating.places[seat]
    place.decision += 1
    place.set_move_count(place.moves + 1)


def _next_unasked_move(draft: Position) -> tuple[int, str] | None:
    match, seating = draft
    for seat in match.waiting:
        place = seating.places[seat]
        is_waving = place.waved_off == match.period() and not place.bot
        if is_waving and (move := match.waving_off(seat)):
            return seat, move
    return next_routine_move(match, seating.spared())
