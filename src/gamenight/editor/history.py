"""A page's request, checked against what other tabs have done, as a step that can be undone.

Undo puts back the draft as it was before the last step. Redo makes that step's edit again, on the
draft as it now is. A new edit drops only the undone steps that would be made over it, so what one
tab undoes of another's is not lost to an edit elsewhere.
"""

import zlib
from contextlib import suppress
from copy import deepcopy
from typing import Literal, NamedTuple

from pydantic import BaseModel

from gamenight.common.errors import GamenightError
from gamenight.editor.document import DamagedDraft, Document, document_from
from gamenight.editor.edits import Verb, edit
from gamenight.editor.field_text import reads
from gamenight.editor.nodes import DraftNode, EditConflict
from gamenight.editor.parts import part_holding, sections_of
from gamenight.packs.schema import Place

Action = Verb | Literal["undo", "redo"]


class EditRequest(NamedTuple):
    id: str
    verb: Action
    target: str  # an address
    typed: str
    was: str  # what the field showed before this was typed
    tab: str
    seen: int  # the revision that the page showed
    run: str = ""  # the page gives one id to the keystrokes that are undone together


class Edit(BaseModel):
    verb: Verb
    target: str
    typed: str
    seed: str


class UndoStep(BaseModel):
    """All but its edit are of the request that last did it, undid it or redid it."""

    edit: Edit
    is_undone: bool
    revision: int
    request: str
    tab: str
    run: str = ""
    opens: str  # the address of the part that shows what happened


class EditResult(NamedTuple):
    document: Document
    step: UndoStep
    before: bytes | None  # a snapshot, unless the step is undone
    drops: list[UndoStep]


class EditHistory(NamedTuple):
    steps: list[UndoStep]  # by revision
    before: bytes | None = None  # the snapshot of the last step that is not undone

    @property
    def revision(self) -> int:
        return self.steps[-1].revision if self.steps else 0

    @property
    def undoable(self) -> UndoStep | None:
        return next((step for step in reversed(self.steps) if not step.is_undone), None)

    def redoable(self, root: DraftNode) -> list[UndoStep]:
        """The latest first. One whose target has since been removed is passed over."""
        undone = (step for step in reversed(self.steps) if step.is_undone)
        return [step for step in undone if _is_there(root, step.edit.target)]

    def part_opened_by(self, request: str) -> str | None:
        return next((step.opens for step in self.steps if step.request == request), None)

    def unseen_by(self, request: EditRequest) -> list[UndoStep]:
        return [s for s in self.steps if s.revision > request.seen and s.tab != request.tab]


def carry_out(request: EditRequest, document: Document, history: EditHistory) -> EditResult | None:
    """None if the draft is already as it asks. The document that is given stays as it is."""
    if request.verb in ("undo", "redo"):
        if history.unseen_by(request):
            raise EditConflict(
                "Another tab has just changed the pack. Look at it, and press again."
            )
        return (_undo if request.verb == "undo" else _redo)(request, document, history)
    new = Edit(verb=request.verb, target=request.target, typed=request.typed, seed=request.id[:10])
    node = document.root.find(new.target)
    _require_as_shown(request, node, history)
    outdated = [step for step in history.steps if step.is_undone and _outdates(new, step.edit)]
    if start := _start_of_the_run(request, document, history):
        # From its start, so that a name which was only passed through captures nothing.
        return _do(new, request, start, history, [history.steps[-1], *outdated])
    outcome = _do(new, request, document, history, outdated)
    return None if new.verb == "set" and outcome.document.draft == document.draft else outcome


def _require_as_shown(request: EditRequest, node: DraftNode, history: EditHistory) -> None:
    if request.verb == "set" and not node.shape.holds_others:
        if not reads(node, request.was) and not reads(node, request.typed):
            raise EditConflict("Another change to this field came first.")
    elif request.verb == "remove":
        unseen = history.unseen_by(request)
        if any(_lies_within(step.edit.target, request.target) for step in unseen):
            raise EditConflict("Another tab has just changed that. Look at it, and press again.")


def _lies_within(address: str, outer: str) -> bool:
    return f"{address}.".startswith(f"{outer}.")


def _outdates(new: Edit, undone: Edit) -> bool:
    """An addition's target is the whole list, but it touches none of the items that are there."""
    if undone.verb == "add":
        return new.target == undone.target
    return _lies_within(new.target, undone.target)


def _start_of_the_run(
    request: EditRequest, document: Document, history: EditHistory
) -> Document | None:
    """The draft before the latest step, if this carries that step on."""
    last = history.undoable
    if last and last.revision == history.revision and request.run and last.run == request.run:
        with suppress(GamenightError):
            return _restored(document, history)
    return None


def _do(
    new: Edit, request: EditRequest, before: Document, history: EditHistory, drops: list[UndoStep]
) -> EditResult:
    snapshot, after = zlib.compress("\n".join(before.stored()).encode()), deepcopy(before)
    place = edit(after.root.find(new.target), new.verb, new.typed, new.seed)
    return EditResult(after, _step(new, request, history, after, place), snapshot, drops)


def _undo(request: EditRequest, document: Document, history: EditHistory) -> EditResult:
    if not (last := history.undoable):
        raise GamenightError("There is nothing more to undo.")
    before = _restored(document, history)
    place = before.root.find(last.edit.target).place
    return EditResult(before, _step(last.edit, request, history, before, place), None, [last])


def _redo(request: EditRequest, document: Document, history: EditHistory) -> EditResult:
    reasons = []
    for step in history.redoable(document.root):
        try:
            return _do(step.edit, request, document, history, [step])
        except GamenightError as error:  # a list has filled up since, for example
            reasons.append(str(error))
    raise GamenightError(reasons[0] if reasons else "There is nothing more to redo.")


def _step(
    its: Edit, request: EditRequest, history: EditHistory, after: Document, place: Place
) -> UndoStep:
    return UndoStep(
        edit=its,
        is_undone=request.verb == "undo",
        revision=history.revision + 1,
        request=request.id,
        tab=request.tab,
        run=request.run,
        opens=part_holding(sections_of(after.root), place).address,
    )


def _restored(document: Document, history: EditHistory) -> Document:
    try:
        draft, notes = zlib.decompress(history.before or b"").decode().split("\n")
        return document_from(document.kind, draft, notes)
    except (zlib.error, ValueError, TypeError, DamagedDraft):
        raise GamenightError("That cannot be undone, since the pack's past is damaged.") from None


def _is_there(root: DraftNode, address: str) -> bool:
    with suppress(EditConflict):
        return bool(root.find(address))
    return False
