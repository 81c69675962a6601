"""The proposals that everybody concerned votes on: to stop, to take back, and to choose a host.

One no ends a vote. Somebody who is not here is waited for, but only for a while.
"""

import math
import time
from abc import abstractmethod
from typing import ClassVar

from gamenight.common.direction import isolated
from gamenight.common.text import listed
from gamenight.server import limits
from gamenight.server.agreements.groups import Group, Member, seated_at
from gamenight.server.agreements.proposal import Proposal, Question
from gamenight.server.errors import Forbidden, NotFound, StateConflict
from gamenight.server.tables import moves
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.seating import Seating

_COUNTDOWN_STEP = 10  # seconds; each step is a notice to every page


class Vote(Proposal):
    """A proposal that needs a yes from each of its voters who is here."""

    yes: ClassVar[str]  # the buttons' labels
    no: ClassVar[str]
    silence_is_no: ClassVar[bool] = True  # from somebody who is here

    def __init__(self, id: str, group: Group, key: str) -> None:
        super().__init__(id, group, key)
        self.proposer = group.require_member(key)
        if not self.proposer.has_a_say:
            raise Forbidden(group.no_say)
        self._in_favour = {key}
        self._last_here: dict[str, float] = {}  # by the voter's id

    @property
    @abstractmethod
    def subject(self) -> object:
        """Two votes of one kind with the same subject are the same proposal."""

    @property
    @abstractmethod
    def aim(self) -> str:
        """What is proposed, as in `to stop the game`."""

    @abstractmethod
    def voters(self) -> list[Member]: ...

    def _undecided(self) -> list[Member]:
        return [each for each in self.voters() if each.keys and not each.keys & self._in_favour]

    def _seconds_left_for(self, voter: Member) -> float:
        """How much longer the vote waits for somebody."""
        now, status = time.monotonic(), self.group.audience.status(voter.keys)
        if status == "here" and self.silence_is_no:
            self._last_here[voter.id] = now
            return math.inf
        is_offline = status == "offline"
        patience = limits.SECONDS_FOR_THE_OFFLINE if is_offline else limits.SECONDS_FOR_THE_AWAY
        return self._last_here.get(voter.id, self.made_at) + patience - now

    def _seconds_left(self) -> float:
        return max(map(self._seconds_left_for, self._undecided()), default=0)

    def is_agreed(self) -> bool:
        return self._seconds_left() <= 0

    def answer(self, key: str, is_yes: bool, place: str) -> None:
        voter = next((each for each in self.voters() if key in each.keys), None)
        if key in self.proposer.keys and not is_yes:
            self.end("withdrawn")
        elif voter is None and key not in self.proposer.keys:
            raise Forbidden("Only the players can do that.")
        elif is_yes:
            self._in_favour.add(key)
        elif voter:
            self.end("refused", f"{voter.subject} did not agree {self.aim}.")

    def question_for(self, key: str) -> Question | None:
        undecided = self._undecided()
        if any(key in each.keys for each in undecided):
            asks = "ask" if len(self.proposer.seats) > 1 else "asks"
            text = f"{self.proposer.subject} {asks} {self.aim}."
            return Question(text=text, yes=self.yes, no=self.no)
        if not (undecided and self.group.member_with(key)):
            return None
        text = f"Waiting for {listed(each.shown for each in undecided)} to agree {self.aim}."
        if 0 < (left := self._seconds_left()) < math.inf:
            seconds = math.ceil(left / _COUNTDOWN_STEP) * _COUNTDOWN_STEP
            text += f" With no answer, it happens within {seconds} s."
        if key in self.proposer.keys:
            return Question(text=text, no="Never mind")
        return Question(text=text)


def seats_in_play(seating: Seating) -> list[int]:
    """The seats that a person is playing."""
    return [seat for seat, place in enumerate(seating.places) if place.holders and not place.bot]


def may_ask_to_stop(seating: Seating, key: str) -> bool:
    return key in seating.hosts or not set(seating.seats_of(key)).isdisjoint(seats_in_play(seating))


class _TableVote(Vote):
    """A vote among a game's players. A move of theirs drops it, unless it was made for them."""

    def __init__(self, id: str, group: Group, key: str, table: LiveTable) -> None:
        super().__init__(id, group, key)
        self.table = table
        self._moment = self._moment_now()
        if table.position.match.over:
            raise StateConflict("The game is already over.")
        self._games_begun = group.games_begun()

    def _moment_now(self) -> dict[int, int | None]:
        """Not their decisions, which a bot's move adds to if it brings a routine question."""
        seating = self.table.position.seating
        return {seat: seating.places[seat].moves_at_last_choice for seat in seats_in_play(seating)}

    def voters(self) -> list[Member]:
        seating = self.table.position.seating
        return seated_at(seating, seats_in_play(seating))

    def is_outdated(self) -> bool:
        is_gone = self.table.is_deleted or self.table.position.match.over
        # A room's pages all show the vote, so it would be taken to be about the next game.
        is_left = self.group.games_begun() != self._games_begun
        return is_gone or is_left or self._moment != self._moment_now()


class Stop(_TableVote):
    """To end a game with no winner."""

    aim = "to stop the game, with no winner"
    yes, no = "Stop it", "Play on"

    def __init__(self, id: str, group: Group, key: str, table: LiveTable) -> None:
        super().__init__(id, group, key, table)
        if not may_ask_to_stop(table.position.seating, key):
            raise Forbidden("Only the host, or somebody who is still playing, can ask to stop.")

    @property
    def subject(self) -> object:
        return self.table.id

    async def carry_out(self) -> str:
        async with self.table.changing() as draft:
            self.require_current()
            moves.stop(draft)
        return ""  # the table's ending says it


class TakeBack(_TableVote):
    """To undo a move that others have answered, if none of that has revealed anything."""

    yes, no = "Allow it", "No"

    def __init__(
        self, id: str, group: Group, key: str, table: LiveTable, seat: int, decision: int
    ) -> None:
        super().__init__(id, group, key, table)
        moves.require_turn(table.position, key, seat, decision)
        step = moves.move_to_ask_back(table.position, seat)
        if step is None:
            raise StateConflict("There is no move of yours that the table could take back now.")
        self._seat, self._step = seat, step
        self._whose = isolated(table.position.seating.names()[seat])

    @property
    def subject(self) -> object:
        return self.table.id, self._seat

    @property
    def aim(self) -> str:
        # The move is not named, since what it was may still be a secret.
        return f"to take back {self._whose}'s last move, and all since"

    def is_outdated(self) -> bool:
        position = self.table.position
        return super().is_outdated() or moves.move_to_ask_back(position, self._seat) != self._step

    async def carry_out(self) -> str:
        async with self.table.changing() as draft:
            self.require_current()
            moves.take_back_with_replies(draft, self._seat, self._step)
        return f"The game has gone back to before {self._whose}'s last move."


def could_host(group: Group) -> list[Member]:
    """The members who can be chosen as the host."""
    people = (each for each in group.members() if not (each.is_host or each.is_a_screen))
    return [each for each in people if group.is_here(each)]


class NewHost(Vote):
    """To replace a host who has gone. The host is waited for like any other voter."""

    yes, no = "Agree", "No"
    silence_is_no = False  # since there is no host to deal with a phone that was left lying
    why_outdated = "The host is back, or somebody's place has changed, so no host was chosen."

    def __init__(self, id: str, group: Group, key: str, nominee: str) -> None:
        super().__init__(id, group, key)
        if self.proposer.is_host or group.is_the_host_here():
            raise StateConflict("The host is here, so there is no need for a new one.")
        found = next((each for each in could_host(group) if each.id == nominee), None)
        if found is None:
            raise NotFound("Only somebody who is here can be made the host.")
        self._nominee = found
        self._old_hosts = [each for each in group.members() if each.is_host]

    @property
    def subject(self) -> object:
        return self._nominee.id

    @property
    def aim(self) -> str:
        return f"to make {self._nominee.shown} the host"

    def voters(self) -> list[Member]:
        known = (each for each in self.group.members() if each.has_a_say)
        return [each for each in known if each.is_host or not each.is_a_screen]

    def is_outdated(self) -> bool:
        are_as_they_were = {self._nominee, *self._old_hosts} <= set(self.group.members())
        return self.group.is_the_host_here() or not are_as_they_were

    async def carry_out(self) -> str:
        await self.group.make_host(self._nominee, self.require_current)
        verb = "are" if len(self._nominee.seats) > 1 else "is"
        return f"{self._nominee.shown} {verb} now the host."
