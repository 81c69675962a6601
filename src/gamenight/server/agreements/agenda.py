"""`Agreements`: the server's open proposals, their clock, and telling the pages of them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from gamenight.server import limits
from gamenight.server.agreements.groups import Group
from gamenight.server.agreements.letting_in import LetIn, new_word
from gamenight.server.agreements.proposal import Proposal
from gamenight.server.agreements.votes import Vote
from gamenight.server.audience import Audience
from gamenight.server.errors import RequestRefused, StateConflict, TooMany
from gamenight.server.rate_limit import RateLimit

NOTICE = "agreements"
_TICK_SECONDS = 0.5
_ENDED_KEPT = 20
_SECONDS_OF_LESSER_NEWS = 10  # of a proposal that changed nothing

Shown = list[dict[str, object]]
MakeVote = Callable[[str, Group, str], Vote]  # from its id, its group and the proposer's key


class _Agenda:
    """The proposals of one room or lone table, open or lately ended. The earliest is first."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self.proposals: list[Proposal] = []
        self.clock: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()
        self.told: dict[str, Shown] = {}

    def open(self) -> list[Proposal]:
        return [each for each in self.proposals if each.outcome is None]

    def find(self, proposal_id: str) -> Proposal | None:
        return next((each for each in self.proposals if each.id == proposal_id), None)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Take one change at a time. Whatever is due is settled before it and after it."""
        async with self._lock:
            try:
                await self._settle()
                yield
                await self._settle()
            finally:
                self._tell()

    async def _settle(self) -> None:
        for proposal in self.open():
            await proposal.settle()
        long_ago = time.monotonic() - limits.SECONDS_OF_NEWS
        ended = [each for each in self.proposals if each.outcome and each.ended_at > long_ago]
        self.proposals = ended[-_ENDED_KEPT:] + self.open()

    def shown_to(self, key: str) -> Shown:
        """The news and the open questions, as one device's pages are sent them."""
        shown: Shown = []
        lately = time.monotonic() - _SECONDS_OF_LESSER_NEWS
        for each in self.proposals:
            if each.outcome is None and (question := each.question_for(key)):
                address = f"/agreements/{self.audience.id}/{each.id}"
                shown.append({"id": each.id, "address": address, **question})
            elif each.news and (each.outcome == "agreed" or each.ended_at > lately):
                shown.append({"id": each.id, "news": each.news})
        return shown

    def _tell(self) -> None:
        was = self.told
        now = self.told = {page.key: self.shown_to(page.key) for page in self.audience.pages}
        self.audience.tell(NOTICE, lambda key: None if now[key] == was.get(key) else now[key])


class Agreements:
    """Every proposal on the server. A restart drops those that are open, and changes nothing."""

    def __init__(self) -> None:
        self._agendas: dict[str, _Agenda] = {}  # by the id of the room or the lone table
        self._votes = RateLimit("proposals", limits.PROPOSALS_AT_ONCE, limits.PROPOSALS_A_SECOND)
        self._requests = RateLimit(
            "requests for a place", limits.PLACE_REQUESTS_AT_ONCE, limits.PLACE_REQUESTS_A_SECOND
        )

    async def propose(self, id: str, group: Group, key: str, make: MakeVote) -> None:
        """Open a vote. To propose what has just been proposed is to agree to it.

        A request that is sent again makes none, since the vote would refuse what it has just done.
        """
        agenda = self._agenda_of(group)
        async with agenda.changing():
            if agenda.find(id):
                return
            vote = make(id, group, key)
            alike = [each for each in agenda.open() if isinstance(each, type(vote))]
            if not alike:
                if any(vote.key not in voter.keys for voter in vote.voters()):
                    self._votes.spend(f"{agenda.audience.id} {vote.key}")
                agenda.proposals.append(vote)
            elif alike[0].subject == vote.subject:
                alike[0].answer(vote.key, True, "")
            else:
                raise StateConflict("Another proposal like that is open. Answer it first.")

    async def ask_for_a_place(
        self, id: str, group: Group, key: str, client: str, name: str, place: str
    ) -> None:
        """Open a request. It replaces any that the same device has open."""
        agenda = self._agenda_of(group)
        async with agenda.changing():
            if agenda.find(id):
                return
            asking = [each for each in agenda.open() if isinstance(each, LetIn)]
            request = LetIn(id, group, key, new_word([each.word for each in asking]), name, place)
            if sum(each.key != key for each in asking) >= limits.PLACE_REQUESTS_OPEN:
                raise TooMany("Too many people are asking to be let in. Try again in a minute.")
            self._requests.spend(f"{agenda.audience.id} {client}")
            for each in asking:
                if each.key == key:
                    each.end("withdrawn")
            agenda.proposals.append(request)

    async def answer(self, group_id: str, id: str, key: str, is_yes: bool, place: str) -> None:
        """Note an answer. One that comes just too late does nothing, since the news explains."""
        agenda = self._agendas.get(group_id)
        if not (agenda and (proposal := agenda.find(id))):
            raise StateConflict("That proposal is no longer open, and nothing was changed.")
        async with agenda.changing():
            if proposal.outcome is None:
                proposal.answer(key, is_yes, place)

    def request_of(self, group: Group, key: str) -> LetIn | None:
        """The device's latest request for a place, whether it is open or has ended."""
        agenda = self._agendas.get(group.audience.id)
        own = [each for each in agenda.proposals if each.key == key] if agenda else []
        return next((each for each in reversed(own) if isinstance(each, LetIn)), None)

    def greet(self, audience: Audience, key: str) -> Shown:
        """What to send a page that has just opened."""
        agenda = self._agendas.get(audience.id)
        if agenda is None:
            return []
        agenda.told.pop(key, None)  # the device's pages may no longer all show the same
        return agenda.shown_to(key)

    def _agenda_of(self, group: Group) -> _Agenda:
        if group.audience.id not in self._agendas:
            agenda = self._agendas[group.audience.id] = _Agenda(group.audience)
            agenda.clock = asyncio.create_task(self._keep_time(agenda))
        return self._agendas[group.audience.id]

    async def _keep_time(self, agenda: _Agenda) -> None:
        """Notice what no request tells us of: time passing, moves, and people coming and going."""
        try:
            while True:
                await asyncio.sleep(_TICK_SECONDS)
                with suppress(RequestRefused):  # such as a full disk, which may pass
                    async with agenda.changing():
                        pass
                if not agenda.proposals:
                    return
        finally:
            del self._agendas[agenda.audience.id]
