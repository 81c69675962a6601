"""`gamenight print`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.arguments import SHIPPED, AsJson, GameId, PackFile, named_pack, print_json
from gamenight.common.errors import GamenightError
from gamenight.common.extras import need
from gamenight.common.files import Output, shown
from gamenight.common.text import counted, listed, slug, unknown
from gamenight.hooks.printing import Piece
from gamenight.printing.options import BLEED, PAPERS, PRINT_FILE, PrintOptions


def print_and_play(
    game: GameId,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The PDF to write. By default GAME.pdf, or GAME-2.pdf if taken."
        ),
    ] = None,
    pack: PackFile = None,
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
    """Make a print-and-play PDF of a pack."""
    need("print")
    from gamenight.plugins.games import find_game
    from gamenight.plugins.pack_files import pack_or_shipped
    from gamenight.printing.changes import in_words
    from gamenight.printing.legibility import warnings_in_words
    from gamenight.printing.pdf import print_pack

    kind, size = find_game(game), slug(paper).removeprefix("us-")
    if size not in PAPERS:
        raise GamenightError(f"--paper: {unknown('size', paper, PAPERS)}")
    output = Output(PRINT_FILE, out or f"{kind.id}.pdf", is_default=out is None)
    output.check()
    old = None if changed_from is None else pack_or_shipped(named_pack(changed_from), kind)
    options = PrintOptions(size, bleed, backs, low_ink, rules)
    made = print_pack(kind, pack_or_shipped(pack, kind), options, old)
    path = output.write(made.pdf) if made.pdf else None
    for warning in warnings_in_words(made.warnings):
        print(f"Warning: {warning}", file=sys.stderr)
    if as_json:
        print_json(
            {
                "out": str(path) if path else None,
                "sheets": made.sheets,
                "pieces": _as_data(made.pieces),
                "take_out": _as_data(made.taken_out),
            }
        )
    elif path is None:
        print("Nothing that is printed differs between the two packs, so no file was written.")
    elif not made.pieces:
        print(f"Wrote {shown(path)}. No piece is new: it has only the rules, or what to take out.")
    else:
        copies = counted(sum(piece.copies for piece in made.pieces), "piece")
        print(f"Wrote {shown(path)}: {copies} on {counted(made.sheets, 'sheet')}.")
        sides = ", on both sides, flipped on the long edge" if backs else ""
        print(f"Print it at 100%{sides}.")
        if made.taken_out:
            print(f"Take out of the old set: {listed(map(in_words, made.taken_out))}.")


def _as_data(pieces: list[Piece]) -> list[dict[str, object]]:
    return [{"name": piece.name, "copies": piece.copies} for piece in pieces]
