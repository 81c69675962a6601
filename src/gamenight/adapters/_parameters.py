"""A game as OpenSpiel's parameters, and back.

OpenSpiel saves and compares a game as the text `name(key=value,...)`, which has no quoting. So what
that text cannot hold is encoded in one more parameter, `packed_setup`: a pack other than the
shipped one, whose file may change or go, and any option that would not be read back as it was.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.game import Game, make_game, shipped_pack
from gamenight.packs.loading import check_pack
from gamenight.plugins.pack_files import pack_or_shipped

Parameters = dict[str, Any]

_PACKED = "packed_setup"
_PLAIN_TEXT = re.compile(r"[\w ./\\:~+-]*")
_READ_AS_NO_TEXT = re.compile(r"[\d.+-]+|[Tt]rue|[Ff]alse")


class _Packed(NamedTuple):
    options: Parameters
    pack: dict[str, Any] | None = None
    path: str = ""  # the parameter `pack` that this stands in for


def usual_parameters(kind: type[Game]) -> Parameters:
    """OpenSpiel has no None, so an option that may be left unset is 0 or "" by default."""
    usual: Parameters = {"players": kind.usual_players, "pack": "", _PACKED: ""}
    for name, schema in kind.option_schemas().items():
        zero_is_free = any(each.get("minimum", 0) > 0 for each in schema.get("anyOf", []))
        default = schema.get("default")
        usual[name] = (
            default if isinstance(default, int | float | str) else 0 if zero_is_free else ""
        )
    return usual


def game_from(kind: type[Game], parameters: Parameters) -> Game:
    """A parameter that was changed beside `packed_setup` overrides it."""
    options = _those_set(kind, parameters)
    players, path = options.pop("players", kind.usual_players), options.pop("pack", "")
    packed = _decoded(options.pop(_PACKED)) if _PACKED in options else _Packed({})
    if packed.pack is not None and path == packed.path:
        pack = check_pack(kind.pack_form, packed.pack, _PACKED)
    else:
        pack = pack_or_shipped(path or None, kind)
    return make_game(kind, players, pack, packed.options | options)


def parameters_of(game: Game, given: Parameters) -> Parameters:
    """Those of the given ones that survive as text, with the rest of the game in `packed_setup`."""
    kind = type(game)
    usual, schemas = usual_parameters(kind), kind.option_schemas()
    plain = {
        name: value
        for name, value in given.items()
        if name != _PACKED and type(value) is type(usual[name]) and _survives_as_text(value)
    }
    told = _those_set(kind, plain)
    options = {
        name: value
        for name, value in game.options.items()
        if name not in told and value != schemas[name].get("default")
    }
    is_own = "pack" in told or game.pack != shipped_pack(kind)
    if not (options or is_own):
        return {name: value for name, value in (usual | plain).items() if name != _PACKED}
    pack = game.pack.model_dump(mode="json") if is_own else None
    return usual | plain | {_PACKED: _encoded(_Packed(options, pack, told.get("pack", "")))}


def _those_set(kind: type[Game], parameters: Parameters) -> Parameters:
    usual = usual_parameters(kind)
    return {name: value for name, value in parameters.items() if value != usual.get(name)}


def _survives_as_text(value: str | float) -> bool:
    if isinstance(value, str):
        return bool(_PLAIN_TEXT.fullmatch(value)) and not _READ_AS_NO_TEXT.fullmatch(value)
    return abs(value) < 2**31 and round(value, 6) == value


def _encoded(packed: _Packed) -> str:
    return urlsafe_b64encode(zlib.compress(json.dumps(packed).encode())).decode().rstrip("=")


def _decoded(text: str) -> _Packed:
    try:
        return _Packed(*json.loads(zlib.decompress(urlsafe_b64decode(f"{text}=="))))
    except (ValueError, TypeError, zlib.error):
        raise GamenightError(
            f"{_PACKED}: it is damaged or cut short. Give it whole, or leave it out and name the "
            "pack's file."
        ) from None
