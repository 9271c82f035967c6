"""Series over HTTP."""

import asyncio
from pathlib import PurePath
from typing import Annotated
from urllib.parse import quote

from litestar import Controller, Response, get, post
from litestar.params import FromPath, FromQuery, QueryParameter

from taskpilot.actions import ExportFormat
from taskpilot.consent import ApprovalAnswer
from taskpilot.runs import MAX_ATTACHED_BYTES, RunSummary
from taskpilot.series import MAX_ROW_FILE_BYTES, Resumption, Series, SeriesRequest
from taskpilot.values import Table
from taskpilot_api import exports
from taskpilot_api.exports.names import file_name
from taskpilot_api.services import App, Who

Id = FromPath[str]
After = Annotated[int, QueryParameter(ge=0, description="Leave out this many rows.")]
Patience = Annotated[
    float, QueryParameter(ge=0, le=3600, description="Wait up to this many seconds for news.")
]


class SeriesController(Controller):
    path = "/series"
    tags = ("Series",)

    # Files travel as base64, which is a third longer.
    @post(
        operation_id="createSeries",
        summary="Start one run for each row of a spreadsheet",
        request_max_body_size=(MAX_ATTACHED_BYTES + MAX_ROW_FILE_BYTES) * 3 // 2,
    )
    async def create(self, services: App, caller: Who, data: SeriesRequest) -> Series:
        return await _as_it_stands(services, caller, await services.series.start(caller, data))

    @get("/{series_id:str}", operation_id="getSeries", summary="Read a series")
    async def read(
        self, services: App, caller: Who, series_id: Id, after: After = 0, patience: Patience = 0
    ) -> Series:
        return await services.series.read(caller.user_id, series_id, after=after, wait=patience)

    @post(
        "/{series_id:str}/approve", operation_id="approveSeries", summary="Approve", status_code=200
    )
    async def approve(
        self, services: App, caller: Who, series_id: Id, data: ApprovalAnswer
    ) -> Series:
        await services.series.approve(caller, series_id, data.approval_id)
        return await _as_it_stands(services, caller, series_id)

    @post("/{series_id:str}/cancel", operation_id="cancelSeries", summary="Stop", status_code=200)
    async def cancel(self, services: App, caller: Who, series_id: Id) -> Series:
        await services.series.cancel(caller.user_id, series_id)
        return await _as_it_stands(services, caller, series_id)

    @post("/{series_id:str}/resume", operation_id="resumeSeries", summary="Go on with its rows")
    async def resume(self, services: App, caller: Who, series_id: Id, data: Resumption) -> Series:
        """Starts a new series on the same rows, which needs its own approval."""
        series_id = await services.series.resume(caller, series_id, data)
        return await _as_it_stands(services, caller, series_id)

    @get("/{series_id:str}/results", operation_id="getSeriesResults", summary="Each row's outcome")
    async def results(self, services: App, caller: Who, series_id: Id) -> Table:
        _, table = await services.series.results(caller.user_id, series_id)
        return table

    @get("/{series_id:str}/export", operation_id="exportSeries", summary="The results as a file")
    async def export(
        self, services: App, caller: Who, series_id: Id, format: FromQuery[ExportFormat]
    ) -> Response[bytes]:
        source, table = await services.series.results(caller.user_id, series_id)
        kind = exports.FORMATS[format]
        name = file_name(f"{PurePath(source).stem}-results", "", kind.suffix)
        return Response(
            await asyncio.to_thread(exports.render, table, format),
            media_type=kind.media_type,
            headers={"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"},
        )


async def _as_it_stands(services: App, caller: Who, series_id: str) -> Series:
    return await services.series.read(caller.user_id, series_id, after=0, wait=0)


@get("/activity", operation_id="listActivity", tags=["Series"], summary="Recent runs and series")
async def activity(
    services: App, caller: Who, limit: Annotated[int, QueryParameter(ge=1, le=200)] = 20
) -> list[RunSummary]:
    """Those of the caller's browser. A series stands for its rows, with its id as `series_id`."""
    return await services.series.activity(caller, limit)
