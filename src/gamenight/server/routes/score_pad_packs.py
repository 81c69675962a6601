"""A score pad has its own copy of each pack that it has used, which no edit to the pack changes."""

import asyncio
from typing import Any

from pydantic import TypeAdapter, ValidationError

from gamenight.common.errors import GamenightError
from gamenight.game import Game, shipped_pack
from gamenight.hooks.score_pad import UnreadablePad
from gamenight.packs.loading import check_pack
from gamenight.packs.schema import Pack
from gamenight.server.errors import RequestRefused, Unavailable
from gamenight.server.routes.visitor import Visitor

SHIPPED = ""  # in place of an id in the library
_COPIES = TypeAdapter(dict[str, dict[str, Any]])


class PadPacks:
    """A pad's copies of packs, by their ids in the library. A browser keeps them as `text`."""

    def __init__(self, kind: type[Game], text: str) -> None:
        self._kind = kind
        try:
            self._copies = _COPIES.validate_json(text or "{}")
        except ValidationError:
            raise UnreadablePad from None

    @property
    def text(self) -> str:
        return _COPIES.dump_json(self._copies).decode()

    @property
    def names(self) -> dict[str, str]:
        return {id: str(copy.get("name")) for id, copy in self._copies.items()}

    def keep(self, id: str, pack: Pack) -> None:
        self._copies[id] = pack.model_dump(mode="json", exclude_none=True)

    def copy_of(self, id: str) -> Pack | None:
        if id not in self._copies:
            return None
        try:
            return check_pack(self._kind.pack_form, self._copies[id], "pack")
        except GamenightError:
            raise UnreadablePad from None


async def newest_pack(visitor: Visitor, kind: type[Game], id: str) -> Pack | None:
    """A pack as the library has it now. None if it is gone, private, faulty or another game's."""
    if id == SHIPPED:
        return shipped_pack(kind)
    try:
        opened = await visitor.services.library.open(id, visitor.key)
        return await asyncio.to_thread(opened.pack) if opened.kind is kind else None
    except Unavailable:
        raise
    except RequestRefused:
        return None
