"""A draft with the editor's notes on it, and how the two are stored."""

import json
from functools import lru_cache
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.editor.nodes import DraftNode
from gamenight.editor.notes import Notes, notes_from
from gamenight.editor.shapes import shape_of
from gamenight.game import Game
from gamenight.hooks.editor import Table


class DamagedDraft(GamenightError):
    """A stored draft cannot be read. The message quotes none of it, since anybody may see it."""

    def __init__(self) -> None:
        super().__init__("Its data is damaged.")


class Document(NamedTuple):
    """A pack that is being edited: its game, its draft and the editor's notes."""

    kind: type[Game]
    draft: Table
    notes: Notes

    @property
    def root(self) -> DraftNode:
        return DraftNode(shape_of(self.kind), self.draft, self.notes)

    def stored(self) -> tuple[str, str]:
        """The draft and the notes as JSON, for the database."""
        draft = json.dumps(self.draft, ensure_ascii=False, separators=(",", ":"))
        return draft, self.notes.as_json()


def document_from(kind: type[Game], draft: str, notes: str | None) -> Document:
    """Read a document from what `Document.stored` gave, or raise `DamagedDraft`."""
    if not _can_be_shown(kind, draft):
        raise DamagedDraft
    return Document(kind, json.loads(draft), notes_from(notes))


@lru_cache(4)  # a draft is read to draw it, and again for the next edit
def _can_be_shown(kind: type[Game], draft: str) -> bool:
    try:
        data = json.loads(draft)
        json.dumps(data, ensure_ascii=False).encode()  # this fails on a lone surrogate
        return shape_of(kind).can_show(data)
    except (ValueError, TypeError, RecursionError):
        return False
