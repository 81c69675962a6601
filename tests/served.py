"""A real server in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[1]
# What Python says in a worker whose server is killed in the instant of starting it.
_ORPHANED = re.compile(r"Traceback.*\n(?: .*\n)* .*from_parent\)\n(?: .*\n)*EOFError")


class Served:
    """`before` is Python that runs in the server's process first, to lower a limit for example."""

    def __init__(self, folder, *flags, before=""):
        self.folder = folder
        self.data = folder / "data"
        self.port = 0
        self._flags = flags
        self._code = f"{before}\nfrom gamenight.cli.main import main\nmain()"

    def start(self):
        words = ["serve", "--no-browser", "--data", self.data, "--port", self.port, *self._flags]
        with (self.folder / "server.log").open("a", encoding="utf-8") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", self._code, *map(str, words)],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                cwd=ROOT,
                env=os.environ | {"XDG_CACHE_HOME": str(self.folder / "cache")},
            )
        line = self.process.stdout.readline()
        assert line.startswith("Gamenight is at "), self.log()
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def log(self):
        return (self.folder / "server.log").read_text(encoding="utf-8")

    def client(self, **options):
        return httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False, **options)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in _ORPHANED.sub("", self.log()), self.log()


# A test opens tables and clicks far faster than people do.
UNHURRIED = (
    "from gamenight.server import limits\n"
    "limits.NEW_TABLES_AT_ONCE = limits.REQUESTS_AT_ONCE = 10**6\n"
    "limits.NEW_PACKS_A_SECOND = 10**6\n"
    "limits.NEW_ROOMS_AT_ONCE = 10**6\n"
)
# Every deal and every bot gets one seed, so that a test meets the same game each time.
SEEDED = "import secrets\nsecrets.randbits = lambda bits: 7\n"
