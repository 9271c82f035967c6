"""A user's memory, as runs and endpoints use it. Each agent has a part of it to itself."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from taskpilot.actions import Action
from taskpilot.memory import Memories, Note, Routine
from taskpilot.targets import Target
from taskpilot_api.errors import MissingError
from taskpilot_api.memory import notes, routines, stand_ins
from taskpilot_api.memory.places import place_of
from taskpilot_api.memory.privacy import without_tokens
from taskpilot_api.memory.recalling import Kept, Recalled, Source, recalled
from taskpilot_api.memory.sentences import Sentence
from taskpilot_api.memory.template import Template
from taskpilot_api.runs.record import RunRecord
from taskpilot_api.storage import schema
from taskpilot_api.storage.database import Database, new_id
from taskpilot_api.urls import origin_of, web_url

__all__ = ["Memory", "Recalled"]

_TABLES = (schema.notes, schema.routines, schema.stand_ins)


class Memory:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def recall(
        self, owner_id: str, agent: str, command: str, url: str, values: Mapping[str, str]
    ) -> Recalled | None:
        """Raises `PlanError` if the command calls a routine with unknown or missing values."""
        sentence = Sentence(command)
        found = await self._database.run(
            routines.candidates, owner_id, agent, sentence, place_of(url)
        )
        return recalled(found, sentence, url, values)

    async def learn(
        self,
        run: RunRecord,
        steps: Sequence[Action],
        *,
        is_repeatable: bool,
        untouched: Sequence[str] = (),
    ) -> Routine | str:
        """Keep the steps of a model's run, or say why they could be wrong the next time.

        `untouched` has the names and shown values of the checkboxes, radios and dropdowns that
        no step set, on the pages where the run filled fields.
        """
        # Most runs learn nothing, and should not wait for this to load.
        from taskpilot_api.memory.learning import learnt

        if not is_repeatable:
            return "its steps may not be right another time"
        if run.errand and run.errand.answers:
            return "it needed your answer to a question"
        if not origin_of(run.url):
            return "it did not begin on a web page"
        if isinstance(template := learnt(run.command, steps, untouched), str):
            return template
        return await self._keep(
            run.owner_id, run.terms.agent, "model", run.command, run.url, template
        )

    async def keep_recording(
        self, owner_id: str, agent: str, sentence: str, url: str, steps: Sequence[Action]
    ) -> Routine:
        from taskpilot_api.memory.recordings import recorded

        template = recorded(sentence, steps)
        return await self._keep(owner_id, agent, "recording", sentence, web_url(url).href, template)

    async def _keep(
        self, owner_id: str, agent: str, source: Source, command: str, url: str, template: Template
    ) -> Routine:
        kept = Kept(
            id=new_id(),
            agent=agent,
            source=source,
            url=without_tokens(url),
            place=place_of(url),
            template=template,
            created_at=datetime.now(UTC),
        )
        await self._database.run(routines.keep, owner_id, kept, Sentence(command))
        return kept.shown()

    async def replayed(
        self, run: RunRecord, *, succeeded: bool, mended: Mapping[int, Action]
    ) -> None:
        """`mended` has the steps that a model repaired, by their index in the routine."""
        from taskpilot_api.memory.mending import mended_template

        def count(db: sa.Connection) -> None:
            which = schema.routines.c.id == (run.errand and run.errand.routine_id)
            for routine in routines.find(db, run.owner_id, which):
                template = mended_template(routine, run, mended if succeeded else {})
                routines.count_replay(db, routine, template, succeeded=succeeded)

        await self._database.run(count)

    async def usable_on(self, owner_id: str, agent: str, url: str) -> list[Routine]:
        """Those learnt on such a page, and those recorded anywhere on its site."""
        columns = schema.routines.c
        on_site = (columns.place + "/").startswith(f"{origin_of(url)}/", autoescape=True)
        usable = (columns.place == place_of(url)) | ((columns.source == "recording") & on_site)
        found = await self._database.run(routines.find, owner_id, columns.agent == agent, usable)
        return [routine.shown() for routine in found]

    async def add_note(self, owner_id: str, agent: str, text: str) -> Note:
        return await self._database.run(notes.add, owner_id, agent, text)

    async def notes_for(self, owner_id: str, agent: str, command: str) -> list[str]:
        """For a planner's prompt: the most relevant first, and of equals the newest."""
        found = await self._database.run(notes.find, owner_id, schema.notes.c.agent == agent)
        return notes.most_relevant([note.text for note in found], command)

    async def stand_in(self, owner_id: str, agent: str, origin: str, step: Action) -> Target | None:
        return await self._database.run(stand_ins.target_for, owner_id, agent, origin, step)

    async def keep_stand_in(
        self, owner_id: str, agent: str, origin: str, step: Action, target: Target
    ) -> None:
        await self._database.run(stand_ins.keep, owner_id, agent, origin, step, target)

    async def everything(self, owner_id: str, agent: str | None) -> Memories:
        def read(db: sa.Connection) -> Memories:
            kept = routines.find(db, owner_id, _of(schema.routines, agent))
            return Memories(
                notes.find(db, owner_id, _of(schema.notes, agent)),
                [routine.shown() for routine in kept],
                stand_ins.find(db, owner_id, _of(schema.stand_ins, agent)),
            )

        return await self._database.run(read)

    async def forget(self, owner_id: str, memory_id: str) -> None:
        if not await self._delete(owner_id, id=memory_id):
            raise MissingError("There is no such note, routine or stand-in.")

    async def forget_all(self, owner_id: str, agent: str | None) -> None:
        await self._delete(owner_id, **({} if agent is None else {"agent": agent}))

    async def _delete(self, owner_id: str, **which: str) -> int:
        def delete(db: sa.Connection) -> int:
            queries = (table.delete().filter_by(owner_id=owner_id, **which) for table in _TABLES)
            return sum(db.execute(query).rowcount for query in queries)

        deleted = await self._database.run(delete)
        await self._database.erase_overwritten()
        return deleted


def _of(table: sa.Table, agent: str | None) -> sa.ColumnElement[bool]:
    return sa.true() if agent is None else table.c.agent == agent
