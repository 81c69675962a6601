import random

import pytest

import gamenight
from gamenight.server.tables.hosted_match import draft_of
from tests.helpers import history, play_on, played


def test_playing_on_a_draft_leaves_the_original_alone():
    match = gamenight.load("preppers").start(1)
    before = match.view(0)
    assert played(draft_of(match)).over
    assert match.view(0) == before


def test_a_dropped_draft_does_not_foretell_the_next_ones_draws():
    match = gamenight.load("preppers").start(1)
    assert history(played(draft_of(match), moves=9)) != history(played(draft_of(match), moves=9))


def test_a_pick_is_withdrawn_as_if_it_had_never_been_made():
    game = gamenight.load("draftosaurus", 4)
    match, without = draft_of(game.start(1)), game.start(1)
    for seat in (2, 0, 3):
        match.play(seat, match.moves(seat)[0])
    for seat in (2, 3):
        without.play(seat, without.moves(seat)[0])
    match.take_back(0)
    assert history(match) == history(without)
    assert match.view(0) == without.view(0)


def test_a_move_that_another_player_has_answered_stays():
    """Passing on a reaction tells nothing, but is no secret pick."""
    for match in play_on(draft_of(gamenight.load("drop-bears", 4).start(2)), "greedy"):
        assert [match.secret_pick(seat) for seat in range(4)] == [None] * 4
    match = played(draft_of(gamenight.load("preppers", 2, cards=4).start(1)), moves=2)
    with pytest.raises(gamenight.IllegalMove, match="somebody has moved since"):
        match.take_back(0)


def test_the_last_move_of_a_game_is_final():
    match = draft_of(gamenight.load("survival-park", health=1).start(1))
    while not match.over:
        match.play(0, next(move for move in match.moves(0) if move.startswith("no-action")))
    assert match.view(0)["can_undo"]
    assert not match.recent_view(0, 1)["can_undo"]
    with pytest.raises(gamenight.IllegalMove, match="the game is over"):
        match.take_back(0)


def test_a_scene_shows_a_bear_where_it_has_just_dropped():
    drops = 0
    for match in play_on(draft_of(gamenight.load("drop-bears", 3).start(1)), "greedy"):
        for view in (match.scene_view(scene, 0, match.recent_log(0, 1)) for scene in match.scenes):
            if view["log"][-1]["kind"] == "dropped":
                drops += 1
                told = {f"{bear['name']} drops on {bear['tile']}." for bear in view["bears"]}
                assert view["prompt"] in told
        match.scenes.clear()
    assert drops


@pytest.mark.parametrize("lines", [1, 7, 20])
def test_a_recent_view_remembers_no_more_of_preppers_than_the_view(lines):
    for match in play_on(draft_of(gamenight.load("preppers", 6, cards=30).start(1))):
        end = match.recent_view(0, lines)["log"]
        assert end == match.view(0)["log"][-len(end) :]


def test_a_recent_view_is_the_view_with_the_end_of_its_log():
    match = played(draft_of(gamenight.load("drop-bears", 2).start(1)), "greedy", moves=60)
    whole, recent = match.view(0), match.recent_view(0, 10)
    assert 10 <= len(recent["log"]) < len(whole["log"])
    assert recent == whole | {"log": whole["log"][-len(recent["log"]) :]}


def test_a_recent_view_is_brought_up_to_date_only_past_the_secret_picks_of_others():
    lots, kept = random.Random(1), 0
    match = draft_of(gamenight.load("draftosaurus", 4, marina="a", aviary="a").start(1))
    while not match.over:
        before, latest = [match.recent_view(seat, 9) for seat in (None, 0, 1)], match.steps[-1]
        seat = lots.randrange(4)
        if seat in match.waiting:
            match.play(seat, lots.choice(match.moves(seat)))
        elif match.can_take_back(seat) and lots.random() < 0.2:
            match.take_back(seat)
        for view in filter(None, (match.after_secret_picks(each, latest) for each in before)):
            assert view == match.recent_view(view["seat"], 9)
            kept += 1
    assert kept


def test_a_log_that_is_kept_up_is_the_same_as_a_fresh_one():
    match = draft_of(gamenight.load("preppers", 3).start(1))
    kept = match.recent_log(0, 6)
    while not match.over:
        match.play(match.waiting[0], match.moves(match.waiting[0])[0])
        assert match.view_with(kept, 0) == match.recent_view(0, 6)
