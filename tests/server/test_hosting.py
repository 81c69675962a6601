"""What a server needs to run for months: a health check, a clean stop, and the files in deploy/."""

import json
import os
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx
import psutil
import pytest
from websockets.sync.client import connect

from tests.helpers import IN_FULL, ROOT
from tests.server.clients import Browser, api_table, eventually, refusal

pytestmark = pytest.mark.slow

NAME = "games.test"
# The test's Caddy stays on loopback, asks nobody for a certificate, and changes no trust store.
KEPT_TO_ITSELF = """
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
    ocsp_stapling off
"""


def test_the_health_check_answers_to_any_name_and_tells_nothing(client):
    reply = client.get("/healthz", headers={"host": "gamenight:8642"})
    assert (reply.json(), "set-cookie" in reply.headers) == ({"ok": True}, False)
    assert client.head("/healthz").status_code == 200
    assert client.get("/", headers={"host": "gamenight:8642"}).status_code == 421


def test_the_health_check_fails_while_the_database_does(own_server):
    served, client = own_server(SECONDS_BETWEEN_HEALTH_CHECKS=0)
    failed, file = (503, "The server's database is not working."), served.data / "tables.sqlite3"
    script = json.loads(
        re.search(r'CMD (\["python".*)', (ROOT / "Dockerfile").read_text("utf-8"))[1]
    )
    in_the_image = [sys.executable, "-c", script[2].replace("8642", str(served.port))]
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.execute(
            "CREATE TRIGGER full BEFORE INSERT ON settings BEGIN SELECT RAISE(FAIL, 'full'); END"
        )
        assert refusal(client.get("/healthz")) == failed
        assert subprocess.call(in_the_image) == 1
        db.execute("DROP TRIGGER full")
    assert subprocess.call(in_the_image) == 0
    file.unlink()
    assert refusal(client.get("/healthz")) == failed


def test_sigterm_closes_the_database_and_leaves_no_worker(own_server):
    served, client = own_server()
    host = Browser(client)
    table = host.new_table("preppers", ["me", "friend"])
    (seat,) = api_table(client, "preppers", bots=1)
    seat.move()
    before = seat.read(wait=30)
    workers = psutil.Process(served.process.pid).children(recursive=True)
    with host.socket(table) as page:
        page.recv(60)
        served.process.terminate()
        assert served.process.wait(60) == 0
    assert not (served.data / "tables.sqlite3-wal").exists()
    eventually(lambda: all(map(has_ended, workers)))
    assert len(served.log().splitlines()) == 1  # which says where the games are kept
    served.restart()
    assert seat.read() == before


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def caddy(folder, port, upstream):
    """Runs the shipped Caddyfile. Gives a TLS context that trusts its certificate."""
    shipped = (ROOT / "deploy" / "Caddyfile").read_text(encoding="utf-8")
    (folder / "Caddyfile").write_text(shipped.replace("\n{", "\n{" + KEPT_TO_ITSELF, 1), "utf-8")
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    env |= {"GAMENIGHT_DOMAIN": f"{NAME}:{port}", "GAMENIGHT_UPSTREAM": f"127.0.0.1:{upstream}"}
    config = json.loads(subprocess.check_output(["caddy", "adapt"], cwd=folder, env=env))
    (server,) = config["apps"]["http"]["servers"].values()
    assert (server["listen"], config["admin"]) == ([f"127.0.0.1:{port}"], {"disabled": True})
    assert "acme" not in json.dumps(config)
    assert config["apps"]["pki"]["certificate_authorities"]["local"]["install_trust"] is False
    with (
        (folder / "caddy.log").open("wb") as log,
        subprocess.Popen(["caddy", "run"], cwd=folder, env=env, stderr=log) as process,
    ):

        def has_its_certificate():
            assert process.poll() is None, (folder / "caddy.log").read_text("utf-8")
            return b"certificate obtained" in (folder / "caddy.log").read_bytes()

        try:
            eventually(has_its_certificate)
            yield ssl.create_default_context(cafile=next(folder.rglob("root.crt")))
        finally:
            process.kill()


def visitor(address, port, trust):
    """Somebody who calls the server by its name, which no DNS knows."""

    def by_name(request):
        request.extensions["sni_hostname"] = NAME

    return httpx.Client(
        base_url=f"https://127.0.0.1:{port}",
        headers={"host": f"{NAME}:{port}", "origin": f"https://{NAME}:{port}"},
        transport=httpx.HTTPTransport(verify=trust, local_address=address, retries=5),
        event_hooks={"request": [by_name]},
        timeout=60,
        trust_env=False,
    )


@pytest.mark.skipif(not IN_FULL and not shutil.which("caddy"), reason="Caddy is not installed")
@pytest.mark.skipif(sys.platform != "linux", reason="others have only one loopback address")
def test_a_move_is_played_through_caddy_with_a_password(own_server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public = f"https://{NAME}:{port}"
    (tmp_path / "password").write_text("open sesame\n", encoding="utf-8")
    flags = ("--public-url", public, "--password-file", tmp_path / "password")
    served, _ = own_server(*flags, WRONG_PASSWORDS_AT_ONCE=1)
    with (
        caddy(tmp_path, port, served.port) as trust,
        visitor("127.0.0.2", port, trust) as stranger,
        visitor("127.0.0.3", port, trust) as guest,
    ):
        assert stranger.get("/healthz").json() == {"ok": True}
        assert stranger.get("/").status_code == 401
        # Each visitor has limits of their own, and cannot pass for another.
        for claimed, status in (("192.0.2.1", 401), ("192.0.2.2", 429)):
            wrong = {"data": {"password": "shut sesame"}, "headers": {"x-forwarded-for": claimed}}
            assert stranger.post("/sign-in", **wrong).status_code == status
        signed_in = guest.post("/sign-in", data={"password": "open sesame"})
        assert "Secure" in signed_in.headers["set-cookie"]

        ann = Browser(guest)
        table = ann.new_table("preppers", ["me", "friend"])
        assert public + table in ann.get(table).text
        with connect(
            f"wss://{NAME}:{port}{table}/live",
            sock=socket.create_connection(("127.0.0.1", port)),
            ssl=trust,
            origin=public,
            additional_headers={"cookie": "; ".join(map("=".join, guest.cookies.items()))},
        ) as live:
            drawings = (each for each in iter(lambda: live.recv(60), None) if "data-step" in each)
            assert ann.move(table, next(drawings)).is_success
            assert 'data-step="1"' in next(drawings)

        served.kill()
        assert guest.get(table).status_code == 502
        assert guest.post("/sign-in", data={"password": "open sesame"}).status_code == 502
        eventually(lambda: (tmp_path / "caddy.log").read_bytes().count(b'"status":502') == 2)
    logs = (tmp_path / "caddy.log").read_text("utf-8") + served.log()
    assert not any(secret in logs for secret in ("sesame", table, *guest.cookies.values()))
