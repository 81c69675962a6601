"""`gamenight print`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamenight.cli.arguments import SHIPPED, AsJson, GameId, PackFile, named_pack, print_json
from gamenight.common.direction import without_isolation
from gamenight.common.errors import GamenightError
from gamenight.common.extras import need
from gamenight.common.files import Output, shown
from gamenight.common.text import counted, listed, slug, unknown
from gamenight.hooks.printing import Piece
from gamenight.printing.options import BLEED, FORMATS, PAPERS, PrintOptions

if TYPE_CHECKING:
    from gamenight.printing.press import Press


def print_and_play(
    game: GameId,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The file to write. By default GAME.pdf, or GAME.zip for png."
        ),
    ] = None,
    pack: PackFile = None,
    file_format: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="pdf, or png for a .zip of pictures and deck sheets for a virtual tabletop.",
        ),
    ] = "pdf",
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    bleed: Annotated[
        bool, typer.Option("--bleed", help=f"Run each piece's colour {BLEED} mm past its cut.")
    ] = False,
    backs: Annotated[bool, typer.Option(help="Mirrored backs, for two-sided printing.")] = True,
    low_ink: Annotated[
        bool, typer.Option("--low-ink", help="White grounds, black text and small pictures.")
    ] = False,
    rules: Annotated[bool, typer.Option(help="A summary of the rules.")] = True,
    changed_from: Annotated[
        str | None,
        typer.Option(
            metavar="PACK", help=f'Only what differs from that pack, or from "{SHIPPED}".'
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a print-and-play PDF of a pack, or pictures of its pieces."""
    need("print")
    from gamenight.plugins.games import find_game
    from gamenight.plugins.pack_files import pack_or_shipped, pack_pictures
    from gamenight.printing.contents import Edition
    from gamenight.printing.formats import press_for
    from gamenight.printing.legibility import warnings_in_words

    def edition(file: Path | None) -> Edition:
        opened = pack_or_shipped(file, kind)
        return Edition(opened, pack_pictures(file, opened))

    kind, size = find_game(game), slug(paper).removeprefix("us-")
    if size not in PAPERS:
        raise GamenightError(f"--paper: {unknown('size', paper, PAPERS)}")
    options = PrintOptions(size, bleed, backs, low_ink, rules, slug(file_format))
    output = _output(out, kind.id, options.format)
    output.check()
    old = None if changed_from is None else edition(named_pack(changed_from))
    press = press_for(kind, edition(pack), options, old)
    made = press.contents
    path = None if made.is_empty else output.make(press.write)
    for warning in warnings_in_words(press.warnings()):
        print(f"Warning: {warning}", file=sys.stderr)
    if as_json:
        print_json(
            {
                "out": str(path) if path else None,
                "sheets": press.sheet_count,
                "pieces": _as_data(made.pieces),
                "take_out": _as_data(made.taken_out),
            }
        )
    elif path is None:
        print("Nothing that is printed differs between the two packs, so no file was written.")
    elif not made.pieces:
        print(f"Wrote {shown(path)}. No piece is new: it has only the rules, or what to take out.")
    else:
        _say_what_was_written(path, press, options)


def _output(out: Path | None, game: str, file_format: str) -> Output:
    if file_format not in FORMATS:
        raise GamenightError(f"--format: {unknown('format', file_format, FORMATS)}")
    if out and out.suffix.lower() == ".zip" and file_format == "pdf":
        raise GamenightError(
            f'{shown(out)}: a PDF is no .zip file. Add --format png, or end its name with ".pdf".'
        )
    kind = FORMATS[file_format]
    return Output(kind, out or f"{game}{kind.suffixes[0]}", is_default=out is None)


def _say_what_was_written(path: Path, press: "Press", options: PrintOptions) -> None:
    from gamenight.printing.changes import in_words

    pieces, taken_out = press.contents.pieces, press.contents.taken_out
    if options.format == "png":
        sheets = f", and {counted(press.sheet_count, 'deck sheet')}" if press.sheet_count else ""
        print(f"Wrote {shown(path)}: pictures of {counted(len(pieces), 'piece')}{sheets}.")
        print("Its README.txt lists them, with the numbers that a virtual tabletop asks for.")
    else:
        copies = counted(sum(piece.copies for piece in pieces), "piece")
        print(f"Wrote {shown(path)}: {copies} on {counted(press.sheet_count, 'sheet')}.")
        sides = ", on both sides, flipped on the long edge" if options.backs else ""
        print(f"Print it at 100%{sides}.")
    if taken_out:
        print(f"Take out of the old set: {without_isolation(listed(map(in_words, taken_out)))}.")


def _as_data(pieces: list[Piece]) -> list[dict[str, object]]:
    return [{"name": without_isolation(piece.name), "copies": piece.copies} for piece in pieces]
