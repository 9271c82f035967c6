"""Runs, their events and their files over HTTP."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated
from urllib.parse import quote

import msgspec
from litestar import Controller, Response, get, post
from litestar.params import FromPath, FromQuery, HeaderParameter, PathParameter, QueryParameter
from litestar.response import File, ServerSentEvent, ServerSentEventMessage

from taskpilot.actions import ExportFormat
from taskpilot.consent import ApprovalAnswer
from taskpilot.facts import PageSurvey
from taskpilot.picking import Candidate, PageView
from taskpilot.plan import MAX_PLAN_STEPS
from taskpilot.protocol import MAX_MESSAGE_BYTES
from taskpilot.runs import MAX_ATTACHED_BYTES, Choice, Run, RunRequest, RunSummary
from taskpilot.values import Value
from taskpilot_api import exports
from taskpilot_api.exports.columns import with_columns
from taskpilot_api.exports.names import file_name
from taskpilot_api.planning.suggestions import suggest
from taskpilot_api.services import App, Who

_ANY_RUN_SECONDS = 100_000

Id = FromPath[str]
Wait = Annotated[bool, QueryParameter(description="Answer once the run ends or needs approval.")]
Patience = Annotated[
    float, QueryParameter(gt=0, le=_ANY_RUN_SECONDS, description="Wait at most this many seconds.")
]
Preview = Annotated[
    int | None,
    QueryParameter(
        ge=0, description="Cut the result to this many rows, or hundreds of characters."
    ),
]


Columns = Annotated[list[str] | None, QueryParameter(description="Keep only the columns given.")]
Renames = Annotated[list[str] | None, QueryParameter(description="A name for each `column`.")]


class RunController(Controller):
    path = "/runs"
    tags = ("Runs",)

    # Attachments travel as base64, which is a third longer.
    @post(
        operation_id="createRun",
        summary="Start a run",
        request_max_body_size=MAX_ATTACHED_BYTES * 3 // 2,
    )
    async def create(
        self,
        services: App,
        caller: Who,
        data: RunRequest,
        wait: Wait = False,
        patience: Patience = _ANY_RUN_SECONDS,
        preview: Preview = None,
    ) -> Run:
        run_id = await services.runs.start(caller, data)
        return await services.history.read(
            caller.user_id, run_id, wait=wait * patience, preview=preview
        )

    @get(operation_id="listRuns", summary="List runs, newest first")
    async def recent(
        self,
        services: App,
        caller: Who,
        limit: Annotated[int, QueryParameter(ge=1, le=200)] = 20,
        before: Annotated[str | None, QueryParameter(description="A run's id.")] = None,
        device_id: FromQuery[str | None] = None,
    ) -> list[RunSummary]:
        return await services.history.recent(caller.user_id, limit, before, device_id)

    @get("/{run_id:str}", operation_id="getRun", summary="Read a run")
    async def read(
        self,
        services: App,
        caller: Who,
        run_id: Id,
        wait: Wait = False,
        patience: Patience = _ANY_RUN_SECONDS,
        preview: Preview = None,
    ) -> Run:
        return await services.history.read(
            caller.user_id, run_id, wait=wait * patience, preview=preview
        )

    @post("/{run_id:str}/approve", operation_id="approveRun", summary="Approve", status_code=200)
    async def approve(
        self,
        services: App,
        caller: Who,
        run_id: Id,
        data: ApprovalAnswer,
        wait: Wait = False,
        patience: Patience = _ANY_RUN_SECONDS,
        preview: Preview = None,
    ) -> Run:
        await services.runs.approve(caller, run_id, data)
        return await services.history.read(
            caller.user_id, run_id, wait=wait * patience, preview=preview
        )

    @post("/{run_id:str}/choice", operation_id="chooseMatch", summary="Go on with one match")
    async def choose(self, services: App, caller: Who, run_id: Id, data: Choice) -> Run:
        """Starts a new run on the rest of an earlier one, with another element, table or list."""
        run_id = await services.runs.choose(caller, run_id, data.position)
        return await services.history.read(caller.user_id, run_id, wait=0, preview=None)

    @post(
        "/{run_id:str}/candidates",
        operation_id="listCandidates",
        summary="The tables and lists that a run could have read",
        status_code=200,
        request_max_body_size=MAX_MESSAGE_BYTES,
    )
    async def candidates(
        self, services: App, caller: Who, run_id: Id, data: PageView
    ) -> list[Candidate]:
        from taskpilot_api.pages.picking import described_candidates

        run = await services.history.record(caller.user_id, run_id)
        return await asyncio.to_thread(described_candidates, data.frames, run.steps)

    @post("/{run_id:str}/cancel", operation_id="cancelRun", summary="Cancel", status_code=200)
    async def cancel(self, services: App, caller: Who, run_id: Id) -> Run:
        await services.runs.cancel(caller.user_id, run_id)
        return await services.history.read(caller.user_id, run_id, wait=0, preview=None)

    @get("/{run_id:str}/events", operation_id="streamEvents", summary="Follow a run's events")
    async def events(
        self,
        services: App,
        caller: Who,
        run_id: Id,
        after: Annotated[int, HeaderParameter(name="Last-Event-ID", ge=0, lt=2**53)] = 0,
    ) -> ServerSentEvent:
        """Server-sent events, from the first until `finished`."""
        run = await services.history.record(caller.user_id, run_id)

        async def messages() -> AsyncIterator[ServerSentEventMessage]:
            async for number, event in services.history.events(run, after):
                yield ServerSentEventMessage(msgspec.json.encode(event).decode(), id=number)

        return ServerSentEvent(messages())

    @get("/{run_id:str}/steps/{index:int}/value", operation_id="getValue", summary="A step's value")
    async def value(
        self,
        services: App,
        caller: Who,
        run_id: Id,
        index: Annotated[int, PathParameter(ge=0, lt=MAX_PLAN_STEPS)],
    ) -> Value:
        run = await services.history.record(caller.user_id, run_id)
        return await services.history.value(run, index)

    @get("/{run_id:str}/export", operation_id="exportResult", summary="The result as a file")
    async def export(
        self,
        services: App,
        caller: Who,
        run_id: Id,
        format: FromQuery[ExportFormat],
        for_excel: FromQuery[bool] = False,
        column: Columns = None,
        rename: Renames = None,
    ) -> Response[bytes]:
        run = await services.history.record(caller.user_id, run_id)
        value, kind = await services.history.value(run, None), exports.FORMATS[format]
        if column:
            value = with_columns(value, column, rename or column)
        name = file_name(None, run.tab.title if run.tab else "", kind.suffix)
        return Response(
            await asyncio.to_thread(exports.render, value, format, for_excel=for_excel),
            media_type=kind.media_type,
            headers={"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"},
        )


@get("/files/{file_id:str}", operation_id="getFile", tags=["Runs"], summary="Download a file")
async def download_file(services: App, caller: Who, file_id: Id) -> File:
    file, path = await services.files.find(caller.user_id, file_id)
    return File(path, filename=file.name, media_type=file.media_type)


@post(
    "/suggestions",
    operation_id="suggest",
    tags=["Runs"],
    summary="Commands that suit a page",
    status_code=200,
)
async def suggestions(caller: Who, data: PageSurvey) -> list[str]:
    return suggest(data)
