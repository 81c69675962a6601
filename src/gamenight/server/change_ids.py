"""A page gives each change an id, and sends it until it is answered. It is applied only once."""

import base64
import hashlib
import secrets
from typing import NamedTuple, Self

HEADER = "idempotency-key"


class AlreadyApplied(Exception):
    """The reply to the first attempt was lost. This one has changed nothing, and is no fault."""


class ChangeId(NamedTuple):
    """All that a change makes up comes from this, so each attempt is given the same."""

    secret: bytes

    @classmethod
    def of(cls, token: str, sent: str | None) -> Self:
        """A request with no id is a change of its own."""
        own = sent.encode() if sent else secrets.token_bytes()
        return cls(_digest(token.encode(), own))

    @property
    def receipt(self) -> str:
        return self._for(b"receipt").hex()[:24]

    @property
    def new_id(self) -> str:
        """For the table or the pack that it makes."""
        return self._for(b"id").hex()[:24]

    @property
    def link_code(self) -> str:
        return base64.urlsafe_b64encode(self._for(b"link")).decode().rstrip("=")

    def _for(self, purpose: bytes) -> bytes:
        return _digest(self.secret, purpose)


def _digest(key: bytes, message: bytes) -> bytes:
    return hashlib.blake2b(message, key=key, digest_size=32).digest()
