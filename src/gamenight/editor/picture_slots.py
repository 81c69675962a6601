"""Where in a draft a picture can go, and where each file of a batch belongs."""

from collections.abc import Collection, Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple

from pydantic import BaseModel

from gamenight.common.text import listed, shown_name
from gamenight.editor.document import Document
from gamenight.editor.nodes import DraftNode
from gamenight.editor.parts import PackPart, sections_of
from gamenight.editor.shapes import PICTURE_KEY
from gamenight.hooks.editor import PictureFrame
from gamenight.packs.picture_matching import components_of, matched
from gamenight.packs.pictures import SUFFIXES
from gamenight.packs.schema import Place

_MOST_NAMED = 4  # of the components that one file could be for


class PictureSlot(BaseModel):
    """A component, as a place for a picture."""

    target: str  # the address of its picture
    group: str
    title: str
    frame: PictureFrame | None
    is_filled: bool


class PlannedFile(BaseModel):
    """What is to become of one file. If it has no targets, there is a reason."""

    targets: list[str] = []
    reason: str = ""
    is_a_picture: bool = True


class BatchPlan(BaseModel):
    """Every slot in the pack, and a plan for each file, in the order in which they were given."""

    slots: list[PictureSlot]
    files: list[PlannedFile]


class _Heading(NamedTuple):
    group: str
    part: PackPart


def plan_a_batch(document: Document, files: Sequence[str], stored: Collection[str]) -> BatchPlan:
    """Match files to components by name. `stored` are the names of the pack's pictures."""
    slots = _slots_in(document, stored)
    pictures = [file for file in files if PureWindowsPath(file).suffix.lower() in SUFFIXES]
    matches = matched(pictures, document.draft, document.kind.pack_form)
    plans = {file: PlannedFile(reason="Nothing has this name.") for file in matches.unmatched}
    for place, file in matches.found.items():
        plans.setdefault(file, PlannedFile()).targets.append(slots[place].target)
    for file, places in matches.ambiguous.items():
        plans[file] = PlannedFile(reason=_doubt_between([slots[place] for place in places]))
    planned = []
    for file in files:
        planned.append(plans.get(file, PlannedFile(is_a_picture=False)))
        if file in plans:  # two files from different folders may be dropped with one name
            plans[file] = PlannedFile(reason="Another file has the same name.")
    return BatchPlan(slots=list(slots.values()), files=planned)


def _doubt_between(slots: list[PictureSlot]) -> str:
    names = [f"“{slot.title}” ({slot.group})" for slot in slots[:_MOST_NAMED]]
    if len(slots) == 1:
        return f"Another file also fits {names[0]}."
    return f"It could be {listed([*names, 'another'][: len(slots)], 'or')}."


def _slots_in(document: Document, stored: Collection[str]) -> dict[Place, PictureSlot]:
    root, slots = document.root, {}
    headings = [_Heading(group.title, part) for group in sections_of(root) for part in group.parts]
    for place, _, image in components_of(document.draft, document.kind.pack_form):
        node = root.nearest_to(place)
        heading = next((each for each in headings if each.part.holds(place)), None)
        slots[place] = PictureSlot(
            target=node.child(PICTURE_KEY).address,
            group=heading.group if heading else node.shape.label,
            title=_title(node, heading.part if heading else None),
            frame=node.shape.hooks.frames.get(node.shape.form),
            is_filled=image in stored,
        )
    return slots


def _title(component: DraftNode, part: PackPart | None) -> str:
    if part and part.node.place == component.place:
        return part.title
    own = shown_name(name_of(component))
    return f"{part.title}: {own}" if part else own


def name_of(component: DraftNode) -> str:
    """A component's own name, or else what the editor calls its place."""
    table, key = component.value or {}, component.place[-1]
    if name := table.get("name") or table.get("id"):
        return str(name)
    if component.parent and isinstance(key, int):
        return component.parent.shape.item_label(key)
    return component.shape.label
