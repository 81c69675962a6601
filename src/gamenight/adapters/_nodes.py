"""A game as a tree in which each draw is a node of its own. Nodes never change, so clones share.

The rules make a move in one go. So the move is tried on a copy with the outcomes so far, and if it
asks for one more, that request is the next node.
"""

from __future__ import annotations

from typing import NamedTuple, Self

from gamenight.engine.chance import RandomChance, ShortChance, ShortOfOutcomes
from gamenight.engine.events import NO_SEAT, SILENCE, Event, Events
from gamenight.engine.history import Step
from gamenight.engine.match import Match
from gamenight.engine.pieces import Pile
from gamenight.engine.seat import MatchState
from gamenight.engine.seat_sets import first_in
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import Game
from gamenight.plugins.errors import catch_plugin_errors
from gamenight.plugins.game_setup import Recipe, recipe_for


class Moved(NamedTuple):
    """The set-up or a move, with its outcomes so far."""

    seat: int
    move: int
    outcomes: tuple[int, ...] = ()


class Resampled(NamedTuple):
    seat: int
    seed: int


class Node:
    """At a chance node, `state` is still that from before the move."""

    __slots__ = ("cause", "events", "game", "mover", "moves", "parent", "request", "seen", "state")

    def __init__(self, game: Game, parent: Node | None, cause: Moved | Resampled) -> None:
        self.game = game
        self.parent = parent  # never a chance node
        self.cause = cause
        self.state: State = game.unplayed if parent is None else parent.state
        self.events: list[Event] = []
        self.request: Pile | None = None
        self.seen: dict[int, str] = {}  # for each seat, once asked: what this node told it
        self.moves: int = 0 if parent is None else parent.moves + isinstance(cause, Moved)
        self.mover = NO_SEAT  # at a chance node, at the end, and at the move limit
        with catch_plugin_errors(game):
            if isinstance(cause, Moved):
                self._try(cause)
            else:
                self.state = self.state.sample(cause.seat, RandomChance(cause.seed))
            if self.request is None:
                game.check_position(self.state)
                if (waiting := self.state.waiting()) and self.moves < game.longest_game:
                    self.mover = first_in(waiting)

    def _try(self, moved: Moved) -> None:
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
        if self.request is None:
            return Node(self.game, self, Moved(self.mover, action))
        assert isinstance(self.cause, Moved)
        seat, move, outcomes = self.cause
        return Node(self.game, self.parent, Moved(seat, move, (*outcomes, action)))

    def resampled(self, seat: int, seed: int) -> Node:
        """The same seat is to move."""
        node = Node(self.game, self, Resampled(seat, seed))
        node.mover = self.mover
        return node

    def line(self) -> list[Node]:
        """From the set-up to here."""
        nodes = [self]
        while nodes[-1].parent is not None:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """Compiled states do not pickle, so what led here is sent."""
        causes = [node.cause for node in self.line()]
        return _rebuilt, (recipe_for(self.game), causes, self.mover)


def first_node(game: Game) -> Node:
    return Node(game, None, Moved(NO_SEAT, NO_MOVE))


def node_after(game: Game, steps: list[Step]) -> Node:
    node = first_node(game)
    for step in steps:
        if step.seat != NO_SEAT:
            node = Node(game, node, Moved(step.seat, game.move_numbers[step.move]))
        for outcome in step.outcomes:
            assert node.request is not None
            node = node.after(node.request.names.index(outcome))
    return node


def table_at(node: Node) -> MatchState:
    """With the steps that led here, unless it was resampled: the true ones would tell too much."""
    causes = [each.cause for each in node.line()]
    made = [cause for cause in causes if isinstance(cause, Moved)]
    if len(made) < len(causes):
        return MatchState(node.game, node.state)
    match = Match(node.game, ShortChance(tuple(kind for each in made for kind in each.outcomes)))
    for seat, move, _ in made[1:]:
        match.play(seat, move)
    return match._match_state


def _rebuilt(recipe: Recipe, causes: list[Moved | Resampled], mover: int) -> Node:
    game = recipe.shared_game()
    node = Node(game, None, causes[0])
    for cause in causes[1:]:
        node = Node(game, node, cause)
    node.mover = mover
    return node
