"""A room with people in it, for tests that need no real browser."""

import re
from contextlib import ExitStack, contextmanager

from tests.pages import elements
from tests.server.clients import eventually, shown_seat

NAMES = ("Annika", "Benoit", "Cyrus", "Dagny", "Eamon", "Farida", "Gustav")


class Party:
    """The first of its `people` hosts. Each is a `Browser`, with a `name` and a person's `id`."""

    def __init__(self, bring, count):
        self._bring = bring
        self.host = host = bring()
        host.name = NAMES[0]
        self.room = host.post("/rooms", name=host.name).headers["location"]
        self.people = [host]
        host.id = self._ids()[-1]
        for name in NAMES[1:count]:
            self.add(name)

    def _ids(self):
        return re.findall(r'id="person-(\w+)"', self.page())

    def add(self, name, **fields):
        guest, before = self._bring(), self._ids()
        assert guest.post(f"{self.room}/join", name=name, **fields).status_code == 303
        guest.name, (guest.id,) = name, set(self._ids()) - set(before)
        self.people.append(guest)
        return guest

    def page(self, who=None, at=""):
        return (who or self.host).get(self.room + at).raise_for_status().text

    def code(self):
        return re.search(r'id="code"[^>]*>([A-Z-]+)<', self.page())[1]

    @contextmanager
    def present(self, *people):
        """With the room's page open on these people's devices, or on everybody's."""
        with ExitStack() as stack:
            opened = (each.socket(self.room, heartbeats=True) for each in people or self.people)
            sockets = [stack.enter_context(each) for each in opened]
            for socket in sockets:
                socket.recv()
            yield sockets

    def start(self, game, **fields):
        """In one tap."""
        return self.host.post(f"{self.room}/start/{game}", **fields).headers["location"]

    def deal(self, game, seats, **fields):
        """From the form. Each seat is one of the people, or a bot's name."""
        chosen = [who if isinstance(who, str) else f"person:{who.id}" for who in seats]
        return self.host.new_table(game, chosen, room=self.room.removeprefix("/r/"), **fields)

    def seated(self, table):
        """Who has a seat, in the order of the seats."""
        seats = {shown_seat(each.get(table).text): each for each in self.people}
        return [seats[seat] for seat in sorted(seats) if seat]

    def view(self, table, who=None):
        return (who or self.host).get(api(table)).raise_for_status().json()["view"]

    def resign(self, table):
        """Everybody leaves the game to instant bots, which end it."""
        self.host.post(f"{table}/pace", pace="instant")
        for person in self.seated(table):
            seat = shown_seat(person.get(table).text)
            person.post(f"{table}/seats/{seat}/resign").raise_for_status()
        eventually(lambda: self.view(table)["over"])

    def play_out(self, table):
        """Everybody makes their first legal move until the game ends. Returns the last view."""
        seated = [(each, shown_seat(each.get(table).text)) for each in self.seated(table)]
        while not (view := self.view(table))["over"]:
            for person, seat in seated:
                if int(seat) in view["waiting"]:
                    move_by_api(person.client, person.token, table, seat)
        return view


def api(table):
    return table.replace("/t/", "/api/tables/")


def move_by_api(client, token, table, seat):
    """Make the seat's first legal move, if it has one."""
    at, bearer = f"{api(table)}/seats/{seat}", {"authorization": f"Bearer {token}"}
    state = client.get(at, headers=bearer).raise_for_status().json()
    if moves := state["view"]["moves"]:
        move = {"decision": state["decision"], "move": moves[0]["name"]}
        client.post(f"{at}/moves", json=move, headers=bearer).raise_for_status()


def words(markup):
    """A page's text, as it is read."""
    return " ".join(re.sub(r"<[^>]*>", "", markup).replace("&nbsp;", " ").split())


def links(markup):
    return [each["href"] for each in elements(markup) if each["tag"] == "a"]
