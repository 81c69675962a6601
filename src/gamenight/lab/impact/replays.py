"""Playing one deal again and again, with as much of its luck kept the same as can be.

With one stream of random numbers, the first extra roll would change every later card and tile. So
here each pile has a stream of its own, which is like shuffling it in advance. The dice and the
bots' tie-breaks start afresh at each stage of the game. Any one game is still dealt fairly.
"""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import lru_cache
from hashlib import blake2b

from gamenight.bots.registry import is_plugin_bot, make_bot
from gamenight.engine.bit_sets import lowest_in
from gamenight.engine.chance import Chance, RandomChance
from gamenight.engine.events import SILENCE, Events
from gamenight.engine.match import Match
from gamenight.engine.pieces import Pile
from gamenight.engine.record import record_text
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import State
from gamenight.game import Game
from gamenight.hooks.impact import Ranking, Usage
from gamenight.plugins.errors import BrokenBot


@lru_cache(maxsize=1024)  # every replay of a deal asks for the same ones
def _seed_from(*parts: object) -> int:
    """A seed that is the same in every process, and unrelated to that of any other parts."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest())


class PairedChance(Chance):
    """The luck of one deal. Each deck and each die has its own random numbers."""

    def __init__(self, seed: int, deal: int) -> None:
        self._seed = _seed_from(seed, deal)
        self._streams: dict[tuple[object, ...], RandomChance] = {}
        self.stage = -1  # the set-up

    def pick(self, pile: Pile) -> int:
        return self.stream("die", self.stage, pile.names[0]).pick(pile)

    def draw(self, pile: Pile) -> int:
        return self.stream("deck", pile.names[0]).draw(pile)

    def stream(self, *key: object) -> RandomChance:
        """The random numbers for one purpose, from wherever they were left."""
        stream = self._streams.get(key)
        if stream is None:
            stream = self._streams[key] = RandomChance(_seed_from(self._seed, key))
        return stream


class Replayer:
    """Has the same bots play numbered deals, with a pack or with any blanked form of it."""

    def __init__(self, ranking: Ranking, bots: Sequence[str], seed: int) -> None:
        self._ranking = ranking
        self._names = list(bots)
        self._bots = [make_bot(name, seed, number) for number, name in enumerate(bots)]
        self._seed = seed
        self._has_a_plugin = any(map(is_plugin_bot, bots))

    def play(self, game: Game, deal: int, usage: Usage | None = None) -> State:
        """Play to the end or to the move limit. If `usage` is given, it is filled in."""
        chance = PairedChance(self._seed, deal)
        events = SILENCE if usage is None else Events(listening=True)
        for bot in self._bots:
            bot.begin(deal)
        play = self._play_checked if self._has_a_plugin else self._play_unchecked
        state = play(game, chance, events, usage)
        if usage is not None:
            self._ranking.after_game(state, events.heard, usage)
        return state

    def _play_unchecked(
        self, game: Game, chance: PairedChance, events: Events, usage: Usage | None
    ) -> State:
        state = game.unplayed.copy()
        state.events = events
        state.set_up(chance)
        shared = MatchState(game, state)
        seats = [Seat(shared, seat) for seat in range(game.players)]
        for _ in range(game.longest_game):
            if not (waiting := state.waiting()):
                break
            seat = lowest_in(waiting)
            state.apply(seat, self._next_move(state, seats[seat], chance, usage), chance)
        return state

    def _play_checked(
        self, game: Game, chance: PairedChance, events: Events, usage: Usage | None
    ) -> State:
        """Another package's bot gets a whole `Match`, with its log, and a record if it fails."""
        match = Match(game, chance)
        try:
            with redirect_stdout(sys.stderr):  # what it prints must not spoil a command's JSON
                while not match.over and len(match.steps) <= game.longest_game:
                    seat = match.seat(match.waiting[0])
                    match.play(seat.index, self._next_move(match.state, seat, chance, usage))
        except BrokenBot as error:
            error.record = record_text(match.record(self._names))
            raise
        if usage is not None:
            events.heard += [event for step in match.steps for event in step.events]
        return match.state

    def _next_move(
        self, state: State, seat: Seat, chance: PairedChance, usage: Usage | None
    ) -> int:
        stage = self._ranking.stage(state)
        if stage != chance.stage:
            chance.stage = stage
            for number, bot in enumerate(self._bots):
                bot.use_chance(chance.stream("bot", stage, number))
        move = self._bots[seat.index].pick(seat)
        if usage is not None:
            self._ranking.before_move(state, seat.index, move, usage)
        return move
