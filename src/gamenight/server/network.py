"""Where the server listens, and by which names and addresses it is known."""

import errno
import socket
from collections.abc import Callable
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

from gamenight.engine.errors import GamenightError
from gamenight.engine.text import quoted
from gamenight.server.limits import Refusal

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
_EVERYWHERE = ("0.0.0.0", "::")
# Home routers mostly use the first. The last is often a container's or a VPN's.
_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def home_address() -> str | None:
    """This computer's likeliest address on a home network."""
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    addresses = [address for address in own if isinstance(address, str)]
    return next((a for home in _HOME_NETWORKS for a in addresses if ip_address(a) in home), None)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise GamenightError(
                f"Port {port} is in use at {host}. If that is Gamenight, go to "
                f"{origin_of(host, port)}. Otherwise choose another port with --port."
            ) from None
        raise GamenightError(
            f"Cannot listen at {quoted(host)}, port {port}: {error}. Give --host an address of "
            "this computer, or choose another --port."
        ) from None
    # Connections inherit this. Without it a small message can wait 40 ms for the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def origin_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def public_origin(url: str) -> str:
    try:
        parts = urlsplit(url.strip().lower())
        usual = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.username):
            name = parts.netloc.removesuffix(f":{usual}") if parts.port else parts.netloc
            return f"{parts.scheme}://{name}"
    except (ValueError, KeyError):
        pass
    raise GamenightError(
        f"--public-url: {quoted(url)} will not do. Give a scheme and a name with no path, as in "
        "https://games.example.org"
    )


class Network:
    def __init__(
        self, host: str, port: int, public: str | None, serve_on: Callable[[socket.socket], None]
    ) -> None:
        self._port = port
        self._serve_on = serve_on
        self.public = public
        self.own = origin_of(
            "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host, port
        )
        self.names = LOOPBACK_NAMES | {host.lower(), urlsplit(public or self.own).hostname or ""}
        # What invitations carry; None while only this computer can reach the server.
        self.shared = public
        if not public and host not in LOOPBACK_NAMES:
            address = home_address() if host in _EVERYWHERE else host
            self.shared = origin_of(address or socket.gethostname(), port)
        if host in _EVERYWHERE:
            self.names |= {socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"}

    def let_phones_join(self) -> None:
        if self.shared:
            return
        address = home_address()
        if address is None:
            raise Refusal(
                HTTPStatus.CONFLICT,
                "This computer is on no home network. Join the Wi-Fi and try again, or start the "
                "server with --host ADDRESS.",
            )
        self._serve_on(listen(address, self._port))
        self.shared = origin_of(address, self._port)
