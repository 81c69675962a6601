"""The editor's words for a pack's sheets, and where it shows what an import has done."""

from collections import defaultdict
from functools import cache

from gamenight.editor.checklist import contents_of
from gamenight.editor.document import Document
from gamenight.editor.parts import CHECKLIST, list_at, sections_of
from gamenight.editor.stand_ins import shipped_root
from gamenight.game import Game
from gamenight.packs.sheets.layout import parts_of
from gamenight.packs.sheets.results import Change


@cache
def list_titles(kind: type[Game]) -> dict[str, str]:
    """What each sheet is called in the editor, by its key, with the checklist's first."""
    root, lines = shipped_root(kind), contents_of(kind).lines
    known = {each.node.place: each.title for each in sections_of(root) if each.node}
    known |= {line.keys: line.title for line in lines}
    order = {line.keys: at for at, line in enumerate(lines)}
    titles = {}
    for part in sorted(parts_of(kind.pack_form), key=lambda p: order.get(p.place, len(lines))):
        *inner, _ = root.nearest_to(part.place).up_to_root()
        labels = ", ".join(node.shape.label for node in reversed(inner))
        titles[part.key] = known.get(part.place, labels) or "Name and numbers"
    return titles


def changes_by_list(
    kind: type[Game], changes: list[Change]
) -> list[tuple[str, dict[str, list[Change]]]]:
    """An import's changes, under the title of each list and then by their kinds."""
    groups: dict[str, dict[str, list[Change]]] = defaultdict(lambda: defaultdict(list))
    for change in changes:
        groups[change.part][change.kind].append(change)
    return [(list_titles(kind).get(key, key), kinds) for key, kinds in groups.items()]


def page_showing(document: Document, keys: list[str]) -> str:
    """The address of the one list that has these keys, or else of the checklist."""
    is_one_list = len(keys) == 1 and list_at(sections_of(document.root), keys[0])
    return keys[0] if is_one_list else CHECKLIST
