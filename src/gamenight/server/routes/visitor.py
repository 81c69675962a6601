"""`Visitor`, the browser that has sent a request."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from gamenight.server.change_ids import ChangeId
from gamenight.server.routes import authentication
from gamenight.server.routes.guards import client_of
from gamenight.server.services import Services
from gamenight.server.tokens import key_of
from gamenight.server.viewer import Viewer

_CHANGE_HEADER = "idempotency-key"


@dataclass
class Visitor(Viewer):
    """A browser and its request. Its one token, in a cookie, holds its seats at every table."""

    token: str
    change: ChangeId  # of this request
    services: Services

    @property
    def came_by_https(self) -> bool:
        return (self.network.public or "").startswith("https:") and not self.came_by_loopback

    def with_cookie(self, response: Response) -> Response:
        """Set the browser's cookie on a whole page, or renew it."""
        authentication.set_cookie(response, self.token, self.came_by_https)
        return response


def visitor_with(connection: HTTPConnection, token: str) -> Visitor:
    """The visitor who has sent a request with this token."""
    return Visitor(
        key=key_of(token),
        client=client_of(connection),
        origin=f"http://{connection.headers['host']}",
        network=connection.app.state.network,
        token=token,
        change=ChangeId.of(token, connection.headers.get(_CHANGE_HEADER)),
        services=connection.app.state.services,
    )


async def _visitor_of(connection: HTTPConnection) -> Visitor:
    return visitor_with(connection, authentication.cookie_token(connection))


TheVisitor = Annotated[Visitor, Depends(_visitor_of)]
