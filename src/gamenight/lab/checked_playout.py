"""Playing games in which a plugin, a bot or a game from another package, takes part."""

import sys
from contextlib import redirect_stdout

from gamenight.bots.builtin import BaseBot
from gamenight.engine.chance import RandomChance
from gamenight.engine.events import SILENCE, Events
from gamenight.engine.match import Match
from gamenight.engine.record import record_text
from gamenight.engine.state import State
from gamenight.game import Game
from gamenight.lab.playout import Playout


class CheckedPlayout(Playout):
    """A playout that goes through `Match`, so every move is checked and a failure has a record."""

    def __init__(
        self, game: Game, bots: list[BaseBot], names: list[str], deal: RandomChance, rotate: bool
    ) -> None:
        super().__init__(game, bots, deal, rotate)
        self._game = game
        self._names = names
        self._unfinished: tuple[Match[Game], list[str]] | None = None  # with each seat's bot

    def play_one(self, number: int, events: Events) -> State:
        with redirect_stdout(sys.stderr):  # what the rules print must not spoil a command's JSON
            match = self._play_match(number)
        self.decisions += len(match.steps) - 1  # the first step is the set-up
        if events is not SILENCE:
            events.heard += [event for step in match.steps for event in step.events]
        return match.state

    def _play_match(self, number: int) -> Match[Game]:
        self.begin(number)
        first_seat = self.first_bots_seat(number)
        seated = [self._bot_in(seat, first_seat) for seat in range(self._game.players)]
        match = Match(self._game, self._deal)
        self._unfinished = match, [self._names[bot] for bot in seated]
        while not match.over and len(match.steps) <= self._game.longest_game:
            seat = match.waiting[0]
            match.play(seat, self._bots[seated[seat]].choose(match.seat(seat)))
        self._unfinished = None
        return match

    def unfinished_record(self) -> str:
        """The record of the game that an exception has interrupted, or "" if there is none."""
        if self._unfinished is None:
            return ""
        match, seats = self._unfinished
        return record_text(match.record(seats))
