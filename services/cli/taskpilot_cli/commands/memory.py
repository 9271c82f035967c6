"""`taskpilot memory`."""

import asyncio
import secrets
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from taskpilot import Memories, Note, Routine, TaskPilotError
from taskpilot.client import TaskPilot
from taskpilot.memory import StandIn
from taskpilot_api.accounts.service import LOCAL_USER, Accounts
from taskpilot_api.errors import ServiceError
from taskpilot_api.memory.service import Memory
from taskpilot_api.storage.database import Database
from taskpilot_api.storage.home import Home
from taskpilot_api.wording import count, quoted
from taskpilot_cli.connection import connect
from taskpilot_cli.errors import WrongCallError
from taskpilot_cli.inputs import check_sentence
from taskpilot_cli.presence import Presence
from taskpilot_cli.report import print_json
from taskpilot_cli.terminal import notes, out, plain

Item = Note | Routine | StandIn
_SHORT_ID = 8


class _Unserved:
    """The client's calls on a data folder that has no server, which would start a browser."""

    def __init__(self, database: Database) -> None:
        self._memory = Memory(database)
        asyncio.run(Accounts(database, "").set_up_local_user(secrets.token_urlsafe()))

    def memory(self, agent: str | None) -> Memories:
        return asyncio.run(self._memory.everything(LOCAL_USER, agent))

    def remember(self, text: str, agent: str) -> Note:
        return asyncio.run(self._memory.add_note(LOCAL_USER, agent, text))

    def forget(self, memory_id: str) -> None:
        asyncio.run(self._memory.forget(LOCAL_USER, memory_id))

    def forget_all(self, agent: str | None) -> None:
        asyncio.run(self._memory.forget_all(LOCAL_USER, agent))


@contextmanager
def _store() -> Iterator[TaskPilot | _Unserved]:
    home = Home.from_environment()
    presence = Presence(home)
    # No server can start while the door is held.
    with presence.door:
        if not presence.server():
            with closing(Database(home.database)) as database:
                try:
                    yield _Unserved(database)
                except ServiceError as error:
                    raise TaskPilotError(str(error)) from None
            return
    with connect(home, show=False) as client:
        yield client


def main(arguments: Namespace) -> int:
    verb, agent = arguments.verb, arguments.agent
    if verb == "add":
        check_sentence(arguments.text)
    if verb == "forget" and bool(arguments.ids) == arguments.all:
        raise WrongCallError("Give the ids of what to forget, or else --all.")
    answer: Memories | Item | list[Item]
    with _store() as store:
        if verb == "add":
            answer = store.remember(arguments.text, agent or "")
        elif verb == "ls":
            answer = store.memory(agent)
        elif verb == "show":
            answer = _called(arguments.id, _items(store.memory(agent)))
        else:
            answer = _forget(store, agent, arguments.ids)
    (print_json if arguments.json else _show)(answer)
    return 0


def _forget(store: TaskPilot | _Unserved, agent: str | None, ids: list[str]) -> list[Item]:
    items = _items(store.memory(agent))
    if not ids:
        store.forget_all(agent)
        return items
    chosen = {item.id: item for item in (_called(start, items) for start in ids)}
    for memory_id in chosen:
        store.forget(memory_id)
    return list(chosen.values())


def _items(memories: Memories) -> list[Item]:
    return [*memories.notes, *memories.routines, *memories.stand_ins]


def _called(start: str, items: list[Item]) -> Item:
    found = [item for item in items if start and item.id.startswith(start)]
    if len(found) != 1:
        which = "More than one id starts" if found else "No id starts"
        raise TaskPilotError(f"{which} with {quoted(start)}; “taskpilot memory ls” lists them.")
    return found[0]


def _show(answer: Memories | Item | list[Item]) -> None:
    match answer:
        case Memories():
            _show_all(answer)
        case list():
            notes.print(f"Forgot {count(len(answer), 'thing')}.")
        case Routine():
            _show_routine(answer)
        case _:
            _show_line(answer)


def _show_all(memories: Memories) -> None:
    if not _items(memories):
        notes.print("Nothing is remembered yet.")
    for heading, items in (
        ("Notes", memories.notes),
        ("Routines", memories.routines),
        ("Stand-ins", memories.stand_ins),
    ):
        if items:
            out.print(plain(heading, "bold"))
        for item in items:
            _show_line(item)


def _show_line(item: Item) -> None:
    match item:
        case Note():
            text, facts = item.text, []
        case Routine():
            made = "recorded" if item.source == "recording" else "learnt"
            text, facts = item.sentence, [f"{made} on {item.url}", count(item.uses, "replay")]
        case StandIn():
            text, facts = f"{item.asked} is {item.found}", [item.origin]
    facts += [f"agent {item.agent}"] if item.agent else []
    line = plain(item.id[:_SHORT_ID], "dim") + plain(f"  {text}")
    out.print(line + plain("".join(f" · {fact}" for fact in facts), "dim"))


def _show_routine(routine: Routine) -> None:
    _show_line(routine)
    for number, label in enumerate(routine.labels, 1):
        out.print(plain(f"{number}. {label}"))
    for parameter in routine.parameters:
        out.print(plain(f"{{{parameter.name}}}") + plain(f" was {parameter.example}", "dim"))
