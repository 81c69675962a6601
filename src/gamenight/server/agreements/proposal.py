"""`Proposal`: a question that is put to some people, and what becomes of it."""

import time
from abc import ABC, abstractmethod
from typing import ClassVar, Literal, TypedDict

from gamenight.server import limits
from gamenight.server.agreements.groups import Group
from gamenight.server.errors import StateConflict

Outcome = Literal["agreed", "refused", "withdrawn", "outdated", "expired"]


class Choice(TypedDict):
    """One answer that a page can send."""

    label: str
    value: str


class Question(TypedDict, total=False):
    """What one device is shown of an open proposal."""

    text: str
    word: str  # to be checked aloud
    yes: str  # the label of each button that it has
    no: str
    places: list[Choice]  # a yes names one of these


class Proposal(ABC):
    """One proposal. It changes nothing until it is agreed, so it is kept only in memory."""

    why_outdated: ClassVar[str] = "The game moved on, so the proposal was dropped."

    def __init__(self, id: str, group: Group, key: str) -> None:
        self.id = id
        self.group = group
        self.key = key  # of the device that made it
        self.made_at = time.monotonic()
        self.outcome: Outcome | None = None
        self.ended_at = 0.0
        self.news = ""  # what everybody is told once it has ended

    @abstractmethod
    def question_for(self, key: str) -> Question | None:
        """What the device is shown while this is open. None if it is no concern of theirs."""

    @abstractmethod
    def answer(self, key: str, is_yes: bool, place: str) -> None:
        """Note a device's answer, or raise `Forbidden` if it has no say."""

    @abstractmethod
    def is_agreed(self) -> bool: ...

    @abstractmethod
    def is_outdated(self) -> bool: ...

    @abstractmethod
    async def carry_out(self) -> str:
        """Make the change and save it. Returns the news of it."""

    def require_current(self) -> None:
        if self.is_outdated():
            raise StateConflict(self.why_outdated)

    def end(self, outcome: Outcome, news: str = "") -> None:
        self.outcome, self.news, self.ended_at = outcome, news, time.monotonic()

    async def settle(self) -> None:
        """End it, if that is due. If the change cannot be saved, this raises and it stays open."""
        if self.outcome:
            return
        if self.is_outdated():
            self.end("outdated", self.why_outdated)
        elif time.monotonic() > self.made_at + limits.SECONDS_FOR_A_PROPOSAL:
            self.end("expired", "The answers did not come in time, so nothing has changed.")
        elif self.is_agreed():
            try:
                self.end("agreed", await self.carry_out())
            except StateConflict as conflict:
                self.end("outdated", str(conflict))
