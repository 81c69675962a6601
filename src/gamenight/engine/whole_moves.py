"""A move as a player thinks of it, which can be several of the game's: "Run", and then its way."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gamenight.common.errors import IllegalMove
from gamenight.common.text import quoted
from gamenight.engine.bit_sets import contains
from gamenight.engine.chance import ShortChance, ShortOfOutcomes
from gamenight.engine.match import Match
from gamenight.engine.ruleset import Ruleset
from gamenight.engine.state import State

MOST_PARTS = 8


class MoveInWords(NamedTuple):
    """What a hint, a review or a replay says of a whole move."""

    heading: str
    label: str


def rest_of_the_move(
    game: Ruleset, state: State, seat: int, first: str, choose: Callable[[State], str | None]
) -> list[str]:
    """The moves that finish what a first one begins, as far as the next draw or roll.

    `choose` gives each of them from the position that it is made in, or None to stop.
    """
    moves = [first]
    while len(moves) < MOST_PARTS:
        after = _after(game, state, seat, moves[-1])
        if after is None or not contains(after.waiting(), seat):
            break
        if not game.wording.continues_the_move(state, after) or (move := choose(after)) is None:
            break
        state = after
        moves.append(move)
    return moves[1:]


def described(game: Ruleset, state: State, seat: int, moves: Sequence[str]) -> MoveInWords:
    """The words for a legal move, and for any that `rest_of_the_move` gave for it."""
    wording, parts = game.wording, [(state, game.move_numbers[moves[0]])]
    for previous, move in pairwise(moves):
        after = _after(game, parts[-1][0], seat, previous)
        assert after is not None
        parts.append((after, game.move_numbers[move]))
    heading = wording.heading(parts) or ", ".join(map(game.headline, moves))
    return MoveInWords(heading, " ".join(wording.label(at, seat, move) for at, move in parts))


def heading_of(game: Ruleset, state: State, seat: int, move: str) -> str:
    """One legal move in a few words."""
    return game.wording.heading([(state, game.move_numbers[move])]) or game.headline(move)


def parts_so_far(match: Match, seat: int) -> list[str]:
    """What the seat has put into a move that it is still building, such as a trade's cards."""
    parts: list[str] = []
    after = match.state
    for step in reversed(match.steps):
        if step.seat != seat or step.before is None or step.events:
            break
        if not match.game.wording.continues_the_move(step.before, after):
            break
        parts.insert(0, step.move)
        after = step.before
    return parts


def withdraw_part(match: Match, seat: int, move: str, copies_after: int = 0) -> None:
    """Take one of the `parts_so_far` out. Those after it stay, unless that makes them illegal.

    If several parts are alike, `copies_after` says how many of those come after the one meant.
    """
    parts = parts_so_far(match, seat)
    if not 0 <= copies_after < parts.count(move):
        raise IllegalMove(f"{quoted(move)} is no part of a move that you are still building.")
    later: list[str] = []
    match.undo(seat)
    while (last := parts.pop()) != move or later.count(move) < copies_after:
        later.insert(0, last)
        match.undo(seat)
    for part in later:
        if part in match.moves(seat):
            match.play(seat, part)


def _after(game: Ruleset, state: State, seat: int, move: str) -> State | None:
    """The position after a move, unless that depends on a draw or a roll."""
    after = state.copy()
    try:
        after.apply(seat, game.move_numbers[move], ShortChance(()))
    except ShortOfOutcomes:
        return None
    return after
