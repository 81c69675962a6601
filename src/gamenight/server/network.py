"""By which names and addresses the server is known, and whether phones may join."""

import socket
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import idna
import ifaddr

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted
from gamenight.server.limits import Refusal
from gamenight.server.listening import Server, listen, origin_of

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
_EVERYWHERE = ("0.0.0.0", "::")
# Home routers mostly use the first. The last is often a container's or a VPN's.
_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_NOBODY = ("192.0.2.1", 9)  # reserved for examples, so only the default route leads there


def home_addresses() -> list[str]:
    """This computer's addresses on home networks, the likeliest first."""
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [address for address in own if isinstance(address, str)]
    at_home = [a for home in _HOME_NETWORKS for a in addresses if ip_address(a) in home]
    routed = default_routes_address()
    return sorted(dict.fromkeys(at_home), key=lambda address: address != routed)


def default_routes_address() -> str | None:
    """Connecting a UDP socket only looks up the route. Nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOBODY)
        return str(probe.getsockname()[0])
    return None


def plain_address(address: str) -> str:
    """A listener for both kinds of address writes an IPv4 one as `::ffff:10.0.0.23`."""
    return address.removeprefix("::ffff:") if "." in address else address


def public_origin(url: str) -> str:
    """As a browser writes it, which is in ASCII."""
    try:
        parts = urlsplit(url.strip())
        usual = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            name = parts.hostname
            if not name.isascii():
                name = idna.encode(name, uts46=True).decode()
            port = "" if parts.port in (None, usual) else f":{parts.port}"
            return f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{port}"
    except (ValueError, KeyError):
        pass
    raise GamenightError(
        f"--public-url: {quoted(url)} will not do. Give a scheme and a name with no path, as in "
        "https://games.example.org"
    )


class ServerNetwork:
    server: Server  # which is made after this, since its app needs this

    def __init__(self, host: str, port: int, public: str | None) -> None:
        self._port = port
        self.public = public
        self.own = origin_of(
            "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host, port
        )
        self.names = LOOPBACK_NAMES | {host.lower(), urlsplit(public or self.own).hostname or ""}
        self.has_a_switch = not public and host in LOOPBACK_NAMES  # for letting phones join
        self.is_everywhere = not public and host in _EVERYWHERE
        self.lets_phones_join = False
        self.preferred = ""  # the address that somebody chose
        self.choices: list[str] = []
        self.address: str | None = None  # the one of those that is in use
        self._otherwise = public
        if not public and not self.has_a_switch:
            self._otherwise = origin_of(socket.gethostname() if self.is_everywhere else host, port)
        if host in _EVERYWHERE:
            self.names |= {socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"}

    @property
    def shared(self) -> str | None:
        """What invitations carry; None while only this computer can reach the server."""
        return origin_of(self.address, self._port) if self.address else self._otherwise

    @property
    def wants_an_address(self) -> bool:
        return self.is_everywhere or (self.has_a_switch and self.lets_phones_join)

    def require_a_choice(self, address: str, choices: list[str]) -> None:
        if not choices:
            raise Refusal(
                HTTPStatus.CONFLICT,
                "This computer is on no home network. Join the Wi-Fi and try again, or start the "
                "server with --host ADDRESS.",
            )
        if address and address not in choices:
            reason = f"This computer does not have the address {quoted(address)}. Choose another."
            raise Refusal(HTTPStatus.CONFLICT, reason)

    async def settle(self, choices: list[str]) -> None:
        """Use the preferred address while this computer has it, and otherwise the likeliest."""
        self.choices = choices if self.wants_an_address else []
        wanted = (
            self.preferred if self.preferred in self.choices else next(iter(self.choices), None)
        )
        if wanted == self.address:
            return
        if self.has_a_switch and wanted:
            self.server.open(listen(wanted, self._port))
        old, self.address = self.address, wanted
        if self.has_a_switch and old:
            await self.server.close(old)
