"""The long-lived parts of a running server, put together."""

from gamenight.server.agreements.agenda import Agreements
from gamenight.server.jobs.bot_pool import BotPool
from gamenight.server.jobs.bot_turns import BotTurns
from gamenight.server.jobs.coach import Coach
from gamenight.server.jobs.pack_jobs import PackJobs
from gamenight.server.library import Library
from gamenight.server.picture_work import PictureWork
from gamenight.server.rooms.registry import Rooms
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.storage.fault_log import FaultLog
from gamenight.server.tables.registry import Tables
from gamenight.server.talk.conversations import Conversations
from gamenight.server.talk.pointing import Pointing


class Services:
    """All that the routes work with. A server has one of these."""

    def __init__(self, database: Database) -> None:
        self.database = DatabaseThread(database)
        self.fault_log = FaultLog(database.folder)
        self.bot_pool = BotPool()
        self.tables = Tables(self.database, BotTurns(self.bot_pool, self.fault_log).play)
        self.rooms = Rooms(self.database)
        self.agreements = Agreements()
        self.conversations = Conversations(self.database)
        self.pointing = Pointing()
        self.library = Library(self.database)
        self.picture_work = PictureWork(self.database)
        self.coach = Coach()
        self.pack_jobs = PackJobs()

    def close(self) -> None:
        """Stop all work at once. No job has anything that must be saved."""
        self.tables.stop_bots()
        self.bot_pool.close()
        self.coach.close()
        self.pack_jobs.close()
        self.picture_work.close()
        self.database.close()
