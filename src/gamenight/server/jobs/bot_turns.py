"""One turn of a bot at a table: it thinks, pauses for the people, and moves."""

import asyncio
import logging
from contextlib import suppress

from gamenight.plugins.errors import BrokenBot, BrokenGame
from gamenight.server.errors import RequestRefused
from gamenight.server.game_boundary import GameBoundary
from gamenight.server.jobs.bot_pool import BotPool
from gamenight.server.storage.fault_log import FaultLog
from gamenight.server.tables import moves
from gamenight.server.tables.bot_status import BotTurn, bots_to_move
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.seating import SECONDS_A_BEAT

_RETRY_SECONDS = 2
_log = logging.getLogger(__name__)


class _TurnIsOver(Exception):
    """While a bot thought, its seat was taken back or the move before was undone."""


class BotTurns:
    """Plays the bots' turns. Each table is handed `play`, and calls it when a bot is to move."""

    def __init__(self, pool: BotPool, fault_log: FaultLog) -> None:
        self._pool = pool
        self._fault_log = fault_log

    async def play(self, table: LiveTable, turn: BotTurn) -> None:
        """Make the bot's move, or else note at the table why it could not be made."""
        try:
            with GameBoundary(type(table.position.match.game)), suppress(_TurnIsOver):
                await self._think_and_move(table, turn)
        except (BrokenBot, BrokenGame) as fault:
            self._fault_log.report(table.id, fault, table.position.record_text())
            table.bot_status.give_up(table.position, turn, isinstance(fault, BrokenGame))
            table.notify()
        except Exception as error:  # such as a full disk, which may pass
            if not table.bot_status.delay:
                _log.warning("A bot could not move, and will try again: %r", error)
            cause = error if isinstance(error, RequestRefused) else "It will try again."
            table.bot_status.delay = f"A bot could not move. {cause}"
            table.notify()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _think_and_move(self, table: LiveTable, turn: BotTurn) -> None:
        history = table.position.match.history()
        move, _ = await asyncio.gather(
            self._pool.choose(table.id, turn.bot, table.recipe, history, turn.seat),
            asyncio.sleep(_pause_seconds(table)),
        )
        async with table.changing() as draft:
            place = draft.seating.places[turn.seat]
            if (place.bot, place.decision) != (turn.bot, turn.decision):
                raise _TurnIsOver
            moves.play(draft, turn.seat, [move])


def _pause_seconds(table: LiveTable) -> float:
    """How long people get to take in the last move. None is needed while a person also picks."""
    match, seating = table.position
    if len(bots_to_move(table.position)) < len(match.waiting):
        return 0
    return SECONDS_A_BEAT[seating.pace] * table.beats
