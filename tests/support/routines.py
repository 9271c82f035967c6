"""Steps as a model or a recording leaves them, and a memory to keep them in."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from taskpilot.actions import Click, Fill
from taskpilot.plan import Budget
from taskpilot.targets import Marks, Scope, Target
from taskpilot_api.accounts.service import LOCAL_USER, Accounts
from taskpilot_api.memory.matching import completed, read
from taskpilot_api.memory.sentences import Sentence
from taskpilot_api.memory.service import Memory
from taskpilot_api.runs.record import RunRecord, Terms
from taskpilot_api.storage.database import Database

ORIGIN = "https://crm.test"
PAGE = f"{ORIGIN}/teams/12/contacts"


def target(name, role, row=None, **more):
    return Target(name, role, within=row and Scope("row", row), marks=Marks(ORIGIN), **more)


def fill(name, value):
    return Fill(value=value, target=target(name, "textbox"))


def pick(name, value):
    return Fill(value=value, target=target(name, "dropdown"), picks=True)


def tick(name, role="checkbox"):
    return Fill(value=True, target=target(name, role))


def click(name, role="button", row=None, **more):
    return Click(target=target(name, role, row, **more))


def replay(template, command):
    said = read(template, Sentence(command))
    return None if said is None else list(template.plan(completed(template, said, {})).steps)


def run_of(command, url=PAGE, agent="", owner_id=LOCAL_USER, **more):
    now = datetime.now(UTC)
    return RunRecord(
        id="run",
        owner_id=owner_id,
        device_id="device",
        command=command,
        url=url,
        terms=Terms(Budget(), None, False, False, False, False, agent=agent),
        created_at=now,
        updated_at=now,
        **more,
    )


def awaited(call):
    # Once Playwright has started, this thread has a running loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, call).result()


class Keeper:
    """The local user's memory in a database file, called without `await`."""

    def __init__(self, file):
        self.database = Database(file)
        self.memory = Memory(self.database)
        awaited(Accounts(self.database, "token").set_up_local_user("browser"))

    def __getattr__(self, method):
        return lambda *given: awaited(getattr(self.memory, method)(LOCAL_USER, *given))

    def learn(self, command, steps, is_repeatable=True, **more):
        run = run_of(command, **more)
        return awaited(self.memory.learn(run, steps, is_repeatable=is_repeatable))

    def record(self, sentence, steps, url=PAGE):
        return self.keep_recording("", sentence, url, steps)

    def ask(self, command, url=PAGE, agent="", **values):
        return self.recall(agent, command, url, values)

    def typed(self, command, url=PAGE, **values):
        found = self.ask(command, url, **values)
        return found and [step.value for step in found.plan.steps if isinstance(step, Fill)]

    def replayed(self, run, succeeded=True, mended=None):
        awaited(self.memory.replayed(run, succeeded=succeeded, mended=mended or {}))
