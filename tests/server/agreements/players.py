"""A browser that keeps one page open, and reads the proposals that it is sent."""

import random
import re
from contextlib import ExitStack

import gamenight
from gamenight.server.tables.hosted_match import draft_of
from tests.server.clients import Browser, eventually, shown_seat, told

# People are gone as soon as their page closes, and a vote does not wait for the offline.
IMPATIENT = """
from gamenight.server import limits
limits.SECONDS_OF_SILENCE = limits.SECONDS_FOR_THE_AWAY = 600
limits.SECONDS_TO_CHANGE_PAGE = limits.SECONDS_TO_BE_AWAY = limits.SECONDS_FOR_THE_OFFLINE = 0
limits.HEARTBEAT_SECONDS = 0.15
limits.NEW_ROOMS_AT_ONCE = 1000
"""


class Player(Browser):
    def __init__(self, client):
        super().__init__(client)
        self._page = ExitStack()

    def open_the_page(self, address, query=""):
        self.close_the_page()
        self.live = self._page.enter_context(self.socket(address, query, heartbeats=True))
        self.live.close_timeout = 0  # it would first wait for its heartbeats to be read
        self.shown = told(self.live, "agreements")
        return self

    def close_the_page(self):
        self._page.close()

    def sees(self, words):
        """Wait for a question or some news with these words, and return it."""
        while True:
            for item in self.shown:
                if words in item.get("text", item.get("news")):
                    return item
            self.shown = told(self.live, "agreements")

    def answer(self, question, yes=True, **more):
        place = question.get("places", [{"value": ""}])[0]["value"]
        return self.post(question["address"], yes=yes, **{"place": place} | more)

    def seat_at(self, table):
        return shown_seat(self.get(table).text)

    def turn_at(self, table):
        found = re.search(r'data-seat="(\d)" data-decision="(\d+)"', self.get(table).text)
        return {"seat": found[1], "decision": found[2]}

    def word_at(self, address):
        found = re.search(r'id="word">(\w+)', self.get(f"{address}/back").text)
        return found and found[1]


def lone_table(player, game="preppers", names=("Ann", "Ben", "Cy"), bots=(), **more):
    """A table, and a device for each name. The first hosts. No page is open yet."""
    people = [player(**more) for _ in names]
    seats = ["me", *["friend"] * (len(names) - 1), *bots]
    table = people[0].new_table(game, seats, name=[names[0]])
    for seat in range(1, len(names)):
        people[seat].post(f"{table}/seats/{seat}/sit", name=names[seat]).raise_for_status()
    return table, *people


def a_room(player, names=("Ann", "Ben", "Cy")):
    people = [player() for _ in names]
    room = people[0].post("/rooms", name=names[0]).headers["location"]
    for person, name in zip(people[1:], names[1:], strict=True):
        assert person.post(f"{room}/join", name=name).status_code < 400
    return room, *people


def api_view(anybody, table):
    headers = {"authorization": f"Bearer {anybody.token}"}
    return anybody.get(f"/api/tables/{table.rpartition('/')[2]}", headers=headers).json()


def answered_move():
    """A night in which seat 1 has just moved after seat 0, and the step that 0 could ask back."""
    match, lots = draft_of(gamenight.load("drop-bears", 2).start(1)), random.Random(1)
    while True:
        (seat,) = match.waiting
        match.play(seat, lots.choice(match.moves(seat)))
        step = match.last_choice(0, spared={0, 1})
        if step and match.waiting == [seat] == [1] and not match.can_take_back(0, spared={0, 1}):
            return match, step


def a_rooms_game(player):
    """A room whose three people were all dealt in, and have since closed their pages."""
    room, *people = a_room(player)
    for each in people:
        each.open_the_page(room)
    table = people[0].post(f"{room}/start/preppers").headers["location"]
    for each in people:
        each.close_the_page()

    def all_have_gone():
        panel = people[1].get(f"{room}/stuck").text
        return "The host is not here" in panel and 'name="nominee"' not in panel

    eventually(all_have_gone)
    return room, table, *people
