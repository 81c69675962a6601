"""All that the editor shows of a draft, with one of its parts open."""

from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.editor.document import Document
from gamenight.editor.fields import Field, form_for, in_the_forms_words
from gamenight.editor.notes import Notes
from gamenight.editor.parts import Part, Section, part_at, sections_of, stand_ins
from gamenight.editor.spots import Spot
from gamenight.editor.texts import shipped_draft
from gamenight.game import Game
from gamenight.hooks.editor import Table
from gamenight.packs.faults import checked
from gamenight.packs.schema import Draft, Fault, Pack, Place


class Notice(NamedTuple):
    """A fault or a warning, and the part to open for it."""

    where: str
    part: Part | None
    text: str


class Screen(NamedTuple):
    sections: list[Section]
    part: Part
    is_gone: bool  # the part that was asked for, so this is the first
    form: Field
    stand_ins: set[Place]
    faults: list[Notice]
    warnings: list[Notice]
    preview: dict[str, Any] | None  # none while a fault hides it


def examined(kind: type[Game], draft: Table) -> tuple[Pack | None, list[Fault]]:
    return checked(kind.pack_form, draft, kind.pack_form.faults_between_parts(Draft(draft)))


def screen_for(document: Document, address: str) -> Screen:
    kind, draft, whole = document.kind, document.draft, document.whole
    sections = sections_of(whole)
    part = part_at(sections, address) or sections[0].parts[0]
    pack, faults = examined(kind, draft)
    try:
        preview = whole.shape.workshop.preview(draft, part.spot.place)
    except (ValueError, KeyError):  # a fault, or a key that is missing
        if not faults:
            raise
        preview = None
    return Screen(
        sections,
        part,
        part.address != address,
        form_for(part, faults),
        stand_ins(sections, sections_of(Document(kind, shipped_draft(kind), Notes()).whole)),
        [_notice(fault, whole, sections) for fault in faults],
        [_notice(warning, whole, sections) for warning in (pack.warnings() if pack else ())],
        preview,
    )


def _notice(fault: Fault, whole: Spot, sections: list[Section]) -> Notice:
    try:
        spot = whole.at(fault.place)
    except GamenightError:  # it is of a key, and not of a value
        spot = whole
    text = in_the_forms_words(spot, fault.message)
    for section in sections:
        for part in section.parts:
            if part.holds(fault.place):
                return Notice(part.title, part, text)
    return Notice(spot.shape.label, None, text)
