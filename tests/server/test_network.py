import asyncio
import os
import signal
import socket
import threading
from types import SimpleNamespace

import httpx
import pytest
import uvicorn

from gamenight.server import network
from gamenight.server.listening import Server, listen
from tests.server.clients import api_table, eventually

# These stand in for this computer's addresses on home networks.
AT_HOME = "from gamenight.server import network\nnetwork.home_addresses = lambda: {}\n"
TWO_NETWORKS = AT_HOME.format(["127.0.0.2", "127.0.0.3"])


def answers(served, address):
    try:
        with served.client() as client:
            return client.get(f"http://{address}:{served.port}/api/games").is_success
    except httpx.TransportError:
        return False


def test_the_default_routes_address_comes_before_a_virtual_adapters(monkeypatch):
    addresses = ["127.0.0.1", "192.168.56.1", ("fe80::1", 0, 0), "10.0.0.23"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "default_routes_address", lambda: "10.0.0.23")
    assert network.home_addresses() == ["10.0.0.23", "192.168.56.1"]


@pytest.mark.slow
def test_letting_phones_join_is_remembered_with_its_address_until_it_is_turned_off(
    own_server, browser
):
    served, _ = own_server(before=TWO_NETWORKS)
    host, phone = browser(served), browser(served)
    table = host.new_table("preppers", ["me", "friend"])
    assert "Let phones join" in host.get(table).text
    assert not answers(served, "127.0.0.2")
    host.post("/phones").raise_for_status()
    at_home = f"http://127.0.0.2:{served.port}"
    assert f'value="{at_home}{table}"' in host.get(table).text
    assert "<option>127.0.0.3</option>" in host.get(table).text
    phone.get(at_home + table)
    assert phone.post(f"{at_home}{table}/seats/1/sit").status_code == 204
    assert phone.post(f"{at_home}/phones", on=False).status_code == 403

    assert host.post("/phones", address="127.0.0.4").status_code == 409
    host.post("/phones", address="127.0.0.3").raise_for_status()
    for _ in range(2):
        assert [answers(served, f"127.0.0.{n}") for n in (2, 3)] == [False, True]
        served.restart()

    phone.get(f"http://127.0.0.3:{served.port}/")  # its connection stays open
    assert "Stop phones joining" in host.get("/").text
    host.post("/phones", on=False).raise_for_status()
    with pytest.raises(httpx.TransportError):
        phone.get(f"http://127.0.0.3:{served.port}/")
    served.restart()
    assert not answers(served, "127.0.0.3")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this computer has no IPv6")
def test_every_ipv6_address_includes_the_ipv4_one_that_is_advertised(own_server):
    served, _ = own_server("--host", "::", before=AT_HOME.format(["127.0.0.2"]))
    assert (
        served.process.stdout.readline() == f"Friends reach it at http://127.0.0.2:{served.port}\n"
    )
    assert answers(served, "127.0.0.2")
    with served.client() as client:
        assert "Friends on the same Wi-Fi" in client.get(f"http://127.0.0.1:{served.port}/").text


def test_a_listener_outlives_a_client_that_resets_while_it_is_accepted():
    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    async def scenario():
        loop, faults = asyncio.get_running_loop(), [ConnectionResetError(), OSError(64, "gone")]
        accept = loop.sock_accept

        async def as_on_windows(listener):
            if faults:
                raise faults.pop()
            return await accept(listener)

        loop.sock_accept, listener = as_on_windows, listen("127.0.0.1", 0)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = Server(uvicorn.Config(app, lifespan="off", log_config=None), listener)
        serving = asyncio.create_task(server.serve())
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as client:
            status = (await client.get(url)).status_code
        server.should_exit = True
        await serving
        return status, faults

    assert asyncio.run(scenario()) == (204, [])


def test_our_files_have_their_own_types_whatever_the_system_says(own_server):
    wrong = (
        "import mimetypes\nfor s in ('.js', '.css', '.svg'): mimetypes.add_type('text/plain', s)"
    )
    _, client = own_server(before=wrong)
    for address, kind in [
        ("/static/main.js", "text/javascript"),
        ("/static/base.css", "text/css"),
        ("/games/preppers/table.css", "text/css"),
        ("/games/preppers/art.svg", "image/svg+xml"),
    ]:
        assert client.get(address).headers["content-type"].startswith(kind)


@pytest.mark.parametrize("address", ["/", "/api/games", "/static/main.js", "/t/none", "/packs"])
def test_head_is_get_with_no_body(client, address):
    got, head = client.get(address), client.head(address)
    assert (head.status_code, head.content) == (got.status_code, b"")
    assert head.headers["content-length"] == got.headers["content-length"]


def test_a_public_address_in_any_script_is_known_as_a_browser_writes_it(own_server):
    _, client = own_server("--public-url", "https://Würfel.example")
    proxied = {"host": "xn--wrfel-kva.example", "origin": "https://xn--wrfel-kva.example"}
    assert client.get("/", headers=proxied).status_code == 200
    assert (
        client.get("/t/any/", headers=proxied).headers["location"] == f"{proxied['origin']}/t/any"
    )
    assert (
        network.public_origin("https://straße.example:8443/")
        == "https://xn--strae-oqa.example:8443"
    )


def test_only_loopback_is_believed_about_who_is_asking(own_server, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "127.0.0.9")  # for some other program
    limits = {"REQUESTS_AT_ONCE": 1, "REQUESTS_A_SECOND": 0.001}
    served, _ = own_server("--public-url", "https://games.test", **limits)

    def statuses(source):
        with served.client(transport=httpx.HTTPTransport(local_address=source)) as client:
            posing = ({"x-forwarded-for": f"10.0.0.{n}"} for n in (1, 2))
            return [client.get("/api/games", headers=each).status_code for each in posing]

    assert (statuses("127.0.0.9"), statuses("127.0.0.1")) == ([200, 429], [200, 200])


def test_other_programs_cookies_do_not_keep_a_socket_out(browser):
    host = browser()
    table = host.new_table("survival-park", ["me"])
    others = "; ".join(f"theirs{n}={'x' * 4000}" for n in range(20))
    with host.socket(table, cookie=f"{others}; gamenight={host.token}") as connection:
        assert "data-move" in connection.recv(timeout=60)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.slow
def test_ctrl_c_is_quiet_while_a_request_waits(own_server):
    served, client = own_server(SOCKETS_FOR_A_SEAT=1)
    _, guest = api_table(client, "preppers", people=2)
    replies = []

    def wait_for_a_turn():
        while not replies or replies[-1].status_code == 429:
            replies.append(client.get(guest.url, headers=guest.headers, params={"wait": 30}))

    waiting = threading.Thread(target=wait_for_a_turn)
    waiting.start()
    # There is room for one waiting request, so this is refused once that one waits.
    eventually(lambda: client.get(guest.url, headers=guest.headers, params={"wait": 0.01}).is_error)
    served.process.send_signal(signal.SIGINT)
    waiting.join()
    assert served.process.wait() == 130
    assert replies[-1].json() == {"detail": "The server is stopping."}
    assert served.log().strip().splitlines()[1:] == []
