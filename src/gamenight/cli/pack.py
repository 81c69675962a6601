"""`gamenight pack export`, `import`, `check` and `schema`"""

from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.arguments import AsJson, GameId, print_json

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
    empty: Annotated[
        bool, typer.Option("--empty", help="An empty box, with only what the rulebook gives.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print a pack with comments to edit it by, or write it as a spreadsheet."""
    from gamenight.cli.pack_export import export_pack

    export_pack(game, pack, part, out, as_json, empty)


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
    """Show a pack's checklist, and list all its faults, or else its warnings."""
    from gamenight.cli.pack_check import check_file

    check_file(file, as_json)


@app.command()
def schema(game: GameId, as_json: AsJson = True) -> None:
    """Print the JSON Schema of a game's packs."""
    from gamenight.plugins.games import find_game

    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    print_json(dialect | find_game(game).pack_form.model_json_schema())
