"""Balance checks and prints of the library's packs. Each has a short queue and one worker."""

import asyncio
import json
from typing import NamedTuple

from gamenight.common.extras import need
from gamenight.game import Game, shipped_pack
from gamenight.packs.loading import check_pack
from gamenight.packs.schema import Pack
from gamenight.plugins.games import find_game
from gamenight.printing.options import PrintOptions
from gamenight.server import limits
from gamenight.server.limits import busy, worker_died
from gamenight.workers import Pool, WorkerDied


class Finding(NamedTuple):
    text: str
    source: str


class Check(NamedTuple):
    games: int
    changes: list[Finding]
    findings: list[Finding]
    page: str


class PackJobs:
    def __init__(self) -> None:
        self._checking = Pool(low_priority=True)
        self._printing = Pool(low_priority=True, jobs_per_worker=1)
        self.pools = [self._checking, self._printing]
        self._checks: dict[str, tuple[str, asyncio.Task[Check]]] = {}  # by pack, the oldest first

    def stop(self) -> None:
        for _, task in self._checks.values():
            task.cancel()

    async def check(self, pack_id: str, pack: Pack, wait: float) -> Check | None:
        """None while it is being made. A pack has one at a time, and asking again joins it."""
        as_json = pack.model_dump_json()
        checked, task = self._checks.get(pack_id, ("", None))
        if task is None or (task.done() and checked != as_json):
            self._make_room(pack_id)
            checked, task = as_json, asyncio.create_task(self._checking.run(_check, as_json))
            self._checks[pack_id] = checked, task
        await asyncio.wait([task], timeout=wait)
        if not task.done():
            return None
        if isinstance(task.exception(), WorkerDied):
            self._checks.pop(pack_id, None)
            raise worker_died("check")
        return task.result() if checked == as_json else None

    def checks_ahead_of(self, pack_id: str) -> int:
        waiting = [id for id, (_, task) in self._checks.items() if not task.done()]
        return waiting.index(pack_id) if pack_id in waiting else 0

    def _make_room(self, pack_id: str) -> None:
        need("lab")
        self._checks.pop(pack_id, None)
        done = [id for id, (_, task) in self._checks.items() if task.done()]
        if len(self._checks) - len(done) >= limits.CHECKS_QUEUED:
            raise busy("balance checks")
        for id in done[: -limits.CHECKS_KEPT]:
            del self._checks[id]

    async def pdf(self, pack: Pack, options: PrintOptions, only_changes: bool) -> bytes | None:
        need("print")
        if self._printing.jobs >= limits.PRINTS_QUEUED:
            raise busy("prints")
        try:
            return await self._printing.run(_print, pack.model_dump_json(), options, only_changes)
        except WorkerDied:
            raise worker_died("print") from None


# In a worker


def _opened(as_json: str) -> tuple[type[Game], Pack]:
    data = json.loads(as_json)
    kind = find_game(data["game"])
    return kind, check_pack(kind.pack_form, data, "pack")


def _check(as_json: str) -> Check:
    from gamenight.lab.quick_check import quick_check
    from gamenight.lab.reports.page import as_html

    report = quick_check(*_opened(as_json))
    changes, findings = (
        [Finding(each.text, each.source) for each in sentences]
        for sentences in (report.changes, report.findings)
    )
    return Check(report.games, changes, findings, as_html(report))


def _print(as_json: str, options: PrintOptions, only_changes: bool) -> bytes | None:
    from gamenight.printing.pdf import print_pack

    kind, pack = _opened(as_json)
    return print_pack(kind, pack, options, shipped_pack(kind) if only_changes else None).pdf
