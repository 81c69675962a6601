"""The home page's list of a visitor's tables."""

import sqlite3
import time
from contextlib import closing

import gamenight
from gamenight.server.storage.database_file import FILE_NAME
from tests.pages import elements
from tests.server.clients import refusal
from tests.server.routes.test_finished_games import seat_of, short_game


def finished(game, players):
    match = gamenight.load(game, players).start(1)
    while not match.over:
        match.play(match.waiting[0], match.moves(match.waiting[0])[0])
    return match


def is_listed(person, table):
    return f'href="{table}"' in person.get("/").text


def change_in_the_database(server, query, *values):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
        db.execute(query, values)


def test_a_guest_takes_a_table_off_their_own_list_until_they_move_again(browser):
    host, ben, table = short_game(browser)
    assert f'action="{table}/unlist"' in ben.get("/").text
    ben.post(f"{table}/unlist").raise_for_status()
    host.post(f"{table}/seats/2/bot", bot="casual").raise_for_status()
    seat_of(host, table, 0).move()
    assert (is_listed(host, table), is_listed(ben, table)) == (True, False)
    ben.move(table).raise_for_status()
    assert is_listed(ben, table)


def test_only_a_guest_removes_a_table_from_a_list(browser):
    host, _, table = short_game(browser)
    assert "until it is deleted" in refusal(host.post(f"{table}/unlist"))[1]
    assert browser().post(f"{table}/unlist").status_code == 403


def test_a_guest_removes_a_table_that_cannot_be_opened(own_server, browser):
    served, _ = own_server()
    host, ben, table = short_game(lambda: browser(served))
    change_in_the_database(served, "UPDATE tables SET seating = '?'")
    served.restart()
    ben.post(f"{table}/unlist").raise_for_status()
    assert (is_listed(host, table), is_listed(ben, table)) == (True, False)


def test_a_finished_game_is_listed_with_its_winner_and_delete_names_it(browser):
    me, match, names = browser(), finished("preppers", 2), ["Ann", "<i>Ben"]
    [winner], scores = match.result.winners, match.result.scores
    seats = ["greedy" if seat == winner else "you" for seat in range(2)]
    me.upload(match, seats, names)
    outcome = f"{names[winner]} won with {scores[winner]} points. You had {scores[1 - winner]}"
    page = me.get("/").text
    [question] = [each["data-ask"] for each in elements(page) if "data-ask" in each]
    assert question.startswith(f"Delete Preppers (Ann, <i>Ben · {outcome} · just now) for")
    assert ("<i>" in page, f"You had {scores[1 - winner]}.</p>" in page) == (False, True)


def test_a_game_against_the_box_is_listed_as_won_or_lost(browser):
    me, match = browser(), finished("survival-park", 1)
    me.upload(match)
    assert f"Lost, with a score of {match.result.scores[0]}." in me.get("/").text


def test_a_rematch_leaves_the_old_games_age_alone(server, browser):
    me = browser()
    table = me.upload(finished("survival-park", 1))
    query = "UPDATE tables SET updated = ? WHERE id = ?"
    change_in_the_database(server, query, time.time() - 3.5 * 86400, table.removeprefix("/t/"))
    me.post(f"{table}/rematch")
    assert "3 days ago" in me.get("/").text
