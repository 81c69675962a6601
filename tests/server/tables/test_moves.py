import pytest

import gamenight
from gamenight.server.errors import StateConflict
from gamenight.server.tables import moves
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Seating


def night(seed):
    match = draft_of(gamenight.load("drop-bears", 2).start(seed))
    return Position(match, Seating.arranged("key", match.game.id, ["me", "me"], [], "normal"))


def is_optional(view):
    return bool(view["moves"]) and view["question"]["kind"] in ("react", "reroll")


def test_waving_off_lasts_for_one_phase_and_one_seat_and_never_skips_an_escape():
    nights = [waving_through(seed) for seed in range(5)]
    assert all(len(waved_in) > 1 for waved_in, _ in nights)
    assert any(others for _, others in nights)


def waving_through(seed):
    """The phases in which seat 0 waved questions off, and how often seat 1 was asked in those."""
    table, bot, waved_in, others = night(seed), gamenight.bot("greedy", seed), [], 0
    while not table.match.over:
        (seat,) = table.match.waiting
        view = table.match.view(seat)
        if seat == 0 and is_optional(view):
            assert view["phase"] not in waved_in
            waved_in.append(view["phase"])
            moves.wave_off(table, 0)
            continue
        if is_optional(view):
            others += view["phase"] in waved_in
        else:
            with pytest.raises(StateConflict, match="cannot be waved off"):
                moves.wave_off(table, seat)
        moves.play(table, seat, [bot.choose(table.match.seat(seat))])
    return waved_in, others


def test_a_draw_cannot_be_looked_at_and_refused_by_sending_nonsense_after_it():
    match = draft_of(gamenight.load("preppers", 2).start(1))
    table = Position(match, Seating.arranged("key", "preppers", ["me", "me"], [], "normal"))
    moves.play(table, 0, [match.moves(0)[0], "nonsense"])
    assert (len(match.steps), len(match.steps[-1].outcomes)) == (2, 1)
