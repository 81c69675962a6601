"""Measure how soon a move reaches every seat, with many full tables of every game.

Each seat is a browser with no screen: it has a cookie, gets the drawn table on a socket, and posts
its moves. Meanwhile `strong` plays every seat at ten of the tables. This needs Linux's loopback,
which answers at many addresses.
"""

import argparse
import asyncio
import gc
import html
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

import gamenight
from gamenight.plugins.games import find_game, game_ids
from gamenight.server.tokens import new_token

LARGEST = {"draftosaurus": {"marina": "b", "aviary": "b"}}
ADDRESSES = 20  # that the players come from, so that the server's usual limits apply
_TURN = re.compile(r'data-decision="(\d+)" data-step="(\d+)" data-hold="(\d+)"')
_MOVE = re.compile(r'data-move="([^"]*)"')


class SimulatedPlayer:
    """One browser, with the latest page that its socket has brought."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.cookie = {"cookie": f"gamenight={new_token()}"}
        self.socket: ClientConnection
        self.page = ""
        self.decision = self.step = -1

    async def catch_up(self, after: int) -> None:
        """Read pages until one shows a step later than `after`, and is not a passing scene."""
        while self.step <= after:
            if not (page := str(await self.socket.recv())):
                continue  # a heartbeat
            self.page = page
            decision, step, hold = map(int, _TURN.findall(self.page[:400])[0])
            if not hold:
                self.decision, self.step = decision, step


class SimulatedTable:
    """One table at the server, with a simulated player in every seat."""

    def __init__(self, url: str, game: str, number: int) -> None:
        self.game = game
        self.seats = [SimulatedPlayer(seat) for seat in range(find_game(game).player_counts[-1])]
        self._url = url
        self._source = f"127.0.1.{1 + number % ADDRESSES}"
        transport = httpx.AsyncHTTPTransport(
            local_address=self._source, verify=False, limits=httpx.Limits(keepalive_expiry=2)
        )
        self.client = httpx.AsyncClient(base_url=url, transport=transport, timeout=60)
        self._path = ""
        self.bot_moves = 0

    async def open(self, rng: random.Random) -> None:
        """Make the table, at a random point of a game between greedy bots, and seat everybody."""
        game = gamenight.load(self.game, len(self.seats), **LARGEST.get(self.game, {}))
        match, bot = game.start(rng.getrandbits(32)), gamenight.bot("greedy", 1)
        while not match.over:
            match.play(match.waiting[0], bot.choose(match.seat(match.waiting[0])))
        whole = match.record(["you"] * len(self.seats))
        so_far = {"moves": whole.moves[: rng.randrange(len(whole.moves))], "result": None}
        record = whole.model_copy(update=so_far).model_dump_json()
        host, *friends = self.seats
        made = await self.client.post("/records", files={"record": record}, headers=host.cookie)
        self._path = made.headers["location"]
        for friend in friends:
            await self._post(host, f"seats/{friend.number}/leave")
            await self._post(host, f"seats/{friend.number}/back")
            await self._post(friend, f"seats/{friend.number}/sit", name=f"Guest {friend.number}")
        await self._post(host, "stop-sharing")
        await self._connect()

    async def move(self, rng: random.Random) -> None:
        seat = rng.choice([seat for seat in self.seats if "data-move=" in seat.page])
        move = html.unescape(rng.choice(_MOVE.findall(seat.page))).split("|")
        await asyncio.gather(
            self._post(seat, "move", seat=seat.number, decision=seat.decision, move=move),
            *(each.catch_up(each.step) for each in self.seats),
        )

    async def leave_to_the_bots(self) -> None:
        """Have `strong` play every seat, game after game. `bot_moves` counts the moves."""
        while True:
            for seat in self.seats:
                await self._post(self.seats[0], f"seats/{seat.number}/bot", bot="strong")
            while 'id="ending"' not in self.seats[0].page:
                before = self.seats[0].step
                await asyncio.gather(*(seat.catch_up(seat.step) for seat in self.seats))
                self.bot_moves += self.seats[0].step - before
            await self.play_again_if_over()

    async def play_again_if_over(self) -> None:
        if 'id="ending"' in self.seats[0].page:
            self._path = (await self._post(self.seats[0], "rematch")).headers["location"]
            await self.hang_up()
            await self._connect()

    async def hang_up(self) -> None:
        await asyncio.gather(*(seat.socket.close() for seat in self.seats))

    async def _connect(self) -> None:
        for seat in self.seats:
            seat.socket = await connect(
                f"ws{self._url.removeprefix('http')}{self._path}/live",
                additional_headers=seat.cookie,
                local_addr=(self._source, 0),
                proxy=None,
                max_queue=None,  # heartbeats gather between moves
            )
            seat.step = -1
            await seat.catch_up(-1)

    async def _post(self, who: SimulatedPlayer, action: str, **fields: object) -> httpx.Response:
        headers = who.cookie | {"idempotency-key": new_token()}
        reply = await self.client.post(f"{self._path}/{action}", data=fields, headers=headers)
        return reply.raise_for_status() if reply.is_error else reply


async def measure(url: str, server: psutil.Process, asked: argparse.Namespace) -> None:
    rng = random.Random(1)
    tables = [SimulatedTable(url, game, n) for n, game in enumerate(game_ids() * asked.tables)]
    for table in tables:
        await table.open(rng)
    idle, waits, peak = tables[asked.strong :], defaultdict(list), 0
    bots = [asyncio.create_task(table.leave_to_the_bots()) for table in tables[: asked.strong]]
    await asyncio.sleep(3)  # for their worker to start

    async def one_move(table: SimulatedTable, due: float) -> None:
        await table.move(rng)
        waits[table.game].append(1000 * (time.perf_counter() - due))
        await table.play_again_if_over()
        idle.append(table)

    gc.disable()  # this program's own pauses are not the server's
    processes = [server, *server.children()]
    # Moves come at random times whatever the server does, and each is timed from when it was due.
    began, spent = time.perf_counter(), sum(server.cpu_times()[:2])
    times = sorted(rng.uniform(0, asked.seconds) for _ in range(asked.seconds * asked.rate))
    async with asyncio.TaskGroup() as moves:
        for number, offset in enumerate(times):
            await asyncio.sleep(began + offset - time.perf_counter())
            while not idle:
                await asyncio.sleep(0.001)
            moves.create_task(one_move(idle.pop(rng.randrange(len(idle))), began + offset))
            if number % asked.rate == 0:
                peak = max(peak, sum(p.memory_info().rss for p in processes))
    busy = (sum(server.cpu_times()[:2]) - spent) / (time.perf_counter() - began)
    for task in bots:
        task.result() if task.done() else task.cancel()

    sockets = sum(len(table.seats) for table in tables)
    print(f"{len(tables)} tables, {sockets} sockets, {asked.rate} moves a second")
    print(f"{'ms from post to every seat':<28}{'moves':>7}{'median':>8}{'99%':>8}{'most':>8}")
    for name, each in [*sorted(waits.items()), ("all", [w for g in waits.values() for w in g])]:
        cuts = statistics.quantiles(each, n=100, method="inclusive")
        print(f"{name:<28}{len(each):>7}{cuts[49]:>8.1f}{cuts[98]:>8.1f}{max(each):>8.1f}")
    print(f"strong made {sum(t.bot_moves for t in tables)} moves at {asked.strong} tables.")
    print(f"The server used {busy:.0%} of one core, and at most {peak / 2**20:.0f} MB.")
    for table in tables:
        await table.hang_up()
        await table.client.aclose()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, help="of each game")
    parser.add_argument("--rate", type=int, default=50, help="moves a second, in all")
    parser.add_argument("--strong", type=int, default=10, help="tables where that bot plays")
    parser.add_argument("--seconds", type=int, default=60)
    asked = parser.parse_args()
    # Beside this file, since a temporary folder may be in memory, where saving costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as data:
        command = ["-m", "gamenight", "serve", "--no-browser", "--port", "0", "--data", data]
        with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as run:
            try:
                assert run.stdout
                url = run.stdout.readline().split()[-1]
                asyncio.run(measure(url, psutil.Process(run.pid), asked))
            finally:
                run.terminate()


if __name__ == "__main__":
    main()
