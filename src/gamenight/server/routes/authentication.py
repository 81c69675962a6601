"""Reading a request's token: from a browser's cookie, or from a program's header.

Whether that token holds a seat is checked in `tables/token_checks.py`.
"""

from typing import Annotated

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection
from starlette.responses import Response

from gamenight.server.errors import Forbidden, MissingToken
from gamenight.server.tokens import is_a_token, key_of, new_token

COOKIE = "gamenight"
PASS_COOKIE = "gamenight-pass"  # which shows that the house password was given
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def cookie_token(connection: HTTPConnection) -> str:
    """The browser's token. A browser with none is given a new one, unless it is posting."""
    token = connection.cookies.get(COOKIE, "")
    if is_a_token(token):
        return token
    if connection.get("method") == "POST":
        raise Forbidden(
            "Gamenight needs its cookie to know your seats. Allow it, and reload the page."
        )
    return new_token()


def set_cookie(response: Response, token: str, is_secure: bool, name: str = COOKIE) -> None:
    response.set_cookie(name, token, _COOKIE_SECONDS, httponly=True, secure=is_secure)


async def _bearer_key(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str:
    if bearer is None:
        raise MissingToken("Send your token as `Authorization: Bearer TOKEN`.")
    return key_of(bearer.credentials)


# A parameter of this type is handed the key of the request's `Authorization: Bearer` token.
BearerKey = Annotated[str, Depends(_bearer_key)]
