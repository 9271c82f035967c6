"""A user's memory, as runs and endpoints use it."""

from taskpilot_api.storage.database import Database


class Memory:
    def __init__(self, database: Database) -> None:
        self._database = database
