"""Somebody who walks into a room, or a game, while its people are gone cannot take it over."""

import re

import pytest

from tests.server.agreements.players import a_room, a_rooms_game, api_view, lone_table
from tests.server.clients import eventually, refusal


def walk_in(player, room, name):
    new = player()
    assert new.post(f"{room}/join", name=name).status_code == 303
    return new.open_the_page(room)


def propose_as_host(proposer, room, name):
    people = re.findall(r'(?s)id="person-(\w+)".*?<bdi>(\w+)', proposer.get(room).text)
    return proposer.post(f"{room}/new-host", nominee={n: id for id, n in people}[name])


def hosts(person, room):
    return "Delete the room" in person.get(f"{room}/settings").text


def test_strangers_cannot_make_a_host_alone_together_or_by_coming_again(player):
    room, _, ann, _, _ = a_rooms_game(player)
    first, second = walk_in(player, room, "Di"), walk_in(player, room, "Ed")
    first.post(f"{room}/leave")
    first.post(f"{room}/join", name="Di")
    for each in (first, second):
        status, reason = refusal(propose_as_host(each, room, "Ed"))
        assert (status, "no say" in reason) == (403, True)
    assert second.post(f"{room}/delete").status_code == 403
    assert hosts(ann, room)


@pytest.mark.parametrize("name", ["Ann", "Nobody"])
def test_a_stranger_can_neither_give_a_place_away_nor_keep_its_owner_out(player, name):
    room, table, ann, ben, _ = a_rooms_game(player)
    ann.post(f"{table}/stop").raise_for_status()  # so that no hand is at stake
    eventually(lambda: "Stopped" in ann.get(room).text)
    stranger, new = walk_in(player, room, "Di"), player()
    new.post(f"{room}/back", name=name)
    assert not {"yes", "no"} & set(stranger.sees("no say"))
    question = ben.open_the_page(room).sees(name)
    place = next(each["value"] for each in question["places"] if each["label"] == "As Ann")
    for yes in (True, False):
        assert "no say" in refusal(stranger.answer(question, yes, place=place))[1]
    ben.answer(question, place=place).raise_for_status()
    assert hosts(new, room)


def test_a_bots_seat_gives_a_stranger_no_say_but_a_game_from_the_host_does(player):
    room, ann = a_room(player, ("Ann",))
    table = ann.post(f"{room}/start/preppers").headers["location"]
    di, table_id = walk_in(player, room, "Di"), table.rpartition("/")[2]
    assert di.post(f"{room}/sit", table=table_id, seat=1).status_code == 303
    assert di.post(f"{table}/stop").status_code == 403
    assert propose_as_host(di, room, "Di").status_code == 403
    assert ann.post(f"{room}/start/preppers", instead_of=table_id).status_code == 303
    propose_as_host(di, room, "Di").raise_for_status()
    assert hosts(di, room)


def test_a_stranger_cannot_hold_up_the_choice_of_a_host(player):
    room, _, _, ben, _ = a_rooms_game(player)
    walk_in(player, room, "Di")
    propose_as_host(ben.open_the_page(room), room, "Ben").raise_for_status()
    assert hosts(ben, room)


def test_friends_can_choose_a_host_if_theirs_went_before_the_first_game(player):
    room, _ = a_room(player, ("Ann",))
    ben = walk_in(player, room, "Ben")
    propose_as_host(ben, room, "Ben").raise_for_status()
    assert hosts(ben, room)


def test_a_host_who_leaves_is_succeeded_by_a_friend_rather_than_a_stranger(player):
    room, _, ann, ben, _ = a_rooms_game(player)
    walk_in(player, room, "Di")
    ann.post(f"{room}/leave")
    assert hosts(ben, room)


def a_reopened_seat(player):
    """A lone table's game is under way, and the host has reopened the seat that Ben left."""
    table, ann, ben = lone_table(player, "draftosaurus", ("Ann", "Ben"))
    for each in (ann, ben):
        each.move(table).raise_for_status()
    ben.post(f"{table}/seats/1/leave").raise_for_status()
    ann.post(f"{table}/seats/1/back").raise_for_status()
    return table, ann


@pytest.mark.parametrize("by_api", [False, True])
def test_taking_over_a_lone_tables_seat_unseen_gives_no_say_until_a_player_moves(player, by_api):
    (table, ann), di, second = a_reopened_seat(player), player(), player()
    if by_api:
        address = f"/api/tables/{table.rpartition('/')[2]}/seats/1"
        di.token = di.client.post(address, json={"name": "Di"}).json()["token"]
        di.client.cookies.set("gamenight", di.token, di.client.base_url.host)
    else:
        di.post(f"{table}/seats/1/sit", name="Di").raise_for_status()
    di.open_the_page(table).move(table).raise_for_status()
    assert "no say" in refusal(di.post(f"{table}/new-host", nominee=1))[1]
    second.post(f"{table}/back", place=0)
    assert "no say" in refusal(di.answer(di.sees("no say"), place=0))[1]
    assert di.post(f"{table}/delete").status_code == 403
    ann.move(table).raise_for_status()
    di.post(f"{table}/stop").raise_for_status()
    assert api_view(di, table)["stopped"]


def test_somebody_who_is_seen_taking_over_a_seat_has_a_say_at_once(player):
    (table, ann), di = a_reopened_seat(player), player()
    ann.open_the_page(table)
    di.post(f"{table}/seats/1/sit", name="Di").raise_for_status()
    di.post(f"{table}/stop").raise_for_status()
    ann.sees("Di asks to stop")
