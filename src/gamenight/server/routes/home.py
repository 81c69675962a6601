"""The home page: the games, the visitor's own tables, and the switch that lets phones join."""

import json
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Form, Query
from starlette.responses import HTMLResponse, Response

from gamenight.common.direction import isolated
from gamenight.common.text import counted, listed
from gamenight.engine.record import Result
from gamenight.plugins.games import find_game
from gamenight.server import limits, phones
from gamenight.server.errors import DamagedDatabase, Forbidden
from gamenight.server.pages import markup
from gamenight.server.pages.site_pages import games_to_offer, render_page
from gamenight.server.pages.warm_up import warm_up_home_page
from gamenight.server.paging import ListPage, fetched_page
from gamenight.server.rooms.room import Room
from gamenight.server.routes.visitor import TheVisitor
from gamenight.server.storage import capacity
from gamenight.server.storage.database import Database
from gamenight.server.storage.table_store import TableRow
from gamenight.server.tables.seating import Seating

router = APIRouter()
TableState = Literal["your turn", "waiting", "finished", "stopped", "damaged"]


class ListedTable(NamedTuple):
    """One line of the visitor's list of tables."""

    id: str
    game: str | None
    title: str
    names: list[str]
    state: TableState
    age: str
    is_host: bool
    outcome: str = ""  # who won a finished game, and the score


@router.get("/")
async def home(visitor: TheVisitor, number: Annotated[int, Query(alias="page")] = 1) -> Response:
    """The home page, with one page of the visitor's own tables."""
    await warm_up_home_page()
    database, stored = visitor.services.database, _StoredTables(ListPage([], 1, 1))
    rooms: dict[str, Room] = {}
    with suppress(DamagedDatabase):  # which the page tells of
        stored = await database.run(lambda db: _stored_tables(db, visitor.key, number))
    with suppress(DamagedDatabase):
        rooms = await visitor.services.rooms.rooms_of(visitor.key)
    games, faults = games_to_offer()
    page = render_page(
        "home.html",
        games=games,
        faults=faults,
        tables=[_listed(row, visitor.key, is_host) for row, is_host in stored.page.rows],
        rooms=rooms,
        page=stored.page,
        in_progress=stored.in_progress,
        is_nearly_full=stored.is_nearly_full,
        visitor=visitor,
        database_is_damaged=database.is_damaged,
    )
    return visitor.with_cookie(HTMLResponse(page))


class _StoredTables(NamedTuple):
    page: ListPage[tuple[TableRow, bool]]  # of the visitor's own, with whether they host each
    in_progress: int = 0
    is_nearly_full: bool = False  # the whole server


def _stored_tables(db: Database, key: str, number: int) -> _StoredTables:
    total, in_progress = db.tables.counts_for(key)
    page = fetched_page(total, number, limits.ROWS_ON_A_PAGE, partial(db.tables.tables_of, key))
    return _StoredTables(page, in_progress, capacity.is_nearly_full(db.tables.count()))


def _listed(row: TableRow, key: str, is_host: bool) -> ListedTable:
    try:
        kind, seating = find_game(row.game), Seating.model_validate_json(row.seating)
        waiting, age = set(json.loads(row.waiting)), markup.age(row.updated)
        has_a_result = not (waiting or seating.is_stopped)
        outcome = _outcome(row, seating, key, kind.cooperative) if has_a_result else ""
    except (ValueError, TypeError, OverflowError, IndexError):
        return ListedTable(row.id, None, "A table that cannot be read", [], "damaged", "", is_host)
    state: TableState = "waiting" if waiting else "finished"
    if seating.is_stopped:
        state, outcome = "stopped", "Stopped, with no winner."
    elif any(seat in waiting and not seating.places[seat].bot for seat in seating.seats_of(key)):
        state = "your turn"
    return ListedTable(row.id, kind.id, kind.title, seating.names(), state, age, is_host, outcome)


def _outcome(row: TableRow, seating: Seating, key: str, is_cooperative: bool) -> str:
    """How a game ended, such as `Ann won with 42 points. You had 37.`"""
    result, own = Result.model_validate_json(row.result), seating.seats_of(key)
    scores, winners = result.scores, result.winners
    if len(own) == 1 and seating.places[own[0]].has_resigned:
        return "You resigned."
    if is_cooperative or len(scores) == 1:
        return f"{'Won' if winners else 'Lost'}, with a score of {scores[0]}."
    if not winners:
        return "Nobody won."
    names = [isolated(name) for name in seating.names()]
    you = own[0] if len(own) == 1 else None  # a shared device is several people
    who = "You" if winners == [you] else listed(names[seat] for seat in winners)
    how = "won" if len(winners) == 1 else "shared the win"
    yours = "" if you is None or you in winners else f" You had {scores[you]}."
    return f"{who} {how} with {counted(scores[winners[0]], 'point')}.{yours}"


@router.post("/phones", status_code=HTTPStatus.NO_CONTENT)
async def let_phones_join(
    visitor: TheVisitor, on: Annotated[bool, Form()] = True, address: Annotated[str, Form()] = ""
) -> None:
    """Turn the Let phones join switch on or off."""
    if not visitor.is_at_the_computer:
        raise Forbidden("Only somebody at the server's computer can do that.")
    await phones.set_the_switch(visitor.services, visitor.network, on, address, visitor.change)
