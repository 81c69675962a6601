"""The packs that people have made here. Anybody may use a shared one, and its owner change it."""

import asyncio
import time
from http import HTTPStatus
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import tidy
from gamenight.editor.document import DamagedDraft, Document, document_from
from gamenight.editor.history import EditHistory, EditRequest, EditResult, carry_out
from gamenight.editor.nodes import EditConflict
from gamenight.editor.notes import Notes
from gamenight.editor.screen import check_draft
from gamenight.editor.toml_files import text_of
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.schema import Pack
from gamenight.plugins.games import find_game
from gamenight.server import limits
from gamenight.server.change_ids import ChangeId
from gamenight.server.limits import RateLimit, Refusal
from gamenight.server.storage.pack_store import PackEntry, StoredPack
from gamenight.server.storage.table_store import Store
from gamenight.server.tables.saving import Archive


class LibraryPack(NamedTuple):
    entry: PackEntry
    document: Document
    original: str

    @property
    def kind(self) -> type[Game]:
        return self.document.kind

    def pack(self) -> Pack:
        pack, _ = check_draft(self.kind, self.document.draft)
        if pack is None:
            reason = f"“{self.entry.name}” cannot be used until its faults are mended."
            raise Refusal(HTTPStatus.CONFLICT, reason)
        return pack

    def text(self) -> str:
        return text_of(self.kind, self.document.draft, self.original)


class Library:
    """Each change raises AlreadyApplied if an earlier attempt has made it."""

    def __init__(self, archive: Archive) -> None:
        self.new_packs = RateLimit(
            "new packs", limits.PACKS_FOR_AN_OWNER, limits.NEW_PACKS_A_SECOND
        )
        self._archive = archive
        self._changing = asyncio.Lock()

    async def offered_to(self, key: str) -> list[PackEntry]:
        return await self._archive.ask(lambda store: store.packs.offered_to(key))

    async def open(self, pack_id: str, key: str) -> LibraryPack:
        return await asyncio.to_thread(_opened, await self._read(pack_id, key))

    async def open_with_history(self, pack_id: str, key: str) -> tuple[LibraryPack, EditHistory]:
        """Both in one question, so that no edit comes between them."""
        stored, history = await self._archive.ask(
            lambda store: (store.packs.read(pack_id), store.packs.history(pack_id))
        )
        return await asyncio.to_thread(_opened, _if_visible(stored, key)), history

    async def add(
        self, key: str, change: ChangeId, kind: type[Game], draft: Table, original: str
    ) -> None:
        """It is private, and its id is the change's."""
        blank = PackEntry(change.new_id, kind.id, key, "", False, False, time.time())
        entry, as_json, _ = await asyncio.to_thread(_stored, blank, Document(kind, draft, Notes()))
        async with self._changing:
            await self._archive.require_new(change)
            every, own = await self._archive.ask(lambda store: store.packs.counts(key))
            if own >= limits.PACKS_FOR_AN_OWNER:
                raise Refusal(
                    HTTPStatus.TOO_MANY_REQUESTS,
                    f"You are at your limit of {limits.PACKS_FOR_AN_OWNER:,} packs. Download one, "
                    "and delete it.",
                )
            if every >= limits.PACKS:
                raise Refusal(
                    HTTPStatus.TOO_MANY_REQUESTS,
                    f"This server is at its limit of {limits.PACKS:,} packs. Whoever runs it can "
                    "make room with `gamenight data prune --packs`.",
                )
            await self._archive.commit(
                change, lambda store: store.packs.add(entry, as_json, original)
            )

    async def edit(self, pack_id: str, key: str, change: ChangeId, request: EditRequest) -> None:
        async with self._changing:
            await self._archive.require_new(change)
            kept, history = await self.open_with_history(pack_id, key)
            _require_owner(kept.entry, key)
            try:
                outcome = await asyncio.to_thread(carry_out, request, kept.document, history)
            except EditConflict as conflict:
                raise Refusal(HTTPStatus.CONFLICT, str(conflict)) from None
            if outcome:
                await self._save(kept.entry, change, outcome)
            else:  # its receipt is still kept, or a late attempt could find work to do
                await self._archive.commit(change, lambda store: None)

    async def share(self, pack_id: str, key: str, change: ChangeId, is_shared: bool) -> None:
        async with self._changing:
            await self._archive.require_new(change)
            _require_owner((await self._read(pack_id, key)).entry, key)
            await self._archive.commit(change, lambda store: store.packs.share(pack_id, is_shared))

    async def delete(self, pack_id: str, key: str, change: ChangeId) -> None:
        """It need not be opened, so a damaged one can go too."""
        async with self._changing:
            await self._archive.require_new(change)
            _require_owner((await self._read(pack_id, key)).entry, key)
            await self._archive.commit(change, lambda store: store.packs.delete(pack_id))

    async def _read(self, pack_id: str, key: str) -> StoredPack:
        return _if_visible(await self._archive.ask(lambda store: store.packs.read(pack_id)), key)

    async def _save(self, entry: PackEntry, change: ChangeId, outcome: EditResult) -> None:
        stored = await asyncio.to_thread(_stored, entry, outcome.document)

        def write(store: Store) -> None:
            store.packs.write(*stored)
            store.packs.add_step(entry.id, outcome)

        await self._archive.commit(change, write)


def _if_visible(stored: StoredPack | None, key: str) -> StoredPack:
    if stored is None or not (stored.entry.is_shared or stored.entry.owner == key):
        reason = "There is no such pack. It may have been deleted, or made private."
        raise Refusal(HTTPStatus.NOT_FOUND, reason)
    return stored


def _opened(stored: StoredPack) -> LibraryPack:
    try:
        document = document_from(find_game(stored.entry.game), stored.draft, stored.notes)
    except GamenightError as error:
        is_damaged = isinstance(error, DamagedDraft) or not stored.entry.game
        cause = "Its data is damaged." if is_damaged else "Its game is not installed."
        reason = f"This pack cannot be opened. Its owner can delete it in the library.\n{cause}"
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, reason) from None
    return LibraryPack(stored.entry, document, stored.original)


def _require_owner(entry: PackEntry, key: str) -> None:
    if entry.owner != key:
        reason = "Only its owner can change or delete a pack. Make a copy of your own."
        raise Refusal(HTTPStatus.FORBIDDEN, reason)


def check_size(size: int) -> None:
    if size > 1000 * limits.PACK_KILOBYTES:
        reason = f"That is over the library's limit of {limits.PACK_KILOBYTES} kB for a pack."
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


def _stored(entry: PackEntry, document: Document) -> tuple[PackEntry, str, str]:
    """The entry brought up to date, and the draft and its notes as JSON."""
    draft, notes = document.stored()
    check_size(max(len(draft.encode()), len(notes)))
    pack, _ = check_draft(document.kind, document.draft)
    name = tidy(str(document.draft.get("name", ""))[:60]) or "A pack with no name"
    return entry._replace(name=name, is_playable=pack is not None), draft, notes
