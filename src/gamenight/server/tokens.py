"""Unguessable words. The server keeps only a token's digest, which is called its key."""

import hashlib
import re
import secrets

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_a_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_table_id() -> str:
    """Knowing it is the invitation."""
    return secrets.token_hex(12)
