"""Checks on a plugin game, so that a mistake in it is reported by name and not met much later."""

import json
from collections.abc import Mapping

from gamenight.common.text import listed, quoted
from gamenight.engine.bit_sets import members_of
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import Heuristic, State
from gamenight.engine.view import SHARED_KEYS
from gamenight.engine.wording import Wording
from gamenight.game import Game, make_game, shipped_pack
from gamenight.plugins.errors import BrokenGame, broken_game, catch_loading_errors

_SET_ON_THE_CLASS = {
    "id": str,
    "title": str,
    "summary": str,
    "player_counts": range,
    "usual_players": int,
}
_SET_BY_INIT = {
    "unplayed": State,
    "wording": Wording,
    "heuristic": Heuristic,
    "longest_game": int,
    "seats_have_secrets": bool,
    "most_outcomes": int,
}


def check_class(kind: type[Game], game_id: str, module: str) -> None:
    """Check what a game's class declares. `game_id` and `module` come from its entry point."""
    _require_attributes(kind, _SET_ON_THE_CLASS, game_id, module)
    if kind.id != game_id:
        rule = "its entry point's name, in small letters and hyphens"
        raise broken_game(game_id, module, f'its id is {quoted(kind.id)}, not "{game_id}": {rule}')
    if kind.usual_players not in kind.player_counts or min(kind.player_counts) < 1:
        raise broken_game(game_id, module, "player_counts must be above 0, and hold usual_players")


def check_set_up(kind: type[Game]) -> None:
    """Check that a game can be set up, dealt and shown, with its own pack and default options."""
    with catch_loading_errors(kind.id, kind.__module__):
        kind.option_schemas()
        game = make_game(kind, kind.usual_players, shipped_pack(kind), {})
        _require_attributes(game, _SET_BY_INIT, kind.id, kind.__module__)
        _check_table(game, game.start(0).state)
        kind.rules_text(game.pack)
        if kind.has_encoding():
            game.encoding  # noqa: B018 (making it may fail)


def check_position(game: Game, state: State) -> None:
    """Check the answers that a position gives. A plugin game runs this after every move."""
    for seat in _checked_seats(game, "waiting", state.waiting()):
        moves = empty_row()
        state.add_legal_moves(seat, moves)
        if not moves.size:
            raise _fault(game, f"seat {seat} is waiting, but has no legal move")
        if not all(0 <= move < game.move_count for move in moves.to_list()):
            raise _fault(game, f"seat {seat} has a legal move that name_moves did not name")
    if state.waiting():
        return
    winners = _checked_seats(game, "winners", state.winners())
    if game.cooperative and 0 < len(winners) < game.players:
        raise _fault(game, "it is cooperative, so winners() must give every seat or none")
    if not all(isinstance(state.score(seat), int) for seat in range(game.players)):
        raise _fault(game, "score() must give an int")


def _check_table(game: Game, state: State) -> None:
    table = game.wording.table(state, 0)
    json.dumps(table, allow_nan=False)
    if taken := sorted(table.keys() & SHARED_KEYS):
        raise _fault(game, f"table() must leave {listed(taken)} to the engine")


def _checked_seats(game: Game, method: str, seat_set: object) -> list[int]:
    """The seats that a method of the state returned, if that is a set of this game's seats."""
    if not (isinstance(seat_set, int) and seat_set >= 0 and seat_set.bit_length() <= game.players):
        raise _fault(game, f"{method}() must give an int with a bit for each seat, 1 << seat")
    return members_of(seat_set)


def _require_attributes(
    owner: object, types: Mapping[str, type], game_id: str, module: str
) -> None:
    if missing := [name for name in types if not hasattr(owner, name)]:
        raise broken_game(game_id, module, f"it does not set {listed(missing)}")
    for name, wanted in types.items():
        if not isinstance(getattr(owner, name), wanted):
            raise broken_game(game_id, module, f"its {name} is no {wanted.__name__}")


def _fault(game: Game, cause: str) -> BrokenGame:
    return broken_game(game.id, type(game).__module__, cause)
