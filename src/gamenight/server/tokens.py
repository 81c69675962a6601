"""Making tokens, the secrets by which browsers and programs prove who they are.

The server stores only a token's digest, which is called its *key*. `routes/authentication.py`
reads the token from a request, and `tables/token_checks.py` checks its key against a seat.
"""

import hashlib
import re
import secrets

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_a_token(text: str) -> bool:
    """Whether the text has the shape of a token."""
    return _TOKEN.fullmatch(text) is not None


def key_of(token: str) -> str:
    """The digest that is stored in place of a token, or of a one-time link's code."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_table_id() -> str:
    """An id that nobody can guess, since a table's address is its invitation."""
    return secrets.token_hex(12)
