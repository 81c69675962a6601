"""A connection that can be slow, dropped or silent: a proxy on loopback, before a test's server."""

import asyncio
import threading
from contextlib import suppress


class Proxy:
    """Its methods are for the test's thread. Each lasts until `mend`."""

    def __init__(self, port):
        self._port = port
        self._delay, self._state, self._replies_to_lose = 0, "sound", 0
        self._connections = {}  # the two writers of each, and whether it has gone silent
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def delay(self, seconds):
        """Whatever the browser sends takes so long to arrive."""
        self._delay = seconds

    def drop(self):
        """Every connection is cut, and so is each new one."""
        self._state = "dropped"
        self._run(self._cut_all())

    def go_silent(self):
        """Connections stay open and carry nothing. They stay dead after `mend`."""
        self._state = "silent"
        self._run(self._silence_all())

    def lose_replies(self, count=1):
        """So many changes reach the server, and the browser never hears that they did."""
        self._replies_to_lose = count

    @property
    def has_lost_them(self):
        return not self._replies_to_lose

    def mend(self):
        self._delay, self._state, self._replies_to_lose = 0, "sound", 0

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _silence_all(self):
        self._connections = dict.fromkeys(self._connections, True)

    async def _cut_all(self):
        for writers in self._connections:
            _cut(writers)

    async def _stop(self):
        # asyncio leaks a socket that is being accepted as its listener closes, so let it in first.
        self._loop.remove_reader(self._listener.sockets[0].fileno())
        await asyncio.sleep(0)
        self._listener.close()
        await self._cut_all()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.gather(*others)

    async def _serve(self, from_browser, to_browser):
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        except OSError:
            _cut([to_browser])
            return
        writers, awaits_a_receipt = (to_browser, to_server), False
        self._connections[writers] = self._state == "silent"

        async def carry(reader, writer):
            nonlocal awaits_a_receipt
            with suppress(OSError):
                while self._state != "dropped" and (data := await reader.read(2**16)):
                    if writer is to_server:
                        awaits_a_receipt |= b"idempotency-key" in data.lower()
                        await asyncio.sleep(self._delay)
                    elif awaits_a_receipt and self._replies_to_lose:
                        self._replies_to_lose -= 1
                        break
                    else:
                        awaits_a_receipt = False
                    if not self._connections[writers]:
                        writer.write(data)
            if self._connections[writers] and writer is to_browser:
                return  # a dead connection does not even say that it is closed
            for each in writers:
                each.close()

        if self._listener.is_serving():
            await asyncio.gather(carry(from_browser, to_server), carry(from_server, to_browser))
        _cut(writers)
        del self._connections[writers]


def _cut(writers):
    for writer in writers:
        writer.transport.abort()
