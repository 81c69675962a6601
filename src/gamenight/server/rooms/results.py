"""Copying a finished game's result from its table into its room."""

import json
from contextlib import suppress

from gamenight.engine.record import Result
from gamenight.server.rooms.room import Placing, Room, RoomGame
from gamenight.server.storage.table_store import TableRow
from gamenight.server.tables.seating import Seating


def with_news(games: list[RoomGame], rows: list[TableRow]) -> list[RoomGame]:
    """The games, as these stored rows of their tables tell them."""
    by_id = {row.id: row for row in rows}
    return [_as_told(game, by_id[game.table]) if game.table in by_id else game for game in games]


def _as_told(game: RoomGame, row: TableRow) -> RoomGame:
    """A missing or damaged row tells nothing."""
    with suppress(ValueError, TypeError, IndexError):
        seating = Seating.model_validate_json(row.seating)
        seated = [*game.seated, *(place.person for place in seating.places if place.person)]
        news: dict[str, object] = {"seated": list(dict.fromkeys(seated))}
        if json.loads(row.result):
            result = Result.model_validate_json(row.result)
            placings = [] if seating.is_stopped else _placings(seating, result)
            news |= {"ended": float(row.updated), "placings": placings}
        return game.model_copy(update=news)
    return game


def _placings(seating: Seating, result: Result) -> list[Placing]:
    names = seating.names()
    return [
        Placing(
            person=place.person,
            name=names[seat],
            score=result.scores[seat],
            has_won=seat in result.winners,
            was_covered=bool(place.person and place.bot),
            has_resigned=place.has_resigned,
        )
        for seat, place in enumerate(seating.places)
    ]


def unfinished(room: Room) -> list[str]:
    """The tables whose results the room has yet to learn."""
    return [game.table for game in room.games if game.ended is None]
