"""The hints that the people at one terminal may ask for."""

from gamenight.bots.hints import Hint, hint_for
from gamenight.common.errors import IllegalMove
from gamenight.engine.match import Match
from gamenight.engine.wording import player_number
from gamenight.game import Game
from gamenight.lab.background import BackgroundSolve
from gamenight.terminal.seat_flags import people_flag


class Hints:
    """Gives hints to the `allowed` seats, and solves the pack meanwhile if they would be better."""

    def __init__(self, match: Match[Game], seats: list[str], allowed: list[int]) -> None:
        self.allowed = allowed
        self._match = match
        self._seats = seats
        self._solving: BackgroundSolve | None = None

    def for_seat(self, seat: int) -> Hint:
        if seat not in self.allowed:
            flag = f"--hints {people_flag([*self.allowed, seat])}"
            fix = f"To turn them on, quit, and carry on with {flag}."
            raise IllegalMove(f"hints are off for {player_number(seat)}. {fix}")
        game = self._match.game
        has_tried = self._solving is not None and self._solving.has_ended()
        hint = hint_for(game, self._match.seat(seat), self._seats)
        if hint.wants_solving and has_tried:
            return hint.after_a_failed_solve()
        if hint.wants_solving:
            self._solving = self._solving or BackgroundSolve(game)
        return hint

    def stop(self) -> None:
        if self._solving:
            self._solving.stop()
