"""A finished game is history, and its rematch is for the same people."""

import json

import pytest

from tests.helpers import FIXTURES
from tests.server.clients import ApiSeat, refusal, shown_seat


def seat_of(person, table, seat):
    return ApiSeat(person.client, {"table": table.removeprefix("/t/"), "token": person.token}, seat)


def short_game(browser):
    host, ben = browser(), browser()
    seats, options = ["me", "friend", "greedy"], {"option-cards": 12}
    table = host.new_table("preppers", seats, name=["Ann"], **options)
    ben.post(f"{table}/seats/1/sit", name="Ben").raise_for_status()
    seat_of(host, table, 0).move()
    seat_of(ben, table, 1).move()
    return host, ben, table


@pytest.fixture
def covered(browser):
    """Ben made one move, and a bot the rest of his."""
    host, ben, table = short_game(browser)
    host.post(f"{table}/seats/1/bot", bot="casual").raise_for_status()
    seat_of(host, table, 0).finish()
    return host, ben, table


def history(person, table):
    pages = [person.get(f"{table}/{page}").text for page in ("record", "replay?step=999&seat=0")]
    return pages, person.get(table.replace("/t/", "/api/tables/")).json()


def test_the_record_has_the_names_and_who_played_and_opens_with_them(covered, browser):
    host, _, table = covered
    downloaded = host.get(f"{table}/record")
    record, stranger = downloaded.json(), browser()
    bens = sum(move["seat"] == 1 for move in record["moves"])
    assert (record["names"], record["seats"]) == (["Ann", "Ben", ""], ["you", "you", "greedy"])
    assert record["played_by"][1] == [
        {"by": "you", "moves": 1},
        {"by": "casual", "moves": bens - 1},
    ]
    files = {"record": downloaded.content}
    opened = stranger.client.post("/records", files=files).headers["location"]
    page = stranger.get(opened).text
    assert all(name in page for name in ("Ann", "Ben", "Normal bot 3"))
    assert f"a bot made {bens - 1} moves of {bens}" in page
    assert stranger.get(f"{opened}/record").content == downloaded.content


def test_somebody_who_left_is_still_named_for_their_moves(browser):
    host, ben, table = short_game(browser)
    ben.post(f"{table}/seats/1/leave")
    host.post(f"{table}/seats/1/back")
    host.post(f"{table}/seats/1/bot")
    seat_of(host, table, 0).finish()
    record = host.get(f"{table}/record").json()
    assert record["seats"][1] == "greedy"
    assert record["played_by"][1][0] == {"by": "you", "moves": 1, "name": "Ben"}
    assert "For <bdi>Normal bot 2</bdi>, Ben made 1 move of" in host.get(table).text


def test_the_result_says_so_if_a_bot_played_on_under_the_name_of_somebody_who_left(browser):
    host, ben, table = short_game(browser)
    ben.post(f"{table}/seats/1/leave")
    host.post(f"{table}/seats/1/bot")
    assert "a bot is playing" in host.get(table).text
    seat_of(host, table, 0).finish()
    assert "For <bdi>Ben</bdi>, a bot made" in host.get(table).text
    assert "a bot is playing" not in host.get(f"{table}/replay?step=2").text


def test_a_bot_that_this_server_lacks_stays_in_a_finished_record(browser):
    record = json.loads((FIXTURES / "records" / "preppers-finished-v1.json").read_bytes())
    record["seats"], owner = ["you", "strong:sims=50", "mybots:Hoarder"], browser()
    table = owner.client.post("/records", files={"record": json.dumps(record)}).headers["location"]
    assert owner.get(f"{table}/record").json() == record


def test_nothing_changes_a_finished_game(covered, browser):
    host, ben, table = covered
    before = history(host, table)
    for who, action, fields in [
        (host, "seats/0/bot", {}),
        (host, "seats/1/back", {}),
        (host, "seats/1/bot", {"bot": "strong"}),
        (host, "seats/2/back", {}),
        (host, "seats/2/link", {}),
        (host, "seats/0/hints", {"on": True}),
        (ben, "seats/1/name", {"name": "The winner"}),
        (ben, "seats/1/leave", {}),
    ]:
        status, reason = refusal(who.post(f"{table}/{action}", **fields))
        assert (action, status, "The game is over" in reason) == (action, 409, True)
    code = host.link(f"{table}/seats/1/link")
    assert history(host, table) == before
    browser().post(f"{table}/claim", code=code)
    host.post(f"{table}/rematch")
    assert history(host, table) == before
    offered = host.get(f"{table}/seats").text
    assert not any(words in offered for words in ("Hand to a bot", "Open it for", "Rename"))


def test_a_rematch_seats_the_person_and_not_the_bot_that_covered(covered):
    host, ben, table = covered
    again = ben.post(f"{table}/rematch").headers["location"]
    seats = host.get(again.replace("/t/", "/api/tables/")).json()["seats"]
    assert [(seat["name"], seat["bot"]) for seat in seats[1:]] == [
        ("Ben", None),
        ("Normal bot 3", "greedy"),
    ]
    seat_of(host, again, 0).move()
    assert ben.move(again).status_code == 204


def test_a_rematch_follows_a_player_to_another_device(covered, browser):
    host, ben, table = covered
    again, phone, laptop = host.post(f"{table}/rematch").headers["location"], browser(), browser()
    phone.post(f"{table}/claim", code=ben.link(f"{table}/link"))
    laptop.post(f"{table}/claim", code=host.link(f"{table}/link"))
    assert phone.post(f"{table}/rematch").headers["location"] == again
    assert [shown_seat(each.get(again).text) for each in (ben, phone, laptop)] == ["1", "1", "0"]
    assert laptop.post(f"{again}/pace", pace="fast").status_code == 204


@pytest.mark.parametrize("rematch_first", [True, False])
def test_a_restored_player_has_their_seat_in_the_rematch_and_the_lost_device_has_not(
    covered, browser, rematch_first
):
    (host, lost, table), found = covered, browser()
    if rematch_first:
        host.post(f"{table}/rematch")
    code = host.link(f"{table}/seats/1/link")
    again = host.post(f"{table}/rematch").headers["location"]
    assert shown_seat(lost.get(again).text) == ""
    assert browser().post(f"{again}/seats/1/sit").status_code == 409
    found.post(f"{table}/claim", code=code)
    assert shown_seat(found.get(again).text) == "1"


def test_a_device_that_was_shut_out_of_the_rematch_cannot_return_by_the_old_table(covered, browser):
    (host, lost, table), found, thief = covered, browser(), browser()
    again = host.post(f"{table}/rematch").headers["location"]
    found.post(f"{again}/claim", code=host.link(f"{again}/seats/1/link"))
    thief.post(f"{table}/claim", code=lost.link(f"{table}/link"))
    lost.post(f"{table}/rematch")
    assert [shown_seat(each.get(again).text) for each in (found, lost, thief)] == ["1", "", ""]
