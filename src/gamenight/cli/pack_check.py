"""What `gamenight pack check` does: it shows a pack's checklist, and its faults or warnings."""

from pathlib import Path

from gamenight.cli.arguments import print_json
from gamenight.common.errors import GamenightError
from gamenight.common.files import shown
from gamenight.common.text import counted
from gamenight.editor.checklist import Checklist, checklist_of
from gamenight.editor.screen import check_draft
from gamenight.editor.toml_files import draft_from
from gamenight.packs.loading import parse_pack, read_pack_text
from gamenight.packs.pictures import missing_pictures
from gamenight.packs.validation import MOST_FAULTS, InvalidData, describe
from gamenight.plugins.games import find_game
from gamenight.plugins.pack_files import game_meant_by, pack_from, pack_pictures


def check_file(file: Path, as_json: bool) -> None:
    source, text = shown(file), ""
    try:
        text = read_pack_text(file)
        pack = pack_from(parse_pack(text, source), source, None)
        pictures = pack_pictures(file, pack)
    except GamenightError as error:
        checklist, to_do = _unfinished(text, source)
        if as_json:
            faults = list(error.lines) if isinstance(error, InvalidData) else [str(error)]
            lines = checklist.as_data() if checklist else []
            print_json({"ok": False, "faults": faults, "warnings": [], "checklist": lines})
        if to_do:
            raise GamenightError(to_do) from None
        raise
    kind, data = find_game(pack.game), pack.model_dump()
    checklist = checklist_of(kind, draft_from(kind, text, source))
    found = [*pack.warnings(), *missing_pictures(pack, pictures)]
    warnings = [describe(source, warning, data) for warning in found]
    if as_json:
        outcome = {"ok": True, "faults": [], "warnings": warnings, "game": pack.game}
        print_json(outcome | {"checklist": checklist.as_data()})
        return
    for line in checklist.as_text():
        print(line)
    for warning in warnings:
        print(f"Warning: {warning}")
    caveat = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    print(f'{source}: "{pack.name}" is ready to play as {pack.game}{caveat}.')


def _unfinished(text: str, source: str) -> tuple[Checklist | None, str]:
    """The checklist of a pack that has faults, if it can be read at all.

    If some of its box has not been begun, this also gives a message to show in place of the faults.
    """
    try:
        kind = game_meant_by(parse_pack(text, source), source)
        draft = draft_from(kind, text, source)
    except GamenightError:
        return None, ""
    checklist, (_, faults) = checklist_of(kind, draft), check_draft(kind, draft)
    mistakes = checklist.not_begun().mistakes_among(faults, draft)
    if len(mistakes) == len(faults):
        return checklist, ""
    heading = f"{source}: more must be entered before it can be played."
    described = (describe(source, fault, draft) for fault in mistakes[:MOST_FAULTS])
    return checklist, "\n".join([heading, *checklist.as_text(), *described])
