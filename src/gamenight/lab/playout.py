"""Bots playing whole games at the speed of the core, with no log and no record."""

from math import lcm
from typing import TYPE_CHECKING, final

from mypy_extensions import i64, mypyc_attr

from gamenight.bots.builtin import BaseBot
from gamenight.engine.bit_sets import contains, lowest_in
from gamenight.engine.chance import RandomChance
from gamenight.engine.events import SILENCE, Events
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import State

if TYPE_CHECKING:
    from gamenight.game import Game


@final
class BotTally:
    """One bot's sums. They are whole numbers, so the order of adding them changes nothing."""

    def __init__(self) -> None:
        self.win_shares = 0
        self.score = 0
        self.score_squared = 0
        self.least_score = 0
        self.most_score = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Playout:
    """Plays numbered games. A game depends on the seeds and its number, and on no other game."""

    def __init__(self, game: "Game", bots: list[BaseBot], deal: RandomChance, rotate: bool) -> None:
        self._players: i64 = game.players
        self._move_limit: i64 = game.longest_game
        self._cooperative: bool = game.cooperative
        self._unplayed: State = game.unplayed
        self._shares_in_a_win: i64 = shares_in_a_win(game.players)
        self._match_state = MatchState(game, game.unplayed)
        self._seats = [Seat(self._match_state, seat) for seat in range(game.players)]
        self._bots = bots
        self._deal = deal
        self._rotate = rotate
        self.decisions: i64 = 0
        self.stopped: i64 = 0
        self.finished: i64 = 0
        self.tallies = [BotTally() for _ in bots]

    def play(self, first: i64, games: i64) -> None:
        """Play a run of games from the one numbered `first`, and add them to the tallies."""
        for number in range(first, first + games):
            state = self.play_one(number, SILENCE)
            if state.waiting():
                self.stopped += 1  # with no winner and no score
            else:
                self._count(state, self.first_bots_seat(number))

    def first_bots_seat(self, number: i64) -> i64:
        """The seat of the first bot in a game. The others follow it round the table."""
        return number % self._players if self._rotate else i64(0)

    def begin(self, number: i64) -> None:
        """Set the deal and the bots to the random numbers of one game."""
        self._deal.restart(number)
        for bot in self._bots:
            bot.begin(number)

    def play_one(self, number: i64, events: Events) -> State:
        """Play one game to its end or to the move limit, and return its last state."""
        self.begin(number)
        first_seat = self.first_bots_seat(number)
        state = self._unplayed.copy()
        state.events = events
        state.set_up(self._deal)
        self._match_state.state = state
        moves: i64 = 0
        waiting = state.waiting()
        while waiting and moves < self._move_limit:
            seat = lowest_in(waiting)
            move = self._bots[self._bot_in(seat, first_seat)].pick(self._seats[seat])
            state.apply(seat, move, self._deal)
            moves += 1
            waiting = state.waiting()
        self.decisions += moves
        return state

    def _bot_in(self, seat: i64, first_seat: i64) -> i64:
        """The number of the bot that is in a seat."""
        return seat - first_seat if seat >= first_seat else seat - first_seat + self._players

    def _count(self, state: State, first_seat: i64) -> None:
        """Add a finished game to each bot's tally."""
        winners = state.winners()
        share = self._share_of_each(winners)
        for seat in range(self._players):
            tally = self.tallies[self._bot_in(seat, first_seat)]
            if contains(winners, seat):
                tally.win_shares += int(share)
            score = int(state.score(seat))
            tally.score += score
            tally.score_squared += score * score
            if score < tally.least_score or self.finished == 0:
                tally.least_score = score
            if score > tally.most_score or self.finished == 0:
                tally.most_score = score
        self.finished += 1

    def _share_of_each(self, winners: i64) -> i64:
        """The shares that each winner gets. Rivals split a win, and a team all have it."""
        if self._cooperative or not winners:
            return self._shares_in_a_win
        sharers: i64 = 0
        for seat in range(self._players):
            if contains(winners, seat):
                sharers += 1
        return self._shares_in_a_win // sharers


def shares_in_a_win(players: int) -> int:
    """How many shares make one win. Any number of tied players can split them evenly."""
    return lcm(*range(1, players + 1))
