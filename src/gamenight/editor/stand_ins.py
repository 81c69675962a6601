"""Telling which parts of a draft are still our stand-ins, by comparing it with the shipped pack."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from gamenight.editor.document import Document
from gamenight.editor.nodes import DraftNode, matching_name
from gamenight.editor.notes import Notes
from gamenight.editor.parts import PackPart, PartGroup, sections_of
from gamenight.editor.replacing import fingerprint
from gamenight.editor.toml_files import shipped_draft
from gamenight.game import Game
from gamenight.packs.schema import Place

_AMOUNTS = ("copies",)  # more or fewer of our card are still our card
_LOOKS = ("name", "id", "image", "wording")


class StandIns(NamedTuple):
    """The places of the parts that still play as we made them, even if they have moved."""

    untouched: set[Place]
    # These have the owner's name, picture or wording, so they look entered though they are not.
    relabelled: set[Place]

    @property
    def every(self) -> set[Place]:
        return self.untouched | self.relabelled


def stand_ins(kind: type[Game], sections: list[PartGroup]) -> StandIns:
    """Find the stand-ins among a draft's parts."""
    found = StandIns(set(), set())
    for section, shipped in zip(sections, _shipped(kind), strict=True):
        for part in section.parts:
            alike = [
                each
                for each in shipped.get(_outline(part), ())
                if section.node or each.node.place == part.node.place
            ]
            if any(_are_alike(each, part, _AMOUNTS) for each in alike):
                found.untouched.add(part.node.place)
            elif any(_are_alike(each, part, _AMOUNTS + _LOOKS) for each in alike):
                found.relabelled.add(part.node.place)
    return found


def is_from_the_rulebook(node: DraftNode) -> bool:
    """Whether a place in the shipped pack holds the rulebook's values, and not our invention."""
    return any(each.place in node.shape.hooks.from_the_rulebook for each in node.up_to_root())


@cache
def shipped_root(kind: type[Game]) -> DraftNode:
    return Document(kind, shipped_draft(kind), Notes()).root


@cache
def _shipped(kind: type[Game]) -> list[dict[str, list[PackPart]]]:
    """For each section, the shipped stand-ins by their outlines."""
    sections = []
    for section in sections_of(shipped_root(kind)):
        by_outline: dict[str, list[PackPart]] = {}
        for part in section.parts:
            if part.node.place and not is_from_the_rulebook(part.node):
                by_outline.setdefault(_outline(part), []).append(part)
        sections.append(by_outline)
    return sections


def _outline(part: PackPart) -> str:
    """A quick first test: what a stand-in keeps when it, or something that it names, is renamed."""
    return fingerprint(without({*_AMOUNTS, *_LOOKS, *_references(part)}, part.value))


def _references(part: PackPart) -> set[str]:
    """The keys whose values name another part."""
    return {key.rpartition(".")[2] for key in part.node.shape.hooks.references}


def _are_alike(ours: PackPart, part: PackPart, but_for: Collection[str]) -> bool:
    if without(but_for, ours.value) == without(but_for, part.value):
        return True
    unnamed = {*but_for, *_references(part)}
    if without(unnamed, ours.value) != without(unnamed, part.value):
        return False  # which saves the slow walk below
    return without(but_for, _by_position(ours.node)) == without(but_for, _by_position(part.node))


def without(keys: Collection[str], value: object) -> object:
    """A value with some keys left out, at any depth."""
    if isinstance(value, dict):
        return {key: without(keys, each) for key, each in value.items() if key not in keys}
    return [without(keys, each) for each in value] if isinstance(value, list) else value


def _by_position(node: DraftNode) -> object:
    """A node's value, with each name that it refers to replaced by that name's position."""

    def position(name: object) -> object:
        names = node.names() if node.shape.names else []
        found = matching_name(str(name), names)
        return name if found is None else names.index(found)

    if not node.shape.holds_others:
        return position(node.value)
    is_by_name = node.shape.kind == "map"
    return {
        position(each.place[-1]) if is_by_name else each.place[-1]: _by_position(each)
        for each in node.children()
    }
