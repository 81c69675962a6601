"""What a seat does to a draft of its table. Each decision has a number, and takes one answer."""

from http import HTTPStatus

from gamenight.common.errors import IllegalMove
from gamenight.server import limits
from gamenight.server.limits import Refusal
from gamenight.server.tables.saving import Position


def require_turn(draft: Position, key: str, seat: int, decision: int) -> None:
    place = draft.seating.held(key, seat)
    if place.bot:
        raise Refusal(HTTPStatus.CONFLICT, "A bot has this seat. The host can hand it back.")
    if decision != place.decision:
        raise Refusal(
            HTTPStatus.CONFLICT,
            f"The table has moved on: that was for decision {decision}, and this seat is at "
            f"{place.decision}. Nothing was changed.",
        )


def play(draft: Position, seat: int, moves: list[str]) -> None:
    """Several moves, where one touch stands for them, land together or not at all.

    But one that drew or showed something stands, or a refusal would be a free look and a new draw.
    """
    first = len(draft.match.steps)
    for move in moves:
        try:
            _make(draft, seat, move)
        except IllegalMove:
            if all(step.before is not None for step in draft.match.steps[first:]):
                raise
            break
    _decline_what_is_waved_off(draft)


def take_back(draft: Position, seat: int) -> None:
    match, places = draft.match, draft.seating.places
    # Whoever was asked because of the move is no longer asked that. Other secret picks go on.
    outdated = {seat} if match.secret_pick(seat) is not None else {seat, *match.waiting}
    match.take_back(seat)
    for each in outdated:
        places[each].decision += 1
    places[seat].waved_off = None
    places[seat].count_moves(places[seat].moves - 1)


def wave_off(draft: Position, seat: int) -> None:
    if draft.match.waving_off(seat) is None:
        raise Refusal(HTTPStatus.CONFLICT, "This question cannot be waved off.")
    draft.seating.places[seat].waved_off = draft.match.period()
    _decline_what_is_waved_off(draft)


def ask_again(draft: Position, key: str, seat: int) -> None:
    draft.seating.held(key, seat).waved_off = None


def is_full(position: Position) -> bool:
    return len(position.match.steps) > limits.MOVES_AT_A_TABLE


def bots_go_in_circles(position: Position) -> bool:
    """Whether, with no person playing, they have made as many moves as a whole game can take."""
    match, seating = position
    if match.over or not all(place.bot for place in seating.places):
        return False
    latest = ((place.bot, place.spells[-1]) for place in seating.places if place.spells)
    return sum(spell.moves for bot, spell in latest if spell.by == bot) >= match.game.longest_game


def _make(draft: Position, seat: int, move: str) -> None:
    if is_full(draft):
        reason = f"This table has reached the limit of {limits.MOVES_AT_A_TABLE:,} moves."
        raise Refusal(HTTPStatus.CONFLICT, reason)
    draft.match.play(seat, move)
    place = draft.seating.places[seat]
    place.decision += 1
    place.count_moves(place.moves + 1)


def _decline_what_is_waved_off(draft: Position) -> None:
    match = draft.match
    for seat in match.waiting:
        place = draft.seating.places[seat]
        is_waving = place.waved_off == match.period() and not place.bot
        if is_waving and (move := match.waving_off(seat)):
            play(draft, seat, [move])
            return
