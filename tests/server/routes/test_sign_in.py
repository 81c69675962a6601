"""One house password stands before everything but the health check."""

import re
import sys
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from gamenight.server.house_password import read_password
from tests.helpers import ROOT, python, refused
from tests.served import Served
from tests.server.clients import Browser, api_table, refusal

PASSWORD = "crème brûlée 42"
PROXIED = ("--public-url", "https://games.test")


def saved(folder, password=PASSWORD):
    (folder / "password").write_text(f"{password}\n", encoding="utf-8")
    return "--password-file", folder / "password"


def sign_in(client, password=PASSWORD, sender=None):
    headers = {"x-forwarded-for": sender} if sender else {}
    return client.post("/sign-in", data={"password": password}, headers=headers)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    with Served(folder, *saved(folder)) as served:
        yield served


@contextmanager
def inside(served):
    with served.client() as client:
        sign_in(client).raise_for_status()
        yield client


def test_nothing_is_open_without_the_password_even_to_a_seats_token(house):
    with inside(house) as client:
        (seat,) = api_table(client, "preppers", bots=1)
        api = client.get("/api/openapi.json").json()["paths"]
    addresses = [re.sub(r"\{.*?\}", "0", path.replace("{table_id}", seat.id)) for path in api]
    addresses += ["/", f"/t/{seat.id}", f"/t/{seat.id}/pictures/a", "/join", "/no-such-page"]
    addresses += ["/static/main.js", "/static/base.css", "/games/preppers/art.svg", "/healthz/"]
    addresses += ["/api/openapi.json", "/sign-in/main.js", "/sign-in/..%2fstatic%2fmain.js"]
    with house.client(headers=seat.headers, cookies={"gamenight-pass": "wrong"}) as outsider:
        for address in addresses:
            for method in ("GET", "POST", "DELETE"):
                status, detail = refusal(outsider.request(method, address))
                assert (status, "/sign-in" in detail) == (401, True), (method, address)
        assert outsider.post("/healthz").status_code == 401
        assert outsider.get("/healthz").json() == {"ok": True}
    live = f"{house.url.replace('http', 'ws')}/t/{seat.id}/live"
    with connect(live, proxy=None) as socket, pytest.raises(ConnectionClosed, match="4401"):
        socket.recv(60)


def test_every_address_shows_an_outsider_the_same_page(house):
    with inside(house) as client:
        table = Browser(client).new_table("preppers", ["me", "friend"])
    with house.client(headers={"accept": "text/html"}) as outsider:
        pages = [outsider.get(address) for address in ("/", table, "/t/none")]
        assert {(page.status_code, page.text) for page in pages} == {(401, pages[0].text)}
        for part in re.findall(r'(?:href|src)="(.*?)"', pages[0].text):
            outsider.get(part).raise_for_status()


def test_the_password_is_taken_as_a_phone_types_it_or_curl_posts_its_file(house):
    with house.client() as client:
        assert sign_in(client, "").status_code == 422
        assert sign_in(client, PASSWORD.upper()).status_code == 401
        assert sign_in(client, f"\ufeff{PASSWORD}\r\n").status_code == 204
        reply = sign_in(client, "cre\u0300me bru\u0302le\u0301e 42 ")
        assert "HttpOnly" in reply.headers["set-cookie"]
        assert client.get("/sign-in").status_code == 204


@pytest.mark.slow
def test_the_example_bot_gives_the_password(house):
    bot = ROOT / "examples" / "remote_bot.py"
    assert " win" in python(bot, house.url, "preppers", no_proxy="*", GAMENIGHT_PASSWORD=PASSWORD)


@pytest.mark.slow
def test_a_guest_stays_in_until_the_password_changes(own_server, tmp_path):
    served, client = own_server(*saved(tmp_path))
    earned = sign_in(client).cookies["gamenight-pass"]
    served.restart()
    assert client.get("/api/games").status_code == 200
    for password in ("another", PASSWORD):  # going back to it lets nobody back in
        saved(tmp_path, password)
        served.restart()
        assert client.get("/api/games").status_code == 401
    latest = sign_in(client).cookies["gamenight-pass"]
    stored = b"".join(file.read_bytes() for file in served.data.glob("tables.*"))
    assert not any(secret.encode() in stored for secret in (PASSWORD, earned, latest))


@pytest.mark.slow
def test_wrong_passwords_are_slowed_but_those_who_are_in_play_on(own_server, tmp_path):
    limits = {"WRONG_PASSWORDS_AT_ONCE": 2, "ALL_WRONG_PASSWORDS_AT_ONCE": 5}
    served, guest = own_server(
        *saved(tmp_path), *PROXIED, **limits, ALL_WRONG_PASSWORDS_A_SECOND=0.001
    )
    for _ in range(6):  # right ones are not counted
        sign_in(guest, sender="192.0.2.1").raise_for_status()
    with served.client() as other:

        def statuses(*senders):
            return [sign_in(other, "open sesame", sender).status_code for sender in senders]

        assert statuses(*["192.0.2.1"] * 9) == [401] * 2 + [429] * 7
        assert "from your address" in refusal(sign_in(other, sender="192.0.2.1"))[1]
        assert statuses("2001:db8::1", "2001:db8::2", "2001:db8::3") == [401, 401, 429]
        assert statuses("2001:db8:0:1::1", "192.0.2.2") == [401, 429]
        reply = sign_in(other, sender="192.0.2.3")
        assert (reply.status_code, int(reply.headers["retry-after"]) > 0) == (429, True)
    guest.headers["x-forwarded-for"] = "192.0.2.1"
    api_table(guest, "preppers", bots=1)[0].move()
    assert "sesame" not in served.log()
    assert PASSWORD not in served.log()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="others have only one loopback address")
def test_only_a_trusted_proxy_may_say_who_the_visitor_is(own_server, tmp_path):
    flags = (*saved(tmp_path), *PROXIED, "--trusted-proxy", "127.0.1.0/24")
    served, _ = own_server(*flags, WRONG_PASSWORDS_AT_ONCE=1)
    for proxy, second in (("127.0.1.2", 401), ("127.0.2.2", 429)):
        with served.client(transport=httpx.HTTPTransport(local_address=proxy)) as client:
            assert sign_in(client, "wrong", "192.0.2.1").status_code == 401
            assert sign_in(client, "wrong", "192.0.2.2").status_code == second


def test_a_trusted_proxy_needs_an_address_and_a_public_url():
    assert "needs --public-url" in refused("serve", "--trusted-proxy", "127.0.1.2")
    assert "IP address" in refused("serve", *PROXIED, "--trusted-proxy", "caddy")


def test_a_server_with_no_password_lets_a_program_sign_in_all_the_same(client):
    assert sign_in(client).status_code == 204


@pytest.mark.parametrize("form", ["{}", "{}\n", "\ufeff{}\r\n", "{}\r", "\n {} \t\r\n\r\n"])
def test_a_password_file_is_read_as_people_save_it(tmp_path, form):
    (tmp_path / "password").write_bytes(form.format(PASSWORD).encode())
    assert read_password(tmp_path / "password") == PASSWORD


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read it"),
        (b"", "it is empty"),
        ("\ufeff \r\n".encode(), "it is empty"),
        (b"# ours\nsesame\n", "more than one line"),
        (b"sesame" * 40, "over 200 characters"),
        ("sesame".encode("utf-16"), "not UTF-8"),
        ("sesame".encode("utf-16-le"), "as UTF-8"),
    ],
)
def test_a_bad_password_file_is_refused_without_being_quoted(tmp_path, content, cause):
    file = tmp_path / "password"
    if content is not None:
        file.write_bytes(content)
    message = refused("serve", "--password-file", file, "--data", tmp_path / "data")
    assert cause in message
    assert "sesame" not in message.replace(str(file), "")
    assert not (tmp_path / "data").exists()
