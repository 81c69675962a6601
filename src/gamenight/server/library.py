"""The library: the packs that people have made in the editor.

Anybody may use a shared pack. Only its owner may change a pack, or see it while it is private.
"""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import tidy
from gamenight.editor.document import DamagedDraft, Document, document_from
from gamenight.editor.history import EditHistory, EditRequest, EditResult, carry_out, replacement
from gamenight.editor.nodes import EditConflict
from gamenight.editor.notes import Notes
from gamenight.editor.screen import check_draft
from gamenight.editor.toml_files import text_of
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.picture_matching import names_in
from gamenight.packs.pictures import Pictures, key_for, name_in, picture_names
from gamenight.packs.schema import Pack
from gamenight.plugins.games import find_game, game_if_it_loads
from gamenight.server import limits
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import (
    DamagedDatabase,
    Forbidden,
    NotFound,
    StateConflict,
    TooLarge,
    TooMany,
    Unusable,
)
from gamenight.server.rate_limit import RateLimit
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.storage.pack_store import PackEntry, StoredPack
from gamenight.server.storage.picture_store import NO_PICTURES, Digests, PictureSet

_LONGEST_LISTED_NAME = 60


class LibraryPack(NamedTuple):
    """A pack from the library, opened. It is a draft, and so may have faults."""

    entry: PackEntry
    document: Document
    original: str  # the TOML that it started from
    pictures: Digests

    @property
    def kind(self) -> type[Game]:
        return self.document.kind

    def pack(self) -> Pack:
        """The pack to play with. Raises `StateConflict` while the draft has faults."""
        pack, _ = check_draft(self.kind, self.document.draft)
        if pack is None:
            raise StateConflict(
                f"“{self.entry.name}” cannot be used yet. "
                "The editor shows what is left to enter or mend."
            )
        return pack

    def text(self) -> str:
        """The draft as TOML, with the original's comments and layout."""
        return text_of(self.kind, self.document.draft, self.original)


class Library:
    """Reads and changes the packs. A change raises `AlreadyApplied` if it is a repeat."""

    def __init__(self, database: DatabaseThread) -> None:
        self.creation_limit = RateLimit(
            "new packs", limits.PACKS_FOR_AN_OWNER, limits.NEW_PACKS_A_SECOND
        )
        self._database = database
        self._changing = asyncio.Lock()

    async def offered_to(self, key: str, kind: type[Game] | None = None) -> list[PackEntry]:
        """The key's own packs, and then the shared ones. With `kind`, only that game's."""
        entries = await self._database.run(lambda db: db.packs.offered_to(key))
        return [entry for entry in entries if kind is None or entry.game == kind.id]

    async def game_of(self, pack_id: str) -> type[Game] | None:
        """The game that a pack is for, if there is such a pack and its game is installed."""
        game_id = await self._database.run(lambda db: db.packs.game_of(pack_id))
        return await asyncio.to_thread(game_if_it_loads, game_id)

    async def open(self, pack_id: str, key: str) -> LibraryPack:
        stored = await self._read(pack_id, key)
        return await asyncio.to_thread(_opened, stored, await self.digests(pack_id))

    async def open_with_history(self, pack_id: str, key: str) -> tuple[LibraryPack, EditHistory]:
        """Read a pack and its undo history together, so that no edit comes between them."""
        stored, history = await self._database.run(
            lambda db: (db.packs.read(pack_id), db.packs.history(pack_id))
        )
        stored = _require_visible(stored, key)
        return await asyncio.to_thread(_opened, stored, await self.digests(pack_id)), history

    async def pictures(self, pack_id: str, key: str) -> Pictures:
        """The pictures that a pack shows, for somebody who may see it."""
        return await self.pictures_of(await self.open(pack_id, key))

    async def pictures_of(self, opened: LibraryPack) -> Pictures:
        """An opened pack's pictures. They are read one at a time, so that moves get in between."""

        async def content(digest: str) -> bytes | None:
            return await self._database.run(lambda db: db.pictures.content(digest))

        found = {name: await content(digest) for name, digest in opened.pictures.items()}
        return {name: picture for name, picture in found.items() if picture}

    async def require_picture(self, pack_id: str, key: str, digest: str) -> None:
        """Raise `NotFound` unless the pack shows this picture, and the key may see the pack."""
        entry, is_in_it = await self._database.run(
            lambda db: (db.packs.entry(pack_id), db.pictures.is_in_pack(pack_id, digest))
        )
        if not (entry and _may_see(entry, key) and is_in_it):
            raise NotFound("There is no such picture.")

    async def pictures_for(self, pack: Pack, key: str) -> PictureSet:
        """Pictures for a record's pack, from a pack of the same name that the key may use."""
        names = picture_names(pack)
        for entry in await self.offered_to(key) if names else []:
            if (entry.game, entry.name) == (pack.game, pack.name):
                digests = await self.digests(entry.id)
                if found := {name: digests[name] for name in names if name in digests}:
                    return PictureSet(found)
        return NO_PICTURES

    async def add(
        self,
        key: str,
        change: ChangeId,
        kind: type[Game],
        draft: Table,
        original: str,
        pictures: PictureSet = NO_PICTURES,
    ) -> None:
        """Add a private pack, whose id is the change's `new_id`."""
        blank = PackEntry(change.new_id, kind.id, key, "", False, False, time.time())
        document = Document(kind, draft, Notes())
        entry, as_json, _ = await asyncio.to_thread(_for_storing, blank, document)

        def write(database: Database) -> None:
            database.packs.add(entry, as_json, original)
            database.pictures.give_to_pack(entry.id, pictures, key)

        async with self._changing:
            await self._database.require_new(change)
            await self._require_room(key)
            await self._database.commit(change, write)

    async def edit(
        self,
        pack_id: str,
        key: str,
        change: ChangeId,
        request: EditRequest,
        pictures: Pictures | None = None,
        original: str | None = None,
    ) -> None:
        """Carry out one edit, undo or redo, and save it with its new pictures, by their keys.

        `original` is the TOML whose comments and layout a download is to have from now on.
        """
        added = await asyncio.to_thread(PictureSet.of, pictures) if pictures else NO_PICTURES
        async with self._changing:
            await self._database.require_new(change)
            opened, history = await self.open_with_history(pack_id, key)
            _require_owner(opened.entry, key)
            if opened.pictures:  # damaged notes are started afresh, which must lose no picture
                keys = await self._database.run(lambda db: db.pictures.keys_in(pack_id))
                opened.document.notes.picture_keys.update(keys)
            try:
                result = await asyncio.to_thread(carry_out, request, opened.document, history)
            except EditConflict as conflict:
                raise StateConflict(str(conflict)) from None
            await self._save(opened, change, result, added, original)

    async def replace(
        self,
        opened: LibraryPack,
        key: str,
        change: ChangeId,
        draft: Table,
        original: str,
        pictures: PictureSet,
    ) -> None:
        """Put an imported pack in another's place, as one step of Undo."""
        new = {
            key_for(name, pictures.contents[digest]): pictures.contents[digest]
            for name, digest in pictures.digests.items()
            if opened.pictures.get(name) != digest
        }
        request = replacement(change.new_id, opened.document.draft, draft)
        request = request._replace(picture_keys=tuple(new))
        await self.edit(opened.entry.id, key, change, request, new, original)

    async def share(self, pack_id: str, key: str, change: ChangeId, is_shared: bool) -> None:
        async with self._changing:
            await self._database.require_new(change)
            _require_owner((await self._read(pack_id, key)).entry, key)
            await self._database.commit(change, lambda db: db.packs.share(pack_id, is_shared))

    async def delete(self, pack_id: str, key: str, change: ChangeId) -> None:
        """Delete a pack. It is not opened first, so a damaged one can go too."""
        async with self._changing:
            await self._database.require_new(change)
            _require_owner((await self._read(pack_id, key)).entry, key)
            await self._database.commit(change, lambda db: db.packs.delete(pack_id))

    async def _read(self, pack_id: str, key: str) -> StoredPack:
        return _require_visible(await self._database.run(lambda db: db.packs.read(pack_id)), key)

    async def digests(self, pack_id: str) -> Digests:
        """Which pictures a pack shows. The caller has checked who may see it."""
        with suppress(DamagedDatabase):  # a pack can be used without its pictures
            return await self._database.run(lambda db: db.pictures.of_pack(pack_id))
        return {}

    async def has_another_picture(self, pack_id: str, picture_key: str, digest: str) -> bool:
        """Whether a picture's key is taken in a pack. The caller has checked who may see it."""
        return await self._database.run(
            lambda db: db.pictures.has_another(pack_id, picture_key, digest)
        )

    async def _require_room(self, key: str) -> None:
        every, own = await self._database.run(lambda db: db.packs.counts(key))
        if own >= limits.PACKS_FOR_AN_OWNER:
            raise TooMany(
                f"You are at your limit of {limits.PACKS_FOR_AN_OWNER:,} packs. Download one, "
                "and delete it."
            )
        if every >= limits.PACKS:
            raise TooMany(
                f"This server is at its limit of {limits.PACKS:,} packs. Whoever runs it can "
                "make room with `gamenight data prune --packs`."
            )

    async def _save(
        self,
        opened: LibraryPack,
        change: ChangeId,
        result: EditResult | None,
        added: PictureSet,
        original: str | None,
    ) -> None:
        """With no result the receipt is still kept, or a late attempt could find work to do."""
        entry, document = opened.entry, result.document if result else opened.document
        stored = await asyncio.to_thread(_for_storing, entry, document) if result else None

        def write(database: Database) -> None:
            revision, replaced = 0, []
            if result and stored:
                database.packs.write(*stored)
                database.packs.add_step(entry.id, result)
                revision, replaced = result.step.revision, [step.revision for step in result.drops]
            if original is not None:
                database.packs.write_original(entry.id, original)
            if database.pictures.has_any(entry.id) or added.digests:
                shown, hidden = _keys_in_use(document)
                database.pictures.note_use(entry.id, shown, hidden, revision, replaced)
                database.pictures.give_to_pack(entry.id, added.only(shown), entry.owner)

        await self._database.commit(change, write)


def _keys_in_use(document: Document) -> tuple[set[str], Callable[[str], bool]]:
    """The pictures that a draft shows, and a test for those in a value that a menu has hidden."""
    keys, notes = document.notes.picture_keys, replace(document.notes, picture_keys={}).as_json()
    shown = {keys.get(name, name) for name in names_in(document.draft, document.kind.pack_form)}

    def is_hidden(key: str) -> bool:
        name = name_in(key)
        return keys.get(name, name) == key and json.dumps(name) in notes

    return shown, is_hidden


def _may_see(entry: PackEntry, key: str) -> bool:
    return entry.is_shared or entry.owner == key


def _require_visible(stored: StoredPack | None, key: str) -> StoredPack:
    if stored is None or not _may_see(stored.entry, key):
        raise NotFound("There is no such pack. It may have been deleted, or made private.")
    return stored


def _require_owner(entry: PackEntry, key: str) -> None:
    if entry.owner != key:
        raise Forbidden("Only its owner can change or delete a pack. Make a copy of your own.")


def check_size(size: int) -> None:
    """Refuse a pack of so many bytes, if that is too many for the library."""
    if size > 1000 * limits.PACK_KILOBYTES:
        limit = f"{limits.PACK_KILOBYTES} kB"
        raise TooLarge(f"That is over the library's limit of {limit} for a pack.")


def listed_name(draft: Table) -> str:
    """What the library calls a draft."""
    return tidy(str(draft.get("name", ""))[:_LONGEST_LISTED_NAME]) or "A pack with no name"


def _opened(stored: StoredPack, pictures: Digests) -> LibraryPack:
    try:
        document = document_from(find_game(stored.entry.game), stored.draft, stored.notes)
    except GamenightError as error:
        is_damaged = isinstance(error, DamagedDraft) or not stored.entry.game
        cause = "Its data is damaged." if is_damaged else "Its game is not installed."
        raise Unusable(
            f"This pack cannot be opened. Its owner can delete it in the library.\n{cause}"
        ) from None
    return LibraryPack(stored.entry, document, stored.original, pictures)


def _for_storing(entry: PackEntry, document: Document) -> tuple[PackEntry, str, str]:
    """The entry brought up to date, and the draft and its notes as JSON."""
    draft, notes = document.stored()
    check_size(max(len(draft.encode()), len(notes)))
    pack, _ = check_draft(document.kind, document.draft)
    entry = entry._replace(name=listed_name(document.draft), is_playable=pack is not None)
    return entry, draft, notes
