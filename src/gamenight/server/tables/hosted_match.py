"""What a table needs beyond a match: drafts, scenes, quick views, stopping and taking back."""

from collections.abc import Container, Mapping
from typing import NamedTuple, SupportsIndex

from gamenight.common.errors import IllegalMove
from gamenight.engine.bit_sets import members_of
from gamenight.engine.events import Event, Events
from gamenight.engine.history import Step
from gamenight.engine.match import Match
from gamenight.engine.record import Record, Result
from gamenight.engine.routine import can_undo_choice, is_a_routine_answer, undo_choice
from gamenight.engine.state import State
from gamenight.engine.view import (
    LogLine,
    RecentLog,
    SharedView,
    build_view,
    log_line,
    logged_events,
    scene_view,
)
from gamenight.engine.wording import waiting_for
from gamenight.game import Game

STOPPED = "The game was stopped, and has no winner."


class Scene(NamedTuple):
    """The table part of the way through a move."""

    state: State
    steps: list[Step]


class _WavingOff(NamedTuple):
    """The move that waves off a seat's question, in the position that a step led to."""

    step: Step
    seat: int
    move: int | None


class HostedMatch(Match[Game]):
    """A match at one of the server's tables. `draft_of` makes one."""

    scenes: list[Scene]  # of the moves made in this draft
    # The last scene is the table as it now stands, so it is only kept if more happens.
    latest_scene: Scene | None
    # Finding this can take many trials, and it is asked for by each page and again by the press.
    last_waving_off: _WavingOff | None
    # By its players. It is then over, though the rules would go on. The seating stores this.
    is_stopped = False

    @property
    def waiting(self) -> list[int]:
        return [] if self.is_stopped else super().waiting

    @property
    def over(self) -> bool:
        return self.is_stopped or super().over

    @property
    def result(self) -> Result | None:
        """A stopped match has no winner. Its scores rank nobody, and in some games mean nothing."""
        if not self.is_stopped:
            return super().result
        scores = [self.state.score(seat) for seat in range(self.game.players)]
        return Result(scores=scores, winners=[])

    def moves(self, seat: int) -> list[str]:
        return [] if self.is_stopped else super().moves(seat)

    def verdict(self, seat: int | None) -> str:
        return "" if self.is_stopped else super().verdict(seat)

    def play(self, seat: int, move: str | SupportsIndex) -> None:
        self._require_it_to_go_on()
        super().play(seat, move)

    def undo(self, seat: int) -> None:
        self._require_it_to_go_on()
        super().undo(seat)

    def _require_it_to_go_on(self) -> None:
        if self.is_stopped:
            raise IllegalMove("the game was stopped.")

    def record(self, seats: list[str] | None = None) -> Record:
        """The record of a stopped match is that of an unfinished one, so it can be carried on."""
        return super().record(seats).model_copy(update={"result": super().result})

    def recent_view(self, seat: int | None, log_lines: int) -> SharedView:
        """A view with only the end of its log."""
        return self.view_with(self.recent_log(seat, log_lines), seat)

    def recent_log(self, seat: int | None, log_lines: int) -> RecentLog:
        """The end of a seat's log, which can be kept and used again as the match goes on."""
        return RecentLog(self.game.wording, seat, log_lines)

    def view_with(
        self, log: RecentLog, seat: int | None, table: Mapping[str, object] | None = None
    ) -> SharedView:
        """A stopped match's view is not `over`, since a board would then draw the game's ending."""
        moves, lines = [] if seat is None else self.moves(seat), log.at(self.state, self.steps)
        view = build_view(self.game, self.state, self.steps, seat, moves, lines, table)
        view["can_undo"] = seat is not None and self.can_take_back(seat)
        if self.is_stopped:
            view["prompt"] = STOPPED
        return view

    def logged(self, seat: int | None, first_step: int = 0) -> list[tuple[int, Event]]:
        """The events in a seat's log, each with its step. Putting them into words is slower."""
        return logged_events(self.game.wording, self.state, self.steps, seat, None, first_step)

    def worded(self, events: list[tuple[int, Event]], seat: int | None) -> list[LogLine]:
        """Turn some of the events that `logged` gives into lines of the log."""
        return [log_line(self.game.wording, step, event, seat) for step, event in events]

    def after_secret_picks(self, view: SharedView, latest: Step) -> SharedView | None:
        """Bring an earlier view up to date, if only other seats' secret picks have come since.

        `latest` was the last step when that view was made. Returns None if more has happened.
        """
        seat, steps, waiting = view["seat"], self.steps[view["step"] :], self.waiting
        if not steps or steps[0] is not latest or self.is_stopped:
            return None
        if any(step.seat == seat or self.secret_pick(step.seat) is None for step in steps[1:]):
            return None
        return view | {
            "step": len(self.steps) - 1,
            "waiting": waiting,
            "prompt": view["prompt"] if seat in waiting else waiting_for(waiting),
            "can_undo": seat is not None and self.can_take_back(seat),
        }

    def scene_view(
        self,
        scene: Scene,
        seat: int | None,
        log: RecentLog,
        table: Mapping[str, object] | None = None,
    ) -> SharedView:
        lines = log.at(scene.state, scene.steps)
        return scene_view(self.game, scene.state, scene.steps, seat, lines, table)

    def period(self) -> str:
        """The name of the stretch of play for which a question stays waved off."""
        return self.game.wording.period(self.state)

    def waving_off(self, seat: int) -> str | None:
        """The move that declines the seat's question, if it is one that may be waved off."""
        if seat not in self.waiting:
            return None
        known = self.last_waving_off
        if known is None or known.step is not self.steps[-1] or known.seat != seat:
            move = self.game.wording.waving_off(self.state, seat)
            known = self.last_waving_off = _WavingOff(self.steps[-1], seat, move)
        return None if known.move is None else self.game.move_names[known.move]

    def can_take_back(self, seat: int, spared: Container[int] = ()) -> bool:
        if self.over:
            return False
        return can_undo_choice(self, seat, spared) or self.secret_pick(seat) is not None

    def take_back(self, seat: int, spared: Container[int] = ()) -> None:
        """Undo, or withdraw a secret pick from among those that others have made since.

        The routine answers that were made for the `spared` seats are undone too.
        """
        if self.over:
            raise IllegalMove("the game is over, and its record has shown every secret.")
        at = self.secret_pick(seat)
        if at is None:
            undo_choice(self, seat, spared)
            return
        later = self.steps[at + 1 :]
        self.go_back_to(at)
        for step in later:
            self.play(step.seat, step.move)

    def last_choice(self, seat: int, spared: Container[int]) -> int | None:
        """The number of the seat's last real choice, if nothing was revealed by it or since."""
        for at in reversed(range(len(self.steps))):
            step = self.steps[at]
            if step.before is None or self.over:
                break
            if step.seat == seat and not is_a_routine_answer(self, step, spared):
                return at
        return None

    def go_back_to(self, step: int) -> None:
        """Undo the step with this number and all after it, whoever made them."""
        while len(self.steps) > step:
            self.undo(self.steps[-1].seat)

    def secret_pick(self, seat: int) -> int | None:
        """The number of the seat's step, if it is one of several picks that are still secret."""
        moved_since: set[int] = set()
        for at in reversed(range(len(self.steps))):
            step = self.steps[at]
            if step.before is None or step.events:
                return None
            if step.seat == seat:
                picking = set(members_of(step.before.waiting()))
                return at if picking - {seat} and moved_since <= picking else None
            moved_since.add(step.seat)
        return None

    def _listen_to(self, state: State, seat: int, move: str) -> Events:
        """Collect a move's events, and copy the state at each scene."""
        events = Events(listening=True)
        heard = events.heard

        def watch(event: Event) -> None:
            if self.latest_scene:
                self.scenes.append(self.latest_scene)
            self.latest_scene = None
            if self.game.wording.is_a_scene(event):
                so_far = Step(seat, move, [], list(heard), None)
                self.latest_scene = Scene(state.copy(), [*self.steps, so_far])

        events.watcher = watch
        return events


def draft_of(match: Match[Game]) -> HostedMatch:
    """A copy of a match. Playing on leaves the original alone, so a failed save costs nothing."""
    # The chance is shared, since a draft that is dropped must not foretell the next one's draws.
    draft = match.copy_as(HostedMatch, match.chance)
    draft.scenes, draft.latest_scene = [], None
    draft.last_waving_off = match.last_waving_off if isinstance(match, HostedMatch) else None
    return draft
