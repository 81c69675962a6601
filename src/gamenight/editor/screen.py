"""All that the editor shows of a draft, with one of its parts open."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from gamenight.editor.checklist import Checklist, Tally, checklist_for
from gamenight.editor.document import Document
from gamenight.editor.fault_text import fault_text
from gamenight.editor.fields import FormField, form_for
from gamenight.editor.nodes import DraftNode
from gamenight.editor.parts import CHECKLIST, PackPart, PartGroup, list_at, part_at, sections_of
from gamenight.editor.stand_ins import stand_ins
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.schema import Draft, Fault, Pack, Place
from gamenight.packs.validation import find_faults


class Notice(NamedTuple):
    """A fault or a warning in the editor's list, with the part to open for it."""

    where: str
    part: PackPart | None
    text: str
    place: Place


class EditorScreen(NamedTuple):
    """What the editor's template needs to draw the page."""

    sections: list[PartGroup]
    part: PackPart
    is_gone: bool  # the part that was asked for has been removed, so `part` is the first one
    form: FormField
    stand_ins: set[Place]
    relabelled: set[Place]  # stand-ins too, but with the owner's words or picture
    faults: list[Notice]
    mistakes: list[Notice]  # the faults that say more than that something is still to be entered
    warnings: list[Notice]
    preview: dict[str, Any] | None  # the preview's variables, or None while a fault hides it
    checklist: Checklist
    # The checklist or one list may be open in place of a part. `part` is then the first one.
    shows_the_checklist: bool
    listing: PartGroup | None

    @property
    def is_unfinished(self) -> bool:
        """Whether more must be entered before it can be played."""
        return len(self.mistakes) < len(self.faults)

    def shortfalls(self, tally: Tally) -> list[str]:
        """Why what a line holds so far is too little to play with, if it has been begun."""
        keys, is_begun = tally.line.keys, tally.entered or tally.stand_ins
        return [
            fault.text
            for fault in self.faults
            if is_begun and fault.place == keys and fault not in self.mistakes
        ]

    @property
    def tally(self) -> Tally | None:
        """The checklist's line for the open list."""
        place = self.listing.node.place if self.listing and self.listing.node else ()
        tallies = self.checklist.tallies
        return next((t for t in tallies if place[: len(t.line.keys)] == t.line.keys), None)


def check_draft(kind: type[Game], draft: Table) -> tuple[Pack | None, list[Fault]]:
    """Return the draft as a pack with no faults, or None with its faults."""
    pack, faults = _checked(kind, json.dumps(draft))
    return pack, list(faults)


@lru_cache(4)  # an edited draft is checked to store it, and again at once to draw it
def _checked(kind: type[Game], as_json: str) -> tuple[Pack | None, list[Fault]]:
    draft = json.loads(as_json)
    return find_faults(kind.pack_form, draft, kind.pack_form.faults_between_parts(Draft(draft)))


def screen_for(document: Document, address: str) -> EditorScreen:
    """Build the editor's page, with the part or the list at an address open."""
    kind, draft, root = document.kind, document.draft, document.root
    sections = sections_of(root)
    part = part_at(sections, address) or sections[0].parts[0]
    pack, faults = check_draft(kind, draft)
    warnings = list(pack.warnings()) if pack else []
    try:
        preview = root.shape.hooks.preview(draft, part.node.place)
    except (ValueError, KeyError):  # the part cannot be drawn while it has this fault
        if not faults:
            raise
        preview = None
    ours, listing = stand_ins(kind, sections), list_at(sections, address)
    checklist = checklist_for(kind, sections, ours)
    mistakes = checklist.mistakes_among(faults, draft)
    notices = {id(fault): _notice(fault, root, sections) for fault in faults}
    return EditorScreen(
        sections,
        part,
        address not in (part.address, CHECKLIST) and not listing,
        form_for(part, mistakes, warnings),
        ours.untouched,
        ours.relabelled,
        list(notices.values()),
        [notices[id(fault)] for fault in mistakes],
        [_notice(warning, root, sections) for warning in warnings],
        preview,
        checklist,
        address == CHECKLIST,
        listing,
    )


def _notice(fault: Fault, root: DraftNode, sections: list[PartGroup]) -> Notice:
    text = fault_text(fault, root)
    for section in sections:
        for part in section.parts:
            if part.holds(fault.place):
                return Notice(part.title, part, text, fault.place)
    return Notice(root.nearest_to(fault.place).shape.label, None, text, fault.place)
