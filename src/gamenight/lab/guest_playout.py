"""Whole games with somebody else's bot in them. It gets a log, and a fault leaves a record."""

from gamenight.bots.guests import BotFault
from gamenight.bots.registry import is_a_guest, make_bot
from gamenight.engine.chance import RandomChance
from gamenight.engine.events import SILENCE, Events
from gamenight.engine.game import Game
from gamenight.engine.match import Match
from gamenight.engine.record import record_text
from gamenight.engine.state import State
from gamenight.lab.playout import Playout


def playout_of(game: Game, names: list[str], seed: int, rotate: bool) -> Playout:
    bots = [make_bot(name, seed, number) for number, name in enumerate(names)]
    if not any(map(is_a_guest, names)):
        return Playout(game, bots, RandomChance(seed), rotate)
    playout = _GuestPlayout(game, bots, RandomChance(seed), rotate)
    playout.names = names
    return playout


class _GuestPlayout(Playout):
    names: list[str]

    def play_one(self, number: int, events: Events) -> State:
        self.begin(number)
        game, shift = self._table.game, self.first_bots_seat(number)
        seated = [self._bot_in(seat, shift) for seat in range(game.players)]
        match = Match(game, self._deal)
        steps = match._table.steps
        while not match.over and len(steps) <= game.longest_game:
            seat = match.waiting[0]
            try:
                match.play(seat, self._bots[seated[seat]].choose(match.seat(seat)))
            except BotFault as fault:
                fault.record = record_text(match._record([self.names[bot] for bot in seated]))
                raise
        self.decisions += len(steps) - 1
        if events is not SILENCE:
            events.heard += [event for step in steps for event in step.events]
        return match._table.state
