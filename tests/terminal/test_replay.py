import json
import re

import pytest

import gamenight
from gamenight.games.preppers.view.wording import PreppersWording
from gamenight.plugins.records import open_replay
from tests.helpers import FIXTURES, GAMES, SMALL_PREPPERS, flat, in_full_only, played, run


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


def test_to_a_pipe_each_event_is_put_into_words_at_most_twice(save, monkeypatch):
    match = played(gamenight.load("preppers", 2, open_stockpiles=True).start(1))
    match.save(save)
    events, told, tell = len(match.view(None)["log"]), [], PreppersWording.tell
    monkeypatch.setattr(PreppersWording, "tell", lambda *given: told.append(1) or tell(*given))
    run("replay", save)
    assert 149 < events <= len(told) <= 2 * events


@pytest.mark.parametrize("game", [*GAMES[:1], *map(in_full_only, GAMES[1:])])
def test_to_a_pipe_each_move_is_told_as_the_player_saw_it_then(game):
    path = FIXTURES / "records" / f"{game}-unfinished-v1.json"
    printed = re.split(r"(?m)^(\d+)\. ", run("replay", path, "--player", 1).out)
    by_step = dict(zip(map(int, printed[1::2]), map(flat, printed[2::2]), strict=True))
    for step, match in enumerate(open_replay(path).steps()):
        told = [entry["text"] for entry in match.view(0)["log"] if entry["step"] == step]
        if match.game.seats_have_secrets:  # so the move itself is not named
            assert (step in by_step) == bool(told)
            assert by_step.get(step, "").startswith(flat(" ".join(told)))
        else:
            assert flat(" ".join(told)) in by_step[step]


def with_lineup(path, **lineup):
    played(gamenight.load("preppers", 2, SMALL_PREPPERS, cards=4).start(1)).save(path)
    record = json.loads(path.read_text(encoding="utf-8")) | {"version": 2} | lineup
    path.write_text(json.dumps(record), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "words", [["replay"], pytest.param(["review"], marks=pytest.mark.slow), ["play", "--resume"]]
)
def test_the_players_are_named_with_whoever_covered_a_seat(words, save):
    covered = [{"by": "you", "moves": 1}, {"by": "greedy", "moves": 2}]
    with_lineup(save, seats=["you", "greedy"], names=["Ann", "Ben"], played_by=[[], covered])
    assert (
        "Player 1 is Ann. Player 2 is Ben. "
        'For Player 2, a person made 1 move and the bot "greedy" made 2 moves.'
    ) in flat(run(*words, save).out)


def test_moves_of_which_nothing_is_known_are_said_to_be(save):
    with_lineup(save, seats=["you", "greedy"], played_by=[[{"by": None, "moves": 1}], []])
    assert "an unknown player made 1 move and a person made 2" in flat(run("replay", save).out)


def test_names_stay_text_and_are_told_apart(save):
    left = [{"by": "you", "moves": 1, "name": "[red]\x1b[2J"}]
    with_lineup(save, seats=["you", "you"], names=["Sam", "sam"], played_by=[left, []])
    assert flat(run("replay", save).out).startswith(
        "Player 1 is Sam (1). For Player 1, [red]\ufffd[2J made 1 move and a person made 2 moves. "
        "Player 2 is sam (2)."
    )


def test_a_record_with_no_names_says_nothing_of_them(save):
    assert run("replay", with_lineup(save, seats=["you", "greedy"])).out.startswith("0. ")
