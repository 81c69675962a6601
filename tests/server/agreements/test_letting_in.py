"""Asking for a place back."""

from tests.served import UNHURRIED
from tests.server.agreements.players import IMPATIENT, a_room, a_rooms_game, lone_table
from tests.server.clients import eventually, refusal


def test_somebody_who_has_lost_their_cookies_is_let_back_in_and_everybody_is_told(player):
    table, ann, ben, cy = lone_table(player)
    ben.open_the_page(table), cy.open_the_page(table, "?away")
    watcher, new = player().open_the_page(table), player()
    assert f'href="{table}/back"' in new.get(table).text
    assert f'href="{table}/back"' not in ben.get(table).text
    assert new.post(f"{table}/back", place=0).status_code == 303
    question = ben.sees("A new device asks for Ann's place")
    assert question["word"] == new.word_at(table)
    assert watcher.open_the_page(table).shown == []
    assert [each.answer(question).status_code for each in (new, watcher)] == [403, 403]
    ben.answer(question).raise_for_status()
    assert (new.seat_at(table), ann.seat_at(table)) == ("0", "")
    assert [each.post(f"{table}/pace", pace="fast").status_code for each in (new, ann)] == [
        204,
        403,
    ]
    assert "You are back in" in new.get(f"{table}/back").text
    for each in (cy, ann.open_the_page(table)):
        each.sees("Ben let a new device in as Ann.")
    assert "let in by <bdi>Ben</bdi>" in cy.get(f"{table}/seats").text


def test_only_its_holder_can_give_away_a_place_while_they_are_here(player):
    table, ann, ben, _ = lone_table(player)
    new = player()
    new.post(f"{table}/back", place=1)
    question = ann.open_the_page(table).sees("asks for Ben's place")
    ben.open_the_page(table)  # after Ann was shown the button
    assert ann.answer(question).status_code == 409
    assert "yes" not in ann.sees("but Ben is here")
    assert new.seat_at(table) == ""
    ben.answer(ben.sees("Another device asks for your place")).raise_for_status()
    assert (new.seat_at(table), ben.seat_at(table)) == ("1", "")


def test_a_player_cannot_ask_for_a_second_hand_and_anybody_can_refuse(player):
    table, ann, _, cy = lone_table(player)
    assert "already has a place" in refusal(ann.post(f"{table}/back", place=1))[1]
    new = player()
    assert new.post(f"{table}/back", place="9").status_code == 404
    new.post(f"{table}/back", place=1)
    question = cy.open_the_page(table).sees("asks for Ben's place")
    cy.answer(question, yes=False)
    ann.answer(question)
    assert "Your request was refused." in new.get(f"{table}/back").text
    assert new.seat_at(table) == ""


def test_two_requests_have_different_words_and_only_one_gets_the_place(player):
    table, ann, _, _ = lone_table(player)
    first, second = player(), player()
    for each in (first, second):
        each.post(f"{table}/back", place=1)
    by_word = {question["word"]: question for question in ann.open_the_page(table).shown}
    words = first.word_at(table), second.word_at(table)
    for word in reversed(words):
        ann.answer(by_word[word])
    assert (first.seat_at(table), second.seat_at(table)) == ("", "1")


def test_a_shared_device_gets_all_its_seats_back(player):
    host, cy, new = player(), player(), player()
    table = host.new_table("preppers", ["me", "me", "friend"], name=["Ann", "Ben"])
    cy.post(f"{table}/seats/2/sit", name="Cy")
    assert "We are <bdi>Ann and Ben</bdi>" in new.get(f"{table}/back").text
    new.post(f"{table}/back", place=0)
    cy.answer(cy.open_the_page(table).sees("Ann and Ben's place"))
    page = new.get(table).text
    assert all(f"I am <bdi>{name}</bdi>" in page for name in ("Ann", "Ben"))


def test_requests_are_limited(player):
    table, *_ = lone_table(player)
    askers = [player() for _ in range(4)]
    assert [each.post(f"{table}/back", place=1).status_code for each in askers] == [303] * 3 + [429]
    again = [askers[0].post(f"{table}/back", place=2).status_code for _ in range(3)]
    assert again == [303, 303, 429]


def test_a_request_expires(own_server, player):
    served, _ = own_server(before=UNHURRIED + IMPATIENT, SECONDS_FOR_A_PROPOSAL=0.3)
    table, *_ = lone_table(player, at=served)
    new = player(served)
    assert new.post(f"{table}/back", place=1).status_code == 303
    eventually(lambda: "Nobody let you in" in new.get(f"{table}/back").text)


def test_in_a_room_a_typed_name_brings_back_the_person_and_their_seat(player):
    room, table, ann, ben, cy = a_rooms_game(player)
    seat, new, newcomer = ben.seat_at(table), player(), player()
    cy.open_the_page(table)
    newcomer.post(f"{room}/join", name="Di")
    assert new.post(f"{room}/back", name=" ben").status_code == 303
    question = cy.open_the_page(table).sees("asks for Ben's place")
    assert "yes" not in newcomer.open_the_page(room).sees("asks for Ben's place")
    assert newcomer.answer(question).status_code == 409
    assert question["word"] == new.word_at(room)
    cy.answer(question).raise_for_status()
    assert new.seat_at(table) == seat
    signed_out = ben.get(table, headers={"accept": "text/html"})
    assert (signed_out.status_code, "ask for your place back" in signed_out.text) == (404, True)
    assert "let in by <bdi>Cy</bdi>" in ann.get(f"{table}/seats").text


def test_an_outsider_learns_no_name_and_not_whether_theirs_fits(player):
    room, ann, _, _ = a_room(player, ("Annika", "Benedict", "Cyrus"))
    ann.open_the_page(room)
    pages = set()
    for name in ("Annika", "Benedict", "Zoltan"):  # here, offline and unknown
        outsider = player()
        assert not any(n in outsider.get(f"{room}/back").text for n in ("Annika", "Benedict"))
        assert outsider.get(f"{room}/stuck").status_code == 404
        assert outsider.post(f"{room}/back", name=name).status_code == 303
        page = outsider.get(f"{room}/back").text.partition('action="/agreements')[0]
        pages.add(page.replace(name, "").replace(f">{outsider.word_at(room)}<", ""))
    assert len(pages) == 1
    question = ann.sees("“Zoltan”, a name that nobody has")
    assert [each["label"] for each in question["places"][1:]] == ["As Benedict", "As Cyrus"]
    assert ann.answer(question).status_code == 409  # she has not chosen whose place
    ann.answer(question, place=question["places"][2]["value"]).raise_for_status()
    assert "You are here as <bdi>Cyrus</bdi>" in outsider.get(f"{room}/back").text


def test_a_bad_name_is_refused(player):
    room, _ = a_room(player, ("Ann",))
    for name in ("", "\u200b", "x" * 25):
        assert player().post(f"{room}/back", name=name).status_code == 422


def test_a_rooms_table_keeps_no_names_or_devices_of_its_own(player):
    _, table, ann, _, _ = a_rooms_game(player)
    for part in ("link", "forget-devices", "seats/0/name", "seats/0/move", "seats/1/link"):
        assert "room's page" in refusal(ann.post(f"{table}/{part}"))[1]
        assert f'{part}"' not in ann.get(f"{table}/seats").text.replace('name="name"', "")


def test_a_host_at_the_television_can_let_a_player_back_into_a_locked_room(player):
    room, table, ann, ben, _ = a_rooms_game(player)
    ann.post(f"{room}/me/role", role="screen").raise_for_status()
    ann.post(f"{room}/lock", on=True).raise_for_status()
    seat, new = ben.seat_at(table), player()
    assert "locked" in new.get(room).text
    new.post(f"{room}/back", name="Ben")
    ann.answer(ann.open_the_page(room).sees("asks for Ben's place")).raise_for_status()
    assert new.seat_at(table) == seat


def test_a_watcher_who_is_left_alone_is_told_how_to_let_a_player_in(player):
    room, table, _, ben, _ = a_rooms_game(player)
    seat, di, new = ben.seat_at(table), player(), player()
    ben.open_the_page(room)  # and so sees her come
    di.post(f"{room}/join", name="Di")
    ben.close_the_page()
    eventually(lambda: 'name="nominee"' not in di.get(f"{room}/stuck").text)
    new.post(f"{room}/back", name="Ben")
    assert "yes" not in di.open_the_page(room).sees("To choose a new host")
    nominee = di.get(f"{room}/stuck").text.partition('name="nominee" value="')[2].split('"')[0]
    di.post(f"{room}/new-host", nominee=nominee).raise_for_status()
    di.answer(di.sees("Have them say this word")).raise_for_status()
    assert new.seat_at(table) == seat
