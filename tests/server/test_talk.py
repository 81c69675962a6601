import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

import gamenight
from gamenight.common.errors import GamenightError
from gamenight.common.text import slug
from gamenight.server.pages.board import draw_board
from gamenight.server.talk.message_text import checked_message
from tests.helpers import play_on
from tests.server.clients import refusal, told

ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"


def table_of_two(ana, ben, game="preppers"):
    table = ana.new_table(game, ["me", "friend"], name=["Ana"])
    ben.post(f"{table}/seats/1/sit", name="Ben").raise_for_status()
    return table


def room_of(ana, ben):
    room = ana.post("/rooms", name="Ana").headers["location"]
    ben.post(f"{room}/join", name="Ben")
    return room


def listen(who, place):
    return who.socket(place, heartbeats=True)


def told_on_arrival(who, place, kind):
    with listen(who, place) as socket:
        return told(socket, kind)


def history(who, place):
    return [(each["name"], each["text"]) for each in told_on_arrival(who, place, "talk")]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  <b>hi</b> &amp;\n\tthere ", "<b>hi</b> &amp; there"),
        ("a\u202eb\x1b[2J\x00", "a\ufffdb\ufffd[2J\ufffd"),
        ("x" + "\u0334" * 2000, "x" + "\u0334" * 4),
        ("x" + "\u0334\u200d" * 6, "x" + "\u0334\u200d" * 4 + "\u200d" * 2),
        ("Tiếng Việt, שלום", "Tiếng Việt, שלום"),
        (f"👩\u200d👧 {ENGLAND}", f"👩\u200d👧 {ENGLAND}"),
        ("é" * 300, "é" * 300),
    ],
    ids=["markup", "controls", "accents", "joined accents", "languages", "emoji", "longest"],
)
def test_a_message_is_one_harmless_line(typed, kept):
    assert checked_message(typed) == kept


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" \u200b\u3164\u0301", "nothing in it that can be seen"),
        ("a" * 301, "301 characters, and the limit is 300"),
        ("a" + "\u0301\u0334" * 4000, "8,001 characters"),
    ],
    ids=["invisible", "long", "a flood"],
)
def test_an_empty_or_long_message_is_refused(typed, reason):
    with pytest.raises(GamenightError, match=reason):
        checked_message(typed)


def test_a_room_and_its_tables_share_one_conversation_which_draws_no_board(browser):
    ana, ben = browser(), browser()
    room = room_of(ana, ben)
    ana.post(f"{room}/say", text="Before")
    table = ana.post(f"{room}/start/preppers").headers["location"]
    with listen(ana, room) as in_the_room, listen(ben, table) as at_the_table:
        assert [each["text"] for each in told(at_the_table, "talk")] == ["Before"]
        told(in_the_room, "talk")
        ben.post(f"{table}/say", text="During")
        heard = told(in_the_room, "said")
        assert (heard["number"], heard["name"], heard["is_own"]) == (2, "Ben", False)
        assert told(at_the_table, "said") == heard | {"is_own": True}
        ana.post(f"{room}/say", text="Last")
        while "Last" not in (message := at_the_table.recv(timeout=60)):
            assert not message.startswith("<")


def test_messages_sent_together_arrive_once_and_in_order(browser):
    ana, ben = browser(), browser()
    table = table_of_two(ana, ben)
    sendings = [(who, str(n)) for n in range(4) for who in (ana, ana, ben, ben)]
    with listen(ana, table) as socket, ThreadPoolExecutor(8) as threads:
        told(socket, "talk")
        replies = threads.map(lambda s: s[0].post(f"{table}/say", s[1], text=s[1]), sendings)
        assert {reply.status_code for reply in replies} == {204}
        heard = [told(socket, "said") for _ in range(8)]
    assert [each["number"] for each in heard] == list(range(1, 9))
    assert history(ben, table) == [(each["name"], each["text"]) for each in heard]


def test_an_outsider_and_somebody_removed_neither_hear_nor_speak(browser):
    ana, ben, eve = browser(), browser(), browser()
    room = room_of(ana, ben)
    table = ana.post(f"{room}/start/preppers").headers["location"]
    with listen(ben, table) as socket:
        people = told(socket, "room")["people"]
        bens_id = next(id for id, name in people.items() if name == "Ben")
        ana.post(f"{room}/people/{bens_id}/remove").raise_for_status()
        ana.post(f"{room}/say", text="Just us").raise_for_status()
        with pytest.raises(ConnectionClosed):
            told(socket, "said")
    for who in (ben, eve):
        for place in (room, table):
            assert who.post(f"{place}/say", text="Hello").status_code == 404
            with pytest.raises(ConnectionClosed):
                history(who, place)
    assert history(ana, room) == [("Ana", "Just us")]


def test_a_device_that_is_signed_out_of_a_room_hears_no_more(browser):
    ana, ben, bens_new_phone = browser(), browser(), browser()
    room = room_of(ana, ben)
    table = ana.post(f"{room}/start/drop-bears").headers["location"]
    bens_new_phone.post(f"{room}/back", name="Ben")
    with listen(ben, room) as in_the_room, listen(ben, table) as at_the_table:
        for socket in (in_the_room, at_the_table):
            told(socket, "talk")
        (request,) = told_on_arrival(ben, room, "agreements")
        place = request["places"][0]["value"]
        ben.post(request["address"], yes=True, place=place).raise_for_status()
        ana.post(f"{room}/say", text="Just us").raise_for_status()
        for socket in (in_the_room, at_the_table):
            with pytest.raises(ConnectionClosed):
                told(socket, "said")
    for place in (room, table):
        assert ben.post(f"{place}/say", text="Hello").status_code == 404
        with pytest.raises(ConnectionClosed):
            history(ben, place)
    assert history(bens_new_phone, table) == [("Ana", "Just us")]


def test_a_lone_tables_spectator_reads_but_does_not_write(browser):
    ana, ben, eve = browser(), browser(), browser()
    table = table_of_two(ana, ben)
    ben.post(f"{table}/say", text="Hello")
    assert refusal(eve.post(f"{table}/say", text="Boo")) == (
        403,
        "Only the players can write or point here. Take a seat to join in.",
    )
    assert history(eve, table) == [("Ben", "Hello")]


def test_a_flood_is_refused_for_its_sender_only_and_what_is_kept_outlives_a_crash(
    own_server, browser
):
    served, _ = own_server(MESSAGES_AT_ONCE=4, MESSAGES_A_SECOND=0.001, MESSAGES_KEPT=3)
    ana, ben = browser(served), browser(served)
    table = table_of_two(ana, ben)
    for text in "abcd":
        ana.post(f"{table}/say", text, text=text).raise_for_status()
    flood = ana.post(f"{table}/say", text="e")
    assert flood.status_code == 429
    assert flood.json()["detail"].startswith("You are writing too fast. Try again in")
    assert ana.post(f"{table}/say", "d", text="d").status_code == 204  # its reply was lost
    ben.post(f"{table}/say", text="f").raise_for_status()
    served.kill()
    with closing(sqlite3.connect(served.data / "tables.sqlite3")) as db, db:
        db.execute("UPDATE table_messages SET content = '{' WHERE number = 4")
    served.start()
    assert history(ben, table) == [("Ana", "c"), ("Ben", "f")]


def test_only_a_piece_in_everybodys_sight_can_be_pointed_at(browser):
    ana, ben, eve = browser(), browser(), browser()
    table = table_of_two(ana, ben, "drop-bears")
    on_show = set(re.findall(r'data-pointable="([^"]*)"', eve.get(table).text))
    cards = gamenight.load("drop-bears", 2).pack.cards
    in_the_deck = next(key for card in cards if (key := f"card-{slug(card.name)}") not in on_show)
    tile = min(key for key in on_show if key.startswith("tile-"))
    with listen(ben, table) as socket:
        told(socket, "talk")
        hidden = refusal(ana.post(f"{table}/point", piece=in_the_deck))
        assert hidden == refusal(ana.post(f"{table}/point", piece="<b>no such</b>"))
        assert hidden[0] == 409
        assert eve.post(f"{table}/point", piece=tile).status_code == 403
        ana.post(f"{table}/point", piece=tile).raise_for_status()
        pointed = told(socket, "pointed")
    assert (pointed["name"], pointed["piece"], pointed["is_own"]) == ("Ana", tile, False)
    assert slug(pointed["words"]) == f"the-{tile}"


def test_a_game_with_no_pointing_refuses_it(browser):
    ana = browser()
    table = table_of_two(ana, browser())
    assert ana.post(f"{table}/point", piece="card-rope").status_code == 409


@pytest.mark.parametrize("players", [1, 3])
def test_drop_bears_accepts_every_piece_that_a_board_marks_and_nothing_unseen(players):
    game = gamenight.load("drop-bears", players)
    look, kinds = game.look(), set()
    for number, match in enumerate(play_on(game.start(1), "greedy", 1)):
        if number % 12 or match.over:
            continue
        public = match.view(None)
        board = draw_board(game, match.view(match.waiting[0]), ["A", "B", "C"], "table.html")
        marked = set(re.findall(r'data-pointable="([^"]*)"', board))
        assert marked <= look.pointable(public).keys()
        for words in look.pointable(public).values():
            name = words.removeprefix("the tile ").removeprefix("the card ")
            assert json.dumps(name) in json.dumps(public)
        kinds |= {key.partition("-")[0] for key in marked}
    assert kinds == {"tile", "card", "camper", "bear"}
