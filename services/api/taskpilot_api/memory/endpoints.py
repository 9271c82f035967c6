"""Memory over HTTP."""

from typing import Annotated

from litestar import Controller, delete, get, post
from litestar.params import FromPath, FromQuery, QueryParameter

from taskpilot.memory import Memories, NewNote, Note, Routine
from taskpilot_api.errors import ServiceError
from taskpilot_api.services import App, Who

Agent = Annotated[
    str | None, QueryParameter(description="Only this agent's; if empty, only the user's own.")
]


class MemoryController(Controller):
    tags = ("Memory",)

    @get("/memory", operation_id="getMemory", summary="Notes, routines and stand-ins")
    async def read(self, services: App, caller: Who, agent: Agent = None) -> Memories:
        return await services.memory.everything(caller.user_id, agent)

    @get("/routines", operation_id="listRoutines", summary="The routines for a page")
    async def usable(
        self, services: App, caller: Who, url: FromQuery[str], agent: FromQuery[str] = ""
    ) -> list[Routine]:
        """Those learnt on such a page, and those recorded on its site, newest first."""
        return await services.memory.usable_on(caller.user_id, agent, url)

    @post("/memory/notes", operation_id="addNote", summary="Keep a note")
    async def add_note(self, services: App, caller: Who, data: NewNote) -> Note:
        return await services.memory.add_note(caller.user_id, data.agent, data.text)

    @delete("/memory/{memory_id:str}", operation_id="forget", summary="Delete one thing")
    async def forget(self, services: App, caller: Who, memory_id: FromPath[str]) -> None:
        await services.memory.forget(caller.user_id, memory_id)

    @delete("/memory", operation_id="forgetAll", summary="Delete everything")
    async def forget_all(
        self,
        services: App,
        caller: Who,
        everything: Annotated[bool, QueryParameter(name="all")] = False,
        agent: Agent = None,
    ) -> None:
        """It takes `all=true`, since a request to delete an empty id comes here too."""
        if not everything:
            raise ServiceError("Give an id to delete, or all=true.")
        await services.memory.forget_all(caller.user_id, agent)
