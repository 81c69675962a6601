"""What a shared table needs beyond a match: drafts, scenes, and changing a secret pick."""

from typing import NamedTuple

from gamenight.engine.errors import IllegalMove
from gamenight.engine.events import Event, Events
from gamenight.engine.match import Match, Step
from gamenight.engine.seat import Table
from gamenight.engine.state import State, seats_in
from gamenight.engine.view import View, build_view, log_line, logged, scene_view, waiting_for


class Scene(NamedTuple):
    """The table part of the way through a move."""

    state: State
    steps: list[Step]


class HostedMatch(Match):
    """A copy of a match. Playing on leaves the original alone, so a failed save costs nothing."""

    def __init__(self, original: Match) -> None:
        # Shared, unlike a copy's: a draft that is dropped must not foretell the next one's draws.
        self._chance = original._chance
        self._lineup = original._lineup
        self._sit_at(Table(original.game, original._table.state))
        self._table.steps = list(original._table.steps)
        self.scenes: list[Scene] = []

    @property
    def steps(self) -> list[Step]:
        return self._table.steps

    def glance(self, seat: int | None, log_lines: int) -> View:
        """A view with only the end of its log."""
        moves = [] if seat is None else self.moves(seat)
        view = build_view(self.game, self._table.state, self.steps, seat, moves, log_lines)
        return view | {"can_undo": seat is not None and self.can_take_back(seat)}

    def logged(self, seat: int | None, first_step: int = 0) -> list[tuple[int, Event]]:
        """The log before it is put into words, which is the slow part."""
        with self.game.blamed():
            return logged(self.game.wording, self._table.state, self.steps, seat, None, first_step)

    def worded(self, events: list[tuple[int, Event]], seat: int | None) -> list[View]:
        with self.game.blamed():
            return [log_line(self.game.wording, step, event, seat) for step, event in events]

    def after_secret_picks(self, view: View, latest: Step) -> View | None:
        """An earlier glance brought up to date, if only other seats' secret picks came since."""
        seat, steps, waiting = view["seat"], self.steps[view["step"] :], self.waiting
        if not steps or steps[0] is not latest:
            return None
        if any(step.seat == seat or self.secret_pick(step.seat) is None for step in steps[1:]):
            return None
        return view | {
            "step": len(self.steps) - 1,
            "waiting": waiting,
            "prompt": view["prompt"] if seat in waiting else waiting_for(waiting),
            "can_undo": seat is not None and self.can_take_back(seat),
        }

    def glance_at(self, scene: Scene, seat: int | None, log_lines: int) -> View:
        return scene_view(self.game, scene.state, scene.steps, seat, log_lines)

    def period(self) -> str:
        return self.game.wording.period(self._table.state)

    def waving_off(self, seat: int) -> str | None:
        """The move that declines the seat's question, if it is one that may be waved off."""
        if seat not in self.waiting:
            return None
        move = self.game.wording.waving_off(self._table.state, seat)
        return None if move is None else self.game.move_names[move]

    def can_take_back(self, seat: int) -> bool:
        return not self.over and (self._can_undo(seat) or self.secret_pick(seat) is not None)

    def take_back(self, seat: int) -> None:
        """Undo, or withdraw a secret pick from among those that others have made since."""
        if self.over:
            raise IllegalMove("the game is over, and its record has shown every secret.")
        at = self.secret_pick(seat)
        if at is None:
            self.undo(seat)
            return
        later = self.steps[at + 1 :]
        while len(self.steps) > at:
            self.undo(self.steps[-1].seat)
        for step in later:
            self.play(step.seat, step.move)

    def secret_pick(self, seat: int) -> int | None:
        """The seat's step, if it was one of several made at once and nothing has come of them."""
        since: set[int] = set()
        for at in reversed(range(len(self.steps))):
            step = self.steps[at]
            if step.before is None or step.events:
                return None
            if step.seat == seat:
                picking = set(seats_in(step.before.waiting()))
                return at if picking - {seat} and since <= picking else None
            since.add(step.seat)
        return None

    def _listen_to(self, state: State, seat: int, move: str) -> Events:
        events = Events(listening=True)
        heard = events.heard
        unfinished: list[Scene] = []

        def watch(event: Event) -> None:
            # The last scene of a move is the table as it ends, so each waits for a later event.
            self.scenes += unfinished
            unfinished.clear()
            if self.game.wording.is_a_scene(event):
                so_far = Step(seat, move, [], list(heard), None)
                unfinished.append(Scene(state.copy(), [*self.steps, so_far]))

        events.watcher = watch
        return events
