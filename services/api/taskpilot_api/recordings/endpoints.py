"""Recordings over HTTP. The server keeps nothing of one until it is saved as a routine."""

from litestar import Controller, post

from taskpilot.memory import Routine
from taskpilot.recordings import MAX_RECORDED_BYTES, Keeping, Line, Recording
from taskpilot_api.errors import ServiceError
from taskpilot_api.recordings.review import kept_steps, review
from taskpilot_api.services import App, Who
from taskpilot_api.urls import web_url


class RecordingController(Controller):
    path = "/recordings"
    tags = ("Routines",)
    request_max_body_size = 2 * MAX_RECORDED_BYTES

    @post("/preview", operation_id="previewRecording", summary="Its steps", status_code=200)
    async def preview(self, caller: Who, data: Recording) -> list[Line]:
        return review(data)

    @post(operation_id="saveRecording", summary="Keep a recording as a routine")
    async def save(self, services: App, caller: Who, data: Keeping) -> Routine:
        if not (name := " ".join(data.name.split())):
            raise ServiceError("Give the job a name.")
        url = web_url(data.recording.url).href
        return await services.memory.keep_recording(caller.user_id, "", name, url, kept_steps(data))
