"""Balance checks and prints of the library's packs."""

import json
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gamenight.common.extras import need
from gamenight.common.files import reporting
from gamenight.game import Game, make_game, shipped_pack
from gamenight.packs.loading import check_pack
from gamenight.packs.pictures import Pictures
from gamenight.packs.schema import Pack
from gamenight.plugins.games import find_game
from gamenight.printing.options import PrintOptions
from gamenight.server import limits
from gamenight.server.jobs.job_queue import JobKey, JobQueue
from gamenight.server.jobs.pools import new_pool, run_in

_MOST_PRINT_WARNINGS = 3  # they are sent in a header, which a proxy may hold to 4 kB


class BalanceFinding(NamedTuple):
    """One sentence of a balance check, and the part of the full report that it comes from."""

    text: str
    source: str


class BalanceCheck(NamedTuple):
    """What a quick study of a pack has found."""

    games: int
    edits: list[str]  # how it differs from the shipped pack
    changes: list[BalanceFinding]  # what that did
    findings: list[BalanceFinding]
    page: str  # the full report, in HTML
    can_rank: bool = True  # whether the game says how to blank its components


class PackJobs:
    """Checks and prints packs. Each of the two has its own queue and one worker."""

    def __init__(self) -> None:
        # It takes over a minute to find out that a pack is too slow to check.
        self._checks = JobQueue[BalanceCheck](
            "check", "balance checks", limits.CHECKS_QUEUED, limits.CHECKS_KEPT, keeps_errors=True
        )
        self._prints = JobQueue[list[str] | None]("print", "prints", limits.PRINTS_QUEUED)
        self._check_pool = new_pool()
        self._print_pool = new_pool(jobs_per_worker=1)  # so that its memory goes back to the system

    def close(self) -> None:
        self._checks.cancel_all()
        self._prints.cancel_all()
        self._check_pool.close()
        self._print_pool.close()

    async def check(
        self, pack_id: str, pack: Pack, wait: float, impact: bool = False
    ) -> BalanceCheck | None:
        """A check of the pack as it is now, or None if it is not ready after `wait` seconds.

        It compares the pack with the shipped one or, with `impact`, ranks its components.
        """
        need("lab")
        as_json = pack.model_dump_json()
        work = partial(
            run_in, self._check_pool, pack.game, partial(_rank if impact else _check, as_json)
        )
        return await self._checks.result(JobKey((as_json, impact), owner=pack_id), work, wait)

    def checks_ahead_of(self, pack_id: str) -> int:
        return self._checks.jobs_ahead_of(pack_id)

    async def print_to(
        self, path: Path, pack: Pack, pictures: Pictures, options: PrintOptions, only_changes: bool
    ) -> list[str] | None:
        """Write the pack's print, which may be large, and return its warnings.

        It returns None if only the changes are wanted, and there are none.
        """
        need("print")
        printing = partial(_print, path, pack.model_dump_json(), pictures, options, only_changes)
        work = partial(run_in, self._print_pool, pack.game, printing)
        return await self._prints.result(JobKey(object()), work, wait=None)  # it is never shared


# These run in a worker. The lab and the printer are optional extras, so they are imported late.


def _game_and_pack(as_json: str) -> tuple[type[Game], Pack]:
    data = json.loads(as_json)
    kind = find_game(data["game"])
    return kind, check_pack(kind.pack_form, data, "pack")


def _check(as_json: str) -> BalanceCheck:
    from gamenight.lab.quick_check import quick_check
    from gamenight.lab.reports.page import as_html

    kind, pack = _game_and_pack(as_json)
    report = quick_check(kind, pack)
    can_rank = bool(make_game(kind, kind.usual_players, pack, {}).metrics().rankings())
    changes = [BalanceFinding(each.text, each.source) for each in report.changes]
    findings = [BalanceFinding(each.text, each.source) for each in report.findings]
    return BalanceCheck(report.games, report.edits, changes, findings, as_html(report), can_rank)


def _rank(as_json: str) -> BalanceCheck:
    from gamenight.lab.quick_check import quick_impact
    from gamenight.lab.reports.page import as_html

    report = quick_impact(*_game_and_pack(as_json))
    findings = [BalanceFinding(each.text, each.source) for each in report.findings]
    return BalanceCheck(report.games, [], [], findings, as_html(report))


def _print(
    path: Path, as_json: str, pictures: Pictures, options: PrintOptions, only_changes: bool
) -> list[str] | None:
    from gamenight.printing.contents import Edition
    from gamenight.printing.formats import press_for
    from gamenight.printing.legibility import warnings_in_words

    kind, pack = _game_and_pack(as_json)
    old = Edition(shipped_pack(kind)) if only_changes else None
    press = press_for(kind, Edition(pack, pictures), options, old)
    if press.contents.is_empty:
        return None
    with reporting("the print", "write"):
        press.write(path)
    return warnings_in_words(press.warnings(), _MOST_PRINT_WARNINGS)
