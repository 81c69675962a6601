"""What `gamenight pack import` does: it makes a new pack from a spreadsheet and some pictures."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from gamenight.cli.arguments import print_json
from gamenight.cli.pack_export import text_and_draft
from gamenight.cli.picture_batch import Batch, batch_from, named_pictures
from gamenight.common.errors import GamenightError
from gamenight.common.files import MEGABYTE, reporting, shown
from gamenight.common.shell import command_line
from gamenight.common.text import counted, printable
from gamenight.editor.checklist import checklist_of
from gamenight.editor.screen import check_draft
from gamenight.editor.toml_files import text_of
from gamenight.game import Game
from gamenight.packs import loading
from gamenight.packs.pictures import Pictures, check_totals, missing_pictures
from gamenight.packs.sheets.importing import import_file
from gamenight.packs.sheets.reading import MOST_MEGABYTES
from gamenight.packs.sheets.results import Change, ChangeKind, Imported, Remark, Table
from gamenight.packs.validation import MOST_FAULTS, describe
from gamenight.plugins.games import find_game
from gamenight.plugins.pack_files import game_meant_by, pack_output, write_pack

_KINDS: dict[ChangeKind, str] = {
    "added": "New",
    "changed": "Changed",
    "gone": "Going",
    "knock-on": "As a result",
}
_WIDTH = 100


@dataclass
class _Outcome:
    """All that the command has to tell, as far as it has got."""

    game: str | None = None
    imported: Imported = field(default_factory=lambda: Imported({}, [], [], [], [], []))
    batch: Batch = field(default_factory=Batch)
    warnings: list[str] = field(default_factory=list)
    to_do: list[str] = field(default_factory=list)
    out: Path | None = None


def import_sheets(
    file: Path,
    game: str | None,
    part: str | None,
    base: Path | None,
    folder: Path | None,
    out: Path | None,
    as_json: bool,
) -> None:
    outcome = _Outcome()
    try:
        kind = _game_for(game, base)
        outcome.game = kind.id
        if out:
            pack_output(out).check()
        text, draft = text_and_draft(kind, base)
        outcome.imported = import_file(kind.pack_form, draft, _content(file), file.name, part)
        if outcome.imported.faults:
            raise GamenightError(_all_faults(file, outcome.imported))
        draft = outcome.imported.draft
        if folder:
            outcome.batch = batch_from(folder, draft, kind.pack_form, out)
            draft = outcome.batch.added_to(draft)
        pictures = named_pictures(draft, kind.pack_form, file, base, outcome.batch.pictures)
        check_totals(len(pictures), sum(map(len, pictures.values())), shown(file))
        outcome.warnings = [*outcome.batch.warnings, *_warnings(kind, draft, pictures, outcome)]
        outcome.to_do = _to_do(kind, draft) if outcome.imported.unfinished else []
        if out:
            outcome.warnings += write_pack(out, _new_text(kind, draft, text, file), pictures)
            outcome.out = out
    except GamenightError as error:
        if as_json:
            print_json(_as_json(file, outcome, error))
        raise
    if as_json:
        print_json(_as_json(file, outcome, None))
    else:
        print(*map(printable, _lines(file, outcome)), sep="\n")


def _game_for(game: str | None, base: Path | None) -> type[Game]:
    if game:
        return find_game(game)
    if base:
        return game_meant_by(loading.read_pack(base), shown(base))
    raise GamenightError("Say which game it is for, with --game. `gamenight games` lists them.")


def _content(file: Path) -> bytes:
    with reporting(file, "read"), file.open("rb") as opened:
        return opened.read(MOST_MEGABYTES * MEGABYTE + 1)


def _warnings(kind: type[Game], draft: Table, pictures: Pictures, outcome: _Outcome) -> list[str]:
    if outcome.imported.unfinished:
        return []
    pack = kind.pack_form.model_validate(draft)
    found = [*pack.warnings(), *missing_pictures(pack, pictures)]
    return [describe("", warning, draft) for warning in found]


def _to_do(kind: type[Game], draft: Table) -> list[str]:
    """What an unfinished pack lacks, in its checklist's words, and then its other faults."""
    checklist, (_, faults) = checklist_of(kind, draft), check_draft(kind, draft)
    mistakes = checklist.not_begun().mistakes_among(faults, draft)[:MOST_FAULTS]
    lacking = [tally.titled() for tally in checklist.lacking]
    return [*lacking, *(describe("", fault, draft) for fault in mistakes)]


def _new_text(kind: type[Game], draft: Table, original: str, file: Path) -> str:
    text = text_of(kind, draft, original)
    if len(text.encode()) > loading.MOST_MEGABYTES * MEGABYTE:
        raise GamenightError(
            f"{shown(file)}: the pack would be over the limit of {loading.MOST_MEGABYTES} MB. "
            "Shorten its texts."
        )
    return text


def _worded(file: Path, remarks: list[Remark]) -> list[str]:
    return [printable(f"{shown(file)}: {remark.worded()}") for remark in remarks]


def _all_faults(file: Path, imported: Imported) -> str:
    """The faults, after the notices, since a column that was ignored often explains them."""
    notices = [f"Note: {line}" for line in _worded(file, imported.notices)]
    return "\n".join([*notices, *_worded(file, imported.faults), "Nothing was imported."])


def _lines(file: Path, outcome: _Outcome) -> Iterator[str]:
    imported = outcome.imported
    for part, changes in groupby(imported.changes, key=lambda change: change.part):
        yield f"{part}:"
        yield from _changes_in_a_part(list(changes))
    if outcome.batch.found:
        yield f"{counted(len(outcome.batch.found), 'picture')} matched:"
        yield from (f"  {each.component}: {each.image}" for each in outcome.batch.found)
    elif not imported.changes:
        yield "Nothing changes."
    yield from (f"Note: {line}" for line in _worded(file, imported.notices))
    yield from (f"Warning: {line}" for line in outcome.warnings)
    yield from (f"Still to do: {line}" for line in outcome.to_do)
    if outcome.out is None:
        yield "Nothing was written. To make the pack, add --out NEW.toml, or NEW.zip for pictures."
    elif imported.unfinished:
        yield f"Wrote {shown(outcome.out)}. It cannot be played until the rest is filled in."
    else:
        play = command_line("gamenight", "play", str(outcome.game), "--pack", str(outcome.out))
        yield f"Wrote {shown(outcome.out)}. Play it with: {play}"


def _changes_in_a_part(changes: list[Change]) -> Iterator[str]:
    for kind, heading in _KINDS.items():
        texts = [change.worded() for change in changes if change.kind == kind]
        if texts and kind in ("added", "gone"):
            line = f"{heading} ({len(texts)}): {', '.join(texts)}"
            yield from textwrap.wrap(line, _WIDTH, initial_indent="  ", subsequent_indent="    ")
        elif texts:
            yield f"  {heading} ({len(texts)}):"
            yield from (f"    {text}" for text in texts)


def _as_json(file: Path, outcome: _Outcome, error: GamenightError | None) -> dict[str, object]:
    imported = outcome.imported
    faults = _worded(file, imported.faults) or ([str(error)] if error else [])
    return {
        "ok": error is None,
        "game": outcome.game,
        "out": outcome.out and str(outcome.out),
        "parts": imported.parts,
        "changes": [
            change._asdict() | {"cells": [cell._asdict() for cell in change.cells]}
            for change in imported.changes
        ],
        "pictures": [
            {"component": each.component, "image": each.image} for each in outcome.batch.found
        ],
        "notices": _worded(file, imported.notices),
        "warnings": outcome.warnings,
        "unfinished": outcome.to_do,
        "faults": faults,
        "fault_places": [each.where._asdict() | {"code": each.code} for each in imported.faults],
    }
