"""A Dask cluster on loopback."""

import os
import subprocess
import sys
from contextlib import ExitStack


class Dask(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self.scheduler, line = self._start("Scheduler at", "scheduler", "--port", "0")
        self.address = line.split()[-1]

    def add_worker(self, **environment):
        flags = ["--nthreads", "1", "--no-nanny", "--local-directory", self._folder]
        return self._start("Registered to", "worker", self.address, *flags, **environment)[0]

    def _start(self, when_ready, *words, **environment):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *words, *local]
        process = self.enter_context(
            subprocess.Popen(
                command, env=os.environ | environment, stderr=subprocess.PIPE, text=True
            )
        )
        self.callback(process.kill)
        return process, next(line for line in process.stderr if when_ready in line)
