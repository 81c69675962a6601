"""Opening a record: finding its game, and setting that up as it was played."""

from collections.abc import Iterator
from contextlib import contextmanager

from gamenight.common.errors import GamenightError
from gamenight.common.files import FilePath, shown
from gamenight.common.text import counted
from gamenight.engine.record import DAMAGED, Record, read_record
from gamenight.engine.replay import Replay
from gamenight.game import Game, make_game
from gamenight.packs.loading import check_pack
from gamenight.plugins.errors import BrokenGame
from gamenight.plugins.games import check_rules_version, find_game


def open_replay(path: FilePath, record: Record | None = None) -> Replay[Game]:
    """Open the record in a file. If `record` has been read already, `path` only names it."""
    source, record = shown(path), record or read_record(path)
    with _naming_the_file(source):
        kind = find_game(record.game)
        _check_version_and_lineup(record, kind)
    pack = check_pack(kind.pack_form, record.pack, f"{source}: pack")
    with _naming_the_file(source):
        game = make_game(kind, record.players, pack, record.options, record.rules)
    return Replay(source, record, game)


def _check_version_and_lineup(record: Record, kind: type[Game]) -> None:
    check_rules_version(kind, record.rules)
    for key, given in record.lineup._asdict().items():
        if given is not None and len(given) != record.players:
            players = counted(record.players, "player")
            raise GamenightError(f"{key}: {len(given)} are named for {players}. {DAMAGED}")


@contextmanager
def _naming_the_file(source: str) -> Iterator[None]:
    """Put the file's name in front of an error's message, unless the game is at fault."""
    try:
        yield
    except BrokenGame:
        raise
    except GamenightError as error:
        raise GamenightError(f"{source}: {error}") from None
