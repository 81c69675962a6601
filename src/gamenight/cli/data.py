"""`gamenight data list`, `prune`, `backup`, `restore`, `check` and `let-in`.

The server is imported inside each command, so that other commands start quickly.
"""

from __future__ import annotations

import math
import sys
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamenight.cli.arguments import AsJson, print_json
from gamenight.common.errors import GamenightError
from gamenight.common.files import MEGABYTE, shown
from gamenight.common.text import counted, listed, printable

if TYPE_CHECKING:
    from gamenight.server.storage.inventory import Kind, StoredItem

ROWS_ON_A_PAGE = 50
DAMAGE_FOUND = 1
_FIELDS = {  # of each kind, in JSON
    "table": "id game state name last_used moves pictures picture_bytes messages room",
    "room": "id state name last_used people games messages",
    "pack": "id game state name last_used pictures picture_bytes",
}

app = typer.Typer(help="Look after a server's tables, rooms and packs.")
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The server's data folder.")]


def _folder(data: Path | None) -> Path:
    from gamenight.server.storage.database_file import usual_folder

    return data or usual_folder()


def _command(data: Path | None, *words: str | Path) -> str:
    """A `gamenight data` command for the user to run next, on the same folder."""
    from gamenight.terminal.save_folder import command

    return command("data", *words, *(["--data", str(data)] if data else []))


def _items(data: Path | None) -> list[StoredItem]:
    from gamenight.server.rooms.stored import READER
    from gamenight.server.storage import database_file, inventory

    folder = _folder(data)
    with database_file.reading(folder, database_file.how_to_repair(folder)) as db:
        return inventory.items_in(db, READER)


def _how_many(counts: Mapping[Kind, int]) -> str:
    kinds: list[Kind] = ["table", "room", "pack"] if counts.get("room") else ["table", "pack"]
    return listed(counted(counts.get(kind, 0), kind) for kind in kinds)


def _how_many_items(items: list[StoredItem]) -> str:
    return _how_many(Counter(item.kind for item in items))


def _print_items(items: list[StoredItem]) -> None:
    """Print one item to a line, for reading and for grep."""
    for item in items:
        day = f"{datetime.fromtimestamp(item.last_used):%Y-%m-%d}" if item.last_used else ""
        games = counted(item.summary.games, "game") if item.summary else item.game
        line = f"{item.kind:<5} {item.id:<24} {day:<10} {games:<13} {item.state:<8} {item.name}"
        if item.summary:
            line += f": {listed(item.summary.people)}"
        if item.room:
            line += f", in the room {item.room}"
        if item.messages:
            line += f" ({counted(item.messages, 'message')})"
        if item.pictures:
            size = max(item.picture_bytes / MEGABYTE, 0.1)
            line += f" ({counted(item.pictures, 'picture')}, {size:.1f} MB)"
        print(printable(line.rstrip()))


def _as_data(items: list[StoredItem]) -> dict[str, list[dict[str, object]]]:
    def entry(item: StoredItem) -> dict[str, object]:
        when = datetime.fromtimestamp(item.last_used, UTC).isoformat(timespec="seconds")
        fields = item._asdict() | {
            "last_used": when if item.last_used else None,
            "people": item.summary.people if item.summary else [],
            "games": item.summary.games if item.summary else 0,
        }
        return {key: fields[key] for key in _FIELDS[item.kind].split()}

    return {f"{kind}s": [entry(item) for item in items if item.kind == kind] for kind in _FIELDS}


def _warn_if_nearly_full(data: Path | None) -> None:
    """Warn on stderr, which a scheduler passes on to the operator."""
    from gamenight.server.storage import capacity, database_file, inventory

    folder = _folder(data)
    with database_file.reading(folder, database_file.how_to_repair(folder)) as db:
        if warning := capacity.warning(len(inventory.ids_of(db, "table"))):
            print(warning, file=sys.stderr)


@app.command("list")
def list_all(
    data: Data = None,
    page: Annotated[int, typer.Option(metavar="N", min=1, help="Which page to show.")] = 1,
    as_json: AsJson = False,
) -> None:
    """List the tables, rooms and packs, with the day on which each was last used."""
    from gamenight.server.paging import paged

    items = _items(data)
    if as_json:
        print_json(_as_data(items))
        return
    shown_now = paged(items, page, ROWS_ON_A_PAGE)
    _print_items(shown_now.rows)
    print(f"{_how_many_items(items)} in {shown(_folder(data))}.")
    if shown_now.last > 1:
        print(f"This is page {shown_now.number} of {shown_now.last}. --page N shows another.")
    _warn_if_nearly_full(data)


@app.command()
def prune(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help="Tables, rooms or packs to remove."),
    ] = None,
    data: Data = None,
    older_than: Annotated[
        float | None,
        typer.Option(metavar="DAYS", min=0, help="Tables that nobody has opened for so long."),
    ] = None,
    unplayed: Annotated[bool, typer.Option("--unplayed", help="Only those with no move.")] = False,
    packs: Annotated[
        bool, typer.Option("--packs", help="Packs that nobody has changed, and no tables.")
    ] = False,
    rooms: Annotated[
        bool, typer.Option("--rooms", help="Whole rooms, with their results and their tables.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
    as_json: AsJson = False,
) -> None:
    """Remove old tables, rooms or packs. They are saved in a file, and can be brought back."""
    from gamenight.server.rooms.stored import READER
    from gamenight.server.storage import pruning, transfers

    if bool(ids) == (older_than is not None) or not math.isfinite(older_than or 0):
        raise GamenightError("say what to remove: give either --older-than DAYS, or some ids.")
    if unplayed + packs + rooms + bool(ids) > 1:
        raise GamenightError("give only one of --unplayed, --packs, --rooms and a list of ids.")

    def choose(items: list[StoredItem]) -> list[StoredItem]:
        if ids:
            return pruning.by_id(items, ids)
        kind: Kind = "pack" if packs else "room" if rooms else "table"
        return pruning.by_age(items, kind, older_than or 0, unplayed)

    if dry_run:
        gone, saved = choose(_items(data)), None
    else:
        gone, saved = transfers.prune(_folder(data), READER, choose)
    if as_json:
        print_json(_as_data(gone) | {"saved": str(saved) if saved else None})
        return
    _print_items(gone[:ROWS_ON_A_PAGE])
    print(f"{'This would remove' if dry_run else 'Removed'} {_how_many_items(gone)}.")
    if saved:
        print(f"They are saved in {shown(saved)}. Delete that, or bring them back with:")
        print(f"  {_command(data, 'restore', saved, '--merge')}")


@app.command()
def backup(
    data: Data = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="It may be an earlier backup, to replace.")
    ] = None,
) -> None:
    """Copy everything into one file. The server may be running."""
    from gamenight.server.storage.backups import back_up

    print(f"Wrote {shown(back_up(_folder(data), out))}.")
    _warn_if_nearly_full(data)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    data: Data = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="Only add what is missing from the database.")
    ] = False,
) -> None:
    """Put a backup in the database's place. Stop the server first, unless you merge."""
    from gamenight.server.storage import backups, transfers

    if merge:
        added, pictures = transfers.merge(_folder(data), file)
        print(f"Added {_how_many(added)}.")
        if pictures:
            print(f"Brought back {counted(pictures, 'lost picture')}.")
        return
    aside = backups.restore(_folder(data), file)
    print(f"Restored {_how_many_items(_items(data))} to {shown(_folder(data))}.")
    if aside:
        print(f"The database that was there is kept as {shown(aside)}.")


@app.command()
def check(
    data: Data = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Keep all that is whole, in a new database.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Look for damage, and open every table, room and pack. It exits with 1 if it finds any."""
    from gamenight.server.rooms.stored import READER
    from gamenight.server.storage import database_file, inventory

    if as_json and repair:
        raise GamenightError("--json does not go with --repair. Drop one of them.")
    folder = _folder(data)
    try:
        with database_file.reading(folder, database_file.how_to_restore(folder)) as db:
            is_whole, faults = database_file.is_whole(db), list(inventory.faults_in(db, READER))
            newer = inventory.tables_from_a_newer_release(db)
    except database_file.DamagedSchema:
        is_whole, faults, newer = False, [], []
    is_sound = is_whole and not faults
    for id in [] if as_json else newer:
        print(printable(f"The table {id} is from a newer version. It is kept: upgrade to open it."))
    if as_json:
        damaged = [fault._asdict() for fault in faults]
        print_json({"ok": is_sound, "file_is_whole": is_whole, "damaged": damaged, "newer": newer})
    elif is_sound:
        print(f"No damage was found in {_how_many_items(_items(data))}.")
    else:
        if not is_whole:
            print("Some pages of the database's file are damaged.")
        for fault in faults:
            print(printable(f"The {fault.kind} {fault.id}: {fault.cause}"))
        if repair:
            _repair(data)
            return
        print("To keep all that is whole, stop the server and run:")
        print(f"  {_command(data, 'check', '--repair')}")
    if not is_sound:
        raise typer.Exit(DAMAGE_FOUND)


@app.command("let-in")
def let_in(
    where: Annotated[
        str, typer.Argument(metavar="WHERE", help="A room's or a table's id or link, or a code.")
    ],
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Their name there, or the word host.")
    ] = None,
    data: Data = None,
) -> None:
    """Print a one-time link that gives somebody their place back. The server may be running."""
    from gamenight.cli.let_in import print_a_link

    print_a_link(_folder(data), where, name)


def _repair(data: Path | None) -> None:
    from gamenight.server.rooms.stored import READER
    from gamenight.server.storage.repair import repair

    kept, lost, original, lost_pictures = repair(_folder(data), READER)
    print(f"Repaired. The database now has {_how_many(kept)}, all whole.")
    if lost:
        print(f"It has lost at least {_how_many(Counter(kind for kind, _ in lost))}.")
    if lost_pictures:
        print(f"The tables and packs that it kept lack {counted(lost_pictures, 'picture')}.")
    if lost or lost_pictures:
        print("If you have a backup, this adds whatever it has that is missing here:")
        print(f"  {_command(data, 'restore', 'BACKUP', '--merge')}")
    if original:
        print(f"The damaged file is kept as {shown(original)}.")
