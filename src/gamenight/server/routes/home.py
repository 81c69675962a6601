"""The home page: the games, the visitor's own tables, and the switch that lets phones join."""

import json
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Form, Query
from starlette.responses import HTMLResponse, Response

from gamenight.plugins.games import find_game
from gamenight.server import limits, phones
from gamenight.server.errors import DamagedDatabase, Forbidden
from gamenight.server.pages import markup
from gamenight.server.pages.site_pages import games_to_offer, render_page
from gamenight.server.pages.warm_up import warm_up_home_page
from gamenight.server.paging import paged
from gamenight.server.routes.visitor import TheVisitor
from gamenight.server.storage.table_store import TableRow
from gamenight.server.tables.seating import Seating

router = APIRouter()
TableState = Literal["your turn", "waiting", "finished", "damaged"]


class ListedTable(NamedTuple):
    """One line of the visitor's list of tables."""

    id: str
    game: str | None
    title: str
    names: list[str]
    state: TableState
    age: str
    is_host: bool


@router.get("/")
async def home(visitor: TheVisitor, number: Annotated[int, Query(alias="page")] = 1) -> Response:
    """The home page, with one page of the visitor's own tables."""
    await warm_up_home_page()
    database, rows = visitor.services.database, []
    with suppress(DamagedDatabase):  # which the page tells of
        rows = await database.run(lambda db: db.tables.tables_of(visitor.key))
    rows.sort(key=lambda each: _order(each[0]))
    shown = paged(rows, number, limits.ROWS_ON_A_PAGE)
    games, faults = games_to_offer()
    page = render_page(
        "home.html",
        games=games,
        faults=faults,
        tables=[_listed(row, visitor.key, is_host) for row, is_host in shown.rows],
        page=shown,
        in_progress=sum(row.is_in_progress for row, _ in rows),
        visitor=visitor,
        database_is_damaged=database.is_damaged,
    )
    return visitor.with_cookie(HTMLResponse(page))


def _order(row: TableRow) -> tuple[bool, float]:
    """The sort key that puts games in progress first, and then the latest first."""
    updated = row.updated if isinstance(row.updated, float) else 0  # the row may be damaged
    return not row.is_in_progress, -updated


def _listed(row: TableRow, key: str, is_host: bool) -> ListedTable:
    try:
        kind, seating = find_game(row.game), Seating.model_validate_json(row.seating)
        waiting, age = set(json.loads(row.waiting)), markup.age(row.updated)
    except (ValueError, TypeError, OverflowError):
        return ListedTable(row.id, None, "A table that cannot be read", [], "damaged", "", is_host)
    state: TableState = "waiting" if waiting else "finished"
    if any(seat in waiting and not seating.places[seat].bot for seat in seating.seats_of(key)):
        state = "your turn"
    return ListedTable(row.id, kind.id, kind.title, seating.names(), state, age, is_host)


@router.post("/phones", status_code=HTTPStatus.NO_CONTENT)
async def let_phones_join(
    visitor: TheVisitor, on: Annotated[bool, Form()] = True, address: Annotated[str, Form()] = ""
) -> None:
    """Turn the Let phones join switch on or off."""
    if not visitor.is_at_the_computer:
        raise Forbidden("Only somebody at the server's computer can do that.")
    await phones.set_the_switch(visitor.services, visitor.network, on, address, visitor.change)
