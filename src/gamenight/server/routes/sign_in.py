"""The door that the house password opens, for browsers and programs alike."""

from http import HTTPStatus
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gamenight.common.errors import GamenightError
from gamenight.server.errors import NotSignedIn
from gamenight.server.house_password import HousePassword
from gamenight.server.pages.site_pages import render_page
from gamenight.server.routes import authentication
from gamenight.server.routes.error_replies import close_the_socket, reply_for, wants_a_page
from gamenight.server.routes.guards import client_of, is_a_health_check
from gamenight.server.routes.visitor import visitor_with

router = APIRouter()

_SIGN_IN = "/sign-in"
_STATIC = Path(__file__).parents[1] / "static"
# The Content-Security-Policy keeps these out of the page that asks for the password.
_PARTS_OF_THE_PAGE = {
    f"{_SIGN_IN}/{name}": _STATIC / name for name in ("base.css", "icon.svg", "sign-in.js")
}
_FOR_A_PROGRAM = (
    f"This server needs its house password. Post it to {_SIGN_IN} as the form field `password`, "
    "and send back the cookie that you get."
)
_FOR_AN_OPEN_PAGE = "The house password has changed."


class Door:
    """The middleware that turns away whoever has no pass, before any route hears of them."""

    def __init__(self, app: ASGIApp, password: HousePassword) -> None:
        self._app = app
        self._password = password

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        if scope["type"] == "http" and scope["path"] in _PARTS_OF_THE_PAGE:
            await FileResponse(_PARTS_OF_THE_PAGE[scope["path"]])(scope, receive, send)
        elif self._lets_in(connection):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.accept"})  # or else a page cannot learn the reason
            await close_the_socket(send, reply_for(NotSignedIn(_FOR_AN_OPEN_PAGE)))
        else:
            await _reply_to_an_outsider(connection)(scope, receive, send)

    def _lets_in(self, connection: HTTPConnection) -> bool:
        return (
            self._password.admits(connection.cookies.get(authentication.PASS_COOKIE, ""))
            or (connection.get("method"), connection["path"]) == ("POST", _SIGN_IN)
            or is_a_health_check(connection)
        )


def _reply_to_an_outsider(connection: HTTPConnection) -> Response:
    # There is no redirect, so the address stays as it is, even a one-time link's code after its #.
    if wants_a_page(connection):
        return HTMLResponse(render_page("sign-in.html"), HTTPStatus.UNAUTHORIZED)
    return reply_for(NotSignedIn(_FOR_A_PROGRAM)).as_json()


@router.post(_SIGN_IN)
async def sign_in(request: Request, password: Annotated[str, Form()] = "") -> Response:
    response = Response(status_code=HTTPStatus.NO_CONTENT)
    house: HousePassword | None = request.app.state.password
    if house:
        if not password:
            raise GamenightError("Give the house password, as the form field `password`.")
        earned = house.pass_for(password, client_of(request))
        is_secure = visitor_with(request, token="").came_by_https
        authentication.set_cookie(response, earned, is_secure, authentication.PASS_COOKIE)
    return response


@router.get(_SIGN_IN)
async def confirm_signed_in(request: Request) -> Response:
    """Only somebody who is past the door gets this answer."""
    if wants_a_page(request):  # on a 204, a browser would go on showing the form
        return RedirectResponse("/", HTTPStatus.SEE_OTHER)
    return Response(status_code=HTTPStatus.NO_CONTENT)
