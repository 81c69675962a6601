"""Measure whether a server slows down as its database fills.

One server has 50 stored tables and another 5,000. They are timed by turns, so that other work on
the computer slows both alike. The tables are of every game, and half of them are finished.
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path

import httpx

import gamenight
from gamenight.plugins.games import find_game, game_ids
from gamenight.server.storage import database_file
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.storage.transfers import insert, parts_of
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.position import Position
from gamenight.server.tables.saving import save_position
from gamenight.server.tables.seating import Seating
from gamenight.server.tokens import key_of, new_table_id, new_token
from reporting import verdict

FEW, MOST_RATIO = 50, 2
OWNER, NEWCOMER = new_token(), new_token()  # the first hosts every table
PAGES = {
    "home page, for a visitor with no table": (NEWCOMER, "/"),
    "home page, for the host of every table": (OWNER, "/"),
    "that host's last full page of tables": (OWNER, "/?page={last}"),
}
Seconds = dict[str, dict[int, list[float]]]  # by what was timed, and then by the number of tables


async def save_samples(database: Database) -> None:
    """Store two tables of each game: one that is finished, and one after ten moves."""
    with closing(DatabaseThread(database)) as thread:
        for game in game_ids():
            players = find_game(game).player_counts[-1]
            for moves in (sys.maxsize, 10):
                match, bot = gamenight.load(game, players).start(1), gamenight.bot("random", 1)
                while not match.over and len(match.steps) <= moves:
                    match.play(match.waiting[0], bot.choose(match.seat(match.waiting[0])))
                seating = Seating.arranged(key_of(OWNER), game, ["me"] * players, [], "normal")
                position = Position(draft_of(match), seating)
                await save_position(thread, new_table_id(), None, position, None)


def fill(folder: Path, samples: Path, count: int) -> None:
    """Make a database with so many copies of the samples."""
    folder.mkdir()
    with (
        database_file.reading(samples, "") as source,
        closing(database_file.open_for_writing(folder)) as db,
        db,
    ):
        db.execute("BEGIN")
        ids = [id for (id,) in source.execute("SELECT id FROM tables")]
        parts = parts_of(source, "table")
        for sample in islice(cycle(ids), count):
            id = new_table_id()
            for table, column in parts:
                rows = source.execute(f"SELECT * FROM {table} WHERE {column} = ?", (sample,))
                insert(db, table, ((id, *row[1:]) for row in rows))


@contextmanager
def serving(folder: Path) -> Iterator[httpx.Client]:
    command = [sys.executable, "-c", "from gamenight.cli.main import main; main()", "serve"]
    command += ["--no-browser", "--port", "0", "--data", str(folder)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout is not None
            url = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, trust_env=False, timeout=120) as client:
                yield client
        finally:
            server.terminate()


def visit(client: httpx.Client, token: str, address: str) -> float:
    began = time.perf_counter()
    page = client.get(address, headers={"cookie": f"gamenight={token}"}).raise_for_status().text
    taken = time.perf_counter() - began
    assert page.count('id="table-') - page.count('id="table-list') == (20 if token == OWNER else 0)
    return taken


def measure(folders: dict[int, Path], starts: int, visits: int) -> Seconds:
    seconds: Seconds = defaultdict(lambda: defaultdict(list))
    for _ in range(starts):
        for count, folder in folders.items():
            began = time.perf_counter()
            with serving(folder) as client:
                visit(client, OWNER, "/")
                seconds["start-up, until the first page"][count].append(time.perf_counter() - began)
    with ExitStack() as stack:
        clients = {count: stack.enter_context(serving(each)) for count, each in folders.items()}
        for _ in range(visits):
            for name, (token, address) in PAGES.items():
                for count, client in clients.items():
                    taken = visit(client, token, address.format(last=count // 20))
                    seconds[name][count].append(taken)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=5000)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--visits", type=int, default=100)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        samples = Path(scratch)
        with closing(Database(samples)) as database:
            asyncio.run(save_samples(database))
        folders = {count: samples / str(count) for count in (FEW, asked.tables)}
        for count, folder in folders.items():
            fill(folder, samples, count)
            size = (folder / database_file.FILE_NAME).stat().st_size
            print(f"{count:,} tables take {size / 1e6:,.1f} MB.")
        seconds = measure(folders, asked.starts, asked.visits)
    print(f"Medians, on {os.cpu_count()} cores, with {FEW} tables and with {asked.tables:,}:")
    for name, by_count in seconds.items():
        few, many = (statistics.median(by_count[count]) for count in (FEW, asked.tables))
        ratio = many / few
        print(
            f"{name:<40} {few * 1000:>8,.1f} ms {many * 1000:>8,.1f} ms  {ratio:.2f} times "
            f"(at most {MOST_RATIO}: {verdict(ratio <= MOST_RATIO)})"
        )


if __name__ == "__main__":
    main()
