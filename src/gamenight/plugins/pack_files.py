"""Opening a user's pack and checking it against its game, and writing one with its pictures."""

from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.common.files import FileKind, FilePath, Output, reporting, shown
from gamenight.common.text import counted, one_of, unknown
from gamenight.game import Game, shipped_pack
from gamenight.packs.loading import (
    PACK_FILE,
    check_pack,
    is_zipped,
    parse_pack,
    read_pack,
    read_pack_text,
)
from gamenight.packs.pictures import Pictures, picture_names
from gamenight.packs.schema import Draft, Pack
from gamenight.plugins.games import find_game, game_ids, installed_games

_ZIPPED_PACK = FileKind("pack", (".zip",))
_NEW_FILE = "Give --out a new file."


def pack_or_shipped(path: FilePath | None, kind: type[Game]) -> Pack:
    """The pack in a file, or with None the one that the game comes with."""
    return shipped_pack(kind) if path is None else open_pack(path, kind)


def pack_with_its_text(path: FilePath | None, kind: type[Game]) -> tuple[Pack, str]:
    """The same as `pack_or_shipped`, together with the pack's TOML."""
    if path is None:
        return shipped_pack(kind), kind.shipped_pack_text()
    text = read_pack_text(path)
    return pack_from(parse_pack(text, shown(path)), shown(path), kind), text


def open_pack(path: FilePath, kind: type[Game] | None = None) -> Pack:
    """Read a pack's file. It is checked for `kind`, or else for the game that it names."""
    return pack_from(read_pack(path), shown(path), kind)


def pack_from(data: dict[str, object], source: str, kind: type[Game] | None) -> Pack:
    """Check a parsed pack, as `open_pack` does. `source` names it in messages."""
    named = Draft(data)["game"]
    if kind is None:
        kind = game_meant_by(data, source)
    elif named.word in game_ids() and named.word != kind.id:
        raise GamenightError(
            f"{source}: game: this pack is for {named.word}, not {kind.id}. "
            f"Choose {named.word}, or another pack."
        )
    return check_pack(kind.pack_form, data, source)


def game_meant_by(data: dict[str, object], source: str) -> type[Game]:
    """The game that a parsed pack is for."""
    named = Draft(data)["game"]
    if named.word in game_ids():
        return find_game(named.word)
    # A mistake in `game` should not hide the other faults, if the other keys tell the game.
    likeliest = max(installed_games(), key=lambda kind: _own_keys_in(data, kind))
    if _own_keys_in(data, likeliest):
        return find_game(likeliest.id)
    if named.value is None:
        fix = f"Start the pack with game = {one_of(game_ids())}."
        raise GamenightError(f'{source}: "game" is missing. {fix}')
    raise GamenightError(f"{source}: {unknown('game', named.value, game_ids())}")


def _own_keys_in(data: dict[str, object], kind: type[Game]) -> int:
    """How many of a pack's keys belong to this game, and not to every pack."""
    own_keys = kind.pack_form.model_fields.keys() - Pack.model_fields.keys()
    return sum(Draft(data)[key].value is not None for key in own_keys)


def pack_pictures(path: FilePath | None, pack: Pack) -> Pictures:
    """The pack's pictures, from inside a .zip or from beside any other file, cleaned.

    One that is missing is left out. One that is damaged or over a limit is refused.
    """
    names = picture_names(pack)
    if path is None or not names:
        return {}
    from gamenight.packs.archives import Archive
    from gamenight.packs.picture_folders import pictures_in

    if not is_zipped(path):
        return pictures_in(Path(path).parent, names)
    with reporting(path, "read"), Path(path).open("rb") as file:
        return Archive(file, shown(path)).pictures(names)


def pack_output(path: FilePath, fix: str = _NEW_FILE) -> Output:
    """Where `write_pack` would write. Call its `check` before any long work."""
    return Output(_ZIPPED_PACK if is_zipped(path) else PACK_FILE, path, fix=fix)


def write_pack(
    path: FilePath, text: str | bytes, pictures: Pictures, fix: str = _NEW_FILE
) -> list[str]:
    """Write a new pack: as a .zip with its pictures, or else as TOML alone.

    Returns a warning to show, if the TOML has been parted from its pictures.
    """
    from gamenight.packs.archives import write_archive
    from gamenight.packs.picture_folders import files_in

    def fill(draft: Path) -> None:
        with draft.open("wb") as file:
            write_archive(file, text, pictures)

    if is_zipped(path):
        pack_output(path, fix).make(fill)
        return []
    left_behind = len(pictures) - len(files_in(Path(path).parent, pictures))
    pack_output(path, fix).write(text)
    warning = (
        f"{shown(path)} lacks {counted(left_behind, 'picture')}, since a .toml file holds none. "
        "Copy the pictures beside it, or write a .zip instead."
    )
    return [warning] if left_behind else []
