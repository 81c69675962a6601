"""What `gamenight pack export` does: it writes a pack as TOML, or as a spreadsheet."""

from pathlib import Path

from gamenight.cli.arguments import print_json
from gamenight.common.errors import GamenightError
from gamenight.common.files import FileKind, Output, shown
from gamenight.common.text import one_of
from gamenight.game import Game
from gamenight.packs.loading import read_pack_text
from gamenight.packs.sheets.exporting import as_csv, as_workbook
from gamenight.packs.sheets.layout import parts_of
from gamenight.packs.sheets.results import Table
from gamenight.plugins.games import find_game
from gamenight.plugins.pack_files import pack_pictures, pack_with_its_text, write_pack

# Like a pack, a spreadsheet is filled in by hand, so not even another one replaces it.
_SPREADSHEET = FileKind("spreadsheet", (".xlsx", ".csv"), needs_suffix=True)
_SPREADSHEET_SUFFIXES = (*_SPREADSHEET.suffixes, ".ods", ".tsv", ".xls", ".numbers")


def text_and_draft(kind: type[Game], path: Path | None, empty: bool = False) -> tuple[str, Table]:
    """A pack's TOML and its draft, which may be unfinished. None gives the shipped pack's."""
    from gamenight.editor.empty_box import empty_draft, empty_text
    from gamenight.editor.toml_files import draft_from

    if empty:
        return empty_text(kind), empty_draft(kind)
    text = kind.shipped_pack_text() if path is None else read_pack_text(path)
    return text, draft_from(kind, text, shown(path or "the shipped pack"))


def export_pack(
    game: str, pack: Path | None, part: str | None, out: Path | None, as_json: bool, empty: bool
) -> None:
    kind = find_game(game)
    if empty and pack:
        raise GamenightError("Give --empty or --pack, but not both.")
    if out is None:
        text = _as_text(kind, pack, part, empty)
        if as_json:
            print_json({"game": kind.id, "out": None, "warnings": [], "text": text})
        else:
            print(text, end="")
        return
    warnings = []
    if part or out.suffix.lower() in _SPREADSHEET_SUFFIXES:
        _write_spreadsheet(kind, pack, part, out, empty)
        then = "bring it back with `gamenight pack import`"
    else:
        checked, text = pack_with_its_text(pack, kind)
        text = text_and_draft(kind, None, empty)[0] if empty else text
        warnings = write_pack(out, text, pack_pictures(pack, checked))
        then = "check it with `gamenight pack check`"
    if as_json:
        print_json({"game": kind.id, "out": str(out), "warnings": warnings})
        return
    for warning in warnings:
        print(f"Warning: {warning}")
    print(f"Wrote {shown(out)}. Edit it, then {then}.")


def _as_text(kind: type[Game], pack: Path | None, part: str | None, empty: bool) -> str:
    if part is None:
        return text_and_draft(kind, None, empty)[0] if empty else pack_with_its_text(pack, kind)[1]
    content = as_csv(kind.pack_form, text_and_draft(kind, pack, empty)[1], part)
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def _write_spreadsheet(
    kind: type[Game], pack: Path | None, part: str | None, out: Path, empty: bool
) -> None:
    output = Output(_SPREADSHEET, out, fix="Give --out a new file.")
    output.check()
    form, draft = kind.pack_form, text_and_draft(kind, pack, empty)[1]
    if out.suffix.lower() != ".csv":
        output.write(as_workbook(form, draft, part))
    elif part:
        output.write(as_csv(form, draft, part))
    else:
        raise GamenightError(
            f"{shown(out)}: a CSV file holds one list. Write an .xlsx file for the whole pack, "
            f"or give --part as {one_of(each.key for each in parts_of(form))}."
        )
