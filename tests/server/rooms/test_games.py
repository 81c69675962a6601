import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

import gamenight
from gamenight.server.rooms import dealing, standings
from gamenight.server.rooms.room import Person, Placing, Room, RoomGame
from tests.served import UNHURRIED
from tests.server.clients import eventually, refusal, shown_seat, told
from tests.server.parties import api, links, words

HOUR = 3600


def room_of(names):
    people = [Person(id=name, name=name, keys=[name]) for name in names]
    return Room(name="", code="", host=names[0], people=people)


def game_of(seated="", started=0, ended=None, placings=()):
    kind = {"game": "preppers", "title": "Preppers", "is_cooperative": False}
    when = {"started": started, "ended": ended}
    return RoomGame(table=str(started), seated=list(seated), placings=placings, **kind, **when)


class EverybodyIsHere:
    def status(self, _keys):
        return "here"


@pytest.mark.parametrize(
    ("game", "names", "expected"),
    [
        ("survival-park", "ABC", ["A", "B", "C", "A"]),
        ("preppers", "ABCDEFGH", ["ABCDEF", "ABCDGH", "ABEFGH", "CDEFGH"]),
    ],
)
def test_spare_people_take_turns_to_sit_out(game, names, expected):
    room, kind, dealt = room_of(names), type(gamenight.load(game)), []
    for _ in expected:
        deal = dealing.deal(room, dealing.queue(room, EverybodyIsHere(), "A"), kind)
        dealt.append("".join(person.id for person in deal.players))
        room.games.append(game_of(dealt[-1]))
    assert dealt == expected


def test_an_evening_runs_past_midnight_and_ends_at_a_long_gap():
    room = room_of("AB")
    for hour, winner in ((0, "A"), (23, "B"), (25, "B")):
        placings = [Placing(person=who, name=who, score=1, has_won=who == winner) for who in "AB"]
        room.games.append(game_of("AB", hour * HOUR, (hour + 1) * HOUR, placings))
    tonight = standings.latest_evening(room, 27 * HOUR)
    assert (len(tonight.games), tonight.is_tonight, tonight.wins) == (2, True, {"B": 2})
    assert not standings.latest_evening(room, 48 * HOUR).is_tonight
    assert standings.record_of(room, room.people[0]) == {"preppers": (3, 1, 1)}


def test_a_bots_win_is_not_that_of_the_person_it_played_for():
    room = room_of("A")
    covered = Placing(person="A", name="A", score=50, has_won=True, was_covered=True)
    room.games.append(game_of("A", 0, 1, [covered]))
    assert standings.record_of(room, room.people[0]) == {"preppers": (1, 0, None)}
    assert not standings.latest_evening(room, 1).wins


def test_one_tap_deals_in_the_players_who_are_online_and_tells_every_page(party):
    group = party(4)
    host, guest, offline, watcher = group.people
    screen = group.add("", role="screen")
    watcher.post(f"{group.room}/me/role", role="watcher")
    assert guest.post(f"{group.room}/start/preppers").status_code == 403
    with group.present(guest, watcher, screen) as sockets:
        table = group.start("draftosaurus")
        for socket in sockets:
            while not (news := told(socket, "room"))["playing"]:
                pass
            assert f"/t/{news['playing']['table']}" == table
    assert group.seated(table) == [host, guest]
    assert len(group.view(table)["hands"]) == 2
    with offline.socket(group.room, heartbeats=True) as socket:
        assert told(socket, "room")["playing"]["title"] == "Draftosaurus"


def test_bots_fill_the_gaps_and_a_latecomer_takes_one_bots_seat(party):
    group = party(1)
    table = group.start("draftosaurus")
    late, later = group.add("Late"), group.add("Later")
    assert shown_seat(late.get(table).text) == ""
    assert words(group.page(late)).count("Take over from") == 3

    def sit(who, seat):
        return who.post(f"{group.room}/sit", table=table.removeprefix("/t/"), seat=seat).status_code

    assert [sit(late, 0), sit(late, 2), sit(later, 2), sit(late, 1)] == [409, 303, 409, 403]
    assert shown_seat(late.get(table).text) == "2"
    late.post(f"{table}/seats/2/leave").raise_for_status()
    assert sit(late, 1) == 403  # they have seen another hand


def test_a_suggestion_stands_until_its_game_is_played(party):
    group = party(3)
    _, one, other = group.people
    one.post(f"{group.room}/suggest/preppers")
    other.post(f"{group.room}/suggest/drop-bears")
    assert one.post(f"{group.room}/suggest/chess").status_code == 404
    assert re.findall(r"Suggested by (\w+)", words(group.page())).count(one.name) == 1
    group.deal("preppers", group.people)
    assert re.findall(r"Suggested by (\w+)", words(group.page())) == [other.name]


def test_a_second_start_never_pulls_people_out_of_a_game_by_surprise(party):
    group = party(1)
    start = f"{group.room}/start/survival-park"
    (table,) = {group.host.post(start, "once").headers["location"] for _ in range(2)}
    assert refusal(group.host.post(start))[0] == 409
    assert group.start("survival-park", instead_of=table.removeprefix("/t/")) != table
    assert table in links(group.page())


def test_the_form_refuses_to_give_somebody_two_seats(party):
    group = party(1)
    seats = [f"person:{group.host.id}"] * 2
    reply = group.host.post("/new/preppers", players=2, seat=seats, room=group.room[3:])
    assert refusal(reply) == (422, '"Annika" has two seats. Give one to somebody else.')


def test_a_rematch_and_the_next_game_keep_the_options_and_stay_in_the_room(party, browser):
    group = party(2)
    host, guest = group.people
    first = group.deal("survival-park", [guest], **{"option-difficulty": "hard"})
    group.resign(first)
    assert host.post(f"{first}/rematch").status_code == 409
    with group.present():
        again = host.post(f"{group.room}/rematch", table=first[3:]).headers["location"]
        assert group.seated(again) == [guest]
        assert browser().get(again).status_code == 404
        group.resign(again)
        third = group.start("survival-park")
    assert group.seated(third) == [host]
    group.resign(third)
    for table in (again, third):
        assert host.get(f"{table}/record").json()["options"]["difficulty"] == "hard"


def test_a_new_name_reaches_the_game_in_progress_but_not_a_finished_one(party):
    group = party(1)
    finished = group.deal("survival-park", group.people)
    group.resign(finished)
    going = group.deal("survival-park", group.people)
    group.host.post(f"{group.room}/me/name", name="Renamed").raise_for_status()
    assert "Renamed" in group.host.get(f"{going}/seats").text
    assert "Renamed" not in group.host.get(f"{finished}/seats").text


def test_a_result_is_kept_through_a_kill_as_the_game_ends_and_outlives_its_table(own_server, party):
    # This server stores the last move, and never gets as far as telling the room.
    deaf = (
        "from gamenight.server.rooms.live_room import LiveRoom\n"
        "LiveRoom._notice = lambda room, table: None\n"
    )
    served, _ = own_server(before=UNHURRIED + deaf)
    group = party(2, at=served)
    table = group.deal("preppers", group.people, **{"option-cards": 12})
    group.play_out(table)
    result = group.host.get(f"{api(table)}/record").json()["result"]
    assert f"{table}/replay" not in links(group.page(at="/results"))
    served.restart()
    page = group.page(at="/results")
    assert f"{table}/replay" in links(page)
    for seat, person in enumerate(group.people):
        won, score = int(seat in result["winners"]), result["scores"][seat]
        record = page.partition(f"record-{person.id}")[2].partition("</table>")[0]
        assert re.findall(r"<td>(.*?)</td>", record) == ["1", str(won), str(score)]
        assert (f"{person.name}: 1 win" in words(group.page())) == bool(won)

    with closing(sqlite3.connect(served.data / "tables.sqlite3")) as db, db:
        db.execute("DELETE FROM tables")
    page = group.page(at="/results")
    assert f"record-{group.host.id}" in page
    assert f"{table}/replay" not in links(page)


def test_a_stopped_game_is_nobodys_win_or_loss(party):
    group = party(1)
    table = group.deal("survival-park", group.people)
    group.host.post(f"{table}/stop").raise_for_status()
    eventually(lambda: "Stopped, with no winner" in group.page())
    assert "record-" not in group.page(at="/results")


def test_a_start_just_after_a_restart_waits_for_the_other_pages(own_server, party):
    served, _ = own_server(SECONDS_TO_RECONNECT=600)
    group = party(2, at=served)
    with ThreadPoolExecutor() as thread:
        starting = thread.submit(group.start, "preppers")
        assert not wait([starting], timeout=0.3).done
        with group.present(group.people[1]):
            assert group.seated(starting.result()) == group.people
