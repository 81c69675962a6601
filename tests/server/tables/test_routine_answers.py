"""Routine questions at a server's table."""

import pytest

import gamenight
from tests.helpers import SMALL_BEARS, play_on
from tests.pages import elements
from tests.server.clients import api_table

pytestmark = pytest.mark.slow


def before_a_routine_question():
    """A solo night, and a move in it that draws nothing and leads to such a question."""
    game = gamenight.load("drop-bears", 1, SMALL_BEARS)
    for seed in range(50):
        for match in play_on(game.start(seed), "casual"):
            if match.can_undo(0) and not match.over:
                earlier, move = match.copy(), match.steps[-1].move
                earlier.undo(0)
                answer = game.wording.routine_answer(match.state, 0)
                if answer is None or game.wording.routine_answer(earlier.state, 0) is not None:
                    continue
                after = match.copy()
                after.play(0, answer)
                if after.can_undo(0) and game.wording.routine_answer(after.state, 0) is None:
                    return earlier, move
    raise AssertionError("none of these nights has such a move")


def shown(person, table):
    return next(each for each in elements(person.get(table).text) if each.get("id") == "table")


def step(person, table):
    return int(shown(person, table)["data-step"])


def post(person, table, action, **fields):
    turn = {"seat": 0, "decision": shown(person, table)["data-decision"]}
    assert person.post(f"{table}/{action}", **turn, **fields).status_code == 204


def test_undo_and_the_setting_work_after_a_restart(own_server, browser):
    match, move = before_a_routine_question()
    start = len(match.steps) - 1
    served, _ = own_server()
    person = browser(served)
    table = person.upload(match, ["you"])
    post(person, table, "move", move=move)
    assert step(person, table) == start + 2

    served.restart()
    person = browser(served, person.token)
    post(person, table, "undo")
    assert [step(person, table), step(person, table)] == [start, start]

    person.post(f"{table}/seats/0/asking")
    post(person, table, "move", move=move)
    assert step(person, table) == start + 1
    person.post(f"{table}/seats/0/asking", skip="true")
    assert step(person, table) == start + 2


def test_only_a_seats_own_player_can_change_what_it_is_asked(browser):
    table = browser().new_table("drop-bears", ["me"])
    assert browser().post(f"{table}/seats/0/asking").status_code == 403


def test_a_game_with_no_routine_questions_has_no_such_setting(browser):
    person = browser()
    for game, has_it in (("drop-bears", True), ("preppers", False)):
        panel = person.get(f"{person.new_table(game, ['me', 'me'])}/seats").text
        assert ("Do not ask me about" in panel) is has_it


def test_a_program_is_asked_every_question(client):
    (seat,) = api_table(client, "drop-bears", pack=SMALL_BEARS.read_text(encoding="utf-8"))
    state, made = seat.read(), 0
    while not state["view"]["over"]:
        last = state["view"]["moves"][-1]["name"]
        state, made = seat.post("moves", decision=state["decision"], move=last).json(), made + 1
    assert state["view"]["step"] == made
