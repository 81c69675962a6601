"""Carrying out a page's request as a step that can be undone, while other tabs may be editing too.

Undo puts back the draft as it was before the last step. Redo makes that step's edit again, on the
draft as it now is. A new edit drops only the undone steps that Redo would make on top of it. So if
one tab undoes another's work, an edit elsewhere does not lose that work.
"""

import zlib
from contextlib import suppress
from typing import Literal, NamedTuple

from pydantic import BaseModel

from gamenight.common.errors import GamenightError
from gamenight.editor.document import DamagedDraft, Document, document_from
from gamenight.editor.edits import Verb, edit, put_a_picture
from gamenight.editor.field_text import field_holds
from gamenight.editor.filling import cleared, filled
from gamenight.editor.nodes import DraftNode, EditConflict
from gamenight.editor.parts import CHECKLIST, list_at, part_holding, sections_of
from gamenight.editor.replacing import (
    DIFFERENCES,
    Difference,
    apply,
    differences,
    fingerprint,
    still_apply,
)
from gamenight.hooks.editor import Table
from gamenight.packs.pictures import name_in
from gamenight.packs.schema import Place

# "fill" and "clear" put in and take out the stand-ins of the checklist's line that is their target.
Action = Verb | Literal["fill", "clear", "undo", "redo"]


class EditRequest(NamedTuple):
    """What a page asks for: an edit, an undo or a redo."""

    id: str
    verb: Action | Literal["replace"]
    target: str  # an address
    typed: str
    was: str  # what the field showed before this was typed, or a previewed draft's fingerprint
    tab: str
    seen: int  # the revision that the page showed
    run: str = ""  # the page gives one id to the keystrokes that are undone together
    picture_keys: tuple[str, ...] = ()  # of the new pictures that a replacement brings


def replacement(
    id: str, before: Table, after: Table, opens: str = "", tab: str = ""
) -> EditRequest:
    """A request to turn one draft into another, as one step. `opens` is the part to show then.

    It is refused if any list or value that it changes is no longer as in `before`.
    """
    changes = DIFFERENCES.dump_json(list(differences(before, after))).decode()
    return EditRequest(id, "replace", opens, changes, "", tab, 0)


class Edit(BaseModel):
    """One change to a draft, with all that is needed to make it again."""

    verb: Verb | Literal["replace"]
    target: str
    typed: str  # for "replace", its differences as JSON
    seed: str
    earlier: dict[str, str] = {}  # for a picture, those before it in its batch, by their targets
    picture_keys: tuple[str, ...] = ()  # of the new pictures that a replacement brings

    @property
    def differences(self) -> list[Difference]:
        return DIFFERENCES.validate_json(self.typed)

    @property
    def touched(self) -> list[str]:
        """The addresses of what it changes."""
        if self.verb == "replace":
            return [".".join(each.keys) for each in self.differences]
        return [*self.earlier, self.target]


class UndoStep(BaseModel):
    """An edit in the history. The other fields describe the request that last did or undid it."""

    edit: Edit
    is_undone: bool
    revision: int
    request: str
    tab: str
    run: str = ""
    opens: str  # the address of the part that shows what happened


class EditResult(NamedTuple):
    """What a request has changed, which the server must save."""

    document: Document
    step: UndoStep
    before: bytes | None  # a snapshot of the draft before the step, unless it is undone
    drops: list[UndoStep]  # the steps to delete from the history


class EditHistory(NamedTuple):
    """A pack's recent steps, both done and undone."""

    steps: list[UndoStep]  # in the order of their revisions
    before: bytes | None = None  # the snapshot of the last step that is not undone

    @property
    def revision(self) -> int:
        """A number that goes up with every edit, undo and redo."""
        return self.steps[-1].revision if self.steps else 0

    @property
    def undoable(self) -> UndoStep | None:
        """The step that Undo would take back, or None."""
        return next((step for step in reversed(self.steps) if not step.is_undone), None)

    def redoable(self, root: DraftNode) -> list[UndoStep]:
        """The steps that Redo could make, latest first. Their targets must still exist."""
        undone = (step for step in reversed(self.steps) if step.is_undone)
        return [step for step in undone if _can_be_made(step.edit, root)]

    def part_opened_by(self, request: str) -> str | None:
        """The address of the part that shows what a request did, or None."""
        return next((step.opens for step in self.steps if step.request == request), None)

    def unseen_by(self, request: EditRequest) -> list[UndoStep]:
        """The steps that other tabs have made since the requesting page was drawn."""
        return [s for s in self.steps if s.revision > request.seen and s.tab != request.tab]


def carry_out(request: EditRequest, document: Document, history: EditHistory) -> EditResult | None:
    """Carry out a request on a copy of the document. Return None if it would change nothing."""
    if request.verb in ("undo", "redo"):
        if history.unseen_by(request):
            raise EditConflict(
                "Another tab has just changed the pack. Look at it, and press again."
            )
        if request.verb == "undo":
            return _undo(request, document, history)
        return _redo(request, document, history)
    if request.verb in ("fill", "clear"):
        change = filled if request.verb == "fill" else cleared
        after = change(document.kind, document.draft, request.target)
        request = replacement(request.id, document.draft, after, CHECKLIST, request.tab)
        return carry_out(request, document, history)
    new = Edit(verb=request.verb, target=request.target, typed=request.typed, seed=request.id[:10])
    new.picture_keys = request.picture_keys
    _require_as_shown(request, document, history)
    outdated = [step for step in history.steps if step.is_undone and _outdates(new, step.edit)]
    if new.verb == "picture":
        return _give_a_picture(new, request, document, history, outdated)
    if start := _start_of_the_run(request, document, history):
        # Redo the whole run of typing. Otherwise a half-typed name that matched another
        # part's would take over the references to that part.
        return _do(new, request, start, history, [history.steps[-1], *outdated])
    outcome = _do(new, request, document, history, outdated)
    is_as_it_was = outcome.document.draft == document.draft and not new.picture_keys
    if new.verb in ("set", "replace") and is_as_it_was:
        return None
    return outcome


def _require_as_shown(request: EditRequest, document: Document, history: EditHistory) -> None:
    """Raise `EditConflict` if the request would overwrite a change that its page never showed."""
    if request.verb == "replace":
        if request.was not in ("", fingerprint(document.draft)):
            raise EditConflict(
                "The pack has changed since this preview, so nothing was imported. "
                "Close the preview, and import the sheet again."
            )
        return
    node = document.root.find(request.target)
    if request.verb == "set" and node.shape.has_a_control:
        if not field_holds(node, request.was) and not field_holds(node, request.typed):
            raise EditConflict("Another change to this field came first.")
    elif request.verb == "remove":
        unseen = history.unseen_by(request)
        if any(_changes(step.edit, request.target) for step in unseen):
            raise EditConflict("Another tab has just changed that. Look at it, and press again.")


def _lies_within(address: str, outer: str) -> bool:
    return f"{address}.".startswith(f"{outer}.")


def _changes(made: Edit, address: str) -> bool:
    """Whether an edit has changed what is at an address, or may have replaced it."""
    return any(
        _lies_within(each, address) or (made.verb == "replace" and _lies_within(address, each))
        for each in made.touched
    )


def _outdates(new: Edit, undone: Edit) -> bool:
    """Whether a new edit makes an undone one obsolete.

    An addition's target is the whole list, but it touches none of the items that are there.
    """
    if undone.verb == "add":
        return undone.target in new.touched
    return any(_changes(new, address) for address in undone.touched)


def _start_of_the_run(
    request: EditRequest, document: Document, history: EditHistory
) -> Document | None:
    """The draft before the latest step, if the request continues that step's run of typing."""
    if _step_continued_by(request, history):
        with suppress(GamenightError):
            return _restored(document, history)
    return None


def _step_continued_by(request: EditRequest, history: EditHistory) -> UndoStep | None:
    last = history.undoable
    if last and last.revision == history.revision and request.run and last.run == request.run:
        return last
    return None


def _give_a_picture(
    new: Edit, request: EditRequest, before: Document, history: EditHistory, drops: list[UndoStep]
) -> EditResult:
    """The pictures of a batch come one by one, and each joins the step of those before it."""
    outcome = _do(new, request, before, history, drops)
    if not (last := _step_continued_by(request, history)):
        return outcome
    outcome.step.edit.earlier = last.edit.earlier | {last.edit.target: last.edit.typed}
    return outcome._replace(before=history.before, drops=[last, *drops])


def _do(
    new: Edit, request: EditRequest, before: Document, history: EditHistory, drops: list[UndoStep]
) -> EditResult:
    """Make an edit on a copy of a document, and keep a snapshot from which to undo it."""
    stored = before.stored()
    snapshot, after = zlib.compress("\n".join(stored).encode()), document_from(before.kind, *stored)
    if new.verb == "replace":
        apply(new.differences, after.root, new.seed)
        after.notes.picture_keys.update({name_in(key): key for key in new.picture_keys})
        place = _place_of(after.root, new.target)
    else:
        for target, key in new.earlier.items():
            with suppress(EditConflict):  # its component has gone since the batch was undone
                put_a_picture(after.root.find(target), key)
        place = edit(after.root.find(new.target), new.verb, new.typed, new.seed)
    return EditResult(after, _step(new, request, history, after, place), snapshot, drops)


def _undo(request: EditRequest, document: Document, history: EditHistory) -> EditResult:
    if not (last := history.undoable):
        raise GamenightError("There is nothing more to undo.")
    before = _restored(document, history)
    place = _place_of(before.root, last.edit.target)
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
    made: Edit, request: EditRequest, history: EditHistory, after: Document, place: Place
) -> UndoStep:
    return UndoStep(
        edit=made,
        is_undone=request.verb == "undo",
        revision=history.revision + 1,
        request=request.id,
        tab=request.tab,
        run=request.run,
        opens=_page_for(made, after, place),
    )


def _page_for(made: Edit, after: Document, place: Place) -> str:
    """The address of what shows an edit: a part, a list, or the checklist."""
    sections = sections_of(after.root)
    if made.verb == "replace" and (made.target == CHECKLIST or list_at(sections, made.target)):
        return made.target
    emptied = (each.node for each in sections if each.node and not each.parts)
    lists = (node.address for node in emptied if node.place in (place, place[:-1]))
    return next(lists, part_holding(sections, place).address)


def _restored(document: Document, history: EditHistory) -> Document:
    """The document as it was before the last step that is not undone."""
    try:
        draft, notes = zlib.decompress(history.before or b"").decode().split("\n")
        return document_from(document.kind, draft, notes)
    except (zlib.error, ValueError, TypeError, DamagedDraft):
        raise GamenightError(
            "That cannot be undone, since the pack's undo history is damaged."
        ) from None


def _place_of(root: DraftNode, address: str) -> Place:
    with suppress(EditConflict):
        return root.find(address).place
    return ()


def _can_be_made(undone: Edit, root: DraftNode) -> bool:
    if undone.verb == "replace":
        return still_apply(undone.differences, root.draft)
    with suppress(EditConflict):
        return bool(root.find(undone.target))
    return False
