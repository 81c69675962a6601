"""A new device asks for somebody's place, and one of the people who are there lets it in.

It takes only one yes, so it is never quiet: everybody sees the request and can refuse it, everybody
is told who said yes, and the seat is marked for the rest of the game.
"""

import secrets
from collections.abc import Collection

from gamenight.common.direction import isolated
from gamenight.common.errors import GamenightError
from gamenight.common.player_names import outline
from gamenight.server.agreements.groups import Group, Member
from gamenight.server.agreements.proposal import Choice, Proposal, Question
from gamenight.server.errors import Forbidden, NotFound, StateConflict
from gamenight.server.tables.seating import checked_name

# No two sound alike. The word is no secret: it only tells one request from another.
_WORDS = """
acorn anchor apple badger balloon banjo biscuit blanket bucket cactus camel candle carrot castle
cherry compass cricket dolphin dragon eagle falcon feather garden giraffe guitar hammer helmet honey
igloo island jacket jigsaw kettle koala ladder lemon lobster magnet mango marble mushroom noodle
octopus onion otter panda pebble penguin pickle pillow pirate pumpkin rabbit rainbow robot saddle
spider teapot tiger tulip umbrella violin walrus zebra
"""


def new_word(in_use: Collection[str]) -> str:
    return secrets.choice([word for word in _WORDS.split() if word not in in_use])


class LetIn(Proposal):
    """A request for a place. In a room the asker types a name, and is never told if it fits."""

    why_outdated = "The request for a place was dropped, since that place has changed hands."

    def __init__(self, id: str, group: Group, key: str, word: str, name: str, place: str) -> None:
        """A room is asked by `name`, and a lone table by `place`, which is a member's id."""
        super().__init__(id, group, key)
        if group.member_with(key):
            raise StateConflict("This device already has a place here, so it cannot ask for one.")
        if group.is_barred(key):
            raise Forbidden("The host has removed you from this room.")
        self.word = word
        if group.is_private:
            self.name = checked_name(name)
            if not self.name:
                raise GamenightError("Type the name that you had in this room.")
            named = (each for each in group.members() if outline(each.name) == outline(self.name))
            self.wanted = next(named, None)
        else:
            self.wanted = next((each for each in group.members() if each.id == place), None)
            if self.wanted is None:
                raise NotFound("That place is nobody's now. Reload the page, and choose again.")
            self.name = self.wanted.name
        self._granted: tuple[Member, Member] | None = None  # whose place, and by whom

    def _places_that(self, voucher: Member) -> list[Member]:
        """The places that this member could give to the asker. Anybody can give their own."""
        members, wanted = self.group.members(), self.wanted
        if wanted and wanted.id == voucher.id:
            return [voucher]
        asked_for = [each for each in members if wanted is None or each.id == wanted.id]
        gone = (each for each in asked_for if each != voucher and not self.group.is_here(each))
        return [each for each in gone if self.group.may_vouch(voucher, each)]

    def _has_a_say(self, member: Member) -> bool:
        return member.has_a_say or bool(self.wanted and self.wanted.id == member.id)

    def question_for(self, key: str) -> Question | None:
        member, wanted = self.group.member_with(key), self.wanted
        if member is None:
            return None
        if not self._has_a_say(member):
            text = f"A new device asks for {isolated(self.name)}'s place. {self.group.no_say}"
            return Question(text=text)
        places = self._places_that(member)
        if wanted is None:
            text = f"Somebody asks to come back as “{isolated(self.name)}”, a name that nobody has."
        elif wanted.id == member.id:
            text = "Another device asks for your place. If it is yours, it shows this word:"
        elif self.group.is_here(wanted):
            text = f"A new device asks for {wanted.shown}'s place, but {wanted.shown} is here."
        else:
            text = f"A new device asks for {wanted.shown}'s place."
            if not places:
                text += " A player or the host can let it in."
                if not self.group.is_the_host_here():
                    text += " To choose a new host, see Stuck?"
        question = Question(text=text, no="Refuse")
        if places:
            if places != [member]:
                question["text"] += " Have them say this word:"
            question["word"], question["yes"] = self.word, "Let them in"
            question["places"] = [Choice(label=f"As {p.shown}", value=p.id) for p in places]
            if wanted is None:  # so that it takes a choice, and never only a tap
                question["places"].insert(0, Choice(label="Whose place?", value=""))
        return question

    def answer(self, key: str, is_yes: bool, place: str) -> None:
        if key == self.key and not is_yes:
            self.end("withdrawn")
            return
        voucher = self.group.require_member(key)
        if not self._has_a_say(voucher):
            raise StateConflict(self.group.no_say)
        if not is_yes:
            self.end("refused", f"{voucher.subject} refused the request for a place.")
            return
        given = next((each for each in self._places_that(voucher) if each.id == place), None)
        if given is None:
            raise StateConflict("You cannot give that place away. Its player may be here.")
        self._granted = given, voucher

    def is_agreed(self) -> bool:
        return self._granted is not None

    def is_outdated(self) -> bool:
        """What happens in a room does not end a request, since that would tell of its names."""
        if self.group.member_with(self.key):
            return True
        return not self.group.is_private and self.wanted not in self.group.members()

    async def carry_out(self) -> str:
        assert self._granted
        (given, voucher), self._granted = self._granted, None

        def check() -> None:
            self.require_current()
            if given not in self._places_that(voucher):
                raise StateConflict(f"{given.subject} is here, so nobody was let in.")

        await self.group.give_place(given, self.key, voucher, check)
        if given == voucher:
            return f"{given.subject} moved to a new device."
        return f"{voucher.subject} let a new device in as {given.shown}. The old one is signed out."
