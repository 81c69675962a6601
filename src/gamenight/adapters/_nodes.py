"""A game as OpenSpiel's tree, in which each draw or roll is a node of its own.

Our rules make a whole move in one go. So a move is tried on a copy of the state, with the outcomes
chosen so far. If it asks for one more, that request is the next chance node.
"""

from __future__ import annotations

from typing import NamedTuple, Self

from gamenight.engine.bit_sets import lowest_in
from gamenight.engine.chance import RandomChance, ShortChance, ShortOfOutcomes
from gamenight.engine.events import NO_SEAT, SILENCE, Event, Events
from gamenight.engine.history import Step
from gamenight.engine.match import Match
from gamenight.engine.pieces import Pile
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import Game
from gamenight.plugins.game_setup import Recipe, recipe_for


class Moved(NamedTuple):
    """The cause of a node that follows the set-up or a move, with the outcomes chosen so far."""

    seat: int
    move: int
    outcomes: tuple[int, ...] = ()


class Resampled(NamedTuple):
    """The cause of a node in which all that a seat cannot know was dealt afresh."""

    seat: int
    seed: int


class Node:
    """A position in the tree. It never changes, so the clones of an OpenSpiel state share it.

    At a chance node, `state` is still the one from before the move.
    """

    __slots__ = ("cause", "events", "game", "mover", "moves", "parent", "request", "seen", "state")

    def __init__(self, game: Game, parent: Node | None, cause: Moved | Resampled) -> None:
        self.game = game
        self.parent = parent  # never a chance node
        self.cause = cause
        self.state: State = game.unplayed if parent is None else parent.state
        self.events: list[Event] = []
        self.request: Pile | None = None  # at a chance node, the pile to draw from
        self.seen: dict[int, str] = {}  # a cache of each seat's line of its information state
        self.moves: int = 0 if parent is None else parent.moves
        self.mover = NO_SEAT  # it stays so at a chance node, at the end, and at the move limit
        if isinstance(cause, Moved):
            if parent is not None:  # the set-up is no move
                self.moves += 1
            self._try_move(cause)
        else:
            self.state = self.state.sample(cause.seat, RandomChance(cause.seed))
        if self.request is None:
            game.check_position(self.state)
            if (waiting := self.state.waiting()) and self.moves < game.longest_game:
                self.mover = lowest_in(waiting)

    def _try_move(self, moved: Moved) -> None:
        """Make the move, or else note the pile from which it needs one more outcome."""
        state, chance = self.state.copy(), ShortChance(moved.outcomes)
        state.events = events = Events(listening=True)
        try:
            if moved.seat == NO_SEAT:
                state.set_up(chance)
            else:
                state.apply(moved.seat, moved.move, chance)
        except ShortOfOutcomes:
            if not (chance.request and chance.request.size):
                raise IndexError("a draw from an empty pile") from None
            self.request = chance.request
        else:
            state.events = SILENCE
            self.state, self.events = state, events.heard

    def after(self, action: int) -> Node:
        """The node that follows a move, or at a chance node an outcome."""
        if self.request is None:
            return Node(self.game, self, Moved(self.mover, action))
        assert isinstance(self.cause, Moved)
        seat, move, outcomes = self.cause
        return Node(self.game, self.parent, Moved(seat, move, (*outcomes, action)))

    def resampled(self, seat: int, seed: int) -> Node:
        """A node that the seat cannot tell from this one. The same seat is to move."""
        node = Node(self.game, self, Resampled(seat, seed))
        node.mover = self.mover
        return node

    def path(self) -> list[Node]:
        """The nodes from the set-up to this one, without the chance nodes on the way."""
        nodes = [self]
        while nodes[-1].parent is not None:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """Compiled states do not pickle, so what led here is sent."""
        causes = [node.cause for node in self.path()]
        return _rebuilt, (recipe_for(self.game), causes, self.mover)


def first_node(game: Game) -> Node:
    """The root of the tree, which is the start of the set-up."""
    return Node(game, None, Moved(NO_SEAT, NO_MOVE))


def node_after(game: Game, steps: list[Step]) -> Node:
    """The node that the steps of a match lead to."""
    node = first_node(game)
    for step in steps:
        if step.seat != NO_SEAT:
            node = Node(game, node, Moved(step.seat, game.move_numbers[step.move]))
        for outcome in step.outcomes:
            assert node.request is not None
            node = node.after(node.request.names.index(outcome))
    return node


def seat_at(node: Node, with_log: bool) -> Seat:
    """The seat that is to move at a node.

    A resampled node never has a log, since the true one would give the true world away.
    """
    if with_log:
        causes = [each.cause for each in node.path()]
        made = [cause for cause in causes if isinstance(cause, Moved)]
        if len(made) == len(causes):
            outcomes = tuple(kind for each in made for kind in each.outcomes)
            match = Match(node.game, ShortChance(outcomes))
            for seat, move, _ in made[1:]:
                match.play(seat, move)
            return match.seat(node.mover)
    return Seat(MatchState(node.game, node.state), node.mover)


def _rebuilt(recipe: Recipe, causes: list[Moved | Resampled], mover: int) -> Node:
    """Unpickle a node, by playing again all that led to it."""
    game = recipe.shared_game()
    node = Node(game, None, causes[0])
    for cause in causes[1:]:
        node = Node(game, node, cause)
    node.mover = mover
    return node
