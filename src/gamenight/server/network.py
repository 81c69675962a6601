"""The names and addresses by which the server is known, and the one at which phones join."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Protocol
from urllib.parse import urlsplit

import idna
import ifaddr

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted
from gamenight.server.errors import StateConflict

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with its loopback address
# Home routers mostly use the first. The last is often a container's or a VPN's.
_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_IPV6_INTERNET = ip_network("2000::/3")
_NOBODY = ("192.0.2.1", 9)  # reserved for examples, so only the default route leads there


def origin_of(host: str, port: int) -> str:
    return f"http://{_in_a_url(host)}:{port}"


def _in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def home_addresses() -> list[str]:
    """This computer's addresses on home networks, the likeliest first."""
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [address for address in own if isinstance(address, str)]
    at_home = [a for home in _HOME_NETWORKS for a in addresses if ip_address(a) in home]
    routed = default_routes_address()
    return sorted(dict.fromkeys(at_home), key=lambda address: address != routed)


def default_routes_address() -> str | None:
    """This computer's address on its default route. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOBODY)
        return str(probe.getsockname()[0])
    return None


def plain_address(address: str) -> str:
    """Turn `::ffff:10.0.0.23`, as a listener for both kinds of address has it, into IPv4."""
    return address.removeprefix("::ffff:") if "." in address else address


def household_of(address: str) -> str:
    """An address, or its /64 network if it is on the IPv6 internet, where a home has all of one."""
    if ":" in address:
        with suppress(ValueError):  # a proxy may send anything
            if ip_address(address) in _IPV6_INTERNET:
                return str(ip_network((address, 64), strict=False))
    return plain_address(address)


def trusted_proxies(named: Iterable[str]) -> list[str]:
    """Check each `--trusted-proxy`, and give the networks whose X-Forwarded-For is believed."""
    networks = []
    for each in ("127.0.0.1", "::1", *named):
        try:
            network = ip_network(each.strip(), strict=False)
        except ValueError:
            raise GamenightError(
                f"--trusted-proxy: {quoted(each)} will not do. Give the proxy's IP address or its "
                "network, as in 172.30.86.0/24"
            ) from None
        networks.append(str(network))
        if network.version == 4:  # as a listener for both kinds of address sees it
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return networks


def public_origin(url: str) -> str:
    """Check `--public-url`, and write it in ASCII as a browser's Origin header does."""
    try:
        parts = urlsplit(url.strip())
        usual = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            name = parts.hostname
            if not name.isascii():
                name = idna.encode(name, uts46=True).decode()
            port = "" if parts.port in (None, usual) else f":{parts.port}"
            return f"{parts.scheme}://{_in_a_url(name)}{port}"
    except (ValueError, KeyError):
        pass
    raise GamenightError(
        f"--public-url: {quoted(url)} will not do. Give a scheme and a name with no path, as in "
        "https://games.example.org"
    )


def require_a_home_address(address: str, choices: list[str]) -> None:
    """Check that phones could join: at this address, or with an empty one at any."""
    if not choices:
        raise StateConflict(
            "This computer is on no home network. Join the Wi-Fi and try again, or start the "
            "server with --host ADDRESS."
        )
    if address and address not in choices:
        reason = f"This computer does not have the address {quoted(address)}. Choose another."
        raise StateConflict(reason)


class Listener(Protocol):
    """A running server, which can begin and stop listening at further addresses."""

    def listen_at(self, address: str, port: int) -> None: ...

    async def stop_listening_at(self, address: str) -> None: ...


class ServerNetwork:
    """How this server can be reached, given its flags and the "Let phones join" switch."""

    listener: Listener  # it is set afterwards, since the server's app needs this object

    def __init__(self, host: str, port: int, public: str | None) -> None:
        self._port = port
        self.public = public  # the origin of a reverse proxy
        self.own = origin_of(_EVERYWHERE.get(host, host), port)  # for a browser on this computer
        # The names that a request may call the server by.
        self.names = LOOPBACK_NAMES | {host.lower(), urlsplit(public or self.own).hostname or ""}
        if host in _EVERYWHERE:
            self.names |= {socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"}
        self.has_a_switch = not public and host in LOOPBACK_NAMES
        self.is_everywhere = not public and host in _EVERYWHERE
        self.lets_phones_join = False
        self.choices: list[str] = []  # this computer's addresses on home networks
        self.preferred = ""  # the one that somebody chose
        self.address: str | None = None  # the one that is in use
        self._fallback = public  # what invitations carry while none is in use
        if not public and not self.has_a_switch:
            self._fallback = origin_of(socket.gethostname() if self.is_everywhere else host, port)

    @property
    def shared(self) -> str | None:
        """The origin that invitations carry; None while only this computer reaches the server."""
        return origin_of(self.address, self._port) if self.address else self._fallback

    @property
    def wants_an_address(self) -> bool:
        """Whether invitations should carry this computer's address on a home network."""
        return self.is_everywhere or (self.has_a_switch and self.lets_phones_join)

    async def choose_an_address(self, choices: list[str]) -> None:
        """Use the preferred address while this computer has it, and otherwise the likeliest."""
        self.choices = choices if self.wants_an_address else []
        likeliest = next(iter(self.choices), None)
        wanted = self.preferred if self.preferred in self.choices else likeliest
        if wanted == self.address:
            return
        if self.has_a_switch and wanted:
            self.listener.listen_at(wanted, self._port)
        old, self.address = self.address, wanted
        if self.has_a_switch and old:
            await self.listener.stop_listening_at(old)
