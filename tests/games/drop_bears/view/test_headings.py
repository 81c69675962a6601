"""The words in which hints, reviews and replays give a whole move."""

import pytest

import gamenight
from gamenight.bots import review as reviewing
from gamenight.bots.hints import hint_for
from gamenight.common.errors import IllegalMove
from gamenight.engine.whole_moves import described, heading_of, rest_of_the_move, withdraw_part
from tests.games.drop_bears.positions import LINE, camper, moves, play, position
from tests.games.drop_bears.random_packs import random_game
from tests.helpers import SMALL_BEARS, play_on


def whole(match, first, *later):
    """The heading of a move that goes on with as many of the later ones as belong to it."""
    game, state, seat, left = match.game, match.state, match.waiting[0], iter(later)
    rest = rest_of_the_move(game, state, seat, first, lambda _: next(left, None))
    return described(game, state, seat, [first, *rest]).heading


def made(match):
    return [step.move for step in match.steps[1:]]


def programming():
    return position(camper(), camper(sp=2), tiles=LINE, solo=True, expert=1)


def test_a_run_is_given_with_its_directions_as_far_as_the_first_draw():
    match = position(tiles=LINE)
    assert whole(match, "run", "go n", "go n", "rest") == "Run north to Flat, then north to Field"
    assert whole(match, "run", "explore", "place se") == "Run onto a new tile"
    assert whole(match, "rest", "scout") == "Rest"
    assert whole(play(match, "run"), "go s") == "Run south to Moor"


def test_a_program_is_given_whole_and_its_start_is_not_called_done():
    match = programming()
    assert match.game.wording.situation(match.state, 0) == "Phase 1, Pup"
    assert whole(match, "scout", "ability a", "rest", "done", "go n") == (
        "Program Scout, then ability A, then Rest"
    )
    assert whole(play(match, "heal"), "done") == "Start the program"


def test_a_trade_names_its_partner_and_its_cards():
    match = position(camper(cards="net"), camper(cards="tonic"), camper(name="echo"))
    heading = whole(match, "trade", "camper echo", "give net", "done", "accept")
    assert heading == "Trade with Echo, and give Net"
    assert (
        whole(position(camper(cards="net")), "trade", "give net")
        == "Trade with Bravo, and give Net"
    )


def test_a_pass_says_what_it_declines():
    victim = camper("flat", "shield", sp=2)
    match = position(victim, tiles=LINE, bears={"brute": "flat"}, phase=2, chance="wound wound")
    headings = [whole(match, "escape 1", "go n"), whole(match, "pass")]
    headings += [whole(play(match, "pass"), "pass") for _ in range(2)]
    assert headings == [
        "Escape for 2 SP, and step north to Field",
        "Stay and face the attack",
        "Keep the roll",
        "Play nothing",
    ]


def test_each_hinted_move_can_be_played_whole():
    match = position(camper("flat"), tiles=LINE, bears={"brute": "flat"}, phase=15)
    hint = hint_for(match.game, match.seat(0))
    assert hint.situation == "Phase 15, Alpha"
    assert {option.move for option in hint.options} == {"scout", "run"}
    for option in hint.options:
        assert option.then
        assert option.heading == whole(match, option.move, *option.then)


def test_a_mistake_is_given_as_it_was_played_and_with_a_whole_better_move(monkeypatch):
    match = gamenight.load("drop-bears", 2, SMALL_BEARS, start_distance=2).start(1)
    play(match, "run", "explore")

    def judge(game, turn, budget):
        played, best = (reviewing._rated(game, turn, move, 0.5) for move in (turn.move, 0))
        return reviewing.ReviewedMove(turn.step, 0, played, best, 0.1, 0, is_a_mistake=True)

    def judge_the_first(game, turn, budget):
        return judge(game, turn, budget) if turn.step == 1 else real(game, turn, budget)

    real = reviewing._judge_by_search
    monkeypatch.setattr(reviewing, "_judge_by_search", judge_the_first)
    monkeypatch.setattr(reviewing, "MOST_SECONDS", 1)
    mistake = reviewing.review(match.game, match.history(), [0]).decisions[0]
    assert mistake.situation.startswith("Phase 1, ")
    assert list(mistake.played.then) == made(match)[1:]
    assert mistake.played.heading == "Run onto a new tile"
    assert mistake.best.heading.startswith("Scout ")


def test_any_token_can_be_taken_out_of_a_program():
    match = play(programming(), "ability a", "scout", "ability b")
    withdraw_part(match, 0, "scout")
    assert made(match) == ["ability a", "ability b"]
    with pytest.raises(IllegalMove, match="no part of a move that you are still building"):
        withdraw_part(match, 0, "scout")


def test_of_two_like_tokens_the_one_that_is_meant_is_taken_out():
    match = play(programming(), "ability a", "rest", "ability a")
    with pytest.raises(IllegalMove):
        withdraw_part(match, 0, "ability a", copies_after=2)
    withdraw_part(match, 0, "ability a", copies_after=1)
    assert made(match) == ["rest", "ability a"]


def test_a_card_can_be_taken_out_of_a_trade_but_the_move_before_the_trade_cannot():
    match = position(camper(cards="net flint"), camper(cards="tonic"))
    play(match, "rest", "trade", "give net", "take tonic")
    withdraw_part(match, 0, "give net")
    assert made(match) == ["rest", "trade", "take tonic"]
    assert "give net" in moves(match)
    with pytest.raises(IllegalMove):
        withdraw_part(match, 0, "rest")


@pytest.mark.parametrize("seed", range(4))
def test_with_any_pack_every_move_has_a_heading_and_every_routine_answer_is_legal(seed):
    game = random_game(seed)
    for match in play_on(game.start(seed), "random"):
        for seat in match.waiting:
            legal = match.moves(seat)
            assert all(heading_of(game, match.state, seat, move)[0].isupper() for move in legal)
            for hook in (game.wording.routine_answer, game.wording.waving_off):
                move = hook(match.state, seat)
                assert move is None or game.move_names[move] in legal
