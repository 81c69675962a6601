"""Tables and their players, for load.py.

Each player is a browser with no screen. It has a cookie, gets the drawn table on a socket, answers
as live.js does, and posts its moves.
"""

import asyncio
import html
import json
import random
import re
import time
from abc import ABC, abstractmethod
from contextlib import closing, suppress
from pathlib import Path

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosedOK

from gamenight.engine.record import parse_record
from gamenight.plugins.records import open_replay
from gamenight.server.change_ids import ChangeId
from gamenight.server.rooms import games, people
from gamenight.server.services import Services
from gamenight.server.storage.database import Database
from gamenight.server.storage.picture_store import NO_PICTURES
from gamenight.server.tokens import key_of, new_token

ADDRESSES = 20  # that the players come from, so that the server's usual limits apply
_SECONDS_BETWEEN_SIGNALS = 1
_TURN = re.compile(r'data-decision="(\d+)" data-step="(\d+)" data-hold="(\d+)"')
_MOVE = re.compile(r'data-move="([^"]*)"')


class SimulatedPlayer:
    """One browser, with the latest table that its socket has brought."""

    def __init__(self, number: int, tells_its_presence: bool) -> None:
        self.number = number
        self.name = f"Guest {number}"
        self.token = new_token()
        self.cookie = {"cookie": f"gamenight={self.token}"}
        self.page = ""
        self.decision = self.step = -1
        self.messages_heard = 0
        self._tells_its_presence = tells_its_presence
        self._is_looking = True
        self._signalled_at = 0.0
        self._socket: ClientConnection
        self._listening: asyncio.Task[None]
        self._has_news = asyncio.Event()

    async def connect(self, url: str, source: str) -> None:
        self._socket = await connect(
            url, additional_headers=self.cookie, local_addr=(source, 0), proxy=None, max_queue=None
        )
        self.step = -1
        self._listening = asyncio.create_task(self._listen())
        self._listening.add_done_callback(lambda _: self._has_news.set())
        await self.catch_up(-1)

    async def hang_up(self) -> None:
        await self._socket.close()
        await self._listening

    async def catch_up(self, after: int) -> None:
        """Wait for a page that shows a step later than `after`, and is not a passing scene."""
        while self.step <= after:
            if self._listening.done():
                raise ConnectionError(self._socket.close_reason) from self._listening.exception()
            self._has_news.clear()
            await self._has_news.wait()

    async def glance(self) -> None:
        """Look away from the page, or back at it."""
        self._is_looking = not self._is_looking
        await self._signal()

    async def _listen(self) -> None:
        async for message in self._socket:
            self._read(str(message))
            if time.monotonic() - self._signalled_at > _SECONDS_BETWEEN_SIGNALS:
                await self._signal()

    def _read(self, message: str) -> None:
        if message.startswith("{"):
            self.messages_heard += json.loads(message)["kind"] == "said"
        elif message:  # and not a heartbeat
            decision, step, hold = map(int, _TURN.findall(message[:400])[0])
            if not hold:
                self.page, self.decision, self.step = message, decision, step
                self._has_news.set()

    async def _signal(self) -> None:
        self._signalled_at = time.monotonic()
        if self._tells_its_presence:
            with suppress(ConnectionClosedOK):  # it is on its way to a rematch
                await self._socket.send("here" if self._is_looking else "away")


class SimulatedTable(ABC):
    """One table at the server, with a simulated player in every seat."""

    has_presence: bool

    def __init__(self, record_text: str, number: int) -> None:
        self.record_text = record_text
        self.record = record = parse_record(record_text, f"record {number}")
        self.game = record.game
        self.seats = [SimulatedPlayer(seat, self.has_presence) for seat in range(record.players)]
        self.path = ""
        self.bot_moves = 0
        self._rng = random.Random(number)
        self._source = f"127.0.1.{1 + number % ADDRESSES}"
        self._client: httpx.AsyncClient

    @abstractmethod
    async def _seat_everybody(self) -> None:
        """Do whatever is still needed before the sockets open."""

    @abstractmethod
    async def _rematch(self) -> httpx.Response:
        """Have the host start the same game again."""

    async def open(self, url: str) -> None:
        transport = httpx.AsyncHTTPTransport(
            local_address=self._source, verify=False, limits=httpx.Limits(keepalive_expiry=2)
        )
        self._client = httpx.AsyncClient(base_url=url, transport=transport, timeout=60)
        await self._seat_everybody()
        for path in (self.path, "/static/main.js"):  # as a browser does before it has a socket
            (await self._client.get(path, headers=self.seats[0].cookie)).raise_for_status()
        await self._connect()
        await self.play_again_if_over()

    async def close(self) -> None:
        await self._hang_up()
        await self._client.aclose()

    async def move(self) -> None:
        """Make a random move, and wait until every seat has been sent the result."""
        seat = self._rng.choice([seat for seat in self.seats if "data-move=" in seat.page])
        move = html.unescape(self._rng.choice(_MOVE.findall(seat.page))).split("|")
        fields = {"seat": seat.number, "decision": seat.decision, "move": move}
        await asyncio.gather(
            self._post(seat, f"{self.path}/move", **fields),
            *(each.catch_up(each.step) for each in self.seats),
        )

    async def leave_to_the_bots(self) -> None:
        """Have `strong` play every seat, game after game. `bot_moves` counts the moves."""
        host = self.seats[0]
        while True:
            for seat in self.seats:
                await self._post(host, f"{self.path}/seats/{seat.number}/bot", bot="strong")
            while not self._is_over():
                before = host.step
                await host.catch_up(before)
                self.bot_moves += host.step - before
            await self.play_again_if_over()

    async def play_again_if_over(self) -> None:
        if self._is_over():
            self.path = (await self._rematch()).headers["location"]
            await self._hang_up()
            await self._connect()

    def _is_over(self) -> bool:
        return 'id="ending"' in self.seats[0].page

    async def _hang_up(self) -> None:
        await asyncio.gather(*(seat.hang_up() for seat in self.seats))

    async def _connect(self) -> None:
        url = self._client.base_url.copy_with(scheme="ws", path=f"{self.path}/live")
        for seat in self.seats:
            await seat.connect(str(url), self._source)

    async def _post(self, who: SimulatedPlayer, path: str, **fields: object) -> httpx.Response:
        headers = who.cookie | {"idempotency-key": new_token()}
        reply = await self._client.post(path, data=fields, headers=headers)
        return reply.raise_for_status() if reply.is_error else reply


class LoneTable(SimulatedTable):
    """A table at release 3ff500d, which has no rooms, no presence and no messages."""

    has_presence = False

    async def _seat_everybody(self) -> None:
        host, *friends = self.seats
        files = {"record": self.record_text}
        made = await self._client.post("/records", files=files, headers=host.cookie)
        if not made.is_redirect:
            raise ValueError(f"The release cannot open a record of {self.game}: {made.text}")
        self.path = made.headers["location"]
        for friend in friends:
            seat = f"{self.path}/seats/{friend.number}"
            await self._post(host, f"{seat}/leave")
            await self._post(friend, f"{seat}/sit", name=friend.name)

    async def _rematch(self) -> httpx.Response:
        return await self._post(self.seats[0], f"{self.path}/rematch")


class RoomTable(SimulatedTable):
    """A table in a room of its own, which `store` makes before the server starts."""

    has_presence = True
    _room_path = ""

    async def store(self, services: Services) -> None:
        """No page starts a room's game half-way through, so this goes straight to the database."""
        host, *friends = self.seats
        key, rooms = key_of(host.token), services.rooms
        room = people.new_room(key, host.name, await rooms.unused_code())
        for friend in friends:
            people.join(room, key_of(friend.token), friend.name, "player")
        live = await rooms.create(ChangeId.of(host.token, None).new_id, room)
        match, start = open_replay(self.game, self.record).resume(), ChangeId.of(host.token, None)
        game = games.NextGame(match, [*room.people], NO_PICTURES, "normal")
        await games.start(services.tables, live, key, start, game)
        self._room_path, self.path = f"/r/{live.id}", f"/t/{start.new_id}"

    async def say(self, who: SimulatedPlayer, text: str) -> None:
        await self._post(who, f"{self.path}/say", text=text)

    async def _seat_everybody(self) -> None:
        """They were seated when the table was stored."""

    async def _rematch(self) -> httpx.Response:
        table = self.path.removeprefix("/t/")
        return await self._post(self.seats[0], f"{self._room_path}/rematch", table=table)


async def store_rooms(tables: list[RoomTable], data: Path) -> None:
    """Put each table's room and game into a new database."""
    with closing(Database(data)) as database, closing(Services(database)) as services:
        for table in tables:
            await table.store(services)
