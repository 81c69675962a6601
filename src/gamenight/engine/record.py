"""The saved form of a match: versioned JSON that replays without a seed."""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field

from gamenight.common.errors import FromANewerRelease, GamenightError
from gamenight.common.files import FileKind, FilePath, Output, read_text, shown
from gamenight.common.locks import locked_for_one_save
from gamenight.common.player_names import visible
from gamenight.common.text import quoted
from gamenight.engine.lineup import Lineup, Spell
from gamenight.packs.schema import Form
from gamenight.packs.validation import validate

FORMAT = "gamenight-record"
VERSION = 2
_SINCE_VERSION_2 = ("names", "played_by", "resigned")
MOST_MEGABYTES = 20
MOST_MOVES = 100_000
UPGRADE = "Upgrade Gamenight to open it."
DAMAGED = "The record is damaged or was edited; use an earlier copy."


class _Part(Form):
    """A part of a record. No value is converted, since only a program writes one."""

    model_config = ConfigDict(strict=True)


class Result(_Part):
    """How a match ended: a score for each seat, and the seats that won."""

    scores: Annotated[list[int], Field(fail_fast=True)]
    winners: Annotated[list[int], Field(fail_fast=True)]


Outcomes = Annotated[list[str], Field(fail_fast=True)]
_Name = Annotated[str, Field(max_length=60), AfterValidator(visible)]
_Spells = Annotated[list[Spell], Field(fail_fast=True)]


class RecordedMove(_Part):
    """One move in a record, with the names of the draws that followed it."""

    seat: int
    move: str
    chance: Outcomes = Field(default_factory=list)


class Record(_Part):
    """A saved match. docs/records.md describes each key."""

    format: str = FORMAT
    version: Annotated[int, Field(ge=1)] = 1
    game: str
    rules: Annotated[int, Field(ge=1)]
    players: int
    seats: Annotated[list[str], Field(fail_fast=True)] | None = None  # as `--seats` names them
    names: Annotated[list[_Name], Field(fail_fast=True)] | None = None
    played_by: Annotated[list[_Spells], Field(fail_fast=True)] | None = None
    resigned: Annotated[list[bool], Field(fail_fast=True)] | None = None
    options: dict[str, Any]
    pack: dict[str, Any]
    set_up: Outcomes
    moves: Annotated[list[RecordedMove], Field(fail_fast=True)]
    result: Result | None

    @property
    def lineup(self) -> Lineup:
        return Lineup(self.seats, self.names, self.played_by, self.resigned)


def _is_a_record(path: Path) -> bool:
    try:
        data = json.loads(read_text(path, "record", MOST_MEGABYTES))
    except (GamenightError, ValueError, RecursionError):
        return False
    return isinstance(data, dict) and data.get("format") == FORMAT


RECORD_FILE = FileKind("saved game", (".json", ".txt"), _is_a_record, is_private=True)


def write_record(path: FilePath, record: Record) -> None:
    """Save a record in one step, waiting for any other program that is saving to the file."""
    content = content_for(path, record)
    with locked_for_one_save(path):
        write_locked_record(path, content)


def content_for(path: FilePath, record: Record) -> bytes:
    """The bytes to save. A record that could not be opened again is refused."""
    if len(record.moves) > MOST_MOVES:
        raise GamenightError(f"{shown(path)}: not saved: a record holds {MOST_MOVES:,} moves.")
    return record_text(record).encode()


def write_locked_record(path: FilePath, content: bytes) -> None:
    """Save a record's bytes, for a caller that already holds the file's lock."""
    Output(RECORD_FILE, path, fix="Save to another file.").write(content)


def record_text(record: Record) -> str:
    """A record as JSON."""
    # One move a line, so that people can read a record and compare two.
    moves = ",".join(f"\n    {_json(m.model_dump(exclude_defaults=True))}" for m in record.moves)
    parts = {key: _json(value) for key, value in record.model_dump(exclude={"moves"}).items()}
    parts["moves"] = f"[{moves}\n  ]"
    if record.played_by:
        spells = [[s.model_dump(exclude_defaults=True) for s in own] for own in record.played_by]
        parts["played_by"] = _json(spells)
    # It is written in the lowest version that holds all of it, which the most readers can open.
    unused = [key for key in _SINCE_VERSION_2 if getattr(record, key) is None]
    parts["version"] = _json(1 if len(unused) == len(_SINCE_VERSION_2) else VERSION)
    keys = (key for key in Record.model_fields if key not in unused)
    lines = ",\n".join(f'  "{key}": {parts[key]}' for key in keys)
    return f"{{\n{lines}\n}}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def read_record(path: FilePath) -> Record:
    """Read and check the record in a file."""
    return parse_record(read_text(path, "record", MOST_MEGABYTES), shown(path))


def parse_record(text: str, source: str) -> Record:
    """Check the JSON of a record. `source` names it in a refusal."""
    not_a_record = "Give a file that `gamenight play` or `Match.save` wrote."
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        fix = DAMAGED if FORMAT in text else not_a_record
        raise GamenightError(f"{source}: {place}: not valid JSON ({error.msg}). {fix}") from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT or "version" not in data:
        raise GamenightError(f"{source}: not a Gamenight record. {not_a_record}")
    if isinstance(data["version"], int) and data["version"] > VERSION:
        raise FromANewerRelease(
            f"{source}: saved by a newer version of Gamenight: its format version is "
            f"{quoted(data['version'])}, and this one reads up to {VERSION}. {UPGRADE}"
        )
    if isinstance(data.get("moves"), list) and len(data["moves"]) > MOST_MOVES:
        raise GamenightError(f"{source}: moves: over the limit of {MOST_MOVES:,}. {DAMAGED}")
    try:
        return validate(Record, data, source)
    except GamenightError as error:
        raise GamenightError(f"{error}\n{DAMAGED}") from None
