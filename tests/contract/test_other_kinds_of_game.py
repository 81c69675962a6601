"""The engine with secret simultaneous moves, a decision out of turn and a shared win."""

from itertools import permutations

import pytest

import gamenight
from gamenight.lab.simulate import simulate
from tests.contract.hush import BidHigh
from tests.helpers import flat, log, rigged, run

pytestmark = pytest.mark.slow


def hush():
    return rigged(gamenight.load("hush", 3), ["card 2", "card 7", "card 4"])


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_seats_move_in_any_order_and_then_one_decides_out_of_turn(order):
    match = hush()
    for made, seat in enumerate(order):
        assert match.waiting == sorted(order[made:])
        match.play(seat, ["bid 1", "bid 0", "bid 1"][seat])
    assert match.waiting == [1]
    match.play(1, "add 1")
    assert (match.result.scores, match.result.winners) == ([3, 3, 3], [0, 1, 2])


def test_an_event_reaches_only_the_seats_that_may_see_it():
    match = hush()
    match.play(2, "bid 1")
    assert [log(match, seat) for seat in (0, 2, None)] == [["dealt 2"], ["dealt 4", "bid 1"], []]


def test_a_secret_pick_can_be_undone_until_somebody_else_moves():
    match = hush()
    match.play(0, "bid 1")
    match.undo(0)
    match.play(0, "bid 0")
    match.play(1, "bid 0")
    with pytest.raises(gamenight.IllegalMove, match="somebody has moved since"):
        match.undo(0)
    match.play(2, "bid 0")
    with pytest.raises(gamenight.IllegalMove, match="showed a secret"):
        match.undo(2)


def test_a_cooperative_win_counts_in_full_for_every_seat():
    figures = simulate(gamenight.load("hush", 3), ["greedy"] * 3, games=10, workers=1)
    assert [seat.win_rate for seat in figures.seats] == [1, 1, 1]


def test_the_lab_reports_on_a_game_that_supplies_no_facts(tmp_path):
    ran = run("balance", "hush", "--games", 40, "--workers", 1, "--out", tmp_path / "hush.html")
    assert "3 players: over 89.0%" in flat(ran.out)


def test_the_terminal_plays_it_with_people_and_bots():
    ran = run("play", "hush", "--seats", "you,greedy,you", "--seed", 1, typed="bid 1\nbid 1\n1\n")
    assert ran.code == 0
    assert "Won." in ran.out


def test_a_heuristic_is_shown_sampled_worlds_and_not_the_true_state(monkeypatch):
    shown = set()
    monkeypatch.setattr(
        BidHigh, "rate", lambda _, world, *rest: shown.add(tuple(world.cards)) or 0.0
    )
    seat, bot = hush().seat(0), gamenight.bot("greedy", 1)
    for _ in range(20):
        bot.choose(seat)
    assert {cards[0] for cards in shown} == {2}
    assert len(shown) > 10
