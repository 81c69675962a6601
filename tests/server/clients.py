"""A program at the API, and a browser with no script."""

import json
import re
import time
from contextlib import contextmanager

from websockets.sync.client import ClientConnection, connect

from gamenight.engine.record import record_text
from tests.pages import elements


class ApiSeat:
    def __init__(self, client, admission, seat):
        self.client = client
        self.token = admission["token"]
        self.headers = {"authorization": f"Bearer {self.token}"}
        self.id = admission["table"]
        self.table = f"/api/tables/{self.id}"
        self.url = f"{self.table}/seats/{seat}"

    def read(self, **query):
        return (
            self.client.get(self.url, headers=self.headers, params=query).raise_for_status().json()
        )

    def post(self, what, **body):
        return self.client.post(f"{self.url}/{what}", json=body, headers=self.headers)

    def first_move(self):
        state = self.read(wait=30)
        return {"decision": state["decision"], "move": state["view"]["moves"][0]["name"]}

    def move(self):
        return self.post("moves", **self.first_move()).raise_for_status().json()

    def finish(self):
        while not (state := self.read(wait=30))["view"]["over"]:
            self.move()
        return state


def api_table(client, game, people=1, bots=0, **more):
    """A seat with a token of its own for each person. The first hosts."""
    seats = ["me"] + ["friend"] * (people - 1) + ["greedy"] * bots
    asked = {"game": game, "seats": seats, "pace": "instant", **more}
    host = ApiSeat(client, client.post("/api/tables", json=asked).raise_for_status().json(), 0)
    guests = [
        ApiSeat(client, client.post(f"{host.table}/seats/{seat}", json={}).json(), seat)
        for seat in range(1, people)
    ]
    return [host, *guests]


class _PagesOnly(ClientConnection):
    def recv(self, timeout=None):
        deadline = timeout and time.monotonic() + timeout
        while (page := super().recv(deadline and deadline - time.monotonic()))[:1] in ("", "{"):
            pass
        return page


def told(socket, kind):
    """The data of the next notice of this kind, on a socket with `heartbeats=True`."""
    deadline = time.monotonic() + 60
    while True:
        message = socket.recv(timeout=deadline - time.monotonic())
        if message.startswith("{") and (notice := json.loads(message))["kind"] == kind:
            return notice["data"]


class Browser:
    def __init__(self, client, token=None):
        self.client = client
        self.get = client.get
        if token:
            client.cookies.set("gamenight", token, client.base_url.host)
        self.token = client.get("/").raise_for_status().cookies["gamenight"]

    def post(self, address, change=None, /, **fields):
        headers = {"idempotency-key": change} if change else {}
        return self.client.post(address, data=fields, headers=headers)

    def new_table(self, game, seats, **fields):
        fields = {"players": len(seats), "seat": seats, "pace": "instant"} | fields
        return self.post(f"/new/{game}", **fields).headers["location"]

    def upload(self, match, seats=None, names=None):
        record = match.record(seats).model_copy(update={"names": names})
        files = {"record": ("game.json", record_text(record))}
        return self.client.post("/records", files=files).headers["location"]

    def move(self, table, markup=None):
        """Any that the page offers."""
        found = elements(markup or self.get(table).text)
        turn = next(each for each in found if each.get("id") == "table")
        move = next(each["data-move"] for each in found if "data-move" in each).split("|")
        fields = {"seat": turn["data-seat"], "decision": turn["data-decision"], "move": move}
        return self.post(f"{table}/move", **fields)

    def link(self, address):
        """The code of a one-time link."""
        return re.search(r'/claim#([\w-]+)"', self.post(address).text)[1]

    @contextmanager
    def socket(self, table, query="", heartbeats=False, **headers):
        url = str(self.client.base_url.copy_with(scheme="ws").join(f"{table}/live{query}"))
        headers = {"cookie": f"gamenight={self.token}"} | headers
        kind = ClientConnection if heartbeats else _PagesOnly
        with connect(url, additional_headers=headers, proxy=None, create_connection=kind) as socket:
            yield socket


def shown_seat(markup):
    return re.search(r'data-seat="(\d*)"', markup)[1]


def refusal(reply):
    return reply.status_code, reply.json()["detail"]


def eventually(is_so):
    """For what a server does in the background."""
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)
