"""The ids by which a change is applied only once, however often it is sent.

A page gives each change an id, and sends the change again until it gets an answer.
"""

import base64
import hashlib
import secrets
from typing import NamedTuple, Self


class ChangeId(NamedTuple):
    """The id of one change. Any ids and codes that the change needs are derived from it.

    So a second attempt leads to the same new table, or shows the same link, as the first.
    """

    secret: bytes

    @classmethod
    def of(cls, token: str, sent: str | None) -> Self:
        """Combine the id that a page sent with its token. A request with no id gets a new one."""
        own = sent.encode() if sent else secrets.token_bytes()
        return cls(_digest(token.encode(), own))

    @property
    def receipt(self) -> str:
        """What the database stores with the change, to show that it was made."""
        return self._derived(b"receipt").hex()[:24]

    @property
    def new_id(self) -> str:
        """The id of the table or the pack that the change makes."""
        return self._derived(b"id").hex()[:24]

    @property
    def link_code(self) -> str:
        """The code of the one-time link that the change makes."""
        return base64.urlsafe_b64encode(self._derived(b"link")).decode().rstrip("=")

    def _derived(self, purpose: bytes) -> bytes:
        return _digest(self.secret, purpose)


def _digest(key: bytes, message: bytes) -> bytes:
    return hashlib.blake2b(message, key=key, digest_size=32).digest()
