"""`gamenight pack export`, `import`, `check` and `schema`"""

from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.arguments import AsJson, GameId, print_json
from gamenight.common.errors import GamenightError
from gamenight.common.files import shown
from gamenight.common.text import counted

app = typer.Typer(help="Work with packs, the files that hold a game's components.")

_PartKey = Annotated[
    str | None, typer.Option("--part", metavar="PART", help="Only one list, such as cards.")
]


@app.command()
def export(
    game: GameId,
    pack: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own pack, and not the shipped one.")
    ] = None,
    part: _PartKey = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new .toml, .zip, .xlsx or .csv file to write."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a pack with comments to edit it by, or write it as a spreadsheet."""
    from gamenight.cli.pack_export import export_pack

    export_pack(game, pack, part, out, as_json)


@app.command("import")
def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="An .xlsx, .ods, .xls, .csv or .tsv file.")
    ],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The game's id, unless --pack tells it."),
    ] = None,
    part: _PartKey = None,
    pack: Annotated[
        Path | None,
        typer.Option(metavar="BASE", help="The pack to start from, and not the shipped one."),
    ] = None,
    pictures: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="A folder of pictures that are named after components."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="NEW", help="A new .toml file to write, or a .zip with pictures."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a pack from a spreadsheet. Without --out, only show what would change."""
    from gamenight.cli.pack_import import import_sheets

    import_sheets(file, game, part, pack, pictures, out, as_json)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A pack for any game.")],
    as_json: AsJson = False,
) -> None:
    """List all of a pack's faults, or else its warnings."""
    from gamenight.packs.pictures import missing_pictures
    from gamenight.packs.validation import InvalidData, describe
    from gamenight.plugins.pack_files import open_pack, pack_pictures

    try:
        pack = open_pack(file)
        pictures = pack_pictures(file, pack)
    except GamenightError as error:
        if as_json:
            faults = list(error.lines) if isinstance(error, InvalidData) else [str(error)]
            print_json({"ok": False, "faults": faults, "warnings": []})
        raise
    data = pack.model_dump()
    found = [*pack.warnings(), *missing_pictures(pack, pictures)]
    warnings = [describe(shown(file), warning, data) for warning in found]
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
