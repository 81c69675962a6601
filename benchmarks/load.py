"""Measure how soon a move reaches every seat, with many full tables of every game.

Each table is in a room of its own, whose people also send messages, look away and come back.
Meanwhile `strong` plays every seat at ten of the tables. With --against, a release that has no
rooms takes turns with this one, with the same tables and the same timetable of moves. This needs
Linux's loopback, which answers at many addresses.
"""

import argparse
import asyncio
import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from simulated_tables import LoneTable, RoomTable, SimulatedTable, store_rooms

from gamenight.plugins.games import find_game, game_ids

SECONDS_BETWEEN_MESSAGES = 120  # of each person, on average
SECONDS_BETWEEN_GLANCES = 60  # at which a person looks away from the page, or back at it


class Measured(NamedTuple):
    """What one run of one server gave."""

    waits: dict[str, list[float]]  # in milliseconds, by game
    share_of_a_core: float
    most_bytes: int

    @property
    def all_waits(self) -> list[float]:
        return [wait for waits in self.waits.values() for wait in waits]


def percentile(waits: list[float], nth: int) -> float:
    return statistics.quantiles(waits, n=100, method="inclusive")[nth - 1]


async def at_random_times(
    act: Callable[[float], Coroutine[None, None, None]],
    count: int,
    seconds: int,
    rng: random.Random,
) -> None:
    """Start `act` so many times, whatever the server does. It is told when it was due."""
    began = time.perf_counter()
    async with asyncio.TaskGroup() as started:
        for due in sorted(began + rng.uniform(0, seconds) for _ in range(count)):
            await asyncio.sleep(due - time.perf_counter())
            started.create_task(act(due))


async def socialise(tables: list[SimulatedTable], seconds: int) -> None:
    """Have the people in the rooms send messages, and look away and back."""
    rng = random.Random(3)
    people = [(each, who) for each in tables if isinstance(each, RoomTable) for who in each.seats]

    async def say(due: float) -> None:
        table, who = rng.choice(people)
        await table.say(who, "Good move! I was hoping that nobody had noticed that one.")

    async def glance(due: float) -> None:
        await rng.choice(people)[1].glance()

    messages = len(people) * seconds // SECONDS_BETWEEN_MESSAGES
    glances = len(people) * seconds // SECONDS_BETWEEN_GLANCES
    await asyncio.gather(
        at_random_times(say, messages, seconds, rng), at_random_times(glance, glances, seconds, rng)
    )
    if people:
        heard = sum(who.messages_heard for _, who in people)
        print(f"{messages} messages were sent, and {heard} copies of them arrived.")
        print(f"People looked away or back {glances} times.")


async def measure(
    tables: list[SimulatedTable], url: str, server: psutil.Process, asked: argparse.Namespace
) -> Measured:
    for table in tables:
        await table.open(url)
    played, busy, waits = tables[asked.strong :], set[SimulatedTable](), defaultdict(list)
    bots = [asyncio.create_task(table.leave_to_the_bots()) for table in tables[: asked.strong]]
    await asyncio.sleep(3)  # for their worker to start
    processes, sizes, turns = [server, *server.children()], [], random.Random(2)

    async def one_move(due: float) -> None:
        place = turns.randrange(len(played))
        while len(busy) == len(played):
            await asyncio.sleep(0.001)
        table = next(each for each in played[place:] + played[:place] if each not in busy)
        busy.add(table)
        await table.move()
        waits[table.game].append(1000 * (time.perf_counter() - due))
        await table.play_again_if_over()
        busy.remove(table)

    async def weigh() -> None:
        for _ in range(asked.seconds):
            sizes.append(sum(process.memory_info().rss for process in processes))
            await asyncio.sleep(1)

    gc.disable()  # this program's own pauses are not the server's
    began, spent = time.perf_counter(), sum(server.cpu_times()[:2])
    moves = at_random_times(one_move, asked.seconds * asked.rate, asked.seconds, random.Random(1))
    await asyncio.gather(moves, socialise(tables, asked.seconds), weigh())
    share = (sum(server.cpu_times()[:2]) - spent) / (time.perf_counter() - began)
    gc.enable()
    for task in bots:
        task.result() if task.done() else task.cancel()
    for table in tables:
        await table.close()
    return Measured(waits, share, max(sizes))


def environment_for(release: Path | None) -> dict[str, str]:
    """The environment in which Python imports the release, if there is one."""
    return os.environ | ({"PYTHONPATH": str(release.resolve())} if release else {})


def make_records(each_game: int, release: Path | None) -> list[str]:
    """The tables' games. The release makes them, since it cannot open a later version's."""
    tables = [f"{game}:{find_game(game).player_counts[-1]}" for game in game_ids()] * each_game
    command = [sys.executable, str(Path(__file__).with_name("games_under_way.py")), *tables]
    return subprocess.check_output(command, env=environment_for(release), text=True).splitlines()


@contextmanager
def serving(data: str, release: Path | None) -> Iterator[tuple[str, psutil.Process]]:
    """Run this version's server, or that of the release. Yields its address and its process."""
    command = [sys.executable, "-m", "gamenight", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        [*command, "--data", data], stdout=subprocess.PIPE, text=True, env=environment_for(release)
    ) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1], psutil.Process(server.pid)
        finally:
            server.terminate()


def run(records: list[str], asked: argparse.Namespace, release: Path | None = None) -> Measured:
    """Put a new server under load, and print how it did."""
    in_rooms = [] if release else [RoomTable(text, n) for n, text in enumerate(records)]
    tables: list[SimulatedTable] = [*in_rooms] or [
        LoneTable(text, n) for n, text in enumerate(records)
    ]
    sockets = sum(len(table.seats) for table in tables)
    print(f"\n{'The release, with no rooms' if release else 'This version, in rooms'}: ", end="")
    print(f"{len(tables)} tables, {sockets} sockets, {asked.rate} moves a second", flush=True)
    # Beside this file, since a temporary folder may be in memory, where saving costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as data:
        if in_rooms:
            asyncio.run(store_rooms(in_rooms, Path(data)))
        with serving(data, release) as (url, server):
            measured = asyncio.run(measure(tables, url, server, asked))
    print(f"{'ms from post to every seat':<28}{'moves':>7}{'median':>8}{'99%':>8}{'most':>8}")
    for name, waits in [*sorted(measured.waits.items()), ("all", measured.all_waits)]:
        median, slow = percentile(waits, 50), percentile(waits, 99)
        print(f"{name:<28}{len(waits):>7}{median:>8.1f}{slow:>8.1f}{max(waits):>8.1f}")
    print(f"strong made {sum(table.bot_moves for table in tables)} moves at {asked.strong} tables.")
    share, megabytes = measured.share_of_a_core, measured.most_bytes / 2**20
    print(f"The server used {share:.0%} of one core, and at most {megabytes:.0f} MB.", flush=True)
    return measured


def compare(rounds: list[tuple[Measured, Measured]]) -> None:
    """Print this version's figures as shares of the release's, for each round."""
    print(f"\n{'This version / the release':<28}{'median':>8}{'99%':>8}{'CPU':>8}")
    for number, (old, new) in enumerate(rounds, 1):
        ratios = [percentile(new.all_waits, n) / percentile(old.all_waits, n) for n in (50, 99)]
        ratios.append(new.share_of_a_core / old.share_of_a_core)
        print(f"{f'round {number}':<28}" + "".join(f"{ratio:>8.2f}" for ratio in ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50, help="of each game")
    parser.add_argument("--rate", type=int, default=50, help="moves a second, in all")
    parser.add_argument("--strong", type=int, default=10, help="tables where that bot plays")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=1, help="how often each server is run")
    parser.add_argument(
        "--against", type=Path, metavar="FOLDER", help="where `pip install --target` put a release"
    )
    asked = parser.parse_args()
    if asked.against and not (asked.against / "gamenight").is_dir():
        parser.error(f"{asked.against} has no package gamenight in it")
    records = make_records(asked.tables, asked.against)
    if asked.against:
        rounds = range(asked.rounds)
        compare([(run(records, asked, asked.against), run(records, asked)) for _ in rounds])
    else:
        for _ in range(asked.rounds):
            run(records, asked)


if __name__ == "__main__":
    main()
