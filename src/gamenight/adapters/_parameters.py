"""A game as OpenSpiel's parameters, and back.

OpenSpiel saves and compares a game as the text `name(key=value,...)`, which has no quoting. So one
more parameter, `packed_setup`, encodes what that text cannot hold:

- a pack other than the shipped one, since its file may change or go;
- any option that would not be read back as it was;
- the version of the rules, which is not the newest in a game from an old record.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.game import Game, make_game, shipped_pack
from gamenight.packs.loading import check_pack
from gamenight.plugins.games import check_rules_version
from gamenight.plugins.pack_files import pack_or_shipped

Parameters = dict[str, Any]

_PACKED = "packed_setup"
_PLAIN_TEXT = re.compile(r"[\w ./\\:~+-]*")
_READ_AS_NUMBER_OR_BOOL = re.compile(r"[\d.+-]+|[Tt]rue|[Ff]alse")


class _PackedSetup(NamedTuple):
    """What the parameter `packed_setup` holds."""

    options: Parameters
    pack: dict[str, Any] | None = None
    path: str = ""  # the parameter `pack` that this stands in for
    rules_version: int | None = None  # None means the newest


def usual_parameters(kind: type[Game]) -> Parameters:
    """Each parameter with its default. OpenSpiel has no None, so an unset option is 0 or ""."""
    usual: Parameters = {"players": kind.usual_players, "pack": "", _PACKED: ""}
    for name, schema in kind.option_schemas().items():
        zero_means_unset = any(each.get("minimum", 0) > 0 for each in schema.get("anyOf", []))
        default = schema.get("default")
        if isinstance(default, int | float | str):
            usual[name] = default
        else:
            usual[name] = 0 if zero_means_unset else ""
    return usual


def game_from(kind: type[Game], parameters: Parameters) -> Game:
    """Set up the game that parameters describe. A plain parameter overrides `packed_setup`."""
    options = _changed(kind, parameters)
    players, path = options.pop("players", kind.usual_players), options.pop("pack", "")
    packed = _decoded(options.pop(_PACKED)) if _PACKED in options else _PackedSetup({})
    if packed.pack is not None and path == packed.path:
        pack = check_pack(kind.pack_form, packed.pack, _PACKED)
    else:
        pack = pack_or_shipped(path or None, kind)
    if packed.rules_version is not None:
        check_rules_version(kind, packed.rules_version)
    return make_game(kind, players, pack, packed.options | options, packed.rules_version)


def parameters_of(game: Game, given: Parameters) -> Parameters:
    """A game's parameters: those given that survive as text, and the rest in `packed_setup`."""
    kind = type(game)
    usual, schemas = usual_parameters(kind), kind.option_schemas()
    plain = {
        name: value
        for name, value in given.items()
        if name != _PACKED and type(value) is type(usual[name]) and _survives_as_text(value)
    }
    changed = _changed(kind, plain)
    options = {
        name: value
        for name, value in game.options.items()
        if name not in changed and value != schemas[name].get("default")
    }
    has_own_pack = "pack" in changed or game.pack != shipped_pack(kind)
    if not (options or has_own_pack or game.rules_version != kind.rules_version):
        return {name: value for name, value in (usual | plain).items() if name != _PACKED}
    pack = game.pack.model_dump(mode="json") if has_own_pack else None
    packed = _PackedSetup(options, pack, changed.get("pack", ""), game.rules_version)
    return usual | plain | {_PACKED: _encoded(packed)}


def _changed(kind: type[Game], parameters: Parameters) -> Parameters:
    """The parameters that differ from their defaults."""
    usual = usual_parameters(kind)
    return {name: value for name, value in parameters.items() if value != usual.get(name)}


def _survives_as_text(value: str | float) -> bool:
    """Whether OpenSpiel would read a value back from its text as it was."""
    if isinstance(value, str):
        return bool(_PLAIN_TEXT.fullmatch(value)) and not _READ_AS_NUMBER_OR_BOOL.fullmatch(value)
    return abs(value) < 2**31 and round(value, 6) == value


def _encoded(packed: _PackedSetup) -> str:
    return urlsafe_b64encode(zlib.compress(json.dumps(packed).encode())).decode().rstrip("=")


def _decoded(text: str) -> _PackedSetup:
    try:
        return _PackedSetup(*json.loads(zlib.decompress(urlsafe_b64decode(f"{text}=="))))
    except (ValueError, TypeError, zlib.error):
        raise GamenightError(
            f"{_PACKED}: it is damaged or cut short. Give it whole, or leave it out and name the "
            "pack's file."
        ) from None
