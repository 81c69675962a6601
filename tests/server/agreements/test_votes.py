"""Resigning, stopping, and choosing a new host."""

import json

import pytest

import gamenight
from tests.served import UNHURRIED
from tests.server.agreements.players import IMPATIENT, a_rooms_game, api_view, lone_table
from tests.server.clients import api_table, eventually, refusal


def mover(table, people):
    return people[api_view(people[0], table)["view"]["waiting"][0]]


def test_a_bot_plays_on_for_somebody_who_resigns_and_the_record_says_so(player, tmp_path):
    table, ann, ben = lone_table(player, names=("Ann", "Ben"))
    assert refusal(ann.post(f"{table}/seats/1/resign")) == (403, "That seat is not yours.")
    ben.post(f"{table}/seats/1/resign").raise_for_status()
    assert "resigned" in refusal(ann.post(f"{table}/seats/1/back"))[1]
    assert "resigned" in refusal(ben.post(f"{table}/move", move="x", **ben.turn_at(table)))[1]
    while not (view := api_view(ann, table)["view"])["over"]:
        if view["waiting"] == [0]:
            ann.move(table).raise_for_status()
    assert "<bdi>Ben</bdi> resigned, and a bot played on." in ann.get(table).text
    file = tmp_path / "game.json"
    file.write_bytes(ann.get(f"{table}/record").content)
    record = json.loads(file.read_bytes())
    assert record["resigned"] == [False, True]
    assert [spell["by"] for spell in record["played_by"][1]] == ["greedy"]
    assert gamenight.resume(file).record().resigned == [False, True]
    rematch = ben.post(f"{table}/rematch").headers["location"]
    assert api_view(ben, rematch)["seats"][1] == {
        "name": "Ben", "bot": None, "open": False, "resigned": False
    }  # fmt: skip


def test_a_program_can_resign(client):
    (host,) = api_table(client, "preppers", bots=1)
    assert host.post("resign").json()["seats"][0]["resigned"]
    assert host.read(wait=30)["view"]["over"]


def test_a_game_stops_once_everybody_who_is_here_agrees(player):
    table, *people = lone_table(player)
    ann, ben, cy = (each.open_the_page(table) for each in people)
    watcher = player().open_the_page(table)
    assert watcher.post(f"{table}/stop").status_code == 403
    ben.post(f"{table}/stop").raise_for_status()
    question = ann.sees("Ben asks to stop the game")
    assert watcher.answer(question).status_code == 403
    ann.answer(question).raise_for_status()
    ben.sees("Waiting for Cy to agree")
    assert not api_view(ann, table)["stopped"]
    cy.post(f"{table}/stop").raise_for_status()  # which is to agree
    read = api_view(ann, table)
    assert (read["stopped"], read["view"]["over"], read["view"]["waiting"]) == (True, True, [])
    assert read["view"]["result"]["winners"] == []
    assert "stopped" in ann.get("/").text.lower()
    assert ann.answer(question).status_code == 204  # a second tap does no harm
    move = ann.post(f"{table}/move", move="x", **ann.turn_at(table))
    assert refusal(move) == (409, "The game was stopped.")
    assert ann.post(f"{table}/seats/0/resign").status_code == 409
    assert not api_view(ann, ann.post(f"{table}/rematch").headers["location"])["view"]["over"]


@pytest.mark.parametrize("game", ["preppers", "draftosaurus", "survival-park", "drop-bears"])
def test_a_stopped_game_can_be_looked_back_on_and_carried_on(player, game):
    ann = player()
    table = ann.new_table(game, ["me"] if game == "survival-park" else ["me", "greedy"])
    eventually(lambda: 0 in api_view(ann, table)["view"]["waiting"])
    ann.move(table).raise_for_status()
    ann.post(f"{table}/stop").raise_for_status()
    page = ann.get(table).text
    assert "The game was stopped, and has no winner." in page
    assert "data-move=" not in page
    assert "Still to move" not in page
    for part in ("replay?step=999", "log", "seats", "stuck"):
        ann.get(f"{table}/{part}").raise_for_status()
    assert "stopped" in refusal(ann.get(f"{table}/review"))[1]
    files = {"record": ("game.json", ann.get(f"{table}/record").content)}
    carried_on = ann.client.post("/records", files=files).headers["location"]
    assert not api_view(ann, carried_on)["view"]["over"]


def test_one_no_or_one_move_ends_a_vote(player):
    table, *people = lone_table(player)
    ann, ben, cy = (each.open_the_page(table) for each in people)
    ann.post(f"{table}/stop")
    cy.answer(cy.sees("Ann asks to stop"), yes=False)
    ben.sees("Cy did not agree to stop")
    ann.post(f"{table}/stop")
    question = ben.sees("Ann asks to stop")
    ben.answer(question)
    mover(table, people).move(table).raise_for_status()
    cy.answer(question)
    ben.sees("The game moved on")
    assert not api_view(ann, table)["stopped"]


def test_a_vote_waits_for_the_away_but_goes_ahead_once_they_are_offline(player):
    table, ann, ben = lone_table(player, names=("Ann", "Ben"))
    ben.open_the_page(table, "?away")
    ann.open_the_page(table).post(f"{table}/stop")
    assert "With no answer, it happens within" in ann.sees("Waiting for Ben")["text"]
    ben.close_the_page()
    eventually(lambda: api_view(ann, table)["stopped"])


def test_a_restart_drops_an_open_vote_and_keeps_a_stopped_game(own_server, player):
    served, _ = own_server(before=UNHURRIED + IMPATIENT)
    table, ann, ben = lone_table(player, names=("Ann", "Ben"), at=served)
    ben.open_the_page(table)
    ann.post(f"{table}/stop")
    question = ben.sees("Ann asks to stop")
    alone = ann.new_table("preppers", ["me", "greedy"])
    ann.post(f"{alone}/stop")
    before = api_view(ann, alone)
    served.restart()
    assert ben.open_the_page(table).shown == []
    assert "no longer open" in refusal(ben.answer(question))[1]
    assert not api_view(ann, table)["stopped"]
    assert before["stopped"]
    assert api_view(ann, alone) == before


def test_proposals_are_limited_and_a_repeat_is_not_a_new_one(player):
    table, ann, ben = lone_table(player, names=("Ann", "Ben"))
    ben.open_the_page(table)
    ann.open_the_page(table).post(f"{table}/stop", "first")
    ben.answer(ben.sees("Ann asks"), yes=False)
    ann.post(f"{table}/stop", "first").raise_for_status()
    assert all("news" in item for item in ben.open_the_page(table).shown)
    for _ in range(20):
        if (reply := ann.post(f"{table}/stop")).status_code != 204:
            break
        ann.answer(ann.open_the_page(table).sees("Waiting for Ben"), yes=False)
    assert reply.status_code == 429


def test_a_host_who_is_here_cannot_be_replaced_and_one_who_has_gone_can(player):
    table, *people = lone_table(player)
    ann, ben, cy = (each.open_the_page(table) for each in people)
    assert "The host is here" in refusal(ben.post(f"{table}/new-host", nominee=1))[1]
    code = ann.link(f"{table}/link")
    ann.close_the_page()
    eventually(lambda: "The host is not here" in ben.get(f"{table}/stuck").text)
    assert ben.post(f"{table}/new-host", nominee=7).status_code == 404
    ben.post(f"{table}/new-host", nominee=1).raise_for_status()
    assert cy.post(f"{table}/new-host", nominee=2).status_code == 409
    cy.answer(cy.sees("Ben asks to make Ben the host"))
    ann.open_the_page(table).sees("Ben is now the host.")
    laptop = player()
    laptop.post(f"{table}/claim", code=code)
    assert ann.seat_at(table) == laptop.seat_at(table) == "0"
    statuses = [each.post(f"{table}/pace", pace="fast").status_code for each in (ann, laptop, ben)]
    assert statuses == [403, 403, 204]


def test_a_host_who_comes_back_ends_the_vote(player):
    table, ann, ben = lone_table(player, names=("Ann", "Ben"))
    ann.open_the_page(table, "?away")
    ben.open_the_page(table).post(f"{table}/new-host", nominee=1).raise_for_status()
    ben.sees("Waiting for Ann")
    ann.live.send("here")
    ben.sees("The host is back")
    assert ben.post(f"{table}/pace", pace="fast").status_code == 403


def test_a_room_gets_a_new_host_and_moves_on_from_a_stopped_game(player):
    room, table, ann, ben, cy = a_rooms_game(player)
    ben.open_the_page(table), cy.open_the_page(room)
    nominee = ben.get(f"{room}/stuck").text.partition('name="nominee" value="')[2].split('"')[0]
    assert player().post(f"{room}/new-host", nominee=nominee).status_code == 404
    ben.post(f"{table}/new-host", nominee=nominee).raise_for_status()
    cy.answer(cy.sees("to make Ben the host"))
    assert ann.post(f"{table}/pace", pace="fast").status_code == 403
    ben.post(f"{table}/stop")
    cy.answer(cy.sees("Ben asks to stop"))
    eventually(lambda: "stopped" in cy.get(room).text.lower())
    assert ben.post(f"{room}/start/preppers").headers["location"] != table


def test_a_resigned_seat_cannot_be_given_up_to_somebody_who_could_never_move(player):
    _, table, _, ben, _ = a_rooms_game(player)
    seat = f"{table}/seats/{ben.seat_at(table)}"
    ben.post(f"{seat}/resign").raise_for_status()
    assert "resigned" in refusal(ben.post(f"{seat}/leave"))[1]  # from a second tab


def test_bots_finish_a_game_that_everybody_has_resigned_and_all_are_in_the_rematch(player):
    table, *people = lone_table(player, "draftosaurus", ("Ann", "Ben"))
    for seat, each in enumerate(people):
        each.post(f"{table}/seats/{seat}/resign").raise_for_status()
    eventually(lambda: api_view(people[0], table)["view"]["over"])
    rematch = people[1].post(f"{table}/rematch").headers["location"]
    for each in people:
        each.move(rematch).raise_for_status()


def test_a_proposal_that_has_passed_is_not_refused_when_it_is_sent_again(player):
    table, _, ben = lone_table(player, names=("Ann", "Ben"))
    ben.open_the_page(table)
    for part, fields in (("new-host", {"nominee": 1}), ("stop", {})):
        replies = [ben.post(f"{table}/{part}", part, **fields) for _ in range(2)]
        assert [each.status_code for each in replies] == [204, 204]
    assert api_view(ben, table)["stopped"]


def test_a_vote_does_not_follow_a_room_to_its_next_game(player):
    room, table, *people = a_rooms_game(player)
    ann, ben, _ = (each.open_the_page(table) for each in people)
    ben.post(f"{table}/stop").raise_for_status()
    ann.sees("Ben asks to stop")
    started = ann.post(f"{room}/start/preppers", instead_of=table.rpartition("/")[2])
    assert started.status_code == 303
    ben.sees("The game moved on")


def test_a_host_with_no_seat_and_a_shared_device_are_named_in_good_english(player):
    host, pair = player(), player()
    table = host.new_table("preppers", ["friend"] * 3)
    for seat, name in enumerate(("Ann", "Ben")):
        pair.post(f"{table}/seats/{seat}/sit", name=name).raise_for_status()
    cy = player()
    cy.post(f"{table}/seats/2/sit", name="Cy").raise_for_status()
    pair.open_the_page(table), cy.open_the_page(table)
    host.post(f"{table}/stop").raise_for_status()
    cy.answer(cy.sees("The host asks to stop"), yes=False)
    pair.post(f"{table}/stop").raise_for_status()
    cy.sees("Ann and Ben ask to stop")
