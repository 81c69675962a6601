"""The browser that a page is drawn for."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from gamenight.server.network import LOOPBACK_NAMES, ServerNetwork


@dataclass
class Viewer:
    """What a page may know of a browser: its key, and how it has reached the server."""

    key: str  # the digest of its token
    client: str  # its own address
    origin: str  # the server, as the browser's address bar has it
    network: ServerNetwork

    @property
    def came_by_loopback(self) -> bool:
        """Whether it calls the server by a name that works only on the same computer."""
        return urlsplit(self.origin).hostname in LOOPBACK_NAMES

    @property
    def is_at_the_computer(self) -> bool:
        """Whether it runs on the server's own computer. Behind a proxy that cannot be told."""
        return not self.network.public and self.client in LOOPBACK_NAMES and self.came_by_loopback

    @property
    def can_let_phones_join(self) -> bool:
        return self.is_at_the_computer and not self.network.shared

    def link_to(self, path: str) -> str:
        """A whole address for the path. It works on other devices too, if any address does."""
        if self.network.shared and (self.came_by_loopback or self.network.public):
            return self.network.shared + path
        return self.origin + path
