"""The work of `gamenight data let-in`: finding whom the operator means, and making their link."""

from pathlib import Path

from pydantic import ValidationError

from gamenight.common.errors import GamenightError
from gamenight.common.text import printable
from gamenight.server import limits
from gamenight.server.rooms import restoring
from gamenight.server.rooms.room import Room
from gamenight.server.storage.database_file import how_to_repair
from gamenight.server.storage.letting_in import issue_pass
from gamenight.server.storage.pass_store import Pass
from gamenight.server.storage.room_store import RoomStore
from gamenight.server.storage.table_store import TableStore
from gamenight.server.tables.seating import Seating


def print_a_link(folder: Path, where: str, typed_name: str | None) -> None:
    name = ""

    def choose(rooms: RoomStore, tables: TableStore) -> Pass:
        nonlocal name
        try:
            id, place = _place(rooms, tables, where)
        except ValidationError:
            fix = how_to_repair(folder)
            raise GamenightError(f"that room or table is damaged. {fix}") from None
        candidate = restoring.named(restoring.candidates_in(place), typed_name)
        name = printable(candidate.name)
        return Pass(id, candidate.who)

    code, origin = issue_pass(folder, choose)
    print(f"Send this link to {name}. It works once, within {limits.HOURS_FOR_A_PASS} hours:")
    # Browsers keep what follows the # to themselves, so it reaches no proxy's log.
    print(f"  {origin or ''}/back#{code}")
    if not origin:
        print("Put the server's address in front of it.")
    print("The device that uses it takes the place of their other devices.")


def _place(rooms: RoomStore, tables: TableStore, where: str) -> tuple[str, Room | Seating]:
    """The room or the lone table that an id, a link or a short code leads to, with its id."""
    parts = printable(where).strip().partition("#")[0].partition("?")[0].split("/")
    by_code = rooms.find_by_code("".join(filter(str.isalnum, where.upper())))
    for id in [by_code] if by_code else parts:
        if table := tables.read(id):
            seating = Seating.model_validate_json(table.row.seating)
            if not seating.room:
                return id, seating
        room_id = seating.room if table else id
        if room := rooms.read(room_id or ""):
            return room.id, Room.model_validate_json(room.content)
    # What was typed may be nearly a room's code, so it is not repeated.
    raise GamenightError(
        "no room or table has that id, link or code. `gamenight data list` shows the ids."
    )
