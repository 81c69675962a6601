"""The SQL for owners' pictures. Each is stored once, however many packs and tables show it."""

import sqlite3
from collections.abc import Callable, Container, Iterable, Mapping
from hashlib import sha256
from typing import NamedTuple, Self

from gamenight.common.files import MEGABYTE
from gamenight.common.text import quoted
from gamenight.packs.pictures import Pictures, check_totals, name_in
from gamenight.server import limits
from gamenight.server.errors import StateConflict, TooMany

Digests = Mapping[str, str]  # of each picture's content, by its name

_IN_USE = 0  # a pack's picture is otherwise marked with the revision at which it was released
_OF_A_PACK = "FROM pack_pictures JOIN pictures USING (digest) WHERE pack_id = ? AND NOT released"
# It reads the seatings, since a room's tables have no rows in `members`.
_HOSTED_WITH_PICTURES = (
    "SELECT tables.id FROM tables, json_each(iif(json_valid(seating), seating, '{}'), '$.hosts') "
    "WHERE tables.id IN (SELECT table_id FROM table_pictures) AND value = :key"
)


def digest_of(picture: bytes) -> str:
    return sha256(picture).hexdigest()


class PictureSet(NamedTuple):
    """Pictures to give to a pack or a table. Those that are stored already need no content."""

    digests: Digests
    contents: Mapping[str, bytes] = {}  # by digest

    @classmethod
    def of(cls, pictures: Pictures) -> Self:
        digests = {name: digest_of(picture) for name, picture in pictures.items()}
        return cls(digests, {digests[name]: picture for name, picture in pictures.items()})

    def only(self, names: Container[str]) -> Self:
        digests = {name: digest for name, digest in self.digests.items() if name in names}
        wanted = self.contents.keys() & digests.values()
        return type(self)(digests, {digest: self.contents[digest] for digest in wanted})


NO_PICTURES = PictureSet({})


class PictureStore:
    """The pictures' part of the database. Whoever changes it opens the transaction.

    The schema's triggers delete a picture together with the last pack or table that has it.
    A pack's rows are named by their keys: see `key_for` in packs/pictures.py.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    # Reading

    def of_pack(self, pack_id: str) -> Digests:
        """The pictures that a pack shows now, without those that only Undo could bring back."""
        rows = self._db.execute(f"SELECT name, digest {_OF_A_PACK}", (pack_id,))
        return {name_in(key): digest for key, digest in rows}

    def keys_in(self, pack_id: str) -> dict[str, str]:
        """For each picture that a pack shows now, its key, if that is not just its name."""
        rows = self._db.execute(f"SELECT name {_OF_A_PACK}", (pack_id,))
        return {name_in(key): key for (key,) in rows if name_in(key) != key}

    def of_table(self, table_id: str) -> Digests:
        query = (
            "SELECT name, digest FROM table_pictures JOIN pictures USING (digest) "
            "WHERE table_id = ?"
        )
        return dict(self._db.execute(query, (table_id,)))

    def has_any(self, pack_id: str) -> bool:
        query = "SELECT 1 FROM pack_pictures WHERE pack_id = ?"
        return bool(self._db.execute(query, (pack_id,)).fetchone())

    def has_another(self, pack_id: str, key: str, digest: str) -> bool:
        """Whether a pack has a different picture under a key, even if only for Undo."""
        query = (
            "SELECT 1 FROM pack_pictures JOIN pictures USING (digest) "
            "WHERE pack_id = ? AND name = ? AND digest != ?"
        )
        return bool(self._db.execute(query, (pack_id, key, digest)).fetchone())

    def is_in_pack(self, pack_id: str, digest: str) -> bool:
        query = f"SELECT 1 {_OF_A_PACK} AND digest = ?"
        return bool(self._db.execute(query, (pack_id, digest)).fetchone())

    def content(self, digest: str) -> bytes | None:
        """A picture, or None if it is gone or damaged."""
        query = "SELECT CAST(content AS BLOB) FROM pictures WHERE digest = ?"
        found = self._db.execute(query, (digest,)).fetchone()
        return bytes(found[0]) if found and digest_of(found[0] or b"") == digest else None

    # Writing

    def give_to_table(self, table_id: str, pictures: PictureSet, hosts: Iterable[str]) -> None:
        self._db.executemany(
            "INSERT INTO table_pictures VALUES (?,?,?)",
            [(table_id, *pair) for pair in pictures.digests.items()],
        )
        if self._store(pictures):
            for host in hosts:
                self._require_room(host)

    def give_to_pack(self, pack_id: str, pictures: PictureSet, owner: str) -> None:
        """Add pictures to a pack. A key never changes its picture, which is what Undo needs."""
        for name, digest in pictures.digests.items():
            if self.has_another(pack_id, name, digest):
                raise StateConflict(
                    f"The pack has just been given another {quoted(name_in(name))}."
                )
            row = (pack_id, name, digest, _IN_USE)
            self._db.execute("REPLACE INTO pack_pictures VALUES (?,?,?,?)", row)
        if pictures.digests:
            is_more = self._store(pictures)
            totals = self._db.execute(f"SELECT count(*), total(size) {_OF_A_PACK}", (pack_id,))
            count, size = totals.fetchone()
            check_totals(count, size, "This pack")
            if is_more:
                self._require_room(owner)

    def note_use(
        self,
        pack_id: str,
        shown: Container[str],
        is_hidden: Callable[[str], bool],
        revision: int,
        replaced: Iterable[int],
    ) -> None:
        """After an edit, release the pictures that the pack has stopped showing.

        One is kept while any undo step from before its release is left, or a hidden value names
        it. `replaced` has the revisions of the steps whose place this revision has taken.
        """
        query = "SELECT name, released FROM pack_pictures WHERE pack_id = ?"
        renewed = {_IN_USE, *replaced}
        for name, released in self._db.execute(query, (pack_id,)).fetchall():
            now = released
            if name in shown:
                now = _IN_USE
            elif released in renewed or is_hidden(name):
                now = max(released, revision)
            if now != released:
                update = "UPDATE pack_pictures SET released = ? WHERE pack_id = ? AND name = ?"
                self._db.execute(update, (now, pack_id, name))
        self._db.execute(
            "DELETE FROM pack_pictures WHERE pack_id = :id AND released AND NOT EXISTS "
            "(SELECT 1 FROM pack_steps WHERE pack_id = :id AND revision <= released)",
            {"id": pack_id},
        )

    def _store(self, pictures: PictureSet) -> bool:
        """Store the pictures that are new, or whose stored copy is damaged. Says if any was."""
        new = [digest for digest in pictures.contents if self.content(digest) is None]
        for digest in new:
            content = pictures.contents[digest]
            self._db.execute(
                "REPLACE INTO pictures VALUES (?,?,?)", (digest, len(content), content)
            )
        return bool(new)

    def _require_room(self, key: str) -> None:
        """Check the quotas. What is kept only for the owner's Undo goes first, to make room."""
        if self._why_there_is_no_room(key):
            self._db.execute(
                "DELETE FROM pack_pictures WHERE released "
                "AND pack_id IN (SELECT id FROM packs WHERE owner = ?)",
                (key,),
            )
            if reason := self._why_there_is_no_room(key):
                raise TooMany(reason)

    def _why_there_is_no_room(self, key: str) -> str:
        (own,) = self._db.execute(
            "SELECT total(size) FROM pictures WHERE digest IN ("
            "  SELECT digest FROM pack_pictures JOIN packs ON id = pack_id WHERE owner = :key UNION"
            f" SELECT digest FROM table_pictures WHERE table_id IN ({_HOSTED_WITH_PICTURES}))",
            {"key": key},
        ).fetchone()
        if own > limits.PICTURE_MEGABYTES_FOR_AN_OWNER * MEGABYTE:
            return (
                f"You are at your limit of {limits.PICTURE_MEGABYTES_FOR_AN_OWNER:,} MB of "
                "pictures. Remove some, or delete a pack, a table or a room that has them."
            )
        (every,) = self._db.execute("SELECT total(size) FROM pictures").fetchone()
        if every > limits.PICTURE_MEGABYTES * MEGABYTE:
            return (
                f"This server is at its limit of {limits.PICTURE_MEGABYTES:,} MB of pictures. "
                "Whoever runs it can make room with `gamenight data prune`."
            )
        return ""
