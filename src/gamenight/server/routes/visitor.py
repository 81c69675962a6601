"""Who is asking, and what each route is handed."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from gamenight.server.change_ids import HEADER, ChangeId
from gamenight.server.limits import Refusal
from gamenight.server.network import LOOPBACK_NAMES
from gamenight.server.pages.game_pages import prepare
from gamenight.server.routes.guards import client_of
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.registry import Tables
from gamenight.server.tokens import is_a_token, key_of, new_token
from gamenight.server.viewer import Viewer

COOKIE = "gamenight"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


@dataclass
class Visitor(Viewer):
    """A browser. Its one token, in a cookie, holds its seats at every table."""

    token: str
    house: Tables
    change: ChangeId  # of this request

    def remember(self, response: Response) -> Response:
        is_secure = (self.network.public or "").startswith("https:") and (
            urlsplit(self.origin).hostname not in LOOPBACK_NAMES
        )
        response.set_cookie(COOKIE, self.token, _COOKIE_SECONDS, httponly=True, secure=is_secure)
        return response


async def visitor_of(connection: HTTPConnection) -> Visitor:
    token = connection.cookies.get(COOKIE, "")
    if not is_a_token(token):
        if connection.get("method") == "POST":
            reason = "Gamenight needs its cookie to know your seats. Allow it, and reload the page."
            raise Refusal(HTTPStatus.FORBIDDEN, reason)
        token = new_token()
    return visitor_with(connection, token)


def visitor_with(connection: HTTPConnection, token: str) -> Visitor:
    state, origin = connection.app.state, f"http://{connection.headers['host']}"
    client, change = client_of(connection), ChangeId.of(token, connection.headers.get(HEADER))
    return Visitor(key_of(token), client, origin, state.network, token, state.house, change)


async def house_of(connection: HTTPConnection) -> Tables:
    house: Tables = connection.app.state.house
    return house


async def table_at(connection: HTTPConnection, table_id: str) -> LiveTable:
    return await (await house_of(connection)).find(table_id)


TheTableAsData = Annotated[LiveTable, Depends(table_at)]


async def drawable_table(table: TheTableAsData) -> LiveTable:
    await prepare(type(table.position.match.game))
    return table


TheVisitor = Annotated[Visitor, Depends(visitor_of)]
TheHouse = Annotated[Tables, Depends(house_of)]
TheTable = Annotated[LiveTable, Depends(drawable_table)]
