"""Which of a table's bots may move, and what the players are told when none can."""

from typing import NamedTuple

from gamenight.common.text import listed, quoted
from gamenight.server.errors import GameFailed
from gamenight.server.tables.moves import is_at_the_move_limit
from gamenight.server.tables.position import Position


class BotTurn(NamedTuple):
    """One decision that a bot has to make."""

    seat: int
    bot: str
    decision: int


class BotStatus:
    """What has gone wrong with one table's bots. It is kept in memory only."""

    def __init__(self) -> None:
        self.delay = ""  # why the bots are waiting to try again
        self._failed: set[BotTurn] = set()  # these are not tried again
        self._is_the_games_fault = False

    def next_turn(self, position: Position) -> BotTurn | None:
        """A turn that a bot should take now, if there is one."""
        if is_at_the_move_limit(position) or _bots_go_in_circles(position):
            return None
        return next((turn for turn in bots_to_move(position) if turn not in self._failed), None)

    def give_up(self, position: Position, turn: BotTurn, is_the_games_fault: bool) -> None:
        """Note that a turn has failed. It then waits for the host to change the seat."""
        self._is_the_games_fault = is_the_games_fault
        if turn in bots_to_move(position):
            self._failed.add(turn)

    def note_a_change(self, position: Position) -> None:
        """Forget whatever no longer holds up the table in its new position."""
        self.delay = ""
        self._failed.intersection_update(bots_to_move(position))

    def message(self, position: Position) -> str:
        """Why the bots are not moving, if they are not. It never quotes an exception's secrets."""
        if _bots_go_in_circles(position):
            return (
                "The bots were going round in circles, so they have stopped. "
                "Under Seats, the host can give a seat to a person or to another bot."
            )
        if not self._failed:
            return self.delay
        if self._is_the_games_fault:
            return str(GameFailed(position.match.game.id))
        names = listed(sorted({quoted(turn.bot) for turn in self._failed}))
        return (
            f"The bot {names} has failed, and the server's log says how. "
            "Under Seats, the host can choose another."
        )


def bots_to_move(position: Position) -> list[BotTurn]:
    match, seating = position
    waiting = ((seat, seating.places[seat]) for seat in match.waiting)
    return [BotTurn(seat, place.bot, place.decision) for seat, place in waiting if place.bot]


def _bots_go_in_circles(position: Position) -> bool:
    """Whether, with no person playing, the bots have made as many moves as a game can take."""
    match, seating = position
    if match.over or not all(place.bot for place in seating.places):
        return False
    latest = ((place.bot, place.spells[-1]) for place in seating.places if place.spells)
    return sum(spell.moves for bot, spell in latest if spell.by == bot) >= match.game.longest_game
