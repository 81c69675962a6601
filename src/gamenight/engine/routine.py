"""Routine questions, which a table answers for the people who would rather not be asked them.

The answers are ordinary moves, and nothing marks them. So they are recognised in the same way after
a restart, or in a record that is resumed. `spared` is always the seats that are answered for.
"""

from collections.abc import Container, Sequence
from itertools import takewhile

from gamenight.engine.history import Step, can_undo, require_undo
from gamenight.engine.match import Match


def next_routine_move(match: Match, spared: Container[int]) -> tuple[int, str] | None:
    """A seat that is being asked a routine question, and its answer."""
    game = match.game
    for seat in match.waiting:
        move = game.wording.routine_answer(match.state, seat) if seat in spared else None
        if move is not None and match.seat(seat).legal_moves().place_of(move) >= 0:
            return seat, game.move_names[move]
    return None


def up_to_the_last_choice(match: Match, spared: Container[int]) -> Sequence[Step]:
    """The match's steps, without the routine answers at their end that could be undone."""
    count = len(match.steps)
    while is_a_routine_answer(match, match.steps[count - 1], spared):
        count -= 1
    return match.steps[:count]


def is_a_routine_answer(match: Match, step: Step, spared: Container[int]) -> bool:
    """Whether the step is an answer that was made for its seat, and that could be undone."""
    if step.seat not in spared or step.before is None:
        return False
    game = match.game
    return game.wording.routine_answer(step.before, step.seat) == game.move_numbers[step.move]


def can_undo_choice(match: Match, seat: int, spared: Container[int]) -> bool:
    """Whether the seat's last real choice can be undone, with the routine answers after it."""
    # Recognising a routine answer takes trials, which most seats can be spared.
    undoable = takewhile(lambda step: step.before is not None, reversed(match.steps))
    if all(step.seat != seat for step in undoable):
        return False
    return can_undo(up_to_the_last_choice(match, spared), seat)


def undo_choice(match: Match, seat: int, spared: Container[int]) -> None:
    """Go back to the seat's last real choice, or raise `IllegalMove` and change nothing."""
    steps = up_to_the_last_choice(match, spared)
    require_undo(steps, seat)
    while len(match.steps) >= len(steps):
        match.undo(match.steps[-1].seat)
