"""Taking a move back, with the replies to it."""

import random
from types import SimpleNamespace

import pytest

import gamenight
from gamenight.server.agreements import votes
from gamenight.server.agreements.groups import TableGroup
from gamenight.server.tables import moves
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import Seating
from tests.server.agreements.players import answered_move, api_view
from tests.server.clients import refusal


def table_of(game, seats, seed):
    match = draft_of(gamenight.load(game, len(seats)).start(seed))
    return Position(match, Seating.arranged("key", game, seats, [], "instant"))


def play_any(table, lots):
    seat = lots.choice(table.match.waiting)
    moves.play(table, seat, [lots.choice(table.match.moves(seat))])


def test_bots_replies_go_with_the_move_and_no_draw_is_ever_undone():
    taken_back = 0
    for seed in range(3):
        table, lots = table_of("drop-bears", ["me", "greedy"], seed), random.Random(seed)
        while not table.match.over and len(table.match.steps) < 100:
            play_any(table, lots)
            assert moves.move_to_ask_back(table, 1) is None
            if (step := moves.move_to_ask_back(table, 0)) is None:
                continue
            undone, draft = table.match.steps[step:], table.draft()
            assert {each.seat for each in undone} == {0, 1}
            assert not any(each.outcomes for each in undone)
            moves.take_back_with_replies(draft, 0, step)
            assert draft.match.history() == table.match.history()[:step]
            assert undone[0].move in draft.match.moves(0)
            for seat, (old, new) in enumerate(
                zip(table.seating.places, draft.seating.places, strict=True)
            ):
                assert new.decision > old.decision  # so a move that is on its way is refused
                assert new.moves == draft.match.moves_by_seat()[seat]
            taken_back += 1
    assert taken_back


def test_a_secret_pick_needs_no_agreement_and_a_shown_one_cannot_be_taken_back():
    table, lots = table_of("draftosaurus", ["me", "me", "me"], 1), random.Random(1)
    changeable = 0
    while not table.match.over:
        play_any(table, lots)
        assert [moves.move_to_ask_back(table, seat) for seat in range(3)] == [None] * 3
        changeable += any(moves.can_take_back(table, seat) for seat in range(3))
    assert changeable


@pytest.mark.parametrize("rival", ["me", "greedy"])
def test_preppers_last_cards_and_discards_can_be_asked_back_but_no_card_that_was_replaced(rival):
    table, lots, asked = table_of("preppers", ["me", rival], 1), random.Random(1), set()
    while not table.match.over:
        play_any(table, lots)
        if (step := moves.move_to_ask_back(table, 0)) is not None:
            undone, draft = table.match.steps[step:], table.draft()
            assert not any(each.outcomes for each in undone)
            moves.take_back_with_replies(draft, 0, step)
            assert undone[0].move in draft.match.moves(0)
            asked.add(undone[0].move.split()[0])
    assert asked == {"take", "discard"}
    assert moves.move_to_ask_back(table, 0) is None  # the piles have been shown


def test_a_vote_outlasts_a_bots_move_and_the_answers_that_are_then_made_for_people():
    position, lots = table_of("drop-bears", ["me", "greedy"], 19), random.Random(19)
    table = SimpleNamespace(id="table", position=position, audience=None, is_deleted=False)
    was_answered_for = False
    while not was_answered_for:
        vote = votes.Stop("id", TableGroup(None, table), "key", table)
        is_the_bots, made = position.match.waiting == [1], position.seating.places[0].moves
        play_any(position, lots)
        was_answered_for = is_the_bots and position.seating.places[0].moves > made
    assert not vote.is_outdated()


def two_campers(player):
    """Ann has moved, and Ben has begun his turn."""
    match, step = answered_move()
    ann, ben = player(), player()
    table = ann.upload(match, ["you", "you"], ["Ann", "Ben"])
    ben.post(f"{table}/claim", code=ann.link(f"{table}/seats/1/move"))
    ann.post(f"{table}/stop-sharing").raise_for_status()
    return table, ann.open_the_page(table), ben.open_the_page(table), step


def test_a_move_is_taken_back_once_the_others_allow_it(player):
    table, ann, ben, step = two_campers(player)
    turn = ann.turn_at(table)
    assert ann.post(f"{table}/undo", **turn).status_code == 422
    assert ben.post(f"{table}/take-back", **turn).status_code == 403
    assert "Ask to take back my move" in ann.get(f"{table}/stuck").text
    ann.post(f"{table}/take-back", **turn).raise_for_status()
    ben.answer(ben.sees("Ann asks to take back")).raise_for_status()
    ann.sees("The game has gone back")
    view = api_view(ann, table)["view"]
    assert (view["step"], view["waiting"]) == (step - 1, [0])
    assert "moved on" in refusal(ann.post(f"{table}/take-back", **turn))[1]


def test_a_request_to_take_back_is_dropped_when_somebody_plays_on(player):
    table, ann, ben, step = two_campers(player)
    ann.post(f"{table}/take-back", **ann.turn_at(table))
    question = ben.sees("Ann asks to take back")
    ben.move(table).raise_for_status()
    ben.answer(question)
    ann.sees("The game moved on")
    assert api_view(ann, table)["view"]["step"] > step
