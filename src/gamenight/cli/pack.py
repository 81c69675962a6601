"""`gamenight pack export`, `check` and `schema`"""

from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.arguments import AsJson, GameId, print_json
from gamenight.common.errors import GamenightError
from gamenight.common.files import Output, shown
from gamenight.common.text import counted

app = typer.Typer(help="Work with packs, the files that hold a game's components.")


@app.command()
def export(
    game: GameId,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to write, instead of printing.")
    ] = None,
) -> None:
    """Print the shipped pack, with comments to edit it by."""
    from gamenight.packs.loading import PACK_FILE
    from gamenight.plugins.games import find_game

    text = find_game(game).shipped_pack_text()
    if out is None:
        print(text, end="")
    else:
        Output(PACK_FILE, out, fix="Give --out a new file.").write(text)
        print(f"Wrote {shown(out)}. Edit it, then check it with `gamenight pack check`.")


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A pack for any game.")],
    as_json: AsJson = False,
) -> None:
    """List all of a pack's faults, or else its warnings."""
    from gamenight.packs.validation import InvalidData, describe
    from gamenight.plugins.pack_files import open_pack

    try:
        pack = open_pack(file)
    except GamenightError as error:
        if as_json:
            faults = list(error.lines) if isinstance(error, InvalidData) else [str(error)]
            print_json({"ok": False, "faults": faults, "warnings": []})
        raise
    data = pack.model_dump()
    warnings = [describe(shown(file), warning, data) for warning in pack.warnings()]
    if as_json:
        print_json({"ok": True, "faults": [], "warnings": warnings, "game": pack.game})
        return
    for warning in warnings:
        print(f"Warning: {warning}")
    caveat = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    print(f'{shown(file)}: "{pack.name}" is ready to play as {pack.game}{caveat}.')


@app.command()
def schema(game: GameId, as_json: AsJson = True) -> None:
    """Print the JSON Schema of a game's packs."""
    from gamenight.plugins.games import find_game

    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    print_json(dialect | find_game(game).pack_form.model_json_schema())
