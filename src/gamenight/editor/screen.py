"""All that the editor shows of a draft, with one of its parts open."""

import json
from functools import cache, lru_cache
from typing import Any, NamedTuple

from gamenight.editor.document import Document
from gamenight.editor.fault_text import fault_text
from gamenight.editor.fields import FormField, form_for
from gamenight.editor.nodes import DraftNode
from gamenight.editor.notes import Notes
from gamenight.editor.parts import PackPart, PartGroup, part_at, sections_of, stand_ins
from gamenight.editor.toml_files import shipped_draft
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.schema import Draft, Fault, Pack, Place
from gamenight.packs.validation import find_faults


class Notice(NamedTuple):
    """A fault or a warning in the editor's list, with the part to open for it."""

    where: str
    part: PackPart | None
    text: str


class EditorScreen(NamedTuple):
    """What the editor's template needs to draw the page."""

    sections: list[PartGroup]
    part: PackPart
    is_gone: bool  # the part that was asked for has been removed, so `part` is the first one
    form: FormField
    stand_ins: set[Place]
    faults: list[Notice]
    warnings: list[Notice]
    preview: dict[str, Any] | None  # the preview's variables, or None while a fault hides it


def check_draft(kind: type[Game], draft: Table) -> tuple[Pack | None, list[Fault]]:
    """Return the draft as a pack with no faults, or None with its faults."""
    pack, faults = _checked(kind, json.dumps(draft))
    return pack, list(faults)


@lru_cache(4)  # an edited draft is checked to store it, and again at once to draw it
def _checked(kind: type[Game], as_json: str) -> tuple[Pack | None, list[Fault]]:
    draft = json.loads(as_json)
    return find_faults(kind.pack_form, draft, kind.pack_form.faults_between_parts(Draft(draft)))


def screen_for(document: Document, address: str) -> EditorScreen:
    """Build the editor's page, with the part at an address open."""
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
    return EditorScreen(
        sections,
        part,
        part.address != address,
        form_for(part, faults, warnings),
        stand_ins(sections, _shipped_sections(kind)),
        [_notice(fault, root, sections) for fault in faults],
        [_notice(warning, root, sections) for warning in warnings],
        preview,
    )


@cache
def _shipped_sections(kind: type[Game]) -> list[PartGroup]:
    return sections_of(Document(kind, shipped_draft(kind), Notes()).root)


def _notice(fault: Fault, root: DraftNode, sections: list[PartGroup]) -> Notice:
    text = fault_text(fault, root)
    for section in sections:
        for part in section.parts:
            if part.holds(fault.place):
                return Notice(part.title, part, text)
    return Notice(root.nearest_to(fault.place).shape.label, None, text)
