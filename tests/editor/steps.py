"""A draft with its undo history, changed by requests as the server's library does it."""

from copy import deepcopy
from itertools import count

from gamenight.editor.document import Document, document_from
from gamenight.editor.field_text import field_text
from gamenight.editor.history import EditHistory, EditRequest, carry_out
from gamenight.editor.notes import Notes
from gamenight.editor.toml_files import shipped_draft
from gamenight.plugins.games import find_game


class Stepping:
    def __init__(self, game, draft=None):
        self.kind = find_game(game)
        self.document = Document(self.kind, deepcopy(draft or shipped_draft(self.kind)), Notes())
        self._steps, self._ids = [], count()

    @property
    def draft(self):
        return self.document.draft

    @property
    def history(self):
        done = [before for step, before in self._steps if not step.is_undone]
        return EditHistory([step for step, _ in self._steps], done[-1] if done else None)

    def send(self, request):
        if result := carry_out(request, self.document, self.history):
            self.document = document_from(self.kind, *result.document.stored())
            kept = [each for each in self._steps if each[0] not in result.drops]
            self._steps = [*kept, (result.step, result.before)]

    def do(self, verb, target="", typed=""):
        was = field_text(self.document.root.find(target)) if verb == "set" else ""
        seen = self.history.revision
        self.send(EditRequest(f"{next(self._ids)}x", verb, target, typed, was, "tab", seen))
