"""Which questions a player can answer ahead, on one line such as `scout n`."""

from gamenight.games.drop_bears.terminal.framing import Framing
from gamenight.games.drop_bears.terminal.hexes import STEPS, beside
from gamenight.games.drop_bears.view.types import DropBearsView


def can_foresee(first: DropBearsView, later: DropBearsView, after_a_draw: bool) -> bool:
    """Within one turn, a new tile is always placed, and one action follows another."""
    began, asked, turn = first["question"], later["question"], later["turn"]
    if began is None or asked is None or _whose_turn(first) != _whose_turn(later):
        return False
    if after_a_draw:
        return asked["kind"] == "place" and began["kind"] in ("turn", "walk")
    if asked["kind"] == "turn":
        return turn is not None
    return asked["kind"] == began["kind"] == "by-hand"


def unasked_answers(before: DropBearsView, move: str, after: DropBearsView) -> list[str]:
    """A step with no alternative is taken unasked, and a full program runs by itself."""
    for action, way in before["ways"].items():
        if action == move and not way["is_asked"]:
            return list(way["moves"])
    kind = after["question"]["kind"] if after["question"] else None
    if move == "run" and kind in ("walk", "place") and (steps := _step_between(before, after)):
        return steps
    if kind == "place" and move != "explore":
        return ["explore"]
    goes_on = _is_programming(after) and _whose_turn(before) == _whose_turn(after)
    has_run = _is_programming(before) and not goes_on
    return ["done"] if has_run and move != "done" else []


def _step_between(before: DropBearsView, after: DropBearsView) -> list[str]:
    """The step, if there is one, that leads from where the decider stood to where they stand."""
    start, end = Framing(before).centre, Framing(after).centre
    return [f"go {way}" for way in STEPS if beside(start, way) == end]


def _whose_turn(view: DropBearsView) -> tuple[int, int | None]:
    return view["phase"], view["turn"]["camper"] if view["turn"] else None


def _is_programming(view: DropBearsView) -> bool:
    return view["question"] is not None and view["question"]["kind"] == "program"
