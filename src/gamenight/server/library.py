"""The packs that people have made here. Anybody may use a shared one, and its owner change it."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable
from copy import deepcopy
from http import HTTPStatus
from typing import NamedTuple

from gamenight.editor.screen import examined
from gamenight.editor.texts import text_of
from gamenight.engine.errors import GamenightError
from gamenight.engine.game import Game
from gamenight.engine.registry import find_game
from gamenight.engine.schema import Pack
from gamenight.engine.text import tidy
from gamenight.engine.workshop import Table
from gamenight.server import limits
from gamenight.server.archive import Archive
from gamenight.server.limits import Allowance, Refusal
from gamenight.server.pack_store import Entry
from gamenight.server.tokens import new_table_id

_HISTORIES_KEPT = 20


class Kept(NamedTuple):
    entry: Entry
    kind: type[Game]
    draft: Table
    original: str

    def pack(self) -> Pack:
        pack, _ = examined(self.kind, self.draft)
        if pack is None:
            reason = f"“{self.entry.name}” cannot be used until its faults are mended."
            raise Refusal(HTTPStatus.CONFLICT, reason)
        return pack

    def text(self) -> str:
        return text_of(self.kind, self.draft, self.original)


class _Step(NamedTuple):
    before: str  # the draft, as JSON
    run: object  # edits of one run, such as typing a name, are undone together


class Library:
    def __init__(self, archive: Archive) -> None:
        self.new_packs = Allowance(
            "new packs", limits.PACKS_FOR_AN_OWNER, limits.NEW_PACKS_A_SECOND
        )
        self._archive = archive
        self._changing = asyncio.Lock()
        self._histories: dict[str, deque[_Step]] = {}  # the least recent first

    async def offered_to(self, key: str) -> list[Entry]:
        return await self._archive.ask(lambda store: store.packs.offered_to(key))

    async def open(self, pack_id: str, key: str) -> Kept:
        entry, draft, original = await self._read(pack_id, key)
        try:
            return Kept(entry, find_game(entry.game), dict(json.loads(draft)), original)
        except (ValueError, TypeError) as error:
            cause = error if isinstance(error, GamenightError) else "Its data is damaged."
            reason = f"This pack cannot be opened. Its owner can delete it in the library.\n{cause}"
            raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, reason) from None

    async def add(
        self, key: str, kind: type[Game], draft: Table, original: str, is_shared: bool
    ) -> str:
        name, is_playable, as_json = await asyncio.to_thread(_stored, kind, draft)
        entry = Entry(new_table_id(), kind.id, key, name, is_playable, is_shared, time.time())
        async with self._changing:
            every, own = await self._archive.ask(lambda store: store.packs.counts(key))
            for count, most, who in (
                (own, limits.PACKS_FOR_AN_OWNER, "You are at your"),
                (every, limits.PACKS, "This server is at its"),
            ):
                if count >= most:
                    reason = f"{who} limit of {most:,} packs. Download one, and delete it."
                    raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, reason)
            await self._archive.ask(lambda store: store.packs.add(entry, as_json, original))
        return entry.id

    async def change(
        self, pack_id: str, key: str, change: Callable[[Kept, Table | None], None], run: object
    ) -> Kept:
        """`change` edits a copy of the draft in place, or refuses.

        If it carries on a run, it is also given the draft as that was before the run.
        """
        async with self._changing:
            before = await self._own(pack_id, key)
            after = before._replace(draft=deepcopy(before.draft))
            history = self._histories.get(pack_id) or deque(maxlen=limits.UNDO_STEPS)
            carries_on = run is not None and bool(history) and history[-1].run == run
            start = json.loads(history[-1].before) if carries_on else None
            await asyncio.to_thread(change, after, start)
            if after.draft == before.draft:
                return after
            after = await self._save(after)
            if not carries_on:
                history.append(_Step(json.dumps(before.draft), run))
            self._histories.pop(pack_id, None)
            self._histories[pack_id] = history
            if len(self._histories) > _HISTORIES_KEPT:
                del self._histories[next(iter(self._histories))]
            return after

    def can_undo(self, pack_id: str) -> bool:
        return bool(self._histories.get(pack_id))

    async def undo(self, pack_id: str, key: str, check: Callable[[Kept], None]) -> Kept:
        async with self._changing:
            kept = await self._own(pack_id, key)
            check(kept)
            if not (history := self._histories.get(pack_id)):
                raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, "There is nothing more to undo.")
            kept = await self._save(kept._replace(draft=json.loads(history[-1].before)))
            history.pop()
            if history:
                history[-1] = history[-1]._replace(run=None)
            return kept

    async def share(self, pack_id: str, key: str, is_shared: bool) -> None:
        await self._own(pack_id, key)
        await self._archive.ask(lambda store: store.packs.share(pack_id, is_shared))

    async def delete(self, pack_id: str, key: str) -> None:
        """It need not be opened, so a damaged one can go too."""
        async with self._changing:
            entry, *_ = await self._read(pack_id, key)
            _require_owner(entry, key)
            await self._archive.ask(lambda store: store.packs.delete(pack_id))
            self._histories.pop(pack_id, None)

    async def _read(self, pack_id: str, key: str) -> tuple[Entry, str, str]:
        found = await self._archive.ask(lambda store: store.packs.read(pack_id))
        if found is None or not (found[0].is_shared or found[0].owner == key):
            reason = "There is no such pack. It may have been deleted, or made private."
            raise Refusal(HTTPStatus.NOT_FOUND, reason)
        return found

    async def _own(self, pack_id: str, key: str) -> Kept:
        kept = await self.open(pack_id, key)
        _require_owner(kept.entry, key)
        return kept

    async def _save(self, kept: Kept) -> Kept:
        name, is_playable, as_json = await asyncio.to_thread(_stored, kept.kind, kept.draft)
        entry = kept.entry._replace(name=name, is_playable=is_playable)
        await self._archive.ask(
            lambda store: store.packs.write(entry.id, name, is_playable, as_json)
        )
        return kept._replace(entry=entry)


def _require_owner(entry: Entry, key: str) -> None:
    if entry.owner != key:
        reason = "Only its owner can change or delete a pack. Make a copy of your own."
        raise Refusal(HTTPStatus.FORBIDDEN, reason)


def check_size(size: int) -> None:
    if size > 1000 * limits.PACK_KILOBYTES:
        reason = f"That is over the library's limit of {limits.PACK_KILOBYTES} kB for a pack."
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


def _stored(kind: type[Game], draft: Table) -> tuple[str, bool, str]:
    """Its name, whether it can be played, and the draft as JSON."""
    as_json = json.dumps(draft, ensure_ascii=False, separators=(",", ":"))
    check_size(len(as_json.encode()))
    pack, _ = examined(kind, draft)
    return tidy(draft.get("name", "")[:60]) or "A pack with no name", pack is not None, as_json
