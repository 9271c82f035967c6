"""The long-lived parts of one server process, which endpoints are handed."""

from dataclasses import dataclass

from litestar.di import NamedDependency
from litestar.params import SkipValidation

from taskpilot_api.accounts.service import Accounts, Caller
from taskpilot_api.memory.service import Memory
from taskpilot_api.runs.channel import Hub
from taskpilot_api.runs.history import History
from taskpilot_api.runs.own_browser import OwnBrowser
from taskpilot_api.runs.service import Runs
from taskpilot_api.series.service import SeriesService
from taskpilot_api.storage.database import Database
from taskpilot_api.storage.files import FileStore
from taskpilot_api.storage.home import Home


@dataclass
class Services:
    database: Database
    files: FileStore
    accounts: Accounts
    hub: Hub
    own_browser: OwnBrowser
    history: History
    runs: Runs
    series: SeriesService
    memory: Memory

    @classmethod
    async def start(cls, home: Home, token: str, own_browser: OwnBrowser) -> "Services":
        database = Database(home.database)
        files = FileStore(database, home.files)
        accounts = Accounts(database, token)
        hub = Hub(own_browser)
        history = History(database)
        memory = Memory(database)
        runs = Runs(database, files, hub, history, memory)
        await accounts.set_up_local_user(own_browser.token)
        await runs.recover()
        series = SeriesService(database, hub, history, runs, home)
        await series.recover()
        return cls(database, files, accounts, hub, own_browser, history, runs, series, memory)


App = NamedDependency[SkipValidation[Services]]
Who = NamedDependency[SkipValidation[Caller]]
