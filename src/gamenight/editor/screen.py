"""All that the editor shows of a draft, with one of its parts open."""

import hashlib
import json
from typing import Any, NamedTuple

from gamenight.editor.fields import Field, form_for, in_the_forms_words
from gamenight.editor.parts import Part, Section, part_at, sections_of, stand_ins
from gamenight.editor.shapes import shape_of
from gamenight.editor.spots import Spot
from gamenight.editor.texts import shipped_draft
from gamenight.engine.errors import GamenightError
from gamenight.engine.faults import checked
from gamenight.engine.game import Game
from gamenight.engine.schema import Draft, Fault, Pack, Place
from gamenight.engine.workshop import Table


class Notice(NamedTuple):
    """A fault or a warning, and the part to open for it."""

    where: str
    part: Part | None
    text: str


class Screen(NamedTuple):
    sections: list[Section]
    part: Part
    form: Field
    stand_ins: set[Place]
    faults: list[Notice]
    warnings: list[Notice]
    preview: dict[str, Any] | None  # none while a fault hides it


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def examined(kind: type[Game], draft: Table) -> tuple[Pack | None, list[Fault]]:
    return checked(kind.pack_form, draft, kind.pack_form.faults_between_parts(Draft(draft)))


def screen_for(kind: type[Game], draft: Table, address: str) -> Screen:
    """An address that is no longer there opens the first part."""
    shape = shape_of(kind)
    whole = Spot(shape, draft)
    sections = sections_of(whole)
    part = part_at(sections, address) or sections[0].parts[0]
    pack, faults = examined(kind, draft)
    try:
        preview = shape.workshop.preview(draft, part.spot.place)
    except (ValueError, KeyError):  # a fault, or a key that is missing
        if not faults:
            raise
        preview = None
    return Screen(
        sections,
        part,
        form_for(part, faults),
        stand_ins(sections, sections_of(Spot(shape, shipped_draft(kind)))),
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
