from unittest import mock

import pytest

import gamenight
from gamenight.server.errors import StateConflict
from gamenight.server.tables import moves, seat_changes
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Seating
from tests.games.drop_bears.positions import LINE, camper, position, tracks


def night(seed):
    match = draft_of(gamenight.load("drop-bears", 2).start(seed))
    return Position(match, Seating.arranged("key", match.game.id, ["me", "me"], [], "normal"))


def is_optional(view):
    return bool(view["moves"]) and view["question"]["kind"] in ("react", "reroll")


def test_waving_off_lasts_for_one_phase_and_one_seat_and_never_skips_an_escape():
    nights = [waving_through(seed) for seed in range(5)]
    assert any(len(waved_in) > 1 for waved_in, _ in nights)
    assert any(others for _, others in nights)


def waving_through(seed):
    """The phases in which seat 0 waved questions off, and how often seat 1 was asked in those."""
    table, bot, waved_in, others = night(seed), gamenight.bot("greedy", seed), [], 0
    while not table.match.over:
        (seat,) = table.match.waiting
        view = table.match.view(seat)
        if seat == 0 and table.match.waving_off(0):
            assert is_optional(view)
            assert view["phase"] not in waved_in
            waved_in.append(view["phase"])
            moves.wave_off(table, 0)
            continue
        if is_optional(view):
            others += seat == 1 and view["phase"] in waved_in
        else:
            with pytest.raises(StateConflict, match="cannot be waved off"):
                moves.wave_off(table, seat)
        moves.play(table, seat, [bot.choose(table.match.seat(seat))])
    return waved_in, others


def attacked_with_a_reroll():
    campers = camper("flat", sp=1), camper("heath")
    dice = "wound blank" + " blank" * 4
    return draft_of(position(*campers, tiles=LINE, bears={"brute": "flat"}, phase=2, chance=dice))


def test_whether_a_question_can_be_waved_off_is_worked_out_once_for_a_position():
    match = attacked_with_a_reroll()
    wording = match.game.wording
    with mock.patch.object(wording, "waving_off", wraps=wording.waving_off) as trial:
        assert (match.waving_off(0), draft_of(match).waving_off(0)) == ("pass", "pass")
        assert trial.call_count == 1
        match.play(0, "pass")
        assert match.waving_off(match.waiting[0]) is None


def test_no_move_is_tried_to_tell_a_seat_that_another_seats_move_is_not_its_to_undo():
    match = draft_of(position(camper(cards="pebble")))
    match.play(0, "heal")
    with mock.patch.object(match.game.wording, "routine_answer", return_value=None) as trial:
        assert not match.can_take_back(1, spared={0, 1})
        assert not trial.called
        assert match.can_take_back(0, spared={0, 1})


def test_a_draw_cannot_be_looked_at_and_refused_by_sending_nonsense_after_it():
    match = draft_of(gamenight.load("preppers", 2).start(1))
    table = Position(match, Seating.arranged("key", "preppers", ["me", "me"], [], "normal"))
    moves.play(table, 0, [match.moves(0)[0], "nonsense"])
    assert (len(match.steps), len(match.steps[-1].outcomes)) == (2, 1)


def seated(match, seats=("me", "me")):
    """A table at a position that was built by hand."""
    return Position(draft_of(match), Seating.arranged("key", "drop-bears", list(seats), [], "slow"))


def made(table):
    return [step.move for step in table.match.steps[1:]]


def at_the_shed(roll):
    return seated(position(camper("shed", sp=1), tiles={"n": "shed"}, chance=roll))


def test_a_success_is_kept_by_an_ordinary_move_and_its_die_is_still_shown():
    table = at_the_shed("4")
    moves.play(table, 0, ["endeavour"])
    assert made(table) == ["endeavour", "pass"]
    assert table.seating.places[0].moves == 2
    assert [scene.steps[-1].events[-1].kind for scene in table.match.scenes][:1] == ["rolled-d6"]
    assert not moves.can_take_back(table, 0)


def test_a_player_who_wants_every_question_is_asked_until_they_change_their_mind():
    table = at_the_shed("4")
    seat_changes.set_asking(table.seating, "key", 0, everything=True)
    moves.play(table, 0, ["endeavour"])
    assert table.match.moves(0) == ["reroll", "pass"]
    seat_changes.set_asking(table.seating, "key", 0, everything=False)
    moves.answer_what_is_not_asked(table)
    assert made(table) == ["endeavour", "pass"]


def test_undo_goes_back_past_a_routine_answer_to_the_last_real_choice():
    table = seated(position(camper(), solo=True, expert=1, tiles=LINE, empty_stack=True), ["me"])
    moves.play(table, 0, ["rest"])
    for _ in range(2):
        moves.play(table, 0, ["scout"])
        assert made(table) == ["rest", "scout", "done"]
        moves.take_back(table, 0)
        moves.answer_what_is_not_asked(table)
        assert (made(table), table.seating.places[0].moves) == (["rest"], 1)


def test_a_player_who_has_passed_for_the_phase_is_still_offered_the_card_that_saves_them():
    victim = camper("flat", "shield", sp=1, wounds=4)
    attack = {"tiles": LINE, "bears": {"brute": "flat"}, "phase": 2, "chance": "wound wound"}
    table = seated(position(victim, camper("heath"), **attack))
    table.seating.places[0].waved_off = table.match.period()
    moves.answer_what_is_not_asked(table)
    assert table.match.moves(0) == ["reroll wound", "pass"]
    moves.play(table, 0, ["pass"])
    assert table.match.moves(0) == ["play shield", "pass"]
    moves.play(table, 0, ["play shield"])
    assert tracks(table.match)[0] == 5
