"""Messages. Each is saved, and only then told to the pages of its room or its lone table."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError

from gamenight.common.errors import GamenightError
from gamenight.server import limits
from gamenight.server.audience import Page
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import DamagedDatabase, RequestRefused, TooMany
from gamenight.server.rate_limit import RateLimit
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.storage.message_store import StoredMessage
from gamenight.server.talk.circles import Circle, Speaker
from gamenight.server.talk.message_text import checked_message


class Message(BaseModel):
    """One message. It is stored as JSON, so its fields' names must stay as they are."""

    speaker: str  # their id
    name: str  # what they were called at the time
    text: str


class Conversations:
    """All the server's conversations. None is kept in memory.

    The database does one thing at a time, so pages are told in the order of the numbers.
    """

    def __init__(self, database: DatabaseThread) -> None:
        self._database = database
        self._rate = RateLimit("messages", limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)

    async def say(self, circle: Circle, key: str, typed: str, change: ChangeId) -> None:
        """Add a message from the device with this key, and send it as the notice `said`."""
        try:
            speaker = circle.require_speaker(key)
            message = Message(speaker=speaker.id, name=speaker.name, text=checked_message(typed))
            take_a_turn(self._rate, circle, speaker, "writing")
        except (RequestRefused, GamenightError):
            # It may have been refused only because its own first attempt was applied.
            await self._database.require_new(change)
            raise
        audience, content = circle.audience, message.model_dump_json()
        stored = await self._database.commit(
            change, lambda db: db.messages.append(audience.id, content, limits.MESSAGES_KEPT)
        )
        audience.tell("said", lambda reader: _as_told(stored, message, circle, reader))

    async def catch_up(self, circle: Circle, page: Page) -> None:
        """Send a page all that is kept, as the notice `talk`. Damaged messages are left out."""
        rows: list[StoredMessage] = []
        with suppress(DamagedDatabase):
            rows = await self._database.run(
                lambda db: db.messages.latest(circle.audience.id, limits.MESSAGES_KEPT)
            )
        told = []
        for row in rows:
            with suppress(ValidationError):
                message = Message.model_validate_json(row.content)
                told.append(_as_told(row, message, circle, page.key))
        page.tell("talk", told)


def take_a_turn(rate: RateLimit, circle: Circle, speaker: Speaker, doing: str) -> None:
    """Count one message or pointing against its speaker's rate, on whichever device."""
    try:
        rate.spend(f"{circle.audience.id} {speaker.id}")
    except TooMany as refusal:
        # With a time to retry, a page would keep trying, and its moves would wait behind this.
        reason = f"You are {doing} too fast. Try again in {refusal.retry_after} s."
        raise TooMany(reason) from None


def _as_told(stored: StoredMessage, message: Message, circle: Circle, reader: str) -> object:
    return {
        "number": stored.number,
        "sent": int(stored.sent),
        "name": message.name,
        "text": message.text,
        "is_own": circle.speaks_at(message.speaker, reader),
    }
